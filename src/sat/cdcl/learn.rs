//! Stores the clause that analysis derived, and jumps back to where it asserts a literal.

use super::Solver;
use super::trail::Reason;

impl Solver {
    pub(super) fn learn(&mut self, glue: u32) {
        let clause = &mut self.analysis.clause;
        clause.rotate_right(1);
        self.log.add(clause);
        let asserted = clause[0];
        let asserted_level = clause.get(1).map_or(0, |&lit| self.trail[lit].level);
        let reason = match **clause {
            [_] => Reason::NONE,
            [_, other] => {
                self.watches.attach_binary([asserted, other]);
                Reason::binary(other)
            }
            _ => {
                let stored = self.arena.push_learnt(clause, glue);
                self.watches.attach(stored, self.arena.pair(stored));
                self.reductions.note_learnt(stored);
                Reason::long(stored)
            }
        };
        let target = self.backjump_level(asserted_level);
        self.restarts.note_conflict(glue, self.trail.len_above(target), &self.options);
        self.backtrack(target);
        self.trail.assign(asserted, asserted_level, reason);
    }

    /// A long jump would undo work that has nothing to do with the conflict, only to redo it.
    fn backjump_level(&self, asserted_level: u32) -> u32 {
        let previous = self.trail.level() - 1;
        let jump = asserted_level.max(self.assumption_level).min(previous);
        if previous - jump > self.options.longest_jump { previous } else { jump }
    }
}
