//! Exact integer arithmetic, and the ranges from which widths follow.

use dashu_int::ops::{Abs, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::boolean::Args;
use super::{Op, Sort, Term, Terms};

/// A sum with up to this many addends is merged into a sum that uses it. The limit keeps a long fold linear.
const MAX_MERGED_ADDENDS: usize = 8;

/// The integers from `lo` to `hi`, both included. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    /// The least.
    pub lo: IBig,
    /// The greatest.
    pub hi: IBig,
}

impl Range {
    /// `hi - lo`.
    pub fn span(&self) -> UBig {
        (&self.hi - &self.lo).unsigned_abs()
    }

    /// The member nearest to 0.
    pub fn nearest_zero(&self) -> IBig {
        (&IBig::ZERO).clamp(&self.lo, &self.hi).clone()
    }

    /// The smallest range that holds all of `values`.
    pub(super) fn spanning<'a>(values: impl Iterator<Item = &'a IBig> + Clone) -> Self {
        let (lo, hi) = values.clone().min().zip(values.max()).expect("a range is never empty");
        Self { lo: lo.clone(), hi: hi.clone() }
    }

    pub(super) fn up_to(hi: usize) -> Self {
        Self { lo: IBig::ZERO, hi: hi.into() }
    }
}

/// Comparisons.
impl Terms {
    /// `a <= b`.
    pub fn le(&mut self, a: Term, b: Term) -> Term {
        let (left, right) = (self.range(a), self.range(b));
        // a <= a  =>  true        (0..3) <= (3..9)  =>  true
        if a == b || left.hi <= right.lo {
            return Term::TRUE;
        }
        // (4..9) <= (0..3)  =>  false
        if left.lo > right.hi {
            return Term::FALSE;
        }
        // 5 <= b  =>  !(b <= 4)
        if let Some(bound) = self.as_int(a) {
            let below = self.int(bound - IBig::ONE);
            let too_small = self.le(b, below);
            return self.not(too_small);
        }
        self.rewrite_upper_bound(a, b).unwrap_or_else(|| self.node(Op::Le, Sort::Bool, &[a, b]))
    }

    /// `a < b`.
    pub fn lt(&mut self, a: Term, b: Term) -> Term {
        let at_least = self.le(b, a);
        self.not(at_least)
    }

    fn rewrite_upper_bound(&mut self, a: Term, bound: Term) -> Option<Term> {
        let limit = self.as_int(bound)?.clone();
        // a + 2 <= 5  =>  a <= 3
        if let Some((rest, offset)) = self.split_offset(a) {
            let bound = self.int(limit - offset);
            return Some(self.le(rest, bound));
        }
        let gathered = match self.op(a) {
            // count(a, b, c) <= 0  =>  !(a || b || c)
            Op::Count if limit.is_zero() => self.or(Args::from_slice(self.args(a))),
            // count(a, b, c) <= 2  =>  !(a && b && c)
            Op::Count if limit == IBig::from(self.args(a).len() - 1) => self.and(Args::from_slice(self.args(a))),
            _ => return self.fold_cases(a, |terms, case| terms.le(case, bound)),
        };
        Some(self.not(gathered))
    }

    /// Rewrites `a == b`, where a constant comes second.
    pub(super) fn rewrite_int_eq(&mut self, a: Term, b: Term) -> Option<Term> {
        let (left, right) = (self.range(a), self.range(b));
        // (0..3) == (4..9)  =>  false
        if left.hi < right.lo || right.hi < left.lo {
            return Some(Term::FALSE);
        }
        let value = self.as_int(b)?.clone();
        // a + 2 == 5  =>  a == 3
        if let Some((rest, offset)) = self.split_offset(a) {
            let value = self.int(value - offset);
            return Some(self.eq(rest, value));
        }
        // count(..) == 2  =>  count(..) <= 2 && 2 <= count(..)
        (self.op(a) == Op::Count).then(|| {
            let bounds = [self.le(a, b), self.le(b, a)];
            self.and(bounds)
        })
    }

    /// `(a, 2)`, given `a + 2`.
    fn split_offset(&mut self, term: Term) -> Option<(Term, IBig)> {
        let (&last, rest) = self.args(term).split_last().filter(|_| self.op(term) == Op::Add)?;
        let (offset, rest) = (self.as_int(last)?.clone(), Args::from_slice(rest));
        Some((self.sum_node(&rest), offset))
    }
}

/// Arithmetic.
impl Terms {
    /// The sum of `addends`.
    pub fn add(&mut self, addends: impl IntoIterator<Item = Term>) -> Term {
        let (mut args, mut counted, mut offset) = (Args::new(), Args::new(), IBig::ZERO);
        for mut addend in addends {
            // (a + 1) + 2  =>  a + 3
            if self.args(addend).len() > MAX_MERGED_ADDENDS
                && let Some((rest, constant)) = self.split_offset(addend)
            {
                (addend, offset) = (rest, offset + constant);
            }
            // (a + b) + c  =>  a + b + c
            let is_merged = self.op(addend) == Op::Add && self.args(addend).len() <= MAX_MERGED_ADDENDS;
            for part in Args::from_slice(if is_merged { self.args(addend) } else { std::slice::from_ref(&addend) }) {
                let range = self.range(part);
                match (self.op(part), self.args(part)) {
                    (Op::Constant, _) => offset += &range.lo,
                    // (c ? 1 : 0) + (d ? 4 : 5)  =>  count(c, !d) + 4
                    (Op::Ite, &[c, a, b]) if range.span().is_one() && self.is_constant(a) && self.is_constant(b) => {
                        offset += &range.lo;
                        counted.push(if self.as_int(a) == Some(&range.hi) { c } else { self.not(c) });
                    }
                    // count(a, b) + count(c)  =>  count(a, b, c)
                    (Op::Count, items) if items.len() <= MAX_MERGED_ADDENDS => counted.extend_from_slice(items),
                    _ => args.push(part),
                }
            }
        }
        if !counted.is_empty() {
            args.push(self.count_node(counted));
        }
        args.sort_unstable();
        // a + 0  =>  a
        if args.is_empty() || !offset.is_zero() {
            args.push(self.int(offset));
        }
        self.sum_node(&args)
    }

    /// `a - b`.
    pub fn sub(&mut self, a: Term, b: Term) -> Term {
        // a - a  =>  0
        if a == b {
            return self.int(0);
        }
        let opposite = self.neg(b);
        self.add([a, opposite])
    }

    /// `-a`.
    pub fn neg(&mut self, a: Term) -> Term {
        // --a  =>  a
        if self.op(a) == Op::Neg {
            return self.args(a)[0];
        }
        let Range { lo, hi } = self.range(a);
        self.int_node(Op::Neg, Range { lo: -hi, hi: -lo }, &[a])
    }

    /// `a * b`.
    pub fn mul(&mut self, a: Term, b: Term) -> Term {
        let (a, b) = self.constant_last(a, b);
        let (left, right) = (self.range(a), self.range(b));
        match self.as_int(b) {
            // a * 1  =>  a
            Some(factor) if factor.is_one() => a,
            // a * -1  =>  -a
            Some(factor) if *factor == IBig::NEG_ONE => self.neg(a),
            _ => {
                let corners = [&left.lo * &right.lo, &left.lo * &right.hi, &left.hi * &right.lo, &left.hi * &right.hi];
                self.int_node(Op::Mul, Range::spanning(corners.iter()), &[a, b])
            }
        }
    }

    /// `a / b`, rounded towards zero; 0 when `b` is 0.
    pub fn div(&mut self, a: Term, b: Term) -> Term {
        let (left, right) = (self.range(a), self.range(b));
        // a / 1  =>  a
        if self.as_int(b) == Some(&IBig::ONE) {
            return a;
        }
        // On each side of a zero divisor the quotient is monotonic, so its extremes are at the ends of those sides.
        let divisors = [&right.lo, &right.hi, &IBig::NEG_ONE, &IBig::ZERO, &IBig::ONE];
        let quotients: Vec<IBig> = (divisors.into_iter().filter(|&divisor| (&right.lo..=&right.hi).contains(&divisor)))
            .flat_map(|divisor| {
                [&left.lo, &left.hi].map(|end| if divisor.is_zero() { IBig::ZERO } else { end / divisor })
            })
            .collect();
        self.int_node(Op::Div, Range::spanning(quotients.iter()), &[a, b])
    }

    /// `a % b`, with the sign of `a`; 0 when `b` is 0.
    pub fn rem(&mut self, a: Term, b: Term) -> Term {
        let (left, right) = (self.range(a), self.range(b));
        // 7 % 4  =>  3
        if let (Some(dividend), Some(divisor)) = (self.as_int(a), self.as_int(b).filter(|b| !b.is_zero())) {
            return self.int(dividend % divisor);
        }
        let most = ((&right.lo).abs().max((&right.hi).abs()) - IBig::ONE).max(IBig::ZERO);
        let range =
            Range { lo: left.lo.clone().clamp(-&most, IBig::ZERO), hi: left.hi.clone().clamp(IBig::ZERO, most) };
        self.int_node(Op::Rem, range, &[a, b])
    }

    /// How many of `items` hold.
    pub fn count(&mut self, items: impl IntoIterator<Item = Term>) -> Term {
        // count(a, true, false)  =>  count(a) + 1
        let mut items: Args = items.into_iter().collect();
        let certain = items.iter().filter(|&&item| item == Term::TRUE).count();
        items.retain(|item| self.as_bool(*item).is_none());
        let parts = [self.count_node(items), self.int(certain)];
        self.add(parts)
    }

    fn count_node(&mut self, mut items: Args) -> Term {
        items.iter().for_each(|&item| self.expect_bool(item));
        items.sort_unstable();
        self.int_node(Op::Count, Range::up_to(items.len()), &items)
    }

    fn sum_node(&mut self, addends: &[Term]) -> Term {
        if let [only] = *addends {
            return only;
        }
        let ranges = addends.iter().map(|&addend| self.range(addend));
        let range = Range { lo: ranges.clone().map(|r| &r.lo).sum(), hi: ranges.map(|r| &r.hi).sum() };
        self.int_node(Op::Add, range, addends)
    }
}
