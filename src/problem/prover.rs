//! Many small questions about one formula.

use crate::blast::Encoder;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Engine, Lit, Solver};
use crate::term::{Term, Terms};

/// A solver that holds one formula, and keeps what it learns from one question to the next.
pub struct Prover {
    solver: Solver,
    encoder: Encoder,
}

impl Prover {
    /// A prover for `formula` together with `background`.
    pub fn new(terms: &Terms, formula: Term, background: &[Term], budget: &Budget) -> Result<Self, Stop> {
        let (mut solver, mut encoder) = (Solver::default(), Encoder::default());
        for &term in background.iter().chain([&formula]) {
            encoder.assert(terms, term, None, &mut solver, budget)?;
        }
        Ok(Self { solver, encoder })
    }

    /// Whether the formula can hold together with all of `assumed`.
    pub fn allows(
        &mut self,
        terms: &Terms,
        assumed: impl IntoIterator<Item = Term>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let literal = |term| self.encoder.literal(terms, term, &mut self.solver, budget);
        let literals: Vec<Lit> = assumed.into_iter().map(literal).collect::<Result<_, _>>()?;
        Ok(self.solver.solve(&literals, budget)? == Answer::Sat)
    }
}
