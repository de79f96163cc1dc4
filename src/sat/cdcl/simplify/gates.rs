//! Finds the clauses that define a variable as a function of others.

use super::formula::{ClauseId, Clauses, Formula};
use crate::sat::{Lit, Var};

#[derive(Clone, Copy)]
pub(super) enum Gate {
    /// `output` is false exactly if one of the other literals of `base` is true. Binary clauses say the rest.
    Nor { output: Lit, base: ClauseId },
    /// The variable is one of two literals, by a condition. An exclusive or is one of these.
    Choice([Branch; 2]),
}

impl Gate {
    /// Whether a clause of the gate's variable is part of the gate.
    pub fn has(self, id: ClauseId, clauses: &Clauses) -> bool {
        match self {
            Self::Nor { base, .. } => {
                let lits = clauses.lits(id);
                id == base || (lits.len() == 2 && lits.iter().all(|&lit| clauses.lits(base).contains(&!lit)))
            }
            Self::Choice(branches) => branches.iter().any(|branch| branch.clauses.contains(&id)),
        }
    }
}

/// Two ternary clauses by which the variable equals `value` whenever `condition` holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch {
    pub condition: Lit,
    pub value: Lit,
    pub clauses: [ClauseId; 2],
}

/// The gates found for one variable, and buffers for finding them.
#[derive(Default)]
pub(super) struct Gates {
    pub found: Vec<Gate>,
    /// For each ternary clause, twice: a condition, a value and the variable's sign in the clause, as one number.
    halves: Vec<(u64, ClauseId)>,
    branches: Vec<Branch>,
}

impl Formula<'_> {
    /// The variable's lists must be tidy.
    pub fn find_gates(&mut self, var: Var, gates: &mut Gates) {
        gates.found.clear();
        self.steps += 3 * u64::from(self.count(var));
        self.find_nors(var.lit(true), gates);
        self.find_nors(var.lit(false), gates);
        self.find_choices(var, gates);
    }

    fn find_nors(&mut self, output: Lit, gates: &mut Gates) {
        let partners = self.occurrences[(!output).code()].iter().filter_map(|&id| match *self.clauses.lits(id) {
            [a, b] => Some(if a == !output { b } else { a }),
            _ => None,
        });
        let mut any = false;
        for partner in partners.clone() {
            self.marks[(!partner).code()] = true;
            any = true;
        }
        if any {
            for &base in &self.occurrences[output.code()] {
                if self.clauses.lits(base).iter().all(|&lit| lit == output || self.marks[lit.code()]) {
                    gates.found.push(Gate::Nor { output, base });
                }
            }
            partners.for_each(|partner| self.marks[(!partner).code()] = false);
        }
    }

    fn find_choices(&mut self, var: Var, gates: &mut Gates) {
        gates.halves.clear();
        for sign in [true, false] {
            let (own, before) = (var.lit(sign), gates.halves.len());
            for &id in &self.occurrences[own.code()] {
                let [a, b, c] = *self.clauses.lits(id) else { continue };
                let (a, b) = if a == own { (b, c) } else { (a, if b == own { c } else { b }) };
                for (condition, other) in [(!a, b), (!b, a)] {
                    let value = if sign { !other } else { other };
                    let key = (condition.code() as u64) << 32 | (value.code() as u64) << 1 | u64::from(sign);
                    gates.halves.push((key, id));
                }
            }
            if gates.halves.len() < before + 4 {
                return;
            }
        }
        self.steps += 2 * gates.halves.len() as u64;
        gates.halves.sort_unstable();
        gates.branches.clear();
        for &[(key, first), (next, second)] in gates.halves.array_windows() {
            if key ^ next == 1 {
                let [condition, value] =
                    [key >> 32, u64::from(key as u32 >> 1)].map(|code| Lit::from_code(code as usize));
                gates.branches.push(Branch { condition, value, clauses: [first, second] });
            }
        }
        let opposite = |pair: &&[Branch; 2]| pair[0].condition == !pair[1].condition;
        gates.found.extend(gates.branches.array_windows().filter(opposite).map(|&pair| Gate::Choice(pair)));
    }
}
