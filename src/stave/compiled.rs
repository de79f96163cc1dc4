//! Predicates as terms, and those terms evaluated on hundreds of assets at once.
//!
//! Each distinct leaf has two variables, "it is true" and "it is false", and each predicate two terms over those.
//! `apply` gives the variables the values of known assets, one bit for each; `check` gives them a meaning over
//! fields that are still open. An asset costs only the leaves on paths that it has.

use compact_str::CompactString;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Asset, Control, Found, Json, Leaf, Predicate, Scene, Snapshot, Source, Truth};
use crate::term::{Op, Term, Terms};

const WORDS: usize = 8;
const BATCH: usize = 64 * WORDS;

/// One bit for each asset of a batch.
type Lanes = [u64; WORDS];

fn add(lanes: &mut Lanes, more: &Lanes) {
    lanes.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

fn lane(position: usize) -> Lanes {
    std::array::from_fn(|word| u64::from(word == position / 64) << (position % 64))
}

/// A control whose predicate is not false of an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// The asset's place in its snapshot.
    pub asset: u32,
    /// The control's place in its list.
    pub control: u32,
    /// True or an error.
    pub truth: Truth,
}

/// The paths that leaves read, as a tree.
#[derive(Default)]
struct PathNode {
    children: FxHashMap<CompactString, usize>,
    leaves: Vec<usize>,
}

/// The predicates of some controls.
pub struct Compiled<'c> {
    /// The controls.
    pub controls: &'c [Control],
    /// Holds only conjunctions and disjunctions of the leaves' variables.
    pub terms: Terms,
    /// Each distinct leaf, with its variables for being true and for being false.
    leaves: Vec<(&'c Leaf, [Term; 2])>,
    /// By control: when its predicate is true, and when it is false.
    outcomes: Vec<[Term; 2]>,
    /// By control: when its `forbidden_state` is true.
    forbidden: Vec<Term>,
    gates: Vec<Term>,
    paths: Vec<PathNode>,
}

impl<'c> Compiled<'c> {
    /// Compiles every predicate of `controls`.
    pub fn new(controls: &'c [Control]) -> Self {
        let mut compiled = Self {
            controls,
            terms: Terms::default(),
            leaves: Vec::new(),
            outcomes: Vec::new(),
            forbidden: Vec::new(),
            gates: Vec::new(),
            paths: vec![PathNode::default()],
        };
        let mut known = FxHashMap::default();
        for control in controls {
            let outcomes = compiled.compile(&control.predicate, &mut known);
            let forbidden =
                control.forbidden_state.as_ref().map_or(Term::FALSE, |state| compiled.compile(state, &mut known)[0]);
            compiled.outcomes.push(outcomes);
            compiled.forbidden.push(forbidden);
        }
        compiled.gates = compiled.terms.cone(compiled.outcomes.iter().flatten());
        compiled.gates.retain(|&term| !compiled.terms.is_var(term));
        compiled
    }

    /// The terms for a control's predicate being true, and for its `forbidden_state` being so.
    pub fn matches(&self, control: usize) -> [Term; 2] {
        [self.outcomes[control][0], self.forbidden[control]]
    }

    /// The leaf that is true when this variable is.
    pub fn leaf(&self, variable: Term) -> &'c Leaf {
        self.leaves[self.leaves.partition_point(|(_, [holds, _])| *holds < variable)].0
    }

    fn compile(&mut self, predicate: &'c Predicate, known: &mut FxHashMap<&'c str, Vec<usize>>) -> [Term; 2] {
        let parts = match predicate {
            Predicate::All(parts) | Predicate::Any(parts) => parts,
            Predicate::Leaf(leaf) => {
                let namesakes = known.entry(&leaf.name).or_default();
                let same = namesakes.iter().copied().find(|&other| self.leaves[other].0 == leaf);
                let place = same.unwrap_or_else(|| self.add_leaf(leaf));
                namesakes.extend(same.is_none().then_some(place));
                return self.leaves[place].1;
            }
        };
        let (holds, fails): (Vec<Term>, Vec<Term>) = parts.iter().map(|part| self.compile(part, known).into()).unzip();
        match predicate {
            Predicate::All(_) => [self.terms.and(holds), self.terms.or(fails)],
            _ => [self.terms.or(holds), self.terms.and(fails)],
        }
    }

    fn add_leaf(&mut self, leaf: &'c Leaf) -> usize {
        if let Source::Property(keys) = &leaf.field {
            let node = keys.iter().fold(0, |node, key| {
                let next = self.paths.len();
                let child = *self.paths[node].children.entry(key.clone()).or_insert(next);
                self.paths.resize_with(next.max(child + 1), PathNode::default);
                child
            });
            self.paths[node].leaves.push(self.leaves.len());
        }
        self.leaves.push((leaf, [self.terms.bool_var(), self.terms.bool_var()]));
        self.leaves.len() - 1
    }

    /// Every control that applies to an asset of the snapshot and is not false of it, by asset and then control.
    pub fn hits(&self, snapshot: &Snapshot) -> Vec<Hit> {
        let scene = Scene { properties: &Json::Null, identities: &snapshot.identity_list };
        // What each leaf is where nothing more is learnt: its field is absent, or is not the asset's at all.
        let default = |(leaf, _): &(&Leaf, _)| {
            if matches!(leaf.field, Source::Property(_)) {
                leaf.truth_of(Found::Absent, scene)
            } else {
                leaf.truth(scene)
            }
        };
        let defaults: Vec<Truth> = self.leaves.iter().map(default).collect();
        let batches = snapshot.assets.par_chunks(BATCH).enumerate();
        batches
            .flat_map_iter(|(number, assets)| Batch::new(self, assets, scene, &defaults).hits(number * BATCH))
            .collect()
    }
}

/// A value that is cheap to compare, so that assets which share it share its tests.
#[derive(PartialEq, Eq, Hash)]
enum Shared<'a> {
    Bool(bool),
    Number(u64),
    String(&'a str),
    Alone(usize),
}

struct Batch<'a> {
    compiled: &'a Compiled<'a>,
    assets: &'a [Asset],
    scene: Scene<'a>,
    /// By term.
    values: Vec<Lanes>,
}

impl<'a> Batch<'a> {
    fn new(compiled: &'a Compiled<'a>, assets: &'a [Asset], scene: Scene<'a>, defaults: &[Truth]) -> Self {
        let mut batch = Self { compiled, assets, scene, values: vec![[0; WORDS]; compiled.terms.len()] };
        for (place, ((leaf, _), &truth)) in compiled.leaves.iter().zip(defaults).enumerate() {
            batch.record(place, &[u64::MAX; WORDS], truth);
            if leaf.reads_more() && !matches!(leaf.field, Source::Property(_)) {
                (0..assets.len())
                    .for_each(|asset| batch.record(place, &lane(asset), leaf.truth(batch.scene_of(asset))));
            }
        }
        batch.descend(0, assets.iter().map(|asset| &asset.properties).enumerate().collect());
        batch
    }

    fn scene_of(&self, asset: usize) -> Scene<'a> {
        Scene { properties: &self.assets[asset].properties, ..self.scene }
    }

    fn record(&mut self, leaf: usize, lanes: &Lanes, truth: Truth) {
        for (variable, meaning) in self.compiled.leaves[leaf].1.into_iter().zip([Truth::True, Truth::False]) {
            let words = self.values[variable.index()].iter_mut().zip(lanes);
            words.for_each(|(word, lanes)| *word = if truth == meaning { *word | lanes } else { *word & !lanes });
        }
    }

    /// Decides the leaves at and below a path, given its value in each asset that has one.
    fn descend(&mut self, node: usize, found: Vec<(usize, &'a Json)>) {
        let PathNode { children, leaves } = &self.compiled.paths[node];
        if !leaves.is_empty() {
            self.decide(leaves, &found);
        }
        if children.is_empty() {
            return;
        }
        let (mut below, mut blocked): (FxHashMap<usize, Vec<_>>, Lanes) = Default::default();
        for (asset, value) in found {
            if !matches!(value, Json::Map(_)) {
                add(&mut blocked, &lane(asset));
            }
            for (key, inner) in value.entries() {
                if let Some(&child) = children.get(key) {
                    below.entry(child).or_default().push((asset, inner));
                }
            }
        }
        let mut unreachable: Vec<usize> = children.values().copied().filter(|_| blocked != [0; WORDS]).collect();
        while let Some(node) = unreachable.pop() {
            self.compiled.paths[node].leaves.iter().for_each(|&leaf| self.record(leaf, &blocked, Truth::Error));
            unreachable.extend(self.compiled.paths[node].children.values());
        }
        below.into_iter().for_each(|(child, found)| self.descend(child, found));
    }

    fn decide(&mut self, leaves: &[usize], found: &[(usize, &'a Json)]) {
        let mut distinct: FxHashMap<Shared, (&Json, Lanes)> = FxHashMap::default();
        for &(asset, value) in found {
            let key = match value {
                Json::Bool(value) => Shared::Bool(*value),
                Json::Number(number) => Shared::Number(number.to_bits()),
                Json::String(text) => Shared::String(text),
                _ => Shared::Alone(asset),
            };
            distinct.entry(key).or_insert((value, [0; WORDS])).1[asset / 64] |= 1 << (asset % 64);
        }
        let distinct: Vec<(&Json, Lanes)> = distinct.into_values().collect();
        for &place in leaves {
            let leaf = self.compiled.leaves[place].0;
            let mut by_truth = [[0; WORDS]; 3];
            if leaf.reads_more() {
                found.iter().for_each(|&(asset, value)| {
                    add(&mut by_truth[leaf.truth_of(Found::Is(value), self.scene_of(asset)) as usize], &lane(asset))
                });
            } else {
                distinct.iter().for_each(|(value, lanes)| {
                    add(&mut by_truth[leaf.truth_of(Found::Is(value), self.scene) as usize], lanes)
                });
            }
            [Truth::False, Truth::Error, Truth::True]
                .into_iter()
                .for_each(|truth| self.record(place, &by_truth[truth as usize], truth));
        }
    }

    fn hits(mut self, first: usize) -> Vec<Hit> {
        let Compiled { terms, gates, outcomes, controls, .. } = self.compiled;
        for &gate in gates {
            let inputs = terms.args(gate).iter().map(|input| &self.values[input.index()]);
            self.values[gate.index()] = match terms.op(gate) {
                Op::And => {
                    inputs.fold([u64::MAX; WORDS], |all, input| std::array::from_fn(|word| all[word] & input[word]))
                }
                Op::Or => inputs.fold([0; WORDS], |any, input| std::array::from_fn(|word| any[word] | input[word])),
                op => unreachable!("a predicate compiled to {op:?}"),
            };
        }
        let mut kinds: FxHashMap<(&str, &str), Lanes> = FxHashMap::default();
        for (position, asset) in self.assets.iter().enumerate() {
            add(kinds.entry((&asset.kind, &asset.vendor)).or_default(), &lane(position));
        }
        let mut hits = Vec::new();
        for ((control, [holds, fails]), number) in controls.iter().zip(outcomes).zip(0..) {
            let (holds, fails, mut applies) = (self.values[holds.index()], self.values[fails.index()], [0; WORDS]);
            if fails != [u64::MAX; WORDS] {
                kinds
                    .iter()
                    .filter(|((kind, vendor), _)| control.applies_to(kind, vendor))
                    .for_each(|(_, lanes)| add(&mut applies, lanes));
            }
            for word in 0..WORDS {
                let mut open = applies[word] & !fails[word];
                while open != 0 {
                    let bit = open.trailing_zeros() as usize;
                    let truth = if holds[word] >> bit & 1 == 1 { Truth::True } else { Truth::Error };
                    hits.push(Hit { asset: (first + word * 64 + bit) as u32, control: number, truth });
                    open &= open - 1;
                }
            }
        }
        hits.sort_unstable();
        hits
    }
}
