//! Removes clauses that contain another, and literals that resolve away against another (Eén and Biere, 2005).
//!
//! `a b` removes `a b c`, and shortens `a -b c` to `a c`.

use super::formula::{ClauseId, Formula};
use crate::sat::Lit;

impl Formula<'_> {
    /// Compares each fresh clause with those that it might subsume.
    pub fn subsume(&mut self) {
        let mut found = Vec::new();
        while self.may_go_on()
            && let Some(id) = self.fresh.pop()
        {
            self.find_subsumed(id, &mut found);
            for (other, spare) in found.drain(..) {
                match spare {
                    Some(lit) => self.rewrite(other, lit, None),
                    None => self.remove(other),
                }
            }
            self.propagate();
        }
    }

    /// Lists the clauses that `id` subsumes, or would but for the sign of one literal.
    fn find_subsumed(&mut self, id: ClauseId, found: &mut Vec<(ClauseId, Option<Lit>)>) {
        let rarest = self.clauses.lits(id).iter().map(|lit| lit.var()).min_by_key(|&var| self.count(var));
        let Some(rarest) = rarest.filter(|&var| self.count(var) <= self.options.subsume_occurrences) else { return };
        let (lits, signature) = (self.clauses.lits(id), self.clauses.signature(id));
        lits.iter().for_each(|lit| self.marks[lit.code()] = true);
        for list in [true, false].map(|sign| &self.occurrences[rarest.lit(sign).code()]) {
            self.steps += 1 + list.len() as u64 / 2;
            for &other in list {
                if signature & !self.clauses.signature(other) != 0 || other == id {
                    continue;
                }
                let theirs = self.clauses.lits(other);
                self.steps += theirs.len() as u64;
                let shared = theirs.iter().filter(|lit| self.marks[lit.code()]).count();
                if shared == lits.len() {
                    found.push((other, None));
                } else if shared + 1 == lits.len()
                    && let Some(&spare) = theirs.iter().find(|&&lit| self.marks[(!lit).code()])
                {
                    found.push((other, Some(spare)));
                }
            }
        }
        lits.iter().for_each(|lit| self.marks[lit.code()] = false);
    }
}
