//! Restates each claim about cores, correction sets and costs as plain clauses, for the backend to confirm.
//!
//! Every method does nothing unless the backend certifies. Members are named by position, in order.

use dashu_int::UBig;

use super::formula::{Formula, Member};
use crate::budget::Budget;
use crate::circuit::{Bit, Circuit, CnfWriter, Number};
use crate::cores::Grouped;
use crate::problem::{Backend, BackendError};
use crate::sat::{Answer, ClauseSink, Cnf, Engine, Lit, Solver};

pub(super) fn ensure(holds: bool, fault: &str) -> Result<(), BackendError> {
    if holds { Ok(()) } else { Err(BackendError::Disagreement(fault.to_owned())) }
}

pub(super) struct Certifier<'a> {
    pub formula: &'a Formula,
    pub members: &'a [Member],
    pub grouped: &'a Grouped<'a>,
    pub backend: &'a Backend,
    pub budget: &'a Budget,
}

impl Certifier<'_> {
    /// Confirms that the hard clauses contradict those that `add` writes.
    fn refute(&self, add: impl FnOnce(&mut Cnf) -> Result<(), BackendError>) -> Result<(), BackendError> {
        if !self.backend.certifies() {
            return Ok(());
        }
        let mut cnf = Cnf::default();
        self.grouped.load_hard(&mut cnf);
        add(&mut cnf)?;
        self.backend.confirm_unsat(&cnf, self.budget)
    }

    fn require(&self, members: impl Iterator<Item = usize>, cnf: &mut Cnf) {
        members.flat_map(|member| self.grouped.clauses(member)).for_each(|clause| cnf.add_clause(clause));
    }

    fn selectors(&self, members: impl Iterator<Item = usize>, cnf: &mut Cnf) -> Vec<Lit> {
        members.map(|member| self.grouped.load_group(member, cnf)).collect()
    }

    pub fn unsatisfiable(&self, core: &[usize]) -> Result<(), BackendError> {
        self.refute(|cnf| {
            self.require(core.iter().copied(), cnf);
            Ok(())
        })
    }

    /// The core cannot hold, and for each member there is a model that breaks no other.
    pub fn minimal_core(&self, core: &[usize]) -> Result<(), BackendError> {
        if !self.backend.certifies() {
            return Ok(());
        }
        self.unsatisfiable(core)?;
        let mut engine = Solver::default();
        let mut selectors = self.grouped.load(core.iter().copied(), &mut engine);
        for &needed in core.iter().rev() {
            let selector = selectors.pop().expect("each member has a selector");
            ensure(engine.solve(&selectors, self.budget)? == Answer::Sat, "a core has a needless member")?;
            let broken = self.formula.broken_by(&self.grouped.model(|lit| engine.value(lit)));
            let others_hold = broken.is_some_and(|broken| {
                core.iter().all(|&other| other == needed || broken.binary_search(&self.members[other]).is_err())
            });
            ensure(others_hold, "a model of all but one member of a core breaks another")?;
            engine.add_clause(&[selector]);
        }
        Ok(())
    }

    /// No member of the set can hold along with all those outside it.
    pub fn minimal_correction(&self, correction: &[usize]) -> Result<(), BackendError> {
        self.refute(|cnf| {
            self.require((0..self.members.len()).filter(|member| correction.binary_search(member).is_err()), cnf);
            let one_holds = self.selectors(correction.iter().copied(), cnf);
            cnf.add_clause(&one_holds);
            Ok(())
        })
    }

    /// Every model breaks the whole of some listed set.
    pub fn no_other_correction(&self, listed: &[Vec<usize>]) -> Result<(), BackendError> {
        self.refute(|cnf| {
            let selectors = self.selectors(0..self.members.len(), cnf);
            for correction in listed {
                cnf.add_clause(&correction.iter().map(|&member| selectors[member]).collect::<Vec<_>>());
            }
            Ok(())
        })
    }

    /// The weights of the broken members, put through an adder, never come to less than `cost`.
    pub fn nothing_cheaper(&self, cost: u128) -> Result<(), BackendError> {
        self.refute(|cnf| {
            let (mut circuit, mut writer) = (Circuit::default(), CnfWriter::default());
            let mut addends = Vec::new();
            for (selector, member) in self.selectors(0..self.members.len(), cnf).into_iter().zip(self.members) {
                if u128::from(member.weight) >= cost {
                    cnf.add_clause(&[selector]);
                    continue;
                }
                let broken = !circuit.input(selector.var());
                let Number { max, bits } = Number::constant(member.weight.into());
                let bits = bits.iter().map(|&bit| if bit == Bit::TRUE { broken } else { bit }).collect();
                addends.push(Number { max, bits });
            }
            let total = circuit.sum(addends, u128::BITS as usize);
            writer.require(None, !circuit.at_most(&Number::constant(UBig::from(cost)).bits, &total));
            Ok(writer.flush(&circuit, cnf, self.budget)?)
        })
    }
}
