//! Unsigned arithmetic and comparison. A word may be shorter than its partner: the missing high bits are 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use smallvec::SmallVec;

use super::{Bit, Circuit};

/// Bits, least significant first.
pub type Word = SmallVec<[Bit; 16]>;

/// The low `width` bits of `value`.
pub fn constant_word(value: &UBig, width: usize) -> Word {
    (0..width).map(|position| value.bit(position).into()).collect()
}

/// A word with a bound on its value, which spares a sum the carries that can never be set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    /// The most that the word is in any model.
    pub max: UBig,
    /// The word.
    pub bits: Word,
}

impl Number {
    /// A constant.
    pub fn constant(value: UBig) -> Self {
        Self { bits: constant_word(&value, value.bit_len()), max: value }
    }
}

pub(super) fn bit_at(word: &[Bit], position: usize) -> Bit {
    word.get(position).copied().unwrap_or(Bit::FALSE)
}

/// `word` without its leading zeros.
pub fn significant(word: &[Bit]) -> &[Bit] {
    &word[..word.iter().rposition(|&bit| bit != Bit::FALSE).map_or(0, |top| top + 1)]
}

fn aligned(a: &[Bit], b: &[Bit]) -> impl Iterator<Item = (Bit, Bit)> {
    (0..a.len().max(b.len())).map(|position| (bit_at(a, position), bit_at(b, position)))
}

impl Circuit {
    /// `a == b`.
    pub fn equal(&mut self, a: &[Bit], b: &[Bit]) -> Bit {
        let agreements: Word = aligned(a, b).map(|(a, b)| !self.xor(a, b)).collect();
        // High bits first, so that tests against nearby constants share gates.
        self.all(agreements.into_iter().rev())
    }

    /// `a <= b`, in one gate for each bit: a majority, which a constant turns into an and or an or.
    pub fn at_most(&mut self, a: &[Bit], b: &[Bit]) -> Bit {
        aligned(a, b).fold(Bit::TRUE, |so_far, (a, b)| self.majority([!a, b, so_far]))
    }

    /// For each value below `size`, whether `word` has it.
    pub fn decode(&mut self, word: &[Bit], size: usize) -> Word {
        word.iter().enumerate().rev().fold(Word::from_slice(&[Bit::TRUE]), |prefixes, (position, &bit)| {
            (0..size.div_ceil(1 << position))
                .map(|value| self.and(prefixes[value / 2], bit ^ (value % 2 == 0)))
                .collect()
        })
    }

    /// The low `width` bits of `a + b + carry`.
    pub fn add(&mut self, a: &[Bit], b: &[Bit], mut carry: Bit, width: usize) -> Word {
        let mut sum = Word::with_capacity(width);
        for position in 0..width {
            let (a, b) = (bit_at(a, position), bit_at(b, position));
            let half = self.xor(a, b);
            sum.push(self.xor(half, carry));
            if position + 1 < width {
                carry = self.majority([a, b, carry]);
            }
        }
        sum
    }

    /// The low `width` bits of the sum of `addends`.
    ///
    /// The two smallest are added first, which balances the tree and keeps the adders narrow. Unlike in a column
    /// compressor, each partial sum is a number, about which the solver can learn bounds.
    pub fn sum(&mut self, addends: impl IntoIterator<Item = Number>, width: usize) -> Word {
        let mut queue: BinaryHeap<_> = addends.into_iter().filter(|n| !n.max.is_zero()).map(Reverse).collect();
        let mut total = Word::new();
        while let Some(Reverse(a)) = queue.pop() {
            if let Some(Reverse(b)) = queue.pop() {
                let max = a.max + b.max;
                let bits = self.add(&a.bits, &b.bits, Bit::FALSE, width.min(max.bit_len()));
                queue.push(Reverse(Number { max, bits }));
            } else {
                total = a.bits;
            }
        }
        total.resize(width, Bit::FALSE);
        total
    }

    /// Addends whose [`sum`](Self::sum) is `a * b` in its low `width` bits.
    pub fn partial_products(&mut self, a: &Number, b: &[Bit], width: usize) -> Vec<Number> {
        let rows = b.iter().enumerate().take(width).filter(|&(_, &bit)| bit != Bit::FALSE);
        rows.map(|(shift, &bit)| {
            let mut bits = Word::from_elem(Bit::FALSE, shift);
            bits.extend(a.bits.iter().take(width - shift).map(|&a| self.and(a, bit)));
            Number { max: &a.max << shift, bits }
        })
        .collect()
    }

    /// `condition ? -word : word`, in two's complement of the same width.
    pub fn negate_if(&mut self, condition: Bit, word: &[Bit]) -> Word {
        let flipped: Word = word.iter().map(|&bit| self.xor(bit, condition)).collect();
        self.add(&flipped, &[], condition, word.len())
    }

    /// The quotient and remainder of long division. The remainder is no wider than the divisor, and a
    /// zero divisor fits every time.
    pub fn divide(&mut self, dividend: &[Bit], divisor: &[Bit]) -> (Word, Word) {
        let width = significant(divisor).len();
        let least_width = divisor.iter().rposition(|&bit| bit == Bit::TRUE).map_or(0, |top| top + 1);
        let complement: Word = divisor[..width].iter().map(|&bit| !bit).collect();
        let (mut quotient, mut remainder) = (Word::from_slice(dividend), Word::new());
        for position in (0..dividend.len()).rev() {
            remainder.insert(0, dividend[position]);
            let is_too_short = significant(&remainder).len() < least_width;
            let fits = if is_too_short { Bit::FALSE } else { self.at_most(divisor, &remainder) };
            quotient[position] = fits;
            // What remains is less than the divisor, so it is no wider.
            remainder.truncate(width);
            if fits == Bit::FALSE {
                continue;
            }
            let difference = self.add(&remainder, &complement, Bit::TRUE, remainder.len());
            for (bit, reduced) in remainder.iter_mut().zip(difference) {
                *bit = self.ite(fits, reduced, *bit);
            }
        }
        (quotient, remainder)
    }
}
