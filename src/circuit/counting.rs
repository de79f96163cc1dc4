//! Counting in unary, on which unit propagation enforces a bound as soon as it is reached.
//!
//! Short runs are merged as in a totalizer, with few variables but a clause for each pair. Long runs are first split
//! as in an odd-even sorting network. The mix follows Abío, Nieuwenhuis, Oliveras and Rodríguez-Carbonell, "A
//! parametric approach for smaller and better encodings of cardinality constraints".

use super::arithmetic::bit_at;
use super::graph::Gate;
use super::{Bit, Circuit, Word};

/// Runs are merged directly while the shorter has at most this many bits, which bounds the clauses of each output.
const MAX_DIRECT_RUN: usize = 16;

impl Circuit {
    /// The first `cut` bits of `items` sorted with ones first: bit `i` says that more than `i` of them hold.
    pub fn sort(&mut self, items: &[Bit], cut: usize) -> Word {
        if items.len() <= 1 {
            return items.iter().copied().take(cut).collect();
        }
        let (left, right) = items.split_at(items.len() / 2);
        let (left, right) = (self.sort(left, cut), self.sort(right, cut));
        self.merge(&left, &right, cut)
    }

    fn merge(&mut self, a: &[Bit], b: &[Bit], cut: usize) -> Word {
        let (a, b) = (&a[..cut.min(a.len())], &b[..cut.min(b.len())]);
        let len = cut.min(a.len() + b.len());
        if a.len().min(b.len()) <= MAX_DIRECT_RUN {
            return (1..=len).map(|count| self.together_at_least(a, b, count)).collect();
        }
        let alternate = |run: &[Bit], first: usize| -> Word { run.iter().copied().skip(first).step_by(2).collect() };
        let even = self.merge(&alternate(a, 0), &alternate(b, 0), len / 2 + 1);
        let odd = self.merge(&alternate(a, 1), &alternate(b, 1), len / 2);
        let mut merged = Word::from_slice(&even[..1]);
        for position in 1..len {
            let (x, y) = (bit_at(&odd, (position - 1) / 2), bit_at(&even, position.div_ceil(2)));
            merged.push(if position % 2 == 1 { self.or(x, y) } else { self.and(x, y) });
        }
        merged
    }

    /// Whether two sorted runs have `count` ones between them.
    fn together_at_least(&mut self, a: &[Bit], b: &[Bit], count: usize) -> Bit {
        let at_least = |run: &[Bit], count: usize| count.checked_sub(1).map_or(Bit::TRUE, |last| run[last]);
        let splits = count.saturating_sub(b.len())..=count.min(a.len());
        let pairs: Word = splits.flat_map(|in_a| [at_least(a, in_a), at_least(b, count - in_a)]).collect();
        match *pairs {
            [a, b] => self.and(a, b),
            [Bit::TRUE, b, a, Bit::TRUE] => self.or(a, b),
            _ => self.intern(Gate::Staircase, &pairs),
        }
    }
}
