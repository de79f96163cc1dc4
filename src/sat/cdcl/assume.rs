//! Assumptions, and the cores that explain their failure.
//!
//! Each assumption that is not yet true opens a level, below all decisions. Only scheduled tasks undo these levels
//! within a call: restarts and backjumps stop above them, and a literal that belongs lower is assigned out of order. So
//! an easy call propagates each assumption once, and a conflict on one of their levels ends the call.

use super::Solver;
use super::trail::{Cause, Mark, Status};
use crate::sat::Lit;

impl Solver {
    /// Keeps the last call's levels for as long as their assumptions are among the new ones, in any order.
    pub(super) fn reuse_assumptions(&mut self, assumptions: &[Lit]) {
        let mut kept = 0;
        if self.assumption_level > 0 {
            for &lit in assumptions {
                self.trail[lit].mark = Mark::sign_of(lit);
            }
            let still_assumed = |lit: &Lit| self.trail[*lit].mark == Mark::sign_of(*lit);
            let old = (1..=self.assumption_level).map(|level| self.trail.decision(level));
            kept = old.take_while(still_assumed).count() as u32;
            for &lit in assumptions {
                self.trail[lit].mark = Mark::Clear;
            }
        }
        self.backtrack(kept);
    }

    /// Makes an assumption true, or returns the core that makes it false.
    pub(super) fn assume(&mut self, lit: Lit) -> Result<(), Vec<Lit>> {
        if self.trail[lit].status == Status::Active {
            self.trail[lit].status = Status::Frozen;
        }
        if self.trail.is_false(lit) {
            let mut core = self.assumptions_behind(&[lit]);
            core.push(lit);
            return Err(core);
        }
        if !self.trail.is_true(lit) {
            self.trail.decide(lit);
            self.assumption_level = self.trail.level();
        }
        Ok(())
    }

    /// The assumptions that make these literals false, oldest first. It follows reasons, not the trail, so the
    /// assumptions that play no part cost nothing.
    pub(super) fn assumptions_behind(&mut self, lits: &[Lit]) -> Vec<Lit> {
        let mut core = Vec::new();
        let mut cone = Vec::new();
        let mut waiting = lits.to_vec();
        while let Some(lit) = waiting.pop() {
            let state = &mut self.trail[lit];
            if state.level == 0 || state.mark == Mark::Seen {
                continue;
            }
            state.mark = Mark::Seen;
            cone.push(lit);
            match state.reason.cause() {
                Cause::None => core.push(!lit),
                Cause::Binary(other) => waiting.push(other),
                Cause::Long(clause) => waiting.extend_from_slice(self.arena.lits(clause)),
            }
        }
        for lit in cone {
            self.trail[lit].mark = Mark::Clear;
        }
        core.sort_unstable_by_key(|&lit| self.trail[lit].level);
        core
    }
}
