//! The places where functions are applied, indexed so that thousands of facts need not each meet all the others.

use rustc_hash::FxHashMap;

use crate::smtlib::formula::{Formulas, FunctionId, Node, Op};

#[derive(Default)]
pub(super) struct Applications {
    all: FxHashMap<FunctionId, Vec<Node>>,
    /// By a position and the constant there, or `None` for any other argument.
    by_argument: FxHashMap<(FunctionId, usize, Option<Node>), Vec<Node>>,
}

impl Applications {
    pub fn add(&mut self, formulas: &Formulas, application: Node) {
        let Op::Apply(function) = formulas.op(application) else { return };
        self.all.entry(function).or_default().push(application);
        for (position, &argument) in formulas.operands(application).iter().enumerate() {
            let constant = formulas.value(argument).map(|_| argument);
            self.by_argument.entry((function, position, constant)).or_default().push(application);
        }
    }

    /// The applications of `function` whose arguments could equal these.
    pub fn matching<'a>(
        &'a self,
        formulas: &'a Formulas,
        function: FunctionId,
        arguments: &'a [Node],
    ) -> impl Iterator<Item = Node> + 'a {
        let listed = |list: Option<&'a Vec<Node>>| list.map_or(&[][..], Vec::as_slice);
        let constants = arguments.iter().enumerate().filter(|&(_, &argument)| formulas.value(argument).is_some());
        let [same, open] = constants
            .map(|(at, &constant)| [Some(constant), None].map(|key| listed(self.by_argument.get(&(function, at, key)))))
            .min_by_key(|[same, open]| same.len() + open.len())
            .unwrap_or_else(|| [listed(self.all.get(&function)), &[]]);
        same.iter().chain(open).copied().filter(|&other| could_equal(formulas, arguments, formulas.operands(other)))
    }
}

/// Whether no position has two different constants.
pub(super) fn could_equal(formulas: &Formulas, these: &[Node], those: &[Node]) -> bool {
    these.iter().zip(those).all(|(&a, &b)| a == b || formulas.value(a).and(formulas.value(b)).is_none())
}

/// That each argument equals its counterpart, leaving out those that are the same node.
pub(super) fn equalities(formulas: &mut Formulas, these: &[Node], those: &[Node]) -> Vec<Node> {
    these.iter().zip(those).filter(|(a, b)| a != b).map(|(&a, &b)| formulas.test(Op::Equal, &[a, b])).collect()
}
