//! A script's terms as written, shared but not simplified.
//!
//! They keep what the solver's terms cannot: functions, quantifiers and unbounded integers. Models are replayed on
//! them, so that no rewrite is trusted. Operands are always older than the nodes that use them.

use std::hash::BuildHasher;
use std::rc::Rc;

use dashu_int::{IBig, UBig};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

/// A declared function or constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FunctionId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Bool,
    Int,
    BitVec(u32),
    String,
    RegLan,
    /// A place in [`Formulas::sorts`].
    Declared(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Value {
    Bool(bool),
    Int(IBig),
    Bits(UBig),
    String(Rc<str>),
    /// One of the things of a declared sort.
    Element(u32),
}

/// The operators that the others are defined by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    /// A place in the table of values.
    Constant(u32),
    Apply(FunctionId),
    /// A parameter of a definition, or a quantified variable; no two share a number.
    Variable(u32),
    /// The variables, then the body.
    Forall,
    Not,
    And,
    Or,
    Xor,
    Ite,
    Equal,
    BvNot,
    BvAnd,
    BvOr,
    BvXor,
    BvNeg,
    BvAdd,
    BvMul,
    BvUdiv,
    BvUrem,
    BvShl,
    BvLshr,
    BvAshr,
    Concat,
    /// As many bits as the sort has, from this one up.
    Extract(u32),
    SignExtend,
    BvUlt,
    BvSlt,
    BvToInt,
    IntToBv,
    Add,
    Mul,
    /// Euclidean, and used only where the divisor is not zero.
    Div,
    Mod,
    LessOrEqual,
    Join,
    Length,
    StartsWith,
    EndsWith,
    Contains,
    SortsBefore,
    InLanguage,
    ReLiteral,
    ReRange,
    ReAnyChar,
    ReConcat,
    ReUnion,
    ReIntersection,
    ReComplement,
    ReRepeat(u32, Option<u32>),
}

pub(super) struct Function {
    /// Empty for one that the script did not declare.
    pub name: Rc<str>,
    pub parameters: Vec<Sort>,
    pub result: Sort,
}

struct Entry {
    op: Op,
    sort: Sort,
    operands: SmallVec<[Node; 4]>,
    /// Some [`Op::Variable`] occurs in it, bound or not.
    has_variable: bool,
    has_quantifier: bool,
}

#[derive(Default)]
pub(super) struct Formulas {
    entries: Vec<Entry>,
    index: HashTable<Node>,
    values: Vec<Value>,
    value_places: FxHashMap<Value, u32>,
    functions: Vec<Function>,
    /// The names of declared sorts.
    pub sorts: Vec<String>,
    variable_count: u32,
    /// What `div` and `mod` give for a divisor of zero, which the standard leaves to the model.
    by_zero: FxHashMap<Op, FunctionId>,
}

impl Node {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Formulas {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn op(&self, node: Node) -> Op {
        self.entries[node.index()].op
    }

    pub fn sort(&self, node: Node) -> Sort {
        self.entries[node.index()].sort
    }

    pub fn operands(&self, node: Node) -> &[Node] {
        &self.entries[node.index()].operands
    }

    pub fn has_variable(&self, node: Node) -> bool {
        self.entries[node.index()].has_variable
    }

    pub fn has_quantifier(&self, node: Node) -> bool {
        self.entries[node.index()].has_quantifier
    }

    pub fn value(&self, node: Node) -> Option<&Value> {
        if let Op::Constant(place) = self.op(node) { Some(&self.values[place as usize]) } else { None }
    }

    pub fn integer(&self, node: Node) -> Option<&IBig> {
        if let Some(Value::Int(number)) = self.value(node) { Some(number) } else { None }
    }

    /// The bits of a bit-vector.
    pub fn width(&self, node: Node) -> u32 {
        if let Sort::BitVec(width) = self.sort(node) { width } else { 0 }
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    pub fn declare(&mut self, name: &str, parameters: Vec<Sort>, result: Sort) -> FunctionId {
        self.functions.push(Function { name: name.into(), parameters, result });
        FunctionId(self.functions.len() as u32 - 1)
    }

    pub fn fresh_constant(&mut self, sort: Sort) -> Node {
        let function = self.declare("", Vec::new(), sort);
        self.node(Op::Apply(function), sort, &[])
    }

    pub fn by_zero(&mut self, op: Op, dividend: Node) -> Node {
        let function = self.by_zero.get(&op).copied().unwrap_or_else(|| self.declare("", vec![Sort::Int], Sort::Int));
        self.by_zero.insert(op, function);
        self.node(Op::Apply(function), Sort::Int, &[dividend])
    }

    pub fn variable(&mut self, sort: Sort) -> Node {
        self.variable_count += 1;
        self.node(Op::Variable(self.variable_count), sort, &[])
    }

    pub fn constant(&mut self, sort: Sort, value: Value) -> Node {
        let place = *self.value_places.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        });
        self.node(Op::Constant(place), sort, &[])
    }

    pub fn bool(&mut self, value: bool) -> Node {
        self.constant(Sort::Bool, Value::Bool(value))
    }

    pub fn int(&mut self, value: impl Into<IBig>) -> Node {
        self.constant(Sort::Int, Value::Int(value.into()))
    }

    pub fn bits(&mut self, width: u32, value: UBig) -> Node {
        self.constant(Sort::BitVec(width), Value::Bits(value))
    }

    /// A node that is true or false.
    pub fn test(&mut self, op: Op, operands: &[Node]) -> Node {
        self.node(op, Sort::Bool, operands)
    }

    /// A node with the sort of its last operand.
    pub fn like(&mut self, op: Op, operands: &[Node]) -> Node {
        self.node(op, self.sort(operands[operands.len() - 1]), operands)
    }

    pub fn not(&mut self, operand: Node) -> Node {
        if self.op(operand) == Op::Not { self.operands(operand)[0] } else { self.test(Op::Not, &[operand]) }
    }

    pub fn implies(&mut self, premise: Node, conclusion: Node) -> Node {
        let unless = self.not(premise);
        self.test(Op::Or, &[unless, conclusion])
    }

    pub fn node(&mut self, op: Op, sort: Sort, operands: &[Node]) -> Node {
        let Self { entries, index, .. } = self;
        let hash = |op, sort, operands: &[Node]| FxBuildHasher.hash_one((op, sort, operands));
        let is_same = |node: &Node| {
            let entry = &entries[node.index()];
            (entry.op, entry.sort, &entry.operands[..]) == (op, sort, operands)
        };
        if let Some(&known) = index.find(hash(op, sort, operands), is_same) {
            return known;
        }
        let any = |flag: fn(&Entry) -> bool| operands.iter().any(|operand| flag(&entries[operand.index()]));
        let has_variable = matches!(op, Op::Variable(_)) || any(|entry| entry.has_variable);
        let has_quantifier = op == Op::Forall || any(|entry| entry.has_quantifier);
        let node = Node(entries.len() as u32);
        entries.push(Entry { op, sort, operands: operands.into(), has_variable, has_quantifier });
        index.insert_unique(hash(op, sort, operands), node, |node| {
            let entry = &entries[node.index()];
            hash(entry.op, entry.sort, &entry.operands)
        });
        node
    }

    /// The nodes under `roots`, operands first, not looking at or under those that `enter` turns down.
    pub fn cone(&self, roots: &[Node], mut enter: impl FnMut(Node) -> bool) -> Vec<Node> {
        let (mut seen, mut pending, mut cone) = (FxHashSet::default(), roots.to_vec(), Vec::new());
        while let Some(node) = pending.pop() {
            if enter(node) && seen.insert(node) {
                cone.push(node);
                pending.extend_from_slice(self.operands(node));
            }
        }
        cone.sort_unstable();
        cone
    }

    /// `body` with each of `variables` replaced by the value beside it. Quantifiers in it get new variables, so
    /// that a definition applied to its own result cannot capture them.
    pub fn substitute(&mut self, body: Node, variables: &[Node], values: &[Node]) -> Node {
        let cone = self.cone(&[body], |node| self.has_variable(node));
        let mut replaced = FxHashMap::default();
        for &quantifier in cone.iter().filter(|&&node| self.op(node) == Op::Forall).collect::<Vec<_>>() {
            for position in 1..self.operands(quantifier).len() {
                let variable = self.operands(quantifier)[position - 1];
                replaced.insert(variable, self.variable(self.sort(variable)));
            }
        }
        replaced.extend(variables.iter().copied().zip(values.iter().copied()));
        for node in cone {
            let operands: SmallVec<[Node; 4]> =
                self.operands(node).iter().map(|operand| *replaced.get(operand).unwrap_or(operand)).collect();
            if !operands.is_empty() {
                replaced.insert(node, self.node(self.op(node), self.sort(node), &operands));
            }
        }
        *replaced.get(&body).unwrap_or(&body)
    }
}
