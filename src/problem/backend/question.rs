//! The two things that can be put to an engine: clauses and terms.

use crate::blast::Encoder;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, ClauseSink, Cnf, Engine, Lit, Var};
use crate::term::{Model, Term, Terms};

/// Something that is satisfiable or not.
pub(super) trait Question {
    type Witness;

    /// Whether the clauses are made here, so that a proof is of no use without them.
    const MAKES_CLAUSES: bool;

    /// Loads the question into an empty engine, and solves it.
    fn ask(&self, engine: &mut impl Engine, budget: &Budget) -> Result<Option<Self::Witness>, Stop>;
}

impl Question for Cnf {
    type Witness = Vec<bool>;

    const MAKES_CLAUSES: bool = false;

    fn ask(&self, engine: &mut impl Engine, budget: &Budget) -> Result<Option<Vec<bool>>, Stop> {
        let variables: Vec<Var> = (0..self.var_count()).map(|_| engine.new_var()).collect();
        self.clauses().for_each(|clause| engine.add_clause(clause));
        let satisfiable = engine.solve(&[], budget)? == Answer::Sat;
        Ok(satisfiable.then(|| variables.into_iter().map(|var| engine.value(var.lit(true))).collect()))
    }
}

/// Terms that must all hold.
pub(super) struct Assertions<'a>(pub &'a Terms, pub &'a [Term]);

impl Question for Assertions<'_> {
    type Witness = Model;

    const MAKES_CLAUSES: bool = true;

    fn ask(&self, engine: &mut impl Engine, budget: &Budget) -> Result<Option<Model>, Stop> {
        let (Self(terms, assertions), mut encoder) = (self, Encoder::default());
        assertions.iter().try_for_each(|&term| encoder.assert(terms, term, None, engine, budget))?;
        Ok((engine.solve(&[], budget)? == Answer::Sat).then(|| encoder.model(terms, engine)))
    }
}

/// An engine, and a copy of the clauses that it was given.
pub(super) struct Recorded<E> {
    pub engine: E,
    pub cnf: Cnf,
}

impl<E: Engine> ClauseSink for Recorded<E> {
    fn new_var(&mut self) -> Var {
        self.cnf.new_var();
        self.engine.new_var()
    }

    fn new_input(&mut self, preferred: bool) -> Var {
        self.cnf.new_var();
        self.engine.new_input(preferred)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.add_clause(clause);
        self.engine.add_clause(clause);
    }
}

impl<E: Engine> Engine for Recorded<E> {
    fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Result<Answer, Stop> {
        self.engine.solve(assumptions, budget)
    }

    fn value(&self, lit: Lit) -> bool {
        self.engine.value(lit)
    }
}
