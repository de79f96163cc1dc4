//! Ackermann's reduction: each application of a function is a variable, and equal arguments give equal results.

use super::applications::{Applications, equalities};
use super::{Reduction, Undecided};
use crate::budget::Budget;
use crate::smtlib::formula::{Formulas, Node, Op};

const MOST_PAIRS: usize = 5_000_000;

pub(super) fn add_congruence(
    formulas: &mut Formulas,
    reduction: &mut Reduction,
    budget: &Budget,
) -> Result<(), Undecided> {
    for (count, (a, b)) in pairs(formulas, reduction, budget)?.into_iter().enumerate() {
        if count % 4096 == 0 {
            budget.check()?;
        }
        let [these, those] = [a, b].map(|application| formulas.operands(application).to_vec());
        let mut clause = vec![formulas.test(Op::Equal, &[a, b])];
        for equal in equalities(formulas, &these, &those) {
            clause.push(formulas.not(equal));
        }
        reduction.lemmas.push(formulas.test(Op::Or, &clause));
    }
    Ok(())
}

/// The applications whose arguments could be equal.
fn pairs(formulas: &Formulas, reduction: &Reduction, budget: &Budget) -> Result<Vec<(Node, Node)>, Undecided> {
    let mut applied = reduction.cone(formulas);
    applied.retain(|&node| matches!(formulas.op(node), Op::Apply(_)) && !formulas.operands(node).is_empty());
    // Applications to constants all differ, and need no comparing with each other.
    let (fixed, open): (Vec<Node>, Vec<Node>) = applied
        .iter()
        .partition(|&&node| formulas.operands(node).iter().all(|&operand| formulas.value(operand).is_some()));
    let (mut earlier, mut pairs) = (Applications::default(), Vec::new());
    fixed.into_iter().for_each(|node| earlier.add(formulas, node));
    for node in open {
        budget.check()?;
        let Op::Apply(function) = formulas.op(node) else { continue };
        pairs.extend(earlier.matching(formulas, function, formulas.operands(node)).map(|other| (node, other)));
        if pairs.len() > MOST_PAIRS {
            return Err(Undecided::because(format!(
                "more than the limit of {MOST_PAIRS} pairs of function applications could be equal"
            )));
        }
        earlier.add(formulas, node);
    }
    Ok(pairs)
}
