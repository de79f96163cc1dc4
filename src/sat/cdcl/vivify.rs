//! Shortens clauses by making their literals false one by one: if propagation objects early, or without some of them,
//! the rest were not needed (Piette et al., 2008; Luo et al., 2017).
//!
//! Frequent literals go first and clauses are sorted, so that neighbours share decisions (Biere, 2018).

use std::cmp::Reverse;
use std::ops::Range;

use super::Solver;
use super::arena::ClauseRef;
use super::trail::Reason;
use crate::budget::Budget;
use crate::sat::{Lit, Var};

impl Solver {
    /// Spends a share of the ticks `searched`, from level 0 and without disturbing the saved phases.
    pub(super) fn vivify(&mut self, searched: u64, budget: &Budget) {
        let vars = (0..self.trail.var_count()).map(Var::from_index);
        let phases: Vec<_> = vars.map(|var| var.lit(self.trail[var.lit(true)].phase)).collect();
        let (tier1, tier2) = (self.options.tier1_glue + 1, self.options.tier2_glue + 1);
        let ticks = searched * self.options.vivify_percent / 100;
        let limit = self.ticks + ticks;
        self.vivify_tier(Some(0..tier1), ticks / 2, budget);
        self.vivify_tier(Some(tier1..tier2), limit.saturating_sub(self.ticks), budget);
        self.vivify_tier(None, searched * self.options.vivify_given_percent / 100, budget);
        phases.into_iter().for_each(|lit| self.trail[lit].phase = lit.is_positive());
    }

    /// Works on the untried learnt clauses with a glue in `glues`, or else on given ones, for about `ticks`.
    fn vivify_tier(&mut self, glues: Option<Range<u32>>, ticks: u64, budget: &Budget) {
        let limit = self.ticks + ticks;
        let (lits, candidates) = self.vivification_candidates(glues, ticks);
        let mut garbage = Vec::new();
        for (clause, range) in candidates {
            if !self.may_go_on(limit, budget) {
                break;
            }
            self.arena.set_vivified(clause);
            self.ticks += (range.len() * range.len()) as u64 / 4;
            if let Some(shorter) = self.needed_part(&lits[range]) {
                garbage.push(clause);
                let glue = self.arena.is_learnt(clause).then(|| self.arena.glue(clause));
                self.add_derived(shorter, glue);
            }
        }
        self.backtrack(0);
        self.delete(&garbage);
    }

    /// Clauses in the order to try them, each with its sorted literals as a part of the first list.
    fn vivification_candidates(
        &self,
        glues: Option<Range<u32>>,
        ticks: u64,
    ) -> (Vec<Lit>, Vec<(ClauseRef, Range<usize>)>) {
        let arena = &self.arena;
        let first = if glues.is_some() { self.reductions.first_learnt.unwrap_or(arena.end()) } else { ClauseRef(0) };
        let wanted = |&clause: &ClauseRef| {
            !arena.is_vivified(clause)
                && arena.lits(clause).len() <= self.options.vivify_len
                && arena.is_learnt(clause) == glues.is_some()
                && glues.as_ref().is_none_or(|glues| glues.contains(&arena.glue(clause)))
        };
        let mut clauses: Vec<_> = arena.since(first).filter(wanted).collect();
        clauses.drain(..clauses.len().saturating_sub(1 + (ticks / self.options.vivify_clause_ticks) as usize));
        let mut counts = vec![0u32; 2 * self.trail.var_count()];
        clauses.iter().flat_map(|&clause| arena.lits(clause)).for_each(|lit| counts[lit.code()] += 1);
        let rank = |lit: &Lit| (Reverse(counts[lit.code()]), *lit);
        let (mut lits, mut candidates) = (Vec::new(), Vec::new());
        for clause in clauses {
            let start = lits.len();
            lits.extend_from_slice(arena.lits(clause));
            lits[start..].sort_unstable_by_key(rank);
            candidates.push((clause, start..lits.len()));
        }
        candidates.sort_by(|a, b| lits[a.1.clone()].iter().map(rank).cmp(lits[b.1.clone()].iter().map(rank)));
        (lits, candidates)
    }

    /// A proper part of the clause that holds too, from its last literal to be assigned to its first.
    fn needed_part(&mut self, lits: &[Lit]) -> Option<Vec<Lit>> {
        if lits.iter().any(|&lit| self.trail.is_fixed(lit)) {
            return None;
        }
        let mut level = 0;
        for &lit in lits {
            if self.trail.is_assigned(lit) && self.trail[lit].level <= level {
                if self.trail.is_false(lit) {
                    continue;
                }
                break;
            }
            level += 1;
            if level <= self.trail.level() && self.trail.decision(level) == !lit {
                continue;
            }
            self.backtrack(level - 1);
            self.trail.decide(!lit);
            if let Some(conflict) = self.propagate(u64::MAX) {
                let conflict = conflict.lits(&self.arena).to_vec();
                let needed: Vec<_> = self.assumptions_behind(&conflict).into_iter().rev().map(|lit| !lit).collect();
                self.backtrack(level - 1);
                return (needed.len() < lits.len()).then_some(needed);
            }
            if let Some(&implied) = lits.iter().find(|&&lit| self.trail.is_true(lit)) {
                return self.part_implying(implied, lits);
            }
        }
        let implied = lits.iter().copied().filter(|&lit| self.trail.is_true(lit));
        self.part_implying(implied.min_by_key(|&lit| self.trail[lit].level)?, lits)
    }

    fn part_implying(&mut self, implied: Lit, lits: &[Lit]) -> Option<Vec<Lit>> {
        if self.trail[implied].reason == Reason::NONE {
            return None;
        }
        let decisions = self.assumptions_behind(&[implied]).into_iter().rev();
        let needed: Vec<_> = std::iter::once(implied).chain(decisions.map(|lit| !lit)).collect();
        (needed.len() < lits.len()).then_some(needed)
    }

    /// Adds a clause that follows by unit propagation, learnt if it has a glue. Its first two literals must be the last
    /// assigned, and none fixed unless it is the only one.
    fn add_derived(&mut self, lits: Vec<Lit>, glue: Option<u32>) {
        self.log.add(&lits);
        let [first, second, ..] = *lits else {
            self.backtrack(0);
            match lits.first() {
                Some(&unit) if !self.trail.is_assigned(unit) => self.trail.assign(unit, 0, Reason::NONE),
                unit => self.refuted |= unit.is_none_or(|&unit| self.trail.is_false(unit)),
            }
            self.return_to_root();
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
        if glue.is_some() {
            self.reductions.first_learnt.get_or_insert(clause);
        }
        self.watches.attach(clause, [first, second]);
    }
}
