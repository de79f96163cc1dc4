//! The splr crate as an engine, for plain satisfiability.

use splr::{Certificate, Config, SolveIF, SolverError};

use super::detached::Detached;
use super::{Answer, ClauseSink, Cnf, Engine, Lit, Var};
use crate::budget::{Budget, Stop};

/// The splr solver. It is not incremental: each call starts afresh, and its core is all the assumptions. It cannot be
/// interrupted either, so after a [`Stop`] its thread works on unheard. It knows no conflict limit.
#[derive(Default)]
pub struct Splr {
    cnf: Cnf,
    model: Vec<i32>,
}

/// A model, as one DIMACS literal for each variable up to the last that is mentioned.
fn solve(clauses: Vec<Vec<i32>>) -> Option<Vec<i32>> {
    // Left alone, splr gives up after 5,000 seconds. The budget is what limits time here.
    let config = Config { c_timeout: f64::from(u32::MAX), ..Config::default() };
    match splr::Solver::try_from((config, clauses.as_slice())).map_or_else(|early| early, |mut solver| solver.solve()) {
        Ok(Certificate::SAT(model)) => Some(model),
        Ok(Certificate::UNSAT) | Err(SolverError::EmptyClause) => None,
        Err(error) => panic!("splr failed: {error}"),
    }
}

impl ClauseSink for Splr {
    fn new_var(&mut self) -> Var {
        self.cnf.new_var()
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.add_clause(clause);
    }
}

impl Engine for Splr {
    fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        budget.check()?;
        let clauses = self.cnf.clauses().chain(assumptions.chunks(1));
        let clauses = clauses.map(|clause| clause.iter().map(|lit| lit.to_dimacs()).collect()).collect();
        let Some(model) = Detached::spawn(|| solve).ask(clauses, budget)?.0 else {
            return Ok(Answer::Unsat(assumptions.to_vec()));
        };
        self.model = model;
        Ok(Answer::Sat)
    }

    fn value(&self, lit: Lit) -> bool {
        self.model.get(lit.var().index()).is_some_and(|&number| number > 0) == lit.is_positive()
    }
}
