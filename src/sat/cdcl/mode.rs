//! A long call alternates between two ways to search (Oh, 2015; Biere and Fleury, 2020).
//!
//! Focused mode restarts often and decides by the [queue](super::queue), which suits refutations. Stable mode rarely
//! restarts, decides by [scores](super::scores) and steers for [target phases](super::rephase), which finds models.
//! Every call starts focused.

use super::Solver;
use super::trail::Status;
use crate::sat::{Lit, Var};

impl Solver {
    pub(super) fn switch_mode(&mut self) {
        self.stable = !self.stable;
        if self.stable {
            self.scores.cover(self.trail.var_count());
            self.phases.cover(self.trail.var_count());
            self.restarts.begin_stable();
        }
        for var in (0..self.trail.var_count()).map(Var::from_index) {
            if self.trail.is_free(var) {
                self.release(var);
            }
        }
    }

    /// Makes the variable a candidate for decisions.
    pub(super) fn release(&mut self, var: Var) {
        debug_assert!(self.trail[var.lit(true)].status != Status::Eliminated);
        if self.stable { self.scores.release(var) } else { self.queue.release(var) }
    }

    /// The next decision, unless every variable is assigned.
    #[inline]
    pub(super) fn next_decision(&mut self) -> Option<Lit> {
        if self.trail.lits.len() + self.eliminated.count == self.trail.var_count() {
            None
        } else if self.stable {
            let var = self.scores.next(|var| self.trail.is_free(var))?;
            Some(var.lit(self.phases.target(var).unwrap_or(self.trail[var.lit(true)].phase)))
        } else {
            self.queue.next(&self.trail)
        }
    }

    /// Whether `first` would be decided before `second` because of conflicts.
    pub(super) fn is_hotter(&self, first: Var, second: Var) -> bool {
        if self.stable {
            self.scores.score(first) > self.scores.score(second)
        } else {
            self.queue.is_hotter(first, second)
        }
    }
}
