//! Integer operators. The word of an integer is its distance from the low end of its range, so it is never negative,
//! adding a constant is free, and a result may be worked out modulo any power of two that exceeds its span.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::gates::Gates;
use super::variables::width;
use crate::circuit::{Bit, Circuit, Number, Word, constant_word};
use crate::term::{Op, Term};

/// `value` modulo `2^width`.
fn wrapped(value: IBig, width: usize) -> UBig {
    (value & IBig::from(UBig::ones(width))).unsigned_abs()
}

impl Gates<'_> {
    /// Applies an unsigned `test` to both integers, measured from one base.
    pub(super) fn compare(&mut self, a: Term, b: Term, test: fn(&mut Circuit, &[Bit], &[Bit]) -> Bit) -> Bit {
        let (left, right) = (self.terms.range(a), self.terms.range(b));
        let base = (&left.lo).min(&right.lo);
        let [a, b] = [(a, left), (b, right)]
            .map(|(term, range)| self.distance_from(base, term, (&range.hi - base).unsigned_abs().bit_len()));
        test(self.circuit, &a, &b)
    }

    /// The low `width` bits of `term - base`.
    pub(super) fn distance_from(&mut self, base: &IBig, term: Term, width: usize) -> Word {
        self.plus(self.words.of(term), &self.terms.range(term).lo - base, width)
    }

    /// The low ends of the addends' ranges add up to the low end of the sum's.
    pub(super) fn add(&mut self, sum: Term) -> Word {
        let addends: Vec<Number> = self.terms.args(sum).iter().map(|&addend| self.number(addend)).collect();
        self.circuit.sum(addends, width(self.terms, sum))
    }

    /// The word of `-a` is `span - A`, which is `!A + span + 1`.
    pub(super) fn negate(&mut self, negation: Term) -> Word {
        let Number { max, bits } = self.number(self.terms.args(negation)[0]);
        let flipped: Word = bits.iter().map(|&bit| !bit).collect();
        self.plus(&flipped, (max + UBig::ONE).into(), bits.len())
    }

    /// `(A + p)(B + q) = AB + qA + pB + pq`, for words `A` and `B` and low ends `p` and `q`.
    pub(super) fn multiply(&mut self, product: Term) -> Word {
        let (terms, width) = (self.terms, width(self.terms, product));
        let (a, b) = (terms.args(product)[0], terms.args(product)[1]);
        let (p, q) = (&terms.range(a).lo, &terms.range(b).lo);
        let mut constant = p * q - &terms.range(product).lo;
        let mut addends = self.circuit.partial_products(&self.number(a), self.words.of(b), width);
        for (mut number, factor) in [(self.number(a), q), (self.number(b), p)] {
            // -kA = k(!A) - k(2^n - 1), which spares the rows of a negative factor's leading ones.
            if *factor < IBig::ZERO {
                number =
                    Number { max: UBig::ones(number.bits.len()), bits: number.bits.iter().map(|&bit| !bit).collect() };
                constant += factor * &number.max;
            }
            addends.extend(self.circuit.partial_products(
                &number,
                &Number::constant(factor.unsigned_abs()).bits,
                width,
            ));
        }
        addends.push(Number::constant(wrapped(constant, width)));
        self.circuit.sum(addends, width)
    }

    /// A quotient or a remainder: divides the magnitudes, then restores the sign.
    pub(super) fn divide(&mut self, term: Term) -> Word {
        let (terms, width) = (self.terms, width(self.terms, term));
        let (dividend_sign, dividend) = self.sign_and_magnitude(terms.args(term)[0]);
        let (divisor_sign, divisor) = self.sign_and_magnitude(terms.args(term)[1]);
        let (quotient, remainder) = self.circuit.divide(&dividend, &divisor);
        let (sign, mut magnitude) = match terms.op(term) {
            Op::Div => (self.circuit.xor(dividend_sign, divisor_sign), quotient),
            _ => (dividend_sign, remainder),
        };
        let is_defined = self.circuit.any(divisor);
        magnitude.resize(width, Bit::FALSE);
        magnitude.iter_mut().for_each(|bit| *bit = self.circuit.and(*bit, is_defined));
        let value = self.circuit.negate_if(sign, &magnitude);
        self.plus(&value, -&terms.range(term).lo, width)
    }

    /// Whether `term` is negative, and its absolute value.
    fn sign_and_magnitude(&mut self, term: Term) -> (Bit, Word) {
        let range = self.terms.range(term);
        let width = (&range.lo).unsigned_abs().max((&range.hi).unsigned_abs()).bit_len();
        let value = self.distance_from(&IBig::ZERO, term, width + 1);
        let sign = if range.lo < IBig::ZERO { value[width] } else { Bit::FALSE };
        (sign, self.circuit.negate_if(sign, &value[..width]))
    }

    /// The low `width` bits of `word + constant`.
    fn plus(&mut self, word: &[Bit], constant: IBig, width: usize) -> Word {
        if constant.is_zero() && word.len() == width {
            return Word::from_slice(word);
        }
        let constant = constant_word(&wrapped(constant, width), width);
        if word.is_empty() { constant } else { self.circuit.add(word, &constant, Bit::FALSE, width) }
    }

    fn number(&self, term: Term) -> Number {
        Number { max: self.terms.range(term).span(), bits: Word::from_slice(self.words.of(term)) }
    }
}
