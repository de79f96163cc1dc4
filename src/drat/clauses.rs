//! Every clause of the formula and the proof, in one buffer. None is ever removed.

/// A literal: twice its variable, plus one when negated.
pub(super) type Code = u32;

/// Where a clause starts.
#[derive(Clone, Copy)]
pub(super) struct Clause(u32);

/// Each clause is a header, which is its length above two flags, and then its literals.
#[derive(Default)]
pub(super) struct Clauses(Vec<u32>);

/// The clause is part of the formula at the current step.
const LIVE: u32 = 1;
/// The final conflict rests on the clause.
const NEEDED: u32 = 2;

impl Clauses {
    pub fn push(&mut self, lits: &[Code]) -> Clause {
        let clause = Clause(u32::try_from(self.0.len()).expect("a proof has fewer than 2^32 literals"));
        self.0.push(u32::try_from(lits.len() << 2).expect("a clause has fewer than 2^30 literals") | LIVE);
        self.0.extend_from_slice(lits);
        clause
    }

    fn range(&self, Clause(start): Clause) -> std::ops::Range<usize> {
        let first = start as usize + 1;
        first..first + (self.0[start as usize] >> 2) as usize
    }

    pub fn lits(&self, clause: Clause) -> &[Code] {
        &self.0[self.range(clause)]
    }

    pub fn lits_mut(&mut self, clause: Clause) -> &mut [Code] {
        let range = self.range(clause);
        &mut self.0[range]
    }

    pub fn is_live(&self, clause: Clause) -> bool {
        self.0[clause.0 as usize] & LIVE != 0
    }

    pub fn set_live(&mut self, clause: Clause, live: bool) {
        let header = &mut self.0[clause.0 as usize];
        *header = if live { *header | LIVE } else { *header & !LIVE };
    }

    pub fn is_needed(&self, clause: Clause) -> bool {
        self.0[clause.0 as usize] & NEEDED != 0
    }

    pub fn set_needed(&mut self, clause: Clause) {
        self.0[clause.0 as usize] |= NEEDED;
    }
}
