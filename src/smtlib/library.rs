//! Assertions given one by one, and questions about subsets of them, for files that embed SMT-LIB.

use super::commands::{Commands, ReadError};
use super::decide::{self, Failure};
use super::formula::Node;
use super::reduce::{Undecided, reduce};
use super::session::Session;
use crate::budget::Budget;
use crate::problem::{self, Backend, Group, Listing, Problem};

/// Declarations, and the assertions made over them so far.
pub(crate) struct Library<'a> {
    session: Session<'a>,
    backend: &'a Backend,
    budget: &'a Budget,
}

/// Everything that one piece of text asserts.
#[derive(Clone, Copy)]
pub(crate) struct Assertion(Node);

/// What is wrong with a piece of text, and on which of its lines.
pub(crate) struct Fault {
    pub line: usize,
    pub message: String,
}

/// Conflicts and relaxations, by places in the list asked about.
pub(crate) struct Survey {
    pub conflicts: Listing<problem::Conflict>,
    pub relaxations: Option<Listing<problem::Relaxation>>,
}

fn nodes(assertions: &[Assertion]) -> Vec<Node> {
    assertions.iter().map(|assertion| assertion.0).collect()
}

impl<'a> Library<'a> {
    pub fn new(backend: &'a Backend, budget: &'a Budget) -> Self {
        Self { session: Session::new(backend, budget), backend, budget }
    }

    /// Carries out declarations, definitions and assertions. `None` if there is no assertion among them.
    pub fn add(&mut self, text: &str) -> Result<Option<Assertion>, Fault> {
        let mut commands = Commands::new(text.as_bytes());
        loop {
            let command = match commands.next() {
                Ok(Some(command)) => command,
                Ok(None) => return Ok(self.session.take_assertions().map(Assertion)),
                Err(ReadError::Syntax(error)) => return Err(Fault { line: error.line, message: error.message }),
                Err(ReadError::Io(error)) => return Err(Fault { line: 1, message: error.to_string() }),
            };
            if !["assert", "declare-", "define-"].iter().any(|allowed| command.name().starts_with(allowed)) {
                let message = format!("`{}` is not an assertion, a declaration or a definition", command.name());
                return Err(Fault { line: command.line, message });
            }
            self.session.execute(&command).map_err(|error| Fault { line: error.line, message: error.message })?;
        }
    }

    /// Each declared name with its value in SMT-LIB, if the assertions can hold.
    pub fn model(&mut self, assertions: &[Assertion]) -> Result<Option<Vec<(String, String)>>, Failure> {
        let model = decide::model(&mut self.session.formulas, &nodes(assertions), self.backend, self.budget)?;
        Ok(model.map(|model| self.session.values(&model)))
    }

    /// A minimal part of `soft` that contradicts `fixed`. All together are known to.
    pub fn core(&mut self, fixed: &[Assertion], soft: &[Assertion]) -> Result<Vec<usize>, Failure> {
        decide::core(&mut self.session.formulas, &nodes(fixed), &nodes(soft), self.backend, self.budget)
    }

    /// Runs `search` on `soft` as groups, under `fixed`, which can hold.
    pub fn survey(
        &mut self,
        fixed: &[Assertion],
        soft: &[Assertion],
        search: impl FnOnce(&mut Problem) -> Survey,
    ) -> Result<Survey, Failure> {
        let reduced = reduce(&mut self.session.formulas, &nodes(fixed), &nodes(soft), self.budget)?;
        if let Some(doubt) = reduced.doubts.first() {
            return Err(Undecided::because(doubt.reason()).into());
        }
        let groups: Vec<Group> = reduced.soft.iter().map(|&term| Group { members: vec![term], weight: 1 }).collect();
        Ok(search(&mut Problem::new(&reduced.terms, &reduced.hard, &groups, self.budget)))
    }
}
