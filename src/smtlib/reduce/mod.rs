//! From a script's assertions to finite terms: quantifiers, then functions, then unbounded integers are reduced away.
//!
//! The result is exact for every subset of the assertions, unless it carries a [`Doubt`].

mod applications;
mod axiom;
mod functions;
mod integers;
mod quantifiers;
mod translate;

use std::ops::RangeInclusive;

use super::formula::{Formulas, Node, Op, Sort, Value};
use super::model::Model;
use crate::budget::{Budget, Stop};
use crate::strings::{self, LowerError, Lowered};
use crate::term::{self, Evaluator, Term, Terms};

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Undecided {
    Stopped(Stop),
    Incomplete(String),
}

impl Undecided {
    pub fn because(reason: impl Into<String>) -> Self {
        Self::Incomplete(reason.into())
    }
}

impl From<Stop> for Undecided {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// An answer for the finite terms that need not be the answer for the script, and why.
#[derive(Clone, Copy, Debug)]
pub(super) enum Doubt {
    OfSat(&'static str),
    OfUnsat(&'static str),
}

impl Doubt {
    pub fn reason(self) -> &'static str {
        let (Self::OfSat(reason) | Self::OfUnsat(reason)) = self;
        reason
    }
}

struct Reduction {
    roots: Vec<Node>,
    /// What quantifiers and functions mean. These can always hold together.
    lemmas: Vec<Node>,
    doubts: Vec<Doubt>,
}

impl Reduction {
    fn all(&self) -> Vec<Node> {
        [&self.roots[..], &self.lemmas].concat()
    }

    fn cone(&self, formulas: &Formulas) -> Vec<Node> {
        formulas.cone(&self.all(), |_| true)
    }
}

/// Assertions as finite terms.
pub(super) struct Reduced {
    pub terms: Terms,
    /// The fixed assertions and everything that the reductions added.
    pub hard: Vec<Term>,
    /// The other assertions, in order.
    pub soft: Vec<Term>,
    pub doubts: Vec<Doubt>,
    /// What a model must make true.
    replay: Vec<Node>,
    applications: Vec<(Node, Term)>,
    strings: Lowered,
}

/// Reduces assertions of which the `fixed` ones hold in every question to come, and any of the `soft` ones may not.
pub(super) fn reduce(
    formulas: &mut Formulas,
    fixed: &[Node],
    soft: &[Node],
    budget: &Budget,
) -> Result<Reduced, Undecided> {
    let mut reduction = Reduction { roots: [soft, fixed].concat(), lemmas: Vec::new(), doubts: Vec::new() };
    quantifiers::eliminate(formulas, &mut reduction, budget)?;
    let replay = reduction.all();
    functions::add_congruence(formulas, &mut reduction, budget)?;
    if singles_out_surrogates(formulas, &reduction) {
        reduction.doubts.push(Doubt::OfUnsat("the strings may need surrogates, which jointly does not decide"));
    }
    let stated = reduction.roots[soft.len()..].to_vec();
    let ranges = integers::ranges(formulas, &mut reduction, &stated)?;
    let translate::Translation { mut terms, roots, applications } =
        translate::translate(formulas, &reduction, &ranges, budget)?;
    let strings = strings::lower(&mut terms, &roots, budget).map_err(|error| match error {
        LowerError::Stopped(stop) => Undecided::Stopped(stop),
        LowerError::TooComplex { patterns, .. } => {
            Undecided::because(format!("the {patterns} tests on one string combine in more ways than the limit allows"))
        }
    })?;
    if strings.is_cut_short() {
        reduction.doubts.push(Doubt::OfUnsat("a string may need more than the limit of 65535 characters"));
    }
    let (soft, fixed) = strings.roots.split_at(soft.len());
    let (hard, soft) = ([fixed, &strings.domain].concat(), soft.to_vec());
    Ok(Reduced { terms, hard, soft, doubts: reduction.doubts, replay, applications, strings })
}

/// The standard's alphabet has the surrogates and ours does not. The 2,048 characters on either side can stand in for
/// them, unless constants cut into both.
fn singles_out_surrogates(formulas: &Formulas, reduction: &Reduction) -> bool {
    let cone = reduction.cone(formulas);
    let is_ordered = cone.iter().any(|&node| matches!(formulas.op(node), Op::ReRange | Op::SortsBefore));
    let mentions = |side: RangeInclusive<char>| {
        let is_in = |value: &Value| matches!(value, Value::String(text) if text.chars().any(|c| side.contains(&c)));
        cone.iter().filter_map(|&node| formulas.value(node)).any(is_in)
    };
    is_ordered && mentions('\u{D000}'..='\u{D7FF}') && mentions('\u{E000}'..='\u{E7FF}')
}

impl Reduced {
    /// The script's model for a model of all the terms, if the plain evaluator agrees that it is one.
    pub fn replayed(&self, formulas: &Formulas, mut found: term::Model) -> Option<Model> {
        self.strings.decode(&self.terms, &mut found);
        let mut evaluator = Evaluator::new(&self.terms, &found);
        let value = |&(node, term): &(Node, Term)| {
            let value = match (evaluator.value(term), formulas.sort(node)) {
                (term::Value::Int(number), Sort::Declared(_)) => Value::Element(number.try_into().unwrap_or(0)),
                (term::Value::Int(number), _) => Value::Int(number),
                (term::Value::Bool(value), _) => Value::Bool(value),
                (term::Value::BitVec(bits), _) => Value::Bits(bits),
                (term::Value::String(text), _) => Value::String(text.into()),
                (term::Value::Enum(_), _) => unreachable!("no sort of a script becomes an enum"),
            };
            (node, value)
        };
        let mut model = Model::new(formulas, self.applications.iter().map(value));
        self.replay.iter().all(|&root| model.value(formulas, root).is_true()).then_some(model)
    }
}
