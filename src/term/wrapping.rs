//! Arithmetic on bit-vectors, which wraps.

use dashu_int::ops::{BitTest, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::bitvec::ones;
use super::boolean::Args;
use super::{Op, Range, Sort, Term, Terms};

/// Sums and products.
impl Terms {
    /// `-a`.
    pub fn bv_neg(&mut self, a: Term) -> Term {
        let width = self.bv_width(a);
        match self.as_bv(a) {
            Some(value) => self.bv_wrapped(width, -IBig::from(value.clone())),
            // -a  =>  a, for one bit
            None if width == 1 => a,
            // --a  =>  a
            None if self.op(a) == Op::BvNeg => self.args(a)[0],
            None => self.node(Op::BvNeg, Sort::BitVec(width), &[a]),
        }
    }

    /// `a + b`.
    pub fn bv_add(&mut self, a: Term, b: Term) -> Term {
        self.bv_sum(&[a, b])
    }

    /// The sum of one or more `addends`. Nested sums stay nested, as they may be shared.
    pub fn bv_sum(&mut self, addends: &[Term]) -> Term {
        let width = self.bv_width(addends[0]);
        // a + b  =>  a ^ b, for one bit
        if width == 1 {
            return addends[1..].iter().fold(addends[0], |sum, &addend| self.bv_xor(sum, addend));
        }
        let (mut args, mut offset) = (Args::new(), UBig::ZERO);
        for &addend in addends {
            self.common_sort(addends[0], addend);
            match self.as_bv(addend) {
                Some(value) => offset += value,
                None => args.push(addend),
            }
        }
        args.sort_unstable();
        // a + -a  =>  0
        if matches!(*args, [a, b] if self.op(b) == Op::BvNeg && self.args(b) == [a]) {
            args.clear();
        }
        // a + 1 + -1  =>  a
        offset &= ones(width);
        if args.is_empty() || !offset.is_zero() {
            args.push(self.bv(width, offset));
        }
        if let [only] = *args { only } else { self.node(Op::BvAdd, Sort::BitVec(width), &args) }
    }

    /// `a * b`.
    pub fn bv_mul(&mut self, a: Term, b: Term) -> Term {
        let (sort, width) = (self.common_sort(a, b), self.bv_width(a));
        let (a, b) = self.constant_last(a, b);
        match (self.as_bv(a), self.as_bv(b)) {
            (Some(a), Some(b)) => self.bv(width, (a * b) & ones(width)),
            // a * 0  =>  0
            (_, Some(factor)) if factor.is_zero() => b,
            // a * 4  =>  a << 2
            (_, Some(factor)) if factor.is_power_of_two() => self.shifted_up(a, factor.bit_len() as u32 - 1),
            // a * -1  =>  -a
            (_, Some(factor)) if *factor == ones(width) => self.bv_neg(a),
            // a * b  =>  a & b, for one bit
            _ if width == 1 => self.bv_and(a, b),
            _ => self.node(Op::BvMul, sort, &[a, b]),
        }
    }

    /// `a / b`, unsigned; all ones when `b` is 0.
    pub fn bv_udiv(&mut self, a: Term, b: Term) -> Term {
        let (sort, width) = (self.common_sort(a, b), self.bv_width(a));
        match (self.as_bv(a), self.as_bv(b)) {
            // a / 0  =>  ~0
            (_, Some(b)) if b.is_zero() => self.bv(width, ones(width)),
            (Some(a), Some(b)) => self.bv(width, a / b),
            // a / 4  =>  a >> 2
            (_, Some(b)) if b.is_power_of_two() => self.shifted_down(a, b.bit_len() as u32 - 1),
            _ => self.node(Op::BvUdiv, sort, &[a, b]),
        }
    }

    /// `a % b`, unsigned; `a` when `b` is 0.
    pub fn bv_urem(&mut self, a: Term, b: Term) -> Term {
        let (sort, width) = (self.common_sort(a, b), self.bv_width(a));
        match (self.as_bv(a), self.as_bv(b)) {
            // a % 0  =>  a        0 % b  =>  0
            (Some(zero), _) | (_, Some(zero)) if zero.is_zero() => a,
            (Some(a), Some(b)) => self.bv(width, a % b),
            // a % a  =>  0        a % 1  =>  0
            (_, divisor) if a == b || divisor.is_some_and(UBig::is_one) => self.bv(width, UBig::ZERO),
            // a % 4  =>  0 ++ a[1:0]
            (_, Some(b)) if b.is_power_of_two() => {
                let low = self.bv_extract(a, b.bit_len() as u32 - 2, 0);
                self.bv_widen(low, width)
            }
            _ => self.node(Op::BvUrem, sort, &[a, b]),
        }
    }
}

/// Shifts, which by a constant only move bits.
impl Terms {
    /// `a << b`.
    pub fn bv_shl(&mut self, a: Term, b: Term) -> Term {
        self.shift(Op::BvShl, a, b, Self::shifted_up)
    }

    /// `a >> b`, filled with zeros.
    pub fn bv_lshr(&mut self, a: Term, b: Term) -> Term {
        self.shift(Op::BvLshr, a, b, Self::shifted_down)
    }

    /// `a >> b`, filled with the top bit.
    pub fn bv_ashr(&mut self, a: Term, b: Term) -> Term {
        self.shift(Op::BvAshr, a, b, |terms, a, distance| {
            let top = terms.bv_width(a) - 1;
            let kept = terms.bv_extract(a, top, distance.min(top));
            terms.bv_sign_extend(kept, distance.min(top))
        })
    }

    fn shift(&mut self, op: Op, a: Term, b: Term, by_constant: fn(&mut Self, Term, u32) -> Term) -> Term {
        let sort = self.common_sort(a, b);
        match self.as_bv(b) {
            Some(distance) => by_constant(self, a, u32::try_from(distance).unwrap_or(u32::MAX)),
            // 0 << b  =>  0
            None if self.as_bv(a).is_some_and(UBig::is_zero) => a,
            None => self.node(op, sort, &[a, b]),
        }
    }

    /// `a << 2  =>  a[5:0] ++ 0b00`, for eight bits.
    fn shifted_up(&mut self, a: Term, distance: u32) -> Term {
        let width = self.bv_width(a);
        if distance == 0 {
            return a;
        }
        let zeros = self.bv(distance.min(width), UBig::ZERO);
        if distance >= width {
            return zeros;
        }
        let kept = self.bv_extract(a, width - distance - 1, 0);
        self.bv_concat(kept, zeros)
    }

    /// `a >> 2  =>  0b00 ++ a[7:2]`, for eight bits.
    fn shifted_down(&mut self, a: Term, distance: u32) -> Term {
        let width = self.bv_width(a);
        if distance >= width {
            return self.bv(width, UBig::ZERO);
        }
        let kept = self.bv_extract(a, width - 1, distance);
        self.bv_widen(kept, width)
    }
}

/// Signs and conversions.
impl Terms {
    /// `a < b`, in two's complement.
    pub fn bv_slt(&mut self, a: Term, b: Term) -> Term {
        self.common_sort(a, b);
        match (self.as_signed(a), self.as_signed(b)) {
            (Some(a), Some(b)) => self.bool(a < b),
            // a < 0  =>  the top bit of a
            (_, Some(b)) if b.is_zero() => self.bv_bit(a, self.bv_width(a) - 1),
            // a < a  =>  false
            _ if a == b => Term::FALSE,
            _ => self.node(Op::BvSlt, Sort::Bool, &[a, b]),
        }
    }

    /// `a` under `extra` copies of its top bit.
    pub fn bv_sign_extend(&mut self, a: Term, extra: u32) -> Term {
        let width = self.bv_width(a).checked_add(extra).expect("front ends limit widths");
        match self.as_signed(a) {
            _ if extra == 0 => a,
            Some(value) => self.bv_wrapped(width, value),
            // extend(extend(a))  =>  extend(a)
            None if self.op(a) == Op::BvSignExtend => {
                self.node(Op::BvSignExtend, Sort::BitVec(width), &[self.args(a)[0]])
            }
            None => self.node(Op::BvSignExtend, Sort::BitVec(width), &[a]),
        }
    }

    /// `a` under as many zeros as make it `width` bits wide.
    pub fn bv_widen(&mut self, a: Term, width: u32) -> Term {
        if width == self.bv_width(a) {
            return a;
        }
        let zeros = self.bv(width - self.bv_width(a), UBig::ZERO);
        self.bv_concat(zeros, a)
    }

    /// The unsigned value of `a`.
    pub fn bv_to_int(&mut self, a: Term) -> Term {
        match self.as_bv(a) {
            Some(value) => self.int(value.clone()),
            None => self.int_node(Op::BvToInt, Range { lo: IBig::ZERO, hi: ones(self.bv_width(a)).into() }, &[a]),
        }
    }

    /// The integer `a` modulo `2^width`.
    pub fn int_to_bv(&mut self, a: Term, width: u32) -> Term {
        match self.as_int(a) {
            Some(value) => self.bv_wrapped(width, value.clone()),
            // to_bv(to_int(a))  =>  a
            None if self.op(a) == Op::BvToInt && self.bv_width(self.args(a)[0]) == width => self.args(a)[0],
            None => self.node(Op::IntToBv, Sort::BitVec(width), &[a]),
        }
    }

    /// The constant `value` modulo `2^width`.
    pub fn bv_wrapped(&mut self, width: u32, value: IBig) -> Term {
        self.bv(width, (value & IBig::from(ones(width))).unsigned_abs())
    }

    /// The value of a bit-vector constant in two's complement.
    pub fn as_signed(&self, term: Term) -> Option<IBig> {
        let (value, width) = (self.as_bv(term)?, self.bv_width(term) as usize);
        Some(IBig::from(value.clone()) - (IBig::from(value.bit(width - 1)) << width))
    }
}
