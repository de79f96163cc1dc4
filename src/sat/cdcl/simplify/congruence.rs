//! Congruence closure: gates of one kind with the same inputs have the same output (Biere et al., 2024).
//!
//! Merging two outputs may make the gates that read them alike in turn, so two copies of a circuit fold into one.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::formula::Formula;
use super::gates::{Gate, Gates};
use crate::sat::{Lit, Var};

/// A function of literals, in a normal form.
#[derive(PartialEq, Eq, Hash)]
enum Function {
    Nor(SmallVec<[Lit; 4]>),
    Choice { condition: Lit, then: Lit, otherwise: Lit },
}

impl Formula<'_> {
    pub fn merge_congruent_gates(&mut self) {
        let mut outputs: FxHashMap<Function, Lit> = FxHashMap::default();
        let (mut gates, mut functions) = (Gates::default(), Vec::new());
        self.touched.take();
        let mut candidates = self.vars();
        while !candidates.is_empty() {
            for var in candidates {
                if !self.may_go_on() {
                    return;
                }
                if self.count(var) > self.options.subsume_occurrences {
                    continue;
                }
                self.tidy(var);
                self.find_gates(var, &mut gates);
                functions.extend(gates.found.iter().map(|&gate| self.function(var, gate)));
                for (function, output) in functions.drain(..) {
                    self.steps += 8;
                    let (twin, split) = match function {
                        Function::Nor(ref inputs) if inputs.len() == 1 => (!inputs[0], None),
                        Function::Nor(_) => (*outputs.entry(function).or_insert(output), None),
                        Function::Choice { condition, then, otherwise } if then == otherwise => (then, Some(condition)),
                        Function::Choice { condition, .. } => {
                            (*outputs.entry(function).or_insert(output), Some(condition))
                        }
                    };
                    self.merge_by_cases(output, twin, split);
                }
            }
            candidates = self.touched.take();
        }
    }

    /// Merges literals that imply each other by unit propagation once `split` has a value.
    fn merge_by_cases(&mut self, a: Lit, b: Lit, split: Option<Lit>) {
        if self.representative(a) == self.representative(b) {
            return;
        }
        if let Some(split) = split {
            for [a, b] in [[!a, b], [a, !b]] {
                self.log.add_loosely(&[a, b, split]);
                self.log.add_loosely(&[a, b]);
            }
        }
        self.merge(a, b);
    }

    /// The gate's function, and the literal that equals it.
    fn function(&self, var: Var, gate: Gate) -> (Function, Lit) {
        match gate {
            Gate::Nor { output, base } => {
                let mut inputs: SmallVec<_> =
                    self.clauses.lits(base).iter().copied().filter(|&lit| lit != output).collect();
                inputs.sort_unstable();
                (Function::Nor(inputs), output)
            }
            Gate::Choice([yes, no]) => {
                // Branches are sorted, so the first condition is positive.
                let positive = yes.value.is_positive();
                let [mut then, mut otherwise] = [yes.value, no.value].map(|lit| if positive { lit } else { !lit });
                let mut condition = yes.condition;
                if then == !otherwise && then < condition {
                    (condition, then, otherwise) = (then, condition, !condition);
                }
                (Function::Choice { condition, then, otherwise }, var.lit(positive))
            }
        }
    }
}
