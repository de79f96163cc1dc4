//! Writes circuits as clauses, with as few variables as it can.
//!
//! Only the polarity that is needed is written (Plaisted and Greenbaum), and the other is added if a later call needs
//! it. A gate that is used once gets no variable: a disjunction joins the clause that mentions it, and one
//! conjunction in each short clause is multiplied out, so `g -> (a | b & c)` becomes `!g a b` and `!g a c`. No gate
//! is expanded more than twice in each polarity, once in place and once for its variable, so the output is linear.

use super::{Bit, Circuit};
use crate::budget::{Budget, Stop};
use crate::dag::Edge;
use crate::sat::{ClauseSink, Lit, Var};

/// The most literals that are repeated in each clause of a conjunction to save its variable.
const MAX_REPEATED_LITERALS: usize = 8;
/// Up to this many literals, a binary clause for each pair costs less than any encoding with new variables.
const MAX_PAIRWISE: usize = 10;
const CLAUSES_BETWEEN_POLLS: u32 = 4096;

/// How far one polarity of a gate has been written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Written {
    #[default]
    Never,
    InPlace,
    /// Its literal implies it, or will once the queue is empty.
    Defined,
}

#[derive(Clone, Copy, Debug, Default)]
struct GateState {
    var: Option<Var>,
    written: [Written; 2],
}

/// Clauses still to be written.
#[derive(Clone, Copy, Debug)]
enum Job {
    /// The guard implies the bit.
    Require(Option<Lit>, Bit),
    /// The literal implies the clauses of the bit's gate.
    Define(Lit, Bit),
}

/// An incremental writer of one [`Circuit`] to one sink. The circuit may grow between calls.
#[derive(Clone, Debug, Default)]
pub struct CnfWriter {
    gates: Vec<GateState>,
    jobs: Vec<Job>,
    /// The clauses of the current job: each is so many literals from the start of `clause`, and two more bits.
    pending: Vec<(usize, Bit, Bit)>,
    clause: Vec<Lit>,
    disjuncts: Vec<Bit>,
    clauses_since_poll: u32,
}

impl CnfWriter {
    /// Queues clauses that make `guard` imply `bit`, or with no guard make `bit` hold.
    pub fn require(&mut self, guard: Option<Lit>, bit: Bit) {
        self.jobs.push(Job::Require(guard, bit));
    }

    /// The bits that are queued to hold under no guard.
    pub fn required(&self) -> impl Iterator<Item = Bit> {
        self.jobs.iter().filter_map(|&job| if let Job::Require(None, bit) = job { Some(bit) } else { None })
    }

    /// A literal that is equivalent to `bit` after the next [`flush`](Self::flush).
    pub fn literal(&mut self, circuit: &Circuit, bit: Bit, sink: &mut impl ClauseSink) -> Lit {
        self.gates.resize(circuit.size(), GateState::default());
        self.implying(circuit, !bit, sink);
        self.implying(circuit, bit, sink)
    }

    /// Writes what is queued. After a [`Stop`], the next call carries on from there.
    pub fn flush(&mut self, circuit: &Circuit, sink: &mut impl ClauseSink, budget: &Budget) -> Result<(), Stop> {
        self.gates.resize(circuit.size(), GateState::default());
        loop {
            while let Some((shared, a, b)) = self.pending.pop() {
                self.clause.truncate(shared);
                self.write(circuit, a, b, sink);
                self.clauses_since_poll += 1;
                if self.clauses_since_poll == CLAUSES_BETWEEN_POLLS {
                    self.clauses_since_poll = 0;
                    budget.check()?;
                }
            }
            self.clause.clear();
            match self.jobs.pop() {
                None => return Ok(()),
                Some(Job::Require(guard, bit)) => {
                    self.clause.extend(guard.map(|guard| !guard));
                    self.pending.push((self.clause.len(), bit, Bit::FALSE));
                }
                Some(Job::Define(lit, bit)) => {
                    self.clause.push(!lit);
                    self.multiply_out(circuit, bit);
                }
            }
        }
    }

    /// Writes the current clause extended by `a | b`.
    fn write(&mut self, circuit: &Circuit, a: Bit, b: Bit, sink: &mut impl ClauseSink) {
        if a == Bit::TRUE || b == Bit::TRUE {
            return;
        }
        let mut conjunction = None;
        self.disjuncts.extend([b, a].into_iter().filter(|&bit| bit != Bit::FALSE));
        while let Some(bit) = self.disjuncts.pop() {
            if let Some(lit) = circuit.input_literal(bit) {
                self.clause.push(lit);
                continue;
            }
            let written = *self.written(bit);
            let in_place = written == Written::Never && !circuit.is_shared(bit);
            let is_input = |bit| circuit.input_literal(bit).is_some();
            match circuit.and_operands(bit).filter(|_| bit.is_negated()) {
                // However often two inputs are repeated, they cost less than a variable.
                Some([x, y]) if written != Written::Defined && is_input(x) && is_input(y) => {
                    self.disjuncts.extend([!y, !x]);
                }
                Some([x, y]) if in_place => {
                    *self.written(bit) = Written::InPlace;
                    self.disjuncts.extend([!y, !x]);
                }
                None if in_place && conjunction.is_none() => conjunction = Some(bit),
                _ => self.push_literal(circuit, bit, sink),
            }
        }
        match conjunction {
            Some(bit) if self.clause.len() <= MAX_REPEATED_LITERALS && *self.written(bit) == Written::Never => {
                *self.written(bit) = Written::InPlace;
                return self.multiply_out(circuit, bit);
            }
            Some(bit) => self.push_literal(circuit, bit, sink),
            None => {}
        }
        sink.add_clause(&self.clause);
    }

    /// Schedules the current clause once for each clause of `bit`.
    fn multiply_out(&mut self, circuit: &Circuit, bit: Bit) {
        let (shared, start) = (self.clause.len(), self.pending.len());
        circuit.clauses(bit, |a, b| self.pending.push((shared, a, b)));
        self.pending[start..].reverse();
    }

    fn push_literal(&mut self, circuit: &Circuit, bit: Bit, sink: &mut impl ClauseSink) {
        let lit = self.implying(circuit, bit, sink);
        self.clause.push(lit);
    }

    /// A literal that implies `bit`.
    fn implying(&mut self, circuit: &Circuit, bit: Bit, sink: &mut impl ClauseSink) -> Lit {
        circuit.input_literal(bit).unwrap_or_else(|| {
            let lit = self.gates[bit.node()].var.get_or_insert_with(|| sink.new_var()).lit(!bit.is_negated());
            if std::mem::replace(self.written(bit), Written::Defined) != Written::Defined {
                self.jobs.push(Job::Define(lit, bit));
            }
            lit
        })
    }

    fn written(&mut self, bit: Bit) -> &mut Written {
        &mut self.gates[bit.node()].written[usize::from(bit.is_negated())]
    }
}

/// Makes exactly one of `lits` hold.
pub fn exactly_one(lits: &[Lit], sink: &mut impl ClauseSink) {
    sink.add_clause(lits);
    at_most_one(lits, sink);
}

/// Many literals are laid out in a grid, of which at most one row and one column are used (Chen's product encoding).
fn at_most_one(lits: &[Lit], sink: &mut impl ClauseSink) {
    if lits.len() <= MAX_PAIRWISE {
        for (position, &a) in lits.iter().enumerate() {
            lits[..position].iter().for_each(|&b| sink.add_clause(&[!b, !a]));
        }
        return;
    }
    let width = lits.len().isqrt();
    let mut lines = |count: usize| -> Vec<Lit> { (0..count).map(|_| sink.new_var().lit(true)).collect() };
    let (rows, columns) = (lines(lits.len().div_ceil(width)), lines(width));
    for (position, &lit) in lits.iter().enumerate() {
        sink.add_clause(&[!lit, rows[position / width]]);
        sink.add_clause(&[!lit, columns[position % width]]);
    }
    at_most_one(&rows, sink);
    at_most_one(&columns, sink);
}
