//! Counting true literals in unary, only as far as is asked (Martins, Joshi, Manquinho and Lynce, "Incremental
//! cardinality constraints for MaxSAT").

use crate::sat::{ClauseSink, Lit};

/// A balanced tree of counters. Its clauses force outputs true and never false, which is all an upper bound needs.
pub(super) struct Totalizer {
    inputs: usize,
    /// `outputs[k]` is true when more than `k` inputs are.
    outputs: Vec<Lit>,
    halves: Option<Box<[Totalizer; 2]>>,
}

impl Totalizer {
    /// A counter of `inputs`, of which there is at least one. It writes no clause yet.
    pub(super) fn new(inputs: &[Lit]) -> Self {
        if inputs.len() == 1 {
            return Self { inputs: 1, outputs: inputs.to_vec(), halves: None };
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        Self { inputs: inputs.len(), outputs: Vec::new(), halves: Some(Box::new([Self::new(left), Self::new(right)])) }
    }

    /// A literal that is true when more than `count` inputs are, or `None` if there are not that many.
    pub(super) fn more_than(&mut self, count: usize, sink: &mut impl ClauseSink) -> Option<Lit> {
        if let Some([left, right]) = self.halves.as_deref_mut() {
            for index in self.outputs.len()..self.inputs.min(count + 1) {
                left.more_than(index, sink);
                right.more_than(index, sink);
                let output = sink.new_var().lit(true);
                let total = index + 1;
                for from_left in total.saturating_sub(right.inputs)..=total.min(left.inputs) {
                    let premises = [left.at_least(from_left), right.at_least(total - from_left)];
                    let clause: Vec<Lit> = premises.into_iter().flatten().map(|lit| !lit).chain([output]).collect();
                    sink.add_clause(&clause);
                }
                self.outputs.push(output);
            }
        }
        self.outputs.get(count).copied()
    }

    /// The output for "at least `count`"; `None` for zero, which always holds.
    fn at_least(&self, count: usize) -> Option<Lit> {
        count.checked_sub(1).map(|index| self.outputs[index])
    }
}
