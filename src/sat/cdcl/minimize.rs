//! Drops the literals of a learnt clause that its other literals imply (Sörensson and Biere, 2009).

use super::Solver;
use super::analyze::LevelShare;
use super::arena::Arena;
use super::trail::{Cause, Mark, Trail};
use crate::sat::Lit;

/// Answers which false literals follow from the clause being learnt, and remembers the answers in marks.
pub(super) struct Implications<'a> {
    pub trail: &'a mut Trail,
    pub arena: &'a Arena,
    pub shares: &'a [LevelShare],
    pub marked: &'a mut Vec<Lit>,
}

impl Implications<'_> {
    /// Whether the literal is false whenever the clause is, as far as `depth` reasons show.
    #[inline]
    pub fn follows(&mut self, lit: Lit, depth: u32) -> bool {
        let state = self.trail[lit];
        if state.level == 0 || matches!(state.mark, Mark::Seen | Mark::Implied) {
            return true;
        }
        // An implied literal needs an earlier one of its own level.
        let share = self.shares[state.level as usize];
        if state.mark == Mark::Poisoned || share.count == 0 || state.position < share.earliest || depth == 0 {
            return false;
        }
        let follows = self.reason_follows(lit, depth - 1);
        self.trail[lit].mark = if follows { Mark::Implied } else { Mark::Poisoned };
        self.marked.push(lit);
        follows
    }

    fn reason_follows(&mut self, lit: Lit, depth: u32) -> bool {
        match self.trail[lit].reason.cause() {
            Cause::None => false,
            Cause::Binary(other) => self.follows(other, depth),
            Cause::Long(clause) => {
                self.arena.lits(clause).iter().all(|&other| other == !lit || self.follows(other, depth))
            }
        }
    }
}

impl Solver {
    pub(super) fn minimize(&mut self) {
        let analysis = &mut self.analysis;
        let (shares, marked) = (&analysis.shares, &mut analysis.marked);
        let mut implications = Implications { trail: &mut self.trail, arena: &self.arena, shares, marked };
        analysis.clause.retain(|&lit| {
            let state = implications.trail[lit];
            state.position == shares[state.level as usize].earliest
                || !implications.reason_follows(lit, self.options.minimize_depth)
        });
    }
}
