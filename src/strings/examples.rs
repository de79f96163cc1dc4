//! Short, readable members of a class of strings.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alphabet::{self, BY_READABILITY, Chars, PLAIN, PRINTABLE};
use super::automaton::Automaton;

/// An automaton, by its address, a class, some lengths and a count.
type Request = (*const Automaton, u32, RangeInclusive<usize>, usize);

/// Remembers what it found, since thousands of variables often ask the same.
#[derive(Default)]
pub struct Examples {
    found: FxHashMap<Request, Rc<[String]>>,
    sources: FxHashMap<*const Automaton, Vec<Vec<(Chars, u32)>>>,
}

impl Examples {
    /// The `count` most readable strings of `class` with one of these `lengths`, or all of them if there are fewer.
    /// `named` are the characters that the patterns mention, which the user will not be surprised to see.
    pub fn of(
        &mut self,
        automaton: &Automaton,
        named: &[char],
        class: u32,
        lengths: RangeInclusive<usize>,
        count: usize,
    ) -> Rc<[String]> {
        let found = self.found.entry((automaton, class, lengths.clone(), count)).or_insert_with(|| {
            let sources = self.sources.entry(automaton).or_insert_with(|| reversed(automaton));
            let [familiar, printable] = [PLAIN, PRINTABLE].map(|base| {
                let is_new = |&chars: &Chars| base.iter().all(|&range| alphabet::overlap(range, chars).is_none());
                let extra = named.iter().map(|&c| alphabet::span(c, c)).filter(is_new);
                base.iter().copied().chain(extra).collect::<Vec<_>>()
            });
            // Plain characters at both ends give `logs-a` rather than `logs-`.
            let styles = [
                (PLAIN, &familiar[..], 1),
                (&familiar, &familiar, 1),
                (&printable, &printable, 1),
                (BY_READABILITY, BY_READABILITY, 0),
            ];
            let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
            for (ends, middle, shortest) in styles {
                let mut speller = Speller::new(automaton, sources, class, ends, middle);
                for length in shortest.max(*lengths.start())..=*lengths.end() {
                    if found.len() == count || !speller.reaches(length) {
                        break;
                    }
                    let new = speller.strings(length).filter(|text| seen.insert(text.clone()));
                    found.extend(new.take(count - found.len()));
                }
            }
            found.into()
        });
        Rc::clone(found)
    }
}

/// For each state, the edges that lead to it, with their sources.
fn reversed(automaton: &Automaton) -> Vec<Vec<(Chars, u32)>> {
    let mut sources = vec![Vec::new(); automaton.edges.len()];
    for (state, edges) in (0..).zip(&automaton.edges) {
        edges.iter().for_each(|&(chars, target)| sources[target as usize].push((chars, state)));
    }
    sources
}

/// Lists the strings of a class that keep to one style.
struct Speller<'a> {
    automaton: &'a Automaton,
    sources: &'a [Vec<(Chars, u32)>],
    /// What the first and last characters may be, in order of preference.
    ends: &'a [Chars],
    middle: &'a [Chars],
    /// Entry n lists the states from which exactly n more characters can end in the class.
    live: Vec<Vec<u32>>,
    /// Whether the last entry of `live` holds for every greater n.
    settled: bool,
}

/// One character of a string being spelt.
#[derive(Clone, Copy)]
struct Letter {
    /// Which range of the style it is from.
    range: usize,
    code: u32,
    target: u32,
}

impl<'a> Speller<'a> {
    fn new(
        automaton: &'a Automaton,
        sources: &'a [Vec<(Chars, u32)>],
        class: u32,
        ends: &'a [Chars],
        middle: &'a [Chars],
    ) -> Self {
        let last = (0..).zip(&automaton.class_of).filter(|&(_, &of)| of == class).map(|(state, _)| state).collect();
        Self { automaton, sources, ends, middle, live: vec![last], settled: false }
    }

    /// Prepares for strings of this length. False if there are none, nor any longer ones.
    fn reaches(&mut self, length: usize) -> bool {
        while !self.settled && self.live.len() <= length {
            let (shorter, is_last) = (self.live(length), self.live.len() == 1);
            let style = if is_last { self.ends } else { self.middle };
            let mut states: Vec<u32> = (shorter.iter().flat_map(|&state| &self.sources[state as usize]))
                .filter(|&&(chars, _)| style.iter().any(|&range| alphabet::overlap(range, chars).is_some()))
                .map(|&(_, source)| source)
                .collect();
            states.sort_unstable();
            states.dedup();
            self.settled = !is_last && states == shorter;
            self.live.push(states);
        }
        // Once settled, the first letter has the same choices at every length.
        !(self.settled && length >= self.live.len() && self.letter(&[], length, (0, 0)).is_none())
    }

    fn live(&self, remaining: usize) -> &[u32] {
        &self.live[remaining.min(self.live.len() - 1)]
    }

    /// The strings of this length, counted through as on an odometer.
    fn strings(&self, length: usize) -> impl Iterator<Item = String> {
        let first = (length > 0 || self.live(0).contains(&0)).then(Vec::new).and_then(|word| self.fill(word, length));
        let words = std::iter::successors(first, move |word| {
            let mut word = word.clone();
            loop {
                let last = word.pop()?;
                if let Some(next) = self.letter(&word, length, (last.range, last.code + 1)) {
                    word.push(next);
                    return self.fill(word, length);
                }
            }
        });
        words.map(|word| word.iter().filter_map(|letter| char::from_u32(letter.code)).collect())
    }

    fn fill(&self, mut word: Vec<Letter>, length: usize) -> Option<Vec<Letter>> {
        while word.len() < length {
            word.push(self.letter(&word, length, (0, 0))?);
        }
        Some(word)
    }

    /// The first letter, at or after `from` (a range of the style and a code), with which `word` can be finished.
    fn letter(&self, word: &[Letter], length: usize, from: (usize, u32)) -> Option<Letter> {
        let remaining = length - word.len() - 1;
        let style = if word.is_empty() || remaining == 0 { self.ends } else { self.middle };
        let edges = &self.automaton.edges[word.last().map_or(0, |letter| letter.target as usize)];
        style.iter().enumerate().skip(from.0).find_map(|(range, &(lo, hi))| {
            let allowed = (if range == from.0 { lo.max(from.1) } else { lo }, hi);
            edges.iter().find_map(|&(chars, target)| {
                let (code, _) = alphabet::overlap(allowed, chars)?;
                self.live(remaining).binary_search(&target).is_ok().then_some(Letter { range, code, target })
            })
        })
    }
}
