//! Values, and assignments of them to variables.

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::Term;

/// What a term can stand for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A truth value.
    Bool(bool),
    /// An integer.
    Int(IBig),
    /// The bits of a bit-vector, as an unsigned number.
    BitVec(UBig),
    /// The index of an enum's value.
    Enum(u32),
    /// A string.
    String(String),
}

/// Values for some variables. The [`Evaluator`](super::Evaluator) gives the others their defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    values: FxHashMap<Term, Value>,
}

impl Model {
    /// Gives `variable` a value, in place of any that it had.
    pub fn set(&mut self, variable: Term, value: Value) {
        self.values.insert(variable, value);
    }

    /// The value that `variable` was given.
    pub fn get(&self, variable: Term) -> Option<&Value> {
        self.values.get(&variable)
    }
}

/// Merges in another model, or any pairs. The newcomers win.
impl Extend<(Term, Value)> for Model {
    fn extend<I: IntoIterator<Item = (Term, Value)>>(&mut self, values: I) {
        self.values.extend(values);
    }
}

impl FromIterator<(Term, Value)> for Model {
    fn from_iter<I: IntoIterator<Item = (Term, Value)>>(values: I) -> Self {
        Self { values: values.into_iter().collect() }
    }
}

/// The order is arbitrary, but the same in every run.
impl IntoIterator for Model {
    type Item = (Term, Value);
    type IntoIter = std::collections::hash_map::IntoIter<Term, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.values.into_iter()
    }
}
