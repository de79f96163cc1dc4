//! Bit-vectors.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{Op, Sort, Term, Terms};

/// The most concatenations that are looked through, so that taking each bit of a long chain stays linear.
const MAX_SLICING_DEPTH: usize = 256;

pub(super) fn ones(width: u32) -> UBig {
    UBig::ones(width as usize)
}

impl Terms {
    /// The number of bits in a bit-vector.
    pub fn bv_width(&self, term: Term) -> u32 {
        match self.sort(term) {
            Sort::BitVec(width) => width,
            sort => panic!("expected a bit-vector, found {sort:?}"),
        }
    }

    /// `~a`.
    pub fn bv_not(&mut self, a: Term) -> Term {
        let width = self.bv_width(a);
        match self.as_bv(a) {
            // ~0b01  =>  0b10
            Some(value) => self.bv(width, value ^ ones(width)),
            None if width == 1 => self.on_truth(a, a, |terms, a, _| terms.not(a)),
            // ~~a  =>  a
            None if self.op(a) == Op::BvNot => self.args(a)[0],
            None => self.node(Op::BvNot, Sort::BitVec(width), &[a]),
        }
    }

    /// `a & b`.
    pub fn bv_and(&mut self, a: Term, b: Term) -> Term {
        self.bitwise(Op::BvAnd, a, b, |a, b| a & b)
    }

    /// `a | b`.
    pub fn bv_or(&mut self, a: Term, b: Term) -> Term {
        self.bitwise(Op::BvOr, a, b, |a, b| a | b)
    }

    /// `a ^ b`.
    pub fn bv_xor(&mut self, a: Term, b: Term) -> Term {
        self.bitwise(Op::BvXor, a, b, |a, b| a ^ b)
    }

    /// Bits `high` down to `low`, both included.
    pub fn bv_extract(&mut self, mut term: Term, high: u32, mut low: u32) -> Term {
        assert!(low <= high && high < self.bv_width(term), "bits {high} to {low} are not in the bit-vector");
        let width = high - low + 1;
        (term, low) = self.source_of_bits(term, low, width);
        match self.as_bv(term) {
            // 0b0110[2:1]  =>  0b11
            Some(value) => self.bv(width, (value >> low as usize) & ones(width)),
            // a[7:0]  =>  a, for eight bits
            None if width == self.bv_width(term) => term,
            None => self.node(Op::BvExtract(low), Sort::BitVec(width), &[term]),
        }
    }

    /// The bits of `high`, followed by those of `low`.
    pub fn bv_concat(&mut self, high: Term, low: Term) -> Term {
        let shift = self.bv_width(low);
        let width = self.bv_width(high).checked_add(shift).expect("front ends limit widths");
        match (self.as_bv(high), self.as_bv(low)) {
            // 0b1 ++ 0b0  =>  0b10
            (Some(high), Some(low)) => self.bv(width, (high << shift as usize) | low),
            // a[7:4] ++ a[3:2]  =>  a[7:2]
            _ if let (Op::BvExtract(upper), Op::BvExtract(start)) = (self.op(high), self.op(low))
                && self.args(high) == self.args(low)
                && upper == start + shift =>
            {
                self.bv_extract(self.args(low)[0], start + width - 1, start)
            }
            _ => self.node(Op::BvConcat, Sort::BitVec(width), &[high, low]),
        }
    }

    /// `a <= b`, unsigned.
    pub fn bv_ule(&mut self, a: Term, b: Term) -> Term {
        self.common_sort(a, b);
        let width = self.bv_width(a);
        match (self.as_bv(a), self.as_bv(b)) {
            // 1 <= 2  =>  true
            (Some(a), Some(b)) => self.bool(a <= b),
            // 0 <= b  =>  true
            (Some(a), _) if a.is_zero() => Term::TRUE,
            // a <= ~0  =>  true
            (_, Some(b)) if *b == ones(width) => Term::TRUE,
            // a <= a  =>  true
            _ if a == b => Term::TRUE,
            _ => self.node(Op::BvUle, Sort::Bool, &[a, b]),
        }
    }

    /// `a < b`, unsigned.
    pub fn bv_ult(&mut self, a: Term, b: Term) -> Term {
        let at_least = self.bv_ule(b, a);
        self.not(at_least)
    }

    /// Whether bit `index` is set; 0 is the least significant.
    pub fn bv_bit(&mut self, term: Term, index: u32) -> Term {
        assert!(index < self.bv_width(term), "bit {index} is not in the bit-vector");
        let (term, index) = self.source_of_bits(term, index, 1);
        match self.as_bv(term) {
            // 0b10[1]  =>  true
            Some(value) => self.bool(value.bit(index as usize)),
            // (c ? 0b10 : 0b01)[1]  =>  c
            None => match (self.op(term), self.args(term)) {
                (Op::Ite, &[condition, a, b]) if self.is_constant(a) && self.is_constant(b) => {
                    let (a, b) = (self.bv_bit(a, index), self.bv_bit(b, index));
                    self.ite(condition, a, b)
                }
                _ => self.node(Op::BvBit(index), Sort::Bool, &[term]),
            },
        }
    }

    /// One bit, which is set if `truth` holds.
    pub fn bv_from_bool(&mut self, truth: Term) -> Term {
        let (set, clear) = (self.bv(1, UBig::ONE), self.bv(1, UBig::ZERO));
        self.ite(truth, set, clear)
    }

    /// Works on single bits as on Booleans, where a conjunction can be split into facts.
    pub(super) fn on_truth(&mut self, a: Term, b: Term, apply: impl FnOnce(&mut Self, Term, Term) -> Term) -> Term {
        let (a, b) = (self.bv_bit(a, 0), self.bv_bit(b, 0));
        let truth = apply(self, a, b);
        self.bv_from_bool(truth)
    }

    /// The innermost term that holds all `width` bits from `low` upwards, and where they start in it.
    fn source_of_bits(&self, mut term: Term, mut low: u32, width: u32) -> (Term, u32) {
        for _ in 0..MAX_SLICING_DEPTH {
            (term, low) = match (self.op(term), self.args(term)) {
                // a[7:4][1:0]  =>  a[5:4]
                (Op::BvExtract(start), &[inner]) => (inner, start + low),
                // (a ++ b)[3:0]  =>  b[3:0], where b has those bits
                (Op::BvConcat, &[_, b]) if low + width <= self.bv_width(b) => (b, low),
                // (a ++ b)[5:4]  =>  a[1:0], where b has four bits
                (Op::BvConcat, &[a, b]) if low >= self.bv_width(b) => (a, low - self.bv_width(b)),
                // extend(a)[3:0]  =>  a[3:0], where a has those bits
                (Op::BvSignExtend, &[a]) if low + width <= self.bv_width(a) => (a, low),
                _ => break,
            };
        }
        (term, low)
    }

    fn bitwise(&mut self, op: Op, a: Term, b: Term, apply: fn(&UBig, &UBig) -> UBig) -> Term {
        let sort = self.common_sort(a, b);
        let width = self.bv_width(a);
        if width == 1 {
            return self.on_truth(a, b, |terms, a, b| match op {
                Op::BvAnd => terms.and([a, b]),
                Op::BvOr => terms.or([a, b]),
                _ => terms.xor(a, b),
            });
        }
        let (a, b) = self.constant_last(a, b);
        // Where every bit of `b` is the same function of that bit of `a`, so is every bit of the result. These are
        // the bits of `b` where `a` has 0 and where it has 1.
        let uniform = match (self.as_bv(a), self.as_bv(b)) {
            // 0b01 | 0b10  =>  0b11
            (Some(a), Some(b)) => return self.bv(width, apply(a, b)),
            // a & 0  =>  0        a | 0  =>  a        a ^ 0  =>  a
            (_, Some(b)) if b.is_zero() => [UBig::ZERO, UBig::ZERO],
            // a & ~0  =>  a        a | ~0  =>  ~0        a ^ ~0  =>  ~a
            (_, Some(b)) if *b == ones(width) => [UBig::ONE, UBig::ONE],
            // a & a  =>  a        a | a  =>  a        a ^ a  =>  0
            _ if a == b => [UBig::ZERO, UBig::ONE],
            // a & ~a  =>  0        a | ~a  =>  ~0        a ^ ~a  =>  ~0
            _ if self.op(b) == Op::BvNot && self.args(b) == [a] => [UBig::ONE, UBig::ZERO],
            _ => return self.node(op, sort, &[a, b]),
        };
        match (apply(&UBig::ZERO, &uniform[0]).is_one(), apply(&UBig::ONE, &uniform[1]).is_one()) {
            (false, false) => self.bv(width, UBig::ZERO),
            (false, true) => a,
            (true, false) => self.bv_not(a),
            (true, true) => self.bv(width, ones(width)),
        }
    }
}
