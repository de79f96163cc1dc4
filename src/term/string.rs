//! Tests on strings.

use super::{MAX_STRING_LENGTH, Op, Pattern, Range, Sort, Term, Terms};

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
