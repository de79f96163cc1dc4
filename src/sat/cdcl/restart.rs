//! Restarts when recent clauses are worse than usual (Audemard and Simon, 2012; Biere and Fröhlich, 2015).
//! Stable mode restarts by the sequence of Luby et al. (1993) instead.
//!
//! A full restart of a big, easy formula redoes nearly everything for the sake of one corner. So conflicts earn
//! credit, and a restart undoes only as many assignments as it can pay for.

use super::Solver;
use super::options::Options;

#[derive(Default)]
pub(super) struct Restarts {
    fast_glue: f64,
    slow_glue: f64,
    samples: f64,
    conflicts_since: u64,
    credit: usize,
    /// Knuth's pair for the Luby sequence, whose term is the second.
    luby: (u64, u64),
}

impl Restarts {
    /// Notes a learnt clause, and how many assignments its backjump undoes.
    pub fn note_conflict(&mut self, glue: u32, undone: usize, options: &Options) {
        self.samples += 1.0;
        // Until a window has filled, its average is the plain mean, which has no bias towards zero.
        self.fast_glue += (f64::from(glue) - self.fast_glue) / self.samples.min(options.fast_window);
        self.slow_glue += (f64::from(glue) - self.slow_glue) / self.samples.min(options.slow_window);
        self.conflicts_since += 1;
        self.credit = self.credit.saturating_add(options.restart_credit + options.restart_credit_ratio * undone);
    }

    pub fn begin_stable(&mut self) {
        (self.luby, self.conflicts_since) = ((1, 1), 0);
    }

    #[inline]
    pub fn are_due(&self, stable: bool, options: &Options) -> bool {
        if stable {
            return self.conflicts_since >= options.stable_restart_interval * self.luby.1;
        }
        self.conflicts_since >= options.restart_interval && self.fast_glue > options.restart_margin * self.slow_glue
    }
}

impl Solver {
    pub(super) fn restart(&mut self) {
        self.restarts.conflicts_since = 0;
        if self.stable {
            let (round, term) = self.restarts.luby;
            self.restarts.luby = if 1 << round.trailing_zeros() == term { (round + 1, 1) } else { (round, 2 * term) };
        }
        let Some(next) = self.next_decision() else { return };
        let mut level = self.assumption_level.max(self.trail.lowest_level_within(self.restarts.credit));
        // Decisions that would be made again first can stay (van der Tak et al., 2011).
        while level < self.trail.level() && !self.is_hotter(next.var(), self.trail.decision(level + 1).var()) {
            level += 1;
        }
        self.restarts.credit -= self.trail.len_above(level);
        self.backtrack(level);
    }
}
