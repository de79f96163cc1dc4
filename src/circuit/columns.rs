//! Sums that wrap, worked out column by column.
//!
//! The circuit depends only on which bits stand in which column, not on how they were grouped into addends. So a wide
//! addition and the same addition done limb by limb with carries are the same gates.

use std::collections::VecDeque;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use smallvec::SmallVec;

use super::{Bit, Circuit, Word};

/// Bits to be added, by their weight, and a constant.
pub struct Columns {
    columns: Vec<SmallVec<[Bit; 4]>>,
    /// For each column, how many ones are added to it. Negative for ones taken away.
    ones: Vec<i64>,
}

impl Columns {
    /// Zero, in `width` bits.
    pub fn new(width: usize) -> Self {
        Self { columns: vec![SmallVec::new(); width], ones: vec![0; width] }
    }

    /// Adds or subtracts `word << shift`.
    pub fn add(&mut self, word: &[Bit], shift: usize, subtract: bool) {
        for ((column, ones), &bit) in self.columns[shift..].iter_mut().zip(&mut self.ones[shift..]).zip(word) {
            // -a  =>  !a - 1
            *ones -= i64::from(subtract);
            match bit ^ subtract {
                Bit::FALSE => {}
                Bit::TRUE => *ones += 1,
                bit => column.push(bit),
            }
        }
    }

    /// Adds `word * factor`. A run of ones in the factor costs two rows: `7a` is `8a - a`.
    pub fn add_multiple(&mut self, word: &[Bit], factor: &IBig) {
        let mut carry = false;
        for shift in 0..self.columns.len() {
            if factor.bit(shift) != carry {
                carry = factor.bit(shift + 1) && (carry || factor.bit(shift + 2));
                self.add(word, shift, carry);
            }
        }
    }

    /// Adds `a * b`.
    pub fn add_product(&mut self, circuit: &mut Circuit, a: &[Bit], b: &[Bit]) {
        let (width, a) = (self.columns.len(), super::significant(a));
        for (shift, &bit) in b.iter().enumerate().filter(|&(_, &bit)| bit != Bit::FALSE) {
            let row: Word = a.iter().take(width - shift).map(|&a| circuit.and(a, bit)).collect();
            self.add(&row, shift, false);
        }
    }

    /// The total.
    pub fn total(self, circuit: &mut Circuit) -> Word {
        let (mut total, mut queue, mut carries, mut constant) = (Word::new(), VecDeque::new(), Vec::new(), 0);
        let width = self.columns.len();
        for (mut column, ones) in self.columns.into_iter().zip(self.ones) {
            constant += ones;
            column.extend((constant & 1 == 1).then_some(Bit::TRUE));
            constant >>= 1;
            column.sort_unstable();
            queue.extend(column.into_iter().chain(carries.drain(..)));
            while queue.len() > 1 {
                let mut bits = [(); 3].map(|()| queue.pop_front().unwrap_or(Bit::FALSE));
                bits.sort_unstable();
                let half = circuit.xor(bits[0], bits[1]);
                queue.push_back(circuit.xor(half, bits[2]));
                if total.len() + 1 < width {
                    carries.extend(Some(circuit.majority(bits)).filter(|&carry| carry != Bit::FALSE));
                }
            }
            total.push(queue.pop_front().unwrap_or(Bit::FALSE));
        }
        total
    }
}
