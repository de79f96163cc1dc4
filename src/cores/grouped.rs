//! Clauses in groups, for callers that have the clauses themselves and not just selectors.

use crate::sat::{ClauseSink, Cnf, Lit, Var};

/// Clauses that are either hard or in one group. Groups are numbered from 0.
pub struct Grouped<'a> {
    pub(super) cnf: &'a Cnf,
    pub(super) hard: Vec<u32>,
    groups: Lists,
}

impl<'a> Grouped<'a> {
    /// `owners` has each clause's group, or `None` if it is hard.
    pub fn new(cnf: &'a Cnf, owners: impl Iterator<Item = Option<usize>> + Clone) -> Self {
        let hard = owners.clone().zip(0..).filter_map(|(owner, clause)| owner.is_none().then_some(clause)).collect();
        let pairs: Vec<_> = owners.zip(0..).filter_map(|(owner, clause)| Some((owner?, clause))).collect();
        let count = pairs.iter().map(|&(group, _)| group + 1).max().unwrap_or(0);
        Self { cnf, hard, groups: Lists::new(count, pairs.iter().copied()) }
    }

    /// The clauses of one group.
    pub fn clauses(&self, group: usize) -> impl ExactSizeIterator<Item = &'a [Lit]> {
        self.groups.get(group).iter().map(|&clause| self.cnf.clause(clause as usize))
    }

    /// Writes all variables and the hard clauses to an empty `sink`.
    pub fn load_hard(&self, sink: &mut impl ClauseSink) {
        (0..self.cnf.var_count()).for_each(|_| _ = sink.new_var());
        self.hard.iter().for_each(|&clause| sink.add_clause(self.cnf.clause(clause as usize)));
    }

    /// Writes all variables, the hard clauses and `groups` to an empty `sink`, and returns a selector for each group.
    pub fn load(&self, groups: impl IntoIterator<Item = usize>, sink: &mut impl ClauseSink) -> Vec<Lit> {
        self.load_hard(sink);
        groups.into_iter().map(|group| self.load_group(group, sink)).collect()
    }

    /// Writes one group, and returns its selector.
    pub fn load_group(&self, group: usize, sink: &mut impl ClauseSink) -> Lit {
        let selector = sink.new_selector().lit(true);
        let mut guarded = smallvec::SmallVec::<[Lit; 16]>::new();
        for clause in self.clauses(group) {
            guarded.clear();
            guarded.extend_from_slice(clause);
            guarded.push(!selector);
            sink.add_clause(&guarded);
        }
        selector
    }

    /// The values in `model` of the variables that [`load_hard`](Self::load_hard) wrote.
    pub fn model(&self, value: impl Fn(Lit) -> bool) -> Vec<bool> {
        (0..self.cnf.var_count()).map(|index| value(Var::from_index(index).lit(true))).collect()
    }
}

/// Numbered lists in one buffer.
pub(super) struct Lists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    /// Makes `count` lists from pairs of a list and an item, keeping their order.
    pub fn new(count: usize, pairs: impl Iterator<Item = (usize, u32)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        (2..count + 2).for_each(|list| starts[list] += starts[list - 1]);
        let mut items = vec![0; starts[count + 1]];
        pairs.for_each(|(list, item)| {
            items[starts[list + 1]] = item;
            starts[list + 1] += 1;
        });
        Self { starts, items }
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}
