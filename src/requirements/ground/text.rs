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

    pub(super) fn length(&mut self, string: &Shape) -> Term {
        self.per_word(string, |grounder, word| grounder.terms.int(word.chars().count()))
            .unwrap_or_else(|| self.terms.length(string.term()))
    }

    /// Whether `subject` matches the `pattern` that is made of `other`.
    pub(super) fn relate_strings(
        &mut self,
        subject: &Shape,
        other: &Shape,
        pattern: fn(String) -> Pattern,
        span: Span,
    ) -> Grounded<Term> {
        let mut is_decided = true;
        let test = self.per_string(subject, |grounder, subject| {
            grounder.per_string(other, |grounder, other| {
                let test = grounder.terms.relate_strings(subject, other, pattern);
                is_decided &= test.is_some();
                test.unwrap_or(Term::FALSE)
            })
        });
        let refusal = || {
            let is_order = matches!(pattern(String::new()), Pattern::Below(_));
            let what = if is_order { "ordering two free strings" } else { "looking for a free string inside another" };
            Diagnostic::at(span, format!("{what} cannot be decided exactly"))
                .help("make one side a literal, or declare its values as a list, `[a, b]`")
        };
        if is_decided { Ok(test) } else { Err(refusal().into()) }
    }

    /// Applies `of_term` to a free string, or to the constant for each word that `string` can be.
    fn per_string(&mut self, string: &Shape, mut of_term: impl FnMut(&mut Self, Term) -> Term) -> Term {
        let of_word = |grounder: &mut Self, word: &str| {
            let constant = grounder.terms.string(word);
            of_term(grounder, constant)
        };
        self.per_word(string, of_word).unwrap_or_else(|| of_term(self, string.term()))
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
