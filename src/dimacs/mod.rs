//! DIMACS files: satisfiability, minimal cores, correction sets and MaxSAT, answered as the competitions ask.
//!
//! ```
//! use jointly::dimacs::{self, Question, Verdict};
//! use jointly::{budget::Budget, problem::Backend};
//!
//! let formula = dimacs::read(b"p cnf 2 3\n1 0\n1 2 0\n-1 0\n", None)?;
//! let mut out = Vec::new();
//! let verdict = dimacs::answer(formula, Question::Core, &Backend::default(), &Budget::default(), &mut out)?;
//! assert_eq!(verdict, Verdict::Unsatisfiable);
//! assert_eq!(out, b"s UNSATISFIABLE\nv 1 3 0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod certify;
mod formula;
mod print;
mod read;
mod scan;
#[cfg(test)]
mod tests;

pub use answer::{Error, Question, answer};
pub use formula::Formula;
pub use print::Verdict;
pub use read::read;
pub use scan::SyntaxError;
