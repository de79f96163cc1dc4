//! Arithmetic on bit-vectors, which wraps.

use super::bitvec::ones;
use super::{Evaluator, Model, Op, Range, Sort, Term, Terms, Value};

impl Terms {
    /// `-a`.
    pub fn bv_neg(&mut self, a: Term) -> Term {
        self.folded(Op::BvNeg, self.sort(a), &[a])
    }

    /// `a + b`.
    pub fn bv_add(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvAdd, self.common_sort(a, b), &<[Term; 2]>::from(self.constant_last(a, b)))
    }

    /// `a * b`.
    pub fn bv_mul(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvMul, self.common_sort(a, b), &<[Term; 2]>::from(self.constant_last(a, b)))
    }

    /// `a / b`, unsigned; all ones when `b` is 0.
    pub fn bv_udiv(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvUdiv, self.common_sort(a, b), &[a, b])
    }

    /// `a % b`, unsigned; `a` when `b` is 0.
    pub fn bv_urem(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvUrem, self.common_sort(a, b), &[a, b])
    }

    /// `a << b`.
    pub fn bv_shl(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvShl, self.common_sort(a, b), &[a, b])
    }

    /// `a >> b`, filled with zeros.
    pub fn bv_lshr(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvLshr, self.common_sort(a, b), &[a, b])
    }

    /// `a >> b`, filled with the top bit.
    pub fn bv_ashr(&mut self, a: Term, b: Term) -> Term {
        self.folded(Op::BvAshr, self.common_sort(a, b), &[a, b])
    }

    /// `a < b`, in two's complement.
    pub fn bv_slt(&mut self, a: Term, b: Term) -> Term {
        self.common_sort(a, b);
        self.folded(Op::BvSlt, Sort::Bool, &[a, b])
    }

    /// `a` under `extra` copies of its top bit.
    pub fn bv_sign_extend(&mut self, a: Term, extra: u32) -> Term {
        let width = self.bv_width(a).checked_add(extra).expect("front ends limit widths");
        if extra == 0 { a } else { self.folded(Op::BvSignExtend, Sort::BitVec(width), &[a]) }
    }

    /// The unsigned value of `a`.
    pub fn bv_to_int(&mut self, a: Term) -> Term {
        match self.as_bv(a) {
            Some(value) => self.int(value.clone()),
            None => self.int_node(Op::BvToInt, Range { lo: 0.into(), hi: ones(self.bv_width(a)).into() }, &[a]),
        }
    }

    /// The integer `a` modulo `2^width`.
    pub fn int_to_bv(&mut self, a: Term, width: u32) -> Term {
        self.folded(Op::IntToBv, Sort::BitVec(width), &[a])
    }

    fn folded(&mut self, op: Op, sort: Sort, args: &[Term]) -> Term {
        let term = self.node(op, sort, args);
        if !args.iter().all(|&arg| self.is_constant(arg)) {
            return term;
        }
        let value = Evaluator::new(self, &Model::default()).value(term);
        match value {
            Value::BitVec(value) => self.bv(self.bv_width(term), value),
            value => self.bool(value == Value::Bool(true)),
        }
    }
}
