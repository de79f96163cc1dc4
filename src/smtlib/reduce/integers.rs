//! Finite ranges for unbounded integers.
//!
//! Fix a model's bounded values and the truth of its comparisons; what is left of linear arithmetic is a system
//! `Ax <= b` over the `n` unbounded integers. If it has a solution, it has one with every `|x| <= (n + 1) D`, where
//! `D` bounds the subdeterminants of `[A b]` (Schrijver, *Theory of Linear and Integer Programming*, corollary 17.1b).
//! Rows that only compare two integers form a totally unimodular matrix, so expanding along `b` and then along the
//! other rows gives `D <= (n + 1) max|b|` times the product of the `n` largest of those rows' sums of magnitudes.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Doubt, Reduction, Undecided};
use crate::smtlib::formula::{Formulas, Node, Op, Sort};
use crate::term::MAX_STRING_LENGTH;

/// Wider integers are tried at a practical width instead, which can still find a model.
const MOST_PROVED_BITS: usize = 512;
/// The most bits in any integer's range.
pub(super) const MOST_BITS: usize = 1 << 14;

#[derive(Clone, Default)]
struct Bounds {
    low: Option<IBig>,
    high: Option<IBig>,
}

/// The range to give each integer variable.
pub(super) struct Ranges {
    stated: FxHashMap<Node, Bounds>,
    enough: IBig,
}

impl Ranges {
    pub fn of(&self, variable: Node) -> (IBig, IBig) {
        let Bounds { low, high } = self.stated.get(&variable).cloned().unwrap_or_default();
        let low = low.unwrap_or_else(|| -&self.enough);
        // Crossed bounds are themselves asserted, and fail for the one value left.
        (low.clone(), high.unwrap_or_else(|| self.enough.clone()).max(low))
    }
}

/// At most how large a term is, whichever branches its `ite`s take.
#[derive(Clone, Default)]
struct Size {
    /// The sums of the positive and of the negative coefficients of unbounded integers.
    plus: UBig,
    minus: UBig,
    /// The magnitude of the rest.
    bounded: UBig,
}

impl Size {
    fn at_most(bounded: UBig) -> Self {
        Self { bounded, ..Self::default() }
    }

    fn norm(&self) -> UBig {
        &self.plus + &self.minus
    }

    fn with(&self, other: &Size, combine: impl Fn(&UBig, &UBig) -> UBig) -> Size {
        Size {
            plus: combine(&self.plus, &other.plus),
            minus: combine(&self.minus, &other.minus),
            bounded: combine(&self.bounded, &other.bounded),
        }
    }
}

#[derive(Default)]
struct System {
    unknowns: usize,
    largest_constant: UBig,
    /// The sum of magnitudes of each row that is not a difference.
    norms: Vec<UBig>,
    is_nonlinear: bool,
}

impl System {
    fn compare(&mut self, a: &Size, b: &Size) {
        let (plus, minus) = (&a.plus + &b.minus, &a.minus + &b.plus);
        self.largest_constant = (&a.bounded + &b.bounded + UBig::ONE).max(std::mem::take(&mut self.largest_constant));
        if plus > UBig::ONE || minus > UBig::ONE {
            self.norms.push(plus + minus);
        }
    }

    fn unknown(&mut self) -> Size {
        self.unknowns += 1;
        Size { plus: UBig::ONE, ..Size::default() }
    }

    /// The quotient, which is a new unknown `q` with `dividend - divisor q` equal to a bounded remainder.
    fn divide(&mut self, dividend: &Size, divisor: &Size) -> Size {
        self.is_nonlinear |= !divisor.norm().is_zero();
        if dividend.norm().is_zero() {
            return Size::at_most(&dividend.bounded + UBig::ONE);
        }
        let divisor = &divisor.bounded;
        self.compare(dividend, &Size { plus: divisor.clone(), minus: divisor.clone(), bounded: divisor.clone() });
        self.unknown()
    }

    fn multiply(&mut self, formulas: &Formulas, factors: [(Node, &Size); 2]) -> Size {
        let [(factor, scale), (_, other)] =
            if factors[0].1.norm().is_zero() { factors } else { [factors[1], factors[0]] };
        self.is_nonlinear |= !scale.norm().is_zero();
        let (plus, minus) = match formulas.integer(factor) {
            Some(known) if *known >= IBig::ZERO => (other.plus.clone(), other.minus.clone()),
            Some(_) => (other.minus.clone(), other.plus.clone()),
            None => (other.norm(), other.norm()),
        };
        Size { plus: plus * &scale.bounded, minus: minus * &scale.bounded, bounded: &other.bounded * &scale.bounded }
    }

    fn proved_bound(mut self) -> Option<UBig> {
        self.norms.sort_unstable_by(|a, b| b.cmp(a));
        let start = UBig::from(self.unknowns + 1).sqr() * &self.largest_constant;
        let limit = MOST_PROVED_BITS + start.bit_len();
        self.norms
            .iter()
            .take(self.unknowns)
            .try_fold(start, |bound, norm| Some(bound * norm).filter(|bound| bound.bit_len() <= limit))
    }
}

/// `stated` are the roots that hold in every question to be asked, so that the bounds in them can be relied on.
pub(super) fn ranges(formulas: &Formulas, reduction: &mut Reduction, stated: &[Node]) -> Result<Ranges, Undecided> {
    let stated = stated_bounds(formulas, stated);
    let (mut system, mut sizes) = (System::default(), FxHashMap::<Node, Size>::default());
    for node in reduction.cone(formulas) {
        let (op, operands) = (formulas.op(node), formulas.operands(node));
        let is_unknown_length = |&operand: &Node| {
            formulas.op(operand) == Op::Length && formulas.value(formulas.operands(operand)[0]).is_none()
        };
        if operands.iter().any(is_unknown_length) && !is_length_test(formulas, node) {
            reduction
                .doubts
                .push(Doubt::OfUnsat("`str.len` is used in other ways than comparing it with a numeral up to 10000"));
        }
        let size = |i: usize| &sizes[&operands[i]];
        let power = |node: Node| UBig::ONE << formulas.width(node) as usize;
        let result = match op {
            Op::Equal | Op::LessOrEqual if formulas.sort(operands[0]) == Sort::Int => {
                system.compare(size(0), size(1));
                continue;
            }
            Op::IntToBv => {
                system.divide(size(0), &Size::at_most(power(node)));
                continue;
            }
            _ if formulas.sort(node) != Sort::Int => continue,
            Op::Apply(_) => match stated.get(&node) {
                Some(Bounds { low: Some(low), high: Some(high) }) => {
                    Size::at_most(low.unsigned_abs().max(high.unsigned_abs()))
                }
                _ => system.unknown(),
            },
            Op::Add => (0..operands.len()).fold(Size::default(), |sum, i| sum.with(size(i), |a, b| a + b)),
            Op::Ite => size(1).with(size(2), |a, b| a.max(b).clone()),
            Op::Mul => system.multiply(formulas, [(operands[0], size(0)), (operands[1], size(1))]),
            Op::Div => system.divide(size(0), size(1)),
            Op::Mod => {
                system.divide(size(0), size(1));
                Size::at_most(size(1).bounded.clone())
            }
            Op::BvToInt => Size::at_most(power(operands[0])),
            Op::Length => Size::at_most(MAX_STRING_LENGTH.into()),
            _ => Size::at_most(formulas.integer(node).map(UnsignedAbs::unsigned_abs).unwrap_or_default()),
        };
        if (result.norm() + &result.bounded).bit_len() > MOST_BITS {
            return Err(too_wide());
        }
        sizes.insert(node, result);
    }
    let practical = (&system.largest_constant + UBig::ONE) << 16;
    let enough = if system.is_nonlinear {
        Err(
            "unbounded integers are multiplied or divided by each other, so no finite width is provably enough; assert bounds on them",
        )
    } else {
        system
            .proved_bound()
            .ok_or("a width that is provably enough for the unbounded integers is too large; assert bounds on them")
    };
    let enough = enough.unwrap_or_else(|why| {
        reduction.doubts.push(Doubt::OfUnsat(why));
        practical
    });
    Ok(Ranges { stated, enough: enough.into() })
}

pub(super) fn too_wide() -> Undecided {
    Undecided::because(format!("an integer can grow past the limit of {MOST_BITS} bits"))
}

/// The solver's strings have a greatest length, which such a test cannot notice.
fn is_length_test(formulas: &Formulas, node: Node) -> bool {
    let is_small = |&side: &Node| formulas.integer(side).is_some_and(|number| *number <= IBig::from(10_000));
    matches!(formulas.op(node), Op::Equal | Op::LessOrEqual) && formulas.operands(node).iter().any(is_small)
}

/// The bounds that conjuncts of `roots` put on integer variables.
fn stated_bounds(formulas: &Formulas, roots: &[Node]) -> FxHashMap<Node, Bounds> {
    let mut stated: FxHashMap<Node, Bounds> = FxHashMap::default();
    let (mut pending, mut seen) = (roots.iter().map(|&root| (root, true)).collect::<Vec<_>>(), FxHashSet::default());
    while let Some(literal @ (node, holds)) = pending.pop() {
        let mut at_most = |small: Node, large: Node, gap: u8| {
            if let (Op::Apply(_), Some(limit)) = (formulas.op(small), formulas.integer(large)) {
                let high = &mut stated.entry(small).or_default().high;
                *high = high.take().into_iter().chain([limit - gap]).min();
            } else if let (Some(limit), Op::Apply(_)) = (formulas.integer(small), formulas.op(large)) {
                let low = &mut stated.entry(large).or_default().low;
                *low = low.take().max(Some(limit + gap));
            }
        };
        match (formulas.op(node), holds, formulas.operands(node)) {
            _ if !seen.insert(literal) => {}
            (Op::Not, _, &[inner]) => pending.push((inner, !holds)),
            (Op::And, true, parts) | (Op::Or, false, parts) => pending.extend(parts.iter().map(|&part| (part, holds))),
            (Op::LessOrEqual, true, &[a, b]) => at_most(a, b, 0),
            (Op::LessOrEqual, false, &[a, b]) => at_most(b, a, 1),
            (Op::Equal, true, &[a, b]) => {
                at_most(a, b, 0);
                at_most(b, a, 0);
            }
            _ => {}
        }
    }
    stated
}
