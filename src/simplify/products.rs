//! Gives nested products of bit-vectors one form: factors in order, then the constant, then shifts.
//!
//! `(c * -3) * (a * (b << n))  =>  ((a * b) * c * -3) << n`. Two multipliers that differ in grouping share no gates,
//! and no search finds them equal. A product that is used twice is left whole.

use dashu_int::IBig;

use super::{inner_terms, rebuilt, rewrite_cone};
use crate::budget::{Budget, Stop};
use crate::term::{Op, Term, Terms};

pub(super) fn normalize(terms: &mut Terms, facts: &[Term], budget: &Budget) -> Result<Vec<Term>, Stop> {
    let cone = terms.cone(facts);
    let is_product = |term: Term| terms.op(term) == Op::BvMul;
    let is_inner = inner_terms(terms, (&cone, facts), is_product);
    rewrite_cone(terms, (&cone, facts), budget, |terms, term, images| match terms.op(term) {
        // Its user takes it apart.
        Op::BvMul if is_inner[term.index()] => term,
        Op::BvMul => {
            let (mut leaves, mut stack) = (Vec::new(), terms.args(term).to_vec());
            while let Some(part) = stack.pop() {
                if is_inner[part.index()] { stack.extend(terms.args(part)) } else { leaves.push(images[part.index()]) }
            }
            product(terms, leaves)
        }
        _ => rebuilt(terms, term, images),
    })
}

fn product(terms: &mut Terms, leaves: Vec<Term>) -> Term {
    let one = terms.bv_wrapped(terms.bv_width(leaves[0]), IBig::ONE);
    let (mut constant, mut factors, mut distances) = (one, Vec::new(), Vec::new());
    for mut leaf in leaves {
        if let (Op::BvNeg, &[inner]) = (terms.op(leaf), terms.args(leaf)) {
            (leaf, constant) = (inner, terms.bv_neg(constant));
        }
        if let (Op::BvShl, &[inner, distance]) = (terms.op(leaf), terms.args(leaf)) {
            leaf = inner;
            distances.push(distance);
        }
        if terms.is_constant(leaf) { constant = terms.bv_mul(constant, leaf) } else { factors.push(leaf) }
    }
    factors.sort_unstable();
    distances.sort_unstable();
    let product = factors.into_iter().chain([constant]).fold(one, |product, factor| terms.bv_mul(product, factor));
    distances.into_iter().fold(product, |product, distance| terms.bv_shl(product, distance))
}
