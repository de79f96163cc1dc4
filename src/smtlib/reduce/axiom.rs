//! A guarded `forall`: one that holds wherever some predicates over its variables are false, as a closed-world axiom
//! does: `(forall ((s String)) (=> (P s) (or (= s "a") (= s "b"))))`. A model can make predicates false except where
//! the script applies them, so instances at those places decide it exactly.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::applications::{Applications, could_equal, equalities};
use crate::smtlib::formula::{Formulas, Node, Op};

/// For all `variables`, if `proxy` and the `guards` hold, then the variables are one of the `rows` or `rest` holds.
pub(super) struct Axiom {
    proxy: Node,
    variables: Vec<Node>,
    /// Applications of predicates, which between them have every variable as an argument.
    pub guards: Vec<Node>,
    rows: IndexSet<Vec<Node>, FxBuildHasher>,
    rest: Node,
}

/// An application for each guard, and the values that the variables get from them.
#[derive(Clone)]
pub(super) struct Binding {
    /// A guard that has none yet stands for itself, and so does a variable.
    places: Vec<Node>,
    values: Vec<Node>,
}

impl Axiom {
    /// `None` if `body` is not guarded.
    pub fn new(formulas: &mut Formulas, proxy: Node, variables: Vec<Node>, body: Node) -> Option<Self> {
        let literals = disjuncts(formulas, body);
        let guards = guards(formulas, &variables, &literals)?;
        let (mut rows, mut rest) = (IndexSet::default(), Vec::new());
        for literal @ (node, is_positive) in literals {
            match row(formulas, &variables, literal) {
                Some(row) => drop(rows.insert(row)),
                None if is_positive => rest.push(node),
                None if guards.contains(&node) => {}
                None => rest.push(formulas.not(node)),
            }
        }
        Some(Self { proxy, variables, guards, rows, rest: formulas.test(Op::Or, &rest) })
    }

    /// Each choice of applications for the guards; with `pinned`, those that give that guard that application.
    /// `None` if there are more than `most`.
    pub fn bindings(
        &self,
        formulas: &Formulas,
        applications: &Applications,
        pinned: Option<(usize, Node)>,
        most: usize,
    ) -> Option<Vec<Binding>> {
        let unbound = Binding { places: self.guards.clone(), values: self.variables.clone() };
        let mut bindings = match pinned {
            Some((guard, place)) => Vec::from_iter(self.bind(formulas, &unbound, guard, place)),
            None => vec![unbound],
        };
        for guard in (0..self.guards.len()).filter(|&guard| pinned.is_none_or(|(fixed, _)| fixed != guard)) {
            let Op::Apply(function) = formulas.op(self.guards[guard]) else { continue };
            for partial in std::mem::take(&mut bindings) {
                let known = |&pattern: &Node| self.slot(pattern).map_or(pattern, |slot| partial.values[slot]);
                let arguments: Vec<Node> = formulas.operands(self.guards[guard]).iter().map(known).collect();
                let places = applications.matching(formulas, function, &arguments);
                bindings.extend(places.filter_map(|place| self.bind(formulas, &partial, guard, place)));
                if bindings.len() > most {
                    return None;
                }
            }
        }
        Some(bindings)
    }

    fn slot(&self, pattern: Node) -> Option<usize> {
        self.variables.iter().position(|&variable| variable == pattern)
    }

    fn bind(&self, formulas: &Formulas, partial: &Binding, guard: usize, place: Node) -> Option<Binding> {
        let mut binding = partial.clone();
        binding.places[guard] = place;
        for (&pattern, &argument) in formulas.operands(self.guards[guard]).iter().zip(formulas.operands(place)) {
            let slot = self.slot(pattern);
            if !could_equal(formulas, &[slot.map_or(pattern, |slot| binding.values[slot])], &[argument]) {
                return None;
            }
            // The instance assumes that all of a variable's arguments are equal, and a constant says most.
            if let Some(slot) =
                slot.filter(|&slot| binding.values[slot] == pattern || formulas.value(argument).is_some())
            {
                binding.values[slot] = argument;
            }
        }
        Some(binding)
    }

    /// What the axiom says at those places, unless it holds at a glance. It assumes that arguments are equal rather
    /// than apply a guard anywhere new, which would copy a table of facts for each unknown.
    pub fn instance(&self, formulas: &mut Formulas, Binding { places, values }: &Binding) -> Option<Node> {
        if self.rows.contains(values) {
            return None;
        }
        let mut premises = [&[self.proxy], &places[..]].concat();
        for (&guard, &place) in self.guards.iter().zip(places) {
            let [mut patterns, arguments] = [guard, place].map(|node| formulas.operands(node).to_vec());
            patterns.iter_mut().for_each(|pattern| *pattern = formulas.substitute(*pattern, &self.variables, values));
            premises.extend(equalities(formulas, &patterns, &arguments));
        }
        let mut clause: Vec<Node> = premises.into_iter().map(|premise| formulas.not(premise)).collect();
        if values.iter().any(|&value| formulas.value(value).is_none()) {
            for row in &self.rows {
                if could_equal(formulas, values, row) {
                    let equal = equalities(formulas, values, row);
                    clause.push(formulas.test(Op::And, &equal));
                }
            }
        }
        clause.push(formulas.substitute(self.rest, &self.variables, values));
        Some(formulas.test(Op::Or, &clause))
    }
}

/// The constants of `(and (= x "a") (= y "b"))`, if it fixes exactly the variables.
pub(super) fn row(formulas: &Formulas, variables: &[Node], (node, is_positive): (Node, bool)) -> Option<Vec<Node>> {
    let equalities = if formulas.op(node) == Op::And { formulas.operands(node) } else { std::slice::from_ref(&node) };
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

fn guards(formulas: &Formulas, variables: &[Node], literals: &[(Node, bool)]) -> Option<Vec<Node>> {
    let is_guard = |&&(node, is_positive): &&(Node, bool)| !is_positive && matches!(formulas.op(node), Op::Apply(_));
    let candidates: Vec<Node> = literals.iter().filter(is_guard).map(|&(node, _)| node).collect();
    let (mut open, mut guards) = (variables.to_vec(), Vec::new());
    while !open.is_empty() {
        let covered = |guard: Node| open.iter().filter(|variable| formulas.operands(guard).contains(variable)).count();
        let best =
            candidates.iter().copied().max_by_key(|&guard| covered(guard)).filter(|&guard| covered(guard) > 0)?;
        open.retain(|variable| !formulas.operands(best).contains(variable));
        guards.push(best);
    }
    Some(guards)
}

/// The literals of which `node` says that one holds, each with whether it is positive.
pub(super) fn disjuncts(formulas: &Formulas, node: Node) -> Vec<(Node, bool)> {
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
