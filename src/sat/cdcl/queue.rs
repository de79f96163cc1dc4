//! Which variable to decide next: variable move-to-front (Ryan, 2004; Biere and Fröhlich, 2015).
//!
//! The usual linked list is searched from the front after each conflict, past every assigned variable, which is
//! quadratic over many easy sub-problems. Here a variable has a numbered place, and a bit set holds the places that
//! may be unassigned.

use std::cmp::Reverse;

use super::bitset::BitSet;
use super::trail::{Status, Trail};
use crate::sat::{Lit, Var};

/// Kinds of variable, from the last decided to the first.
#[derive(Clone, Copy)]
pub(super) enum Tier {
    /// Newest first: from the outputs down, a gate that its inputs leave free can take either value.
    Gate,
    /// Oldest first.
    Input,
    /// Those that took part in a conflict, the latest first.
    Bumped,
}

/// A tier, and a number within it: an index in `Queue::bumped`, or else the variable's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place(u32);

impl Place {
    const NUMBER_BITS: u32 = 30;

    #[inline]
    fn new(tier: Tier, number: usize) -> Self {
        Self((tier as u32) << Self::NUMBER_BITS | number as u32)
    }

    #[inline]
    fn tier(self) -> usize {
        (self.0 >> Self::NUMBER_BITS) as usize
    }

    /// Greater for places that are decided sooner.
    #[inline]
    fn urgency(self) -> u32 {
        if self.tier() == Tier::Input as usize { self.0 ^ ((1 << Self::NUMBER_BITS) - 1) } else { self.0 }
    }

    #[inline]
    fn number(self) -> usize {
        (self.0 % (1 << Self::NUMBER_BITS)) as usize
    }
}

#[derive(Default)]
pub(super) struct Queue {
    places: Vec<Place>,
    /// By tier: the places of all unassigned variables, and of some assigned ones.
    candidates: [BitSet; 3],
    /// In the order of bumping. Only a variable's last entry counts.
    bumped: Vec<Var>,
    /// The length of `bumped` after it was last compacted.
    compacted: usize,
    sorted: Vec<(u32, Var)>,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, var: Var, tier: Tier) {
        self.places.push(Place::new(tier, var.index()));
        self.candidates[tier as usize].cover(var.index());
        self.release(var);
    }

    /// Notes that the variable is unassigned.
    #[inline(always)]
    pub fn release(&mut self, var: Var) {
        let place = self.places[var.index()];
        self.candidates[place.tier()].insert(place.number());
    }

    pub fn retire_eliminated(&mut self, trail: &Trail) {
        for (index, place) in self.places.iter().enumerate() {
            if trail[Var::from_index(index).lit(true)].status == Status::Eliminated {
                self.candidates[place.tier()].remove(place.number());
            }
        }
    }

    /// The next decision, unless every variable is assigned.
    pub fn next(&mut self, trail: &Trail) -> Option<Lit> {
        let free = |var: Var| !trail.is_assigned(var.lit(true));
        let [gates, inputs, bumped] = &mut self.candidates;
        let var = match bumped.skip_to::<true>(|number| free(self.bumped[number])) {
            Some(number) => self.bumped[number],
            None => {
                let free = |index| free(Var::from_index(index));
                Var::from_index(inputs.skip_to::<false>(free).or_else(|| gates.skip_to::<true>(free))?)
            }
        };
        Some(var.lit(trail[var.lit(true)].phase))
    }

    /// Whether `first` took part in a conflict, and more recently than `second`.
    pub fn is_hotter(&self, first: Var, second: Var) -> bool {
        let place = self.places[first.index()];
        place.tier() == Tier::Bumped as usize && place > self.places[second.index()]
    }

    /// Moves assigned variables to the front. They keep their order among themselves.
    pub fn bump(&mut self, vars: impl Iterator<Item = Var>, slack: usize) {
        if self.bumped.len() > 2 * self.compacted + slack {
            self.compact();
        }
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.extend(vars.map(|var| (self.places[var.index()].urgency(), var)));
        sorted.sort_unstable_by_key(|&(urgency, _)| urgency);
        sorted.drain(..).for_each(|(_, var)| self.move_to_front(var));
        self.sorted = sorted;
    }

    /// Orders the unassigned variables by `group`, least first. Each group keeps its order.
    pub fn group_by(&mut self, trail: &Trail, mut group: impl FnMut(Var) -> usize) {
        let free = (0..self.places.len()).map(Var::from_index).filter(|&var| trail.is_free(var));
        let mut order: Vec<_> =
            free.map(|var| (Reverse(group(var)), self.places[var.index()].urgency(), var)).collect();
        order.sort_unstable();
        for (_, _, var) in order {
            self.move_to_front(var);
            self.release(var);
        }
        self.compact();
    }

    #[inline]
    fn move_to_front(&mut self, var: Var) {
        let old = std::mem::replace(&mut self.places[var.index()], Place::new(Tier::Bumped, self.bumped.len()));
        self.candidates[old.tier()].remove(old.number());
        self.candidates[Tier::Bumped as usize].cover(self.bumped.len());
        self.bumped.push(var);
    }

    fn compact(&mut self) {
        let candidates = &mut self.candidates[Tier::Bumped as usize];
        let mut kept = 0;
        for number in 0..self.bumped.len() {
            let var = self.bumped[number];
            if self.places[var.index()].number() == number {
                if candidates.remove(number) {
                    candidates.insert(kept);
                }
                self.places[var.index()] = Place::new(Tier::Bumped, kept);
                self.bumped[kept] = var;
                kept += 1;
            }
        }
        self.bumped.truncate(kept);
        self.compacted = kept;
    }
}
