//! Propositional satisfiability: literals, clauses and the engines that solve them.

mod cdcl;
mod cnf;
mod engine;
mod lit;
mod proof;
mod varisat;

pub use cdcl::Solver;
pub use cnf::Cnf;
pub use engine::{Answer, ClauseSink, Engine};
pub use lit::{Lit, Var};
pub use proof::{Proof, Step};
pub use varisat::Varisat;
