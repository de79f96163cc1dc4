//! Codes a string as `[length, character at each of `width` places.., whether each word is added..]`.
//!
//! A string that fits the width is spelt out. A longer one has a *filler* at place `head`, a character that no pattern
//! or constant mentions, and is stretched there. That loses nothing: any long string passes the same tests as its
//! head, the words that it contains and its tail, with fillers in between.
//!
//! Where lengths are only compared with constants, the width need not pass the greatest of them. The words of a longer
//! string are then not spelt but added at the filler, by one Boolean each.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::alphabet::{self, ANY};
use super::predicate::{Form, Predicate, Predicates};
use super::survey::{Group, make_set};
use super::{Code, at_least, at_most, new_length};
use crate::term::{MAX_STRING_LENGTH, Pattern, PatternId, Term, Terms};

/// The patterns under some tests, measured.
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub patterns: Vec<PatternId>,
    /// The characters that they mention, in order.
    pub named: Rc<[char]>,
    /// How many characters they have in all.
    pub characters: usize,
    /// How far from the start a prefix or a bound can look.
    head: usize,
    /// How far from the end a suffix can look.
    tail: usize,
    words: Vec<String>,
    /// The room that all the words take, with a filler after each.
    body: usize,
    /// The characters of the bounds, whose order matters.
    ordered: Vec<char>,
    /// How many pairs of a character and a distance from the end the suffixes have.
    endings: usize,
    test_size: usize,
    /// Regular expressions cannot be spelt.
    pub has_regex: bool,
}

impl Vocabulary {
    pub fn of(terms: &Terms, predicates: &Predicates, tests: &[Predicate]) -> Self {
        let test_size = tests.iter().map(|&test| predicates.size(test)).sum();
        let mut all = Self { patterns: predicates.patterns(tests), test_size, ..Self::default() };
        let (mut named, mut endings) = (Vec::new(), Vec::new());
        for pattern in all.patterns.iter().map(|&id| terms.pattern(id)) {
            let (Pattern::Prefix(text) | Pattern::Suffix(text) | Pattern::Contains(text) | Pattern::Below(text)) =
                pattern
            else {
                all.has_regex = true;
                continue;
            };
            let length = text.chars().count();
            named.extend(text.chars());
            match pattern {
                Pattern::Prefix(_) => all.head = all.head.max(length),
                Pattern::Below(_) => {
                    all.head = all.head.max(length);
                    all.ordered.extend(text.chars());
                }
                Pattern::Suffix(_) => {
                    all.tail = all.tail.max(length);
                    endings.extend(text.chars().rev().enumerate());
                }
                _ => {
                    all.body += length + 1;
                    all.words.push(text.clone());
                }
            }
        }
        let characters = named.len();
        make_set(&mut named);
        make_set(&mut endings);
        make_set(&mut all.ordered);
        Self { named: named.into(), characters, endings: endings.len(), ..all }
    }
}

/// The measurements of one group's codes.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    width: usize,
    /// The greatest value of the code's length. Unless lengths are measured, it stands for all greater ones too.
    longest: usize,
    adds_words: bool,
    /// About how many terms one variable takes.
    pub cost: usize,
}

impl Layout {
    pub fn of(terms: &Terms, group: &Group, vocabulary: &Vocabulary) -> Self {
        let Vocabulary { head, tail, body, .. } = *vocabulary;
        let constants = group.constants.iter().filter_map(|&constant| terms.as_str(constant));
        let least = constants.map(|text| text.chars().count()).fold(head + 1 + tail, usize::max);
        let full = least.max(head + 1 + body + tail);
        let top_cut = if group.measured { MAX_STRING_LENGTH } else { group.cuts.last().copied().unwrap_or(0) };
        let narrow = least.max(top_cut);
        let adds_words = narrow < full && narrow + 1 + body <= MAX_STRING_LENGTH;
        let width = if adds_words { narrow } else { full.min(MAX_STRING_LENGTH) };
        let per_place = 16 + vocabulary.named.len() + body / 2 + 2 * vocabulary.endings;
        let cost =
            width * per_place + 2 * vocabulary.characters + vocabulary.test_size + vocabulary.words.len().pow(2) / 16;
        Self { width, longest: (width.max(top_cut) + 1).min(MAX_STRING_LENGTH), adds_words, cost }
    }
}

/// The codes of one group.
#[derive(Debug)]
pub struct Spelling {
    vocabulary: Rc<Vocabulary>,
    layout: Layout,
    /// In order. A place holds a position in here, counted from 1, or 0 once the string has ended.
    alphabet: Vec<char>,
    /// The characters that patterns or constants mention, in order.
    named: Vec<char>,
    /// One for each variable, the most readable first.
    fillers: Vec<char>,
}

impl Spelling {
    pub fn is_cut_short(&self) -> bool {
        self.layout.width == MAX_STRING_LENGTH
    }

    pub fn new(terms: &Terms, group: &Group, vocabulary: Rc<Vocabulary>, layout: Layout) -> Self {
        let constants = group.constants.iter().filter_map(|&constant| terms.as_str(constant));
        let mut named: Vec<char> = constants.flat_map(str::chars).chain(vocabulary.named.iter().copied()).collect();
        make_set(&mut named);
        // At any one place, n variables use at most n of the characters that nothing tells apart.
        let unnamed = |chars| {
            alphabet::by_readability(chars).filter(|c| named.binary_search(c).is_err()).take(group.variables.len())
        };
        let fillers: Vec<char> = unnamed(ANY).collect();
        let bounds: Vec<_> = vocabulary.ordered.iter().map(|&c| (alphabet::span(c, c), ())).collect();
        let between = alphabet::partition(&bounds).into_iter().flat_map(|(chars, _)| unnamed(chars));
        let mut alphabet: Vec<char> = between.chain(named.iter().chain(&fillers).copied()).collect();
        make_set(&mut alphabet);
        Self { vocabulary, layout, alphabet, named, fillers }
    }

    /// Whether enough characters are left over for each of `variables` to have a filler of its own.
    pub fn has_fillers_for(&self, variables: usize) -> bool {
        self.fillers.len() == variables
    }

    /// The code of the group's variable at `position`, and what makes it a real string.
    pub fn variable(&self, terms: &mut Terms, position: usize) -> (Code, Term) {
        let Layout { width, longest, .. } = self.layout;
        let length = new_length(terms, longest);
        let (ended, filler) = (terms.int(0), terms.int(self.symbol(self.fillers[position])));
        let mut code = vec![length];
        for place in 0..width {
            // The solver's first try is the variable's own filler, which is readable and passes no test.
            let (chosen, choice) = (terms.bool_var(), terms.int_var(1.into(), self.alphabet.len().into()));
            let (symbol, is_over) = (terms.ite(chosen, choice, filler), at_most(terms, length, place));
            code.push(terms.ite(is_over, ended, symbol));
        }
        let is_long = at_least(terms, length, width + 1);
        for _ in self.added_words() {
            let added = terms.bool_var();
            code.push(terms.and([is_long, added]));
        }
        if is_long == Term::FALSE {
            return (code.into(), Term::TRUE);
        }
        let named: Vec<Term> = self.named.iter().map(|&c| self.has(terms, &code, self.vocabulary.head, c)).collect();
        let is_named = terms.or(named);
        let is_filler = terms.not(is_named);
        (code.into(), terms.implies(is_long, is_filler))
    }

    pub fn constant(&self, terms: &mut Terms, constant: Term) -> Code {
        let text = terms.as_str(constant).expect("a group's constants are strings");
        let mut numbers: Vec<usize> =
            [text.chars().count()].into_iter().chain(text.chars().map(|c| self.symbol(c))).collect();
        numbers.resize(1 + self.layout.width, 0);
        numbers
            .into_iter()
            .map(|number| terms.int(number))
            .chain(self.added_words().iter().map(|_| Term::FALSE))
            .collect()
    }

    /// The outcome of each of `tests`.
    pub fn outcomes(
        &self,
        terms: &mut Terms,
        code: &[Term],
        predicates: &Predicates,
        tests: &[Predicate],
    ) -> Vec<Term> {
        let mut reader =
            Reader { spelling: self, code, from_start: FxHashMap::default(), from_end: FxHashMap::default() };
        let mut matches = FxHashMap::default();
        for &id in &self.vocabulary.patterns {
            let pattern = terms.pattern(id).clone();
            matches.insert(id, reader.matches(terms, &pattern));
        }
        tests.iter().map(|&test| outcome(terms, predicates, test, &matches)).collect()
    }

    pub fn decode(&self, code: &[usize]) -> String {
        let (symbols, added) = code[1..].split_at(self.layout.width);
        let mut text: Vec<char> =
            symbols.iter().filter_map(|symbol| Some(self.alphabet[symbol.checked_sub(1)?])).collect();
        if code[0] > self.layout.width {
            let head = self.vocabulary.head;
            let mut stretch = vec![text[head]; code[0] - self.layout.width];
            for (word, _) in self.added_words().iter().zip(added).filter(|&(_, &bit)| bit == 1) {
                stretch.extend(word.chars().chain([text[head]]));
            }
            text.splice(head + 1..head + 1, stretch);
        }
        text.into_iter().collect()
    }

    fn added_words(&self) -> &[String] {
        if self.layout.adds_words { &self.vocabulary.words } else { &[] }
    }

    fn symbol(&self, c: char) -> usize {
        1 + self.alphabet.binary_search(&c).expect("the alphabet holds every character that is mentioned")
    }

    fn has(&self, terms: &mut Terms, code: &[Term], place: usize, c: char) -> Term {
        let symbol = terms.int(self.symbol(c));
        terms.eq(code[1 + place], symbol)
    }
}

fn outcome(terms: &mut Terms, predicates: &Predicates, test: Predicate, matches: &FxHashMap<PatternId, Term>) -> Term {
    match predicates.form(test) {
        Form::Matches(pattern) => matches[pattern],
        Form::Not(inner) => {
            let inner = outcome(terms, predicates, *inner, matches);
            terms.not(inner)
        }
        Form::Any(members) => {
            let members: Vec<Term> =
                members.iter().map(|&member| outcome(terms, predicates, member, matches)).collect();
            terms.or(members)
        }
    }
}

/// Matches patterns against one code.
struct Reader<'a> {
    spelling: &'a Spelling,
    code: &'a [Term],
    from_start: FxHashMap<(usize, char), Term>,
    from_end: FxHashMap<(usize, char), Term>,
}

impl Reader<'_> {
    fn matches(&mut self, terms: &mut Terms, pattern: &Pattern) -> Term {
        let width = self.spelling.layout.width;
        match pattern {
            Pattern::Regex(_) => unreachable!("groups with regular expressions are never spelt"),
            Pattern::Prefix(text) => self.spells(terms, 0, text),
            Pattern::Suffix(text) => {
                let letters: Vec<Term> =
                    text.chars().rev().enumerate().map(|(back, c)| self.ends(terms, back, c)).collect();
                terms.and(letters)
            }
            Pattern::Contains(text) => {
                let starts = 0..(width + 1).saturating_sub(text.chars().count());
                let mut ways: Vec<Term> = starts.map(|start| self.spells(terms, start, text)).collect();
                let added = self.spelling.added_words().iter().zip(&self.code[1 + width..]);
                ways.extend(added.filter(|(word, _)| word.contains(text)).map(|(_, &is_added)| is_added));
                terms.or(ways)
            }
            Pattern::Below(text) => {
                let letters: Vec<char> = text.chars().collect();
                letters.into_iter().enumerate().rev().fold(Term::FALSE, |rest_is_below, (place, c)| {
                    let lower = at_most(terms, self.code[1 + place], self.spelling.symbol(c) - 1);
                    let level = self.has(terms, place, c);
                    terms.ite(level, rest_is_below, lower)
                })
            }
        }
    }

    fn spells(&mut self, terms: &mut Terms, start: usize, text: &str) -> Term {
        let letters: Vec<Term> = (start..).zip(text.chars()).map(|(place, c)| self.has(terms, place, c)).collect();
        terms.and(letters)
    }

    fn has(&mut self, terms: &mut Terms, place: usize, c: char) -> Term {
        *self.from_start.entry((place, c)).or_insert_with(|| self.spelling.has(terms, self.code, place, c))
    }

    /// Whether `c` is followed by exactly `back` more characters.
    fn ends(&mut self, terms: &mut Terms, back: usize, c: char) -> Term {
        if let Some(&known) = self.from_end.get(&(back, c)) {
            return known;
        }
        let (length, width) = (self.code[0], self.spelling.layout.width);
        let mut ways = Vec::new();
        for spelt in back + 1..=width {
            let no_more = if spelt == width { Term::TRUE } else { at_most(terms, length, spelt) };
            let parts = [at_least(terms, length, spelt), no_more, self.has(terms, spelt - 1 - back, c)];
            ways.push(terms.and(parts));
        }
        let any = terms.or(ways);
        self.from_end.insert((back, c), any);
        any
    }
}
