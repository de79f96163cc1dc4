//! Reads a fact as the definition of a variable.

use smallvec::SmallVec;

use super::facts::atom;
use crate::term::{Op, Sort, Term, Terms};

/// Pairs `(x, t)` of a variable and a term such that `fact` says exactly `x == t`. The term may mention the variable.
///
/// Integers are left out, since earlier rewrites relied on their ranges, and so are strings, on their lengths.
pub(super) fn solutions(terms: &mut Terms, fact: Term) -> SmallVec<[(Term, Term); 2]> {
    let (atom, holds) = atom(terms, fact);
    match (terms.op(atom), terms.args(atom)) {
        (Op::Eq, &[a, b]) if holds => [(b, a), (a, b)].into_iter().filter_map(|(a, b)| isolate(terms, a, b)).collect(),
        // a ^ b  =>  a == !b
        (Op::Xor, &[a, b]) => [(b, a), (a, b)]
            .into_iter()
            .filter_map(|(a, b)| {
                let variable = truth_of(terms, a)?;
                let value = if holds { terms.not(b) } else { b };
                Some(with_truth(terms, variable, value))
            })
            .collect(),
        _ => truth_of(terms, atom).map(|variable| with_truth(terms, variable, terms.bool(holds))).into_iter().collect(),
    }
}

/// The variable that `term` is, or is the only bit of.
fn truth_of(terms: &Terms, term: Term) -> Option<Term> {
    match (terms.op(term), terms.args(term)) {
        (Op::Var, _) => Some(term),
        (Op::BvBit(_), &[bits]) if terms.is_var(bits) && terms.bv_width(bits) == 1 => Some(bits),
        _ => None,
    }
}

fn with_truth(terms: &mut Terms, variable: Term, truth: Term) -> (Term, Term) {
    (variable, if terms.sort(variable) == Sort::Bool { truth } else { terms.bv_from_bool(truth) })
}

/// Solves `side == other` for a variable that `side` is or is one invertible step from.
fn isolate(terms: &mut Terms, side: Term, other: Term) -> Option<(Term, Term)> {
    match (terms.op(side), terms.args(side)) {
        (Op::Var, _) if matches!(terms.sort(side), Sort::BitVec(_) | Sort::Enum(_)) => Some((side, other)),
        // ~x == t  =>  x == ~t        -x == t  =>  x == -t
        (Op::BvNot | Op::BvNeg, &[x]) if terms.is_var(x) => Some((x, terms.rebuild(side, &[other]))),
        // x + 3 == t  =>  x == t - 3
        (Op::BvAdd, &[x, offset]) if terms.is_var(x) && terms.is_constant(offset) && !terms.is_var(other) => {
            let opposite = terms.bv_neg(offset);
            Some((x, terms.bv_add(other, opposite)))
        }
        _ => None,
    }
}
