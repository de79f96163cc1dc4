//! What works on every sort: equality, if-then-else, and tests and selection on enums.

use super::boolean::Args;
use super::{Op, Range, Sort, Term, Terms};

/// The most choices that a test is pushed through, which also bounds the recursion. An IPv6 prefix length has 128.
const MAX_CHOICES: usize = 160;

impl Terms {
    /// `condition ? then : otherwise`.
    pub fn ite(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        self.expect_bool(condition);
        let sort = self.common_sort(then, otherwise);
        // true ? a : b  =>  a
        if let Some(holds) = self.as_bool(condition) {
            return if holds { then } else { otherwise };
        }
        // !c ? a : b  =>  c ? b : a
        if let Some(inner) = self.negated(condition) {
            return self.ite(inner, otherwise, then);
        }
        // c ? (c ? a : b) : d  =>  c ? a : d        c ? c : d  =>  c ? true : d
        let assuming = |branch: Term, holds: bool| match (self.op(branch), self.args(branch)) {
            _ if branch == condition => self.bool(holds),
            (Op::Ite, &[inner, a, b]) if inner == condition => [b, a][usize::from(holds)],
            _ => branch,
        };
        match (assuming(then, true), assuming(otherwise, false)) {
            // c ? a : a  =>  a
            (a, b) if a == b => a,
            // c ? true : b  =>  c || b
            (Term::TRUE, b) => self.or([condition, b]),
            // c ? a : false  =>  c && a
            (a, Term::FALSE) => self.and([condition, a]),
            // c ? a : true  =>  !c || a
            (a, Term::TRUE) => self.implies(condition, a),
            // c ? false : b  =>  !c && b
            (Term::FALSE, b) => {
                let unmet = self.not(condition);
                self.and([unmet, b])
            }
            // c ? a : b  =>  (c ? a[0] : b[0]) ? 0b1 : 0b0, for one bit
            (a, b) if sort == Sort::BitVec(1) && !(self.is_constant(a) && self.is_constant(b)) => {
                self.on_truth(a, b, |terms, a, b| terms.ite(condition, a, b))
            }
            (a, b) => self.choice_node(Op::Ite, sort, &[condition, a, b]),
        }
    }

    /// The case numbered by the enum `index`, which has one value for each case.
    pub fn select(&mut self, index: Term, cases: &[Term]) -> Term {
        let size = cases.len() as u32;
        assert_eq!(self.sort(index), Sort::Enum(size), "a selection needs one case for each value");
        // select(1, [a, b])  =>  b
        if let Some(value) = self.as_enum(index) {
            return cases[value as usize];
        }
        // select(i, [a, a])  =>  a
        if cases.iter().all(|&case| case == cases[0]) {
            return cases[0];
        }
        let sort = self.sort(cases[0]);
        assert!(cases.iter().all(|&case| self.sort(case) == sort), "the cases of a selection have one sort");
        // select(select(i, [1, 0]), [5, 7])  =>  select(i, [7, 5]), so that a chain of lookups stays one deep
        if cases.iter().all(|&case| self.is_constant(case))
            && let Some(composed) = self.fold_cases(index, |terms, value| {
                cases[terms.as_enum(value).expect("the cases of an enum are enums") as usize]
            })
        {
            return composed;
        }
        // select(i, [0, 1, 2])  =>  i
        if sort == Sort::Enum(size) && (0..).zip(cases).all(|(value, &case)| self.as_enum(case) == Some(value)) {
            return index;
        }
        // select(i, [true, false, false])  =>  i is 0        select(i, [false, true, true])  =>  !(i is 0)
        if cases.iter().all(|&case| self.as_bool(case).is_some()) {
            let rarer = self.bool(2 * cases.iter().filter(|&&case| case == Term::TRUE).count() <= cases.len());
            let tests: Args = (0..size).filter(|&i| cases[i as usize] == rarer).map(|i| self.is(index, i)).collect();
            let any = self.or(tests);
            return if rarer == Term::TRUE { any } else { self.not(any) };
        }
        let mut args = Args::from_slice(&[index]);
        args.extend_from_slice(cases);
        self.choice_node(Op::Select, sort, &args)
    }

    /// Whether the enum `term` has the value numbered `index`.
    pub fn is(&mut self, term: Term, index: u32) -> Term {
        match self.sort(term) {
            // An enum of one value has that value.
            Sort::Enum(1) if index == 0 => Term::TRUE,
            Sort::Enum(size) if index < size => self
                .fold_cases(term, |terms, case| terms.bool(terms.as_enum(case) == Some(index)))
                .unwrap_or_else(|| self.node(Op::Is(index), Sort::Bool, &[term])),
            sort => panic!("{sort:?} has no value {index}"),
        }
    }

    /// `a == b`.
    pub fn eq(&mut self, a: Term, b: Term) -> Term {
        let sort = self.common_sort(a, b);
        // a == a  =>  true
        if a == b || sort == Sort::Enum(1) {
            return Term::TRUE;
        }
        // a == b  =>  !(a ^ b)
        if sort == Sort::Bool {
            let differ = self.xor(a, b);
            return self.not(differ);
        }
        // a == b  =>  a[0] == b[0], for one bit
        if sort == Sort::BitVec(1) {
            let (a, b) = (self.bv_bit(a, 0), self.bv_bit(b, 0));
            return self.eq(a, b);
        }
        let (a, b) = self.constant_last(a, b);
        // a == 2  =>  a is 2
        if let Some(index) = self.as_enum(b) {
            return self.is(a, index);
        }
        let rewritten = match sort {
            Sort::Int => self.rewrite_int_eq(a, b),
            // Strings cost far more than the tests that replace them, so two sets of cases are multiplied out.
            Sort::String if !self.is_constant(b) && self.has_constant_cases(b) => {
                self.fold_cases(a, |terms, case| terms.eq(b, case))
            }
            _ => None,
        };
        rewritten
            // Constants are equal only if they are the same term.
            .or_else(|| self.is_constant(b).then(|| self.fold_cases(a, |terms, case| terms.bool(case == b)))?)
            .unwrap_or_else(|| self.node(Op::Eq, Sort::Bool, &[a, b]))
    }

    /// Applies `function` to a constant, or to each case of a choice among constants. `None` for any other term.
    ///
    /// `f(c ? 1 : select(i, [2, 3]))  =>  c ? f(1) : select(i, [f(2), f(3)])`
    pub(super) fn fold_cases(&mut self, term: Term, function: impl Fn(&mut Self, Term) -> Term) -> Option<Term> {
        self.has_constant_cases(term).then(|| self.map_cases(term, &function))
    }

    fn map_cases(&mut self, term: Term, function: &impl Fn(&mut Self, Term) -> Term) -> Term {
        if self.is_constant(term) {
            return function(self, term);
        }
        let mut args = Args::from_slice(self.args(term));
        for case in &mut args[1..] {
            *case = self.map_cases(*case, function);
        }
        self.rebuild(term, &args)
    }

    fn has_constant_cases(&self, term: Term) -> bool {
        let mut choices = Args::new();
        let admit = |term: Term, choices: &mut Args| match self.op(term) {
            Op::Constant => true,
            Op::Ite | Op::Select => {
                choices.push(term);
                choices.len() <= MAX_CHOICES
            }
            _ => false,
        };
        let mut admitted = admit(term, &mut choices);
        let mut next = 0;
        while admitted && let Some(&choice) = choices.get(next) {
            admitted = self.args(choice)[1..].iter().all(|&case| admit(case, &mut choices));
            next += 1;
        }
        admitted
    }

    fn choice_node(&mut self, op: Op, sort: Sort, args: &[Term]) -> Term {
        if sort != Sort::Int {
            return self.node(op, sort, args);
        }
        let ranges = args[1..].iter().map(|&case| self.range(case));
        let range = Range::spanning(ranges.flat_map(|range| [&range.lo, &range.hi]));
        self.int_node(op, range, args)
    }

    /// The one order of a commutative operator's arguments.
    pub(super) fn constant_last(&self, a: Term, b: Term) -> (Term, Term) {
        if (self.is_constant(a), a) <= (self.is_constant(b), b) { (a, b) } else { (b, a) }
    }

    pub(super) fn common_sort(&self, a: Term, b: Term) -> Sort {
        assert_eq!(self.sort(a), self.sort(b), "both terms must have one sort");
        self.sort(a)
    }
}
