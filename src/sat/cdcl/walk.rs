//! Local search for phases that break few clauses: flips a variable of a broken clause, the more likely the fewer
//! clauses that breaks in turn (Balint and Schöning, 2012; Cai and Zhang, 2021).

use fastrand::Rng;

use super::Solver;
use super::arena::ClauseRef;
use crate::budget::Budget;
use crate::sat::{ClauseSink, Cnf, Lit, Var};

#[derive(Clone, Copy, Default)]
struct Support {
    /// The clause's true literals: how many, and the exclusive or of their variables.
    count: u32,
    vars: u32,
}

struct Walk {
    cnf: Cnf,
    /// The clauses of literal `code` are `occurrences[starts[code]..starts[code + 1]]`.
    starts: Vec<usize>,
    occurrences: Vec<u32>,
    supports: Vec<Support>,
    /// By variable: the clauses that it alone satisfies.
    breaks: Vec<u32>,
    /// Every broken clause once, among some that have been mended.
    suspects: Vec<u32>,
    suspected: Vec<bool>,
    broken: usize,
}

impl Walk {
    fn new(cnf: Cnf, holds: impl Fn(Lit) -> bool) -> Self {
        let mut starts = vec![0; 2 * cnf.var_count() + 1];
        cnf.clauses().flatten().for_each(|lit| starts[lit.code()] += 1);
        (1..starts.len()).for_each(|code| starts[code] += starts[code - 1]);
        let mut occurrences = vec![0; starts[starts.len() - 1]];
        let mut supports = vec![Support::default(); cnf.clause_count()];
        let mut breaks = vec![0; cnf.var_count()];
        for (index, (lits, support)) in cnf.clauses().zip(&mut supports).enumerate() {
            for &lit in lits {
                starts[lit.code()] -= 1;
                occurrences[starts[lit.code()]] = index as u32;
                if holds(lit) {
                    *support = Support { count: support.count + 1, vars: support.vars ^ lit.var().index() as u32 };
                }
            }
            if support.count == 1 {
                breaks[support.vars as usize] += 1;
            }
        }
        let suspected: Vec<_> = supports.iter().map(|support| support.count == 0).collect();
        let suspects: Vec<_> = (0..suspected.len() as u32).filter(|&index| suspected[index as usize]).collect();
        Self { cnf, starts, occurrences, supports, breaks, broken: suspects.len(), suspects, suspected }
    }

    /// A literal of a broken clause, of which there must be one. `weights` go by the clauses that a flip breaks.
    fn pick(&mut self, weights: &[f64], rng: &mut Rng) -> Lit {
        let clause = loop {
            let position = rng.u32(..self.suspects.len() as u32) as usize;
            let index = self.suspects[position] as usize;
            if self.supports[index].count == 0 {
                break self.cnf.clause(index);
            }
            self.suspects.swap_remove(position);
            self.suspected[index] = false;
        };
        let weight = |lit: &Lit| weights[(self.breaks[lit.var().index()] as usize).min(weights.len() - 1)];
        let mut left = rng.f64() * clause.iter().map(weight).sum::<f64>();
        let chosen = clause.iter().find(|lit| {
            left -= weight(lit);
            left <= 0.0
        });
        *chosen.unwrap_or(&clause[0])
    }

    /// Makes a false literal true. Returns the clauses visited.
    fn flip(&mut self, lit: Lit) -> u64 {
        let var = lit.var().index();
        let [made, lost] =
            [lit, !lit].map(|lit| &self.occurrences[self.starts[lit.code()]..self.starts[lit.code() + 1]]);
        for &index in made {
            let support = &mut self.supports[index as usize];
            if support.count == 0 {
                self.broken -= 1;
                self.breaks[var] += 1;
            } else if support.count == 1 {
                self.breaks[support.vars as usize] -= 1;
            }
            *support = Support { count: support.count + 1, vars: support.vars ^ var as u32 };
        }
        for &index in lost {
            let support = &mut self.supports[index as usize];
            *support = Support { count: support.count - 1, vars: support.vars ^ var as u32 };
            if support.count == 1 {
                self.breaks[support.vars as usize] += 1;
            } else if support.count == 0 {
                self.broken += 1;
                self.breaks[var] -= 1;
                if !std::mem::replace(&mut self.suspected[index as usize], true) {
                    self.suspects.push(index);
                }
            }
        }
        (made.len() + lost.len()) as u64
    }
}

impl Solver {
    /// Leaves the best assignment that about `ticks` of flipping meet in the saved phases.
    pub(super) fn walk(&mut self, ticks: u64, budget: &Budget) {
        let Some(cnf) = self.open_clauses() else { return };
        let mut walk = Walk::new(cnf, |lit| self.trail.model_value(lit));
        let mut rng = Rng::with_seed(self.conflicts);
        let base = [2.0, 2.5, 3.7][rng.u8(..3) as usize];
        let weights: Vec<f64> = std::iter::successors(Some(1.0), |weight| Some(weight / base)).take(64).collect();
        let (limit, mut fewest, mut flips) = (self.ticks + ticks, walk.broken, Vec::new());
        while fewest > 0 && self.may_go_on(limit, budget) {
            let lit = walk.pick(&weights, &mut rng);
            self.ticks += 8 + walk.flip(lit) / 2;
            flips.push(lit);
            if walk.broken < fewest {
                fewest = walk.broken;
                flips.drain(..).for_each(|lit| self.trail[lit].phase = lit.is_positive());
            }
        }
    }

    /// What the assignment leaves of the given clauses, unless it breaks one.
    fn open_clauses(&self) -> Option<Cnf> {
        let (mut cnf, mut rest) = (Cnf::default(), Vec::new());
        let vars: Vec<Var> = (0..self.trail.var_count()).map(|_| cnf.new_var()).collect();
        let mut take = |lits: &[Lit]| {
            if !lits.iter().any(|&lit| self.trail.is_true(lit)) {
                rest.clear();
                rest.extend(lits.iter().filter(|&&lit| !self.trail.is_assigned(lit)));
                cnf.add_clause(&rest);
            }
        };
        for lit in vars.iter().flat_map(|var| [var.lit(true), var.lit(false)]) {
            self.watches.binary_partners(lit).filter(|&other| lit < other).for_each(|other| take(&[lit, other]));
        }
        let given = self.arena.since(ClauseRef::default()).filter(|&clause| !self.arena.is_learnt(clause));
        given.for_each(|clause| take(self.arena.lits(clause)));
        let sound = cnf.clauses().all(|lits| !lits.is_empty());
        sound.then_some(cnf)
    }
}
