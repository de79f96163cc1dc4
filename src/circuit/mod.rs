//! And-inverter graphs, arithmetic and counting on them, and their translation to CNF.
//!
//! Beside the two-input and, the graph has a few gates that and-gates could spell, but only with more variables and
//! clauses in one polarity or the other. Each gate, true or false, is a conjunction of two-literal clauses over its
//! operands; that is all that the [`CnfWriter`] knows of them.
//!
//! A [`Netlist`] can also be decided with no clauses, by enumeration or by [`Diagrams`].

mod arithmetic;
mod cnf;
mod columns;
mod counting;
mod diagram;
mod enumerate;
mod gates;
mod graph;
mod netlist;
#[cfg(test)]
mod tests;
mod wrapping;

pub use arithmetic::{Number, Word, constant_word, significant};
pub use cnf::{CnfWriter, exactly_one};
pub use columns::Columns;
pub use diagram::Diagrams;
pub use graph::{Bit, Circuit};
pub use netlist::{Finding, Netlist};
