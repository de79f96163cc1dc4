//! Rewrites a whole set of assertions into an easier one that is satisfiable exactly when it is.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::{Budget, Stop};
use crate::term::{Evaluator, Model, Op, Sort, Term, Terms};

/// Simplified assertions, and the way back from their models.
#[derive(Clone, Debug, Default)]
pub struct Simplified {
    /// What remains to be solved.
    pub assertions: Vec<Term>,
    /// Eliminated variables. Each definition mentions only variables that remain or come later.
    definitions: Vec<(Term, Term)>,
}

impl Simplified {
    /// Turns a model of the simplified assertions into one of the originals.
    pub fn extend(&self, terms: &Terms, model: &mut Model) {
        let mut evaluator = Evaluator::new(terms, model);
        let values: Vec<_> =
            self.definitions.iter().map(|&(variable, term)| (variable, evaluator.value(term))).collect();
        model.extend(values);
    }
}

/// Simplifies `assertions`, all of which must hold and to which none will be added.
pub fn simplify(terms: &mut Terms, assertions: &[Term], budget: &Budget) -> Result<Simplified, Stop> {
    budget.check()?;
    let (mut facts, mut stack, mut seen) = (Vec::new(), assertions.to_vec(), FxHashSet::default());
    while let Some(term) = stack.pop() {
        match terms.op(term) {
            _ if !seen.insert(term) => {}
            Op::And => stack.extend(terms.args(term)),
            _ => facts.push(term),
        }
    }
    let mut values = FxHashMap::default();
    for &fact in &facts {
        if let (Op::Eq, &[a, b]) = (terms.op(fact), terms.args(fact))
            && terms.is_var(a)
            && terms.is_constant(b)
            && terms.sort(a) != Sort::Int
        {
            values.insert(a, b);
        }
    }
    Ok(Simplified { assertions: terms.substitute(facts, &values), definitions: values.into_iter().collect() })
}
