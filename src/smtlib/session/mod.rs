//! The state of a script, and the commands that change it.

mod answers;
mod options;

use std::rc::Rc;

use super::commands::Command;
use super::error::Parsed;
use super::formula::{Formulas, Node, Op, Sort};
use super::literals::unquote;
use super::model::Model;
use super::scope::{Mark, Meaning, Scope};
use super::sexp::{Sexp, Tree};
use super::terms::{TermReader, labels};
use super::theory;
use crate::budget::Budget;
use crate::input::closest;
use crate::problem::Backend;
use answers::Answer;
use options::Options;

pub(super) enum Reply {
    Success,
    Text(String),
    /// `unknown`, and why.
    Unknown(String),
    Exit,
    FailedSelfCheck(String),
}

struct Assertion {
    node: Node,
    name: Option<Rc<str>>,
    /// As written, if `:produce-assertions` is on.
    text: Option<Box<str>>,
}

/// What `pop` goes back to, for `count` levels pushed at once.
struct Level {
    count: u64,
    assertions: usize,
    names: Mark,
    broken_at: Option<usize>,
}

pub(super) struct Session<'a> {
    backend: &'a Backend,
    budget: &'a Budget,
    options: Options,
    pub formulas: Formulas,
    scope: Scope,
    assertions: Vec<Assertion>,
    levels: Vec<Level>,
    /// The line of a failed command that should have changed what is asserted. An answer that passed over it would
    /// be an answer about some other script.
    broken_at: Option<usize>,
    /// The last answer, while the assertions are as they were then.
    answer: Option<Answer>,
    /// The model of an earlier answer, which may do for the next one too.
    last_model: Option<Model>,
}

const COMMANDS: [&str; 17] = [
    "assert",
    "check-sat",
    "check-sat-assuming",
    "declare-const",
    "declare-fun",
    "declare-sort",
    "define-const",
    "define-fun",
    "define-sort",
    "get-model",
    "get-unsat-assumptions",
    "get-unsat-core",
    "get-value",
    "pop",
    "push",
    "set-logic",
    "set-option",
];

impl<'a> Session<'a> {
    pub fn new(backend: &'a Backend, budget: &'a Budget) -> Self {
        Self {
            backend,
            budget,
            options: Options::default(),
            formulas: Formulas::default(),
            scope: Scope::default(),
            assertions: Vec::new(),
            levels: Vec::new(),
            broken_at: None,
            answer: None,
            last_model: None,
        }
    }

    pub fn prints_success(&self) -> bool {
        self.options.print_success
    }

    pub fn execute(&mut self, command: &Command) -> Parsed<Reply> {
        let names = self.scope.mark();
        let result = Tree::parse(command).and_then(|tree| self.dispatch(tree.root()));
        if result.is_err() {
            self.scope.forget_since(names);
            if !["get-", "set-", "check-sat", "echo", "eval", "simplify", "display", "help"]
                .iter()
                .any(|harmless| command.name().starts_with(harmless))
            {
                self.broken_at.get_or_insert(command.line);
                self.answer = None;
            }
        }
        result
    }

    /// Withdraws the assertions made so far, as one.
    pub fn take_assertions(&mut self) -> Option<Node> {
        let nodes: Vec<Node> = self.assertions.drain(..).map(|assertion| assertion.node).collect();
        (!nodes.is_empty()).then(|| self.formulas.test(Op::And, &nodes))
    }

    fn dispatch(&mut self, command: Sexp) -> Parsed<Reply> {
        let head = command.items().next().ok_or_else(|| command.expected("a command"))?;
        match head.symbol()? {
            "assert" => self.assert(command.exactly::<2>("(assert TERM)")?[1])?,
            "declare-const" => {
                let [_, name, sort] = command.exactly("(declare-const NAME SORT)")?;
                self.declare(name, None, sort)?;
            }
            "declare-fun" => {
                let [_, name, parameters, sort] = command.exactly("(declare-fun NAME (SORT…) SORT)")?;
                self.declare(name, Some(parameters), sort)?;
            }
            "define-const" => {
                let [_, name, sort, body] = command.exactly("(define-const NAME SORT TERM)")?;
                self.define(name, None, sort, body)?;
            }
            "define-fun" => {
                let [_, name, parameters, sort, body] =
                    command.exactly("(define-fun NAME ((NAME SORT)…) SORT TERM)")?;
                self.define(name, Some(parameters), sort, body)?;
            }
            "declare-sort" => match command.exactly::<2>("") {
                Ok([_, name]) => self.scope.name_sort(name, 0, None)?,
                Err(_) => {
                    let [_, name, arity] = command.exactly("(declare-sort NAME 0)")?;
                    self.scope.name_sort(name, arity.numeral()? as usize, None)?;
                }
            },
            "define-sort" => {
                let [_, name, parameters, sort] = command.exactly("(define-sort NAME (NAME…) SORT)")?;
                let parameters: Vec<&str> =
                    parameters.list("a list of names")?.map(Sexp::symbol).collect::<Parsed<_>>()?;
                let template = self.scope.template(sort, &parameters, 0)?;
                self.scope.name_sort(name, parameters.len(), Some(template))?;
            }
            "push" => self.push(level_count(command)?),
            "pop" => self.pop(command, level_count(command)?)?,
            "reset-assertions" => {
                (self.answer, self.broken_at) = (None, None);
                self.levels.clear();
                self.assertions.clear();
                self.forget_names_since(Mark::default());
            }
            "reset" => {
                let reply = if self.prints_success() { Reply::Text("success".to_owned()) } else { Reply::Success };
                *self = Self::new(self.backend, self.budget);
                return Ok(reply);
            }
            "set-logic" => drop(command.exactly::<2>("(set-logic NAME)")?),
            "set-info" => {}
            "set-option" => return self.options.set(command),
            "get-option" => return Ok(self.options.get(command.exactly::<2>("(get-option :KEYWORD)")?[1])),
            "echo" => {
                let [_, text] = command.exactly("(echo \"TEXT\")")?;
                let lines: Vec<_> =
                    unquote(text)?.lines().map(|line| crate::input::printable(line).into_owned()).collect();
                return Ok(Reply::Text(lines.join("\n")));
            }
            "exit" => return Ok(Reply::Exit),
            name => {
                return self.query(name, command)?.ok_or_else(|| {
                    let suggestion = closest(name, COMMANDS).map(|known| format!("; did you mean `{known}`?"));
                    head.error(
                        theory::refusal(name)
                            .unwrap_or(format!("unknown command `{name}`{}", suggestion.unwrap_or_default())),
                    )
                });
            }
        }
        Ok(Reply::Success)
    }

    fn reader<'t>(&mut self) -> TermReader<'t, '_> {
        TermReader::new(&mut self.formulas, &mut self.scope)
    }

    fn assert(&mut self, term: Sexp) -> Parsed<()> {
        let node = self.reader().read_as(term, Sort::Bool)?;
        let name = labels(term).next().map(Sexp::symbol).transpose()?.map(Rc::from);
        let text = self.options.is_on(":produce-assertions").then(|| term.text().into());
        self.assertions.push(Assertion { node, name, text });
        self.forget_answer();
        Ok(())
    }

    fn declare(&mut self, name: Sexp, parameters: Option<Sexp>, result: Sexp) -> Parsed<()> {
        let parameters = parameters.map(|list| list.list("a list of sorts")).transpose()?.into_iter().flatten();
        let sorts = parameters.chain([result]).map(|sexp| match self.scope.sort(&mut self.formulas, sexp)? {
            Sort::RegLan => Err(sexp.error("jointly does not decide unknown regular expressions; use `define-fun`")),
            sort => Ok(sort),
        });
        let mut sorts: Vec<Sort> = sorts.collect::<Parsed<_>>()?;
        let result = sorts.remove(sorts.len() - 1);
        let function = self.formulas.declare(name.symbol()?, sorts, result);
        self.scope.name(name, Meaning::Declared(function))
    }

    fn define(&mut self, name: Sexp, parameters: Option<Sexp>, result: Sexp, body: Sexp) -> Parsed<()> {
        let result = self.scope.sort(&mut self.formulas, result)?;
        let mut reader = self.reader();
        let parameters = parameters.map(|list| reader.variables(list)).transpose()?.unwrap_or_default();
        if !parameters.is_empty() {
            reader.limit_expansion(body);
        }
        let body = reader.read_as(body, result)?;
        self.scope.name(name, Meaning::Defined(parameters.into(), body))
    }

    fn push(&mut self, count: u64) {
        if count > 0 {
            self.levels.push(Level {
                count,
                assertions: self.assertions.len(),
                names: self.scope.mark(),
                broken_at: self.broken_at,
            });
        }
    }

    fn depth(&self) -> u64 {
        self.levels.iter().map(|level| level.count).sum()
    }

    fn pop(&mut self, command: Sexp, mut count: u64) -> Parsed<()> {
        if self.levels.iter().rev().take(count as usize).map(|level| level.count).sum::<u64>() < count {
            return Err(command.error(format!("cannot pop {count} levels when {} are pushed", self.depth())));
        }
        while let Some(level) = self.levels.last_mut().filter(|_| count > 0) {
            let popped = count.min(level.count);
            (count, level.count) = (count - popped, level.count - popped);
            self.assertions.truncate(level.assertions);
            self.broken_at = level.broken_at;
            let names = level.names;
            self.levels.pop_if(|level| level.count == 0);
            self.forget_names_since(names);
            self.forget_answer();
        }
        Ok(())
    }

    fn forget_names_since(&mut self, mark: Mark) {
        if !self.options.is_on(":global-declarations") {
            self.scope.forget_since(mark);
        }
    }
}

fn level_count(command: Sexp) -> Parsed<u64> {
    command.items().nth(1).map_or(Ok(1), Sexp::numeral).map(u64::from)
}
