//! Items in a solver, with one selector for each group.

use rustc_hash::FxHashMap;

use super::split::Item;
use crate::blast::Encoder;
use crate::budget::{Budget, Stop};
use crate::cores::{self, Core};
use crate::sat::{ClauseSink, Lit, Solver};
use crate::term::{Model, Terms};

/// A solver that is asked about groups. Lists of groups are ascending, going in and coming out.
#[derive(Default)]
pub(super) struct Encoded {
    pub encoder: Encoder,
    pub engine: Solver,
    pub selectors: Selectors,
}

/// Which literal switches which group on.
#[derive(Default)]
pub(super) struct Selectors {
    lits: FxHashMap<usize, Lit>,
    groups: FxHashMap<Lit, usize>,
}

impl Selectors {
    /// Every group that has a selector, ascending.
    pub fn all_groups(&self) -> Vec<usize> {
        let mut groups: Vec<usize> = self.lits.keys().copied().collect();
        groups.sort_unstable();
        groups
    }

    pub fn lit(&self, group: usize) -> Option<Lit> {
        self.lits.get(&group).copied()
    }

    /// The selectors of those `groups` that have a member here.
    pub fn lits(&self, groups: &[usize]) -> Vec<Lit> {
        groups.iter().filter_map(|&group| self.lit(group)).collect()
    }

    pub fn groups(&self, lits: &[Lit]) -> Vec<usize> {
        let mut groups: Vec<usize> = lits.iter().map(|lit| self.groups[lit]).collect();
        groups.sort_unstable();
        groups
    }

    fn core(&self, core: Core) -> Core<usize> {
        Core { members: self.groups(&core.members), stop: core.stop }
    }

    fn lit_or_new(&mut self, group: usize, sink: &mut impl ClauseSink) -> Lit {
        *self.lits.entry(group).or_insert_with(|| {
            let lit = sink.new_selector().lit(true);
            self.groups.insert(lit, group);
            lit
        })
    }
}

impl Encoded {
    pub fn new(terms: &Terms, items: impl IntoIterator<Item = Item>, budget: &Budget) -> Result<Self, Stop> {
        Self::default().with(terms, items, budget)
    }

    /// Adds more items. A [`Stop`] takes the solver with it, since one that lacks items would give wrong answers.
    pub fn with(mut self, terms: &Terms, items: impl IntoIterator<Item = Item>, budget: &Budget) -> Result<Self, Stop> {
        for item in items {
            let guard = item.group.map(|group| self.selectors.lit_or_new(group, &mut self.engine));
            self.encoder.assert(terms, item.term, guard, &mut self.engine, budget)?;
        }
        Ok(self)
    }

    /// Some of `groups` that cannot hold together, or `None` if all can; then [`model`](Self::model) shows how.
    pub fn find_core(&mut self, groups: &[usize], budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        let core = cores::find_core(&mut self.engine, &self.selectors.lits(groups), budget)?;
        Ok(core.map(|core| self.selectors.groups(&core)))
    }

    pub fn model(&self, terms: &Terms) -> Model {
        self.encoder.model(terms, &self.engine)
    }

    /// Makes `core`, which cannot hold here, minimal here.
    pub fn shrink(&mut self, core: &[usize], budget: &Budget) -> Core<usize> {
        self.selectors.core(cores::shrink(&mut self.engine, self.selectors.lits(core), budget))
    }

    /// The earliest minimal core among the groups before `end`.
    pub fn earliest_core_before(&mut self, end: usize, budget: &Budget) -> Result<Option<Core<usize>>, Stop> {
        let mut groups = self.selectors.all_groups();
        groups.retain(|&group| group < end);
        let core = cores::shrink_to_earliest(&mut self.engine, &self.selectors.lits(&groups), budget)?;
        Ok(core.map(|core| self.selectors.core(core)))
    }
}
