//! Sums, opposites and products of bit-vectors, each as one set of [`Columns`].

use super::gates::Gates;
use crate::circuit::{Columns, Word};
use crate::term::{Op, Term, Terms};

/// The term that an addend stands for, and whether that is subtracted.
pub(super) fn signed_addend(terms: &Terms, addend: Term) -> (Term, bool) {
    if terms.op(addend) == Op::BvNeg { (terms.args(addend)[0], true) } else { (addend, false) }
}

impl Gates<'_> {
    pub(super) fn wrapping_sum(&mut self, addends: &[Term]) -> Word {
        let mut columns = Columns::new(self.terms.bv_width(addends[0]) as usize);
        for &addend in addends {
            let (term, subtract) = signed_addend(self.terms, addend);
            columns.add(self.words.of(term), 0, subtract);
        }
        columns.total(self.circuit)
    }

    pub(super) fn wrapping_product(&mut self, a: Term, b: Term) -> Word {
        let mut columns = Columns::new(self.terms.bv_width(a) as usize);
        match self.terms.as_signed(b) {
            Some(factor) => columns.add_multiple(self.words.of(a), &factor),
            None => columns.add_product(self.circuit, self.words.of(a), self.words.of(b)),
        }
        columns.total(self.circuit)
    }
}
