//! The varisat crate as an engine: a second opinion that shares no code with ours.

use varisat::ExtendFormula;

use super::{Answer, ClauseSink, Engine, Lit, Var};
use crate::budget::{Budget, Stop};

/// The varisat solver. It heeds the budget only between calls.
#[derive(Default)]
pub struct Varisat {
    solver: varisat::Solver<'static>,
    model: Vec<bool>,
}

fn theirs(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.var().index(), lit.is_positive())).collect()
}

impl ClauseSink for Varisat {
    fn new_var(&mut self) -> Var {
        Var::from_index(self.solver.new_var().index())
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&theirs(clause));
    }
}

impl Engine for Varisat {
    fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        budget.check()?;
        self.solver.assume(&theirs(assumptions));
        if !self.solver.solve().expect("varisat fails only when it writes a proof") {
            let core = self.solver.failed_core().unwrap_or_default();
            return Ok(Answer::Unsat(core.iter().map(|l| Var::from_index(l.index()).lit(l.is_positive())).collect()));
        }
        self.model.clear();
        for lit in self.solver.model().unwrap_or_default() {
            self.model.resize(self.model.len().max(lit.index() + 1), false);
            self.model[lit.index()] = lit.is_positive();
        }
        Ok(Answer::Sat)
    }

    fn value(&self, lit: Lit) -> bool {
        self.model.get(lit.var().index()).copied().unwrap_or(false) == lit.is_positive()
    }
}
