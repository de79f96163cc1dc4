//! Ackermann's reduction: each application of a function is a variable, and equal arguments give equal results.

use std::collections::BTreeMap;

use super::{Reduction, Undecided};
use crate::budget::Budget;
use crate::smtlib::formula::{Formulas, FunctionId, Node, Op};

const MOST_PAIRS: usize = 5_000_000;

pub(super) fn add_congruence(
    formulas: &mut Formulas,
    reduction: &mut Reduction,
    budget: &Budget,
) -> Result<(), Undecided> {
    // By function: its applications to constants, which all differ and need no comparing, and the others.
    let mut applications: BTreeMap<FunctionId, (Vec<Node>, Vec<Node>)> = BTreeMap::new();
    for node in reduction.cone(formulas) {
        if let (Op::Apply(function), operands @ [_, ..]) = (formulas.op(node), formulas.operands(node)) {
            let (fixed, open) = applications.entry(function).or_default();
            if operands.iter().all(|&operand| formulas.value(operand).is_some()) { fixed } else { open }.push(node);
        }
    }
    let pairs: usize = applications.values().map(|(fixed, open)| open.len() * (fixed.len() + open.len() / 2)).sum();
    if pairs > MOST_PAIRS {
        return Err(Undecided::because(format!(
            "more than the limit of {MOST_PAIRS} pairs of function applications could be equal"
        )));
    }
    for (fixed, open) in applications.values() {
        for (i, &a) in open.iter().enumerate() {
            budget.check()?;
            reduction.lemmas.extend(fixed.iter().chain(&open[..i]).filter_map(|&b| congruence(formulas, a, b)));
        }
    }
    Ok(())
}

fn congruence(formulas: &mut Formulas, a: Node, b: Node) -> Option<Node> {
    let pairs = formulas.operands(a).iter().copied().zip(formulas.operands(b).iter().copied());
    let pairs: Vec<(Node, Node)> = pairs.filter(|(x, y)| x != y).collect();
    if pairs.iter().any(|&(x, y)| formulas.value(x).and(formulas.value(y)).is_some()) {
        return None;
    }
    let mut clause = vec![formulas.test(Op::Equal, &[a, b])];
    for (x, y) in pairs {
        let equal = formulas.test(Op::Equal, &[x, y]);
        clause.push(formulas.not(equal));
    }
    Some(formulas.test(Op::Or, &clause))
}
