//! Decides independent parts of the formula one after another.
//!
//! When their variables are interleaved, a conflict in one part often lies far down the trail, and undoes the work on
//! all the others: quadratic in the number of parts. Once enough has been lost that way to pay for reading the
//! formula, the parts are found and the decision queue is sorted by part. The order within a part stays.

use super::Solver;
use super::arena::ClauseRef;
use crate::sat::Lit;

#[derive(Default)]
pub(super) struct Regroupings {
    /// Assignments undone because they stood above the level of a conflict.
    pub lost: usize,
    /// The losses at the last regrouping. They must double before the next, in case it does not help.
    lost_before: usize,
}

/// Disjoint sets of variables, each named by its oldest member.
struct Parts(Vec<u32>);

impl Parts {
    fn find(&mut self, mut index: usize) -> usize {
        while self.0[index] as usize != index {
            self.0[index] = self.0[self.0[index] as usize];
            index = self.0[index] as usize;
        }
        index
    }

    fn join(&mut self, a: Lit, b: Lit) -> Lit {
        let (first, second) = (self.find(a.var().index()), self.find(b.var().index()));
        self.0[first.max(second)] = first.min(second) as u32;
        a
    }
}

impl Solver {
    #[inline]
    pub(super) fn regrouping_is_due(&self) -> bool {
        !self.stable
            && self.regroupings.lost > 2 * self.regroupings.lost_before + self.trail.var_count() + self.options.slack
    }

    pub(super) fn regroup(&mut self) {
        self.regroupings.lost_before = self.regroupings.lost;
        self.backtrack(self.assumption_level);
        let mut parts = self.independent_parts();
        self.queue.group_by(&self.trail, |var| parts.find(var.index()));
    }

    /// Joins the unassigned variables of every clause that does not hold yet.
    fn independent_parts(&self) -> Parts {
        let mut parts = Parts((0..self.trail.var_count() as u32).collect());
        let free = |lit: &Lit| !self.trail.is_assigned(*lit);
        for lit in (0..2 * self.trail.var_count()).map(Lit::from_code).filter(free) {
            for other in self.watches.binary_partners(lit).filter(|other| lit < *other && free(other)) {
                parts.join(lit, other);
            }
        }
        for lits in self.arena.since(ClauseRef::default()).map(|clause| self.arena.lits(clause)) {
            if !lits.iter().any(|&lit| self.trail.is_true(lit)) {
                lits.iter().copied().filter(free).reduce(|a, b| parts.join(a, b));
            }
        }
        parts
    }
}
