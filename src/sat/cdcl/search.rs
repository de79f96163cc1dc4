//! The search loop: propagate, then learn from the conflict, or else assume or decide.

use super::Solver;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Lit};

impl Solver {
    pub(super) fn search(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        self.reuse_assumptions(assumptions);
        self.attach_pending();
        let conflict_limit = budget.conflict_limit().map_or(u64::MAX, |limit| self.conflicts.saturating_add(limit));
        let mut assumptions = assumptions.iter();
        loop {
            let before = self.conflicts;
            let outcome = self.search_until(self.ticks + self.options.poll_ticks, conflict_limit, &mut assumptions);
            budget.progress().add_dead_ends(self.conflicts - before);
            match outcome? {
                Some(answer) => return Ok(answer),
                None => budget.check()?,
            }
        }
    }

    /// Returns `None` when the clock reaches `tick_limit`. Where it pauses has no bearing on the search.
    fn search_until(
        &mut self,
        tick_limit: u64,
        conflict_limit: u64,
        assumptions: &mut std::slice::Iter<Lit>,
    ) -> Result<Option<Answer>, Stop> {
        while !self.refuted {
            if let Some(conflict) = self.propagate(tick_limit) {
                if let Some(core) = self.resolve_conflict(conflict) {
                    return Ok(Some(Answer::Unsat(core)));
                }
                if self.conflicts > conflict_limit {
                    return Err(Stop::ConflictLimit);
                }
            } else if self.ticks >= tick_limit {
                return Ok(None);
            } else if let Some(&lit) = assumptions.next() {
                if let Err(core) = self.assume(lit) {
                    return Ok(Some(Answer::Unsat(core)));
                }
            } else if self.regrouping_is_due() {
                self.regroup();
            } else if self.restarts.are_due(&self.options) {
                self.restart();
            } else if self.reductions.are_due(&self.options) {
                self.reduce();
            } else if self.trail.lits.len() < self.trail.var_count()
                && let Some(lit) = self.queue.next(&self.trail)
            {
                self.trail.decide(lit);
            } else {
                return Ok(Some(Answer::Sat));
            }
        }
        Ok(Some(Answer::Unsat(Vec::new())))
    }
}
