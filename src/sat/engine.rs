//! What the rest of the crate asks of a solver.

use super::{Lit, Var};
use crate::budget::{Budget, Stop};

/// Anything that clauses can be written to.
pub trait ClauseSink {
    /// A fresh variable. Numbers are consecutive from 0.
    fn new_var(&mut self) -> Var;

    /// Adds a clause for good. It may be empty, repeat literals or be a tautology.
    fn add_clause(&mut self, clause: &[Lit]);

    /// A fresh variable that stands for a value of the problem rather than for a gate. Until conflicts teach it
    /// better, the native solver decides these first, oldest first, starting with the `preferred` value.
    fn new_input(&mut self, preferred: bool) -> Var {
        let _ = preferred;
        self.new_var()
    }

    /// A fresh variable meant for assumptions, which switches clauses on.
    fn new_selector(&mut self) -> Var {
        self.new_var()
    }
}

/// The outcome of a finished solver call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The clauses and assumptions hold together; [`Engine::value`] gives the model.
    Sat,
    /// They do not. These assumptions suffice for that, and need not be minimal.
    Unsat(Vec<Lit>),
}

/// An incremental solver: clauses and calls may alternate freely.
pub trait Engine: ClauseSink {
    /// Decides the clauses with `assumptions` taken as true for this call. The engine stays usable after a [`Stop`].
    fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop>;

    /// The literal's value in the model. Valid from [`Answer::Sat`] until the next clause or call.
    fn value(&self, lit: Lit) -> bool;

    /// Suggests that the next search try making `lit` true first.
    fn prefer(&mut self, lit: Lit) {
        let _ = lit;
    }
}
