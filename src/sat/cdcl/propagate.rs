//! Unit propagation with two watched literals (Moskewicz et al., 2001) and blockers (Chu et al., 2008).

use super::Solver;
use super::arena::{Arena, ClauseRef};
use super::trail::{FALSE, Reason, TRUE, Trail};
use super::watches::Watch;
use crate::sat::Lit;

/// A clause whose literals are all false.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Binary([Lit; 2]),
    Long(ClauseRef),
}

impl Conflict {
    pub fn lits<'a>(&'a self, arena: &'a Arena) -> &'a [Lit] {
        match self {
            Self::Binary(pair) => pair,
            Self::Long(clause) => arena.lits(*clause),
        }
    }
}

impl Solver {
    /// Propagates until nothing is left to do, a clause is false, or the clock reaches `tick_limit`.
    pub(super) fn propagate(&mut self, tick_limit: u64) -> Option<Conflict> {
        while self.ticks < tick_limit {
            let falsified = !*self.trail.lits.get(self.trail.propagated)?;
            self.trail.propagated += 1;
            if let Some(&next) = self.trail.lits.get(self.trail.propagated) {
                self.watches.prefetch(!next);
            }
            let (list, moving) = self.watches.open(falsified);
            self.ticks += 1 + list.len() as u64;
            let (kept, conflict) = visit(falsified, list, moving, &mut self.trail, &mut self.arena);
            self.watches.close(falsified, kept);
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }
}

/// Visits the clauses that watch `falsified`. Returns how many watches stay, at the front of `list`.
#[inline(always)]
fn visit(
    falsified: Lit,
    list: &mut [Watch],
    moving: &mut Vec<(Lit, Watch)>,
    trail: &mut Trail,
    arena: &mut Arena,
) -> (usize, Option<Conflict>) {
    // SAFETY: used only on literals from watches and clauses, whose variables are declared.
    let value = |trail: &Trail, lit| unsafe { trail.value_unchecked(lit) };
    let level = trail[falsified].level;
    let (mut read, mut kept) = (0, 0);
    let conflict = loop {
        let Some(&watch) = list.get(read) else { return (kept, None) };
        // SAFETY: `kept` never overtakes `read`, which is in bounds.
        let slot = unsafe { list.get_unchecked_mut(kept) };
        *slot = watch;
        read += 1;
        kept += 1;
        let blocker_value = value(trail, watch.blocker);
        if blocker_value == TRUE {
            continue;
        }
        let Some(reference) = watch.clause() else {
            if blocker_value == FALSE {
                break Conflict::Binary([falsified, watch.blocker]);
            }
            trail.assign(watch.blocker, level, Reason::binary(falsified));
            continue;
        };
        // SAFETY: a watch holds the start of a clause.
        let mut clause = unsafe { arena.watched_unchecked(reference) };
        let other = Lit::from_code(clause.pair[0].code() ^ clause.pair[1].code() ^ falsified.code());
        let other_value = value(trail, other);
        if other_value == TRUE {
            slot.blocker = other;
        } else if let Some(index) = clause.find(|lit| value(trail, lit) != FALSE) {
            let replacement = clause.rest[index];
            if value(trail, replacement) == TRUE {
                slot.blocker = replacement;
            } else {
                clause.rest[index] = falsified;
                *clause.pair = [other, replacement];
                moving.push((replacement, Watch::long(other, reference)));
                kept -= 1;
            }
        } else if other_value == FALSE {
            break Conflict::Long(reference);
        } else {
            let mut implied_level = level;
            if level != trail.level() {
                implied_level = clause.rest.iter().map(|&lit| trail[lit].level).fold(level, u32::max);
            }
            trail.assign(other, implied_level, Reason::long(reference));
        }
    };
    list.copy_within(read.., kept);
    (kept + list.len() - read, Some(conflict))
}
