//! Taking in the caller's clauses.
//!
//! A clause is only stored when it is added. The next call watches all the new ones together, so that a big batch
//! can count its watches first and give every list its room at once.

use super::Solver;
use super::arena::ClauseRef;
use super::trail::{Mark, Reason};
use crate::sat::Lit;

/// Clauses that are not watched yet.
#[derive(Default)]
pub(super) struct Pending {
    binary: Vec<[Lit; 2]>,
    /// The first such clause in the arena. All after it are too.
    pub first_long: Option<ClauseRef>,
    lit_count: usize,
    scratch: Vec<Lit>,
}

impl Solver {
    /// Both paths look up every literal with a bounds check, so none of an undeclared variable is ever stored.
    #[inline]
    pub(super) fn add(&mut self, clause: &[Lit]) {
        let free = |lit| !self.trail.is_assigned(lit);
        match *clause {
            [a, b] if a.var() != b.var() && free(a) && free(b) => self.store(&[a, b]),
            [a, b, c]
                if a.var() != b.var() && a.var() != c.var() && b.var() != c.var() && free(a) && free(b) && free(c) =>
            {
                self.store(&[a, b, c]);
            }
            _ => self.add_simplified(clause),
        }
    }

    /// Drops repeated literals and those false for good. Fails if the clause always holds.
    pub(super) fn normalize(&mut self, lits: &mut Vec<Lit>) -> bool {
        let mut holds = false;
        lits.retain(|&lit| {
            let mark = self.trail[lit].mark;
            holds |= self.trail.is_fixed(lit) || mark == Mark::sign_of(!lit);
            let kept = mark == Mark::Clear && !self.trail.is_fixed(!lit);
            if kept {
                self.trail[lit].mark = Mark::sign_of(lit);
            }
            kept
        });
        for &lit in lits.iter() {
            self.trail[lit].mark = Mark::Clear;
        }
        !holds
    }

    fn add_simplified(&mut self, clause: &[Lit]) {
        let mut lits = std::mem::take(&mut self.pending.scratch);
        lits.extend_from_slice(clause);
        let holds = !self.normalize(&mut lits);
        if !holds && (1..clause.len()).contains(&lits.len()) {
            self.log.add(&lits);
        }
        match *lits {
            _ if holds => {}
            [] => self.refuted = true,
            [unit] => {
                if self.trail.is_assigned(unit) {
                    self.backtrack(self.trail[unit].level - 1);
                }
                self.trail.assign(unit, 0, Reason::NONE);
            }
            _ => self.store(&lits),
        }
        lits.clear();
        self.pending.scratch = lits;
    }

    #[inline(always)]
    pub(super) fn store(&mut self, lits: &[Lit]) {
        self.pending.lit_count += lits.len();
        if let [a, b] = *lits {
            self.pending.binary.push([a, b]);
        } else {
            self.pending.first_long.get_or_insert(self.arena.push(lits));
        }
    }

    /// Watches the clauses added since the last call.
    pub(super) fn attach_pending(&mut self) {
        self.watches.set_var_count(self.trail.var_count());
        let binary = std::mem::take(&mut self.pending.binary);
        let first_long = self.pending.first_long.take().unwrap_or(self.arena.end());
        self.schedule.size += self.pending.lit_count as u64;
        if 4 * std::mem::take(&mut self.pending.lit_count) > self.watches.size() {
            self.attach_in_bulk(&binary, first_long);
        } else {
            self.attach_one_by_one(&binary, first_long);
        }
    }

    fn attach_in_bulk(&mut self, binary: &[[Lit; 2]], first_long: ClauseRef) {
        self.backtrack(0);
        self.trail.propagated = 0;
        self.watches.reserve(binary.as_flattened());
        // With room for every literal, not just the watched two, no list moves before clauses are learnt.
        for clause in self.arena.since(first_long) {
            self.watches.reserve(self.arena.lits(clause));
        }
        self.watches.lay_out();
        for &pair in binary {
            self.watches.attach_binary(pair);
        }
        for clause in self.arena.since(first_long) {
            self.watches.attach(clause, self.arena.pair(clause));
        }
    }

    /// Keeps as much of the trail as the clauses allow.
    fn attach_one_by_one(&mut self, binary: &[[Lit; 2]], first_long: ClauseRef) {
        for mut pair in binary.iter().copied() {
            self.trail.front_watches(&mut pair);
            self.watches.attach_binary(pair);
            self.satisfy(pair, Reason::binary(pair[1]));
        }
        let mut clause = first_long;
        while clause < self.arena.end() {
            self.trail.front_watches(self.arena.lits_mut(clause));
            let pair = self.arena.pair(clause);
            self.watches.attach(clause, pair);
            self.satisfy(pair, Reason::long(clause));
            clause = self.arena.after(clause);
        }
    }

    /// Makes the trail agree with a clause, given its two best watches: backtracks until the clause is not false,
    /// and assigns the last literal if only one is left.
    pub(super) fn satisfy(&mut self, [first, second]: [Lit; 2], reason: Reason) {
        if self.trail.is_false(first) {
            match self.trail[first].level.checked_sub(1) {
                Some(level) => self.backtrack(level),
                None => self.refuted = true,
            }
        }
        if self.trail.is_false(second) && !self.trail.is_assigned(first) {
            self.trail.assign(first, self.trail[second].level, reason);
        }
    }
}
