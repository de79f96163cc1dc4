//! Codes a string as `[size, index, outcome of each test..]`.
//!
//! The outcomes name a class of the automaton. The size is the length or, where lengths are only compared with
//! constants, the band of lengths between two of those. A class and a size make a *cell*, whose strings nothing but
//! equality can tell apart, and the index picks one of them: the group's constants first, then others. Some cells are
//! small, so the index is bounded by a count of the cell's strings.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Census};
use super::diagram::{Diagram, Tests};
use super::examples::Examples;
use super::survey::Group;
use super::{Code, Numbered, at_least, at_most, new_length};
use crate::term::{MAX_STRING_LENGTH, Term, Terms};

/// With more bands than this, a number is a smaller code for the length.
const MAX_BANDS: usize = 64;

/// What the first part of a code means.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sizes {
    Exact,
    Bands(Vec<RangeInclusive<usize>>),
}

impl Sizes {
    pub fn of(group: &Group) -> Self {
        if group.measured || group.cuts.len() >= MAX_BANDS {
            return Self::Exact;
        }
        let cuts = group.cuts.iter().copied().filter(|&cut| cut < MAX_STRING_LENGTH);
        let starts = [0].into_iter().chain(cuts.clone().map(|cut| cut + 1));
        let mut bands: Vec<_> = starts.zip(cuts.chain([MAX_STRING_LENGTH])).map(|(lo, hi)| lo..=hi).collect();
        // The solver tries the first band first, and an empty witness reads badly.
        if bands[0] == (0..=0) {
            bands.rotate_left(1);
        }
        Self::Bands(bands)
    }
}

/// All that groups with the same tests, sizes and number of strings have in common.
#[derive(Debug)]
pub struct Cells {
    automaton: Rc<Automaton>,
    named: Rc<[char]>,
    sizes: Sizes,
    /// For each leaf of the diagram, how many strings there are of each size. The last count holds for greater sizes.
    capacities: Numbered<Vec<u32>>,
    diagram: Diagram,
    is_cut_short: bool,
}

impl Cells {
    /// `census` is the automaton's, counted up to `cap`.
    pub fn new(automaton: Rc<Automaton>, named: Rc<[char]>, sizes: Sizes, census: &Census, cap: u32) -> Self {
        let (mut capacities, mut rows) = (Numbered::default(), Vec::new());
        for (class, signature) in automaton.signatures.iter().enumerate() {
            let in_band = |band: &RangeInclusive<usize>| {
                let total = census.shorter_than(band.end() + 1, class) - census.shorter_than(*band.start(), class);
                total.min(u64::from(cap)) as u32
            };
            let counts: Vec<u32> = match &sizes {
                Sizes::Exact => census.by_length(class),
                Sizes::Bands(bands) => bands.iter().map(in_band).collect(),
            };
            rows.push((&signature[..], capacities.insert_full(counts).0 as u32));
        }
        let diagram = Diagram::new(rows);
        let longest_band = match &sizes {
            Sizes::Exact => MAX_STRING_LENGTH / 2,
            Sizes::Bands(bands) => bands.iter().map(|band| *band.start()).max().unwrap_or(0),
        };
        let is_cut_short = (0..automaton.signatures.len()).any(|class| census.is_cut_short(longest_band, class, cap));
        Self { automaton, named, sizes, capacities, diagram, is_cut_short }
    }

    /// About how many terms one variable takes.
    pub fn cost(&self) -> usize {
        let runs = self.capacities.iter().map(|counts| counts.chunk_by(|a, b| a == b).count());
        2 * self.diagram.size() + runs.sum::<usize>()
    }

    fn size_of(&self, length: usize) -> usize {
        match &self.sizes {
            Sizes::Exact => length,
            Sizes::Bands(bands) => {
                bands.iter().position(|band| band.contains(&length)).expect("bands cover all lengths")
            }
        }
    }

    /// Whether there is a string with this size and index, given how many there are of each size.
    fn exists(&self, terms: &mut Terms, counts: &[u32], size: Term, index: Term) -> Term {
        let below = |terms: &mut Terms, count: u32| {
            count.checked_sub(1).map_or(Term::FALSE, |last| at_most(terms, index, last as usize))
        };
        if let Sizes::Bands(_) = self.sizes {
            let cases: Vec<Term> = counts.iter().map(|&count| below(terms, count)).collect();
            return terms.select(size, &cases);
        }
        let (mut options, mut start) = (Vec::new(), 0);
        for run in counts.chunk_by(|a, b| a == b) {
            let end = start + run.len();
            let longest = if end == counts.len() { MAX_STRING_LENGTH } else { end - 1 };
            let parts = [at_least(terms, size, start), at_most(terms, size, longest), below(terms, run[0])];
            options.push(terms.and(parts));
            start = end;
        }
        terms.or(options)
    }
}

/// A class and a size.
type Cell = (u32, usize);

/// The codes of one group.
#[derive(Debug)]
pub struct Classes {
    cells: Rc<Cells>,
    tests: usize,
    /// The cell and index of each constant.
    places: FxHashMap<Term, (Cell, usize)>,
    constants: FxHashMap<Cell, Vec<String>>,
    /// The most constants in any one cell.
    reserved: usize,
}

impl Classes {
    pub fn new(terms: &Terms, group: &Group, cells: Rc<Cells>) -> Self {
        let (mut places, mut constants) = (FxHashMap::default(), FxHashMap::<Cell, Vec<String>>::default());
        for &constant in &group.constants {
            let text = terms.as_str(constant).expect("a group's constants are strings");
            let cell = (cells.automaton.classify(text), cells.size_of(text.chars().count()));
            let neighbours = constants.entry(cell).or_default();
            places.insert(constant, (cell, neighbours.len()));
            neighbours.push(text.to_owned());
        }
        let reserved = constants.values().map(Vec::len).max().unwrap_or(0);
        Self { cells, tests: group.tests.len(), places, constants, reserved }
    }

    pub fn is_cut_short(&self) -> bool {
        self.cells.is_cut_short
    }

    /// The code of the group's variable at `position`, the outcomes in it, and what makes it a real string.
    pub fn variable(&self, terms: &mut Terms, position: usize) -> (Code, Tests, Term) {
        let cells = &self.cells;
        let outcomes: Vec<Term> = (0..self.tests).map(|_| terms.bool_var()).collect();
        let size = match &cells.sizes {
            Sizes::Exact => new_length(terms, MAX_STRING_LENGTH),
            Sizes::Bands(bands) if bands.len() == 1 => terms.enum_value(1, 0),
            Sizes::Bands(bands) => terms.enum_var(bands.len() as u32),
        };
        // Strings can be numbered in order of first use, so a variable needs no index beyond its own. Counting down
        // from there makes the solver's first try differ from all constants and all other variables.
        let own = self.reserved + position;
        let mut index = terms.int(own);
        if own > 0 {
            let back = terms.int_var(0.into(), own.into());
            index = terms.sub(index, back);
        }
        let leaves: Vec<Term> =
            cells.capacities.iter().map(|counts| cells.exists(terms, counts, size, index)).collect();
        let tests = Tests::new(terms, &outcomes);
        let domain = cells.diagram.apply(terms, &tests, &leaves);
        ([size, index].into_iter().chain(outcomes).collect(), tests, domain)
    }

    pub fn constant(&self, terms: &mut Terms, constant: Term) -> Code {
        let (passed, head) = self.place(terms, constant);
        let outcomes = (0..self.tests as u32).map(|test| terms.bool(passed.binary_search(&test).is_ok()));
        head.into_iter().chain(outcomes).collect()
    }

    /// Like comparing with the constant's code, but short even when there are thousands of tests.
    pub fn is(&self, terms: &mut Terms, code: &[Term], tests: &Tests, constant: Term) -> Term {
        let (passed, [size, index]) = self.place(terms, constant);
        let parts = [terms.eq(code[0], size), terms.eq(code[1], index), tests.exactly(terms, passed)];
        terms.and(parts)
    }

    /// The tests that a constant passes, and its size and index.
    fn place(&self, terms: &mut Terms, constant: Term) -> (&[u32], [Term; 2]) {
        let ((class, size), index) = self.places[&constant];
        let size = match &self.cells.sizes {
            Sizes::Exact => terms.int(size),
            Sizes::Bands(bands) => terms.enum_value(bands.len() as u32, size as u32),
        };
        (&self.cells.automaton.signatures[class as usize], [size, terms.int(index)])
    }

    /// The outcome of the group's test at `position`.
    pub fn outcome(code: &[Term], position: usize) -> Term {
        code[2 + position]
    }

    pub fn at_most(&self, terms: &mut Terms, code: &[Term], cut: usize) -> Term {
        match &self.cells.sizes {
            Sizes::Exact => at_most(terms, code[0], cut),
            Sizes::Bands(bands) => {
                let cases: Vec<Term> = bands.iter().map(|band| terms.bool(*band.end() <= cut)).collect();
                terms.select(code[0], &cases)
            }
        }
    }

    /// A string for each code, the same for the same code only.
    pub fn decode(&self, codes: &[Vec<usize>], examples: &mut Examples) -> Vec<Option<String>> {
        let Cells { automaton, named, sizes, .. } = &*self.cells;
        let mut texts = vec![None; codes.len()];
        let mut unnamed = Vec::new();
        for (variable, code) in codes.iter().enumerate() {
            let passed: Vec<u32> = (0..).zip(&code[2..]).filter(|&(_, &bit)| bit == 1).map(|(test, _)| test).collect();
            let Some(class) = automaton.class_passing(&passed) else { continue };
            let (cell, index) = ((class, code[0]), code[1]);
            texts[variable] = self.constants.get(&cell).and_then(|constants| constants.get(index)).cloned();
            unnamed.extend(texts[variable].is_none().then_some((cell, index, variable)));
        }
        unnamed.sort_unstable();
        for in_cell in unnamed.chunk_by(|a, b| a.0 == b.0) {
            let cell @ (class, size) = in_cell[0].0;
            let lengths = match sizes {
                Sizes::Exact => size..=size,
                Sizes::Bands(bands) => bands[size].clone(),
            };
            let mut taken: Vec<&String> = self.constants.get(&cell).into_iter().flatten().collect();
            taken.sort_unstable();
            let equals = in_cell.chunk_by(|a, b| a.1 == b.1);
            let found = examples.of(automaton, named, class, lengths, equals.clone().count() + taken.len());
            for (equal, text) in equals.zip(found.iter().filter(|text| taken.binary_search(text).is_err())) {
                equal.iter().for_each(|&(_, _, variable)| texts[variable] = Some(text.clone()));
            }
        }
        texts
    }
}
