//! The given clauses with full occurrence lists, which is how simplification wants them.

use crate::budget::Budget;
use crate::sat::cdcl::log::Log;
use crate::sat::cdcl::options::Options;
use crate::sat::cdcl::restore::Eliminated;
use crate::sat::cdcl::trail::{Reason, Status, Trail};
use crate::sat::{Lit, Var};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseId(u32);

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    /// Zero once the clause is removed.
    len: u32,
    /// A bit for each variable, modulo the width. Zero once the clause is removed.
    signature: u64,
}

#[derive(Default)]
pub(super) struct Clauses {
    headers: Vec<Header>,
    lits: Vec<Lit>,
}

impl Clauses {
    /// None for a removed clause.
    #[inline]
    pub fn lits(&self, id: ClauseId) -> &[Lit] {
        let header = self.headers[id.0 as usize];
        &self.lits[header.start as usize..][..header.len as usize]
    }

    #[inline]
    pub fn signature(&self, id: ClauseId) -> u64 {
        self.headers[id.0 as usize].signature
    }

    #[inline]
    pub fn is_live(&self, id: ClauseId) -> bool {
        self.signature(id) != 0
    }

    pub fn live(&self) -> impl Iterator<Item = ClauseId> {
        (0..self.headers.len() as u32).map(ClauseId).filter(|&id| self.is_live(id))
    }

    pub fn push(&mut self, lits: &[Lit]) -> ClauseId {
        let start = u32::try_from(self.lits.len()).expect("too many clauses");
        let signature = lits.iter().fold(0, |bits, lit| bits | 1 << (lit.var().index() % 64));
        self.headers.push(Header { start, len: lits.len() as u32, signature });
        self.lits.extend_from_slice(lits);
        ClauseId(self.headers.len() as u32 - 1)
    }
}

/// Variables waiting for a technique, each at most once.
pub(super) struct Touched {
    vars: Vec<Var>,
    waiting: Vec<bool>,
}

impl Touched {
    #[inline]
    fn insert(&mut self, var: Var) {
        if !std::mem::replace(&mut self.waiting[var.index()], true) {
            self.vars.push(var);
        }
    }

    pub fn take(&mut self) -> Vec<Var> {
        self.vars.iter().for_each(|var| self.waiting[var.index()] = false);
        std::mem::take(&mut self.vars)
    }
}

pub(super) struct Formula<'a> {
    pub trail: &'a mut Trail,
    pub log: &'a mut Log,
    pub eliminated: &'a mut Eliminated,
    pub options: &'a Options,
    budget: &'a Budget,
    pub clauses: Clauses,
    /// By literal. Removed clauses linger until [`Self::tidy`].
    pub occurrences: Vec<Vec<ClauseId>>,
    /// By literal: its live clauses.
    pub counts: Vec<u32>,
    /// By literal: an equivalent that replaced it, or itself.
    pub replacements: Vec<Lit>,
    /// By literal. Whoever sets one clears it.
    pub marks: Vec<bool>,
    /// Clauses that may subsume others.
    pub fresh: Vec<ClauseId>,
    /// Variables that gained or lost a clause.
    pub touched: Touched,
    pub refuted: bool,
    /// Work done, in about the units of the search's ticks.
    pub steps: u64,
    step_limit: u64,
    next_poll: u64,
    /// The fixed literals before this position of the trail are in no clause.
    propagated: usize,
    scratch: Vec<Lit>,
}

impl<'a> Formula<'a> {
    /// The clauses must have no assigned literal.
    pub fn new(
        clauses: Clauses,
        trail: &'a mut Trail,
        log: &'a mut Log,
        eliminated: &'a mut Eliminated,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Self {
        let var_count = trail.var_count();
        let mut counts = vec![0; 2 * var_count];
        clauses.lits.iter().for_each(|lit| counts[lit.code()] += 1);
        let mut occurrences: Vec<_> = counts.iter().map(|&count| Vec::with_capacity(count as usize)).collect();
        for id in clauses.live() {
            clauses.lits(id).iter().for_each(|lit| occurrences[lit.code()].push(id));
        }
        Self {
            propagated: trail.lits.len(),
            trail,
            log,
            eliminated,
            options,
            budget,
            fresh: Vec::new(),
            clauses,
            occurrences,
            counts,
            replacements: (0..2 * var_count).map(Lit::from_code).collect(),
            marks: vec![false; 2 * var_count],
            touched: Touched { vars: Vec::new(), waiting: vec![false; var_count] },
            refuted: false,
            steps: 0,
            step_limit: 0,
            next_poll: 0,
            scratch: Vec::new(),
        }
    }

    /// Gives the next technique this many steps.
    pub fn allow(&mut self, steps: u64) {
        self.step_limit = self.steps + steps;
        self.next_poll = self.steps;
    }

    pub fn may_go_on(&mut self) -> bool {
        if self.steps >= self.next_poll {
            self.next_poll = self.steps + self.options.poll_ticks;
            if self.budget.check().is_err() {
                self.step_limit = 0;
            }
        }
        !self.refuted && self.steps < self.step_limit
    }

    /// The variables that are in some clause.
    pub fn vars(&self) -> Vec<Var> {
        (0..self.trail.var_count()).map(Var::from_index).filter(|&var| self.count(var) > 0).collect()
    }

    #[inline]
    pub fn count(&self, var: Var) -> u32 {
        self.counts[var.lit(true).code()] + self.counts[var.lit(false).code()]
    }

    pub fn may_eliminate(&self, var: Var) -> bool {
        let lit = var.lit(true);
        self.trail[lit].status == Status::Active && !self.trail.is_assigned(lit)
    }

    /// Drops the removed clauses from the variable's two lists.
    pub fn tidy(&mut self, var: Var) {
        for lit in [var.lit(true), var.lit(false)] {
            let list = &mut self.occurrences[lit.code()];
            if list.len() != self.counts[lit.code()] as usize {
                self.steps += list.len() as u64;
                list.retain(|&id| self.clauses.is_live(id));
            }
        }
    }

    /// Adds a clause that follows by unit propagation and repeats no variable. [`Self::propagate`] must follow.
    pub fn derive(&mut self, lits: &[Lit]) {
        self.log.add(lits);
        match *lits {
            [] => self.refuted = true,
            [unit] if self.trail.is_assigned(unit) => self.refuted |= self.trail.is_false(unit),
            [unit] => self.trail.assign(unit, 0, Reason::NONE),
            _ => {
                let id = self.clauses.push(lits);
                self.fresh.push(id);
                self.steps += 2 * lits.len() as u64;
                for lit in lits {
                    self.occurrences[lit.code()].push(id);
                    self.counts[lit.code()] += 1;
                    self.touched.insert(lit.var());
                }
            }
        }
    }

    /// Removes a clause that the others imply.
    pub fn remove(&mut self, id: ClauseId) {
        self.log.delete(self.clauses.lits(id), self.trail);
        self.unlink(id);
    }

    /// Removes a clause but leaves it in the proof.
    pub fn unlink(&mut self, id: ClauseId) {
        for lit in self.clauses.lits(id) {
            self.counts[lit.code()] -= 1;
            self.touched.insert(lit.var());
        }
        self.clauses.headers[id.0 as usize] = Header { start: 0, len: 0, signature: 0 };
    }

    /// Replaces a clause by one without `old`, and with `new` if there is one.
    pub fn rewrite(&mut self, id: ClauseId, old: Lit, new: Option<Lit>) {
        let mut lits = std::mem::take(&mut self.scratch);
        lits.clear();
        lits.extend(self.clauses.lits(id).iter().filter(|&&lit| lit != old && Some(lit) != new));
        if !new.is_some_and(|new| lits.contains(&!new)) {
            lits.extend(new);
            self.derive(&lits);
        }
        self.remove(id);
        self.scratch = lits;
    }

    /// Rids the clauses of fixed literals.
    pub fn propagate(&mut self) {
        let mut lits = Vec::new();
        while !self.refuted
            && let Some(&fixed) = self.trail.lits.get(self.propagated)
        {
            self.propagated += 1;
            for id in [fixed, !fixed].map(|lit| std::mem::take(&mut self.occurrences[lit.code()])).concat() {
                let old = self.clauses.lits(id);
                if old.is_empty() || self.refuted {
                    continue;
                }
                if !old.iter().any(|&lit| self.trail.is_true(lit)) {
                    lits.clear();
                    lits.extend(old.iter().filter(|&&lit| !self.trail.is_false(lit)));
                    self.derive(&lits);
                }
                self.remove(id);
            }
        }
    }
}
