//! Refuses circuits that would exhaust memory, before they are built.

use super::Encoder;
use super::variables::width;
use crate::budget::Stop;
use crate::circuit::{Bit, significant};
use crate::term::{Op, Term, Terms};

/// The most gates in a circuit. With their clauses, that many take several gigabytes.
const MAX_GATES: usize = 1 << 25;
/// The most gates for one term, between which the budget is not looked at. A 2,048-bit multiplier fits.
const MAX_GATES_AT_ONCE: usize = 1 << 23;
/// A bit of a word takes about this much less memory than a gate.
const BITS_PER_GATE: usize = 8;

impl Encoder {
    /// Fails unless there is room for `term`, whose arguments have their words.
    pub(super) fn check_room(&self, terms: &Terms, term: Term) -> Result<(), Stop> {
        let (width, args) = (width(terms, term), terms.args(term));
        let live = |at: usize| self.words.of(args[at]).iter().filter(|&&bit| bit != Bit::FALSE).count();
        let length = |at: usize| significant(self.words.of(args[at])).len();
        let gates = match terms.op(term) {
            // A constant factor costs about a row for each change between its zeros and ones.
            Op::BvMul if terms.is_constant(args[1]) => {
                let changes = self.words.of(args[1]).windows(2).filter(|pair| pair[0] != pair[1]).count();
                length(0).saturating_mul(changes + 1)
            }
            Op::BvMul => length(0).saturating_mul(live(1)).saturating_mul(2),
            Op::BvUdiv | Op::BvUrem => length(0).saturating_mul(length(1)).saturating_mul(2),
            Op::Mul | Op::Div | Op::Rem => width.max(length(0)).saturating_mul(length(1)).saturating_mul(2),
            Op::BvShl | Op::BvLshr | Op::BvAshr => width.saturating_mul(live(1).min(width.ilog2() as usize + 1)),
            Op::BvAdd => width.saturating_mul(args.len()),
            _ => width,
        };
        let used = self.circuit.size() + self.words.bits.len() / BITS_PER_GATE;
        if gates > MAX_GATES_AT_ONCE || used + gates > MAX_GATES { Err(Stop::TooLarge) } else { Ok(()) }
    }
}
