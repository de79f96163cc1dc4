//! The tests of the theory of strings, and its regular expressions.

use super::Call;
use crate::smtlib::formula::{Formulas, Node, Op, Sort};

pub(super) fn apply(call: &mut Call) -> Result<Option<Node>, String> {
    Ok(Some(match call.name {
        "str.++" => {
            call.several(1, Sort::String)?;
            call.formulas.like(Op::Join, call.operands)
        }
        "str.len" => {
            let operands = call.plain::<1>(Sort::String)?;
            call.formulas.node(Op::Length, Sort::Int, &operands)
        }
        "str.prefixof" | "str.suffixof" => {
            let [part, whole] = call.plain(Sort::String)?;
            call.formulas.test(if call.name == "str.prefixof" { Op::StartsWith } else { Op::EndsWith }, &[whole, part])
        }
        "str.contains" => {
            let operands = call.plain::<2>(Sort::String)?;
            call.formulas.test(Op::Contains, &operands)
        }
        "str.<" => {
            call.several(2, Sort::String)?;
            call.chained(|formulas, a, b| formulas.test(Op::SortsBefore, &[a, b]))
        }
        "str.<=" => {
            call.several(2, Sort::String)?;
            call.chained(|formulas, a, b| {
                let after = formulas.test(Op::SortsBefore, &[b, a]);
                formulas.not(after)
            })
        }
        "str.in_re" | "str.in.re" => {
            call.indices::<0>()?;
            let [string, language] = call.exactly()?;
            call.expect(&[string], Sort::String)?;
            call.expect(&[language], Sort::RegLan)?;
            call.formulas.test(Op::InLanguage, call.operands)
        }
        "str.to_re" | "str.to.re" => language(call.plain::<1>(Sort::String)?, call.formulas, Op::ReLiteral),
        "re.range" => language(call.plain::<2>(Sort::String)?, call.formulas, Op::ReRange),
        "re.allchar" => language(call.plain::<0>(Sort::RegLan)?, call.formulas, Op::ReAnyChar),
        "re.none" | "re.nostr" => language(call.plain::<0>(Sort::RegLan)?, call.formulas, Op::ReUnion),
        "re.all" => {
            let any = language(call.plain::<0>(Sort::RegLan)?, call.formulas, Op::ReAnyChar);
            call.formulas.like(Op::ReRepeat(0, None), &[any])
        }
        "re.comp" => language(call.plain::<1>(Sort::RegLan)?, call.formulas, Op::ReComplement),
        "re.*" => language(call.plain::<1>(Sort::RegLan)?, call.formulas, Op::ReRepeat(0, None)),
        "re.+" => language(call.plain::<1>(Sort::RegLan)?, call.formulas, Op::ReRepeat(1, None)),
        "re.opt" => language(call.plain::<1>(Sort::RegLan)?, call.formulas, Op::ReRepeat(0, Some(1))),
        "re.^" | "re.loop" => {
            let [least, most] = if call.name == "re.^" { [call.indices::<1>()?[0]; 2] } else { call.indices()? };
            call.expect(call.operands, Sort::RegLan)?;
            let operands = call.exactly::<1>()?;
            if least <= most {
                language(operands, call.formulas, Op::ReRepeat(least, Some(most)))
            } else {
                language([], call.formulas, Op::ReUnion)
            }
        }
        "re.++" => combined(call, Op::ReConcat)?,
        "re.union" => combined(call, Op::ReUnion)?,
        "re.inter" => combined(call, Op::ReIntersection)?,
        "re.diff" => {
            call.several(2, Sort::RegLan)?;
            call.left_to_right(|formulas, a, b| {
                let not_b = formulas.like(Op::ReComplement, &[b]);
                formulas.like(Op::ReIntersection, &[a, not_b])
            })
        }
        _ => return Ok(None),
    }))
}

fn language<const N: usize>(operands: [Node; N], formulas: &mut Formulas, op: Op) -> Node {
    formulas.node(op, Sort::RegLan, &operands)
}

fn combined(call: &mut Call, op: Op) -> Result<Node, String> {
    call.several(1, Sort::RegLan)?;
    Ok(call.formulas.like(op, call.operands))
}
