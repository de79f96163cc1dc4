//! The varisat crate as an engine: a second opinion that shares no code with ours.

use varisat::CnfFormula;

use super::detached::Detached;
use super::{Answer, ClauseSink, Cnf, Engine, Lit, Var};
use crate::budget::{Budget, Stop};

/// The varisat solver. It cannot be interrupted, so after a [`Stop`] its thread works on unheard, and the next call
/// starts afresh. It knows no conflict limit.
#[derive(Default)]
pub struct Varisat {
    cnf: Cnf,
    /// The thread, and how many clauses it has been given.
    running: Option<(Detached<Call, Reply>, usize)>,
    model: Vec<bool>,
}

/// New clauses, and assumptions.
type Call = (CnfFormula, Vec<varisat::Lit>);
/// A model, or a core.
type Reply = Result<Vec<varisat::Lit>, Vec<varisat::Lit>>;

fn theirs(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.var().index(), lit.is_positive())).collect()
}

fn start() -> impl FnMut(Call) -> Reply {
    let mut solver = varisat::Solver::new();
    move |(clauses, assumptions)| {
        solver.add_formula(&clauses);
        if allows(&mut solver, &assumptions) {
            return Ok(solver.model().unwrap_or_default());
        }
        // Varisat 0.2.2 leaves stale flags behind when it analyses failed assumptions, and a later core may then
        // lack members. All the assumptions together are always a core.
        let mut core = solver.failed_core().unwrap_or_default().to_vec();
        core.sort_unstable();
        core.dedup();
        Err(if allows(&mut solver, &core) { assumptions } else { core })
    }
}

fn allows(solver: &mut varisat::Solver, assumptions: &[varisat::Lit]) -> bool {
    solver.assume(assumptions);
    solver.solve().expect("varisat fails only when it writes a proof")
}

impl ClauseSink for Varisat {
    fn new_var(&mut self) -> Var {
        self.cnf.new_var()
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.add_clause(clause);
    }
}

impl Engine for Varisat {
    fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        budget.check()?;
        let (thread, given) = self.running.take().unwrap_or_else(|| (Detached::spawn(start), 0));
        let clauses = CnfFormula::from((given..self.cnf.clause_count()).map(|index| theirs(self.cnf.clause(index))));
        let (reply, thread) = thread.ask((clauses, theirs(assumptions)), budget)?;
        self.running = Some((thread, self.cnf.clause_count()));
        Ok(match reply {
            Ok(model) => {
                self.model = vec![false; self.cnf.var_count()];
                model.iter().for_each(|lit| self.model[lit.index()] = lit.is_positive());
                Answer::Sat
            }
            Err(core) => Answer::Unsat(core.iter().map(|l| Var::from_index(l.index()).lit(l.is_positive())).collect()),
        })
    }

    fn value(&self, lit: Lit) -> bool {
        self.model.get(lit.var().index()).copied().unwrap_or(false) == lit.is_positive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Left to itself, varisat blames only `2` in the last call.
    #[test]
    fn an_earlier_failure_does_not_spoil_a_core() {
        let lits = |numbers: &[i32]| numbers.iter().map(|&number| Lit::from_dimacs(number)).collect::<Vec<_>>();
        let mut varisat = Varisat::default();
        (0..4).for_each(|_| _ = varisat.new_var());
        let mut call = |clause, assumed| {
            varisat.add_clause(&lits(clause));
            varisat.solve(&lits(assumed), &Budget::default()).unwrap()
        };
        assert_eq!(call(&[-3], &[3]), Answer::Unsat(lits(&[3])));
        assert_eq!(call(&[1], &[]), Answer::Sat);
        let Answer::Unsat(core) = call(&[-4, 2, 3], &[-2, 2, 1]) else { panic!("2 and -2 cannot both hold") };
        assert!(lits(&[2, -2]).iter().all(|lit| core.contains(lit)), "{core:?}");
    }
}
