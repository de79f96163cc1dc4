//! Models, and the plain evaluator that replays them. It shares no code with the translation to the solver's terms.

use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, DivEuclid, RemEuclid};
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::formula::{Formulas, FunctionId, Node, Op, Sort, Value};
use super::languages;
use crate::term::Regex;

/// The most bits in a product, or bytes in a joined string. Each definition can double them.
const MOST_SIZE: usize = 1 << 20;

/// A value for every function at every point: the listed ones, and elsewhere the plainest value of its sort.
#[derive(Default)]
pub(super) struct Model {
    tables: FxHashMap<FunctionId, BTreeMap<Vec<Value>, Value>>,
    known: FxHashMap<Node, Value>,
}

pub(super) fn plainest(sort: Sort) -> Value {
    match sort {
        Sort::Bool | Sort::RegLan => Value::Bool(false),
        Sort::Int => Value::Int(IBig::ZERO),
        Sort::BitVec(_) => Value::Bits(UBig::ZERO),
        Sort::String => Value::String("".into()),
        Sort::Declared(_) => Value::Element(0),
    }
}

impl Model {
    /// The model in which each application has the value given, or that of an earlier one with equal arguments.
    /// Applications come operands first.
    pub fn new(formulas: &Formulas, applications: impl IntoIterator<Item = (Node, Value)>) -> Self {
        let mut model = Self::default();
        for (node, value) in applications {
            let Op::Apply(function) = formulas.op(node) else { continue };
            let arguments = formulas.operands(node).iter().map(|&operand| model.value(formulas, operand)).collect();
            model.tables.entry(function).or_default().entry(arguments).or_insert(value);
        }
        model
    }

    pub fn table(&self, function: FunctionId) -> impl Iterator<Item = (&Vec<Value>, &Value)> {
        self.tables.get(&function).into_iter().flatten()
    }

    /// Every value that some function takes at a listed point.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.tables.values().flat_map(BTreeMap::values)
    }

    /// The value of a node that has no quantifier, and only regular expressions that can be built.
    pub fn value(&mut self, formulas: &Formulas, root: Node) -> Value {
        for node in formulas.cone(&[root], |node| !self.known.contains_key(&node)) {
            let value = self.compute(formulas, node);
            self.known.insert(node, value);
        }
        self.known[&root].clone()
    }

    /// The value of any node, or why it has none that can be worked out.
    pub fn try_value(&mut self, formulas: &Formulas, root: Node) -> Result<Value, String> {
        if formulas.has_quantifier(root) || formulas.sort(root) == Sort::RegLan {
            return Err("jointly gives no value for a quantifier or a regular expression".to_owned());
        }
        if let Some(known) = self.known.get(&root) {
            return Ok(known.clone());
        }
        for node in formulas.cone(&[root], |node| !self.known.contains_key(&node)) {
            let operands = formulas.operands(node);
            let size = |operand: &Node| match &self.known[operand] {
                Value::Int(number) => number.bit_len(),
                Value::String(text) => text.len(),
                _ => 0,
            };
            match formulas.op(node) {
                Op::InLanguage => drop(self.regex(formulas, operands[1])?),
                Op::Mul | Op::Join if operands.iter().map(size).sum::<usize>() > MOST_SIZE => {
                    return Err(format!("a value grows past the limit of {MOST_SIZE} bits or bytes"));
                }
                _ => {}
            }
            self.known.insert(node, self.compute(formulas, node));
        }
        Ok(self.known[&root].clone())
    }

    fn regex(&self, formulas: &Formulas, language: Node) -> Result<Regex, String> {
        languages::regex(formulas, language, &|word| Some(self.known[&word].text().to_owned()))
    }

    fn compute(&self, formulas: &Formulas, node: Node) -> Value {
        let operands = formulas.operands(node);
        let at = |i: usize| &self.known[&operands[i]];
        let all = || (0..operands.len()).map(at);
        let (bits, int, text) = (|i| at(i).bits(), |i| at(i).int(), |i| at(i).text());
        let width = formulas.width(node) as usize;
        let wrap = |number: IBig| Value::Bits(number.rem_euclid(IBig::ONE << width));
        let signed = |i: usize| {
            let width = formulas.width(operands[i]) as usize;
            IBig::from(bits(i).clone()) - (IBig::from(u8::from(bits(i).bit(width - 1))) << width)
        };
        let shift = || usize::try_from(bits(1)).map_or(width, |amount| amount.min(width));
        match formulas.op(node) {
            Op::Constant(_) => formulas.value(node).cloned().unwrap_or(Value::Bool(false)),
            Op::Apply(function) => {
                let listed =
                    self.tables.get(&function).and_then(|table| table.get(&all().cloned().collect::<Vec<_>>()));
                listed.cloned().unwrap_or_else(|| plainest(formulas.sort(node)))
            }
            Op::Variable(_) | Op::Forall => unreachable!("quantifiers are replaced before evaluation"),
            Op::Not => Value::Bool(!at(0).is_true()),
            Op::And => Value::Bool(all().all(Value::is_true)),
            Op::Or => Value::Bool(all().any(Value::is_true)),
            Op::Xor => Value::Bool(at(0) != at(1)),
            Op::Ite => at(if at(0).is_true() { 1 } else { 2 }).clone(),
            Op::Equal => Value::Bool(at(0) == at(1)),
            Op::BvNot => wrap(!signed(0)),
            Op::BvAnd => Value::Bits(bits(0) & bits(1)),
            Op::BvOr => Value::Bits(bits(0) | bits(1)),
            Op::BvXor => Value::Bits(bits(0) ^ bits(1)),
            Op::BvNeg => wrap(-signed(0)),
            Op::BvAdd => wrap((bits(0) + bits(1)).into()),
            Op::BvMul => wrap((bits(0) * bits(1)).into()),
            Op::BvUdiv => Value::Bits(if bits(1).is_zero() { UBig::ones(width) } else { bits(0) / bits(1) }),
            Op::BvUrem => Value::Bits(if bits(1).is_zero() { bits(0).clone() } else { bits(0) % bits(1) }),
            Op::BvShl => wrap((bits(0) << shift()).into()),
            Op::BvLshr => Value::Bits(bits(0) >> shift()),
            Op::BvAshr => wrap(signed(0) >> shift()),
            Op::Concat => Value::Bits(bits(0) << formulas.width(operands[1]) as usize | bits(1)),
            Op::Extract(low) => wrap((bits(0) >> low as usize).into()),
            Op::SignExtend => wrap(signed(0)),
            Op::BvUlt => Value::Bool(bits(0) < bits(1)),
            Op::BvSlt => Value::Bool(signed(0) < signed(1)),
            Op::BvToInt => Value::Int(bits(0).clone().into()),
            Op::IntToBv => wrap(int(0).clone()),
            Op::Add => Value::Int(all().map(Value::int).sum()),
            Op::Mul => Value::Int(int(0) * int(1)),
            Op::Div | Op::Mod if int(1).is_zero() => Value::Int(IBig::ZERO),
            Op::Div => Value::Int(int(0).div_euclid(int(1))),
            Op::Mod => Value::Int(int(0).rem_euclid(int(1)).into()),
            Op::LessOrEqual => Value::Bool(int(0) <= int(1)),
            Op::Join => Value::String(all().map(Value::text).collect::<String>().into()),
            Op::Length => Value::Int(text(0).chars().count().into()),
            Op::StartsWith => Value::Bool(text(0).starts_with(text(1))),
            Op::EndsWith => Value::Bool(text(0).ends_with(text(1))),
            Op::Contains => Value::Bool(text(0).contains(text(1))),
            Op::SortsBefore => Value::Bool(text(0) < text(1)),
            Op::InLanguage => Value::Bool(self.regex(formulas, operands[1]).is_ok_and(|regex| regex.is_match(text(0)))),
            // A language has no value of its own; the test above reads its node.
            Op::ReLiteral
            | Op::ReRange
            | Op::ReAnyChar
            | Op::ReConcat
            | Op::ReUnion
            | Op::ReIntersection
            | Op::ReComplement
            | Op::ReRepeat(..) => plainest(Sort::RegLan),
        }
    }
}

impl Value {
    pub fn is_true(&self) -> bool {
        *self == Value::Bool(true)
    }

    fn bits(&self) -> &UBig {
        let Value::Bits(bits) = self else { unreachable!("sorts are checked on reading") };
        bits
    }

    fn int(&self) -> &IBig {
        let Value::Int(number) = self else { unreachable!("sorts are checked on reading") };
        number
    }

    fn text(&self) -> &str {
        let Value::String(text) = self else { unreachable!("sorts are checked on reading") };
        text
    }
}
