//! Stable mode steers for the longest assignment without a conflict, and now and then starts from other phases (Biere
//! and Fleury, 2020).

use super::Solver;
use crate::sat::{Lit, Var};

/// The values of the longest assignment offered since the last reset, over those of earlier ones.
#[derive(Default)]
struct Record {
    values: Vec<Option<bool>>,
    len: usize,
}

impl Record {
    fn offer(&mut self, lits: &[Lit]) {
        if lits.len() > self.len {
            self.len = lits.len();
            lits.iter().for_each(|lit| self.values[lit.var().index()] = Some(lit.is_positive()));
        }
    }
}

#[derive(Default)]
pub(super) struct Phases {
    target: Record,
    best: Record,
    count: u64,
    /// Conflicts in stable mode since the last rephasing.
    conflicts: u64,
}

impl Phases {
    pub fn cover(&mut self, var_count: usize) {
        for record in [&mut self.target, &mut self.best] {
            record.values.resize(var_count, None);
        }
        self.target.len = 0;
    }

    #[inline]
    pub fn target(&self, var: Var) -> Option<bool> {
        self.target.values[var.index()]
    }

    /// Notes a conflict, and the assignment that had none.
    pub fn note_conflict(&mut self, consistent: &[Lit]) {
        self.conflicts += 1;
        self.target.offer(consistent);
        self.best.offer(consistent);
    }
}

impl Solver {
    #[inline]
    pub(super) fn rephasing_is_due(&self) -> bool {
        self.stable && self.phases.conflicts > self.options.rephase_interval * (self.phases.count + 1)
    }

    /// Twice from the best assignment met, then from all true or, in turn, all false.
    pub(super) fn rephase(&mut self) {
        self.backtrack(self.assumption_level);
        let phases = &mut self.phases;
        for (index, best) in phases.best.values.iter().enumerate() {
            let state = &mut self.trail[Var::from_index(index).lit(true)];
            state.phase = match phases.count % 6 {
                2 => true,
                5 => false,
                _ => best.unwrap_or(state.phase),
            };
        }
        phases.target.values.fill(None);
        (phases.target.len, phases.best.len, phases.conflicts) = (0, 0, 0);
        phases.count += 1;
    }
}
