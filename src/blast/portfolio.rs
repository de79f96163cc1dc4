//! Decides a whole problem by whichever of three methods suits it: search, enumeration or decision diagrams.
//!
//! They take turns of growing length, counted in steps rather than time so that the answer is repeatable.

use rustc_hash::{FxHashMap, FxHashSet};

use super::variables::is_one_hot;
use super::{Encoder, abstraction};
use crate::budget::{Budget, Stop};
use crate::circuit::{Diagrams, Finding, Netlist};
use crate::sat::{Answer, Engine, Solver};
use crate::term::{Evaluator, Model, Term, Terms};

/// The conflicts in each turn of the search. After the last it has the problem to itself.
const TURNS: [u64; 5] = [250, 1000, 4000, 16_000, 64_000];
/// The conflicts that are spent on a weakened problem before the real one.
const WEAKENED_CONFLICTS: u64 = 10_000;
/// Enumeration is chosen once it costs no more than this many cells for each conflict of the turn.
const CELLS_PER_CONFLICT: u64 = 8000;

/// A model of all the `assertions`, or `None` if there is none. It writes no proof, as only the search could.
pub fn decide(terms: &mut Terms, assertions: &[Term], budget: &Budget) -> Result<Option<Model>, Stop> {
    if budget.conflict_limit().is_some() {
        return Portfolio::new(terms, assertions, budget)?.search(budget);
    }
    if let Some(weakened) = abstraction::weaken(terms, assertions) {
        match Portfolio::new(terms, &weakened, budget)?.search(&budget.with_conflict_limit(WEAKENED_CONFLICTS)) {
            Ok(None) => return Ok(None),
            Ok(Some(model)) => {
                let mut evaluator = Evaluator::new(terms, &model);
                if assertions.iter().all(|&term| evaluator.holds(term)) {
                    return Ok(Some(model));
                }
            }
            Err(Stop::ConflictLimit) => {}
            Err(stop) => return Err(stop),
        }
    }
    let mut portfolio = Portfolio::new(terms, assertions, budget)?;
    match portfolio.take_turns(budget) {
        Err(Stop::ConflictLimit) => portfolio.search(budget),
        outcome => outcome,
    }
}

/// The steps that `diagrams` get for each conflict of the search. Those that explode do so early in the circuit, so
/// the share grows with the part that is done.
fn steps_per_conflict(diagrams: &Diagrams, conflicts: u64) -> u64 {
    if conflicts == TURNS[0] { 20 } else { 3 + diagrams.progress().pow(2) / 100 }
}

/// Assertions as a circuit, whose clauses are written when the search first needs them.
struct Portfolio<'a> {
    terms: &'a Terms,
    encoder: Encoder,
    solver: Solver,
}

impl<'a> Portfolio<'a> {
    fn new(terms: &'a Terms, assertions: &[Term], budget: &Budget) -> Result<Self, Stop> {
        let (mut encoder, mut solver) = (Encoder::default(), Solver::default());
        let mut bits = Vec::with_capacity(assertions.len());
        for &term in assertions {
            bits.push(encoder.blast(terms, term, &mut solver, budget)?);
        }
        bits.into_iter().for_each(|bit| encoder.writer.require(None, bit));
        Ok(Self { terms, encoder, solver })
    }

    fn search(&mut self, budget: &Budget) -> Result<Option<Model>, Stop> {
        let Self { terms, encoder, solver } = self;
        encoder.writer.flush(&encoder.circuit, solver, budget)?;
        Ok((solver.solve(&[], budget)? == Answer::Sat).then(|| encoder.model(terms, solver)))
    }

    /// Ends with [`Stop::ConflictLimit`] if only the search is left to try.
    fn take_turns(&mut self, budget: &Budget) -> Result<Option<Model>, Stop> {
        let netlist = self.netlist().ok_or(Stop::ConflictLimit)?;
        let orders = [(0..netlist.inputs.len()).collect(), self.interleaved(&netlist)];
        let mut diagrams: Vec<_> = orders.into_iter().filter_map(|order| Diagrams::new(&netlist, order)).collect();
        for conflicts in TURNS {
            let finding = if netlist.enumeration_cost().is_some_and(|cost| cost <= conflicts * CELLS_PER_CONFLICT) {
                Some(netlist.enumerate(budget)?)
            } else {
                diagrams.iter_mut().find_map(|each| each.advance(conflicts * steps_per_conflict(each, conflicts)))
            };
            match finding {
                Some(Finding::Never) => return Ok(None),
                Some(Finding::Holds(values)) => return Ok(Some(self.model(&netlist, &values))),
                None => budget.check()?,
            }
            match self.search(&budget.with_conflict_limit(conflicts)) {
                Err(Stop::ConflictLimit) => {}
                outcome => return outcome,
            }
        }
        Err(Stop::ConflictLimit)
    }

    /// All that is required, unless some of it is said only in clauses.
    fn netlist(&self) -> Option<Netlist> {
        let Encoder { variables, circuit, writer, .. } = &self.encoder;
        let has_clauses = variables.iter().any(|&variable| is_one_hot(self.terms.sort(variable)));
        if has_clauses { None } else { Netlist::new(circuit, &writer.required().collect::<Vec<_>>()) }
    }

    /// The inputs by their place in their variables, lowest bits first, and Booleans last.
    fn interleaved(&self, netlist: &Netlist) -> Vec<usize> {
        let mut places = FxHashMap::default();
        for &variable in &self.encoder.variables {
            let is_flag = self.encoder.words.of(variable).len() == 1;
            places.extend(self.encoder.lits(variable).enumerate().map(|(place, lit)| (lit.var(), (is_flag, place))));
        }
        let mut order: Vec<usize> = (0..netlist.inputs.len()).collect();
        order.sort_by_cached_key(|&input| places[&netlist.inputs[input]]);
        order
    }

    /// Inputs outside the netlist do not matter, and are left clear.
    fn model(&self, netlist: &Netlist, values: &[bool]) -> Model {
        let set: FxHashSet<_> =
            netlist.inputs.iter().zip(values).filter_map(|(&var, &set)| set.then_some(var)).collect();
        self.encoder.read_model(self.terms, |lit| lit.is_positive() == set.contains(&lit.var()))
    }
}
