//! Replaces equivalent literals by one of them. Cycles of binary clauses are such literals (Tarjan, 1972).

use super::formula::Formula;
use crate::sat::Lit;

/// In place of a literal's lowest reachable number, once its component is complete.
const DONE: u32 = u32::MAX;

impl Formula<'_> {
    pub fn substitute_cycles(&mut self) {
        for (a, b) in self.cycles() {
            if self.may_go_on() {
                self.merge(a, b);
            }
        }
    }

    /// Pairs each literal of a strongly connected component with the component's root.
    fn cycles(&mut self) -> Vec<(Lit, Lit)> {
        let (mut pairs, mut open, mut path) = (Vec::new(), Vec::new(), Vec::new());
        let mut lowest = vec![0; self.counts.len()];
        let mut number = 0;
        for root in (0..lowest.len()).map(Lit::from_code) {
            let mut entering = (lowest[root.code()] == 0 && self.counts[root.code()] > 0).then_some(root);
            while self.may_go_on() {
                if let Some(lit) = entering.take() {
                    number += 1;
                    lowest[lit.code()] = number;
                    open.push(lit);
                    path.push((lit, number, 0));
                }
                let Some((lit, own, next)) = path.last_mut() else { break };
                let lit = *lit;
                if let Some(&id) = self.occurrences[(!lit).code()].get(*next) {
                    self.steps += 1;
                    if let [a, b] = *self.clauses.lits(id) {
                        let implied = if a == !lit { b } else { a };
                        if lowest[implied.code()] == 0 {
                            entering = Some(implied);
                            continue;
                        }
                        lowest[lit.code()] = lowest[lit.code()].min(lowest[implied.code()]);
                    }
                    *next += 1;
                    continue;
                }
                while lowest[lit.code()] == *own
                    && let Some(member) = open.pop()
                {
                    lowest[member.code()] = DONE;
                    pairs.extend((member != lit).then_some((member, lit)));
                }
                path.pop();
            }
        }
        pairs
    }

    /// What stands for the literal in the clauses now.
    pub fn representative(&self, mut lit: Lit) -> Lit {
        while self.replacements[lit.code()] != lit {
            lit = self.replacements[lit.code()];
        }
        lit
    }

    /// Makes one literal of two that imply each other by unit propagation.
    pub fn merge(&mut self, a: Lit, b: Lit) {
        let (a, b) = (self.representative(a), self.representative(b));
        if a == b || self.refuted {
            return;
        }
        if a == !b {
            self.derive(&[a]);
            self.derive(&[]);
        } else if let Some((fixed, other)) = [(a, b), (b, a)].into_iter().find(|pair| self.trail.is_assigned(pair.0)) {
            self.derive(&[if self.trail.is_true(fixed) { other } else { !other }]);
        } else {
            let choices = [(a, b), (b, a)].into_iter().filter(|(old, _)| self.may_eliminate(old.var()));
            if let Some((old, new)) = choices.min_by_key(|(old, _)| self.count(old.var())) {
                self.substitute(old, new);
            }
        }
        self.propagate();
    }

    fn substitute(&mut self, old: Lit, new: Lit) {
        let definition = [[!old, new], [old, !new]];
        definition.iter().for_each(|clause| self.log.add(clause));
        self.eliminated.push(old.var(), definition.iter().map(|clause| &clause[..]), self.trail);
        for (old, new) in [(old, new), (!old, !new)] {
            self.replacements[old.code()] = new;
            for id in std::mem::take(&mut self.occurrences[old.code()]) {
                if self.clauses.is_live(id) {
                    self.rewrite(id, old, Some(new));
                }
            }
        }
    }
}
