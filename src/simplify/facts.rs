//! Splits assertions into facts, none of which is a conjunction.

use rustc_hash::FxHashMap;

use crate::term::{Op, Term, Terms};

/// The term under any negation, and the value that `fact` gives it.
pub(super) fn atom(terms: &Terms, fact: Term) -> (Term, bool) {
    if terms.op(fact) == Op::Not { (terms.args(fact)[0], false) } else { (fact, true) }
}

/// The distinct facts of `assertions` in order, or only `false` if two of them are opposites.
pub(super) fn flatten(terms: &mut Terms, assertions: &[Term]) -> Vec<Term> {
    flatten_within(terms, assertions, usize::MAX).expect("there is no limit")
}

/// As [`flatten`], unless that takes more than `limit` terms.
pub(super) fn flatten_within(terms: &mut Terms, assertions: &[Term], limit: usize) -> Option<Vec<Term>> {
    let mut values = FxHashMap::from_iter([(Term::TRUE, true), (Term::FALSE, false)]);
    let mut stack: Vec<(Term, bool)> = assertions.iter().rev().map(|&term| (term, true)).collect();
    let mut facts = Vec::new();
    while let Some((term, value)) = stack.pop() {
        if values.len() + terms.args(term).len() > limit {
            return None;
        }
        match (values.insert(term, value), terms.op(term), value) {
            (Some(known), ..) if known != value => return Some(vec![Term::FALSE]),
            (Some(_), ..) => {}
            (None, Op::Not, _) => stack.push((terms.args(term)[0], !value)),
            (None, Op::And, true) | (None, Op::Or, false) => {
                stack.extend(terms.args(term).iter().rev().map(|&arg| (arg, value)));
            }
            (None, _, true) => facts.push(term),
            (None, _, false) => facts.push(terms.not(term)),
        }
    }
    Some(facts)
}
