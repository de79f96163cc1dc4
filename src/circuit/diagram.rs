//! Decides a circuit by building its binary decision diagram, after Brace, Rudell and Bryant's "Efficient
//! implementation of a BDD package".
//!
//! With the inputs in a good order, sums and comparisons of any width have small diagrams, while a SAT solver must
//! learn about each carry. With multipliers or a bad order they explode, so the work is done in instalments.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Bit;
use super::netlist::{Cell, Finding, Netlist};
use crate::dag::Edge;

/// The recursion goes one level deeper for each input.
const MAX_INPUTS: usize = 2048;
const MAX_NODES: usize = 1 << 21;
const MAX_CACHE_ENTRIES: usize = 1 << 18;

/// A choice between two diagrams by the input of one level. Higher levels are nearer the root, and 0 is the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Node {
    level: u32,
    /// Never negated, which makes equal functions the same [`Bit`].
    low: Bit,
    high: Bit,
}

/// The diagrams of a netlist's first places.
pub struct Diagrams<'a> {
    netlist: &'a Netlist,
    /// The inputs' numbers, from the lowest level up.
    order: Vec<usize>,
    nodes: Vec<Node>,
    unique: HashTable<u32>,
    /// Recent arguments of [`ite`](Self::ite), each with its result.
    cache: Vec<[Bit; 4]>,
    of_place: Vec<Bit>,
    /// The conjunction of the roots that are built, and the others, last place first.
    all: Bit,
    waiting: Vec<Bit>,
    steps_left: u64,
}

impl<'a> Diagrams<'a> {
    /// Starts with the inputs in `order`, from the leaves to the root. `None` if there are too many.
    pub fn new(netlist: &'a Netlist, order: Vec<usize>) -> Option<Self> {
        if order.len() > MAX_INPUTS {
            return None;
        }
        let mut waiting = netlist.roots.clone();
        waiting.sort_unstable_by(|a, b| b.cmp(a));
        let mut diagrams = Self {
            netlist,
            nodes: vec![Node { level: 0, low: Bit::FALSE, high: Bit::FALSE }],
            unique: HashTable::new(),
            cache: Vec::new(),
            of_place: vec![Bit::FALSE; 1 + order.len()],
            all: Bit::TRUE,
            waiting,
            steps_left: 0,
            order,
        };
        for level in 1..=diagrams.order.len() {
            diagrams.of_place[1 + diagrams.order[level - 1]] = diagrams.node(level as u32, Bit::FALSE, Bit::TRUE);
        }
        Some(diagrams)
    }

    /// The share of the netlist that is done, in percent.
    pub fn progress(&self) -> u64 {
        (self.of_place.len() * 100 / self.netlist.size()) as u64
    }

    /// Carries on for `steps`, each of which makes at most one node. `None` if that was not enough.
    pub fn advance(&mut self, steps: u64) -> Option<Finding> {
        self.steps_left = steps.min(MAX_NODES.saturating_sub(self.nodes.len()) as u64);
        let entries = (steps as usize / 4).next_power_of_two().min(MAX_CACHE_ENTRIES);
        if entries > self.cache.len() {
            self.cache = vec![[Bit::FALSE; 4]; entries];
        }
        while let Some(&root) = self.waiting.last().filter(|_| self.all != Bit::FALSE) {
            while self.of_place.len() <= root.node() {
                let diagram = self.cell(self.netlist.cells[self.of_place.len() - 1 - self.order.len()])?;
                self.of_place.push(diagram);
            }
            self.all = self.ite(self.of(root), self.all, Bit::FALSE)?;
            self.waiting.pop();
        }
        Some(if self.all == Bit::FALSE { Finding::Never } else { Finding::Holds(self.path_to_true()) })
    }

    fn path_to_true(&self) -> Vec<bool> {
        let (mut values, mut at) = (vec![false; self.order.len()], self.all);
        while at != Bit::TRUE {
            let level = self.nodes[at.node()].level;
            let (low, high) = self.branches(at, level);
            values[self.order[level as usize - 1]] = low == Bit::FALSE;
            at = if low == Bit::FALSE { high } else { low };
        }
        values
    }

    fn of(&self, place: Bit) -> Bit {
        self.of_place[place.node()] ^ place.is_negated()
    }

    fn cell(&mut self, cell: Cell) -> Option<Bit> {
        match cell {
            Cell::And(a, b) => self.ite(self.of(a), self.of(b), Bit::FALSE),
            Cell::Xor(a, b) => self.ite(self.of(a), !self.of(b), self.of(b)),
            Cell::Ite(condition, a, b) => self.ite(self.of(condition), self.of(a), self.of(b)),
            Cell::Majority(a, b, c) => {
                // The two oldest operands are usually the simplest, and an adder has their difference already.
                let mut bits = [a, b, c].map(|bit| self.of(bit));
                bits.sort_unstable();
                let differ = self.ite(bits[0], !bits[1], bits[1])?;
                self.ite(differ, bits[2], bits[0])
            }
        }
    }

    fn ite(&mut self, condition: Bit, then: Bit, otherwise: Bit) -> Option<Bit> {
        let (mut f, g, h) =
            if condition.is_negated() { (!condition, otherwise, then) } else { (condition, then, otherwise) };
        let (mut g, mut h) = (super::gates::assuming(f, g), super::gates::assuming(!f, h));
        if f == Bit::FALSE || g == h {
            return Some(h);
        }
        if g.is_constant() && h.is_constant() {
            return Some(f ^ (h == Bit::TRUE));
        }
        // Exclusive or is the same with its operands swapped.
        if g == !h && h.node() < f.node() {
            (f, h) = (h ^ h.is_negated(), f ^ h.is_negated());
            g = !h;
        }
        let negated = h.is_negated();
        let key = [f, g ^ negated, h ^ negated];
        let slot = FxBuildHasher.hash_one(key) as usize & (self.cache.len() - 1);
        if self.cache[slot][..3] == key {
            return Some(self.cache[slot][3] ^ negated);
        }
        self.steps_left = self.steps_left.checked_sub(1)?;
        let level = key.iter().fold(0, |level, bit| level.max(self.nodes[bit.node()].level));
        let [f, g, h] = key.map(|bit| self.branches(bit, level));
        let (low, high) = (self.ite(f.0, g.0, h.0)?, self.ite(f.1, g.1, h.1)?);
        let result = self.node(level, low, high);
        self.cache[slot] = [key[0], key[1], key[2], result];
        Some(result ^ negated)
    }

    /// What `diagram` is when the input of `level`, which is not below its root, is false and when it is true.
    #[inline]
    fn branches(&self, diagram: Bit, level: u32) -> (Bit, Bit) {
        let (node, negated) = (self.nodes[diagram.node()], diagram.is_negated());
        if node.level == level { (node.low ^ negated, node.high ^ negated) } else { (diagram, diagram) }
    }

    fn node(&mut self, level: u32, low: Bit, high: Bit) -> Bit {
        if low == high {
            return low;
        }
        let negated = low.is_negated();
        let (node, nodes) = (Node { level, low: low ^ negated, high: high ^ negated }, &mut self.nodes);
        let entry = self.unique.entry(
            FxBuildHasher.hash_one(node),
            |&at| nodes[at as usize] == node,
            |&at| FxBuildHasher.hash_one(nodes[at as usize]),
        );
        let at = *entry.or_insert(nodes.len() as u32).get();
        if at as usize == nodes.len() {
            nodes.push(node);
        }
        Bit::to(at) ^ negated
    }
}
