//! When to interrupt the search, and for how long.
//!
//! Everything here reads the whole formula, so it waits until search has cost several times as much as that. The clock
//! runs only in calls that have proved hard: big easy formulas and long runs of easy calls never pay.

use super::Solver;
use crate::budget::Budget;

#[derive(Default)]
pub(super) struct Schedule {
    /// Ticks of search in hard calls.
    clock: u64,
    /// The literals in the given clauses.
    pub size: u64,
    /// The ticks at which a technique next looks at the budget.
    next_poll: u64,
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
                let round = self.schedule.simplifications.count as usize;
                let searched = self.schedule.simplifications.advance(clock);
                if self.return_to_root() {
                    self.simplify(round, self.options.simplify_steps * self.schedule.size + searched / 10, budget);
                }
            }
            Task::Vivify => {
                let searched = self.schedule.vivifications.advance(clock);
                if self.return_to_root() {
                    self.vivify(searched, budget);
                }
            }
            Task::SwitchMode => {
                self.schedule.switches.advance(clock);
                self.backtrack(self.assumption_level);
                self.switch_mode();
            }
        }
        self.schedule.seen_ticks = self.ticks;
    }

    /// Propagates level 0, and tells whether the clauses survive that.
    pub(super) fn return_to_root(&mut self) -> bool {
        self.backtrack(0);
        self.refuted |= self.propagate(u64::MAX).is_some();
        !self.refuted
    }

    /// Whether a technique has ticks and time left.
    pub(super) fn may_go_on(&mut self, limit: u64, budget: &Budget) -> bool {
        if self.ticks >= self.schedule.next_poll {
            if budget.check().is_err() {
                return false;
            }
            self.schedule.next_poll = self.ticks + self.options.poll_ticks;
        }
        !self.refuted && self.ticks < limit
    }
}
