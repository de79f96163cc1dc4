//! From a conflict to a clause, by resolving up to the first unique implication point (Zhang et al., 2001).

use std::collections::BinaryHeap;

use super::Solver;
use super::arena::ClauseRef;
use super::propagate::Conflict;
use super::trail::{Cause, Mark, Reason, Status, Trail};
use super::watches::Watch;
use crate::sat::Lit;

/// What the clause being learnt holds of one level.
#[derive(Clone, Copy, Default)]
pub(super) struct LevelShare {
    pub count: u32,
    /// The first trail position among those literals.
    pub earliest: u32,
}

/// Buffers that every conflict reuses.
#[derive(Default)]
pub(super) struct Analysis {
    /// The clause being learnt. The literal that it asserts joins last.
    pub clause: Vec<Lit>,
    /// Every literal whose variable has a mark.
    pub marked: Vec<Lit>,
    /// By level. Counts are zero between conflicts.
    pub shares: Vec<LevelShare>,
    /// Trail positions that shrinking has yet to resolve.
    pub open: BinaryHeap<u32>,
    /// Literals of the conflict's level that are not yet resolved.
    unresolved: usize,
    glue: GlueCounter,
}

impl Analysis {
    #[inline(always)]
    fn meet(&mut self, lit: Lit, trail: &mut Trail, conflict_level: u32) {
        let state = &mut trail[lit];
        if state.mark != Mark::Clear || state.level == 0 {
            return;
        }
        state.mark = Mark::Seen;
        self.marked.push(lit);
        if state.level == conflict_level {
            self.unresolved += 1;
        } else {
            self.clause.push(lit);
            let share = &mut self.shares[state.level as usize];
            share.earliest = if share.count == 0 { state.position } else { share.earliest.min(state.position) };
            share.count += 1;
        }
    }
}

#[derive(Default)]
struct GlueCounter {
    /// By level: the last round that met it.
    rounds: Vec<u64>,
    round: u64,
}

impl GlueCounter {
    /// The levels that `lits` span, up to `limit` (Audemard and Simon, 2009). Assumptions and selectors would make
    /// every clause look bad, and are left out (Audemard et al., 2013).
    #[inline]
    fn count(&mut self, lits: &[Lit], trail: &Trail, assumption_level: u32, limit: u32) -> u32 {
        self.round += 1;
        let mut glue = 0;
        for &lit in lits {
            let state = &trail[lit];
            if state.level > assumption_level && state.status != Status::Selector {
                glue += u32::from(std::mem::replace(&mut self.rounds[state.level as usize], self.round) != self.round);
                if glue == limit {
                    break;
                }
            }
        }
        glue
    }
}

impl Solver {
    /// Learns from a conflict and backtracks. Returns the core if the conflict needs no decision.
    pub(super) fn resolve_conflict(&mut self, mut conflict: Conflict) -> Option<Vec<Lit>> {
        self.conflicts += 1;
        self.schedule.note_conflict(self.ticks, self.options.easy_conflicts);
        let ([first, second], reason) = self.rewatch(&mut conflict);
        let level = self.trail[first].level;
        self.regroupings.lost += self.trail.len_above(level);
        let core = (level <= self.assumption_level).then(|| {
            let lits = conflict.lits(&self.arena).to_vec();
            self.assumptions_behind(&lits)
        });
        if level == 0 || self.trail[second].level < level {
            // There is nothing to resolve: the clause should have implied its highest literal on a lower level.
            self.satisfy([first, second], reason);
        } else {
            self.backtrack(level);
            if self.stable {
                self.phases.note_conflict(&self.trail.lits[..self.trail.lits.len() - self.trail.len_above(level - 1)]);
            }
            let glue = self.analyze(conflict);
            self.learn(glue);
        }
        core
    }

    /// Moves the conflict's watches to its two highest literals, which are the first to be undone.
    fn rewatch(&mut self, conflict: &mut Conflict) -> ([Lit; 2], Reason) {
        match conflict {
            Conflict::Binary(pair) => {
                self.trail.front_watches(pair);
                (*pair, Reason::binary(pair[1]))
            }
            &mut Conflict::Long(clause) => {
                let old = self.arena.pair(clause);
                if old.iter().any(|&lit| self.trail[lit].level < self.trail.level()) {
                    self.trail.front_watches(self.arena.lits_mut(clause));
                }
                let new = self.arena.pair(clause);
                for side in 0..2 {
                    if !new.contains(&old[side]) {
                        self.watches.detach(old[side], |watched| watched == clause);
                    }
                    if !old.contains(&new[side]) {
                        self.watches.push(new[side], Watch::long(new[1 - side], clause));
                    }
                }
                (new, Reason::long(clause))
            }
        }
    }

    /// Leaves the clause to learn in `analysis.clause`, and returns its glue.
    fn analyze(&mut self, conflict: Conflict) -> u32 {
        let level = self.trail.level();
        if self.analysis.shares.len() <= level as usize {
            self.analysis.shares.resize(level as usize + 1, LevelShare::default());
            self.analysis.glue.rounds.resize(level as usize + 1, 0);
        }
        self.analysis.clause.clear();
        let asserted = !self.resolve_to_first_uip(conflict, level);

        let met = self.analysis.marked.len();

        self.minimize();
        self.shrink();
        self.bump(met);
        self.ticks += self.analysis.marked.len() as u64;
        for lit in self.analysis.marked.drain(..) {
            let state = &mut self.trail[lit];
            state.mark = Mark::Clear;
            self.analysis.shares[state.level as usize].count = 0;
        }
        let glue = self.analysis.glue.count(&self.analysis.clause, &self.trail, self.assumption_level, u32::MAX);
        self.analysis.clause.push(asserted);
        glue
    }

    /// Favours the first `met` marked variables in decisions. Stable mode adds those in the reasons of the learnt
    /// clause's literals (Liang et al., 2016).
    fn bump(&mut self, met: usize) {
        let Analysis { marked, clause, .. } = &mut self.analysis;
        let sides_start = marked.len();
        if self.stable {
            for &lit in clause.iter() {
                let binary;
                let reason = match self.trail[lit].reason.cause() {
                    Cause::None => continue,
                    Cause::Binary(other) => {
                        binary = [other];
                        &binary
                    }
                    Cause::Long(clause) => self.arena.lits(clause),
                };
                for &other in reason {
                    let state = &mut self.trail[other];
                    if state.mark != Mark::Seen {
                        state.mark = Mark::Seen;
                        marked.push(other);
                    }
                }
            }
        }
        let sides = if marked.len() - sides_start <= self.options.reason_side_ratio * met {
            &marked[sides_start..]
        } else {
            &[]
        };
        let searched = |lit: &&Lit| {
            self.trail[**lit].level > self.assumption_level && self.trail[**lit].status != Status::Selector
        };
        let vars = marked[..met].iter().chain(sides).filter(searched).map(|lit| lit.var());
        if self.stable {
            self.scores.bump(vars, self.options.score_decay);
        } else {
            self.queue.bump(vars, self.options.slack);
        }
    }

    fn resolve_to_first_uip(&mut self, conflict: Conflict, level: u32) -> Lit {
        match conflict {
            Conflict::Binary(pair) => pair.into_iter().for_each(|lit| self.analysis.meet(lit, &mut self.trail, level)),
            Conflict::Long(clause) => self.resolve_with(clause, level),
        }
        let mut position = self.trail.lits.len();
        loop {
            position -= 1;
            let lit = self.trail.lits[position];
            let state = self.trail[lit];
            if state.mark != Mark::Seen || state.level != level {
                continue;
            }
            self.analysis.unresolved -= 1;
            if self.analysis.unresolved == 0 {
                return lit;
            }
            match state.reason.cause() {
                Cause::None => unreachable!("a level's decision precedes its other literals"),
                Cause::Binary(other) => self.analysis.meet(other, &mut self.trail, level),
                Cause::Long(clause) => self.resolve_with(clause, level),
            }
        }
    }

    /// Meets the clause's literals. A learnt clause becomes young again, and its glue may improve.
    #[inline]
    fn resolve_with(&mut self, clause: ClauseRef, level: u32) {
        let lits = self.arena.lits(clause);
        for &lit in lits {
            self.analysis.meet(lit, &mut self.trail, level);
        }
        if self.arena.is_learnt(clause) {
            let glue = self.arena.glue(clause);
            if glue > self.options.tier1_glue {
                // As when the clause was learnt, the conflict's own level does not count.
                let levels = self.analysis.glue.count(lits, &self.trail, self.assumption_level, glue + 1);
                self.arena.set_glue(clause, levels.saturating_sub(1));
            }
            self.arena.set_age(clause, 0);
        }
    }
}
