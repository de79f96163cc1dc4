//! The Core theory, and Z3's counting operators.

use super::Call;
use crate::smtlib::formula::{Node, Op, Sort};

/// The most operands of `distinct`, which compares every pair.
const MOST_DISTINCT: usize = 3000;

pub(super) fn apply(call: &mut Call) -> Result<Option<Node>, String> {
    Ok(Some(match call.name {
        "true" | "false" => {
            call.plain::<0>(Sort::Bool)?;
            call.formulas.bool(call.name == "true")
        }
        "not" => {
            let [operand] = call.plain(Sort::Bool)?;
            call.formulas.not(operand)
        }
        "and" | "or" => {
            call.several(0, Sort::Bool)?;
            call.formulas.test(if call.name == "and" { Op::And } else { Op::Or }, call.operands)
        }
        "xor" => {
            call.several(1, Sort::Bool)?;
            call.left_to_right(|formulas, a, b| formulas.test(Op::Xor, &[a, b]))
        }
        "=>" | "implies" => {
            call.several(2, Sort::Bool)?;
            let mut operands = call.operands.to_vec();
            operands.iter_mut().rev().skip(1).for_each(|premise| *premise = call.formulas.not(*premise));
            call.formulas.test(Op::Or, &operands)
        }
        "=" => {
            comparable(call)?;
            call.chained(|formulas, a, b| formulas.test(Op::Equal, &[a, b]))
        }
        "distinct" => {
            comparable(call)?;
            if call.operands.len() > MOST_DISTINCT {
                return Err(format!("`distinct` has more than the limit of {MOST_DISTINCT} operands"));
            }
            let mut differences = Vec::new();
            for (i, &a) in call.operands.iter().enumerate() {
                for &b in &call.operands[i + 1..] {
                    let equal = call.formulas.test(Op::Equal, &[a, b]);
                    differences.push(call.formulas.not(equal));
                }
            }
            call.formulas.test(Op::And, &differences)
        }
        "ite" => {
            call.indices::<0>()?;
            let [condition, then, otherwise] = call.exactly()?;
            call.expect(&[condition], Sort::Bool)?;
            call.expect(&[otherwise], call.formulas.sort(then))?;
            call.formulas.like(Op::Ite, call.operands)
        }
        "at-most" | "at-least" => {
            let [bound] = call.indices()?;
            call.expect(call.operands, Sort::Bool)?;
            let [zero, one, bound] = [0, 1, bound].map(|number| call.formulas.int(number));
            let ones: Vec<Node> =
                call.operands.iter().map(|&flag| call.formulas.like(Op::Ite, &[flag, one, zero])).collect();
            let count = call.formulas.node(Op::Add, Sort::Int, &ones);
            call.formulas.test(Op::LessOrEqual, &if call.name == "at-most" { [count, bound] } else { [bound, count] })
        }
        _ => return Ok(None),
    }))
}

fn comparable(call: &Call) -> Result<(), String> {
    call.at_least(2)?;
    match call.formulas.sort(call.operands[0]) {
        Sort::RegLan => Err("jointly does not decide equality of regular expressions".to_owned()),
        sort => call.several(2, sort),
    }
}
