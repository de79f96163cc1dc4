//! One-shot questions, put to a chosen engine, with answers that can be certified.

use std::path::PathBuf;
use std::{fmt, io};

use crate::blast::Encoder;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, ClauseSink, Cnf, Engine, Solver, Splr, Var, Varisat};
use crate::term::{Model, Term, Terms};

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

impl Backend {
    /// Whether answers are certified.
    pub fn certifies(&self) -> bool {
        self.certify
    }

    /// A model of all the `assertions`, or `None` if there is none.
    pub fn decide(
        &self,
        terms: &mut Terms,
        assertions: &[Term],
        budget: &Budget,
    ) -> Result<Option<Model>, BackendError> {
        let (mut solver, mut encoder) = (Solver::default(), Encoder::default());
        for &term in assertions {
            encoder.assert(terms, term, None, &mut solver, budget)?;
        }
        Ok((solver.solve(&[], budget)? == Answer::Sat).then(|| encoder.model(terms, &solver)))
    }

    /// A value for each variable that satisfies `cnf`, or `None` if there is none.
    pub fn solve_cnf(&self, cnf: &Cnf, budget: &Budget) -> Result<Option<Vec<bool>>, BackendError> {
        Ok(match self.engine {
            EngineKind::Native => run(Solver::default(), cnf, budget),
            EngineKind::Varisat => run(Varisat::default(), cnf, budget),
            EngineKind::Splr => run(Splr::default(), cnf, budget),
        }?)
    }

    /// Certifies that `cnf`, which was found unsatisfiable some other way, is so.
    pub fn confirm_unsat(&self, cnf: &Cnf, budget: &Budget) -> Result<(), BackendError> {
        match run(Varisat::default(), cnf, budget)? {
            None => Ok(()),
            Some(_) => Err(BackendError::Disagreement("clauses said to be unsatisfiable have a model".to_owned())),
        }
    }
}

fn run(mut engine: impl Engine, cnf: &Cnf, budget: &Budget) -> Result<Option<Vec<bool>>, Stop> {
    (0..cnf.var_count()).for_each(|_| _ = ClauseSink::new_var(&mut engine));
    cnf.clauses().for_each(|clause| engine.add_clause(clause));
    let satisfiable = engine.solve(&[], budget)? == Answer::Sat;
    Ok(satisfiable.then(|| (0..cnf.var_count()).map(|var| engine.value(Var::from_index(var).lit(true))).collect()))
}
