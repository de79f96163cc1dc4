//! Models that look as if a person had chosen them.

use dashu_int::IBig;

use super::encoded::Encoded;
use super::split::Item;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Engine};
use crate::term::{Evaluator, Model, Sort, Term, Terms, Value};

/// Looks are worth only a little time: this many questions to the solver, of this many conflicts each.
const MOST_QUESTIONS: usize = 400;
const MOST_CONFLICTS: u64 = 100;

/// Improves a `model` of the `assertions`. One variable after another, as far as a little effort goes, becomes false,
/// the earliest of its values or the number nearest to zero that the earlier variables allow.
pub fn plainest(terms: &mut Terms, assertions: &[Term], model: Model, budget: &Budget) -> Model {
    let mut variables = terms.cone(assertions);
    variables.retain(|&term| terms.is_var(term));
    variables.sort_unstable_by_key(|term| term.index());
    let budget = &budget.with_conflict_limit(MOST_CONFLICTS);
    let Ok(solver) = Encoded::new(terms, Item::hard(assertions), budget) else { return model };
    let mut search = Search { terms, budget, solver, model, questions: 0 };
    // Whatever ends the search, its latest model is a true one.
    let _ = variables.into_iter().try_for_each(|variable| search.settle(variable));
    search.model
}

struct Search<'a> {
    terms: &'a mut Terms,
    budget: &'a Budget,
    solver: Encoded,
    model: Model,
    questions: usize,
}

impl Search<'_> {
    fn settle(&mut self, variable: Term) -> Result<(), Stop> {
        match self.terms.sort(variable) {
            Sort::Bool => {
                let is_false = self.terms.not(variable);
                self.grant(is_false)?;
            }
            Sort::Enum(size) => {
                for index in 0..size {
                    let is_this = self.terms.is(variable, index);
                    if self.grant(is_this)? {
                        break;
                    }
                }
            }
            Sort::Int => self.settle_number(variable)?,
            Sort::BitVec(_) | Sort::String => {}
        }
        Ok(())
    }

    /// Bisects between the plainest value and the current one.
    fn settle_number(&mut self, variable: Term) -> Result<(), Stop> {
        let plainest = self.terms.range(variable).nearest_zero();
        let (mut refused, mut trial) = (None::<IBig>, plainest.clone());
        loop {
            let (low, high) = if trial < plainest { (&trial, &plainest) } else { (&plainest, &trial) };
            let (low, high) = (self.terms.int(low.clone()), self.terms.int(high.clone()));
            let within = [self.terms.le(low, variable), self.terms.le(variable, high)];
            let within = self.terms.and(within);
            if !self.grant(within)? {
                refused = Some(trial);
            }
            let (Some(refused), Value::Int(current)) =
                (&refused, Evaluator::new(self.terms, &self.model).value(variable))
            else {
                return Ok(());
            };
            trial = refused + (&current - refused) / 2;
            if trial == *refused {
                let current = self.terms.int(current);
                let stays = self.terms.eq(variable, current);
                return self.grant(stays).map(drop);
            }
        }
    }

    /// Makes `wish` hold from now on, if it can.
    fn grant(&mut self, wish: Term) -> Result<bool, Stop> {
        let Encoded { encoder, engine, .. } = &mut self.solver;
        if !Evaluator::new(self.terms, &self.model).holds(wish) {
            self.questions += 1;
            if self.questions > MOST_QUESTIONS {
                return Err(Stop::ConflictLimit);
            }
            let literal = encoder.literal(self.terms, wish, engine, self.budget)?;
            if engine.solve(&[literal], self.budget)? != Answer::Sat {
                return Ok(false);
            }
            self.model = encoder.model(self.terms, engine);
        }
        encoder.assert(self.terms, wish, None, engine, self.budget)?;
        Ok(true)
    }
}
