//! The last step: each node becomes a term, and each application of a function a variable.

use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use rustc_hash::FxHashMap;

use super::integers::{self, Ranges};
use super::{Reduction, Undecided};
use crate::budget::Budget;
use crate::smtlib::formula::{Formulas, Node, Op, Sort, Value};
use crate::smtlib::languages;
use crate::term::{MAX_STRING_LENGTH, Pattern, Range, Term, Terms};

pub(super) struct Translation {
    pub terms: Terms,
    /// The roots of the reduction, then its lemmas.
    pub roots: Vec<Term>,
    pub applications: Vec<(Node, Term)>,
}

struct Translator<'a> {
    formulas: &'a Formulas,
    ranges: &'a Ranges,
    terms: Terms,
    done: FxHashMap<Node, Term>,
    applications: Vec<(Node, Term)>,
    /// By declared sort, its variables so far.
    elements: FxHashMap<u32, u32>,
}

pub(super) fn translate(
    formulas: &Formulas,
    reduction: &Reduction,
    ranges: &Ranges,
    budget: &Budget,
) -> Result<Translation, Undecided> {
    let mut translator = Translator {
        formulas,
        ranges,
        terms: Terms::default(),
        done: FxHashMap::default(),
        applications: Vec::new(),
        elements: FxHashMap::default(),
    };
    for (count, node) in reduction.cone(formulas).into_iter().enumerate() {
        if count % 4096 == 0 {
            budget.check()?;
        }
        if formulas.sort(node) != Sort::RegLan {
            let term = translator.term(node)?;
            translator.done.insert(node, term);
        }
    }
    let roots = reduction.all().iter().map(|root| translator.done[root]).collect();
    Ok(Translation { terms: translator.terms, roots, applications: translator.applications })
}

impl Translator<'_> {
    fn term(&mut self, node: Node) -> Result<Term, Undecided> {
        let (formulas, done, terms) = (self.formulas, &self.done, &mut self.terms);
        let (operands, width) = (formulas.operands(node), formulas.width(node));
        let at = |i: usize| done[&operands[i]];
        let all = (0..operands.len()).map(at);
        Ok(match formulas.op(node) {
            Op::Constant(_) => match formulas.value(node) {
                Some(Value::Int(number)) => terms.int(number.clone()),
                Some(Value::Bits(bits)) => terms.bv(width, bits.clone()),
                Some(Value::String(text)) => terms.string(text),
                value => terms.bool(value.is_some_and(Value::is_true)),
            },
            Op::Apply(_) => self.variable(node),
            Op::Not => terms.not(at(0)),
            Op::And => terms.and(all),
            Op::Or => terms.or(all),
            Op::Xor => terms.xor(at(0), at(1)),
            Op::Ite => terms.ite(at(0), at(1), at(2)),
            Op::Equal => terms.eq(at(0), at(1)),
            Op::BvNot => terms.bv_not(at(0)),
            Op::BvAnd => terms.bv_and(at(0), at(1)),
            Op::BvOr => terms.bv_or(at(0), at(1)),
            Op::BvXor => terms.bv_xor(at(0), at(1)),
            Op::BvNeg => terms.bv_neg(at(0)),
            Op::BvAdd => terms.bv_add(at(0), at(1)),
            Op::BvMul => terms.bv_mul(at(0), at(1)),
            Op::BvUdiv => terms.bv_udiv(at(0), at(1)),
            Op::BvUrem => terms.bv_urem(at(0), at(1)),
            Op::BvShl => terms.bv_shl(at(0), at(1)),
            Op::BvLshr => terms.bv_lshr(at(0), at(1)),
            Op::BvAshr => terms.bv_ashr(at(0), at(1)),
            Op::Concat => terms.bv_concat(at(0), at(1)),
            Op::Extract(low) => terms.bv_extract(at(0), low + width - 1, low),
            Op::SignExtend => terms.bv_sign_extend(at(0), width - formulas.width(operands[0])),
            Op::BvUlt => terms.bv_ult(at(0), at(1)),
            Op::BvSlt => terms.bv_slt(at(0), at(1)),
            Op::BvToInt => terms.bv_to_int(at(0)),
            Op::IntToBv => terms.int_to_bv(at(0), width),
            Op::Add => terms.add(all),
            Op::Mul => {
                let product = terms.mul(at(0), at(1));
                let Range { lo, hi } = terms.range(product);
                if lo.unsigned_abs().max(hi.unsigned_abs()).bit_len() > integers::MOST_BITS {
                    return Err(integers::too_wide());
                }
                product
            }
            op @ (Op::Div | Op::Mod) => euclidean(terms, op, at(0), at(1)),
            Op::LessOrEqual => terms.le(at(0), at(1)),
            Op::Length => terms.length(at(0)),
            Op::Join => {
                let joined: Option<String> = all.map(|part| terms.as_str(part)).collect();
                let joined = joined.filter(|joined| joined.len() <= MAX_STRING_LENGTH);
                terms.string(&joined.ok_or_else(|| not_constant("str.++"))?)
            }
            op @ (Op::StartsWith | Op::EndsWith | Op::Contains | Op::SortsBefore) => {
                string_test(terms, op, at(0), at(1))?
            }
            Op::InLanguage => {
                let regex =
                    languages::regex(formulas, operands[1], &|word| terms.as_str(done[&word]).map(String::from));
                terms.matches(at(0), Pattern::Regex(Arc::new(regex.map_err(Undecided::because)?)))
            }
            op => unreachable!("{op:?} has no term"),
        })
    }

    fn variable(&mut self, node: Node) -> Term {
        let variable = match self.formulas.sort(node) {
            Sort::Bool | Sort::RegLan => self.terms.bool_var(),
            Sort::BitVec(width) => self.terms.bv_var(width),
            Sort::String => self.terms.string_var(),
            Sort::Int => {
                let (low, high) = self.ranges.of(node);
                self.terms.int_var(low, high)
            }
            // Things are numbered as they first appear, so the nth variable needs no more than n numbers.
            Sort::Declared(sort) => {
                let earlier = *self.elements.entry(sort).and_modify(|count| *count += 1).or_default();
                self.terms.int_var(IBig::ZERO, earlier.into())
            }
        };
        self.applications.push((node, variable));
        variable
    }
}

fn not_constant(name: &str) -> Undecided {
    Undecided::because(format!("`{name}` is used on strings that are not constants, which jointly does not decide"))
}

/// The terms divide towards zero; the standard keeps the remainder non-negative.
fn euclidean(terms: &mut Terms, op: Op, dividend: Term, divisor: Term) -> Term {
    let (zero, remainder) = (terms.int(0), terms.rem(dividend, divisor));
    let (is_short, is_positive) = (terms.lt(remainder, zero), terms.lt(zero, divisor));
    let (truncated, step) =
        if op == Op::Mod { (remainder, divisor) } else { (terms.div(dividend, divisor), terms.int(-1)) };
    let back = terms.neg(step);
    let step = terms.ite(is_positive, step, back);
    let correction = terms.ite(is_short, step, zero);
    terms.add([truncated, correction])
}

fn string_test(terms: &mut Terms, op: Op, whole: Term, part: Term) -> Result<Term, Undecided> {
    let (name, pattern): (_, fn(String) -> Pattern) = match op {
        Op::StartsWith => ("str.prefixof", Pattern::Prefix),
        Op::EndsWith => ("str.suffixof", Pattern::Suffix),
        Op::Contains => ("str.contains", Pattern::Contains),
        _ => ("str.<", Pattern::Below),
    };
    terms.relate_strings(whole, part, pattern).ok_or_else(|| not_constant(name))
}
