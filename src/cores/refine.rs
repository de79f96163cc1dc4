//! Making a core minimal when its clauses are at hand.
//!
//! This is deletion, as in [`shrink`](super::shrink), with what owning the engine allows (Belov, Lynce and
//! Marques-Silva, "Towards efficient MUS extraction"): each decision about a group is made final by a unit clause,
//! each model is rotated, and the engine is built again from what is left once the core has shrunk.

use std::ops::Range;

use super::Core;
use super::grouped::Grouped;
use super::pace::{Patience, Refining};
use super::rotate::{HARD, Rotation};
use crate::budget::{Budget, Stop};
use crate::sat::{Answer, ClauseSink, Cnf, Engine, Lit, Var};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    Necessary,
    Dropped,
}

/// A minimal core inside `core`, whose groups cannot hold together with the hard clauses.
pub fn shrink_groups<E: Engine + Default>(formula: &Grouped, core: Vec<usize>, budget: &Budget) -> Core<usize> {
    let mut members: Vec<(usize, Status)> = core.into_iter().map(|group| (group, Status::Open)).collect();
    let mut stop = None;
    while stop.is_none() && members.iter().any(|&(_, status)| status == Status::Open) {
        let mut round = Round::<E>::new(formula, &members);
        stop = round.run(budget).err();
        members.iter_mut().zip(round.statuses).for_each(|(member, status)| member.1 = status);
        members.retain(|&(_, status)| status != Status::Dropped);
    }
    Core { members: members.into_iter().map(|(group, _)| group).collect(), stop }
}

/// One engine's share of the work. Groups are numbered by their place in the core, and variables by first use.
struct Round<E> {
    engine: E,
    rotation: Rotation,
    statuses: Vec<Status>,
    /// By group.
    clauses: Vec<Range<u32>>,
    /// The groups still open, with their selectors. The last is tried next, so that the engine keeps its trail.
    open: Vec<(usize, Lit)>,
    /// The clauses of groups that are not dropped, and the hard ones.
    live_clauses: usize,
}

impl<E: Engine + Default> Round<E> {
    fn new(formula: &Grouped, members: &[(usize, Status)]) -> Self {
        let (mut cnf, mut lits) = (Cnf::default(), Vec::new());
        let mut renamed: Vec<Option<Var>> = vec![None; formula.cnf.var_count()];
        let mut copy = |clause: &[Lit], cnf: &mut Cnf| {
            lits.clear();
            for lit in clause {
                lits.push(renamed[lit.var().index()].get_or_insert_with(|| cnf.new_var()).lit(lit.is_positive()));
            }
            cnf.add_clause(&lits);
        };
        formula.hard.iter().for_each(|&clause| copy(formula.cnf.clause(clause as usize), &mut cnf));
        let (mut owners, mut clauses) = (vec![HARD; cnf.clause_count()], Vec::with_capacity(members.len()));
        for (&(group, _), position) in members.iter().zip(0..) {
            formula.clauses(group).for_each(|clause| copy(clause, &mut cnf));
            clauses.push(owners.len() as u32..cnf.clause_count() as u32);
            owners.resize(cnf.clause_count(), position);
        }

        let statuses: Vec<Status> = members.iter().map(|&(_, status)| status).collect();
        let mut engine = E::default();
        (0..cnf.var_count()).for_each(|_| _ = engine.new_var());
        let selectors: Vec<Option<Lit>> =
            statuses.iter().map(|&status| (status == Status::Open).then(|| engine.new_selector().lit(true))).collect();
        for (clause, &owner) in cnf.clauses().zip(&owners) {
            lits.clear();
            lits.extend_from_slice(clause);
            lits.extend(selectors.get(owner as usize).copied().flatten().map(|selector| !selector));
            engine.add_clause(&lits);
        }
        let open = selectors.into_iter().enumerate().filter_map(|(group, lit)| Some((group, lit?))).collect();
        let live_clauses = cnf.clause_count();
        Self { engine, rotation: Rotation::new(cnf, owners, members.len()), statuses, clauses, open, live_clauses }
    }

    /// Settles groups until none is open, or until a new engine would be much smaller.
    fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        let worth_rebuilding = self.live_clauses / 2;
        let (mut refining, mut patience) = (Refining::default(), Patience::default());
        while self.live_clauses >= worth_rebuilding
            && let Some((group, selector)) = self.open.pop()
        {
            let mut assumptions: Vec<Lit> = self.open.iter().map(|&(_, selector)| selector).collect();
            assumptions.push(!selector);
            let plain = assumptions.len();
            let mut answer = refining.solve(&mut self.engine, &assumptions, budget)?;
            if answer.is_none() {
                // Any model of the others breaks this group, and saying so spares the search for that.
                if self.clauses[group].len() == 1 {
                    assumptions.extend(self.rotation.clause(self.clauses[group].start).iter().map(|&lit| !lit));
                }
                answer = patience.solve(&mut self.engine, &assumptions, self.open.len(), budget)?;
            }
            match answer {
                None => self.open.insert(0, (group, selector)),
                Some(Answer::Sat) => {
                    self.keep(group, selector);
                    refining.note_model();
                }
                Some(Answer::Unsat(mut core)) => {
                    self.drop_group(group, selector);
                    core.sort_unstable();
                    if assumptions[plain..].iter().any(|lit| core.binary_search(lit).is_ok()) {
                        refining.note_missed();
                    } else {
                        let before = self.open.len();
                        self.drop_all_outside(&core);
                        refining.note_refined(before - self.open.len());
                    }
                }
            }
        }
        Ok(())
    }

    /// Keeps `group`, without which the engine has found a model, and all that rotating the model reveals.
    fn keep(&mut self, group: usize, selector: Lit) {
        self.statuses[group] = Status::Necessary;
        self.rotation.walk(|lit| self.engine.value(lit), self.clauses[group].clone(), &mut self.statuses);
        self.engine.add_clause(&[selector]);
        for (_, selector) in self.open.extract_if(.., |&mut (group, _)| self.statuses[group] == Status::Necessary) {
            self.engine.add_clause(&[selector]);
        }
    }

    fn drop_group(&mut self, group: usize, selector: Lit) {
        self.statuses[group] = Status::Dropped;
        self.live_clauses -= self.clauses[group].len();
        self.engine.add_clause(&[!selector]);
    }

    fn drop_all_outside(&mut self, sorted_core: &[Lit]) {
        let outside = self.open.extract_if(.., |(_, selector)| sorted_core.binary_search(selector).is_err());
        for (group, selector) in outside.collect::<Vec<_>>() {
            self.drop_group(group, selector);
        }
    }
}
