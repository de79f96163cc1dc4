//! Proving that a piece has no further conflict without trying every way of resolving the known ones.
//!
//! Twenty conflicts of three groups, in buckets that share only their account, can be resolved in 3^20 ways, and
//! [`Unexplored`] would ask for a model of each. Instead, take one *base* model of the hard terms. A *region* is a
//! set of freed variables with every item that reads one; all other variables are pinned to the base. Each item
//! that the base breaks lies in a region, and no item lies in two. If in each region all sets of groups without a
//! known conflict can hold, the regions' models combine, and so they can in the whole piece: 3 × 20 models do.
//!
//! A region starts as one broken item. When a pinned variable is to blame for a core it is freed, and a region that
//! grows into another takes it over.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::encoded::Encoded;
use super::known::Known;
use super::split::Item;
use crate::budget::{Budget, Stop};
use crate::cores::Unexplored;
use crate::sat::Solver;
use crate::term::{Evaluator, Model, Sort, Term, Terms, Value};

/// The regions of one piece. Items are named by their position in it.
pub(super) struct Regions {
    /// A copy of the arena, with room for the terms that pin variables.
    terms: Terms,
    items: Vec<Item>,
    base: Model,
    /// For each variable, the items that read it.
    readers: FxHashMap<Term, Vec<usize>>,
    freed: FxHashSet<Term>,
    /// The items that the base breaks, for which a region may still have to be opened.
    broken: BTreeSet<usize>,
    /// The items of each region that has been explored, and for each such item its region.
    explored: Vec<Vec<usize>>,
    owners: FxHashMap<usize, usize>,
    current: Option<Region>,
    /// Pinning a variable is a group of the solver, numbered from here by the variable's index.
    first_pin: usize,
}

#[derive(Default)]
struct Region {
    solver: Encoded,
    items: BTreeSet<usize>,
    groups: BTreeSet<usize>,
    pinned: BTreeSet<Term>,
    unexplored: Unexplored<Solver>,
    /// The known conflicts that `unexplored` has been told of.
    excluded: FxHashSet<Vec<usize>>,
}

impl Regions {
    /// Regions of `items`, whose hard terms `base` satisfies. The fewer members it breaks, the less is left to do.
    pub fn new(terms: &Terms, items: &[Item], base: Model) -> Self {
        let mut readers: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
        for (index, item) in items.iter().enumerate() {
            variables(terms, item.term).into_iter().for_each(|var| readers.entry(var).or_default().push(index));
        }
        let mut evaluator = Evaluator::new(terms, &base);
        Self {
            terms: terms.clone(),
            items: items.to_vec(),
            broken: (0..items.len()).filter(|&index| !evaluator.holds(items[index].term)).collect(),
            base,
            readers,
            freed: FxHashSet::default(),
            explored: Vec::new(),
            owners: FxHashMap::default(),
            current: None,
            first_pin: items.iter().filter_map(|item| item.group).max().map_or(0, |last| last + 1),
        }
    }

    /// A core that contains no `known` conflict, or `None` once it is proved that there is none.
    pub fn next_core(&mut self, known: &Known, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        loop {
            let mut region = match (self.current.take(), self.broken.first()) {
                (Some(region), _) => region,
                (None, Some(&item)) => self.grow(Region::default(), vec![item], budget)?,
                (None, None) => return Ok(None),
            };
            let Some(core) = self.next_core_in(&mut region, known, budget)? else {
                self.owners.extend(region.items.iter().map(|&item| (item, self.explored.len())));
                self.explored.push(region.items.into_iter().collect());
                continue;
            };
            // Freeing the least shared variable first keeps those that all items read pinned for as long as can be.
            let blamed = region.pinned.iter().filter(|&&var| core.binary_search(&self.pin(var)).is_ok());
            let Some(&var) = blamed.min_by_key(|var| self.readers[var].len()) else {
                self.current = Some(region);
                return Ok(Some(core));
            };
            region.pinned.remove(&var);
            self.freed.insert(var);
            self.current = Some(self.grow(region, self.readers[&var].clone(), budget)?);
        }
    }

    fn next_core_in(&self, region: &mut Region, known: &Known, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        let Encoded { engine, selectors, .. } = &mut region.solver;
        let mut groups: Vec<usize> = region.groups.iter().copied().collect();
        for conflict in known.within(&groups) {
            if region.excluded.insert(conflict.to_vec()) {
                region.unexplored.exclude(&selectors.lits(conflict));
            }
        }
        groups.extend(region.pinned.iter().map(|&var| self.pin(var)));
        let core = region.unexplored.next_core(engine, &selectors.lits(&groups), budget)?;
        Ok(core.map(|core| selectors.groups(&core)))
    }

    /// Adds `newcomers` to the region, with the rest of any region that they are in.
    fn grow(&mut self, mut region: Region, mut newcomers: Vec<usize>, budget: &Budget) -> Result<Region, Stop> {
        let mut additions = Vec::new();
        let mut base_holds = true;
        while let Some(index) = newcomers.pop() {
            if !region.items.insert(index) {
                continue;
            }
            if let Some(owner) = self.owners.remove(&index) {
                newcomers.append(&mut self.explored[owner]);
                base_holds = false;
            }
            base_holds &= !self.broken.remove(&index);
            let item = self.items[index];
            region.groups.extend(item.group);
            additions.push(item);
            for var in variables(&self.terms, item.term) {
                if !self.freed.contains(&var) && region.pinned.insert(var) {
                    additions.push(Item { term: self.as_in_base(var), group: Some(self.pin(var)) });
                }
            }
        }
        // The models found so far extend to the newcomers only if the base satisfies those.
        if !base_holds {
            (region.unexplored, region.excluded) = Default::default();
        }
        Ok(Region { solver: region.solver.with(&self.terms, additions, budget)?, ..region })
    }

    fn pin(&self, variable: Term) -> usize {
        self.first_pin + variable.index()
    }

    /// The term that says that `variable` has its value in the base.
    fn as_in_base(&mut self, variable: Term) -> Term {
        let value = Evaluator::new(&self.terms, &self.base).value(variable);
        let constant = match (value, self.terms.sort(variable)) {
            (Value::Bool(value), _) => self.terms.bool(value),
            (Value::Int(value), _) => self.terms.int(value),
            (Value::Enum(index), Sort::Enum(size)) => self.terms.enum_value(size, index),
            (Value::BitVec(bits), Sort::BitVec(width)) => self.terms.bv(width, bits),
            (value, sort) => unreachable!("no variable of sort {sort:?} is encoded, or has the value {value:?}"),
        };
        self.terms.eq(variable, constant)
    }
}

fn variables(terms: &Terms, term: Term) -> Vec<Term> {
    let mut cone = terms.cone([term]);
    cone.retain(|&term| terms.is_var(term));
    cone
}
