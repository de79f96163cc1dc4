//! Gathers nested sums of bit-vectors into one, and cancels what both sides of an equation have.
//!
//! `(a + b) - (b - 2a)  =>  3a` and `a + b == b + c  =>  a == c`. A sum that is used twice is left whole, since taking
//! it apart would repeat its adders.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::{inner_terms, polynomials, rebuilt, rewrite_cone};
use crate::budget::{Budget, Stop};
use crate::term::{Op, Sort, Term, Terms};

pub(super) fn normalize(terms: &mut Terms, facts: &[Term], budget: &Budget) -> Result<Vec<Term>, Stop> {
    let cone = terms.cone(facts);
    let is_inner = inner_terms(terms, (&cone, facts), |term| is_linear(terms, term));
    rewrite_cone(terms, (&cone, facts), budget, |terms, term, images| match (terms.op(term), terms.args(term)) {
        // Its user takes it apart.
        _ if is_inner[term.index()] => term,
        _ if is_linear(terms, term) => {
            let mut sum = Sum::default();
            sum.gather(
                terms,
                term,
                IBig::ONE,
                |part| part == term || is_inner[part.index()],
                |part| images[part.index()],
            );
            sum.term(terms, terms.bv_width(term))
        }
        (Op::Eq, &[a, b]) if matches!(terms.sort(a), Sort::BitVec(_)) => {
            let sides = [a, b].map(|side| images[side.index()]);
            let settled = polynomials::are_equal(terms, sides[0], sides[1]).map(|equal| terms.bool(equal));
            settled.or_else(|| cancel(terms, sides)).unwrap_or_else(|| rebuilt(terms, term, images))
        }
        _ => rebuilt(terms, term, images),
    })
}

/// The most addends on a side of an equation in which common ones are looked for.
const MAX_CANCELLED: usize = 64;

/// The equation without the addends that its sides share, if there are any.
fn cancel(terms: &mut Terms, sides: [Term; 2]) -> Option<Term> {
    if sides.iter().all(|&side| terms.op(side) != Op::BvAdd) {
        return None;
    }
    let addends = |side: Term| if terms.op(side) == Op::BvAdd { terms.args(side).to_vec() } else { vec![side] };
    if sides.iter().any(|&side| terms.args(side).len() > MAX_CANCELLED) {
        return None;
    }
    let [mut left, mut right] = sides.map(addends);
    let before = left.len();
    left.retain(|addend| right.iter().position(|other| other == addend).map(|at| right.remove(at)).is_none());
    // a + 1 == b + 3  =>  a == b + 2
    if right.last().is_some_and(|&last| terms.is_constant(last))
        && let Some(offset) = left.pop_if(|last| terms.is_constant(*last))
    {
        right.push(terms.bv_neg(offset));
    }
    (left.len() < before).then(|| {
        let zero = terms.bv_wrapped(terms.bv_width(sides[0]), IBig::ZERO);
        let [left, right] = [left, right].map(|side| terms.bv_sum(&[&side[..], &[zero]].concat()));
        terms.eq(left, right)
    })
}

fn is_linear(terms: &Terms, term: Term) -> bool {
    matches!(terms.op(term), Op::BvAdd | Op::BvNeg)
}

/// Terms with their coefficients.
#[derive(Default)]
struct Sum(BTreeMap<Term, IBig>);

impl Sum {
    fn gather(
        &mut self,
        terms: &Terms,
        root: Term,
        sign: IBig,
        opens: impl Fn(Term) -> bool,
        image: impl Fn(Term) -> Term,
    ) {
        let mut stack = vec![(root, sign)];
        while let Some((term, sign)) = stack.pop() {
            if opens(term) {
                let sign = if terms.op(term) == Op::BvNeg { -sign } else { sign };
                stack.extend(terms.args(term).iter().map(|&arg| (arg, sign.clone())));
                continue;
            }
            let term = image(term);
            let (term, sign) = if terms.op(term) == Op::BvNeg { (terms.args(term)[0], -sign) } else { (term, sign) };
            *self.0.entry(term).or_default() += sign;
        }
    }

    fn term(self, terms: &mut Terms, width: u32) -> Term {
        let multiple = |(term, coefficient): (Term, IBig)| {
            let factor = terms.bv_wrapped(width, coefficient);
            terms.bv_mul(term, factor)
        };
        let addends: Vec<Term> = self.0.into_iter().map(multiple).collect();
        terms.bv_sum(&addends)
    }
}
