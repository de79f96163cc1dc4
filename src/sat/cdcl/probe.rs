//! Tries both values of a variable. A value that fails is ruled out, what both imply is fixed, and what they imply
//! with opposite signs is equivalent to the variable (Le Berre, 2001).

use super::Solver;
use super::trail::{Reason, Status};
use crate::budget::Budget;
use crate::sat::{Lit, Var};

impl Solver {
    /// Goes on from where the last call ended, for about `ticks`.
    pub(super) fn probe(&mut self, ticks: u64, budget: &Budget) {
        let limit = self.ticks + ticks;
        let mut implied = Vec::new();
        for _ in 0..self.trail.var_count() {
            if !self.may_probe(limit, budget) {
                break;
            }
            self.schedule.probed = (self.schedule.probed + 1) % self.trail.var_count();
            let lit = Var::from_index(self.schedule.probed).lit(true);
            if self.trail.is_assigned(lit) || self.trail[lit].status == Status::Eliminated || !self.survives(lit) {
                continue;
            }
            implied.clear();
            implied.extend(self.trail.lits.iter().rev().take(self.trail.len_above(0) - 1));
            self.backtrack(0);
            if !self.survives(!lit) {
                continue;
            }
            implied.retain(|&other| self.trail.is_assigned(other));
            let common: Vec<_> = implied.extract_if(.., |other| self.trail.is_true(*other)).collect();
            self.backtrack(0);
            for &other in &implied {
                for pair in [[!lit, other], [lit, !other]] {
                    if !self.watches.binary_partners(pair[1]).any(|partner| partner == pair[0]) {
                        self.add_derived(pair.to_vec(), None);
                    }
                }
            }
            for other in common {
                if !self.trail.is_true(other) && !self.refuted {
                    self.log.add(&[lit, other]);
                    self.add_derived(vec![other], None);
                }
            }
        }
    }

    /// Decides the literal, or else fixes its negation.
    fn survives(&mut self, lit: Lit) -> bool {
        self.trail.decide(lit);
        let failed = self.propagate(u64::MAX).is_some();
        if failed {
            self.add_derived(vec![!lit], None);
        }
        !failed
    }

    /// Whether a technique that propagates has ticks and time left.
    pub(super) fn may_probe(&mut self, limit: u64, budget: &Budget) -> bool {
        if self.ticks >= self.schedule.next_poll {
            if budget.check().is_err() {
                return false;
            }
            self.schedule.next_poll = self.ticks + self.options.poll_ticks;
        }
        !self.refuted && self.ticks < limit
    }

    /// Adds a clause that follows by unit propagation, learnt if it has a glue. Its first two literals must be the last
    /// assigned, and none fixed unless it is the only one.
    pub(super) fn add_derived(&mut self, lits: Vec<Lit>, glue: Option<u32>) {
        self.log.add(&lits);
        let [first, second, ..] = *lits else {
            self.backtrack(0);
            match lits.first() {
                Some(&unit) if !self.trail.is_assigned(unit) => self.trail.assign(unit, 0, Reason::NONE),
                unit => self.refuted |= unit.is_none_or(|&unit| self.trail.is_false(unit)),
            }
            self.refuted |= self.propagate(u64::MAX).is_some();
            return;
        };
        if self.trail.is_assigned(second) {
            self.backtrack(self.trail[second].level - 1);
        }
        if lits.len() == 2 {
            return self.watches.attach_binary([first, second]);
        }
        let clause = match glue {
            Some(glue) => self.arena.push_learnt(&lits, glue.min(lits.len() as u32 - 1)),
            None => self.arena.push(&lits),
        };
        self.arena.set_vivified(clause);
        self.reductions.first_learnt = self.reductions.first_learnt.or(glue.map(|_| clause));
        self.watches.attach(clause, [first, second]);
    }
}
