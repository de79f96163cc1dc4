//! Settles an equation whose sides, multiplied out, differ by a constant: `a * (b + c) == a * b + c * a  =>  true`.
//!
//! Such laws of rings are out of a SAT solver's reach beyond about ten bits.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use crate::term::{Op, Term, Terms};

/// The most terms and factors that are handled for one equation, which also bounds the recursion.
const MAX_WORK: usize = 1024;

/// Products of terms, in order, with their coefficients.
type Polynomial = BTreeMap<Vec<Term>, IBig>;

/// Whether two bit-vectors are equal, if the laws of rings say.
pub(super) fn are_equal(terms: &mut Terms, a: Term, b: Term) -> Option<bool> {
    if ![a, b].iter().any(|&side| matches!(terms.op(side), Op::BvAdd | Op::BvMul | Op::BvNeg)) {
        return None;
    }
    let mut expansion = Expansion { mask: UBig::ones(terms.bv_width(a) as usize).into(), terms, work: MAX_WORK };
    let mut difference = Polynomial::new();
    expansion.add(&mut difference, a, &IBig::ONE)?;
    expansion.add(&mut difference, b, &IBig::NEG_ONE)?;
    difference.retain(|_, coefficient| !coefficient.is_zero());
    difference.keys().all(Vec::is_empty).then_some(difference.is_empty())
}

struct Expansion<'a> {
    terms: &'a mut Terms,
    mask: IBig,
    work: usize,
}

impl Expansion<'_> {
    /// Adds `scale * term` to `sum`, unless that is too much work.
    fn add(&mut self, sum: &mut Polynomial, term: Term, scale: &IBig) -> Option<()> {
        self.work = self.work.checked_sub(4)?;
        let terms = &*self.terms;
        self.work = self.work.checked_sub(terms.args(term).len())?;
        match (terms.op(term), &terms.args(term).to_vec()[..]) {
            (Op::Constant, _) => self.add_product(sum, Vec::new(), scale * terms.as_bv(term)?),
            (Op::BvAdd, addends) => addends.iter().try_for_each(|&addend| self.add(sum, addend, scale)),
            (Op::BvNeg, &[a]) => self.add(sum, a, &-scale),
            // ~a  =>  -a - 1
            (Op::BvNot, &[a]) => self.add(sum, a, &-scale).and(self.add_product(sum, Vec::new(), -scale)),
            // a[5:0] ++ 0b00  =>  4a, for eight bits
            (Op::BvConcat, &[high, low])
                if terms.as_bv(low).is_some_and(UBig::is_zero)
                    && terms.op(high) == Op::BvExtract(0)
                    && terms.sort(terms.args(high)[0]) == terms.sort(term) =>
            {
                self.add(sum, terms.args(high)[0], &(scale << terms.bv_width(low) as usize))
            }
            // a % b  =>  a - b * (a / b), which holds for a zero divisor too
            (Op::BvUrem, &[a, b]) => {
                let quotient = self.terms.bv_udiv(a, b);
                let taken = self.terms.bv_mul(b, quotient);
                self.add(sum, a, scale)?;
                self.add(sum, taken, &-scale)
            }
            (Op::BvMul, &[a, b]) => {
                let (mut left, mut right) = (Polynomial::new(), Polynomial::new());
                self.add(&mut left, a, scale)?;
                self.add(&mut right, b, &IBig::ONE)?;
                let mut pairs = left.iter().flat_map(|left| right.iter().map(move |right| (left, right)));
                pairs.try_for_each(|((a, p), (b, q))| self.add_product(sum, [&a[..], b].concat(), p * q))
            }
            _ => self.add_product(sum, vec![term], scale.clone()),
        }
    }

    fn add_product(&mut self, sum: &mut Polynomial, mut factors: Vec<Term>, scale: IBig) -> Option<()> {
        self.work = self.work.checked_sub(factors.len())?;
        factors.sort_unstable();
        let coefficient = sum.entry(factors).or_default();
        *coefficient = (&*coefficient + scale) & &self.mask;
        Some(())
    }
}
