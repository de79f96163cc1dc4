//! The regular expression that a node of sort `RegLan` stands for.

use super::formula::{Formulas, Node, Op};
use super::literals::LAST_CHARACTER;
use crate::term::Regex;

const MOST_DEPTH: usize = 300;
/// The most parts, once shared ones and repeats are written out.
const MOST_PARTS: usize = 1_000_000;

/// `word` gives the value of a string in it, if that is known. The error says why there is no such expression.
pub(super) fn regex(formulas: &Formulas, node: Node, word: &dyn Fn(Node) -> Option<String>) -> Result<Regex, String> {
    let regex = Builder { formulas, word, parts: 0 }.build(node, 0)?;
    if regex.size() <= MOST_PARTS { Ok(regex) } else { Err(too_large()) }
}

fn too_large() -> String {
    format!("a regular expression is past the limits of {MOST_DEPTH} levels and {MOST_PARTS} parts")
}

struct Builder<'a> {
    formulas: &'a Formulas,
    word: &'a dyn Fn(Node) -> Option<String>,
    parts: usize,
}

impl Builder<'_> {
    fn build(&mut self, node: Node, depth: usize) -> Result<Regex, String> {
        self.parts += 1;
        if depth > MOST_DEPTH || self.parts > MOST_PARTS {
            return Err(too_large());
        }
        let (op, operands, word) = (self.formulas.op(node), self.formulas.operands(node), self.word);
        let varies = || "a regular expression is not a constant, which jointly does not decide".to_owned();
        let word = |i: usize| word(operands[i]).ok_or_else(varies);
        let mut all = || operands.iter().map(|&part| self.build(part, depth + 1)).collect::<Result<Vec<_>, _>>();
        Ok(match op {
            Op::ReLiteral => Regex::Literal(word(0)?),
            Op::ReRange => match (word(0)?.parse::<char>(), word(1)?.parse::<char>()) {
                // Our alphabet is larger than the standard's, and its further characters act as the last one does.
                (Ok(low), Ok(high)) if low <= high => {
                    Regex::Range(low, if high == LAST_CHARACTER { char::MAX } else { high })
                }
                _ => Regex::Union(Vec::new()),
            },
            Op::ReAnyChar => Regex::Range(char::MIN, char::MAX),
            Op::ReConcat => Regex::Concat(all()?),
            Op::ReUnion => Regex::Union(all()?),
            Op::ReIntersection => Regex::Intersection(all()?),
            Op::ReComplement => Regex::Complement(Box::new(all()?.remove(0))),
            Op::ReRepeat(least, most) => Regex::Repeat(Box::new(all()?.remove(0)), least, most),
            _ => return Err(varies()),
        })
    }
}
