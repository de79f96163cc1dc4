//! Deletes clauses: learnt ones that have stopped being useful, by tiers of glue (Oh, 2015), and satisfied ones.
//!
//! A reduction reads only the end of the arena, where the learnt clauses are, and the lists that watch those.

use std::cmp::Reverse;

use bitvec::bitvec;

use super::Solver;
use super::arena::ClauseRef;
use super::options::Options;
use super::trail::{Reason, Trail};
use crate::sat::Lit;

#[derive(Default)]
pub(super) struct Reductions {
    count: u64,
    /// The conflicts since the last reduction that left a long clause.
    learnt_since: u64,
    /// The interval's growth beyond its first length.
    delay: u64,
    /// No learnt clause lies before this one.
    pub first_learnt: Option<ClauseRef>,
    /// The fixed variables and the ticks at the last sweep for satisfied clauses.
    swept_fixed: usize,
    swept_ticks: u64,
}

impl Reductions {
    pub fn note_learnt(&mut self, clause: ClauseRef) {
        self.first_learnt.get_or_insert(clause);
        self.learnt_since += 1;
    }

    #[inline]
    pub fn are_due(&self, options: &Options) -> bool {
        self.learnt_since >= options.reduce_interval + self.delay
    }
}

/// The literal that the clause is the reason for, given its watches.
fn implied_by(trail: &Trail, clause: ClauseRef, pair: [Lit; 2]) -> Option<Lit> {
    pair.into_iter().find(|&lit| trail.is_true(lit) && trail[lit].reason == Reason::long(clause))
}

impl Solver {
    pub(super) fn reduce(&mut self) {
        let reductions = &mut self.reductions;
        reductions.count += 1;
        reductions.learnt_since = 0;
        reductions.delay = (self.options.reduce_interval as f64 * ((reductions.count as f64).sqrt() - 1.0)) as u64;
        let mut garbage = self.useless_clauses();
        garbage.extend(self.satisfied_clauses());
        self.delete(&garbage);
        self.watches.defragment(self.options.slack);
    }

    /// Ages the learnt clauses, and picks the worst of those that their tier no longer protects.
    fn useless_clauses(&mut self) -> Vec<ClauseRef> {
        let (arena, options) = (&mut self.arena, &self.options);
        let first = self.reductions.first_learnt.unwrap_or(arena.end());
        let mut candidates: Vec<_> = arena.since(first).filter(|&clause| arena.is_learnt(clause)).collect();
        candidates.retain(|&clause| {
            let (age, glue) = (arena.age(clause), arena.glue(clause));
            arena.set_age(clause, age + 1);
            let protected = (glue <= options.tier1_glue && age < options.tier1_lifetime)
                || (glue <= options.tier2_glue && age < options.tier2_lifetime);
            !protected && implied_by(&self.trail, clause, arena.pair(clause)).is_none()
        });
        candidates.sort_by_cached_key(|&clause| Reverse((arena.glue(clause), arena.lits(clause).len())));
        candidates.truncate(candidates.len() * options.reduce_percent / 100);
        candidates
    }

    /// The clauses that hold for good, if enough search has passed to pay for reading them all. None is a reason,
    /// because level 0 keeps no reasons.
    fn satisfied_clauses(&mut self) -> Vec<ClauseRef> {
        let reductions = &mut self.reductions;
        let price = self.options.sweep_ticks * u64::from(self.arena.end().0);
        if reductions.swept_fixed == self.trail.fixed || self.ticks - reductions.swept_ticks < price {
            return Vec::new();
        }
        (reductions.swept_fixed, reductions.swept_ticks) = (self.trail.fixed, self.ticks);
        let satisfied = |&clause: &ClauseRef| self.arena.lits(clause).iter().any(|&lit| self.trail.is_fixed(lit));
        self.arena.since(ClauseRef::default()).filter(satisfied).collect()
    }

    /// Removes clauses that are not reasons. The clauses after them move, and their watches and reasons follow.
    pub(super) fn delete(&mut self, garbage: &[ClauseRef]) {
        let Some(&first) = garbage.iter().min() else { return };
        for &clause in garbage {
            self.log.delete(self.arena.lits(clause), &self.trail);
            self.arena.mark_garbage(clause);
        }
        let mut watched = bitvec![0; 2 * self.trail.var_count()];
        for lit in self.arena.since(first).flat_map(|clause| self.arena.pair(clause)) {
            if !watched.replace(lit.code(), true) {
                self.watches.detach(lit, |clause| clause >= first);
            }
        }
        self.arena.compact(first, |old, new, pair| {
            self.watches.attach(new, pair);
            if let Some(lit) = implied_by(&self.trail, old, pair) {
                self.trail[lit].reason = Reason::long(new);
            }
        });
        let unmoved = self.reductions.first_learnt.filter(|&clause| clause < first);
        self.reductions.first_learnt =
            unmoved.or_else(|| self.arena.since(first).find(|&clause| self.arena.is_learnt(clause)));
    }
}
