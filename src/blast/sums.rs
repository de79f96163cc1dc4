//! Sums, opposites and products of bit-vectors, each as one set of [`Columns`].
//!
//! Extended operands have an exact result of few bits. Only those are worked out, and then extended in turn, so the
//! same operation at two widths is the same gates.

use super::gates::Gates;
use crate::circuit::{Bit, Columns, Word, significant};
use crate::term::{Op, Term, Terms};

/// The term that an addend stands for, and whether that is subtracted.
pub(super) fn signed_addend(terms: &Terms, addend: Term) -> (Term, bool) {
    if terms.op(addend) == Op::BvNeg { (terms.args(addend)[0], true) } else { (addend, false) }
}

/// The bits that `word` needs in two's complement: all but the repeats of its top bit.
fn signed_length(word: &[Bit]) -> usize {
    word.iter().rposition(|bit| Some(bit) != word.last()).map_or(1, |place| place + 2)
}

impl Gates<'_> {
    pub(super) fn wrapping_sum(&mut self, addends: &[Term]) -> Word {
        let width = self.terms.bv_width(addends[0]) as usize;
        let addends = addends.iter().map(|&addend| signed_addend(self.terms, addend));
        let longest = addends.clone().map(|(term, _)| signed_length(self.words.of(term))).max().unwrap_or(width);
        let mut columns = Columns::new(width.min(longest + addends.len().ilog2() as usize + 1));
        addends.for_each(|(term, subtract)| columns.add(self.words.of(term), 0, subtract));
        let mut sum = columns.total(self.circuit);
        sum.resize(width, sum[sum.len() - 1]);
        sum
    }

    pub(super) fn wrapping_product(&mut self, a: Term, b: Term) -> Word {
        let (factor, a, b) = (self.terms.as_signed(b), self.words.of(a), self.words.of(b));
        let unsigned = (significant(a).len() + significant(b).len()).max(1);
        let needed = unsigned.min(signed_length(a) + signed_length(b)).min(a.len());
        let mut columns = Columns::new(needed);
        match factor {
            Some(factor) => columns.add_multiple(a, &factor),
            None => columns.add_product(self.circuit, a, &b[..needed]),
        }
        let mut product = columns.total(self.circuit);
        product.resize(a.len(), if needed == unsigned { Bit::FALSE } else { product[needed - 1] });
        product
    }
}
