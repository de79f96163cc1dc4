//! What a DIMACS file says.

use crate::cores::Grouped;
use crate::sat::{ClauseSink, Cnf, Lit, Var};

/// The kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Cnf,
    Groups,
    Weighted,
    /// Weighted, with `h` for hard clauses and no header.
    Weighted2022,
}

/// A clause or a group that can be given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    /// What the file calls it, from 1.
    pub number: u32,
    pub weight: u64,
}

/// The clauses of a file, in its order.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) format: Format,
    pub(super) cnf: Cnf,
    /// By clause, with `None` for hard ones. Plain CNF needs no list.
    owners: Vec<Option<Member>>,
    /// The highest variable that the file declares or uses.
    pub(super) highest_variable: usize,
    /// The file's variable for each of `cnf`'s, in order, if they differ.
    originals: Option<Vec<Var>>,
}

impl Formula {
    pub(super) fn new(format: Format, cnf: Cnf, owners: Vec<Option<Member>>, declared: usize) -> Self {
        Self { format, highest_variable: declared.max(cnf.var_count()), cnf, owners, originals: None }
    }

    /// Whether the clauses have weights, which makes the question MaxSAT.
    pub fn is_weighted(&self) -> bool {
        matches!(self.format, Format::Weighted | Format::Weighted2022)
    }

    /// At least this many numbers below the highest variable are in no clause.
    pub(super) fn unused_variables(&self) -> usize {
        self.cnf.var_count().saturating_sub(self.cnf.clauses().map(<[Lit]>::len).sum())
    }

    /// Renumbers the variables if most numbers are unused, so that a solver's memory follows the file's size.
    pub(super) fn close_gaps(&mut self) {
        if self.unused_variables() == 0 {
            return;
        }
        let mut used: Vec<Var> = self.cnf.clauses().flatten().map(|lit| lit.var()).collect();
        used.sort_unstable();
        used.dedup();
        let mut dense = Cnf::default();
        used.iter().for_each(|_| _ = dense.new_var());
        let renamed = |lit: &Lit| Var::from_index(used.partition_point(|&var| var < lit.var())).lit(lit.is_positive());
        self.cnf.clauses().for_each(|clause| dense.add_clause(&clause.iter().map(renamed).collect::<Vec<_>>()));
        (self.cnf, self.originals) = (dense, Some(used));
    }

    /// The value of each of the file's variables from 1 on, given those of `cnf`'s. Unused ones are false.
    pub(super) fn file_values(&self, model: &[bool]) -> impl Iterator<Item = bool> {
        let mut next = 0;
        (0..self.highest_variable).map(move |index| {
            let used = self.originals.as_ref().is_none_or(|used| used.get(next) == Some(&Var::from_index(index)));
            next += usize::from(used);
            used && model.get(next - 1) == Some(&true)
        })
    }

    /// What the clause with this index belongs to, or `None` if it is hard.
    pub(super) fn owner(&self, clause: usize) -> Option<Member> {
        if self.format == Format::Cnf {
            Some(Member { number: clause as u32 + 1, weight: 1 })
        } else {
            self.owners[clause]
        }
    }

    /// The members by number, and the clauses with each group named by its position among them.
    pub(super) fn grouped(&self) -> (Vec<Member>, Grouped<'_>) {
        let owners = (0..self.cnf.clause_count()).map(|clause| self.owner(clause));
        let mut members: Vec<Member> = owners.clone().flatten().collect();
        members.sort_unstable();
        members.dedup();
        let position = |owner: Member| match members.get(owner.number as usize - 1) {
            Some(&member) if member == owner => owner.number as usize - 1,
            _ => members.partition_point(|&member| member < owner),
        };
        let grouped = Grouped::new(&self.cnf, owners.map(|owner| owner.map(position)));
        (members, grouped)
    }

    /// The plain evaluator: the members that `model` breaks, in order, or `None` if it breaks a hard clause.
    pub(super) fn broken_by(&self, model: &[bool]) -> Option<Vec<Member>> {
        let holds = |clause: &[Lit]| clause.iter().any(|lit| model[lit.var().index()] == lit.is_positive());
        let broken = self.cnf.clauses().enumerate().filter(|(_, clause)| !holds(clause));
        let mut members: Vec<Member> = broken.map(|(index, _)| self.owner(index)).collect::<Option<_>>()?;
        members.sort_unstable();
        members.dedup();
        Some(members)
    }
}
