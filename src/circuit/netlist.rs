//! The gates under some bits, renumbered densely, for methods that visit all of them many times.

use super::graph::Gate;
use super::{Bit, Circuit};
use crate::dag::Edge;
use crate::sat::Var;

/// What a method that works on a [`Netlist`] has found out about its roots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// They all hold when the inputs have these values, in the order of [`Netlist::inputs`].
    Holds(Vec<bool>),
    /// They never all hold.
    Never,
}

/// A gate whose operands are places in its [`Netlist`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Cell {
    And(Bit, Bit),
    Xor(Bit, Bit),
    Ite(Bit, Bit, Bit),
    Majority(Bit, Bit, Bit),
}

/// Place 0 is the constant, the inputs follow, and then the cells, each after its operands.
#[derive(Clone, Debug)]
pub struct Netlist {
    /// In the order in which a walk from the roots meets them, if it takes the deepest operand first. Inputs that
    /// work together, such as those of one column of an adder, end up side by side.
    pub inputs: Vec<Var>,
    pub(super) cells: Vec<Cell>,
    pub(super) roots: Vec<Bit>,
}

impl Netlist {
    /// `None` if there is a gate whose meaning rests on clauses outside the circuit.
    pub fn new(circuit: &Circuit, roots: &[Bit]) -> Option<Self> {
        let mut depths = vec![0; circuit.size()];
        for node in 0..circuit.size() {
            let operands = circuit.operands(Bit::to(node as u32));
            depths[node] = operands.iter().map(|operand| depths[operand.node()] + 1).max().unwrap_or(0u32);
        }
        let mut stack: Vec<(Bit, bool)> = roots.iter().map(|&root| (root, false)).collect();
        stack.sort_by_key(|(root, _)| depths[root.node()]);
        let (mut seen, mut inputs, mut gates) = (vec![false; circuit.size()], Vec::new(), Vec::new());
        while let Some((bit, is_finished)) = stack.pop() {
            match circuit.gate(bit) {
                _ if is_finished => gates.push(bit),
                _ if std::mem::replace(&mut seen[bit.node()], true) => {}
                Gate::False => {}
                Gate::Input(var) => inputs.push((bit, var)),
                Gate::Select | Gate::Staircase => return None,
                Gate::And | Gate::Ite | Gate::Majority => {
                    stack.push((bit, true));
                    let start = stack.len();
                    stack.extend(circuit.operands(bit).iter().map(|&operand| (operand, false)));
                    stack[start..].sort_by_key(|(operand, _)| depths[operand.node()]);
                }
            }
        }

        let mut places = vec![0; circuit.size()];
        for (place, bit) in (1..).zip(inputs.iter().map(|(bit, _)| bit).chain(&gates)) {
            places[bit.node()] = place;
        }
        let at = |bit: Bit| Bit::to(places[bit.node()]) ^ bit.is_negated();
        let cell = |&gate: &Bit| match (circuit.gate(gate), circuit.operands(gate)) {
            (Gate::Ite, &[a, then, b]) if then == !b => Cell::Xor(at(a), at(b)),
            (Gate::Ite, &[condition, a, b]) => Cell::Ite(at(condition), at(a), at(b)),
            (Gate::Majority, &[a, b, c]) => Cell::Majority(at(a), at(b), at(c)),
            (_, operands) => Cell::And(at(operands[0]), at(operands[1])),
        };
        Some(Self {
            inputs: inputs.into_iter().map(|(_, var)| var).collect(),
            cells: gates.iter().map(cell).collect(),
            roots: roots.iter().map(|&root| at(root)).collect(),
        })
    }

    /// How many places there are.
    pub fn size(&self) -> usize {
        1 + self.inputs.len() + self.cells.len()
    }
}
