//! `check-sat`, and the commands that ask about its answer.

use super::{Assertion, Reply, Session};
use crate::budget::Stop;
use crate::smtlib::decide::{self, Failure};
use crate::smtlib::error::{Parsed, ScriptError};
use crate::smtlib::formula::{Formulas, FunctionId, Node, Sort};
use crate::smtlib::model::{Model, plainest};
use crate::smtlib::print;
use crate::smtlib::reduce::Undecided;
use crate::smtlib::sexp::Sexp;

pub(super) enum Answer {
    Sat(Model),
    /// With the assumptions of the call, each as written.
    Unsat(Vec<(Node, String)>),
    Unknown(Undecided),
}

fn list(items: impl IntoIterator<Item = String>, separator: &str) -> Reply {
    Reply::Text(format!("({})", items.into_iter().collect::<Vec<_>>().join(separator)))
}

fn reason(undecided: &Undecided) -> String {
    match undecided {
        Undecided::Stopped(stop) => stop.to_string(),
        Undecided::Incomplete(why) => why.clone(),
    }
}

impl Session<'_> {
    /// Carries out the command `name`, if it is one that asks something.
    pub(super) fn query(&mut self, name: &str, command: Sexp) -> Parsed<Option<Reply>> {
        let alone = || command.exactly::<1>(&format!("({name})"));
        let argument = |usage| command.exactly::<2>(&format!("({name} {usage})")).map(|[_, argument]| argument);
        match name {
            // Z3 takes assumptions here too.
            "check-sat" => self.check(command, command.items().skip(1)),
            "check-sat-assuming" => self.check(command, argument("(TERM…)")?.list("a list of terms")?),
            "get-model" => alone().and_then(|_| self.get_model(command)),
            "get-value" => {
                let pair = |term: Sexp| Ok(format!("({} {})", written(term), self.value(term)?));
                Ok(list(argument("(TERM…)")?.list("a list of terms")?.map(pair).collect::<Parsed<Vec<_>>>()?, "\n "))
            }
            "eval" => {
                self.value(command.items().nth(1).ok_or_else(|| command.expected("`(eval TERM)`"))?).map(Reply::Text)
            }
            "get-assignment" => alone().and_then(|_| self.get_assignment(command)),
            "get-unsat-core" | "get-unsat-assumptions" => {
                alone().and_then(|_| self.get_core(command, name == "get-unsat-core"))
            }
            "get-assertions" => {
                let texts: Option<Vec<String>> =
                    self.assertions.iter().map(|assertion| assertion.text.as_deref().map(String::from)).collect();
                Ok(list(
                    texts.ok_or_else(|| command.error("set `:produce-assertions` to true before asserting"))?,
                    "\n ",
                ))
            }
            "get-info" => self.get_info(argument(":KEYWORD")?),
            "get-proof" => Err(command.error("proofs are written to a file: run `jointly solve --proof FILE`")),
            _ => return Ok(None),
        }
        .map(Some)
    }

    fn check<'t>(&mut self, command: Sexp, assumptions: impl Iterator<Item = Sexp<'t>>) -> Parsed<Reply> {
        self.forget_answer();
        let assumption = |term: Sexp| Ok((self.reader().read_as(term, Sort::Bool)?, written(term)));
        let assumptions: Vec<(Node, String)> = assumptions.map(assumption).collect::<Parsed<_>>()?;
        let asserted = self.assertions.iter().map(|assertion| assertion.node);
        let all: Vec<Node> = asserted.chain(assumptions.iter().map(|(node, _)| *node)).collect();
        let broken_at = self.broken_at;
        let decided = match broken_at {
            Some(line) => Err(Undecided::because(format!("the command on line {line} failed")).into()),
            None if self.last_model_satisfies(&all) => Ok(self.last_model.take()),
            None => decide::model(&mut self.formulas, &all, self.backend, &self.options.budget(self.budget)),
        };
        let (reply, answer) = match decided {
            Ok(Some(model)) => (Reply::Text("sat".to_owned()), Answer::Sat(model)),
            Ok(None) => (Reply::Text("unsat".to_owned()), Answer::Unsat(assumptions)),
            Err(Failure::Undecided(why)) => (Reply::Unknown(reason(&why)), Answer::Unknown(why)),
            Err(Failure::Refused(why)) => return Err(command.error(why)),
            Err(Failure::SelfCheck(what)) => return Ok(Reply::FailedSelfCheck(what)),
        };
        self.answer = Some(answer);
        Ok(reply)
    }

    pub(super) fn forget_answer(&mut self) {
        if let Some(Answer::Sat(model)) = self.answer.take() {
            self.last_model = Some(model);
        }
    }

    /// A model remembers what it has evaluated, so this costs little more than the assertions that are new.
    fn last_model_satisfies(&mut self, assertions: &[Node]) -> bool {
        let Some(model) = self.last_model.as_mut().filter(|_| self.backend.proof.is_none()) else { return false };
        assertions.iter().rev().all(|&node| model.try_value(&self.formulas, node).is_ok_and(|value| value.is_true()))
    }

    fn value(&mut self, term: Sexp) -> Parsed<String> {
        let node = self.reader().read(term)?;
        let Some(Answer::Sat(model)) = &mut self.answer else { return Err(no_model(term)) };
        let value = model.try_value(&self.formulas, node).map_err(|why| term.error(why))?;
        Ok(print::value(&self.formulas, self.formulas.sort(node), &value))
    }

    fn get_model(&self, command: Sexp) -> Parsed<Reply> {
        let Some(Answer::Sat(model)) = &self.answer else { return Err(no_model(command)) };
        let definitions: String =
            self.scope.declared().map(|function| definition(&self.formulas, model, function)).collect();
        Ok(Reply::Text(format!("(\n{definitions})")))
    }

    /// Each declared name with its value; a function's is a `lambda`.
    pub fn values(&self, model: &Model) -> Vec<(String, String)> {
        let value = |id| {
            let (parameters, body) = interpretation(&self.formulas, model, id);
            (
                self.formulas.function(id).name.to_string(),
                if parameters.is_empty() { body } else { format!("(lambda ({parameters}) {body})") },
            )
        };
        self.scope.declared().map(value).collect()
    }

    fn get_assignment(&mut self, command: Sexp) -> Parsed<Reply> {
        let Some(Answer::Sat(model)) = &mut self.answer else { return Err(no_model(command)) };
        let formulas = &self.formulas;
        let labels = self.scope.labels().filter(|&(_, node)| formulas.sort(node) == Sort::Bool);
        let pair = |(name, node)| {
            let value = model.try_value(formulas, node).ok()?;
            Some(format!("({} {})", print::symbol(name), value.is_true()))
        };
        Ok(list(labels.filter_map(pair), " "))
    }

    /// A core of the named assertions and the assumptions, as Z3 gives it, or of the assumptions alone.
    fn get_core(&mut self, command: Sexp, with_named: bool) -> Parsed<Reply> {
        let Some(Answer::Unsat(assumptions)) = &self.answer else {
            return Err(command.error("there is no core: this must follow a `check-sat` that answered `unsat`"));
        };
        let (mut fixed, mut soft) = (Vec::new(), Vec::new());
        for Assertion { node, name, .. } in &self.assertions {
            match name.as_ref().filter(|_| with_named) {
                Some(name) => soft.push((*node, print::symbol(name).into_owned())),
                None => fixed.push(*node),
            }
        }
        soft.extend_from_slice(assumptions);
        let nodes: Vec<Node> = soft.iter().map(|(node, _)| *node).collect();
        match decide::core(&mut self.formulas, &fixed, &nodes, self.backend, &self.options.budget(self.budget)) {
            Ok(places) => Ok(list(places.into_iter().map(|place| soft[place].1.clone()), " ")),
            Err(Failure::Undecided(why)) => {
                Err(command.error(format!("no core could be proved minimal, because {}", reason(&why))))
            }
            Err(Failure::Refused(why)) => Err(command.error(why)),
            Err(Failure::SelfCheck(what)) => Ok(Reply::FailedSelfCheck(what)),
        }
    }

    fn get_info(&self, keyword: Sexp) -> Parsed<Reply> {
        let value = match (keyword.text(), &self.answer) {
            (":name", _) => "\"jointly\"".to_owned(),
            (":version", _) => format!("\"{}\"", env!("CARGO_PKG_VERSION")),
            (":authors", _) => "\"the jointly contributors\"".to_owned(),
            (":error-behavior", _) => "continued-execution".to_owned(),
            (":assertion-stack-levels", _) => self.depth().to_string(),
            (":all-statistics", _) => {
                return Ok(Reply::Text(format!("(:conflicts {})", self.budget.progress().dead_ends())));
            }
            (":reason-unknown", Some(Answer::Unknown(Undecided::Stopped(Stop::Timeout)))) => "\"timeout\"".to_owned(),
            (":reason-unknown", Some(Answer::Unknown(why))) => print::message(&reason(why)),
            (":reason-unknown", _) => return Err(keyword.error("the last `check-sat` did not answer `unknown`")),
            _ => return Ok(Reply::Text("unsupported".to_owned())),
        };
        Ok(list([keyword.text().to_owned(), value], " "))
    }
}

fn no_model(place: Sexp) -> ScriptError {
    place.error("there is no model: this must follow a `check-sat` that answered `sat`")
}

/// A term as written, on one line if no comment, string or quoted name depends on its spacing.
fn written(term: Sexp) -> String {
    let text = term.text();
    if text.contains([';', '"', '|']) { text.to_owned() } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
}

fn definition(formulas: &Formulas, model: &Model, id: FunctionId) -> String {
    let (function, (parameters, body)) = (formulas.function(id), interpretation(formulas, model, id));
    let (name, sort) = (print::symbol(&function.name), print::sort(formulas, function.result));
    format!("  (define-fun {name} ({parameters}) {sort} {body})\n")
}

/// A function's parameters and its body in the model.
fn interpretation(formulas: &Formulas, model: &Model, id: FunctionId) -> (String, String) {
    let function = formulas.function(id);
    let parameter = |(i, &sort): (usize, &Sort)| format!("(x!{i} {})", print::sort(formulas, sort));
    let parameters: Vec<String> = function.parameters.iter().enumerate().map(parameter).collect();
    let (mut body, mut open, mut otherwise) = (String::new(), 0, plainest(function.result));
    for (arguments, result) in model.table(id).filter(|(_, result)| **result != plainest(function.result)) {
        let test = |(i, (&sort, value))| format!("(= x!{i} {})", print::value(formulas, sort, value));
        let tests: Vec<String> = function.parameters.iter().zip(arguments).enumerate().map(test).collect();
        let condition = match &tests[..] {
            [] => {
                otherwise = result.clone();
                continue;
            }
            [only] => only.clone(),
            all => format!("(and {})", all.join(" ")),
        };
        body += &format!("(ite {condition} {} ", print::value(formulas, function.result, result));
        open += 1;
    }
    (parameters.join(" "), body + &print::value(formulas, function.result, &otherwise) + &")".repeat(open))
}
