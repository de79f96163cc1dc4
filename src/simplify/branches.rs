//! Lifts what both branches of an asserted if-then-else say, so that it can be substituted.
//!
//! `c ? (x == a && p) : (x == b && q)  =>  x == (c ? a : b) && (c ? p : q)`

use rustc_hash::FxHashMap;

use super::equations::solutions;
use super::facts::flatten_within;
use crate::term::{Op, Term, Terms};

/// The most terms that are looked at for one fact, which also bounds the recursion.
const MAX_WORK: usize = 512;

/// Facts that say the same as `facts`.
pub(super) fn lift(terms: &mut Terms, facts: &[Term]) -> Vec<Term> {
    let mut lifted = Vec::with_capacity(facts.len());
    for &fact in facts {
        split(terms, fact, &mut { MAX_WORK }, &mut lifted);
    }
    super::facts::flatten(terms, &lifted)
}

fn split(terms: &mut Terms, fact: Term, work: &mut usize, out: &mut Vec<Term>) {
    let (Op::Ite, &[condition, then, otherwise]) = (terms.op(fact), terms.args(fact)) else { return out.push(fact) };
    let Some((mut then, mut otherwise)) = branch(terms, then, work).zip(branch(terms, otherwise, work)) else {
        return out.push(fact);
    };
    let before = out.len();
    let mut defined = FxHashMap::default();
    for (place, &fact) in otherwise.iter().enumerate() {
        defined.extend(solutions(terms, fact).into_iter().map(|(variable, value)| (variable, (place, value))));
    }
    for fact in &mut then {
        let common = otherwise.iter().position(|other| other == fact).map(|place| (place, *fact)).or_else(|| {
            solutions(terms, *fact).into_iter().find_map(|(variable, a)| {
                let &(place, b) = defined.get(&variable).filter(|&&(place, _)| otherwise[place] != Term::TRUE)?;
                let value = terms.ite(condition, a, b);
                Some((place, terms.eq(variable, value)))
            })
        });
        if let Some((place, lifted)) = common {
            (*fact, otherwise[place]) = (Term::TRUE, Term::TRUE);
            out.push(lifted);
        }
    }
    if out.len() == before {
        return out.push(fact);
    }
    let (then, otherwise) = (terms.and(then), terms.and(otherwise));
    out.push(terms.ite(condition, then, otherwise));
}

/// The facts of one branch, unless they are too many.
fn branch(terms: &mut Terms, formula: Term, work: &mut usize) -> Option<Vec<Term>> {
    let facts = flatten_within(terms, &[formula], *work)?;
    *work = work.saturating_sub(facts.len() + 2);
    let mut parts = Vec::new();
    facts.into_iter().for_each(|fact| split(terms, fact, work, &mut parts));
    Some(parts)
}
