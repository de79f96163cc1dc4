//! Turns tests into sets.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::diagram::{Diagrams, Halt, Set};
use super::layout::{Layout, Level};
use crate::budget::Budget;
use crate::firewall::model::{Range, Ranges, Test};
use crate::firewall::packet::Field;

/// The sets of one question. A point is a packet together with a truth value for each unknown.
pub struct Space {
    pub layout: Layout,
    pub sets: Diagrams,
    is_unknown: Vec<bool>,
    usual: Vec<u128>,
}

impl Space {
    pub fn new(layout: Layout, budget: &Budget) -> Self {
        let is_unknown = layout.levels.iter().map(|level| matches!(level, Level::Unknown(_))).collect();
        Self {
            sets: Diagrams::new(layout.highest.clone(), budget.clone()),
            is_unknown,
            usual: layout.usual_point(),
            layout,
        }
    }

    pub fn set(&mut self, test: &Test) -> Result<Set, Halt> {
        let mut parts = SmallVec::<[&Test; 12]>::new();
        conjuncts(test, &mut parts);
        // From the last field to the first, each range only puts a node on top.
        parts.sort_by_key(|part| Reverse(if let Test::In(field, _) = part { *field as usize } else { usize::MAX }));
        parts.into_iter().try_fold(Set::ALL, |rest, part| self.narrowed(rest, part))
    }

    fn narrowed(&mut self, rest: Set, test: &Test) -> Result<Set, Halt> {
        let set = match *test {
            Test::In(Field::Fragment, ref ranges) if !self.layout.has_fragments => {
                return Ok(if ranges.iter().any(|&(first, _)| first == 0) { rest } else { Set::EMPTY });
            }
            Test::In(field, ref ranges) if self.sets.level(rest) >= self.layout.digits[field as usize].end => {
                return self.ranges(field, ranges, rest);
            }
            Test::In(field, ref ranges) => self.ranges(field, ranges, Set::ALL)?,
            Test::Masked { field, value, mask } => self.masked(field, value, mask)?,
            Test::Named { field, ref name, is_prefix } => {
                self.ranges(field, &[self.layout.classes(field, name, is_prefix)], Set::ALL)?
            }
            Test::Unknown(ref unknown) => {
                let place = self.layout.unknowns.get_index_of(unknown).expect("the layout was made for this test");
                self.sets.node(self.layout.unknown_levels[place], [((1, 1), Set::ALL)])?
            }
            Test::Not(ref test) => {
                let excluded = self.set(test)?;
                return self.sets.minus(rest, excluded);
            }
            Test::All(_) => self.set(test)?,
            Test::Any(ref tests) => {
                let sets = tests.iter().map(|test| self.set(test)).collect::<Result<_, _>>()?;
                self.sets.union(sets)?
            }
        };
        self.sets.and(rest, set)
    }

    /// The points of `rest`, which tests only later fields, whose `field` is in one of the `ranges`.
    fn ranges(&mut self, field: Field, ranges: &[Range], rest: Set) -> Result<Set, Halt> {
        let levels = self.layout.digits[field as usize].clone();
        if levels.len() == 1 {
            return self.sets.node(levels.start, disjoint(ranges).into_iter().map(|range| (range, rest)));
        }
        let mut sets = Vec::new();
        for &(first, last) in ranges {
            let (mut from_first, mut up_to_last) = (rest, rest);
            for level in levels.clone().rev() {
                let (low, high) = (self.layout.digit(level, first), self.layout.digit(level, last));
                let (above, below) = ((low + 1, self.layout.highest[level]), high.checked_sub(1));
                let above = (above.0 <= above.1).then_some((above, rest));
                from_first = self.sets.node(level, [((low, low), from_first)].into_iter().chain(above))?;
                let below = below.map(|below| ((0, below), rest));
                up_to_last = self.sets.node(level, below.into_iter().chain([((high, high), up_to_last)]))?;
            }
            sets.push(self.sets.and(from_first, up_to_last)?);
        }
        self.sets.union(sets)
    }

    fn masked(&mut self, field: Field, value: u128, mask: u128) -> Result<Set, Halt> {
        self.layout.digits[field as usize].clone().rev().try_fold(Set::ALL, |rest, level| {
            let (value, free) =
                (self.layout.digit(level, value & mask), self.layout.highest[level] & !self.layout.digit(level, mask));
            let run = free & !free.wrapping_add(1);
            let gaps = free & !run;
            let subsets =
                std::iter::successors(Some(0), |&bits: &u128| (bits != gaps).then(|| bits.wrapping_sub(gaps) & gaps));
            self.sets.node(level, subsets.map(|bits| ((value | bits, value | bits | run), rest)))
        })
    }

    /// An everyday point of `set`, which is not empty.
    pub fn point(&self, set: Set) -> Vec<u128> {
        let mut point = self.usual.clone();
        self.sets.move_into(set, &mut point);
        point
    }

    /// The packets that are in `set` whatever the unknowns are.
    pub fn certainly(&mut self, set: Set) -> Result<Set, Halt> {
        self.sets.hide(set, &self.is_unknown, true)
    }

    /// The packets that are in `set` for some values of the unknowns.
    pub fn possibly(&mut self, set: Set) -> Result<Set, Halt> {
        self.sets.hide(set, &self.is_unknown, false)
    }

    /// The names of the unknowns that `set` depends on.
    pub fn unknown_names(&self, set: Set) -> BTreeSet<String> {
        let levels = if self.layout.unknowns.is_empty() { Vec::new() } else { self.sets.support(set) };
        levels
            .into_iter()
            .filter_map(|level| self.layout.unknown_at(level))
            .map(|unknown| unknown.name.clone())
            .collect()
    }
}

fn conjuncts<'a>(test: &'a Test, parts: &mut SmallVec<[&'a Test; 12]>) {
    match test {
        Test::All(tests) => tests.iter().for_each(|test| conjuncts(test, parts)),
        part => parts.push(part),
    }
}

fn disjoint(ranges: &[Range]) -> Ranges {
    let mut ranges = Ranges::from_slice(ranges);
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let overlaps = next.0 <= kept.1;
        if overlaps {
            kept.1 = kept.1.max(next.1);
        }
        overlaps
    });
    ranges
}
