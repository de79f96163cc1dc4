//! A clausal proof: what a solver derived and deleted, in order.

use std::io::{self, Write};

use super::Lit;

/// One line of a [`Proof`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// Unit propagation refutes this clause's negation, given the formula and the steps before.
    Add(&'a [Lit]),
    /// No later step needs this clause. Its literals may be in any order.
    Delete(&'a [Lit]),
}

/// Steps over the caller's own variables. A refutation ends by adding the empty clause.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    lits: Vec<Lit>,
    /// For each step, twice its length, plus one if it deletes.
    headers: Vec<u32>,
}

impl Proof {
    /// Appends a step.
    pub fn push(&mut self, step: Step) {
        let (Step::Add(lits) | Step::Delete(lits)) = step;
        self.headers.push((lits.len() as u32) << 1 | u32::from(matches!(step, Step::Delete(_))));
        self.lits.extend_from_slice(lits);
    }

    /// The steps, oldest first.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> + Clone {
        let mut rest = &self.lits[..];
        self.headers.iter().map(move |&header| {
            let lits;
            (lits, rest) = rest.split_at(header as usize >> 1);
            if header & 1 == 0 { Step::Add(lits) } else { Step::Delete(lits) }
        })
    }

    /// Writes the text form of DRAT.
    pub fn write_drat(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        for step in self.steps() {
            let (Step::Add(lits) | Step::Delete(lits)) = step;
            if matches!(step, Step::Delete(_)) {
                out.write_all(b"d ")?;
            }
            for lit in lits {
                write!(out, "{} ", lit.to_dimacs())?;
            }
            out.write_all(b"0\n")?;
        }
        out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drat_has_a_line_for_each_step() {
        let (mut proof, mut text) = (Proof::default(), Vec::new());
        let lits = [1, -2].map(Lit::from_dimacs);
        [Step::Add(&lits), Step::Delete(&lits[1..]), Step::Add(&[])].into_iter().for_each(|step| proof.push(step));
        proof.write_drat(&mut text).unwrap();
        assert_eq!(text, b"1 -2 0\nd -2 0\n0\n");
    }
}
