//! Checks that a clausal proof refutes a formula. It shares no code with the solver, only the types that it reads.
//!
//! The method is drat-trim's (Wetzler, Heule and Hunt, 2014). Going forward, steps are applied unchecked until unit
//! propagation alone meets a conflict. Going back, each is undone, and a lemma that the conflict rests on must follow
//! by unit propagation from older clauses. Lemmas that need the resolution-asymmetric rule are rejected: the solver
//! writes none. Deletions therefore only save time, and a wrong one cannot make a false proof pass.

mod clauses;
mod propagation;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::budget::{Budget, Stop};
use crate::sat::{Cnf, Proof, Step};
use clauses::Clause;
use propagation::Propagation;

const STEPS_BETWEEN_POLLS: usize = 64;

/// Why a proof was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The lemma on this line, counted from 1, does not follow.
    #[error("line {0} of the proof does not follow from the lines before it")]
    Unjustified(usize),
    /// The proof reaches no contradiction.
    #[error("the proof ends without a contradiction")]
    Unfinished,
    /// The budget ran out, which says nothing about the proof.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// How to undo a step.
enum Applied {
    /// With the number of literals that were true before it.
    Added(Clause, u32),
    Deleted(Clause),
    Ignored,
}

/// Succeeds only if `proof` shows that `cnf` is unsatisfiable.
pub fn check(cnf: &Cnf, proof: &Proof, budget: &Budget) -> Result<(), Rejection> {
    let mut state = Propagation::default();
    let applied = apply(&mut state, cnf.clauses().map(Step::Add).chain(proof.steps()), budget)?;
    state.forget_dead_watches();
    for (index, step) in applied.iter().skip(cnf.clause_count()).enumerate().rev() {
        poll(index, budget)?;
        match *step {
            Applied::Ignored => {}
            Applied::Deleted(clause) => state.revive(clause),
            Applied::Added(clause, assigned) => {
                state.clauses.set_live(clause, false);
                state.unassign_from(assigned as usize);
                if state.clauses.is_needed(clause) && !state.implies(clause) {
                    return Err(Rejection::Unjustified(index + 1));
                }
            }
        }
    }
    Ok(())
}

/// Applies `steps` up to the first conflict, and marks the clauses that it rests on as needed.
fn apply<'a>(
    state: &mut Propagation,
    steps: impl Iterator<Item = Step<'a>>,
    budget: &Budget,
) -> Result<Vec<Applied>, Rejection> {
    // A clause is known by its hash alone. A collision would delete the wrong one, which is safe.
    let mut live = FxHashMap::<u64, SmallVec<[Clause; 2]>>::default();
    let (mut applied, mut codes) = (Vec::new(), Vec::new());
    for step in steps {
        poll(applied.len(), budget)?;
        let (Step::Add(lits) | Step::Delete(lits)) = step;
        codes.clear();
        codes.extend(lits.iter().map(|lit| lit.code() as u32));
        codes.sort_unstable();
        codes.dedup();
        let copies = live.entry(FxBuildHasher.hash_one(&codes)).or_default();
        if let Step::Delete(_) = step {
            let deleted = copies.pop().inspect(|&clause| state.clauses.set_live(clause, false));
            applied.push(deleted.map_or(Applied::Ignored, Applied::Deleted));
            continue;
        }
        let assigned = state.assigned() as u32;
        let (clause, conflict) = state.add(&codes);
        copies.push(clause);
        applied.push(Applied::Added(clause, assigned));
        if let Some(conflict) = conflict {
            state.blame(conflict);
            return Ok(applied);
        }
    }
    Err(Rejection::Unfinished)
}

fn poll(step: usize, budget: &Budget) -> Result<(), Stop> {
    if step.is_multiple_of(STEPS_BETWEEN_POLLS) { budget.check() } else { Ok(()) }
}
