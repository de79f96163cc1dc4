//! The operators of the standard's theories: checking their sorts, and defining each by a few primitive ones.

mod bitvectors;
mod core;
mod integers;
mod strings;

use super::formula::{Formulas, Node, Op, Sort};
use super::print;

/// The widest bit-vector.
pub(super) const MOST_BITS: u32 = 1 << 20;

/// A node, or what is wrong with the operands.
type Built = Result<Node, String>;

/// One use of an operator.
struct Call<'a> {
    formulas: &'a mut Formulas,
    name: &'a str,
    indices: &'a [u32],
    operands: &'a [Node],
}

/// Applies the operator `(_ name indices…)`, if there is one of that name.
pub(super) fn apply(formulas: &mut Formulas, name: &str, indices: &[u32], operands: &[Node]) -> Option<Built> {
    let mut call = Call { formulas, name, indices, operands };
    [core::apply, bitvectors::apply, integers::apply, strings::apply]
        .iter()
        .find_map(|theory| theory(&mut call).transpose())
}

/// Names the theory that a sort or operator belongs to, if it is one that we do not decide.
pub(super) fn refusal(name: &str) -> Option<String> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let theory = match name {
        "Real" | "/" | "to_real" | "to_int" | "is_int" => "real arithmetic",
        "Array" | "select" | "store" | "const" => "arrays",
        "FloatingPoint" | "Float16" | "Float32" | "Float64" | "Float128" | "RoundingMode" | "fp" | "RNE" | "RNA"
        | "RTP" | "RTN" | "RTZ" | "NaN" | "+oo" | "-oo" | "+zero" | "-zero" => "floating point",
        _ if starts(&["fp.", "to_fp", "roundNearest", "roundToward"]) => "floating point",
        "Seq" => "sequences",
        _ if starts(&["seq."]) => "sequences",
        "Set" => "sets",
        _ if starts(&["set."]) => "sets",
        "declare-datatype" | "declare-datatypes" | "match" | "Tuple" | "List" => "datatypes",
        "define-fun-rec" | "define-funs-rec" => "recursive functions",
        "lambda" | "->" | "@" => "higher-order functions",
        "declare-sort-parameter" => "polymorphic functions",
        "minimize" | "maximize" | "assert-soft" => "optimisation",
        _ if starts(&["str.", "re.", "int.to.str"]) => "strings beyond equality and tests against constants",
        _ => return None,
    };
    Some(format!("`{name}` belongs to {theory}, which jointly does not decide"))
}

pub(super) fn check_width(width: u64) -> Result<u32, String> {
    match u32::try_from(width) {
        Ok(width @ 1..=MOST_BITS) => Ok(width),
        _ => Err(format!("a bit-vector of {width} bits is outside the limits of 1 and {MOST_BITS}")),
    }
}

impl Call<'_> {
    fn indices<const N: usize>(&self) -> Result<[u32; N], String> {
        self.indices.try_into().map_err(|_| match N {
            0 => format!("`{}` takes no index", self.name),
            _ => format!("write `(_ {}{})`, with numbers for N", self.name, " N".repeat(N)),
        })
    }

    /// Exactly `N` operands.
    fn exactly<const N: usize>(&self) -> Result<[Node; N], String> {
        self.operands.try_into().map_err(|_| format!("`{}` takes {N} operands, not {}", self.name, self.operands.len()))
    }

    fn at_least(&self, count: usize) -> Result<(), String> {
        if self.operands.len() >= count {
            return Ok(());
        }
        Err(format!("`{}` takes at least {count} operands, not {}", self.name, self.operands.len()))
    }

    fn expect(&self, operands: &[Node], sort: Sort) -> Result<(), String> {
        match operands.iter().find(|&&operand| self.formulas.sort(operand) != sort) {
            Some(&other) => Err(self.wrong_sort(other, &format!("`{}`", print::sort(self.formulas, sort)))),
            None => Ok(()),
        }
    }

    fn wrong_sort(&self, operand: Node, wanted: &str) -> String {
        let found = print::sort(self.formulas, self.formulas.sort(operand));
        format!("`{}` needs {wanted} here, and is given `{found}`", self.name)
    }

    /// Exactly `N` operands of one sort, and no index.
    fn plain<const N: usize>(&self, sort: Sort) -> Result<[Node; N], String> {
        self.several(0, sort)?;
        self.exactly()
    }

    /// At least `count` operands of one sort, and no index.
    fn several(&self, count: usize, sort: Sort) -> Result<(), String> {
        self.indices::<0>()?;
        self.at_least(count)?;
        self.expect(self.operands, sort)
    }

    /// `(f (f a b) c)`.
    fn left_to_right(&mut self, mut step: impl FnMut(&mut Formulas, Node, Node) -> Node) -> Node {
        self.operands[1..].iter().fold(self.operands[0], |left, &right| step(self.formulas, left, right))
    }

    /// `(and (f a b) (f b c))`.
    fn chained(&mut self, mut link: impl FnMut(&mut Formulas, Node, Node) -> Node) -> Node {
        let links: Vec<Node> = self.operands.windows(2).map(|pair| link(self.formulas, pair[0], pair[1])).collect();
        if let [only] = links[..] { only } else { self.formulas.test(Op::And, &links) }
    }
}

/// Whether every logic has this name. A script may declare the names of other theories, as its logic may lack them.
pub(super) fn is_core(name: &str) -> bool {
    ["true", "false", "not", "and", "or", "xor", "=>", "=", "distinct", "ite"].contains(&name)
}
