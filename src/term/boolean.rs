//! The Boolean connectives.

use smallvec::SmallVec;

use super::{Op, Sort, Term, Terms};

/// Arguments being gathered.
pub(super) type Args = SmallVec<[Term; 8]>;

impl Terms {
    /// `!a`.
    pub fn not(&mut self, a: Term) -> Term {
        self.expect_bool(a);
        // !true  =>  false
        if let Some(value) = self.as_bool(a) {
            return self.bool(!value);
        }
        // !!a  =>  a
        self.negated(a).unwrap_or_else(|| self.node(Op::Not, Sort::Bool, &[a]))
    }

    /// Whether all of `args` hold.
    pub fn and(&mut self, args: impl IntoIterator<Item = Term>) -> Term {
        self.junction(Op::And, args.into_iter().collect())
    }

    /// Whether any of `args` holds.
    pub fn or(&mut self, args: impl IntoIterator<Item = Term>) -> Term {
        self.junction(Op::Or, args.into_iter().collect())
    }

    /// `!premise || conclusion`.
    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        let unmet = self.not(premise);
        self.or([unmet, conclusion])
    }

    /// Whether exactly one of `a` and `b` holds.
    pub fn xor(&mut self, a: Term, b: Term) -> Term {
        self.expect_bool(a);
        self.expect_bool(b);
        // !a ^ b  =>  !(a ^ b)        true ^ b  =>  !(false ^ b)
        let strip = |term| if term == Term::TRUE { Term::FALSE } else { self.negated(term).unwrap_or(term) };
        let (x, y) = (strip(a), strip(b));
        let plain = match (x.min(y), x.max(y)) {
            // a ^ a  =>  false
            _ if x == y => Term::FALSE,
            // false ^ a  =>  a
            (Term::FALSE, other) => other,
            (x, y) => self.node(Op::Xor, Sort::Bool, &[x, y]),
        };
        if (x == a) == (y == b) { plain } else { self.not(plain) }
    }

    /// Nested junctions stay nested: flattening them here would make a long fold quadratic, and the CNF writer
    /// flattens them anyway.
    fn junction(&mut self, op: Op, mut args: Args) -> Term {
        let (neutral, absorbing) = (self.bool(op == Op::And), self.bool(op != Op::And));
        // a && true  =>  a        b && a && b  =>  a && b
        args.retain(|arg| *arg != neutral);
        args.sort_unstable();
        args.dedup();
        for &arg in &args {
            self.expect_bool(arg);
            // a && false  =>  false        a && !a  =>  false
            if arg == absorbing || self.negated(arg).is_some_and(|inner| args.binary_search(&inner).is_ok()) {
                return absorbing;
            }
        }
        match *args {
            [] => neutral,
            [only] => only,
            _ => self.node(op, Sort::Bool, &args),
        }
    }

    /// `a`, given `!a`.
    pub(super) fn negated(&self, term: Term) -> Option<Term> {
        matches!(self.op(term), Op::Not).then(|| self.args(term)[0])
    }

    pub(super) fn expect_bool(&self, term: Term) {
        assert!(matches!(self.sort(term), Sort::Bool), "expected a Boolean, found {:?}", self.sort(term));
    }
}
