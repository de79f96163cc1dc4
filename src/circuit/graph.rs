//! The graph itself, and what each gate means.

use std::ops::{BitXor, Not};

use crate::dag::{Dag, Edge};
use crate::sat::{Lit, Var};

/// The output of a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    /// The constant 0.
    pub const FALSE: Self = Self(0);
    /// The constant 1.
    pub const TRUE: Self = Self(1);

    #[inline]
    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn is_constant(self) -> bool {
        self <= Self::TRUE
    }
}

impl From<bool> for Bit {
    #[inline]
    fn from(value: bool) -> Self {
        Self::FALSE ^ value
    }
}

impl Not for Bit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ true
    }
}

/// Negates the bit if the flag is set.
impl BitXor<bool> for Bit {
    type Output = Self;

    #[inline]
    fn bitxor(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl Edge for Bit {
    #[inline]
    fn to(node: u32) -> Self {
        Self(node << 1)
    }

    #[inline]
    fn node(self) -> usize {
        (self.0 >> 1) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    False,
    Input(Var),
    /// Both of two operands.
    And,
    /// The second operand if the first holds, else the third. Exclusive or is `a ? !b : b`.
    Ite,
    /// At least two of three operands.
    Majority,
    /// Pairs of a condition and a value: the value of the one condition that holds.
    Select,
    /// Pairs `(a, b)`, where each `a` implies the one before and each `b` the one after: whether some pair holds.
    /// This is one output of a totalizer.
    Staircase,
}

/// A structurally hashed graph of gates.
#[derive(Clone, Debug)]
pub struct Circuit {
    dag: Dag<Gate, Bit>,
    /// For each gate, how many clauses of other gates mention it, up to 255.
    uses: Vec<u8>,
}

impl Default for Circuit {
    fn default() -> Self {
        Self { dag: Dag::starting_with([Gate::False]), uses: vec![0] }
    }
}

impl Circuit {
    /// A new input, which stands for a solver's variable.
    pub fn input(&mut self, var: Var) -> Bit {
        self.uses.push(0);
        self.dag.push(Gate::Input(var), &[])
    }

    /// The solver's literal for an input or its negation.
    #[inline]
    pub fn input_literal(&self, bit: Bit) -> Option<Lit> {
        let Gate::Input(var) = self.gate(bit) else { return None };
        Some(var.lit(!bit.is_negated()))
    }

    /// How many gates and inputs there are.
    #[inline]
    pub fn size(&self) -> usize {
        self.dag.len()
    }

    #[inline]
    pub(super) fn gate(&self, bit: Bit) -> Gate {
        *self.dag.head(bit)
    }

    #[inline]
    pub(super) fn operands(&self, bit: Bit) -> &[Bit] {
        self.dag.args(bit)
    }

    #[inline]
    pub(super) fn is_shared(&self, bit: Bit) -> bool {
        self.uses[bit.node()] > 1
    }

    /// The operands of an and-gate, whether or not `bit` negates it.
    #[inline]
    pub(super) fn and_operands(&self, bit: Bit) -> Option<[Bit; 2]> {
        match (self.gate(bit), self.dag.args(bit)) {
            (Gate::And, &[a, b]) => Some([a, b]),
            _ => None,
        }
    }

    pub(super) fn intern(&mut self, gate: Gate, operands: &[Bit]) -> Bit {
        let bit = self.dag.intern(gate, operands);
        if bit.node() == self.uses.len() {
            self.uses.push(0);
            for (position, operand) in operands.iter().enumerate() {
                let in_two_clauses = gate == Gate::Majority || (gate == Gate::Ite && position == 0);
                let uses = &mut self.uses[operand.node()];
                *uses = uses.saturating_add(1 + u8::from(in_two_clauses));
            }
        }
        bit
    }

    /// Calls `clause` with each of the clauses that together are equivalent to `bit`, which is not an input.
    pub(super) fn clauses(&self, bit: Bit, mut clause: impl FnMut(Bit, Bit)) {
        let negated = bit.is_negated();
        match (self.gate(bit), self.dag.args(bit)) {
            (Gate::False, _) => clause(bit, Bit::FALSE),
            (Gate::And | Gate::Staircase, pairs) if negated => pairs.chunks(2).for_each(|p| clause(!p[0], !p[1])),
            (Gate::And | Gate::Staircase, &[first, ref steps @ .., last]) => {
                clause(first, Bit::FALSE);
                steps.chunks(2).for_each(|step| clause(step[0], step[1]));
                clause(last, Bit::FALSE);
            }
            (Gate::Ite, &[condition, then, otherwise]) => {
                clause(!condition, then ^ negated);
                clause(condition, otherwise ^ negated);
            }
            (Gate::Majority, &[a, b, c]) => {
                [(a, b), (a, c), (b, c)].into_iter().for_each(|(x, y)| clause(x ^ negated, y ^ negated));
            }
            (Gate::Select, pairs) => pairs.chunks(2).for_each(|pair| clause(!pair[0], pair[1] ^ negated)),
            (gate, operands) => unreachable!("{gate:?} of {operands:?} has no clauses"),
        }
    }
}
