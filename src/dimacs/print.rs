//! The `s`, `o`, `v` and `c` lines.

use std::fmt::Display;
use std::io::{self, Write};

use super::formula::{Format, Formula, Member};

/// A model's `v` line is continued on another after this many literals.
const LITERALS_PER_LINE: usize = 10;

/// What the `s` line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a model. For MaxSAT it is one of the hard clauses, and not known to be the cheapest.
    Satisfiable,
    /// The model is the cheapest.
    Optimum,
    /// There is no model.
    Unsatisfiable,
    /// The search was stopped.
    Unknown,
}

pub(super) struct Printer<W> {
    pub out: W,
    /// What has been said, which is said once.
    pub verdict: Option<Verdict>,
}

impl<W: Write> Printer<W> {
    pub fn verdict(&mut self, verdict: Verdict) -> io::Result<()> {
        self.verdict = Some(verdict);
        let word = match verdict {
            Verdict::Satisfiable => "SATISFIABLE",
            Verdict::Optimum => "OPTIMUM FOUND",
            Verdict::Unsatisfiable => "UNSATISFIABLE",
            Verdict::Unknown => "UNKNOWN",
        };
        writeln!(self.out, "s {word}")
    }

    pub fn comment(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "c {text}")
    }

    /// The cost of a model, and whether it is the least.
    pub fn cost(&mut self, cost: u128, verdict: Verdict) -> io::Result<()> {
        writeln!(self.out, "o {cost}")?;
        self.verdict(verdict)
    }

    pub fn model(&mut self, formula: &Formula, model: &[bool]) -> io::Result<()> {
        let mut values = formula.file_values(model);
        if formula.format == Format::Weighted2022 {
            self.out.write_all(b"v ")?;
            values.try_for_each(|value| self.out.write_all(if value { b"1" } else { b"0" }))?;
            return self.out.write_all(b"\n");
        }
        self.out.write_all(b"v")?;
        for (index, value) in values.enumerate() {
            if index > 0 && index % LITERALS_PER_LINE == 0 {
                self.out.write_all(b"\nv")?;
            }
            self.out.write_all(if value { b" " } else { b" -" })?;
            self.out.write_all(itoa::Buffer::new().format(index + 1).as_bytes())?;
        }
        self.out.write_all(b" 0\n")
    }

    /// A set of members on one line. It is flushed, as the next may be long in coming.
    pub fn set(&mut self, prefix: &str, members: impl IntoIterator<Item = Member>) -> io::Result<()> {
        self.out.write_all(prefix.as_bytes())?;
        members.into_iter().try_for_each(|member| write!(self.out, " {}", member.number))?;
        self.out.write_all(b" 0\n")?;
        self.out.flush()
    }
}
