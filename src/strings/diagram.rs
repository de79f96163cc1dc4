//! A decision diagram that says which combinations of tests some string passes.
//!
//! Edges skip the tests that must fail, as in Minato's zero-suppressed diagrams, so thousands of prefixes that exclude
//! each other make thousands of nodes. One diagram serves every variable with the same tests.

use super::Numbered;
use crate::term::{Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Impossible,
    Leaf(u32),
    Branch { test: u32, passed: u32, failed: u32 },
}

/// A possible combination: the tests that it passes, in order, and the leaf that it leads to.
pub type Row<'a> = (&'a [u32], u32);

#[derive(Debug)]
pub struct Diagram {
    /// Children come before their parents, and the root is last.
    nodes: Numbered<Node>,
}

impl Diagram {
    pub fn new(mut rows: Vec<Row>) -> Self {
        // Wherever two rows first differ, the one that passes the earlier test comes first.
        rows.sort_unstable_by(|a, b| a.0.iter().chain([&u32::MAX]).cmp(b.0.iter().chain([&u32::MAX])));
        let mut nodes = Numbered::default();
        let mut intern = |node: Node| nodes.insert_full(node).0 as u32;
        // The rows form a trie, folded here from the last row back. Entry d of `open` is the diagram for the rows so
        // far that begin with the first d tests of `path`.
        let impossible = intern(Node::Impossible);
        let (mut path, mut open): (&[u32], _) = (&[], vec![impossible]);
        for row in rows.iter().rev().map(Some).chain([None]) {
            let tests = row.map_or(&[][..], |row| row.0);
            let shared = path.iter().zip(tests).take_while(|(a, b)| a == b).count();
            for depth in (shared..path.len()).rev() {
                open[depth] = intern(Node::Branch { test: path[depth], passed: open[depth + 1], failed: open[depth] });
            }
            open.truncate(shared + 1);
            open.resize(tests.len() + 1, impossible);
            if let Some(&(_, leaf)) = row {
                open[tests.len()] = intern(Node::Leaf(leaf));
            }
            path = tests;
        }
        debug_assert_eq!(open[0] as usize + 1, nodes.len());
        Self { nodes }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Whether `tests` are one of the combinations, and its leaf holds.
    pub fn apply(&self, terms: &mut Terms, tests: &Tests, leaves: &[Term]) -> Term {
        // For each node, the first test that it looks at, and its term for the tests from there on.
        let mut made: Vec<(usize, Term)> = Vec::with_capacity(self.nodes.len());
        let follow = |terms: &mut Terms, from: usize, (first, term): (usize, Term)| {
            if term == Term::FALSE {
                return term;
            }
            let skipped = tests.none(terms, from, first);
            terms.and([skipped, term])
        };
        for &node in &self.nodes {
            made.push(match node {
                Node::Impossible => (tests.len(), Term::FALSE),
                Node::Leaf(leaf) => (tests.len(), leaves[leaf as usize]),
                Node::Branch { test, passed, failed } => {
                    let test = test as usize;
                    let [passed, failed] = [passed, failed].map(|child| follow(terms, test + 1, made[child as usize]));
                    (test, terms.ite(tests.levels[0][test], passed, failed))
                }
            });
        }
        follow(terms, 0, made[made.len() - 1])
    }
}

/// The outcomes of the tests on one string, in a tree that makes "none of these passes" short to say.
pub struct Tests {
    /// Each level is the `or` of pairs from the one before.
    levels: Vec<Vec<Term>>,
}

impl Tests {
    pub fn new(terms: &mut Terms, outcomes: &[Term]) -> Self {
        let pairs = |level: &Vec<Term>| {
            (level.len() > 1).then(|| level.chunks_exact(2).map(|pair| terms.or([pair[0], pair[1]])).collect())
        };
        Self { levels: std::iter::successors(Some(outcomes.to_vec()), pairs).collect() }
    }

    fn len(&self) -> usize {
        self.levels[0].len()
    }

    /// Whether just these tests pass.
    pub fn exactly(&self, terms: &mut Terms, passed: &[u32]) -> Term {
        let (mut parts, mut from) = (Vec::new(), 0);
        for &test in passed {
            parts.extend([self.none(terms, from, test as usize), self.levels[0][test as usize]]);
            from = test as usize + 1;
        }
        parts.push(self.none(terms, from, self.len()));
        terms.and(parts)
    }

    /// Whether all tests fail from `from` up to but not including `to`.
    fn none(&self, terms: &mut Terms, mut from: usize, mut to: usize) -> Term {
        let mut parts = Vec::new();
        for level in &self.levels {
            if from >= to {
                break;
            }
            parts.extend((from % 2 == 1).then(|| level[from]));
            parts.extend((to % 2 == 1).then(|| level[to - 1]));
            (from, to) = (from.div_ceil(2), to / 2);
        }
        let any = terms.or(parts);
        terms.not(any)
    }
}
