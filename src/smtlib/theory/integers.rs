//! The theory of integers.

use dashu_int::IBig;

use super::Call;
use crate::smtlib::formula::{Formulas, Node, Op, Sort};

pub(super) fn apply(call: &mut Call) -> Result<Option<Node>, String> {
    Ok(Some(match call.name {
        "+" => {
            call.several(1, Sort::Int)?;
            call.formulas.like(Op::Add, call.operands)
        }
        "-" => {
            call.several(1, Sort::Int)?;
            let mut addends = call.operands.to_vec();
            let subtracted = usize::from(addends.len() > 1);
            addends[subtracted..].iter_mut().for_each(|addend| *addend = negated(call.formulas, *addend));
            if let [only] = addends[..] { only } else { call.formulas.like(Op::Add, &addends) }
        }
        "*" => {
            call.several(1, Sort::Int)?;
            call.left_to_right(|formulas, a, b| formulas.like(Op::Mul, &[a, b]))
        }
        "div" => {
            call.several(2, Sort::Int)?;
            call.left_to_right(|formulas, a, b| divided(formulas, Op::Div, a, b))
        }
        "mod" => {
            let [a, b] = call.plain(Sort::Int)?;
            divided(call.formulas, Op::Mod, a, b)
        }
        "abs" => {
            let [number] = call.plain(Sort::Int)?;
            let (zero, opposite) = (call.formulas.int(0), negated(call.formulas, number));
            let is_natural = call.formulas.test(Op::LessOrEqual, &[zero, number]);
            call.formulas.like(Op::Ite, &[is_natural, number, opposite])
        }
        "divisible" => {
            let ([divisor], [number]) = (call.indices()?, call.exactly()?);
            call.expect(&[number], Sort::Int)?;
            let (divisor, zero) = (call.formulas.int(divisor), call.formulas.int(0));
            let remainder = divided(call.formulas, Op::Mod, number, divisor);
            call.formulas.test(Op::Equal, &[remainder, zero])
        }
        name @ ("<=" | ">=" | "<" | ">") => {
            call.several(2, Sort::Int)?;
            call.chained(|formulas, a, b| {
                let at_most = formulas.test(Op::LessOrEqual, &if matches!(name, "<=" | ">") { [a, b] } else { [b, a] });
                if name.ends_with('=') { at_most } else { formulas.not(at_most) }
            })
        }
        _ => return Ok(None),
    }))
}

fn negated(formulas: &mut Formulas, number: Node) -> Node {
    if let Some(known) = formulas.integer(number) {
        return formulas.int(-known);
    }
    let minus_one = formulas.int(-1);
    formulas.like(Op::Mul, &[minus_one, number])
}

fn divided(formulas: &mut Formulas, op: Op, dividend: Node, divisor: Node) -> Node {
    let result = formulas.like(op, &[dividend, divisor]);
    if formulas.integer(divisor).is_some_and(|known| *known != IBig::ZERO) {
        return result;
    }
    let (zero, unspecified) = (formulas.int(0), formulas.by_zero(op, dividend));
    let is_by_zero = formulas.test(Op::Equal, &[divisor, zero]);
    formulas.like(Op::Ite, &[is_by_zero, unspecified, result])
}
