//! Our own incremental solver: conflict-driven clause learning.
//!
//! It is shaped for big, mostly easy formulas under very many assumptions. Nothing is allocated per variable, and
//! what a conflict costs depends on the part of the formula that it touches, not on the rest.
//!
//! The state is in [`trail`], [`arena`], [`watches`] and [`queue`]. Each other file is one technique, and [`search`]
//! is the loop that calls them.
//!
//! Clauses are derived only in [`learn`] and deleted only in [`reduce`].

mod add;
mod analyze;
mod arena;
mod assume;
mod bitset;
mod learn;
mod log;
mod minimize;
mod options;
mod propagate;
mod queue;
mod reduce;
mod regroup;
mod restart;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod trail;
mod watches;

use super::{Answer, ClauseSink, Engine, Lit, Var};
use crate::budget::{Budget, Stop};
use options::Options;
use queue::Tier;

/// The native solver.
#[derive(Default)]
pub struct Solver {
    options: Options,
    trail: trail::Trail,
    arena: arena::Arena,
    watches: watches::Watches,
    queue: queue::Queue,
    log: log::Log,
    pending: add::Pending,
    analysis: analyze::Analysis,
    restarts: restart::Restarts,
    reductions: reduce::Reductions,
    regroupings: regroup::Regroupings,
    /// Levels 1 to this one are opened by assumptions, the rest by decisions.
    assumption_level: u32,
    /// The clauses contradict each other, whatever is assumed.
    refuted: bool,
    conflicts: u64,
    /// Work done, in watches visited: a clock that is the same on every run.
    ticks: u64,
}

impl Solver {
    #[inline]
    fn declare(&mut self, tier: Tier, phase: bool, selector: bool) -> Var {
        let var = self.trail.new_var(phase, selector);
        self.queue.push(var, tier);
        var
    }

    /// Undoes every assignment above `level`.
    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(level, |var| self.queue.release(var));
        self.assumption_level = self.assumption_level.min(level);
    }
}

impl ClauseSink for Solver {
    #[inline]
    fn new_var(&mut self) -> Var {
        self.declare(Tier::Gate, false, false)
    }

    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.add(clause);
    }

    fn new_input(&mut self, preferred: bool) -> Var {
        self.declare(Tier::Input, preferred, false)
    }

    fn new_selector(&mut self) -> Var {
        self.declare(Tier::Gate, false, true)
    }
}

impl Engine for Solver {
    fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        budget.check()?;
        self.search(assumptions, budget)
    }

    #[inline]
    fn value(&self, lit: Lit) -> bool {
        self.trail.is_true(lit.var().lit(true)) == lit.is_positive()
    }

    fn prefer(&mut self, lit: Lit) {
        self.trail[lit].phase = lit.is_positive();
    }
}
