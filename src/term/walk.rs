//! Walks over terms. They use a stack, and cost what the terms they reach cost, however large the arena is.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::{FxHashMap, FxHashSet};

use super::boolean::Args;
use super::{Op, Term, Terms};

impl Terms {
    /// `roots` and all that they are made of, once each, oldest first, which puts arguments before their users.
    pub fn cone(&self, roots: impl IntoIterator<Item = impl Borrow<Term>>) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        let mut cone: Vec<Term> =
            roots.into_iter().map(|root| *root.borrow()).filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&term) = cone.get(next) {
            cone.extend(self.args(term).iter().filter(|&&arg| seen.insert(arg)));
            next += 1;
        }
        cone.sort_unstable();
        cone
    }

    /// What `term` does, applied to `args` and rewritten afresh.
    pub fn rebuild(&mut self, term: Term, args: &[Term]) -> Term {
        if args == self.args(term) {
            return term;
        }
        let all = args.iter().copied();
        match self.op(term) {
            Op::Var | Op::Constant => panic!("variables and constants take no arguments"),
            Op::Not => self.not(args[0]),
            Op::And => self.and(all),
            Op::Or => self.or(all),
            Op::Xor => self.xor(args[0], args[1]),
            Op::Ite => self.ite(args[0], args[1], args[2]),
            Op::Eq => self.eq(args[0], args[1]),
            Op::Is(index) => self.is(args[0], index),
            Op::Select => self.select(args[0], &args[1..]),
            Op::Le => self.le(args[0], args[1]),
            Op::Add => self.add(all),
            Op::Neg => self.neg(args[0]),
            Op::Mul => self.mul(args[0], args[1]),
            Op::Div => self.div(args[0], args[1]),
            Op::Rem => self.rem(args[0], args[1]),
            Op::Count => self.count(all),
            Op::BvNot => self.bv_not(args[0]),
            Op::BvAnd => self.bv_and(args[0], args[1]),
            Op::BvOr => self.bv_or(args[0], args[1]),
            Op::BvXor => self.bv_xor(args[0], args[1]),
            Op::BvExtract(low) => self.bv_extract(args[0], low + self.bv_width(term) - 1, low),
            Op::BvConcat => self.bv_concat(args[0], args[1]),
            Op::BvUle => self.bv_ule(args[0], args[1]),
            Op::BvBit(index) => self.bv_bit(args[0], index),
            Op::BvNeg => self.bv_neg(args[0]),
            Op::BvAdd => self.bv_sum(args),
            Op::BvMul => self.bv_mul(args[0], args[1]),
            Op::BvUdiv => self.bv_udiv(args[0], args[1]),
            Op::BvUrem => self.bv_urem(args[0], args[1]),
            Op::BvShl => self.bv_shl(args[0], args[1]),
            Op::BvLshr => self.bv_lshr(args[0], args[1]),
            Op::BvAshr => self.bv_ashr(args[0], args[1]),
            Op::BvSlt => self.bv_slt(args[0], args[1]),
            Op::BvSignExtend => self.bv_sign_extend(args[0], self.bv_width(term) - self.bv_width(args[0])),
            Op::BvToInt => self.bv_to_int(args[0]),
            Op::IntToBv => self.int_to_bv(args[0], self.bv_width(term)),
            Op::Matches(id) => self.matches(args[0], self.pattern(id).clone()),
            Op::Length => self.length(args[0]),
        }
    }

    /// `roots` with each key of `map` replaced by its value, all at once: the values are not searched for keys.
    ///
    /// An integer's replacement must stay in its range, since earlier rewrites relied on that range.
    pub fn substitute(
        &mut self,
        roots: impl IntoIterator<Item = impl Borrow<Term>>,
        map: &HashMap<Term, Term, impl BuildHasher>,
    ) -> Vec<Term> {
        let roots: Vec<Term> = roots.into_iter().map(|root| *root.borrow()).collect();
        let mut changed = FxHashMap::default();
        for term in self.cone(&roots) {
            let image = map.get(&term).copied().unwrap_or_else(|| {
                let args: Args = self.args(term).iter().map(|arg| *changed.get(arg).unwrap_or(arg)).collect();
                self.rebuild(term, &args)
            });
            if image != term {
                changed.insert(term, image);
            }
        }
        roots.iter().map(|root| *changed.get(root).unwrap_or(root)).collect()
    }
}
