//! The plain meaning of terms. Models are replayed through it, so it shares no code with the encoders.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::{Model, Op, Sort, Term, Terms, Value};

/// Evaluates terms under one model, each at most once.
///
/// A variable that the model leaves out is false, the integer of its range nearest 0, all zeros, the first value of
/// its enum, or the empty string.
pub struct Evaluator<'a> {
    terms: &'a Terms,
    model: &'a Model,
    known: FxHashMap<Term, Value>,
    stack: Vec<Term>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that has evaluated nothing yet.
    pub fn new(terms: &'a Terms, model: &'a Model) -> Self {
        Self { terms, model, known: FxHashMap::default(), stack: Vec::new() }
    }

    /// The value of `term`.
    pub fn value(&mut self, term: Term) -> Value {
        self.stack.push(term);
        while let Some(&next) = self.stack.last() {
            if self.known.contains_key(&next) {
                self.stack.pop();
                continue;
            }
            let depth = self.stack.len();
            self.stack.extend(self.terms.args(next).iter().filter(|arg| !self.known.contains_key(arg)));
            if self.stack.len() == depth {
                self.known.insert(next, self.apply(next));
                self.stack.pop();
            }
        }
        self.known[&term].clone()
    }

    /// Whether the Boolean `term` is true.
    pub fn holds(&mut self, term: Term) -> bool {
        self.value(term);
        self.bool(term)
    }

    /// The value of a term whose arguments are known.
    fn apply(&self, term: Term) -> Value {
        let terms = self.terms;
        let args = terms.args(term);
        let (bool, int, bits) =
            (|i: usize| self.bool(args[i]), |i: usize| self.int(args[i]), |i: usize| self.bits(args[i]));
        let mask = || UBig::ones(terms.bv_width(term) as usize);
        let wrap = |number: IBig| Value::BitVec((number & IBig::from(mask())).unsigned_abs());
        let distance = || usize::try_from(bits(1)).unwrap_or(usize::MAX).min(terms.bv_width(term) as usize);
        match terms.op(term) {
            Op::Var => self.model.get(term).cloned().unwrap_or_else(|| self.default(term)),
            Op::Constant => terms.constant(term).expect("a constant has a value"),
            Op::Not => Value::Bool(!bool(0)),
            Op::And => Value::Bool((0..args.len()).all(bool)),
            Op::Or => Value::Bool((0..args.len()).any(bool)),
            Op::Xor => Value::Bool(bool(0) != bool(1)),
            Op::Ite => self.known[&args[if bool(0) { 1 } else { 2 }]].clone(),
            Op::Eq => Value::Bool(self.known[&args[0]] == self.known[&args[1]]),
            Op::Is(index) => Value::Bool(self.index(args[0]) == index),
            Op::Select => self.known[&args[1 + self.index(args[0]) as usize]].clone(),
            Op::Le => Value::Bool(int(0) <= int(1)),
            Op::Add => Value::Int((0..args.len()).map(int).sum()),
            Op::Neg => Value::Int(-int(0)),
            Op::Mul => Value::Int(int(0) * int(1)),
            Op::Div | Op::Rem if int(1).is_zero() => Value::Int(IBig::ZERO),
            Op::Div => Value::Int(int(0) / int(1)),
            Op::Rem => Value::Int(int(0) % int(1)),
            Op::Count => Value::Int((0..args.len()).filter(|&i| bool(i)).count().into()),
            Op::BvNot => Value::BitVec(bits(0) ^ mask()),
            Op::BvAnd => Value::BitVec(bits(0) & bits(1)),
            Op::BvOr => Value::BitVec(bits(0) | bits(1)),
            Op::BvXor => Value::BitVec(bits(0) ^ bits(1)),
            Op::BvExtract(low) => Value::BitVec((bits(0) >> low as usize) & mask()),
            Op::BvConcat => Value::BitVec((bits(0) << terms.bv_width(args[1]) as usize) | bits(1)),
            Op::BvUle => Value::Bool(bits(0) <= bits(1)),
            Op::BvBit(index) => Value::Bool(bits(0).bit(index as usize)),
            Op::BvNeg => wrap(-IBig::from(bits(0).clone())),
            Op::BvAdd => Value::BitVec((0..args.len()).map(bits).sum::<UBig>() & mask()),
            Op::BvMul => Value::BitVec((bits(0) * bits(1)) & mask()),
            Op::BvUdiv => Value::BitVec(if bits(1).is_zero() { mask() } else { bits(0) / bits(1) }),
            Op::BvUrem => Value::BitVec(if bits(1).is_zero() { bits(0).clone() } else { bits(0) % bits(1) }),
            Op::BvShl => Value::BitVec((bits(0) << distance()) & mask()),
            Op::BvLshr => Value::BitVec(bits(0) >> distance()),
            Op::BvAshr => wrap(self.signed(args[0]) >> distance()),
            Op::BvSlt => Value::Bool(self.signed(args[0]) < self.signed(args[1])),
            Op::BvSignExtend => wrap(self.signed(args[0])),
            Op::BvToInt => Value::Int(bits(0).clone().into()),
            Op::IntToBv => wrap(int(0).clone()),
            Op::Matches(id) => Value::Bool(terms.pattern(id).is_match(self.text(args[0]))),
            Op::Length => Value::Int(self.text(args[0]).chars().count().into()),
        }
    }

    fn default(&self, variable: Term) -> Value {
        match self.terms.sort(variable) {
            Sort::Bool => Value::Bool(false),
            Sort::Int => Value::Int(self.terms.range(variable).nearest_zero()),
            Sort::BitVec(_) => Value::BitVec(UBig::ZERO),
            Sort::Enum(_) => Value::Enum(0),
            Sort::String => Value::String(String::new()),
        }
    }

    fn bool(&self, term: Term) -> bool {
        let Value::Bool(value) = self.known[&term] else { self.wrong_sort(term) };
        value
    }

    fn int(&self, term: Term) -> &IBig {
        let Value::Int(value) = &self.known[&term] else { self.wrong_sort(term) };
        value
    }

    fn bits(&self, term: Term) -> &UBig {
        let Value::BitVec(value) = &self.known[&term] else { self.wrong_sort(term) };
        value
    }

    fn signed(&self, term: Term) -> IBig {
        let (bits, width) = (self.bits(term), self.terms.bv_width(term) as usize);
        IBig::from(bits.clone()) - (IBig::from(bits.bit(width - 1)) << width)
    }

    fn index(&self, term: Term) -> u32 {
        let Value::Enum(value) = self.known[&term] else { self.wrong_sort(term) };
        value
    }

    fn text(&self, term: Term) -> &str {
        let Value::String(value) = &self.known[&term] else { self.wrong_sort(term) };
        value
    }

    fn wrong_sort(&self, term: Term) -> ! {
        panic!("{:?} is of the wrong sort for its use", self.known[&term])
    }
}
