//! Unit propagation that prefers the clauses already needed, so that few new ones have to be checked.
//!
//! A live clause is watched on its first two literals, in the lists for needed clauses or in those for the others.
//! Watches of a clause that has died or become needed are dropped when they are next met.

use super::clauses::{Clause, Clauses, Code};

#[derive(Clone, Copy)]
struct Watch {
    clause: Clause,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Code,
}

#[derive(Clone, Copy, Default)]
struct Cause {
    /// The clause that forced the variable, unless it is assumed.
    reason: Option<Clause>,
    /// Everything that the value rests on is marked as needed.
    blamed: bool,
}

#[derive(Default)]
pub(super) struct Propagation {
    pub clauses: Clauses,
    /// By literal.
    is_true: Vec<bool>,
    /// By variable.
    causes: Vec<Cause>,
    trail: Vec<Code>,
    /// By whether the clause is needed, then by literal.
    watches: [Vec<Vec<Watch>>; 2],
    to_blame: Vec<Clause>,
}

impl Propagation {
    pub fn assigned(&self) -> usize {
        self.trail.len()
    }

    /// Adds distinct, ascending `lits` as a clause and propagates. Returns it, and a clause that is now false.
    pub fn add(&mut self, lits: &[Code]) -> (Clause, Option<Clause>) {
        let variables = lits.last().map_or(0, |&last| last as usize / 2 + 1);
        if variables > self.causes.len() {
            self.causes.resize(variables, Cause::default());
            self.is_true.resize(2 * variables, false);
            self.watches.iter_mut().for_each(|lists| lists.resize(2 * variables, Vec::new()));
        }
        let clause = self.clauses.push(lits);
        let lits = self.clauses.lits_mut(clause);
        let mut open = 0;
        for index in 0..lits.len() {
            if open < 2 && !self.is_true[lits[index] as usize ^ 1] {
                lits.swap(open, index);
                open += 1;
            }
        }
        if open == 0 {
            return (clause, Some(clause));
        }
        let (first, start) = (lits[0], self.trail.len());
        self.watch(clause);
        if open == 1 && !self.is_true[first as usize] {
            self.assign(first, Some(clause));
        }
        (clause, self.propagate(start))
    }

    /// Must come before any clause is revived, which would otherwise be watched twice.
    pub fn forget_dead_watches(&mut self) {
        for list in self.watches.iter_mut().flatten() {
            list.retain(|watch| self.clauses.is_live(watch.clause));
        }
    }

    /// Undoes a deletion. The trail is as it was then, so the literals that were watched then will do.
    pub fn revive(&mut self, clause: Clause) {
        self.clauses.set_live(clause, true);
        self.watch(clause);
    }

    pub fn unassign_from(&mut self, start: usize) {
        self.trail.drain(start..).for_each(|lit| self.is_true[lit as usize] = false);
    }

    /// Whether negating `lemma` leads to a conflict. If so, the clauses that lead there become needed.
    pub fn implies(&mut self, lemma: Clause) -> bool {
        let start = self.trail.len();
        let mut satisfied = None;
        for index in 0..self.clauses.lits(lemma).len() {
            let lit = self.clauses.lits(lemma)[index];
            if self.is_true[lit as usize] {
                satisfied = Some(lit);
                break;
            } else if !self.is_true[lit as usize ^ 1] {
                self.assign(lit ^ 1, None);
            }
        }
        let culprit = match satisfied {
            Some(lit) => self.causes[lit as usize / 2].reason,
            None => self.propagate(start),
        };
        culprit.into_iter().for_each(|clause| self.blame(clause));
        self.unassign_from(start);
        culprit.is_some() || satisfied.is_some()
    }

    /// Marks as needed a clause whose variables all have values, and all that those values rest on.
    pub fn blame(&mut self, clause: Clause) {
        self.to_blame.push(clause);
        while let Some(clause) = self.to_blame.pop() {
            for &lit in self.clauses.lits(clause) {
                let cause = &mut self.causes[lit as usize / 2];
                if !std::mem::replace(&mut cause.blamed, true) {
                    self.to_blame.extend(cause.reason);
                }
            }
            if !self.clauses.is_needed(clause) {
                self.clauses.set_needed(clause);
                self.watch(clause);
            }
        }
    }

    fn watch(&mut self, clause: Clause) {
        if let (true, &[first, second, ..]) = (self.clauses.is_live(clause), self.clauses.lits(clause)) {
            let lists = &mut self.watches[usize::from(self.clauses.is_needed(clause))];
            lists[first as usize].push(Watch { clause, blocker: second });
            lists[second as usize].push(Watch { clause, blocker: first });
        }
    }

    fn assign(&mut self, lit: Code, reason: Option<Clause>) {
        self.is_true[lit as usize] = true;
        self.causes[lit as usize / 2] = Cause { reason, blamed: false };
        self.trail.push(lit);
    }

    /// Propagates the trail from `start`, and returns a clause that is false.
    fn propagate(&mut self, start: usize) -> Option<Clause> {
        let mut next = [start; 2];
        while next[0] < self.trail.len() {
            let needed = next[1] < self.trail.len();
            let position = &mut next[usize::from(needed)];
            let falsified = self.trail[*position] ^ 1;
            *position += 1;
            if let conflict @ Some(_) = self.visit(falsified, needed) {
                return conflict;
            }
        }
        None
    }

    fn visit(&mut self, falsified: Code, needed: bool) -> Option<Clause> {
        let tier = usize::from(needed);
        let mut list = std::mem::take(&mut self.watches[tier][falsified as usize]);
        let (mut read, mut kept, mut conflict) = (0, 0, None);
        while read < list.len() && conflict.is_none() {
            let Watch { clause, mut blocker } = list[read];
            read += 1;
            if !self.is_true[blocker as usize] {
                if !self.clauses.is_live(clause) || self.clauses.is_needed(clause) != needed {
                    continue;
                }
                let lits = self.clauses.lits_mut(clause);
                blocker = lits[0] ^ lits[1] ^ falsified;
                if !self.is_true[blocker as usize] {
                    if let Some(open) = lits[2..].iter().position(|&lit| !self.is_true[lit as usize ^ 1]) {
                        (lits[0], lits[1], lits[open + 2]) = (blocker, lits[open + 2], falsified);
                        self.watches[tier][lits[1] as usize].push(Watch { clause, blocker });
                        continue;
                    } else if self.is_true[blocker as usize ^ 1] {
                        conflict = Some(clause);
                    } else {
                        self.assign(blocker, Some(clause));
                    }
                }
            }
            list[kept] = Watch { clause, blocker };
            kept += 1;
        }
        list.drain(kept..read);
        self.watches[tier][falsified as usize] = list;
        conflict
    }
}
