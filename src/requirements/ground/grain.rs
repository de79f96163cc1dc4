//! The steps in which durations are counted.

use dashu_int::IBig;
use dashu_int::ops::{Gcd, UnsignedAbs};

use crate::requirements::{ExprKind, Rule, Spec, Value};

/// A coarse duration can be this many times the longest one written, which leaves room for chains and sums.
const HEADROOM: u32 = 64;

/// Durations are from 0 to `most` times `unit` milliseconds. Their operators are all linear, so terms count units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grain {
    pub(super) unit: i64,
    pub(super) most: i64,
}

impl Grain {
    /// Every duration that the language allows.
    pub const EXACT: Self = Self { unit: 1, most: i64::MAX };

    /// Whole multiples of what the rules write, such as days, if the requirements write any duration. A configuration
    /// of these is a true one, but finding none proves nothing.
    pub fn coarse(spec: &Spec) -> Option<Self> {
        let mut written: Vec<&IBig> = spec.requirements.iter().flat_map(|r| durations(&r.rule)).collect();
        let first = (*written.first()?).unsigned_abs();
        written.extend(spec.laws.iter().flat_map(|law| durations(&law.rule)));
        let unit = i64::try_from(written.iter().fold(first, |unit, &next| unit.gcd(next))).ok()?;
        let longest = written.iter().map(|&length| length.unsigned_abs()).max()?;
        Some(Self { unit, most: i64::try_from(longest * HEADROOM).ok()? / unit })
    }
}

/// The durations that a rule writes, other than zero.
fn durations(rule: &Rule) -> impl Iterator<Item = &IBig> {
    rule.expressions().filter_map(|expr| match &expr.kind {
        ExprKind::Literal(Value::Duration(length)) if !length.is_zero() => Some(length),
        _ => None,
    })
}
