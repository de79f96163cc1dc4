//! The search loop: propagate, then learn from the conflict, or else assume or decide.

use super::Solver;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Lit};

struct Call<'a> {
    assumptions: &'a [Lit],
    /// How many of them hold.
    assumed: usize,
    conflict_limit: u64,
    budget: &'a Budget,
}

impl Solver {
    pub(super) fn search(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        self.restore(assumptions);
        self.reuse_assumptions(assumptions);
        self.attach_pending();
        self.schedule.begin_call();
        let conflict_limit = budget.conflict_limit().map_or(u64::MAX, |limit| self.conflicts.saturating_add(limit));
        let mut call = Call { assumptions, assumed: 0, conflict_limit, budget };
        let outcome = loop {
            let before = self.conflicts;
            let outcome = self.search_until(self.ticks + self.options.poll_ticks, &mut call);
            budget.progress().add_dead_ends(self.conflicts - before);
            if let Some(outcome) = outcome.transpose().or_else(|| budget.check().err().map(Err)) {
                break outcome;
            }
        };
        if self.stable {
            self.switch_mode();
        }
        if outcome == Ok(Answer::Sat) {
            self.eliminated.extend_model(&mut self.trail);
        }
        outcome
    }

    /// Returns `None` when the clock reaches `tick_limit`. Where it pauses has no bearing on the search.
    fn search_until(&mut self, tick_limit: u64, call: &mut Call) -> Result<Option<Answer>, Stop> {
        while !self.refuted {
            if let Some(conflict) = self.propagate(tick_limit) {
                if let Some(core) = self.resolve_conflict(conflict) {
                    return Ok(Some(Answer::Unsat(core)));
                }
                if self.conflicts > call.conflict_limit {
                    return Err(Stop::ConflictLimit);
                }
            } else if self.ticks >= tick_limit {
                return Ok(None);
            } else if let Some(&lit) = call.assumptions.get(call.assumed) {
                call.assumed += 1;
                if let Err(core) = self.assume(lit) {
                    return Ok(Some(Answer::Unsat(core)));
                }
            } else if self.regrouping_is_due() {
                self.regroup();
            } else if self.restarts.are_due(self.stable, &self.options) {
                self.restart();
            } else if self.reductions.are_due(&self.options) {
                self.reduce();
            } else if self.rephasing_is_due() {
                self.rephase();
            } else if let Some(task) = self.due_task() {
                self.run_task(task, call.budget);
                call.assumed = 0;
            } else if let Some(lit) = self.next_decision() {
                self.trail.decide(lit);
            } else {
                return Ok(Some(Answer::Sat));
            }
        }
        Ok(Some(Answer::Unsat(Vec::new())))
    }
}
