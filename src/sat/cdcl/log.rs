//! Records a proof, if one is wanted. Every clause that is added follows by unit propagation alone.

use super::Solver;
use super::trail::Trail;
use crate::sat::{Lit, Proof, Step};

#[derive(Default)]
pub(super) struct Log {
    proof: Option<Proof>,
    /// How many of the fixed literals have been recorded as unit clauses.
    fixed: usize,
}

impl Log {
    #[inline]
    pub fn add(&mut self, clause: &[Lit]) {
        if let Some(proof) = &mut self.proof {
            proof.push(Step::Add(clause));
        }
    }

    /// Adds a clause that may repeat a variable.
    pub fn add_loosely(&mut self, clause: &[Lit]) {
        if self.proof.is_some() && !clause.iter().any(|&lit| clause.contains(&!lit)) {
            let mut lits = clause.to_vec();
            lits.sort_unstable();
            lits.dedup();
            self.add(&lits);
        }
    }

    /// The clause may be why a literal is fixed, so such literals are recorded first.
    #[inline]
    pub fn delete(&mut self, clause: &[Lit], trail: &Trail) {
        let Some(proof) = &mut self.proof else { return };
        if self.fixed < trail.fixed {
            let fixed = trail.lits.iter().rev().filter(|&&lit| trail[lit].level == 0);
            let new: Vec<_> = fixed.take(trail.fixed - self.fixed).collect();
            new.into_iter().rev().for_each(|&lit| proof.push(Step::Add(&[lit])));
            self.fixed = trail.fixed;
        }
        proof.push(Step::Delete(clause));
    }
}

impl Solver {
    /// A solver that records every clause that it derives or deletes.
    pub fn with_proof() -> Self {
        Self { log: Log { proof: Some(Proof::default()), fixed: 0 }, ..Self::default() }
    }

    /// The steps since the last call, which are none unless the solver came from [`Self::with_proof`].
    ///
    /// They hold for all the clauses given so far, and end in the empty clause if those were refuted. After a failure
    /// under assumptions, the negation of the core follows from them by unit propagation.
    pub fn take_proof(&mut self) -> Proof {
        if self.refuted {
            self.log.add(&[]);
        }
        self.log.proof.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
