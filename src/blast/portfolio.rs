//! Decides a whole problem by whichever of three methods suits it: search, enumeration or decision diagrams.
//!
//! They take turns of growing length, counted in steps rather than time so that the answer is repeatable.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Encoder;
use super::variables::is_one_hot;
use crate::budget::{Budget, Stop};
use crate::circuit::{Diagrams, Finding, Netlist};
use crate::sat::{Answer, Engine, Solver};
use crate::term::{Model, Term, Terms};

/// The conflicts in each turn of the search. After the last it has the problem to itself.
const TURNS: [u64; 5] = [250, 1000, 4000, 16_000, 64_000];
/// What enumeration and each order of diagrams may spend for each conflict of the search.
const CELLS_PER_CONFLICT: u64 = 8000;
const STEPS_PER_CONFLICT: u64 = 40;

/// A model of all the `assertions`, or `None` if there is none. Only the search could write a proof, so there is none.
pub fn decide(terms: &Terms, assertions: &[Term], budget: &Budget) -> Result<Option<Model>, Stop> {
    let (mut encoder, mut solver) = (Encoder::default(), Solver::default());
    for &term in assertions {
        let bit = encoder.blast(terms, term, &mut solver, budget)?;
        encoder.writer.require(None, bit);
    }
    if let Some(netlist) = encoder.netlist(terms).filter(|_| budget.conflict_limit().is_none()) {
        let orders = [(0..netlist.inputs.len()).collect(), encoder.interleaved(&netlist)];
        let mut diagrams: Vec<_> = orders.into_iter().filter_map(|order| Diagrams::new(&netlist, order)).collect();
        for conflicts in TURNS {
            let finding = if netlist.enumeration_cost().is_some_and(|cost| cost <= conflicts * CELLS_PER_CONFLICT) {
                Some(netlist.enumerate(budget)?)
            } else {
                diagrams.iter_mut().find_map(|diagrams| diagrams.advance(conflicts * STEPS_PER_CONFLICT))
            };
            match finding {
                Some(Finding::Never) => return Ok(None),
                Some(Finding::Holds(values)) => {
                    let set: FxHashSet<_> =
                        netlist.inputs.iter().zip(values).filter_map(|(var, set)| set.then_some(*var)).collect();
                    return Ok(Some(encoder.read_model(terms, |lit| lit == lit.var().lit(set.contains(&lit.var())))));
                }
                None => {}
            }
            match encoder.search(terms, &mut solver, &budget.with_conflict_limit(conflicts)) {
                Err(Stop::ConflictLimit) => {}
                outcome => return outcome,
            }
        }
    }
    encoder.search(terms, &mut solver, budget)
}

impl Encoder {
    fn search(&mut self, terms: &Terms, solver: &mut Solver, budget: &Budget) -> Result<Option<Model>, Stop> {
        self.writer.flush(&self.circuit, solver, budget)?;
        Ok((solver.solve(&[], budget)? == Answer::Sat).then(|| self.model(terms, solver)))
    }

    /// All that is required so far, unless some of it is said only in clauses.
    fn netlist(&self, terms: &Terms) -> Option<Netlist> {
        let has_clauses = self.variables.iter().any(|&variable| is_one_hot(terms.sort(variable)));
        if has_clauses { None } else { Netlist::new(&self.circuit, &self.writer.required().collect::<Vec<_>>()) }
    }

    /// The inputs by their place in their variables, lowest bits first, and Booleans last.
    fn interleaved(&self, netlist: &Netlist) -> Vec<usize> {
        let mut places = FxHashMap::default();
        for &variable in &self.variables {
            let is_flag = self.words.of(variable).len() == 1;
            places.extend(self.lits(variable).enumerate().map(|(place, lit)| (lit.var(), (is_flag, place))));
        }
        let mut order: Vec<usize> = (0..netlist.inputs.len()).collect();
        order.sort_by_key(|&input| places[&netlist.inputs[input]]);
        order
    }
}
