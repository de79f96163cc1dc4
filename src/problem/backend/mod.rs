//! One-shot questions, put to a chosen engine, with answers that can be certified.

mod audit;
mod files;
mod question;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::{fmt, io};

use super::pieces::Pieces;
use super::split::{self, Item};
use crate::budget::{Budget, Stop};
use crate::drat::{self, Rejection};
use crate::sat::{Cnf, Lit, Solver, Splr, Varisat};
use crate::simplify::simplify;
use crate::term::{Evaluator, Model, Term, Terms};
pub(crate) use audit::Claims;
pub use audit::Uncertified;
use question::{Assertions, Question, Recorded};

/// A solver that a [`Backend`] can use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    /// Our own [`Solver`].
    #[default]
    Native,
    /// [`Varisat`].
    Varisat,
    /// [`Splr`], which finds no cores.
    Splr,
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Native => "native",
            Self::Varisat => "varisat",
            Self::Splr => "splr",
        })
    }
}

/// Who answers, and how the answer is vouched for. The default is the native solver, unchecked.
#[derive(Clone, Debug, Default)]
pub struct Backend {
    /// The solver.
    pub engine: EngineKind,
    /// Whether each "cannot" needs a checked proof, and each "can" is evaluated.
    pub certify: bool,
    /// Where the DRAT proof of a "cannot" goes. Only the native engine writes one.
    pub proof: Option<PathBuf>,
}

/// Why a [`Backend`] gives no answer.
#[derive(Debug, thiserror::Error)]
pub enum BackendError {
    /// The budget ran out, while solving or while certifying.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// An answer did not stand up to its check: a fault in a solver, never in the input.
    #[error("certification failed: {0}")]
    Disagreement(String),
    /// The proof could not be written.
    #[error("cannot write `{}`: {error}", path.display())]
    Unwritable {
        /// The file.
        path: PathBuf,
        /// The cause.
        error: io::Error,
    },
    /// The engine cannot do what was asked.
    #[error("the {engine} engine cannot {task}; use `--engine native`")]
    Unsupported {
        /// The engine.
        engine: EngineKind,
        /// What was asked, such as "write proofs".
        task: &'static str,
    },
}

impl From<Rejection> for BackendError {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Stopped(stop) => Self::Stopped(stop),
            Rejection::Unjustified(_) | Rejection::Unfinished => Self::Disagreement(rejection.to_string()),
        }
    }
}

impl Backend {
    /// The native solver, certified.
    pub const CERTIFYING: Self = Self { engine: EngineKind::Native, certify: true, proof: None };

    /// Whether answers are certified.
    pub fn certifies(&self) -> bool {
        self.certify
    }

    /// A model of all the `assertions`, or `None` if there is none. They hold no string terms.
    ///
    /// The clauses that a proof refutes are written beside it, with `.cnf` added to its name.
    pub fn decide(
        &self,
        terms: &mut Terms,
        assertions: &[Term],
        budget: &Budget,
    ) -> Result<Option<Model>, BackendError> {
        let simplified = simplify(terms, assertions, budget)?;
        let found = match self {
            Self { engine: EngineKind::Native, certify: false, proof: None } => {
                crate::blast::decide(terms, &simplified.assertions, budget)?
            }
            _ => self.answer(&Assertions(terms, &simplified.assertions), budget)?,
        };
        let Some(mut model) = found else { return Ok(None) };
        simplified.extend(terms, &mut model);
        if self.certify {
            check_model(terms, assertions, &model)?;
        }
        Ok(Some(model))
    }

    /// A value for each variable that satisfies `cnf`, or `None` if there is none.
    pub fn solve_cnf(&self, cnf: &Cnf, budget: &Budget) -> Result<Option<Vec<bool>>, BackendError> {
        let found = self.answer(cnf, budget)?;
        if let Some(values) = found.as_ref().filter(|_| self.certify) {
            check_values(cnf, values)?;
        }
        Ok(found)
    }

    /// Certifies that `cnf`, which was found unsatisfiable some other way, is so. No proof file is written.
    pub fn confirm_unsat(&self, cnf: &Cnf, budget: &Budget) -> Result<(), BackendError> {
        confirm(cnf, budget)
    }

    /// Asks the chosen engine, and does for a "cannot" what was asked for.
    fn answer<Q: Question>(&self, question: &Q, budget: &Budget) -> Result<Option<Q::Witness>, BackendError> {
        let found = match self.engine {
            EngineKind::Native if self.certify || self.proof.is_some() => return self.prove(question, budget),
            EngineKind::Native => question.ask(&mut Solver::default(), budget)?,
            engine if self.proof.is_some() => return Err(BackendError::Unsupported { engine, task: "write proofs" }),
            EngineKind::Varisat => question.ask(&mut Varisat::default(), budget)?,
            EngineKind::Splr => question.ask(&mut Splr::default(), budget)?,
        };
        if self.certify && found.is_none() {
            confirm(question, budget)?;
        }
        Ok(found)
    }

    /// Asks the native solver, recording a proof.
    fn prove<Q: Question>(&self, question: &Q, budget: &Budget) -> Result<Option<Q::Witness>, BackendError> {
        let mut recorded = Recorded { engine: Solver::with_proof(), cnf: Cnf::default() };
        if let found @ Some(_) = question.ask(&mut recorded, budget)? {
            return Ok(found);
        }
        let (cnf, proof) = (recorded.cnf, { recorded.engine }.take_proof());
        if self.certify {
            let stage = budget.progress().stage();
            budget.progress().enter("checking the proof");
            drat::check(&cnf, &proof, budget)?;
            budget.progress().enter(stage);
        }
        if let Some(path) = &self.proof {
            files::write(path, &proof, Q::MAKES_CLAUSES.then_some(&cnf))?;
        }
        Ok(None)
    }
}

/// Certifies that the `assertions`, which were found unable to hold some other way, cannot.
///
/// The proof is of one part of them that shares no variable with the rest, so the rest costs little.
pub fn confirm_conflict(terms: &Terms, assertions: &[Term], budget: &Budget) -> Result<(), BackendError> {
    let mut pieces = Pieces::with_model(terms, split::split(terms, Item::hard(assertions)), budget);
    let failed = pieces.nth_failed(0)?.ok_or_else(satisfiable_after_all)?;
    let part: Vec<Term> = pieces[failed].items.iter().map(|item| item.term).collect();
    confirm(&Assertions(terms, &part), budget)
}

fn confirm(question: &impl Question, budget: &Budget) -> Result<(), BackendError> {
    Backend::CERTIFYING.prove(question, budget)?.map_or(Ok(()), |_| Err(satisfiable_after_all()))
}

fn satisfiable_after_all() -> BackendError {
    BackendError::Disagreement("what was said to be unsatisfiable was satisfied when solved again".to_owned())
}

fn check_model(terms: &Terms, assertions: &[Term], model: &Model) -> Result<(), BackendError> {
    let mut evaluator = Evaluator::new(terms, model);
    none_broken("assertion", assertions.iter().position(|&term| !evaluator.holds(term)))
}

fn check_values(cnf: &Cnf, values: &[bool]) -> Result<(), BackendError> {
    let is_true = |lit: &Lit| values[lit.var().index()] == lit.is_positive();
    none_broken("clause", cnf.clauses().position(|clause| !clause.iter().any(is_true)))
}

fn none_broken(kind: &str, broken: Option<usize>) -> Result<(), BackendError> {
    broken.map_or(Ok(()), |index| Err(BackendError::Disagreement(format!("the model breaks {kind} {}", index + 1))))
}
