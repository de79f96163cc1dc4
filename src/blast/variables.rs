//! The solver variables that make up a term's variable, and the way back from them to values.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use smallvec::SmallVec;

use super::Encoder;
use crate::circuit::{Bit, Word, constant_word, exactly_one};
use crate::sat::{ClauseSink, Engine, Lit};
use crate::term::{Model, Sort, Term, Terms, Value};

/// One bit for each value propagates best, but past this size its linear cost in every variable and every equality
/// outweighs that.
const MAX_ONE_HOT: u32 = 64;

pub(super) fn is_one_hot(sort: Sort) -> bool {
    matches!(sort, Sort::Enum(2..=MAX_ONE_HOT))
}

/// The number of bits in the term's word.
pub(super) fn width(terms: &Terms, term: Term) -> usize {
    match terms.sort(term) {
        Sort::Bool => 1,
        Sort::Int => terms.range(term).span().bit_len(),
        Sort::BitVec(width) => width as usize,
        sort @ Sort::Enum(size) if is_one_hot(sort) => size as usize,
        Sort::Enum(size) => UBig::from(size - 1).bit_len(),
        Sort::String => panic!("strings are replaced before terms are blasted"),
    }
}

impl Encoder {
    /// The literals of `variable`, if any term given so far has mentioned it.
    ///
    /// An enum of up to 64 values has one for each value. Any other variable has the digits of a binary number, least
    /// significant first, which for an integer is its distance from the low end of its range.
    pub fn bits(&self, variable: Term) -> Option<Vec<Lit>> {
        self.words.contains(variable).then(|| self.lits(variable).collect())
    }

    /// The value of every variable mentioned so far, in the model that `engine` has just found.
    pub fn model(&self, terms: &Terms, engine: &impl Engine) -> Model {
        self.read_model(terms, |lit| engine.value(lit))
    }

    pub(super) fn read_model(&self, terms: &Terms, holds: impl Fn(Lit) -> bool) -> Model {
        let value = |variable: Term| {
            let mut ones = self.lits(variable).enumerate().filter(|&(_, lit)| holds(lit)).map(|(at, _)| at);
            let set = |mut number: UBig, position| {
                number.set_bit(position);
                number
            };
            match terms.sort(variable) {
                Sort::Bool => Value::Bool(ones.next().is_some()),
                Sort::Int => Value::Int(&terms.range(variable).lo + ones.fold(UBig::ZERO, set)),
                sort if is_one_hot(sort) => Value::Enum(ones.next().expect("one value is taken") as u32),
                Sort::Enum(_) => Value::Enum(ones.map(|position| 1 << position).sum()),
                Sort::BitVec(_) | Sort::String => Value::BitVec(ones.fold(UBig::ZERO, set)),
            }
        };
        self.variables.iter().map(|&variable| (variable, value(variable))).collect()
    }

    pub(super) fn lits(&self, variable: Term) -> impl Iterator<Item = Lit> {
        self.words.of(variable).iter().map(|&bit| self.circuit.input_literal(bit).expect("variables are inputs"))
    }

    /// Makes the inputs of a variable and confines them to its values, under no guard: other encodings rely on that.
    pub(super) fn variable(&mut self, terms: &Terms, variable: Term, sink: &mut impl ClauseSink) -> Word {
        let width = width(terms, variable);
        self.variables.push(variable);
        match terms.sort(variable) {
            Sort::Enum(2) => {
                let second = self.circuit.input(sink.new_input(false));
                Word::from_slice(&[!second, second])
            }
            // Preferring every value makes the solver take the first that is still open, in one decision.
            sort if is_one_hot(sort) => {
                let lits: SmallVec<[Lit; 16]> = (0..width).map(|_| sink.new_input(true).lit(true)).collect();
                exactly_one(&lits, sink);
                lits.iter().map(|lit| self.circuit.input(lit.var())).collect()
            }
            Sort::Enum(size) => self.binary(width, &UBig::ZERO, Some(UBig::from(size - 1)), sink),
            Sort::Int => {
                let range = terms.range(variable);
                self.binary(width, &(range.nearest_zero() - &range.lo).unsigned_abs(), Some(range.span()), sink)
            }
            Sort::Bool | Sort::BitVec(_) | Sort::String => self.binary(width, &UBig::ZERO, None, sink),
        }
    }

    /// Inputs are made most significant first, which is the order in which the solver first decides them.
    fn binary(&mut self, width: usize, preferred: &UBig, max: Option<UBig>, sink: &mut impl ClauseSink) -> Word {
        let mut word = Word::from_elem(Bit::FALSE, width);
        for position in (0..width).rev() {
            word[position] = self.circuit.input(sink.new_input(preferred.bit(position)));
        }
        if let Some(max) = max {
            let in_range = self.circuit.at_most(&word, &constant_word(&max, width));
            self.writer.require(None, in_range);
        }
        word
    }
}
