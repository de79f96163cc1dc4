//! Writes terms as an SMT-LIB script, so that another solver can check a verdict.
//!
//! Integers and enums become `Int` with their ranges asserted.

mod symbols;

use std::io;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::symbols::Symbols;
pub(crate) use self::symbols::string_literal;
use super::{MAX_STRING_LENGTH, Op, Sort, Term, Terms, Value};

/// A term whose text is longer than this gets a definition. That bounds nesting, and the copying of text into parents.
const MAX_INLINE_LENGTH: usize = 400;

/// Writes declarations and `assertions`, each `:named` if it has a name, and no `check-sat`.
///
/// Every term in `names` is declared or defined under its name, used or not. Names that SMT-LIB cannot spell, or that
/// are taken, are altered; those of assertions have first pick.
pub fn write(
    out: &mut impl io::Write,
    terms: &Terms,
    names: &[(Term, String)],
    assertions: &[(Option<String>, Term)],
) -> io::Result<()> {
    let mut symbols = Symbols::new();
    let labels: Vec<_> = assertions.iter().map(|(name, _)| name.as_deref().map(|name| symbols.fresh(name))).collect();
    let mut given: FxHashMap<Term, Vec<String>> = FxHashMap::default();
    for (term, name) in names {
        given.entry(*term).or_default().push(symbols.fresh(name));
    }
    let roots = assertions.iter().map(|&(_, term)| term);
    let cone = terms.cone(roots.clone().chain(names.iter().map(|&(term, _)| term)));
    let shared = shared_terms(terms, &cone, roots);

    writeln!(out, "(set-option :produce-unsat-cores true)\n(set-logic ALL)")?;
    let mut script = Script { out, terms, symbols, texts: FxHashMap::default(), divisions: FxHashMap::default() };
    for term in cone {
        script.introduce(term, given.remove(&term).unwrap_or_default(), shared.contains(&term))?;
    }
    for ((_, term), label) in assertions.iter().zip(labels) {
        let text = &script.texts[term];
        match label {
            Some(label) => writeln!(script.out, "(assert (! {text} :named {label}))")?,
            None => writeln!(script.out, "(assert {text})")?,
        }
    }
    Ok(())
}

/// The terms whose text would appear more than once.
fn shared_terms(terms: &Terms, cone: &[Term], roots: impl Iterator<Item = Term>) -> FxHashSet<Term> {
    let args = cone.iter().flat_map(|&term| terms.args(term));
    let indices = cone.iter().filter(|&&term| terms.op(term) == Op::Select).map(|&term| &terms.args(term)[0]);
    let mut seen = FxHashSet::default();
    args.chain(indices).copied().chain(roots).filter(|&term| !seen.insert(term) && !terms.is_constant(term)).collect()
}

struct Script<'a, W> {
    out: &'a mut W,
    terms: &'a Terms,
    symbols: Symbols,
    /// How to refer to each term introduced so far.
    texts: FxHashMap<Term, String>,
    /// The functions defined so far for [`Op::Div`] and [`Op::Rem`].
    divisions: FxHashMap<Op, String>,
}

impl<W: io::Write> Script<'_, W> {
    fn introduce(&mut self, term: Term, mut names: Vec<String>, is_shared: bool) -> io::Result<()> {
        let sort = match self.terms.sort(term) {
            Sort::Bool => "Bool".to_owned(),
            Sort::Int | Sort::Enum(_) => "Int".to_owned(),
            Sort::BitVec(width) => format!("(_ BitVec {width})"),
            Sort::String => "String".to_owned(),
        };
        let mut text;
        if self.terms.is_var(term) {
            text = if names.is_empty() { self.symbols.fresh("v") } else { names.remove(0) };
            writeln!(self.out, "(declare-const {text} {sort})")?;
            self.restrict(term, &text)?;
        } else {
            text = self.spell(term)?;
            if names.is_empty() && (is_shared || text.len() > MAX_INLINE_LENGTH) {
                names.push(self.symbols.fresh("t"));
            }
        }
        for name in names {
            writeln!(self.out, "(define-fun {name} () {sort} {text})")?;
            if !self.terms.args(term).is_empty() {
                text = name;
            }
        }
        self.texts.insert(term, text);
        Ok(())
    }

    fn restrict(&mut self, variable: Term, name: &str) -> io::Result<()> {
        match self.terms.sort(variable) {
            Sort::Bool | Sort::BitVec(_) => Ok(()),
            Sort::Int => {
                let range = self.terms.range(variable);
                writeln!(self.out, "(assert (<= {} {name} {}))", numeral(&range.lo), numeral(&range.hi))
            }
            Sort::Enum(size) => writeln!(self.out, "(assert (<= 0 {name} {}))", size - 1),
            Sort::String => writeln!(self.out, "(assert (<= (str.len {name}) {MAX_STRING_LENGTH}))"),
        }
    }

    fn spell(&mut self, term: Term) -> io::Result<String> {
        let (terms, op) = (self.terms, self.terms.op(term));
        if matches!(op, Op::Div | Op::Rem) {
            self.define_division(op)?;
        }
        let args: Vec<&str> = terms.args(term).iter().map(|arg| self.texts[arg].as_str()).collect();
        let apply = |function: &str| format!("({function} {})", args.join(" "));
        Ok(match op {
            Op::Var | Op::Constant => match terms.constant(term).expect("variables are declared, not spelt") {
                Value::Bool(value) => value.to_string(),
                Value::Int(value) => numeral(&value),
                Value::BitVec(value) => format!("(_ bv{value} {})", terms.bv_width(term)),
                Value::Enum(index) => index.to_string(),
                Value::String(text) => string_literal(&text)?,
            },
            Op::Not => apply("not"),
            Op::And => apply("and"),
            Op::Or => apply("or"),
            Op::Xor => apply("xor"),
            Op::Ite => apply("ite"),
            Op::Eq => apply("="),
            Op::Is(index) => format!("(= {} {index})", args[0]),
            Op::Select => select(args[0], 0, &args[1..]),
            Op::Le => apply("<="),
            Op::Add => apply("+"),
            Op::Neg => apply("-"),
            Op::Mul => apply("*"),
            Op::Div | Op::Rem => apply(&self.divisions[&op]),
            Op::Count => format!("(+ 0{})", args.iter().map(|arg| format!(" (ite {arg} 1 0)")).collect::<String>()),
            Op::BvNot => apply("bvnot"),
            Op::BvAnd => apply("bvand"),
            Op::BvOr => apply("bvor"),
            Op::BvXor => apply("bvxor"),
            Op::BvExtract(low) => apply(&format!("(_ extract {} {low})", low + terms.bv_width(term) - 1)),
            Op::BvConcat => apply("concat"),
            Op::BvUle => apply("bvule"),
            Op::BvBit(index) => format!("(= ((_ extract {index} {index}) {}) #b1)", args[0]),
            Op::BvNeg => apply("bvneg"),
            Op::BvAdd => apply("bvadd"),
            Op::BvMul => apply("bvmul"),
            Op::BvUdiv => apply("bvudiv"),
            Op::BvUrem => apply("bvurem"),
            Op::BvShl => apply("bvshl"),
            Op::BvLshr => apply("bvlshr"),
            Op::BvAshr => apply("bvashr"),
            Op::BvSlt => apply("bvslt"),
            Op::BvSignExtend => {
                apply(&format!("(_ sign_extend {})", terms.bv_width(term) - terms.bv_width(terms.args(term)[0])))
            }
            Op::BvToInt => apply("ubv_to_int"),
            Op::IntToBv => apply(&format!("(_ int_to_bv {})", terms.bv_width(term))),
            Op::Matches(id) => terms.pattern(id).smtlib(args[0])?,
            Op::Length => apply("str.len"),
        })
    }

    /// SMT-LIB's `div` and `mod` are Euclidean and leave a zero divisor open. They agree with ours on a dividend
    /// that is not negative.
    fn define_division(&mut self, op: Op) -> io::Result<()> {
        if !self.divisions.contains_key(&op) {
            let theirs = if op == Op::Div { "div" } else { "mod" };
            let name = self.symbols.fresh(&format!("truncated-{theirs}"));
            let body = format!("(ite (= b 0) 0 (ite (<= 0 a) ({theirs} a b) (- ({theirs} (- a) b))))");
            writeln!(self.out, "(define-fun {name} ((a Int) (b Int)) Int {body})")?;
            self.divisions.insert(op, name);
        }
        Ok(())
    }
}

/// A balanced choice among `cases`, which are numbered from `first`.
fn select(index: &str, first: usize, cases: &[&str]) -> String {
    if let [only] = cases {
        return (*only).to_owned();
    }
    let (low, high) = cases.split_at(cases.len() / 2);
    let middle = first + low.len();
    format!("(ite (< {index} {middle}) {} {})", select(index, first, low), select(index, middle, high))
}

fn numeral(value: &IBig) -> String {
    if *value < IBig::ZERO { format!("(- {})", value.unsigned_abs()) } else { value.to_string() }
}
