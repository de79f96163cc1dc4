//! Replacing quantifiers by instances.
//!
//! An `exists` becomes new constants. A `forall` is *guarded* if it holds wherever some predicates over its variables
//! are false, as a closed-world axiom does: `(forall ((s String)) (=> (P s) (or (= s "a") (= s "b"))))`. A model can
//! make predicates false except where the script applies them, so instances at those places decide it exactly.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Doubt, Reduction, Undecided};
use crate::budget::Budget;
use crate::smtlib::formula::{Formulas, FunctionId, Node, Op, Sort};
use crate::smtlib::terms::MOST_NODES;

const MOST_INSTANCES: usize = 1_000_000;
/// How deep a quantifier may lie under connectives and other quantifiers.
const MOST_DEPTH: usize = 200;

/// A guarded `forall` that must hold if `proxy` does.
struct Axiom {
    proxy: Node,
    variables: Vec<Node>,
    body: Node,
    /// Applications of predicates, which between them have every variable as an argument.
    guards: Vec<Node>,
    /// Tuples of constants for which the body holds at a glance, and those already instantiated.
    done: FxHashSet<Vec<Node>>,
}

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
        let used: FxHashSet<Node> =
            self.formulas.cone(&[body], |node| self.formulas.has_variable(node)).into_iter().collect();
        variables.retain(|variable| used.contains(variable));
        let parts = if self.formulas.op(body) == Op::And { self.formulas.operands(body).to_vec() } else { vec![body] };
        let parts: Vec<Node> = parts.into_iter().map(|part| self.axiom(&variables, part)).collect();
        self.formulas.test(Op::And, &parts)
    }

    fn axiom(&mut self, variables: &[Node], mut body: Node) -> Node {
        let mut parts = Vec::new();
        // `P(x) = table(x)` is the closed world `P(x) => table(x)` with the facts of the table.
        if let (Op::Equal, &[a, b]) = (self.formulas.op(body), self.formulas.operands(body)) {
            let (predicate, table) = if matches!(self.formulas.op(a), Op::Apply(_)) { (a, b) } else { (b, a) };
            let rows: Option<Vec<_>> =
                disjuncts(self.formulas, table).into_iter().map(|row| self.row(variables, row)).collect();
            if let Some(rows) =
                rows.filter(|_| self.formulas.sort(a) == Sort::Bool && !self.formulas.has_quantifier(predicate))
            {
                parts.extend(rows.iter().map(|row| self.formulas.substitute(predicate, variables, row)));
                body = self.formulas.implies(predicate, table);
            }
        }
        let proxy = self.formulas.fresh_constant(Sort::Bool);
        let literals = disjuncts(self.formulas, body);
        let done = literals.iter().filter_map(|&literal| self.row(variables, literal)).collect();
        match self.guards(variables, &literals) {
            Some(guards) => self.axioms.push(Axiom { proxy, variables: variables.to_vec(), body, guards, done }),
            None => self.reduction.doubts.push(Doubt::OfSat(
                "a `forall` is not a closed-world axiom: it does not hold wherever some predicate of its variables is false",
            )),
        }
        parts.push(proxy);
        self.formulas.test(Op::And, &parts)
    }

    /// The constants of `(and (= x "a") (= y "b"))`, if it fixes exactly the variables.
    fn row(&self, variables: &[Node], (node, is_positive): (Node, bool)) -> Option<Vec<Node>> {
        let formulas = &*self.formulas;
        let equalities =
            if formulas.op(node) == Op::And { formulas.operands(node) } else { std::slice::from_ref(&node) };
        let constant_for = |variable: &Node| {
            equalities.iter().find_map(|&equality| match (formulas.op(equality), formulas.operands(equality)) {
                (Op::Equal, &[a, b]) if a == *variable || b == *variable => {
                    [a, b].into_iter().find(|&side| formulas.value(side).is_some())
                }
                _ => None,
            })
        };
        (is_positive && equalities.len() == variables.len()).then(|| variables.iter().map(constant_for).collect())?
    }

    fn guards(&self, variables: &[Node], literals: &[(Node, bool)]) -> Option<Vec<Node>> {
        let formulas = &*self.formulas;
        let is_guard =
            |&&(node, is_positive): &&(Node, bool)| !is_positive && matches!(formulas.op(node), Op::Apply(_));
        let candidates: Vec<Node> = literals.iter().filter(is_guard).map(|&(node, _)| node).collect();
        let (mut open, mut guards) = (variables.to_vec(), Vec::new());
        while !open.is_empty() {
            let covered =
                |guard: Node| open.iter().filter(|variable| formulas.operands(guard).contains(variable)).count();
            let best =
                candidates.iter().copied().max_by_key(|&guard| covered(guard)).filter(|&guard| covered(guard) > 0)?;
            open.retain(|variable| !formulas.operands(best).contains(variable));
            guards.push(best);
        }
        Some(guards)
    }

    /// Instances apply predicates in new places, so this goes on until none is new.
    fn instantiate(&mut self, budget: &Budget) -> Result<(), Undecided> {
        let mut applications: FxHashMap<FunctionId, Vec<Node>> = FxHashMap::default();
        let (mut seen, mut newest, mut tried) = (FxHashSet::default(), self.reduction.roots.clone(), 0);
        while !newest.is_empty() {
            for node in self.formulas.cone(&std::mem::take(&mut newest), |node| seen.insert(node)) {
                if let Op::Apply(function) = self.formulas.op(node) {
                    applications.entry(function).or_default().push(node);
                }
            }
            for index in 0..self.axioms.len() {
                for values in self.bindings(index, &applications)? {
                    budget.check()?;
                    let axiom = &mut self.axioms[index];
                    if !axiom.done.insert(values.clone()) {
                        continue;
                    }
                    tried += 1;
                    if tried > MOST_INSTANCES || self.formulas.len() > MOST_NODES {
                        return Err(too_many_instances());
                    }
                    let (proxy, instance) =
                        (axiom.proxy, self.formulas.substitute(axiom.body, &axiom.variables, &values));
                    let instance = self.without(instance, true, 0)?;
                    newest.push(self.formulas.implies(proxy, instance));
                }
            }
            self.reduction.lemmas.extend(&newest);
        }
        Ok(())
    }

    /// The values that the variables get from each choice of one application for each guard.
    fn bindings(
        &self,
        axiom: usize,
        applications: &FxHashMap<FunctionId, Vec<Node>>,
    ) -> Result<Vec<Vec<Node>>, Undecided> {
        let (formulas, Axiom { variables, guards, .. }) = (&*self.formulas, &self.axioms[axiom]);
        let mut bindings = vec![variables.clone()];
        for &guard in guards {
            let Op::Apply(function) = formulas.op(guard) else { continue };
            let places = applications.get(&function).map_or(&[][..], Vec::as_slice);
            if bindings.len().saturating_mul(places.len()) > 10 * MOST_INSTANCES {
                return Err(too_many_instances());
            }
            let extend = |partial: &Vec<Node>, place: Node| {
                let mut values = partial.clone();
                for (&pattern, &argument) in formulas.operands(guard).iter().zip(formulas.operands(place)) {
                    let slot = variables.iter().position(|&variable| variable == pattern);
                    let expected = slot.map_or(pattern, |slot| values[slot]);
                    match slot {
                        Some(slot) if expected == pattern => values[slot] = argument,
                        _ if expected != argument
                            && formulas.value(expected).and(formulas.value(argument)).is_some() =>
                        {
                            return None;
                        }
                        _ => {}
                    }
                }
                Some(values)
            };
            bindings =
                bindings.iter().flat_map(|partial| places.iter().filter_map(|&place| extend(partial, place))).collect();
        }
        Ok(bindings)
    }
}

fn too_many_instances() -> Undecided {
    Undecided::because(format!("the quantifiers need more than the limit of {MOST_INSTANCES} instances"))
}

/// The literals of which `node` says that one holds, each with whether it is positive.
fn disjuncts(formulas: &Formulas, node: Node) -> Vec<(Node, bool)> {
    let (mut pending, mut seen, mut literals) = (vec![(node, true)], FxHashSet::default(), Vec::new());
    while let Some(literal @ (node, is_positive)) = pending.pop() {
        match (formulas.op(node), is_positive) {
            _ if !seen.insert(literal) => {}
            (Op::Not, _) => pending.push((formulas.operands(node)[0], !is_positive)),
            (Op::Or, true) | (Op::And, false) => {
                pending.extend(formulas.operands(node).iter().map(|&part| (part, is_positive)))
            }
            (Op::Constant(_), _) if formulas.value(node).is_some_and(|value| value.is_true() != is_positive) => {}
            _ => literals.push(literal),
        }
    }
    literals
}
