//! Tests on strings.

use super::{MAX_STRING_LENGTH, Op, Pattern, Range, Sort, Term, Terms};

/// The longest constant whose parts are listed one by one.
const MAX_SPLIT_LENGTH: usize = 256;

impl Terms {
    /// Whether the string `term` matches `pattern`.
    pub fn matches(&mut self, term: Term, pattern: Pattern) -> Term {
        assert_eq!(self.sort(term), Sort::String, "only strings match patterns");
        // "ab" starts with "a"  =>  true
        self.fold_cases(term, |terms, case| terms.bool(pattern.is_match(terms.text(case)))).unwrap_or_else(|| {
            let id = self.pattern_id(&pattern);
            self.node(Op::Matches(id), Sort::Bool, &[term])
        })
    }

    /// Whether `subject` matches the `pattern` that is made of `other`. `None` if that cannot be decided exactly: when
    /// neither is a constant, or only a long `subject` is.
    pub fn relate_strings(&mut self, subject: Term, other: Term, pattern: fn(String) -> Pattern) -> Option<Term> {
        if let Some(text) = self.as_str(other) {
            return Some(self.matches(subject, pattern(text.to_owned())));
        }
        let known = self.as_str(subject)?.to_owned();
        if let below @ Pattern::Below(_) = pattern(known.clone()) {
            // "b" < s  =>  !(s < "b" || s == "b")
            let at_most = [self.matches(other, below), self.eq(other, subject)];
            let at_most = self.or(at_most);
            return Some(self.not(at_most));
        }
        if known.len() > MAX_SPLIT_LENGTH {
            return None;
        }
        // "ab" starts with s  =>  s == "" || s == "a" || s == "ab"
        let ends: Vec<usize> = known.char_indices().map(|(at, _)| at).chain([known.len()]).collect();
        let parts = ends.iter().enumerate().flat_map(|(i, &start)| ends[i..].iter().map(move |&end| start..end));
        let parts = parts.map(|range| &known[range]).filter(|&part| pattern(part.to_owned()).is_match(&known));
        let is_part = |part| {
            let part = self.string(part);
            self.eq(other, part)
        };
        let tests: Vec<Term> = parts.map(is_part).collect();
        Some(self.or(tests))
    }

    /// The number of code points in the string `term`.
    pub fn length(&mut self, term: Term) -> Term {
        assert_eq!(self.sort(term), Sort::String, "only strings have a length");
        // length("ab")  =>  2
        self.fold_cases(term, |terms, case| terms.int(terms.text(case).chars().count()))
            .unwrap_or_else(|| self.int_node(Op::Length, Range::up_to(MAX_STRING_LENGTH), &[term]))
    }

    fn text(&self, constant: Term) -> &str {
        self.as_str(constant).expect("the cases are string constants")
    }
}
