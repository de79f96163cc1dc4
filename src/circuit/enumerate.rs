//! Decides a circuit with few inputs by trying them all, hundreds at a time.
//!
//! Small multipliers and dividers leave a SAT solver little to learn, so it too tries nearly every input, but at
//! thousands of times the cost.

use std::array::from_fn;

use super::Bit;
use super::netlist::{Cell, Finding, Netlist};
use crate::budget::{Budget, Stop};
use crate::dag::Edge;

/// The values of one place under each of 512 inputs.
type Lanes = [u64; 8];
/// The number of inputs that the lanes run through.
const LANE_INPUTS: usize = 9;
const CELLS_BETWEEN_POLLS: usize = 1 << 18;

impl Netlist {
    /// How many cells [`enumerate`](Self::enumerate) may evaluate, if that can be counted.
    pub fn enumeration_cost(&self) -> Option<u64> {
        self.batches()?.checked_mul(self.size() as u64)
    }

    fn batches(&self) -> Option<u64> {
        1u64.checked_shl(u32::try_from(self.inputs.len().saturating_sub(LANE_INPUTS)).ok()?)
    }

    /// Tries every input. There must be an [`enumeration_cost`](Self::enumeration_cost).
    pub fn enumerate(&self, budget: &Budget) -> Result<Finding, Stop> {
        let inputs = self.inputs.len();
        let mut values = vec![Lanes::default(); self.size()];
        for input in 0..inputs.min(LANE_INPUTS) {
            values[1 + input] = from_fn(|word| (0..64).map(|at| ((word * 64 + at) as u64 >> input & 1) << at).sum());
        }
        let batches_between_polls = CELLS_BETWEEN_POLLS.div_ceil(self.size()) as u64;
        for batch in 0..self.batches().expect("the inputs are few") {
            if batch % batches_between_polls == 0 {
                budget.check()?;
            }
            for input in LANE_INPUTS..inputs {
                values[1 + input].fill((batch >> (input - LANE_INPUTS) & 1).wrapping_neg());
            }
            for (place, &cell) in (1 + inputs..).zip(&self.cells) {
                values[place] = evaluate(cell, &values);
            }
            let mut holds = [!0; 8];
            for &root in &self.roots {
                let lanes = evaluate(Cell::And(root, root), &values);
                holds.iter_mut().zip(lanes).for_each(|(all, word)| *all &= word);
            }
            if let Some(word) = holds.iter().position(|&word| word != 0) {
                let lane = holds[word].trailing_zeros();
                return Ok(Finding::Holds(
                    values[1..=inputs].iter().map(|value| value[word] >> lane & 1 == 1).collect(),
                ));
            }
        }
        Ok(Finding::Never)
    }
}

/// `gate` on each lane of three places.
#[inline(always)]
fn apply(values: &[Lanes], [a, b, c]: [Bit; 3], gate: impl Fn(u64, u64, u64) -> u64) -> Lanes {
    let flip = |bit: Bit| u64::from(bit.is_negated()).wrapping_neg();
    let (x, y, z, mut lanes) = (&values[a.node()], &values[b.node()], &values[c.node()], [0; 8]);
    for word in 0..lanes.len() {
        lanes[word] = gate(x[word] ^ flip(a), y[word] ^ flip(b), z[word] ^ flip(c));
    }
    lanes
}

#[inline(always)]
fn evaluate(cell: Cell, values: &[Lanes]) -> Lanes {
    match cell {
        Cell::And(a, b) => apply(values, [a, b, b], |a, b, _| a & b),
        Cell::Xor(a, b) => apply(values, [a, b, b], |a, b, _| a ^ b),
        Cell::Ite(condition, a, b) => apply(values, [condition, a, b], |condition, a, b| b ^ (condition & (a ^ b))),
        Cell::Majority(a, b, c) => apply(values, [a, b, c], |a, b, c| (a & b) | (c & (a | b))),
    }
}
