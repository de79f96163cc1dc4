//! One automaton for several languages, which sorts strings into the classes that those languages can tell apart.

use super::Numbered;
use super::alphabet::{self, Chars};
use super::language::{Language, Languages};
use crate::budget::{Budget, Stop};
use crate::term::MAX_STRING_LENGTH;

/// Counting a path is this many times quicker than the step of making a state.
const COUNTS_PER_STEP: usize = 32;

/// A complete deterministic automaton that starts in state 0.
#[derive(Debug)]
pub struct Automaton {
    /// For each state, its edges in order.
    pub edges: Vec<Vec<(Chars, u32)>>,
    /// For each state, the class of the strings that end there.
    pub class_of: Vec<u32>,
    /// For each class, the positions of the languages that hold its strings, in order.
    pub signatures: Numbered<Vec<u32>>,
}

/// Counts of strings, by length from 0 and then by class.
pub struct Census {
    pub rows: Vec<Vec<u32>>,
    /// The last this many rows repeat for ever. Only a regular expression such as `(ab)*` makes it more than 1.
    pub period: usize,
}

impl Census {
    /// The strings of `class` that are shorter than `length`.
    pub fn shorter_than(&self, length: usize, class: usize) -> u64 {
        let sum = |rows: &[Vec<u32>]| rows.iter().map(|row| u64::from(row[class])).sum::<u64>();
        let (lead, cycle) = self.rows.split_at(self.rows.len() - self.period);
        let beyond = length.saturating_sub(lead.len());
        sum(&lead[..length - beyond]) + (beyond / self.period) as u64 * sum(cycle) + sum(&cycle[..beyond % self.period])
    }

    /// Whether `class` may have strings past the greatest length, yet has fewer than `cap` from length `least` to it.
    pub fn is_cut_short(&self, least: usize, class: usize, cap: u32) -> bool {
        let is_endless = self.rows[self.rows.len() - self.period..].iter().any(|row| row[class] > 0);
        let within = self.shorter_than(MAX_STRING_LENGTH + 1, class) - self.shorter_than(least, class);
        self.rows.len() > MAX_STRING_LENGTH || is_endless && within < u64::from(cap)
    }

    /// The strings of `class` by length, up to the length from which the count stays the same.
    pub fn by_length(&self, class: usize) -> Vec<u32> {
        let cycle = &self.rows[self.rows.len() - self.period..];
        let is_steady = cycle.iter().all(|row| row[class] == cycle[0][class]);
        let lengths = if is_steady { self.rows.len() } else { MAX_STRING_LENGTH + 1 };
        self.rows.iter().chain(cycle.iter().cycle()).take(lengths).map(|row| row[class]).collect()
    }
}

impl Automaton {
    /// The product of `tests`, or `None` if making it takes more than `limit` steps.
    pub fn new(
        languages: &mut Languages,
        tests: &[Language],
        limit: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let limit = languages.work + limit;
        let mut automaton = Self { edges: Vec::new(), class_of: Vec::new(), signatures: Numbered::default() };
        // A state lists only the tests that can still succeed, which among thousands of prefixes is few.
        let mut states: Numbered<Vec<(u32, Language)>> = Numbered::default();
        states.insert((0..).zip(tests.iter().copied()).collect());
        while let Some(current) = states.get_index(automaton.edges.len()) {
            if languages.work > limit {
                return Ok(None);
            }
            if automaton.edges.len().is_multiple_of(256) {
                budget.check()?;
            }
            let (mut parts, mut signature) = (Vec::new(), Vec::new());
            for &(test, language) in current {
                parts.extend(languages.edges(language).iter().map(|&(chars, target)| (chars, (test, target))));
                signature.extend(languages.has_empty_string(language).then_some(test));
            }
            let mut edges = Vec::new();
            for (chars, state) in alphabet::partition(&parts) {
                languages.work += state.len() + 1;
                if alphabet::size(chars) > 0 {
                    alphabet::push_edge(&mut edges, chars, states.insert_full(state).0 as u32);
                }
            }
            automaton.class_of.push(automaton.signatures.insert_full(signature).0 as u32);
            automaton.edges.push(edges);
        }
        Ok(Some(automaton))
    }

    /// The class of `text`.
    pub fn classify(&self, text: &str) -> u32 {
        let end = text.chars().fold(0, |state, c| {
            let edges = &self.edges[state];
            edges[edges.partition_point(|&((_, hi), _)| hi < c as u32)].1 as usize
        });
        self.class_of[end]
    }

    /// The class of the strings that pass just these tests, if there are any.
    pub fn class_passing(&self, tests: &[u32]) -> Option<u32> {
        self.signatures.get_index_of(tests).map(|class| class as u32)
    }

    /// How many strings of each length each class has, counted up to `cap`. `None` if counting takes more than `limit`
    /// steps.
    pub fn census(&self, cap: u32, limit: usize, budget: &Budget) -> Result<Option<Census>, Stop> {
        let add = |total: &mut u32, more: u64| *total = (u64::from(*total) + more).min(u64::from(cap)) as u32;
        let mut paths = vec![0; self.edges.len()];
        paths[0] = 1;
        let (mut rows, mut counted) = (Vec::new(), 0);
        // The counts at the last length that is a power of two, against which a cycle shows (Brent, 1980).
        let mut earlier = (0, paths.clone());
        while counted / COUNTS_PER_STEP <= limit {
            budget.check()?;
            let (mut row, mut longer) = (vec![0; self.signatures.len()], vec![0; paths.len()]);
            for (state, &count) in paths.iter().enumerate().filter(|&(_, &count)| count > 0) {
                add(&mut row[self.class_of[state] as usize], u64::from(count));
                for &(chars, target) in &self.edges[state] {
                    add(&mut longer[target as usize], u64::from(count) * u64::from(alphabet::size(chars)));
                }
                counted += self.edges[state].len();
            }
            // Rows are kept, so each entry is charged as a whole step.
            counted += paths.len() + row.len() * COUNTS_PER_STEP;
            rows.push(row);
            if longer == paths || rows.len() > MAX_STRING_LENGTH {
                return Ok(Some(Census { rows, period: 1 }));
            }
            if longer == earlier.1 {
                return Ok(Some(Census { period: rows.len() - earlier.0, rows }));
            }
            if rows.len().is_power_of_two() {
                earlier = (rows.len(), longer.clone());
            }
            paths = longer;
        }
        Ok(None)
    }
}
