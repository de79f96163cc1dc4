//! Replacing quantifiers by instances.
//!
//! An `exists` becomes new constants, and a `forall` the instances that decide it, if it is an [`Axiom`].

use rustc_hash::{FxHashMap, FxHashSet};

use super::applications::Applications;
use super::axiom::{Axiom, disjuncts, row};
use super::{Doubt, Reduction, Undecided};
use crate::budget::Budget;
use crate::smtlib::formula::{Formulas, FunctionId, Node, Op, Sort};
use crate::smtlib::terms::MOST_NODES;

const MOST_INSTANCES: usize = 1_000_000;
/// How deep a quantifier may lie under connectives and other quantifiers.
const MOST_DEPTH: usize = 200;
/// How often instances may lead to instances at new terms, which `P(x) => P(x + 1)` would do for ever.
const MOST_GENERATIONS: usize = 32;

struct Eliminator<'a> {
    formulas: &'a mut Formulas,
    reduction: &'a mut Reduction,
    axioms: Vec<Axiom>,
    replaced: FxHashMap<(Node, bool), Node>,
}

pub(super) fn eliminate(formulas: &mut Formulas, reduction: &mut Reduction, budget: &Budget) -> Result<(), Undecided> {
    if !reduction.roots.iter().any(|&root| formulas.has_quantifier(root)) {
        return Ok(());
    }
    let mut eliminator = Eliminator { formulas, reduction, axioms: Vec::new(), replaced: FxHashMap::default() };
    for i in 0..eliminator.reduction.roots.len() {
        eliminator.reduction.roots[i] = eliminator.without(eliminator.reduction.roots[i], true, 0)?;
    }
    eliminator.instantiate(budget)
}

impl Eliminator<'_> {
    /// A node with no quantifier that can stand for `node` where making it `wanted` never hurts.
    fn without(&mut self, node: Node, wanted: bool, depth: usize) -> Result<Node, Undecided> {
        if !self.formulas.has_quantifier(node) {
            return Ok(node);
        }
        if let Some(&known) = self.replaced.get(&(node, wanted)) {
            return Ok(known);
        }
        if depth > MOST_DEPTH {
            return Err(Undecided::because(format!("a quantifier lies deeper than the limit of {MOST_DEPTH}")));
        }
        let (op, operands) = (self.formulas.op(node), self.formulas.operands(node).to_vec());
        let is_connective = operands.iter().all(|&operand| self.formulas.sort(operand) == Sort::Bool);
        let result = match (op, &operands[..]) {
            (Op::Not, &[inner]) => {
                let inner = self.without(inner, !wanted, depth + 1)?;
                self.formulas.not(inner)
            }
            (Op::And | Op::Or, _) => {
                let parts = operands.iter().map(|&part| self.without(part, wanted, depth + 1));
                let parts: Vec<Node> = parts.collect::<Result<_, _>>()?;
                self.formulas.test(op, &parts)
            }
            (Op::Forall, [variables @ .., body]) if wanted => self.universal(variables, *body),
            (Op::Forall, [variables @ .., body]) => {
                let witnesses: Vec<Node> =
                    variables.iter().map(|&v| self.formulas.fresh_constant(self.formulas.sort(v))).collect();
                let instance = self.formulas.substitute(*body, variables, &witnesses);
                self.without(instance, wanted, depth + 1)?
            }
            (Op::Equal | Op::Xor | Op::Ite, &[condition, then, ..]) if is_connective => {
                let opposite = self.formulas.not(then);
                let [then, otherwise] = match op {
                    Op::Equal => [then, opposite],
                    Op::Xor => [opposite, then],
                    _ => [then, operands[2]],
                };
                let cases =
                    [self.formulas.implies(condition, then), self.formulas.test(Op::Or, &[condition, otherwise])];
                let both = self.formulas.test(Op::And, &cases);
                self.without(both, wanted, depth + 1)?
            }
            _ => return Err(Undecided::because("a quantifier is an argument of a function or a condition in a term")),
        };
        self.replaced.insert((node, wanted), result);
        Ok(result)
    }

    fn universal(&mut self, variables: &[Node], mut body: Node) -> Node {
        let mut variables = variables.to_vec();
        while let (Op::Forall, [inner @ .., rest]) = (self.formulas.op(body), self.formulas.operands(body)) {
            variables.extend(inner);
            body = *rest;
        }
        let parts = if self.formulas.op(body) == Op::And { self.formulas.operands(body).to_vec() } else { vec![body] };
        let parts: Vec<Node> = parts.into_iter().map(|part| self.axiom(variables.clone(), part)).collect();
        self.formulas.test(Op::And, &parts)
    }

    fn axiom(&mut self, mut variables: Vec<Node>, mut body: Node) -> Node {
        let used: FxHashSet<Node> =
            self.formulas.cone(&[body], |node| self.formulas.has_variable(node)).into_iter().collect();
        variables.retain(|variable| used.contains(variable));
        let mut parts = Vec::new();
        // `P(x) = table(x)` is the closed world `P(x) => table(x)` with the facts of the table.
        if let (Op::Equal, &[a, b]) = (self.formulas.op(body), self.formulas.operands(body)) {
            let (predicate, table) = if matches!(self.formulas.op(a), Op::Apply(_)) { (a, b) } else { (b, a) };
            let rows: Option<Vec<_>> = disjuncts(self.formulas, table)
                .into_iter()
                .map(|literal| row(self.formulas, &variables, literal))
                .collect();
            if let Some(rows) =
                rows.filter(|_| self.formulas.sort(a) == Sort::Bool && !self.formulas.has_quantifier(predicate))
            {
                parts.extend(rows.iter().map(|row| self.formulas.substitute(predicate, &variables, row)));
                body = self.formulas.implies(predicate, table);
            }
        }
        let proxy = self.formulas.fresh_constant(Sort::Bool);
        match Axiom::new(self.formulas, proxy, variables, body) {
            Some(axiom) => self.axioms.push(axiom),
            None => self.reduction.doubts.push(Doubt::OfSat(
                "a `forall` is not a closed-world axiom: it does not hold wherever some predicate of its variables is false",
            )),
        }
        parts.push(proxy);
        self.formulas.test(Op::And, &parts)
    }

    /// Instances apply predicates in new places and bring new axioms, so this goes on until nothing is new.
    fn instantiate(&mut self, budget: &Budget) -> Result<(), Undecided> {
        let (mut applications, mut seen) = (Applications::default(), FxHashSet::default());
        // By predicate, each axiom and guard that applies it.
        let mut watchers: FxHashMap<FunctionId, Vec<(usize, usize)>> = FxHashMap::default();
        let (mut newest, mut watched, mut room, mut generations) = (self.reduction.roots.clone(), 0, MOST_INSTANCES, 0);
        while !newest.is_empty() {
            let mut found = Vec::new();
            let (formulas, axioms) = (&*self.formulas, &self.axioms);
            let mut find = |applications: &Applications, axiom: usize, pinned| -> Result<(), Undecided> {
                budget.check()?;
                let bindings = axioms[axiom].bindings(formulas, applications, pinned, room);
                let bindings = bindings.filter(|bindings| bindings.len() <= room).ok_or_else(too_many_instances)?;
                room -= bindings.len();
                found.extend(bindings.into_iter().map(|binding| (axiom, binding)));
                Ok(())
            };
            let fresh = formulas.cone(&std::mem::take(&mut newest), |node| seen.insert(node));
            let is_fresh = |argument: &Node| fresh.binary_search(argument).is_ok();
            let mut has_new_argument = false;
            for &node in &fresh {
                let Op::Apply(function) = formulas.op(node) else { continue };
                applications.add(formulas, node);
                for &(axiom, guard) in watchers.get(&function).into_iter().flatten() {
                    has_new_argument |= formulas.operands(node).iter().any(is_fresh);
                    find(&applications, axiom, Some((guard, node)))?;
                }
            }
            for (index, axiom) in axioms.iter().enumerate().skip(watched) {
                find(&applications, index, None)?;
                for (position, &guard) in axiom.guards.iter().enumerate() {
                    let Op::Apply(function) = formulas.op(guard) else { continue };
                    watchers.entry(function).or_default().push((index, position));
                }
            }
            watched = axioms.len();
            generations += usize::from(has_new_argument);
            if generations > MOST_GENERATIONS {
                self.reduction.doubts.push(Doubt::OfSat("a `forall` keeps applying its predicates to new terms"));
                break;
            }
            for (axiom, binding) in found {
                budget.check()?;
                if self.formulas.len() > MOST_NODES {
                    return Err(too_many_instances());
                }
                if let Some(instance) = self.axioms[axiom].instance(self.formulas, &binding) {
                    newest.push(self.without(instance, true, 0)?);
                }
            }
            self.reduction.lemmas.extend(&newest);
        }
        Ok(())
    }
}

fn too_many_instances() -> Undecided {
    Undecided::because(format!("the quantifiers need more than the limit of {MOST_INSTANCES} instances"))
}
