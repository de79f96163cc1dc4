//! The arena; variables, constants and inspection.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::pool::Pool;
use super::{Op, Pattern, PatternId, Range, Sort, Term, Value};
use crate::dag::{Dag, Edge};

/// What identifies a term, apart from its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Head {
    op: Op,
    sort: Sort,
    /// The range of any integer; the value of any other constant, or its place in a pool; otherwise 0.
    detail: u32,
}

impl Edge for Term {
    #[inline]
    fn to(node: u32) -> Self {
        Self(node)
    }

    #[inline]
    fn node(self) -> usize {
        self.index()
    }
}

/// An arena of terms.
#[derive(Clone, Debug)]
pub struct Terms {
    dag: Dag<Head, Term>,
    ranges: Pool<Range>,
    bit_vectors: Pool<UBig>,
    strings: Pool<String>,
    patterns: Pool<Pattern>,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            dag: Dag::starting_with([0, 1].map(|detail| Head { op: Op::Constant, sort: Sort::Bool, detail })),
            ranges: Pool::default(),
            bit_vectors: Pool::default(),
            strings: Pool::default(),
            patterns: Pool::default(),
        }
    }
}

/// Variables and constants.
impl Terms {
    /// A new Boolean variable.
    pub fn bool_var(&mut self) -> Term {
        self.var(Sort::Bool, 0)
    }

    /// A new integer variable from `lo` to `hi`, both included.
    pub fn int_var(&mut self, lo: IBig, hi: IBig) -> Term {
        assert!(lo <= hi, "a variable needs a value to take");
        let range = self.ranges.intern(&Range { lo, hi });
        self.var(Sort::Int, range)
    }

    /// A new variable that takes one of `size` values.
    pub fn enum_var(&mut self, size: u32) -> Term {
        assert!(size > 0, "a variable needs a value to take");
        self.var(Sort::Enum(size), 0)
    }

    /// A new bit-vector variable.
    pub fn bv_var(&mut self, width: u32) -> Term {
        assert!(width > 0, "a bit-vector needs a bit");
        self.var(Sort::BitVec(width), 0)
    }

    /// A new string variable.
    pub fn string_var(&mut self) -> Term {
        self.var(Sort::String, 0)
    }

    /// A Boolean constant.
    #[inline]
    pub fn bool(&self, value: bool) -> Term {
        if value { Term::TRUE } else { Term::FALSE }
    }

    /// An integer constant.
    pub fn int(&mut self, value: impl Into<IBig>) -> Term {
        let value = value.into();
        let detail = self.ranges.intern(&Range { lo: value.clone(), hi: value });
        self.dag.intern(Head { op: Op::Constant, sort: Sort::Int, detail }, &[])
    }

    /// The value numbered `index` of an enum of `size` values.
    pub fn enum_value(&mut self, size: u32, index: u32) -> Term {
        assert!(index < size, "an enum of {size} values has no value {index}");
        self.dag.intern(Head { op: Op::Constant, sort: Sort::Enum(size), detail: index }, &[])
    }

    /// A bit-vector constant. The value must fit.
    pub fn bv(&mut self, width: u32, value: UBig) -> Term {
        assert!(width > 0 && value.bit_len() <= width as usize, "{value} is not a bit-vector of width {width}");
        let detail = self.bit_vectors.intern(&value);
        self.dag.intern(Head { op: Op::Constant, sort: Sort::BitVec(width), detail }, &[])
    }

    /// A string constant.
    pub fn string(&mut self, value: &str) -> Term {
        let detail = self.strings.intern(value);
        self.dag.intern(Head { op: Op::Constant, sort: Sort::String, detail }, &[])
    }

    fn var(&mut self, sort: Sort, detail: u32) -> Term {
        self.dag.push(Head { op: Op::Var, sort, detail }, &[])
    }
}

/// Inspection.
impl Terms {
    /// How many terms there are.
    #[expect(clippy::len_without_is_empty, reason = "`true` and `false` are always there")]
    pub fn len(&self) -> usize {
        self.dag.len()
    }

    /// The constant `value`, of the sort of `term`.
    pub fn constant_like(&mut self, term: Term, value: Value) -> Term {
        match (value, self.sort(term)) {
            (Value::Bool(value), _) => self.bool(value),
            (Value::Int(number), _) => self.int(number),
            (Value::String(text), _) => self.string(&text),
            (Value::BitVec(bits), _) => self.bv(self.bv_width(term), bits),
            (Value::Enum(index), Sort::Enum(size)) => self.enum_value(size, index),
            (Value::Enum(_), sort) => panic!("a term of sort {sort:?} has no enum value"),
        }
    }

    /// The term's type.
    #[inline]
    pub fn sort(&self, term: Term) -> Sort {
        self.head(term).sort
    }

    /// What the term does.
    #[inline]
    pub fn op(&self, term: Term) -> Op {
        self.head(term).op
    }

    /// What the term does it to.
    #[inline]
    pub fn args(&self, term: Term) -> &[Term] {
        self.dag.args(term)
    }

    /// Bounds on every value that an integer term can take.
    #[inline]
    pub fn range(&self, term: Term) -> &Range {
        let head = self.head(term);
        assert!(head.sort == Sort::Int, "only integers have a range");
        &self.ranges[head.detail]
    }

    /// The pattern of an [`Op::Matches`].
    pub fn pattern(&self, id: PatternId) -> &Pattern {
        &self.patterns[id.0]
    }

    /// Whether the term is a variable.
    #[inline]
    pub fn is_var(&self, term: Term) -> bool {
        matches!(self.op(term), Op::Var)
    }

    /// Whether the term is a constant.
    #[inline]
    pub fn is_constant(&self, term: Term) -> bool {
        matches!(self.op(term), Op::Constant)
    }

    /// The value of a constant.
    pub fn constant(&self, term: Term) -> Option<Value> {
        let Head { op: Op::Constant, sort, detail } = *self.head(term) else { return None };
        Some(match sort {
            Sort::Bool => Value::Bool(term == Term::TRUE),
            Sort::Int => Value::Int(self.ranges[detail].lo.clone()),
            Sort::BitVec(_) => Value::BitVec(self.bit_vectors[detail].clone()),
            Sort::Enum(_) => Value::Enum(detail),
            Sort::String => Value::String(self.strings[detail].clone()),
        })
    }

    /// The value of a Boolean constant.
    #[inline]
    pub fn as_bool(&self, term: Term) -> Option<bool> {
        (term <= Term::TRUE).then_some(term == Term::TRUE)
    }

    /// The index of an enum constant.
    pub fn as_enum(&self, term: Term) -> Option<u32> {
        let Head { op: Op::Constant, sort: Sort::Enum(_), detail } = *self.head(term) else { return None };
        Some(detail)
    }

    /// The value of an integer constant.
    pub fn as_int(&self, term: Term) -> Option<&IBig> {
        let Head { op: Op::Constant, sort: Sort::Int, detail } = *self.head(term) else { return None };
        Some(&self.ranges[detail].lo)
    }

    /// The value of a bit-vector constant.
    pub fn as_bv(&self, term: Term) -> Option<&UBig> {
        let Head { op: Op::Constant, sort: Sort::BitVec(_), detail } = *self.head(term) else { return None };
        Some(&self.bit_vectors[detail])
    }

    /// The value of a string constant.
    pub fn as_str(&self, term: Term) -> Option<&str> {
        let Head { op: Op::Constant, sort: Sort::String, detail } = *self.head(term) else { return None };
        Some(&self.strings[detail])
    }

    #[inline]
    fn head(&self, term: Term) -> &Head {
        self.dag.head(term)
    }
}

/// Hash-consing, for the constructors to end with once no rewrite applies.
impl Terms {
    pub(super) fn node(&mut self, op: Op, sort: Sort, args: &[Term]) -> Term {
        debug_assert!(sort != Sort::Int);
        self.dag.intern(Head { op, sort, detail: 0 }, args)
    }

    pub(super) fn int_node(&mut self, op: Op, range: Range, args: &[Term]) -> Term {
        // t with range k..k  =>  k
        if range.lo == range.hi {
            return self.int(range.lo);
        }
        let detail = self.ranges.intern(&range);
        self.dag.intern(Head { op, sort: Sort::Int, detail }, args)
    }

    pub(super) fn pattern_id(&mut self, pattern: &Pattern) -> PatternId {
        PatternId(self.patterns.intern(pattern))
    }
}
