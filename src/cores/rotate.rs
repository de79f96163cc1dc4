//! Model rotation: more necessary groups from one model, without a solver.
//!
//! An assignment that breaks just one group of a core proves that group necessary. Flipping a variable of a broken
//! clause often gives another such assignment (Belov and Marques-Silva, "Accelerating MUS extraction with recursive
//! model rotation"). The walk also passes through groups already known to be necessary, as new ones lie behind them
//! (Nadel, Ryvchin and Strichman, "Efficient MUS extraction with resolution").

use smallvec::SmallVec;

use super::grouped::Lists;
use super::refine::Status;
use crate::sat::{Cnf, Lit, Var};

/// The owner of a clause that is in no group.
pub(super) const HARD: u32 = u32::MAX;

/// Clauses that an assignment breaks, all of one group.
type Broken = SmallVec<[u32; 4]>;

pub(super) struct Rotation {
    cnf: Cnf,
    owners: Vec<u32>,
    /// By literal: the clauses that it is in.
    occurrences: Lists,
    /// By literal.
    values: Vec<bool>,
    /// By group: the last walk that reached it.
    visits: Vec<u32>,
    walks: u32,
}

struct Step {
    broken: Broken,
    /// How many literals of the first broken clause have been tried.
    tried: usize,
    /// The literal that was made true to get here.
    flipped: Option<Lit>,
}

impl Rotation {
    pub fn new(cnf: Cnf, owners: Vec<u32>, groups: usize) -> Self {
        let pairs = cnf.clauses().zip(0..).flat_map(|(lits, clause)| lits.iter().map(move |lit| (lit.code(), clause)));
        let occurrences = Lists::new(2 * cnf.var_count(), pairs);
        Self { values: vec![false; 2 * cnf.var_count()], cnf, owners, occurrences, visits: vec![0; groups], walks: 0 }
    }

    pub fn clause(&self, clause: u32) -> &[Lit] {
        self.cnf.clause(clause as usize)
    }

    /// Marks as necessary the groups that can be reached from `model`, which breaks some of one group's `clauses` and
    /// nothing else.
    pub fn walk(&mut self, model: impl Fn(Lit) -> bool, clauses: impl Iterator<Item = u32>, statuses: &mut [Status]) {
        for lit in (0..self.cnf.var_count()).map(|index| Var::from_index(index).lit(true)) {
            self.make_true(if model(lit) { lit } else { !lit });
        }
        let broken: Broken = clauses.filter(|&clause| !self.holds(clause)).collect();
        self.walks += 1;
        self.visits[self.owners[broken[0] as usize] as usize] = self.walks;
        let mut path = vec![Step { broken, tried: 0, flipped: None }];
        while let Some(step) = path.last_mut() {
            let Some(&lit) = self.cnf.clause(step.broken[0] as usize).get(step.tried) else {
                step.flipped.into_iter().for_each(|lit| self.make_true(!lit));
                path.pop();
                continue;
            };
            step.tried += 1;
            self.make_true(lit);
            let Some((group, broken)) = self.only_broken_group(lit, &step.broken, statuses) else {
                self.make_true(!lit);
                continue;
            };
            self.visits[group] = self.walks;
            statuses[group] = Status::Necessary;
            path.push(Step { broken, tried: 0, flipped: Some(lit) });
        }
    }

    /// After making `flipped` true: the one group that is broken, unless this walk has been there.
    fn only_broken_group(&self, flipped: Lit, before: &[u32], statuses: &[Status]) -> Option<(usize, Broken)> {
        let (mut group, mut broken) = (None, Broken::new());
        for &clause in before[1..].iter().chain(self.occurrences.get((!flipped).code())) {
            let owner = self.owners[clause as usize];
            if self.holds(clause) || (owner != HARD && statuses[owner as usize] == Status::Dropped) {
                continue;
            }
            if owner == HARD || self.visits[owner as usize] == self.walks || *group.get_or_insert(owner) != owner {
                return None;
            }
            broken.push(clause);
        }
        Some((group? as usize, broken))
    }

    #[inline]
    fn holds(&self, clause: u32) -> bool {
        self.cnf.clause(clause as usize).iter().any(|lit| self.values[lit.code()])
    }

    #[inline]
    fn make_true(&mut self, lit: Lit) {
        self.values[lit.code()] = true;
        self.values[(!lit).code()] = false;
    }
}
