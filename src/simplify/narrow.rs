//! Works out the interval of each bit-vector, and drops the high bits that it shows to be zero.
//!
//! A 128-bit counter that is raised at most 100 times needs seven bits. Gates alone cannot tell, since for all they
//! know each addition carries one bit further.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;

use super::{rebuilt, rewrite_cone};
use crate::budget::{Budget, Stop};
use crate::term::{Op, Sort, Term, Terms};

/// Only bounds below 2^64 are kept, so that a wide term costs no more than a narrow one.
type Interval = (u64, u64);

pub(super) fn narrow(terms: &mut Terms, facts: &[Term], budget: &Budget) -> Result<Vec<Term>, Stop> {
    let cone = terms.cone(facts);
    let mut intervals = FxHashMap::default();
    rewrite_cone(terms, (&cone, facts), budget, |terms, term, images| {
        let image = rebuilt(terms, term, images);
        let of = |term: Term| intervals.get(&term).copied();
        let Sort::BitVec(width) = terms.sort(term) else {
            return compare(terms, term, of).map_or(image, |holds| terms.bool(holds));
        };
        let everything = 1u128.checked_shl(width).and_then(|end| u64::try_from(end - 1).ok());
        let found = interval(terms, term, of).filter(|&(_, hi)| everything.is_none_or(|most| hi <= most));
        let Some((lo, hi)) = found.or(everything.map(|most| (0, most))) else { return image };
        intervals.insert(term, (lo, hi));
        let needed = hi.bit_len() as u32;
        match terms.op(image) {
            _ if lo == hi => terms.bv(width, lo.into()),
            // The low bits of a sum or product depend only on the low bits of its arguments.
            Op::BvAdd | Op::BvMul if needed < width => {
                let args = terms.args(image).to_vec();
                let args: Vec<Term> = args.into_iter().map(|arg| low_bits(terms, arg, needed)).collect();
                let narrow = terms.rebuild(image, &args);
                terms.bv_widen(narrow, width)
            }
            _ => image,
        }
    })
}

fn low_bits(terms: &mut Terms, term: Term, count: u32) -> Term {
    let (inner, negated) = if terms.op(term) == Op::BvNeg { (terms.args(term)[0], true) } else { (term, false) };
    let low = terms.bv_extract(inner, count - 1, 0);
    if negated { terms.bv_neg(low) } else { low }
}

/// The outcome of a comparison, if the intervals settle it.
fn compare(terms: &Terms, term: Term, of: impl Fn(Term) -> Option<Interval>) -> Option<bool> {
    let &[a, b] = terms.args(term) else { return None };
    let (a, b) = (of(a)?, of(b)?);
    match terms.op(term) {
        Op::BvUle if a.1 <= b.0 => Some(true),
        Op::BvUle if a.0 > b.1 => Some(false),
        Op::Eq if a.0 > b.1 || b.0 > a.1 => Some(false),
        _ => None,
    }
}

/// Bounds on the term's value before it wraps. They mean nothing if they do not fit its width.
fn interval(terms: &Terms, term: Term, of: impl Fn(Term) -> Option<Interval>) -> Option<Interval> {
    let args = terms.args(term);
    let arg = |position: usize| of(args[position]);
    Some(match terms.op(term) {
        Op::Constant => u64::try_from(terms.as_bv(term)?).map(|value| (value, value)).ok()?,
        Op::Ite => (arg(1)?.0.min(arg(2)?.0), arg(1)?.1.max(arg(2)?.1)),
        Op::BvAdd => {
            let (lo, hi) = args.iter().try_fold((0, 0), |(lo, hi): (i128, i128), &addend| {
                let (least, most) = match terms.as_signed(addend).filter(|value| *value < 0.into()) {
                    Some(value) => i64::try_from(value).map(|value| (value.into(), value.into())).ok()?,
                    None if terms.op(addend) == Op::BvNeg => {
                        of(terms.args(addend)[0]).map(|(lo, hi)| (-i128::from(hi), -i128::from(lo)))?
                    }
                    None => of(addend).map(|(lo, hi)| (lo.into(), hi.into()))?,
                };
                Some((lo + least, hi + most))
            })?;
            (lo.try_into().ok()?, hi.try_into().ok()?)
        }
        Op::BvMul => (arg(0)?.0.checked_mul(arg(1)?.0)?, arg(0)?.1.checked_mul(arg(1)?.1)?),
        Op::BvUdiv => (arg(0)?.0.checked_div(arg(1)?.1)?, arg(0)?.1.checked_div(arg(1)?.0)?),
        Op::BvUrem => {
            (0, [arg(0).map(|a| a.1), arg(1).filter(|b| b.0 > 0).map(|b| b.1 - 1)].into_iter().flatten().min()?)
        }
        Op::BvLshr => (0, arg(0)?.1),
        Op::BvAnd => (0, [arg(0), arg(1)].into_iter().flatten().map(|(_, hi)| hi).min()?),
        Op::BvOr | Op::BvXor => (0, u64::try_from(UBig::ones((arg(0)?.1 | arg(1)?.1).bit_len())).ok()?),
        Op::BvExtract(low) => arg(0).map(|(lo, hi)| (lo.unbounded_shr(low), hi.unbounded_shr(low)))?,
        Op::BvConcat if arg(0)?.1 == 0 => arg(1)?,
        Op::BvConcat => {
            let scale = 1u64.checked_shl(terms.bv_width(args[1]))?;
            (arg(0)?.0.checked_mul(scale)? | arg(1)?.0, arg(0)?.1.checked_mul(scale)? | arg(1)?.1)
        }
        Op::BvSignExtend => arg(0).filter(|(_, hi)| hi.bit_len() < terms.bv_width(args[0]) as usize)?,
        _ => return None,
    })
}
