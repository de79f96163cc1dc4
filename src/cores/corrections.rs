//! Minimal correction sets, cheapest first.
//!
//! The search is OLL (Morgado, Dodaro and Marques-Silva, "Core-guided MaxSAT with soft cardinality constraints").
//! Every core must lose a member, so its lightest weight is paid at once and taken off each member; a counter then
//! charges the same again for each further member lost. When all literals that still have weight can hold, their
//! models are exactly the cheapest corrections. Each one listed is blocked with its supersets, which keeps the
//! cores valid and makes the next cheapest minimal too.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::find_core;
use super::shrink::{prefix_covering, shrink};
use super::totalizer::Totalizer;
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, Engine, Lit};

/// Trimming a core costs a model for each member, so longer ones are used as they are.
const LONGEST_TRIMMED: usize = 100;
/// The solver conflicts that one step of trimming may use.
const TRIMMING_CONFLICTS: u64 = 1000;

/// Lists minimal correction sets by total weight, then by size, then keeping the earliest selector that differs.
///
/// It owns the engine because the clauses it adds change which selectors can be left out.
pub struct Corrections<E> {
    engine: E,
    /// The selectors in their order, then the counters' bounds.
    softs: Vec<Soft>,
    selector_count: usize,
    positions: FxHashMap<Lit, usize>,
    counters: Vec<Totalizer>,
    /// Bounds that are owed weight. Holding them back until the rest can hold yields disjoint, smaller cores (Berg
    /// and Järvisalo, "Weight-aware core extraction").
    deferred: Vec<(Bound, u128)>,
    /// What every correction is proved to cost.
    paid: u128,
    /// The set last returned. It is blocked at the next call, so that its model stays readable until then.
    listed: Option<Vec<Lit>>,
}

/// A literal whose falsehood costs `weight` more than has been paid.
struct Soft {
    lit: Lit,
    weight: u128,
    bound: Option<Bound>,
}

/// "At most `lost` of this counter's members are lost."
#[derive(Clone, Copy)]
struct Bound {
    counter: usize,
    lost: usize,
}

impl<E: Engine> Corrections<E> {
    /// Prepares to list the correction sets of distinct `selectors`, each with the cost of giving it up.
    pub fn new(engine: E, selectors: &[(Lit, impl Into<u128> + Copy)]) -> Self {
        // One unit more per member breaks ties by size, and makes a member of weight zero worth keeping.
        let scale = selectors.len() as u128 + 1;
        let scaled: Vec<_> = selectors.iter().map(|&(lit, weight)| (lit, weight.into() * scale + 1)).collect();
        Self::unordered(engine, &scaled)
    }

    /// Prepares for [`least_cost`](Self::least_cost), which is quicker for breaking no ties.
    pub fn unordered(engine: E, selectors: &[(Lit, impl Into<u128> + Copy)]) -> Self {
        Self {
            engine,
            softs: selectors.iter().map(|&(lit, weight)| Soft { lit, weight: weight.into(), bound: None }).collect(),
            paid: 0,
            selector_count: selectors.len(),
            positions: selectors.iter().enumerate().map(|(position, &(lit, _))| (lit, position)).collect(),
            counters: Vec::new(),
            deferred: Vec::new(),
            listed: None,
        }
    }

    /// The engine. After [`next_cheapest`](Self::next_cheapest) it holds a model of all the selectors that were kept.
    pub fn engine(&self) -> &E {
        &self.engine
    }

    /// Pays for a core. Passing those that are already known spares the search for them.
    pub fn add_core(&mut self, core: &[Lit]) {
        let weights = core.iter().map(|lit| self.softs[self.positions[lit]].weight);
        let Some(paid) = weights.min().filter(|&paid| paid > 0) else { return };
        self.paid += paid;
        for lit in core {
            let soft = &mut self.softs[self.positions[lit]];
            soft.weight -= paid;
            self.deferred.extend(soft.bound.map(|bound| (Bound { lost: bound.lost + 1, ..bound }, paid)));
        }
        self.deferred.push((Bound { counter: self.counters.len(), lost: 1 }, paid));
        self.counters.push(Totalizer::new(&core.iter().map(|&lit| !lit).collect::<Vec<_>>()));
    }

    /// Whether any correction set is left, which is quicker to tell than which is cheapest.
    pub fn has_more(&mut self, budget: &Budget) -> Result<bool, Stop> {
        self.block_listed();
        Ok(self.engine.solve(&[], budget)? == Answer::Sat)
    }

    /// The next minimal correction set, in the selectors' order. It is the empty one if they can all hold.
    pub fn next_cheapest(&mut self, budget: &Budget) -> Result<Option<Vec<Lit>>, Stop> {
        self.block_listed();
        self.charge_deferred();
        if self.core_from(1, budget)?.is_some() {
            if !self.has_more(budget)? {
                return Ok(None);
            }
            self.pay_for_all_cores(budget)?;
        }
        self.listed = Some(self.latest_of_the_cheapest(budget)?);
        Ok(self.listed.clone())
    }

    /// The least weight that must be given up, of which the engine then holds a model. The clauses must be satisfiable.
    pub fn least_cost(&mut self, budget: &Budget) -> Result<u128, Stop> {
        self.pay_for_all_cores(budget)?;
        assert!(self.core_from(1, budget)?.is_none(), "every core is paid for");
        Ok(self.paid)
    }

    fn block_listed(&mut self) {
        if let Some(listed) = self.listed.take() {
            self.engine.add_clause(&listed);
        }
    }

    /// The literals whose weight is at least `floor`.
    fn softs_from(&self, floor: u128) -> Vec<Lit> {
        self.softs.iter().filter(|soft| soft.weight >= floor).map(|soft| soft.lit).collect()
    }

    fn core_from(&mut self, floor: u128, budget: &Budget) -> Result<Option<Vec<Lit>>, Stop> {
        let assumptions = self.softs_from(floor);
        find_core(&mut self.engine, &assumptions, budget)
    }

    /// Pays until all literals with weight can hold. Heavy ones go first, as a core that mixes them with light ones
    /// gains little; halving the floor each time keeps the strata few.
    fn pay_for_all_cores(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut floor = u128::MAX;
        while let Some(heaviest) = self.softs.iter().map(|soft| soft.weight).filter(|w| (1..floor).contains(w)).max() {
            floor = heaviest.div_ceil(2);
            loop {
                while let Some(core) = self.core_from(floor, budget)? {
                    let core = self.trimmed(core, budget);
                    self.add_core(&core);
                }
                if self.deferred.is_empty() {
                    break;
                }
                self.charge_deferred();
            }
        }
        Ok(())
    }

    /// A core of counters, shrunk if that is cheap. Each needless member adds a bound, and a light one also lowers
    /// what is paid, so with many different weights the counters would multiply.
    fn trimmed(&mut self, mut core: Vec<Lit>, budget: &Budget) -> Vec<Lit> {
        let soft = |lit: &Lit| &self.softs[self.positions[lit]];
        if core.len() > LONGEST_TRIMMED || core.iter().all(|lit| soft(lit).bound.is_none()) {
            return core;
        }
        core.sort_by_key(|lit| Reverse(soft(lit).weight));
        // A stop leaves a valid core, and one that is not ours comes up again at the next call.
        shrink(&mut self.engine, core, &budget.with_conflict_limit(TRIMMING_CONFLICTS)).members
    }

    fn charge_deferred(&mut self) {
        for (bound, weight) in std::mem::take(&mut self.deferred) {
            let Some(exceeded) = self.counters[bound.counter].more_than(bound.lost, &mut self.engine) else { continue };
            let position = *self.positions.entry(!exceeded).or_insert_with(|| {
                self.softs.push(Soft { lit: !exceeded, weight: 0, bound: Some(bound) });
                self.softs.len() - 1
            });
            self.softs[position].weight += weight;
        }
    }

    /// Among the cheapest corrections, the one that keeps the earliest selectors.
    ///
    /// A selector is given up when it is the last of a core, which is final if all before it in that core stay.
    /// They mostly do, so this takes one quick refutation for each selector given up, and a single model.
    fn latest_of_the_cheapest(&mut self, budget: &Budget) -> Result<Vec<Lit>, Stop> {
        let required = self.softs_from(1);
        let free: Vec<Lit> =
            self.softs[..self.selector_count].iter().filter(|soft| soft.weight == 0).map(|soft| soft.lit).collect();
        let mut given_up: Vec<usize> = Vec::new();
        let mut horizon = free.len();
        loop {
            let kept = (0..horizon).filter(|position| given_up.binary_search(position).is_err());
            let assumptions: Vec<Lit> = required.iter().copied().chain(kept.map(|position| free[position])).collect();
            match self.engine.solve(&assumptions, budget)? {
                Answer::Sat if horizon == free.len() => return Ok(given_up.into_iter().map(|p| free[p]).collect()),
                Answer::Sat => horizon = free.len(),
                Answer::Unsat(core) => {
                    let last = prefix_covering(&free, &core).checked_sub(1).expect("the required literals can hold");
                    if given_up.last().is_some_and(|&later| later > last) {
                        // Later choices may have rested on this selector. Settling all before it for good, before
                        // making them again, bounds how often that can happen.
                        given_up.retain(|&position| position < last);
                        horizon = last;
                    }
                    given_up.push(last);
                }
            }
        }
    }
}
