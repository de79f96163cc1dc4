//! Bounded variable elimination: replaces a variable's clauses by their resolvents, where those are hardly more
//! (Eén and Biere, 2005). If some of the clauses are a gate, they need only be resolved with the rest.

use super::formula::{ClauseId, Formula};
use super::gates::Gates;
use crate::sat::{Lit, Var};

#[derive(Default)]
struct Resolvents {
    lits: Vec<Lit>,
    ends: Vec<usize>,
    gates: Gates,
    /// The clauses with the negated variable, each with whether it is part of the gate.
    negative: Vec<(ClauseId, bool)>,
}

impl Formula<'_> {
    /// Each elimination may add `growth` clauses more than it removes.
    pub fn eliminate(&mut self, growth: usize) {
        let mut resolvents = Resolvents::default();
        self.touched.take();
        let mut candidates = self.vars();
        while !candidates.is_empty() {
            candidates.retain(|&var| self.may_eliminate(var));
            candidates.sort_by_cached_key(|&var| self.pairs(var));
            for var in candidates {
                if !self.may_go_on() {
                    return;
                }
                if self.may_eliminate(var) && self.resolve_all(var, growth, &mut resolvents) {
                    self.replace_by(var, &resolvents);
                    self.subsume();
                }
            }
            candidates = self.touched.take();
        }
    }

    fn pairs(&self, var: Var) -> u64 {
        u64::from(self.counts[var.lit(true).code()]) * u64::from(self.counts[var.lit(false).code()])
    }

    /// Fails if the resolvents are too many or too long.
    fn resolve_all(&mut self, var: Var, growth: usize, resolvents: &mut Resolvents) -> bool {
        if self.pairs(var) > self.options.eliminate_pairs {
            return false;
        }
        self.tidy(var);
        self.find_gates(var, &mut resolvents.gates);
        let gate = resolvents.gates.found.first().copied();
        let in_gate = |id| gate.is_some_and(|gate| gate.has(id, &self.clauses));
        let (pivot, limit) = (var.lit(true), self.count(var) as usize + growth);
        let Resolvents { lits, ends, negative, .. } = resolvents;
        lits.clear();
        ends.clear();
        negative.clear();
        negative.extend(self.occurrences[(!pivot).code()].iter().map(|&id| (id, in_gate(id))));
        self.occurrences[pivot.code()].iter().all(|&id| {
            let (first, first_in_gate) = (self.clauses.lits(id), in_gate(id));
            first.iter().for_each(|&lit| self.marks[lit.code()] = lit != pivot);
            let mut partners = negative.iter().filter(|&&(_, in_gate)| gate.is_none() || in_gate != first_in_gate);
            let bounded = partners.all(|&(other, _)| {
                let second = self.clauses.lits(other);
                self.steps += 1 + second.len() as u64 / 2;
                if second.iter().any(|&lit| self.marks[(!lit).code()]) {
                    return true;
                }
                let start = lits.len();
                lits.extend(first.iter().filter(|&&lit| lit != pivot));
                lits.extend(second.iter().filter(|&&lit| lit != !pivot && !self.marks[lit.code()]));
                ends.push(lits.len());
                ends.len() <= limit && lits.len() - start <= self.options.resolvent_len
            });
            first.iter().for_each(|lit| self.marks[lit.code()] = false);
            bounded
        })
    }

    fn replace_by(&mut self, var: Var, resolvents: &Resolvents) {
        let mut start = 0;
        for &end in &resolvents.ends {
            self.derive(&resolvents.lits[start..end]);
            start = end;
        }
        let old = [true, false].map(|sign| std::mem::take(&mut self.occurrences[var.lit(sign).code()]));
        self.eliminated.push(var, old.iter().flatten().map(|&id| self.clauses.lits(id)), self.trail);
        old.into_iter().flatten().for_each(|id| self.unlink(id));
        self.propagate();
    }
}
