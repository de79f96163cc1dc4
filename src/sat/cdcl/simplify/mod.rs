//! Rewrites the given clauses into fewer, over fewer variables.
//!
//! A round takes them out of the watch lists into a [`Formula`], runs each technique for a bounded number of steps,
//! and puts back what is left. Learnt binary clauses count as given. Longer ones stay if their variables do.

mod congruence;
mod eliminate;
mod formula;
mod gates;
mod substitute;
mod subsume;

use super::Solver;
use super::arena::{Arena, ClauseRef};
use super::trail::{Status, Trail};
use super::watches::Watches;
use crate::budget::Budget;
use crate::sat::Lit;
use formula::{Clauses, Formula};

impl Solver {
    /// Level 0 must be the current one, and propagated.
    pub(super) fn simplify(&mut self, round: usize, steps: u64, budget: &Budget) {
        let old = std::mem::take(&mut self.arena);
        let clauses = self.unsatisfied_given_clauses(&old);
        let (trail, options) = (&mut self.trail, &self.options);
        let mut formula = Formula::new(clauses, trail, &mut self.log, &mut self.eliminated, options, budget);
        formula.allow(steps);
        formula.substitute_cycles();
        formula.merge_congruent_gates();
        formula.allow(steps);
        formula.fresh = formula.clauses.live().collect();
        formula.subsume();
        formula.fresh.clear();
        formula.allow(2 * steps);
        formula.eliminate((options.growth_first + options.growth_step * round).min(options.growth_limit));

        let replacements: Vec<_> = formula.replacements.iter().map(|&lit| formula.representative(lit)).collect();
        let Formula { clauses, refuted, .. } = formula;
        self.refuted = refuted;
        self.queue.retire_eliminated(&self.trail);
        self.watches = Watches::default();
        self.reductions.first_learnt = None;
        self.schedule.size = 0;
        if !refuted {
            clauses.live().for_each(|id| self.store(clauses.lits(id)));
            self.carry_learnt_clauses(&old, &replacements);
        }
        self.attach_pending();
    }

    fn unsatisfied_given_clauses(&mut self, arena: &Arena) -> Clauses {
        let (mut clauses, mut rest) = (Clauses::default(), Vec::new());
        let trail: &Trail = &self.trail;
        let mut take = |lits: &[Lit]| {
            if !lits.iter().any(|&lit| trail.is_assigned(lit)) {
                clauses.push(lits);
                return;
            }
            if !lits.iter().any(|&lit| trail.is_true(lit)) {
                rest.clear();
                rest.extend(lits.iter().filter(|&&lit| !trail.is_assigned(lit)));
                self.log.add(&rest);
                clauses.push(&rest);
            }
            self.log.delete(lits, trail);
        };
        for lit in (0..2 * trail.var_count()).map(Lit::from_code) {
            self.watches.binary_partners(lit).filter(|&other| lit < other).for_each(|other| take(&[lit, other]));
        }
        let given = arena.since(ClauseRef::default()).filter(|&clause| !arena.is_learnt(clause));
        given.for_each(|clause| take(arena.lits(clause)));
        clauses
    }

    fn carry_learnt_clauses(&mut self, old: &Arena, replacements: &[Lit]) {
        let mut lits = Vec::new();
        for clause in old.since(ClauseRef::default()).filter(|&clause| old.is_learnt(clause)) {
            lits.clear();
            lits.extend(old.lits(clause).iter().map(|lit| replacements[lit.code()]));
            let gone = lits.iter().any(|&lit| self.trail[lit].status == Status::Eliminated);
            if !gone && self.normalize(&mut lits) {
                let changed = lits != old.lits(clause);
                if changed {
                    self.log.add(&lits);
                }
                if lits.len() > 2 {
                    let copy = self.arena.push_like(&lits, old, clause);
                    self.pending.first_long.get_or_insert(copy);
                    self.reductions.first_learnt.get_or_insert(copy);
                } else {
                    self.add(&lits);
                }
                if !changed {
                    continue;
                }
            }
            self.log.delete(old.lits(clause), &self.trail);
        }
    }
}
