//! The circuit for each operator, given the words of its arguments.

use dashu_int::{IBig, UBig};

use super::Words;
use super::variables::{is_one_hot, width};
use crate::circuit::{Bit, Circuit, Word, constant_word};
use crate::term::{Op, Sort, Term, Terms, Value};

/// Builds the word of a term that is not a variable and whose arguments have theirs.
pub(super) struct Gates<'a> {
    pub(super) terms: &'a Terms,
    pub(super) words: &'a Words,
    pub(super) circuit: &'a mut Circuit,
}

impl Gates<'_> {
    pub(super) fn word(&mut self, term: Term) -> Word {
        let (terms, words) = (self.terms, self.words);
        let args = terms.args(term);
        let arg = |position: usize| words.of(args[position]);
        let bits = args.iter().map(|&arg| words.bit(arg));
        let single = |bit: Bit| Word::from_slice(&[bit]);
        match terms.op(term) {
            Op::Constant => self.constant(term),
            Op::Not | Op::BvNot => arg(0).iter().map(|&bit| !bit).collect(),
            Op::And => single(self.circuit.all(bits)),
            Op::Or => single(self.circuit.any(bits)),
            Op::Xor | Op::BvXor => self.bitwise(arg(0), arg(1), Circuit::xor),
            Op::Ite => {
                let condition = words.bit(args[0]);
                self.choose(term, &[condition, !condition])
            }
            Op::Select if is_one_hot(terms.sort(args[0])) => self.choose(term, arg(0)),
            Op::Select => {
                let conditions = self.circuit.decode(arg(0), args.len() - 1);
                self.choose(term, &conditions)
            }
            Op::Is(index) if is_one_hot(terms.sort(args[0])) => single(arg(0)[index as usize]),
            Op::Is(index) => single(self.circuit.equal(arg(0), &constant_word(&index.into(), arg(0).len()))),
            Op::Eq => single(match terms.sort(args[0]) {
                Sort::Int => self.compare(args[0], args[1], Circuit::equal),
                sort if is_one_hot(sort) => self.circuit.select(arg(0), arg(1).iter().copied()),
                _ => self.circuit.equal(arg(0), arg(1)),
            }),
            Op::Le => single(self.compare(args[0], args[1], Circuit::at_most)),
            Op::Add => self.add(term),
            Op::Neg => self.negate(term),
            Op::Mul => self.multiply(term),
            Op::Div | Op::Rem => self.divide(term),
            Op::Count => super::count::in_binary(self.circuit, &bits.collect::<Word>()),
            Op::BvAnd => self.bitwise(arg(0), arg(1), Circuit::and),
            Op::BvOr => self.bitwise(arg(0), arg(1), Circuit::or),
            Op::BvExtract(low) | Op::BvBit(low) => Word::from_slice(&arg(0)[low as usize..][..width(terms, term)]),
            Op::BvConcat => words.pieces(terms, term).flat_map(|piece| words.of(piece)).copied().collect(),
            Op::BvUle => single(self.circuit.at_most(arg(0), arg(1))),
            Op::BvNeg => self.wrapping_sum(&[term]),
            Op::BvAdd => self.wrapping_sum(args),
            Op::BvMul => self.wrapping_product(args[0], args[1]),
            Op::BvUdiv => self.circuit.divide_wrapping(arg(0), arg(1)).0,
            Op::BvUrem => self.circuit.divide_wrapping(arg(0), arg(1)).1,
            Op::BvShl => self.circuit.shift_up(arg(0), arg(1)),
            Op::BvLshr => self.circuit.shift_down(arg(0), arg(1), Bit::FALSE),
            Op::BvAshr => self.circuit.shift_down(arg(0), arg(1), arg(0)[arg(0).len() - 1]),
            Op::BvSlt => single(self.circuit.signed_less(arg(0), arg(1))),
            Op::BvSignExtend => (0..width(terms, term)).map(|at| arg(0)[at.min(arg(0).len() - 1)]).collect(),
            Op::BvToInt => Word::from_slice(arg(0)),
            Op::IntToBv => self.distance_from(&IBig::ZERO, args[0], width(terms, term)),
            op @ (Op::Var | Op::Matches(_) | Op::Length) => unreachable!("{op:?} is not made of gates"),
        }
    }

    fn constant(&self, term: Term) -> Word {
        let width = width(self.terms, term);
        let number = match self.terms.constant(term) {
            Some(Value::Bool(value)) => UBig::from(value),
            Some(Value::Enum(index)) if is_one_hot(self.terms.sort(term)) => UBig::ONE << index as usize,
            Some(Value::Enum(index)) => UBig::from(index),
            Some(Value::BitVec(value)) => value,
            // An integer constant is at the low end of its range.
            _ => UBig::ZERO,
        };
        constant_word(&number, width)
    }

    fn bitwise(&mut self, a: &[Bit], b: &[Bit], gate: fn(&mut Circuit, Bit, Bit) -> Bit) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self.circuit, a, b)).collect()
    }

    /// The word of an if-then-else or a selection, given the condition of each case.
    fn choose(&mut self, term: Term, conditions: &[Bit]) -> Word {
        let (terms, width) = (self.terms, width(self.terms, term));
        let mut cases = Vec::with_capacity(conditions.len() * width);
        for &case in &terms.args(term)[1..] {
            if terms.sort(term) == Sort::Int {
                cases.extend(self.distance_from(&terms.range(term).lo, case, width));
            } else {
                cases.extend_from_slice(self.words.of(case));
            }
        }
        (0..width).map(|at| self.circuit.select(conditions, cases[at..].iter().step_by(width).copied())).collect()
    }
}
