//! Division, shifts and signed comparison of words of one width.

use super::{Bit, Circuit, Word};

impl Circuit {
    /// The quotient and remainder. A zero divisor gives all ones and the dividend.
    pub fn divide_wrapping(&mut self, dividend: &[Bit], divisor: &[Bit]) -> (Word, Word) {
        let (quotient, mut remainder) = self.divide(dividend, divisor);
        if remainder.len() < dividend.len() {
            let is_zero = !self.any(divisor.iter().copied());
            remainder.extend(dividend[remainder.len()..].iter().map(|&bit| self.and(is_zero, bit)));
        }
        (quotient, remainder)
    }

    /// `word << distance`.
    pub fn shift_up(&mut self, word: &[Bit], distance: &[Bit]) -> Word {
        let reversed: Word = word.iter().rev().copied().collect();
        self.shift_down(&reversed, distance, Bit::FALSE).into_iter().rev().collect()
    }

    /// `word >> distance`, with `fill` shifted in.
    pub fn shift_down(&mut self, word: &[Bit], distance: &[Bit], fill: Bit) -> Word {
        let (near, far) = distance.split_at(word.len().next_power_of_two().ilog2() as usize);
        let mut word = Word::from_slice(word);
        for (stage, &bit) in near.iter().enumerate() {
            for at in 0..word.len() {
                word[at] = self.ite(bit, word.get(at + (1 << stage)).copied().unwrap_or(fill), word[at]);
            }
        }
        let is_far = self.any(far.iter().copied());
        word.into_iter().map(|bit| self.ite(is_far, fill, bit)).collect()
    }

    /// `a < b`, in two's complement.
    pub fn signed_less(&mut self, a: &[Bit], b: &[Bit]) -> Bit {
        let top = a.len() - 1;
        let below = !self.at_most(&b[..top], &a[..top]);
        self.majority([a[top], !b[top], below])
    }
}
