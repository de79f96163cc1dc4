//! Single gates, simplified as they are built.

use smallvec::SmallVec;

use super::graph::Gate;
use super::{Bit, Circuit};

/// What a two-level rule makes of a conjunction.
enum Rewrite {
    Done(Bit),
    And(Bit, Bit),
    Ite(Bit, Bit, Bit),
}

impl Circuit {
    /// `a & b`.
    pub fn and(&mut self, mut a: Bit, mut b: Bit) -> Bit {
        loop {
            (a, b) = (a.min(b), a.max(b));
            // 0 & b  =>  0        a & !a  =>  0
            if a == Bit::FALSE || a == !b {
                return Bit::FALSE;
            }
            // 1 & b  =>  b        b & b  =>  b
            if a == Bit::TRUE || a == b {
                return b;
            }
            match self.look_into(b, a).or_else(|| self.look_into_both(a, b)) {
                None => return self.intern(Gate::And, &[a, b]),
                Some(Rewrite::Done(bit)) => return bit,
                Some(Rewrite::And(x, y)) => (a, b) = (x, y),
                Some(Rewrite::Ite(condition, then, otherwise)) => return self.ite(condition, then, otherwise),
            }
        }
    }

    /// The rules of Brummayer and Biere's "Local two-level and-inverter graph minimization without blowup" for an
    /// and-gate beside one of its own operands.
    fn look_into(&self, gate: Bit, other: Bit) -> Option<Rewrite> {
        let [a, b] = self.and_operands(gate)?;
        let (same, rest) = [(a, b), (b, a)].into_iter().find(|&(x, _)| x == other || x == !other)?;
        Some(match (gate.is_negated(), same == other) {
            // (a & b) & a  =>  a & b
            (false, true) => Rewrite::Done(gate),
            // (a & b) & !a  =>  0
            (false, false) => Rewrite::Done(Bit::FALSE),
            // !(a & b) & a  =>  !b & a
            (true, true) => Rewrite::And(!rest, other),
            // !(a & b) & !a  =>  !a
            (true, false) => Rewrite::Done(other),
        })
    }

    /// Their rules for two and-gates with an operand in common, and the detection of if-then-else and exclusive or.
    fn look_into_both(&self, left: Bit, right: Bit) -> Option<Rewrite> {
        let (left, right) = if right.is_negated() { (right, left) } else { (left, right) };
        let ([a, b], [c, d]) = (self.and_operands(left)?, self.and_operands(right)?);
        [(a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)].into_iter().find_map(|(a, b, c, d)| {
            match (left.is_negated(), right.is_negated()) {
                // (a & b) & (!a & d)  =>  0
                (false, _) if a == !c => Some(Rewrite::Done(Bit::FALSE)),
                // !(a & b) & (!a & d)  =>  !a & d
                (true, false) if a == !c => Some(Rewrite::Done(right)),
                // !(a & b) & (a & d)  =>  !b & (a & d)
                (true, false) if a == c => Some(Rewrite::And(!b, right)),
                // !(a & b) & !(!a & d)  =>  a ? !b : !d
                (true, true) if a == !c => Some(Rewrite::Ite(a, !b, !d)),
                _ => None,
            }
        })
    }

    /// `a | b`.
    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        !self.and(!a, !b)
    }

    /// Whether all of `bits` hold.
    pub fn all(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        bits.into_iter().fold(Bit::TRUE, |all, bit| self.and(all, bit))
    }

    /// Whether any of `bits` holds.
    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(|bit| !bit))
    }

    /// `a ^ b`.
    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        self.ite(a.min(b), !a.max(b), a.max(b))
    }

    /// `condition ? then : otherwise`.
    pub fn ite(&mut self, condition: Bit, then: Bit, otherwise: Bit) -> Bit {
        // !c ? a : b  =>  c ? b : a
        if condition.is_negated() {
            return self.ite(!condition, otherwise, then);
        }
        // 0 ? a : b  =>  b        c ? b : b  =>  b
        if condition == Bit::FALSE || then == otherwise {
            return otherwise;
        }
        match (self.branch(condition, then), self.branch(!condition, otherwise)) {
            (a, b) if a == b => a,
            // c ? 1 : b  =>  c | b
            (Bit::TRUE, b) => self.or(condition, b),
            // c ? 0 : b  =>  !c & b
            (Bit::FALSE, b) => self.and(!condition, b),
            // c ? a : 1  =>  !c | a
            (a, Bit::TRUE) => self.or(!condition, a),
            // c ? a : 0  =>  c & a
            (a, Bit::FALSE) => self.and(condition, a),
            // c ? !a : b  =>  !(c ? a : !b)
            (a, b) => self.intern(Gate::Ite, &[condition, a ^ a.is_negated(), b ^ a.is_negated()]) ^ a.is_negated(),
        }
    }

    /// `bit` where `fact` holds, looking into one if-then-else: `c ? (c ? a : b) : d  =>  c ? a : d`.
    fn branch(&self, fact: Bit, bit: Bit) -> Bit {
        match (self.gate(bit), self.operands(bit)) {
            (Gate::Ite, &[condition, then, _]) if condition == fact => then ^ bit.is_negated(),
            (Gate::Ite, &[condition, _, otherwise]) if condition == !fact => otherwise ^ bit.is_negated(),
            _ => assuming(fact, bit),
        }
    }

    /// Whether at least two of the three hold.
    pub fn majority(&mut self, mut bits: [Bit; 3]) -> Bit {
        bits.sort_unstable();
        match bits {
            // maj(0, b, c)  =>  b & c
            [Bit::FALSE, b, c] => self.and(b, c),
            // maj(1, b, c)  =>  b | c
            [Bit::TRUE, b, c] => self.or(b, c),
            // maj(b, b, c)  =>  b
            [a, b, c] if a == b || b == c => b,
            // maj(!b, b, c)  =>  c
            [a, b, c] | [c, b, a] if a == !b => c,
            // maj(!a, b, c)  =>  !maj(a, !b, !c)
            [a, ..] => self.intern(Gate::Majority, &bits.map(|bit| bit ^ a.is_negated())) ^ a.is_negated(),
        }
    }

    /// The value whose condition holds. The caller sees to it that exactly one does, in every model.
    ///
    /// Either polarity takes one clause for each case, `condition -> value` or `condition -> !value`. So with the
    /// one-hot bits of two enums as conditions and values, this gives the best encoding of both `==` and `!=`.
    pub fn select(&mut self, conditions: &[Bit], values: impl IntoIterator<Item = Bit>) -> Bit {
        let mut cases: SmallVec<[[Bit; 2]; 16]> = SmallVec::new();
        for (&condition, value) in conditions.iter().zip(values) {
            match condition {
                Bit::TRUE => return value,
                Bit::FALSE => {}
                _ => cases.push([condition, assuming(condition, value)]),
            }
        }
        match *cases {
            [] => unreachable!("one condition holds"),
            [[_, first], ..] if cases.iter().all(|&[_, value]| value == first) => first,
            [[condition, then], [_, otherwise]] => self.ite(condition, then, otherwise),
            // select([a, b, c], [1, 0, 1])  =>  !b
            _ if cases.iter().all(|[_, value]| value.is_constant()) => {
                let rarer =
                    Bit::from(2 * cases.iter().filter(|&&[_, value]| value == Bit::TRUE).count() <= cases.len());
                self.any(cases.iter().filter(|case| case[1] == rarer).map(|case| case[0])) ^ (rarer == Bit::FALSE)
            }
            _ => self.intern(Gate::Select, cases.as_flattened()),
        }
    }
}

/// `bit`, where `fact` holds.
#[inline]
pub(super) fn assuming(fact: Bit, bit: Bit) -> Bit {
    if bit == fact || bit == !fact { Bit::from(bit == fact) } else { bit }
}
