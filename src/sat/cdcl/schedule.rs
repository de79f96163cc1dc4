//! When to interrupt the search, and for how long.
//!
//! Everything here reads the whole formula, so it waits until search has cost several times as much as that. The clock
//! runs only in calls that have proved hard: big easy formulas and long runs of easy calls never pay.

use super::Solver;
use crate::budget::Budget;
use crate::sat::Var;

#[derive(Default)]
pub(super) struct Schedule {
    /// Ticks of search in hard calls.
    pub clock: u64,
    /// The literals in the given clauses.
    pub size: u64,
    /// The variable that was probed last.
    pub probed: usize,
    /// The ticks at which a technique next looks at the budget.
    pub next_poll: u64,
    call_conflicts: u64,
    /// The solver's ticks when the clock was last set.
    seen_ticks: u64,
    simplifications: Series,
    vivifications: Series,
    /// Of this call.
    switches: Series,
    /// The clock has moved since the tasks were last found not to be due.
    moved: bool,
}

/// How often something was done, and the clock when it last was.
#[derive(Clone, Copy, Default)]
struct Series {
    count: u64,
    last: u64,
}

impl Series {
    /// Returns the time since the last occasion.
    fn advance(&mut self, clock: u64) -> u64 {
        self.count += 1;
        clock - std::mem::replace(&mut self.last, clock)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    Simplify,
    Vivify,
    SwitchMode,
}

impl Schedule {
    pub fn begin_call(&mut self) {
        self.call_conflicts = 0;
        self.switches = Series { count: 0, last: self.clock };
    }

    #[inline]
    pub fn note_conflict(&mut self, ticks: u64, easy_conflicts: u64) {
        self.call_conflicts += 1;
        if self.call_conflicts > easy_conflicts {
            self.clock += ticks - self.seen_ticks;
            self.moved = true;
        }
        self.seen_ticks = ticks;
    }
}

impl Solver {
    #[inline]
    pub(super) fn due_task(&mut self) -> Option<Task> {
        let (schedule, options) = (&mut self.schedule, &self.options);
        if !schedule.moved {
            return None;
        }
        let size = schedule.size + self.trail.var_count() as u64 + options.least_size;
        let waited = |series: Series, ticks: u64| schedule.clock - series.last > ticks * size;
        let Schedule { simplifications, vivifications, switches, .. } = *schedule;
        let mode_ticks = options.mode_ticks * (1 + switches.count / 2);
        if waited(simplifications, options.simplify_ticks + options.simplify_delay * simplifications.count) {
            Some(Task::Simplify)
        } else if waited(vivifications, options.vivify_ticks * (1 + vivifications.count).isqrt()) {
            Some(Task::Vivify)
        } else if waited(switches, if self.stable { mode_ticks * options.stable_percent / 100 } else { mode_ticks }) {
            Some(Task::SwitchMode)
        } else {
            schedule.moved = false;
            None
        }
    }

    /// The assumptions may have to be made again afterwards.
    pub(super) fn run_task(&mut self, task: Task, budget: &Budget) {
        let clock = self.schedule.clock;
        match task {
            Task::Simplify => {
                let round = self.schedule.simplifications.count as u32;
                let searched = self.schedule.simplifications.advance(clock);
                self.aside(|solver| solver.probe(searched * solver.options.probe_percent / 100, budget));
                if !self.refuted {
                    self.simplify(round, self.options.simplify_steps * self.schedule.size + searched / 10, budget);
                }
            }
            Task::Vivify => {
                let searched = self.schedule.vivifications.advance(clock);
                let (tier1, tier2) = (self.options.tier1_glue + 1, self.options.tier2_glue + 1);
                let (learnt, given) = (self.options.vivify_percent, self.options.vivify_given_percent);
                self.aside(|solver| {
                    let limit = solver.ticks + searched * learnt / 100;
                    solver.vivify(Some(0..tier1), searched * learnt / 200, budget);
                    solver.vivify(Some(tier1..tier2), limit.saturating_sub(solver.ticks), budget);
                    solver.vivify(None, searched * given / 100, budget);
                });
            }
            Task::SwitchMode => {
                self.schedule.switches.advance(clock);
                self.backtrack(self.assumption_level);
                self.switch_mode();
            }
        }
        self.schedule.seen_ticks = self.ticks;
    }

    /// Runs a technique that makes decisions of its own, from level 0 and without disturbing the saved phases.
    fn aside(&mut self, technique: impl FnOnce(&mut Self)) {
        self.backtrack(0);
        self.refuted |= self.propagate(u64::MAX).is_some();
        let vars = (0..self.trail.var_count()).map(Var::from_index);
        let phases: Vec<_> = vars.map(|var| var.lit(self.trail[var.lit(true)].phase)).collect();
        technique(self);
        phases.into_iter().for_each(|lit| self.trail[lit].phase = lit.is_positive());
    }
}
