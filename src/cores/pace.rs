//! How many conflicts each step of [`shrink_groups`](super::shrink_groups) may use.

use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Engine, Lit};

/// The answer, or `None` if it takes more than `conflicts`.
fn within(conflicts: u64, engine: &mut impl Engine, lits: &[Lit], budget: &Budget) -> Result<Option<Answer>, Stop> {
    if budget.conflict_limit().is_some_and(|limit| limit <= conflicts) {
        return engine.solve(lits, budget).map(Some);
    }
    match engine.solve(lits, &budget.with_conflict_limit(conflicts)) {
        Err(Stop::ConflictLimit) => Ok(None),
        answer => answer.map(Some),
    }
}

/// Puts off hard groups until all have had a turn. By then rotation has settled some of them, and the rest are tried
/// with fewer selectors to lengthen the learnt clauses.
pub(super) struct Patience {
    conflicts: u64,
    put_off: usize,
}

impl Default for Patience {
    fn default() -> Self {
        Self { conflicts: 16, put_off: 0 }
    }
}

impl Patience {
    /// `None` puts the group off, behind `others`.
    pub fn solve(
        &mut self,
        engine: &mut impl Engine,
        assumptions: &[Lit],
        others: usize,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        let answer = within(self.conflicts, engine, assumptions, budget)?;
        self.put_off += usize::from(answer.is_none());
        if self.put_off > others {
            *self = Self { conflicts: self.conflicts.saturating_mul(8), put_off: 0 };
        }
        Ok(answer)
    }
}

/// When to try a group without assuming its clause false.
///
/// A refutation that rests on that assumption drops one group and says nothing about the others. One that does not
/// may drop thousands, but it refutes the whole formula again, which can be far harder. So it gets a limited number
/// of conflicts, and each attempt that gains little doubles the wait before the next.
pub(super) struct Refining {
    /// The last answer was a refutation, so more groups may be needless.
    wanted: bool,
    /// Refutations that dropped only their own group, since the last attempt.
    missed: usize,
    wait: usize,
    conflicts: u64,
}

impl Default for Refining {
    fn default() -> Self {
        Self { wanted: false, missed: 0, wait: 0, conflicts: Self::FIRST_CONFLICTS }
    }
}

impl Refining {
    const FIRST_CONFLICTS: u64 = 300;
    /// An attempt can at best drop every open group, so with few of them a long one is not worth making.
    const CONFLICTS_PER_GROUP: u64 = 4;
    /// An attempt that drops this many more groups has paid for itself.
    const GOOD_GAIN: usize = 4;

    fn is_due(&self) -> bool {
        self.wanted && self.missed >= self.wait
    }

    /// `None` if no attempt is due, or if it failed.
    pub fn solve(&mut self, engine: &mut impl Engine, lits: &[Lit], budget: &Budget) -> Result<Option<Answer>, Stop> {
        if !self.is_due() || self.conflicts > Self::FIRST_CONFLICTS + Self::CONFLICTS_PER_GROUP * lits.len() as u64 {
            return Ok(None);
        }
        let answer = within(self.conflicts, engine, lits, budget)?;
        if answer.is_none() {
            self.conflicts = self.conflicts.saturating_mul(2);
            self.back_off();
        }
        Ok(answer)
    }

    fn back_off(&mut self) {
        (self.missed, self.wait) = (0, 2 * self.wait + Self::GOOD_GAIN);
    }

    pub fn note_model(&mut self) {
        self.wanted = false;
    }

    pub fn note_missed(&mut self) {
        self.wanted = true;
        self.missed += 1;
    }

    pub fn note_refined(&mut self, dropped: usize) {
        if dropped >= Self::GOOD_GAIN {
            self.wait = 0;
        } else if self.is_due() {
            self.back_off();
        }
    }
}
