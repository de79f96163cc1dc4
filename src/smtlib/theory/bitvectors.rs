//! The theory of bit-vectors, with the abbreviations of the logic QF_BV.

use dashu_int::UBig;

use super::{Built, Call, check_width};
use crate::smtlib::formula::{Formulas, Node, Op, Sort};

pub(super) fn apply(call: &mut Call) -> Result<Option<Node>, String> {
    let binary = |call: &mut Call, define: fn(&mut Formulas, Node, Node) -> Node| -> Built {
        let [a, b] = call.plain(first_sort(call)?)?;
        Ok(define(call.formulas, a, b))
    };
    let unary = |call: &mut Call, define: fn(&mut Formulas, Node) -> Node| -> Built {
        let [a] = call.plain(first_sort(call)?)?;
        Ok(define(call.formulas, a))
    };
    let associative = |call: &mut Call, define: fn(&mut Formulas, Node, Node) -> Node| -> Built {
        call.several(1, first_sort(call)?)?;
        Ok(call.left_to_right(define))
    };
    match call.name {
        "bvand" => associative(call, |f, a, b| f.like(Op::BvAnd, &[a, b])),
        "bvor" => associative(call, |f, a, b| f.like(Op::BvOr, &[a, b])),
        "bvxor" => associative(call, |f, a, b| f.like(Op::BvXor, &[a, b])),
        "bvadd" => associative(call, |f, a, b| f.like(Op::BvAdd, &[a, b])),
        "bvmul" => associative(call, |f, a, b| f.like(Op::BvMul, &[a, b])),
        "bvsub" => associative(call, subtract),
        "bvnot" => unary(call, |f, a| f.like(Op::BvNot, &[a])),
        "bvneg" => unary(call, negate),
        "bvnand" => binary(call, |f, a, b| inverted(f, Op::BvAnd, a, b)),
        "bvnor" => binary(call, |f, a, b| inverted(f, Op::BvOr, a, b)),
        "bvxnor" => associative(call, |f, a, b| inverted(f, Op::BvXor, a, b)),
        "bvudiv" => binary(call, |f, a, b| f.like(Op::BvUdiv, &[a, b])),
        "bvurem" => binary(call, |f, a, b| f.like(Op::BvUrem, &[a, b])),
        "bvsdiv" => binary(call, signed_quotient),
        "bvsrem" => binary(call, signed_remainder),
        "bvsmod" => binary(call, signed_modulus),
        "bvshl" => binary(call, |f, a, b| f.like(Op::BvShl, &[a, b])),
        "bvlshr" => binary(call, |f, a, b| f.like(Op::BvLshr, &[a, b])),
        "bvashr" => binary(call, |f, a, b| f.like(Op::BvAshr, &[a, b])),
        "bvult" => binary(call, |f, a, b| f.test(Op::BvUlt, &[a, b])),
        "bvugt" => binary(call, |f, a, b| f.test(Op::BvUlt, &[b, a])),
        "bvule" => binary(call, |f, a, b| fails(f, Op::BvUlt, b, a)),
        "bvuge" => binary(call, |f, a, b| fails(f, Op::BvUlt, a, b)),
        "bvslt" => binary(call, |f, a, b| f.test(Op::BvSlt, &[a, b])),
        "bvsgt" => binary(call, |f, a, b| f.test(Op::BvSlt, &[b, a])),
        "bvsle" => binary(call, |f, a, b| fails(f, Op::BvSlt, b, a)),
        "bvsge" => binary(call, |f, a, b| fails(f, Op::BvSlt, a, b)),
        "bvcomp" => binary(call, same_bit),
        "bvredand" => unary(call, |f, a| {
            let ones = all_ones(f, a);
            same_bit(f, a, ones)
        }),
        "bvredor" => unary(call, |f, a| {
            let zero = f.bits(f.width(a), UBig::ZERO);
            let is_zero = same_bit(f, a, zero);
            f.like(Op::BvNot, &[is_zero])
        }),
        "bvnego" => unary(call, is_most_negative),
        "bvuaddo" => binary(call, |f, a, b| {
            let room = f.like(Op::BvNot, &[a]);
            f.test(Op::BvUlt, &[room, b])
        }),
        "bvusubo" => binary(call, |f, a, b| f.test(Op::BvUlt, &[a, b])),
        "bvumulo" => {
            binary(call, |f, a, b| overflows(f, [a, b], f.width(a), zero_extend, |f, a, b| f.like(Op::BvMul, &[a, b])))
        }
        "bvsmulo" => {
            binary(call, |f, a, b| overflows(f, [a, b], f.width(a), sign_extend, |f, a, b| f.like(Op::BvMul, &[a, b])))
        }
        "bvsaddo" => binary(call, |f, a, b| overflows(f, [a, b], 1, sign_extend, |f, a, b| f.like(Op::BvAdd, &[a, b]))),
        "bvssubo" => binary(call, |f, a, b| overflows(f, [a, b], 1, sign_extend, subtract)),
        "bvsdivo" => binary(call, |f, a, b| {
            let minus_one = all_ones(f, b);
            let both = [is_most_negative(f, a), f.test(Op::Equal, &[b, minus_one])];
            f.test(Op::And, &both)
        }),
        "ubv_to_int" | "bv2nat" | "bv2int" => unary(call, |f, a| f.node(Op::BvToInt, Sort::Int, &[a])),
        "sbv_to_int" => unary(call, signed_value),
        "int_to_bv" | "int2bv" | "nat2bv" => {
            let ([width], [number]) = (call.indices()?, call.exactly()?);
            call.expect(&[number], Sort::Int)?;
            Ok(call.formulas.node(Op::IntToBv, Sort::BitVec(check_width(width.into())?), &[number]))
        }
        "concat" => {
            call.indices::<0>()?;
            call.at_least(1)?;
            let widths = call.operands.iter().map(|&operand| width(call, operand).map(u64::from));
            check_width(widths.sum::<Result<_, _>>()?)?;
            Ok(call.left_to_right(concat))
        }
        "extract" => {
            let ([high, low], [operand]) = (call.indices()?, call.exactly()?);
            let width = width(call, operand)?;
            if high >= width || low > high {
                return Err(format!("`(_ extract {high} {low})` needs {width} > first index >= second index"));
            }
            Ok(extract(call.formulas, operand, high, low))
        }
        "zero_extend" | "sign_extend" | "repeat" | "rotate_left" | "rotate_right" => rearranged(call),
        _ => return Ok(None),
    }
    .map(Some)
}

fn width(call: &Call, operand: Node) -> Result<u32, String> {
    let Sort::BitVec(width) = call.formulas.sort(operand) else { return Err(call.wrong_sort(operand, "a bit-vector")) };
    Ok(width)
}

fn first_sort(call: &Call) -> Result<Sort, String> {
    call.at_least(1)?;
    width(call, call.operands[0]).map(Sort::BitVec)
}

fn rearranged(call: &mut Call) -> Built {
    let ([amount], [operand]) = (call.indices()?, call.exactly()?);
    let (width, f) = (width(call, operand)?, &mut *call.formulas);
    Ok(match call.name {
        "zero_extend" | "sign_extend" => {
            check_width(u64::from(width) + u64::from(amount))?;
            if call.name == "zero_extend" { zero_extend(f, operand, amount) } else { sign_extend(f, operand, amount) }
        }
        "repeat" => {
            check_width(u64::from(width) * u64::from(amount))?;
            (0..amount.ilog2()).rev().fold(operand, |copies, bit| {
                let doubled = concat(f, copies, copies);
                if amount >> bit & 1 == 1 { concat(f, doubled, operand) } else { doubled }
            })
        }
        _ if amount % width == 0 => operand,
        name => {
            let cut = if name == "rotate_right" { amount % width } else { width - amount % width };
            let (low, high) = (extract(f, operand, cut - 1, 0), extract(f, operand, width - 1, cut));
            concat(f, low, high)
        }
    })
}

fn concat(f: &mut Formulas, high: Node, low: Node) -> Node {
    f.node(Op::Concat, Sort::BitVec(f.width(high) + f.width(low)), &[high, low])
}

fn extract(f: &mut Formulas, a: Node, high: u32, low: u32) -> Node {
    f.node(Op::Extract(low), Sort::BitVec(high - low + 1), &[a])
}

fn zero_extend(f: &mut Formulas, a: Node, extra: u32) -> Node {
    if extra == 0 {
        return a;
    }
    let zeros = f.bits(extra, UBig::ZERO);
    concat(f, zeros, a)
}

fn sign_extend(f: &mut Formulas, a: Node, extra: u32) -> Node {
    if extra == 0 { a } else { f.node(Op::SignExtend, Sort::BitVec(f.width(a) + extra), &[a]) }
}

fn negate(f: &mut Formulas, a: Node) -> Node {
    f.like(Op::BvNeg, &[a])
}

fn subtract(f: &mut Formulas, a: Node, b: Node) -> Node {
    let minus_b = negate(f, b);
    f.like(Op::BvAdd, &[a, minus_b])
}

fn inverted(f: &mut Formulas, op: Op, a: Node, b: Node) -> Node {
    let plain = f.like(op, &[a, b]);
    f.like(Op::BvNot, &[plain])
}

fn fails(f: &mut Formulas, op: Op, a: Node, b: Node) -> Node {
    let holds = f.test(op, &[a, b]);
    f.not(holds)
}

fn same_bit(f: &mut Formulas, a: Node, b: Node) -> Node {
    let operands = [f.test(Op::Equal, &[a, b]), f.bits(1, UBig::ONE), f.bits(1, UBig::ZERO)];
    f.like(Op::Ite, &operands)
}

fn all_ones(f: &mut Formulas, like: Node) -> Node {
    f.bits(f.width(like), UBig::ones(f.width(like) as usize))
}

fn is_most_negative(f: &mut Formulas, a: Node) -> Node {
    let least = f.bits(f.width(a), UBig::ONE << (f.width(a) as usize - 1));
    f.test(Op::Equal, &[a, least])
}

fn is_negative(f: &mut Formulas, a: Node) -> Node {
    let operands = [extract(f, a, f.width(a) - 1, f.width(a) - 1), f.bits(1, UBig::ONE)];
    f.test(Op::Equal, &operands)
}

fn negated_if(f: &mut Formulas, condition: Node, a: Node) -> Node {
    let opposite = negate(f, a);
    f.like(Op::Ite, &[condition, opposite, a])
}

/// `op` on the magnitudes, with the two signs. One divider serves all four cases of the standard's definitions.
fn on_magnitudes(f: &mut Formulas, op: Op, a: Node, b: Node) -> (Node, [Node; 2]) {
    let signs = [is_negative(f, a), is_negative(f, b)];
    let magnitudes = [negated_if(f, signs[0], a), negated_if(f, signs[1], b)];
    (f.like(op, &magnitudes), signs)
}

fn signed_quotient(f: &mut Formulas, a: Node, b: Node) -> Node {
    let (quotient, signs) = on_magnitudes(f, Op::BvUdiv, a, b);
    let signs_differ = f.test(Op::Xor, &signs);
    negated_if(f, signs_differ, quotient)
}

fn signed_remainder(f: &mut Formulas, a: Node, b: Node) -> Node {
    let (remainder, signs) = on_magnitudes(f, Op::BvUrem, a, b);
    negated_if(f, signs[0], remainder)
}

/// The remainder, moved by one divisor where it is not zero and the signs differ.
fn signed_modulus(f: &mut Formulas, a: Node, b: Node) -> Node {
    let (remainder, zero) = (signed_remainder(f, a, b), f.bits(f.width(a), UBig::ZERO));
    let signs = [is_negative(f, a), is_negative(f, b)];
    let both = [f.test(Op::Xor, &signs), fails(f, Op::Equal, remainder, zero)];
    let operands = [f.test(Op::And, &both), f.like(Op::BvAdd, &[remainder, b]), remainder];
    f.like(Op::Ite, &operands)
}

fn signed_value(f: &mut Formulas, a: Node) -> Node {
    let unsigned = f.node(Op::BvToInt, Sort::Int, &[a]);
    let wrap = f.int(-(dashu_int::IBig::ONE << f.width(a) as usize));
    let operands = [is_negative(f, a), f.like(Op::Add, &[unsigned, wrap]), unsigned];
    f.like(Op::Ite, &operands)
}

/// Whether the result, worked out with `extra` more bits, needs any of them.
fn overflows(
    f: &mut Formulas,
    operands: [Node; 2],
    extra: u32,
    extend: fn(&mut Formulas, Node, u32) -> Node,
    operation: fn(&mut Formulas, Node, Node) -> Node,
) -> Node {
    let [a, b] = operands.map(|operand| extend(f, operand, extra));
    let exact = operation(f, a, b);
    let cut = extract(f, exact, f.width(operands[0]) - 1, 0);
    let restored = extend(f, cut, extra);
    fails(f, Op::Equal, exact, restored)
}
