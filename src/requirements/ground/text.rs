//! Operations on strings. Those with a known list of values are decided case by case; the rest become string terms.

use super::symbolic::word_table;
use super::{Grounded, Grounder, Shape};
use crate::input::{Diagnostic, Span};
use crate::term::{Pattern, Term};

/// The most values that joining enumerations may give.
const MOST_JOINED_WORDS: usize = 100_000;

impl Grounder<'_> {
    pub(super) fn word(&mut self, word: &str) -> Shape {
        Shape::Word(self.terms.enum_value(1, 0), [word.to_owned()].into())
    }

    pub(super) fn text_term(&mut self, string: &Shape) -> Term {
        self.per_word(string, |grounder, word| grounder.terms.string(word)).unwrap_or_else(|| string.term())
    }

    /// Applies `of_word` to whichever word `string` is, if it is a word at all.
    fn per_word(&mut self, string: &Shape, mut of_word: impl FnMut(&mut Self, &str) -> Term) -> Option<Term> {
        let Shape::Word(place, table) = string else { return None };
        Some(match self.terms.as_enum(*place) {
            Some(known) => of_word(self, &table[known as usize]),
            None => {
                let cases: Vec<Term> = table.iter().map(|word| of_word(self, word)).collect();
                self.terms.select(*place, &cases)
            }
        })
    }

    fn is_word(&mut self, string: &Shape, word: &str) -> Term {
        match string {
            Shape::Word(place, table) => match table.iter().position(|candidate| candidate == word) {
                Some(found) => self.terms.is(*place, found as u32),
                None => Term::FALSE,
            },
            _ => {
                let word = self.terms.string(word);
                self.terms.eq(string.term(), word)
            }
        }
    }

    pub(super) fn equal_strings(&mut self, a: &Shape, b: &Shape) -> Term {
        let count = |shape: &Shape| if let Shape::Word(_, table) = shape { table.len() } else { usize::MAX };
        if let (Shape::Word(a, a_table), Shape::Word(b, b_table)) = (a, b)
            && a_table == b_table
        {
            return self.terms.eq(*a, *b);
        }
        let (fewer, more) = if count(a) <= count(b) { (a, b) } else { (b, a) };
        self.per_word(fewer, |grounder, word| grounder.is_word(more, word))
            .unwrap_or_else(|| self.terms.eq(a.term(), b.term()))
    }

    fn matches(&mut self, string: &Shape, pattern: Pattern) -> Term {
        self.per_word(string, |grounder, word| grounder.terms.bool(pattern.is_match(word)))
            .unwrap_or_else(|| self.terms.matches(string.term(), pattern))
    }

    pub(super) fn length(&mut self, string: &Shape) -> Term {
        self.per_word(string, |grounder, word| grounder.terms.int(word.chars().count()))
            .unwrap_or_else(|| self.terms.length(string.term()))
    }

    /// Whether `whole` starts with, ends with or contains `part`, as `pattern` says.
    pub(super) fn has_part(
        &mut self,
        whole: &Shape,
        part: &Shape,
        pattern: fn(String) -> Pattern,
        span: Span,
    ) -> Grounded<Term> {
        if let Some(test) = self.per_word(part, |grounder, part| grounder.matches(whole, pattern(part.to_owned()))) {
            return Ok(test);
        }
        // A known whole has finitely many parts, and the free string must be one of them.
        let is_some_part = |grounder: &mut Self, whole: &str| {
            let ends: Vec<usize> = whole.char_indices().map(|(at, _)| at).chain([whole.len()]).collect();
            let parts = ends.iter().enumerate().flat_map(|(i, &start)| ends[i..].iter().map(move |&end| start..end));
            let parts = parts.map(|range| &whole[range]).filter(|&part| pattern(part.to_owned()).is_match(whole));
            let tests: Vec<Term> = parts.map(|candidate| grounder.is_word(part, candidate)).collect();
            grounder.terms.or(tests)
        };
        let is_short = matches!(whole, Shape::Word(_, table) if table.iter().all(|word| word.len() <= 256));
        let test = if is_short { self.per_word(whole, is_some_part) } else { None };
        test.ok_or_else(|| two_free_strings("looking for a free string inside another", span).into())
    }

    pub(super) fn sorts_before(&mut self, a: &Shape, b: &Shape, span: Span) -> Grounded<Term> {
        let is_after = |grounder: &mut Self, a: &str| {
            let at_most = [grounder.matches(b, Pattern::Below(a.to_owned())), grounder.is_word(b, a)];
            let at_most = grounder.terms.or(at_most);
            grounder.terms.not(at_most)
        };
        self.per_word(b, |grounder, b| grounder.matches(a, Pattern::Below(b.to_owned())))
            .or_else(|| self.per_word(a, is_after))
            .ok_or_else(|| two_free_strings("ordering two free strings", span).into())
    }

    pub(super) fn join(&mut self, a: &Shape, b: &Shape, span: Span) -> Grounded<Shape> {
        let (Shape::Word(a, heads), Shape::Word(b, tails)) = (a, b) else {
            return Err(Diagnostic::at(span, "joining a free string with `+` cannot be decided exactly")
                .help("test its parts with `startsWith` and `endsWith`, or declare its values as a list, `[a, b]`")
                .into());
        };
        if heads.len() * tails.len() > MOST_JOINED_WORDS {
            return Err(Diagnostic::at(
                span,
                format!("this joins to more than the limit of {MOST_JOINED_WORDS} strings"),
            )
            .help("compare the parts one by one")
            .into());
        }
        let joined: Vec<String> =
            heads.iter().flat_map(|head| tails.iter().map(move |t| [head.as_str(), t].concat())).collect();
        joined.iter().try_for_each(|word| super::limits::check_length(word, span))?;
        let (table, places) = word_table(joined.iter().map(String::as_str));
        let mut by_head = Vec::new();
        for row in joined.chunks(tails.len()) {
            let size = table.len() as u32;
            let by_tail: Vec<Term> =
                row.iter().map(|word| self.terms.enum_value(size, places[word.as_str()])).collect();
            by_head.push(self.terms.select(*b, &by_tail));
        }
        Ok(Shape::Word(self.terms.select(*a, &by_head), table))
    }
}

fn two_free_strings(what: &str, span: Span) -> Diagnostic {
    Diagnostic::at(span, format!("{what} cannot be decided exactly"))
        .help("make one side a literal, or declare its values as a list, `[a, b]`")
}
