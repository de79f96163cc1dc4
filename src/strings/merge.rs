//! Finds the formulas that amount to one test on one string.
//!
//! `!s.contains("a") && !s.contains("b")` splits strings in two, where its patterns apart would split them in four.
//! Nothing is lost, since a pattern that is also seen on its own becomes a test of its own as well.

use rustc_hash::{FxHashMap, FxHashSet};

use super::predicate::{Predicate, Predicates};
use crate::term::{Op, Term, Terms};

/// `guard ? predicate(subject) : otherwise`. The guard has no strings in it; it is how a test reads an optional field.
#[derive(Clone, Copy)]
pub struct Test {
    pub guard: Term,
    pub subject: Term,
    pub predicate: Predicate,
    pub otherwise: bool,
}

/// What a Boolean term turned out to be.
pub enum Merged {
    Test(Test),
    /// An `and` or an `or` of these tests and other terms.
    Junction(Vec<Test>, Vec<Term>),
}

/// Looks at each of `stringy`, the terms under `roots` that have strings in them, oldest first.
pub fn merge(
    terms: &mut Terms,
    roots: &[Term],
    stringy: &[Term],
    has_strings: &[bool],
    predicates: &mut Predicates,
) -> FxHashMap<Term, Merged> {
    let nested = nested_junctions(terms, roots, stringy);
    let mut merger = Merger { predicates, merged: FxHashMap::default() };
    for &term in stringy {
        let merged = match terms.op(term) {
            Op::Matches(pattern) => {
                let (subject, predicate) = (terms.args(term)[0], merger.predicates.matches(pattern));
                Some(Merged::Test(Test { guard: Term::TRUE, subject, predicate, otherwise: false }))
            }
            Op::Not => merger.test(terms.args(term)[0]).map(|test| Merged::Test(merger.negated_if(true, test))),
            op @ (Op::And | Op::Or) if !nested.contains(&term) => {
                let (mut args, mut stack) = (Vec::new(), terms.args(term).to_vec());
                while let Some(arg) = stack.pop() {
                    if nested.contains(&arg) { stack.extend(terms.args(arg)) } else { args.push(arg) }
                }
                Some(merger.junction(terms, op == Op::And, args, has_strings))
            }
            _ => None,
        };
        merger.merged.extend(merged.map(|merged| (term, merged)));
    }
    merger.merged
}

/// The junctions whose only use is in another of their kind, like `a && b` in `(a && b) && c`.
fn nested_junctions(terms: &Terms, roots: &[Term], stringy: &[Term]) -> FxHashSet<Term> {
    let is_junction = |term: &&Term| matches!(terms.op(**term), Op::And | Op::Or);
    let mut is_nested: FxHashMap<Term, bool> = roots.iter().filter(is_junction).map(|&root| (root, false)).collect();
    for &user in stringy {
        for &arg in terms.args(user).iter().filter(is_junction) {
            is_nested.entry(arg).and_modify(|nested| *nested = false).or_insert(terms.op(arg) == terms.op(user));
        }
    }
    stringy.iter().copied().filter(|term| is_nested.get(term) == Some(&true)).collect()
}

struct Merger<'a> {
    predicates: &'a mut Predicates,
    merged: FxHashMap<Term, Merged>,
}

impl Merger<'_> {
    fn test(&self, term: Term) -> Option<Test> {
        match self.merged.get(&term) {
            Some(&Merged::Test(test)) if self.predicates.can_grow(test.predicate) => Some(test),
            _ => None,
        }
    }

    fn negated_if(&mut self, negate: bool, test: Test) -> Test {
        let predicate = if negate { self.predicates.not(test.predicate) } else { test.predicate };
        Test { predicate, otherwise: test.otherwise != negate, ..test }
    }

    fn junction(&mut self, terms: &mut Terms, is_and: bool, args: Vec<Term>, has_strings: &[bool]) -> Merged {
        // a && b  =>  !(!a || !b)
        let (mut alternatives, mut others) = (Vec::new(), Vec::new());
        for arg in args {
            match self.test(arg) {
                Some(test) => alternatives.push(self.negated_if(is_and, test)),
                None => others.push(arg),
            }
        }
        alternatives.sort_by_key(|test| (test.subject, test.guard));
        let mut tests = Vec::new();
        for alike in alternatives.chunk_by(|a, b| (a.subject, a.guard) == (b.subject, b.guard)) {
            let predicate = self.predicates.any(alike.iter().map(|test| test.predicate).collect());
            let any = Test { predicate, otherwise: alike.iter().any(|test| test.otherwise), ..alike[0] };
            tests.push(self.negated_if(is_and, any));
        }
        match *tests {
            [test] if others.is_empty() => Merged::Test(test),
            // g && p(s)  =>  g ? p(s) : false        g || p(s)  =>  !g ? p(s) : true
            [test] if test.guard == Term::TRUE && others.iter().all(|other| !has_strings[other.index()]) => {
                let rest = if is_and { terms.and(others) } else { terms.or(others) };
                let guard = if is_and { rest } else { terms.not(rest) };
                Merged::Test(Test { guard, otherwise: !is_and, ..test })
            }
            _ => Merged::Junction(tests, others),
        }
    }
}
