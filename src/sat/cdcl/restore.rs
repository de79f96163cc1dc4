//! The clauses of eliminated variables. They give those variables their values in a model, and return to the formula
//! when a later clause or assumption names one (Fazekas et al., 2019). A proof never deletes them.

use std::ops::Range;

use super::Solver;
use super::trail::{Status, Trail};
use crate::sat::{Lit, Var};

#[derive(Default)]
pub(super) struct Eliminated {
    /// In the order of elimination, each with its part of `lits`. A clause names only later variables of this list.
    vars: Vec<(Var, Range<usize>)>,
    /// By variable: its index in `vars`.
    places: Vec<u32>,
    /// Each clause ends in the literal of its eliminated variable.
    lits: Vec<Lit>,
    /// The variables that are eliminated now.
    pub count: usize,
}

impl Eliminated {
    pub fn push<'a>(&mut self, var: Var, clauses: impl Iterator<Item = &'a [Lit]>, trail: &mut Trail) {
        let start = self.lits.len();
        for clause in clauses {
            self.lits.extend(clause.iter().filter(|lit| lit.var() != var));
            self.lits.extend(clause.iter().find(|lit| lit.var() == var));
        }
        self.places.resize(trail.var_count(), 0);
        self.places[var.index()] = self.vars.len() as u32;
        self.vars.push((var, start..self.lits.len()));
        self.count += 1;
        trail[var.lit(true)].status = Status::Eliminated;
    }

    /// Gives each eliminated variable a phase that satisfies its clauses.
    pub fn extend_model(&self, trail: &mut Trail) {
        for (var, range) in self.vars.iter().rev() {
            let mut holds = false;
            for &lit in &self.lits[range.clone()] {
                if lit.var() != *var {
                    holds = holds || trail.model_value(lit);
                } else if !std::mem::take(&mut holds) {
                    trail[lit].phase = lit.is_positive();
                    break;
                }
            }
        }
    }
}

impl Solver {
    /// Brings back the eliminated variables among these, and those that their clauses name. They stay for good.
    #[inline]
    pub(super) fn restore(&mut self, lits: &[Lit]) {
        if self.eliminated.count > 0 && lits.iter().any(|&lit| self.trail[lit].status == Status::Eliminated) {
            self.restore_from(lits.to_vec());
        }
    }

    #[cold]
    fn restore_from(&mut self, mut waiting: Vec<Lit>) {
        let mut restored = Vec::new();
        while let Some(lit) = waiting.pop() {
            if self.trail[lit].status == Status::Eliminated {
                self.trail[lit].status = Status::Frozen;
                self.release(lit.var());
                let eliminated = &mut self.eliminated;
                eliminated.count -= 1;
                let range = std::mem::take(&mut eliminated.vars[eliminated.places[lit.var().index()] as usize].1);
                waiting.extend_from_slice(&eliminated.lits[range.clone()]);
                restored.push((lit.var(), eliminated.lits[range].to_vec()));
            }
        }
        for (var, lits) in restored {
            lits.split_inclusive(|lit| lit.var() == var).for_each(|clause| self.add(clause));
        }
    }
}
