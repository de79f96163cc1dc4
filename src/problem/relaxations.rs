//! Relaxations, cheapest first.
//!
//! Failed pieces that share a group form one *part*. Parts share nothing, so a relaxation is one correction set of
//! each, and the cheapest are found by walking their product from the cheapest corner.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use super::encoded::{Encoded, Selectors};
use super::split::DisjointSets;
use super::{Group, Listing, Problem, Relaxation};
use crate::blast::Encoder;
use crate::budget::Stop;
use crate::cores::Corrections;
use crate::sat::Solver;

struct Part {
    corrections: Corrections<Solver>,
    encoder: Encoder,
    selectors: Selectors,
    /// Its cheapest correction sets, with models of this part alone.
    listed: Vec<Relaxation>,
}

/// One correction set of each part, described by how it differs from the cheapest of each. There may be thousands
/// of parts, and few differ. The order of the fields is the order of relaxations.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    extra_cost: i64,
    extra_groups: i64,
    /// For each group that differs, ascending: how much worse it is to give it up than a later one, negated if it is
    /// kept instead. A zero ends the list, so that the earliest difference decides every comparison.
    earliness: Vec<i64>,
    /// The parts that differ, each with the rank of its correction set.
    ranks: BTreeMap<usize, usize>,
}

impl Choice {
    fn new(ranks: BTreeMap<usize, usize>, parts: &[Part], groups: &[Group]) -> Self {
        let mut changes: BTreeMap<usize, i64> = BTreeMap::new();
        for (&part, &rank) in &ranks {
            for (rank, sign) in [(rank, 1), (0, -1)] {
                parts[part].listed[rank].groups.iter().for_each(|&group| *changes.entry(group).or_default() += sign);
            }
        }
        changes.retain(|_, sign| *sign != 0);
        Self {
            extra_cost: changes.iter().map(|(&group, sign)| sign * i64::from(groups[group].weight)).sum(),
            extra_groups: changes.values().sum(),
            earliness: changes.iter().map(|(&group, sign)| sign * (groups.len() - group) as i64).chain([0]).collect(),
            ranks,
        }
    }

    fn rank(&self, part: usize) -> usize {
        self.ranks.get(&part).copied().unwrap_or(0)
    }

    /// The first part in which to step on from here. Never going back to an earlier one reaches each choice once.
    fn first_movable(&self) -> usize {
        self.ranks.last_key_value().map_or(0, |(&part, _)| part)
    }
}

impl Problem<'_> {
    /// Up to `limit` relaxations by cost, then by size, then keeping the earliest group that differs.
    ///
    /// A consistent problem has one, which is empty.
    pub fn relaxations(&mut self, limit: usize) -> Listing<Relaxation> {
        Listing::collect(|listed| {
            if limit == 0 {
                return Ok(false);
            }
            let mut parts = self.parts()?;
            for part in &mut parts {
                if !self.reach(part, 0)? {
                    return Ok(true);
                }
            }
            let mut frontier = BinaryHeap::from([Reverse(Choice::default())]);
            while let Some(Reverse(choice)) = frontier.pop() {
                listed.push(self.combine(&parts, &choice));
                if listed.len() == limit {
                    return Ok(frontier.is_empty() && !self.can_step(&mut parts, &choice)?);
                }
                for part in choice.first_movable()..parts.len() {
                    let rank = choice.rank(part) + 1;
                    if self.reach(&mut parts[part], rank)? {
                        let mut ranks = choice.ranks.clone();
                        ranks.insert(part, rank);
                        frontier.push(Reverse(Choice::new(ranks, &parts, self.groups)));
                    }
                }
            }
            Ok(true)
        })
    }

    fn parts(&mut self) -> Result<Vec<Part>, Stop> {
        let failed = self.pieces.all_failed()?;
        let mut sets = DisjointSets::new(failed.len());
        let mut first_with = FxHashMap::default();
        for (position, &piece) in failed.iter().enumerate() {
            for group in self.pieces[piece].groups() {
                sets.join(position, *first_with.entry(group).or_insert(position));
            }
        }
        let pieces = |set: Vec<usize>| set.into_iter().map(|position| failed[position]).collect::<Vec<_>>();
        sets.into_sets().into_iter().map(|set| self.part(&pieces(set))).collect()
    }

    fn part(&mut self, pieces: &[usize]) -> Result<Part, Stop> {
        let Encoded { encoder, engine, selectors } = self.pieces.merge(pieces)?;
        let groups = selectors.all_groups();
        let weights = groups.iter().map(|&group| self.groups[group].weight);
        let weighted: Vec<_> = selectors.lits(&groups).into_iter().zip(weights).collect();
        let mut corrections = Corrections::new(engine, &weighted);
        for conflict in self.known.within(&groups) {
            corrections.add_core(&selectors.lits(conflict));
        }
        Ok(Part { corrections, encoder, selectors, listed: Vec::new() })
    }

    /// Lists the part's correction sets as far as `rank`, and says whether it has that many.
    fn reach(&self, part: &mut Part, rank: usize) -> Result<bool, Stop> {
        while part.listed.len() <= rank {
            let Some(correction) = part.corrections.next_cheapest(self.budget)? else { return Ok(false) };
            let groups = part.selectors.groups(&correction);
            let cost = groups.iter().map(|&group| u64::from(self.groups[group].weight)).sum();
            let model = part.encoder.model(self.terms, part.corrections.engine());
            part.listed.push(Relaxation { groups, cost, model });
        }
        Ok(true)
    }

    fn can_step(&self, parts: &mut [Part], choice: &Choice) -> Result<bool, Stop> {
        for (index, part) in parts.iter_mut().enumerate().skip(choice.first_movable()) {
            if part.listed.len() > choice.rank(index) + 1 || part.corrections.has_more(self.budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn combine(&self, parts: &[Part], choice: &Choice) -> Relaxation {
        let mut whole = Relaxation { groups: Vec::new(), cost: 0, model: self.pieces.model().clone() };
        for (index, part) in parts.iter().enumerate() {
            let chosen = &part.listed[choice.rank(index)];
            whole.groups.extend(&chosen.groups);
            whole.cost += chosen.cost;
            whole.model.extend(chosen.model.clone());
        }
        whole.groups.sort_unstable();
        whole
    }
}
