//! Propositional satisfiability: literals, clauses and the engines that solve them.

mod engine;
mod lit;
mod varisat;

pub use engine::{Answer, ClauseSink, Engine};
pub use lit::{Lit, Var};
pub use varisat::Varisat;
