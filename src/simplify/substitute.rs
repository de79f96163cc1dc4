//! Replaces each variable that a fact defines, and each term whose value a fact gives, in all other facts.

use rustc_hash::FxHashMap;

use super::equations::solutions;
use super::facts::atom;
use super::{Definitions, TERMS_BETWEEN_POLLS, rebuilt};
use crate::budget::{Budget, Stop};
use crate::term::{Op, Term, Terms};

/// Breaking a cycle repeats part of the walk. After this many steps for each term, definitions are no longer followed.
const MAX_STEPS_PER_TERM: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    New,
    Open,
    Done,
}

/// The rewritten `facts`, without those that defined a variable, and the definitions.
pub(super) fn substitute(terms: &mut Terms, facts: &[Term], budget: &Budget) -> Result<(Vec<Term>, Definitions), Stop> {
    let mut candidates: Vec<_> = facts.iter().map(|&fact| (fact, solutions(terms, fact))).collect();
    // A fact that can define either of two variables goes last, and takes the one that is still free.
    candidates.sort_by_key(|(_, solutions)| solutions.len());
    let (mut defined, mut defining) = (FxHashMap::default(), FxHashMap::default());
    for (fact, solutions) in candidates {
        if let Some((variable, value)) = solutions.into_iter().find(|(variable, _)| !defined.contains_key(variable)) {
            defined.insert(variable, value);
            defining.insert(fact, variable);
        }
    }

    let size = terms.len();
    let mut walk = Walk { defined, states: vec![State::New; size], images: vec![Term::FALSE; size], steps: 0 };
    // Each fact becomes `term == value`, which is all that remains of `term`.
    let pins: Vec<_> =
        facts.iter().map(|&fact| (!defining.contains_key(&fact)).then(|| walk.pin(terms, fact))).collect();
    let (mut rewritten, mut definitions) = (Vec::new(), Vec::new());
    for (&fact, pin) in facts.iter().zip(pins) {
        if let Some(&variable) = defining.get(&fact) {
            walk.visit(terms, variable, budget)?;
            if walk.defined.contains_key(&variable) {
                definitions.push((variable, walk.images[variable.index()]));
                continue;
            }
        }
        let (term, value) = pin.unwrap_or((fact, Term::TRUE));
        let image =
            if terms.is_var(term) { walk.visit(terms, term, budget)? } else { walk.inside(terms, term, budget)? };
        rewritten.push(terms.eq(image, value));
    }
    Ok((rewritten, definitions))
}

/// A depth-first walk that steps from a variable to its definition.
struct Walk {
    defined: FxHashMap<Term, Term>,
    states: Vec<State>,
    images: Vec<Term>,
    steps: usize,
}

impl Walk {
    /// The term to which `fact` gives a constant value, and the value, which from now on is the term's image.
    fn pin(&mut self, terms: &Terms, fact: Term) -> (Term, Term) {
        let (atom, holds) = atom(terms, fact);
        let (term, value) = match (terms.op(atom), terms.args(atom)) {
            (Op::Eq, &[a, b]) if holds && terms.as_bv(b).is_some() && self.is_free(terms, a) => (a, b),
            _ => (atom, terms.bool(holds)),
        };
        if self.is_free(terms, term) {
            (self.states[term.index()], self.images[term.index()]) = (State::Done, value);
        }
        (term, value)
    }

    fn is_free(&self, terms: &Terms, term: Term) -> bool {
        !terms.args(term).is_empty() && self.states[term.index()] == State::New
    }

    /// `term` on the images of its arguments, whether or not it is pinned.
    fn inside(&mut self, terms: &mut Terms, term: Term, budget: &Budget) -> Result<Term, Stop> {
        for position in 0..terms.args(term).len() {
            self.visit(terms, terms.args(term)[position], budget)?;
        }
        Ok(rebuilt(terms, term, &self.images))
    }

    /// The image of `root`.
    fn visit(&mut self, terms: &mut Terms, root: Term, budget: &Budget) -> Result<Term, Stop> {
        // The open terms, each with the number of its arguments that are done.
        let mut path = Vec::new();
        path.extend((self.states[root.index()] != State::Done).then_some((root, 0)));
        while let Some((term, done)) = path.last_mut() {
            let term = *term;
            if self.steps.is_multiple_of(TERMS_BETWEEN_POLLS) {
                budget.check()?;
            }
            self.steps += 1;
            self.states[term.index()] = State::Open;
            if terms.is_var(term) && self.steps > MAX_STEPS_PER_TERM * self.states.len() {
                self.defined.remove(&term);
            }
            let definition = terms.is_var(term).then(|| self.defined.get(&term).copied()).flatten();
            let next = definition.filter(|_| *done == 0).or_else(|| terms.args(term).get(*done).copied());
            *done += 1;
            match next.map(|next| (next, self.states[next.index()])) {
                Some((_, State::Done)) => {}
                Some((next, State::New)) => path.push((next, 0)),
                // Only a definition can close a cycle, so the last variable on the path is part of it.
                Some((_, State::Open)) => {
                    while let Some((last, _)) = path.pop_if(|(last, _)| !terms.is_var(*last)) {
                        self.states[last.index()] = State::New;
                    }
                    self.defined.remove(&path.last().expect("terms alone have no cycles").0);
                }
                None => {
                    self.images[term.index()] = match definition {
                        Some(value) => self.images[value.index()],
                        None => rebuilt(terms, term, &self.images),
                    };
                    self.states[term.index()] = State::Done;
                    path.pop();
                }
            }
        }
        Ok(self.images[root.index()])
    }
}
