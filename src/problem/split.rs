//! Splitting terms into pieces that share no variable.

use crate::term::{Op, Term, Terms};

/// A term to satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub term: Term,
    /// The group it is a member of; `None` if it is hard.
    pub group: Option<usize>,
}

impl Item {
    pub fn hard(terms: &[Term]) -> impl Iterator<Item = Self> {
        terms.iter().map(|&term| Self { term, group: None })
    }

    /// Whether it must hold when the ascending `groups` do.
    pub fn is_required_by(self, groups: &[usize]) -> bool {
        self.group.is_none_or(|group| groups.binary_search(&group).is_ok())
    }
}

/// Items that are connected through their variables.
pub(super) struct Piece {
    /// In the order in which they were given: the hard ones, then the members by ascending group.
    pub items: Vec<Item>,
    /// The number of items and distinct subterms, which stands for the cost of encoding them.
    pub size: usize,
}

impl Piece {
    /// The groups with a member here, ascending.
    pub fn groups(&self) -> Vec<usize> {
        let mut groups: Vec<usize> = self.items.iter().filter_map(|item| item.group).collect();
        groups.dedup();
        groups
    }

    pub fn has_members(&self) -> bool {
        self.items.last().is_some_and(|item| item.group.is_some())
    }
}

/// The pieces of `items`, ordered by their first item. Each subterm is visited once.
pub(super) fn split(terms: &Terms, items: impl IntoIterator<Item = Item>) -> Vec<Piece> {
    let items = conjuncts(terms, items);
    let mut sets = DisjointSets::new(items.len());
    let mut sizes = vec![1; items.len()];
    // One more than the first item that reached each term. Zeroed memory costs nothing until it is touched.
    let mut owners = vec![0_u32; terms.len()];
    let mut stack = Vec::new();
    for (index, item) in items.iter().enumerate() {
        stack.push(item.term);
        while let Some(term) = stack.pop() {
            if terms.is_constant(term) {
                continue;
            }
            match owners[term.index()].checked_sub(1) {
                Some(owner) => sets.join(index, owner as usize),
                None => {
                    owners[term.index()] = index as u32 + 1;
                    sizes[index] += 1;
                    stack.extend_from_slice(terms.args(term));
                }
            }
        }
    }
    let piece = |set: Vec<usize>| Piece {
        size: set.iter().map(|&index| sizes[index]).sum(),
        items: set.into_iter().map(|index| items[index]).collect(),
    };
    sets.into_sets().into_iter().map(piece).collect()
}

/// The items with each conjunction taken apart, since its arguments need not be connected.
fn conjuncts(terms: &Terms, items: impl IntoIterator<Item = Item>) -> Vec<Item> {
    let mut conjuncts = Vec::new();
    for item in items {
        match terms.op(item.term) {
            Op::And => conjuncts.extend(terms.args(item.term).iter().map(|&term| Item { term, ..item })),
            _ if item.term == Term::TRUE => {}
            _ => conjuncts.push(item),
        }
    }
    conjuncts
}

/// Union-find over `0..len`, in which a set is named by its smallest element.
pub(super) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    fn find(&mut self, mut element: usize) -> usize {
        while self.parents[element] as usize != element {
            self.parents[element] = self.parents[self.parents[element] as usize];
            element = self.parents[element] as usize;
        }
        element
    }

    /// The sets, each ascending, ordered by their first element.
    pub fn into_sets(mut self) -> Vec<Vec<usize>> {
        let mut sets: Vec<Vec<usize>> = Vec::new();
        let mut positions = vec![0; self.parents.len()];
        for element in 0..self.parents.len() {
            let first = self.find(element);
            if first == element {
                positions[first] = sets.len();
                sets.push(Vec::new());
            }
            sets[positions[first]].push(element);
        }
        sets
    }
}
