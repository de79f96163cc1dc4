//! A formula as a plain list of clauses.

use std::io::{self, Write};

use super::{ClauseSink, Lit, Var};

/// Clauses exactly as they were added, in one buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    var_count: usize,
    lits: Vec<Lit>,
    /// Where each clause ends in `lits`.
    ends: Vec<usize>,
}

impl Cnf {
    /// The number of variables.
    pub fn var_count(&self) -> usize {
        self.var_count
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clause with this 0-based number.
    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.lits[start..self.ends[index]]
    }

    /// The clauses, oldest first.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> + Clone {
        (0..self.clause_count()).map(|index| self.clause(index))
    }

    /// Writes DIMACS CNF, `comments` first. A line break in a comment starts another comment line.
    pub fn write_dimacs(&self, out: impl Write, comments: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        for comment in comments {
            for line in comment.as_ref().split(['\n', '\r']) {
                writeln!(out, "c {line}")?;
            }
        }
        writeln!(out, "p cnf {} {}", self.var_count, self.clause_count())?;
        for clause in self.clauses() {
            for lit in clause {
                write!(out, "{} ", lit.to_dimacs())?;
            }
            out.write_all(b"0\n")?;
        }
        out.flush()
    }
}

impl ClauseSink for Cnf {
    fn new_var(&mut self) -> Var {
        self.var_count += 1;
        Var::from_index(self.var_count - 1)
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        debug_assert!(clause.iter().all(|lit| lit.var().index() < self.var_count));
        self.lits.extend_from_slice(clause);
        self.ends.push(self.lits.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_cannot_become_clauses() {
        let mut cnf = Cnf::default();
        let (a, b) = (cnf.new_var(), cnf.new_var());
        cnf.add_clause(&[a.lit(true), b.lit(false)]);
        cnf.add_clause(&[]);
        let mut text = Vec::new();
        cnf.write_dimacs(&mut text, ["one\n1 0", "two"]).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), "c one\nc 1 0\nc two\np cnf 2 2\n1 -2 0\n0\n");
    }
}
