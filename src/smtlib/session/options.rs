//! `set-option` and `get-option`.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Reply;
use crate::budget::Budget;
use crate::smtlib::error::Parsed;
use crate::smtlib::sexp::{Kind, Sexp};

/// Options that are true or false. Models and cores are given whether or not they were asked for beforehand.
const FLAGS: [&str; 9] = [
    ":global-declarations",
    ":print-success",
    ":produce-assertions",
    ":produce-assignments",
    ":produce-models",
    ":produce-unsat-assumptions",
    ":produce-unsat-cores",
    ":model",
    ":unsat_core",
];
const NUMBERS: [&str; 4] = [":random-seed", ":reproducible-resource-limit", ":timeout", ":verbosity"];
/// Options that have one value here.
const FIXED: [(&str, &str); 3] = [
    (":diagnostic-output-channel", "\"stderr\""),
    (":produce-proofs", "false"),
    (":regular-output-channel", "\"stdout\""),
];
/// Z3's tuning and printing options, which change no answer and to which Z3 replies nothing.
const Z3_PREFIXES: [&str; 7] = [":smt.", ":sat.", ":model.", ":pp.", ":parallel.", ":auto-config", ":auto_config"];

#[derive(Default)]
pub(super) struct Options {
    pub print_success: bool,
    /// Flags are 0 or 1.
    values: FxHashMap<&'static str, u32>,
}

fn known(options: &[&'static str], keyword: Sexp) -> Option<&'static str> {
    let name = if keyword.text() == ":interactive-mode" { ":produce-assertions" } else { keyword.text() };
    options.iter().copied().find(|&option| option == name)
}

impl Options {
    fn value(&self, name: &str) -> u32 {
        self.values.get(name).copied().unwrap_or(0)
    }

    pub fn is_on(&self, flag: &str) -> bool {
        self.value(flag) != 0
    }

    /// `whole`, narrowed by the script's own limits on one answer.
    pub fn budget(&self, whole: &Budget) -> Budget {
        let timed = match self.value(":timeout") {
            0 => whole.clone(),
            milliseconds => whole.with_timeout(Duration::from_millis(milliseconds.into())),
        };
        match self.value(":reproducible-resource-limit") {
            0 => timed,
            conflicts => timed.with_conflict_limit(conflicts.into()),
        }
    }

    pub fn set(&mut self, command: Sexp) -> Parsed<Reply> {
        let [_, keyword, value] = command.exactly("(set-option :KEYWORD VALUE)")?;
        if keyword.kind() != Kind::Keyword {
            return Err(keyword.expected("a keyword, such as `:produce-models`"));
        }
        if let Some(flag) = known(&FLAGS, keyword) {
            let is_on: bool = value.text().parse().map_err(|_| value.expected("`true` or `false`"))?;
            self.values.insert(flag, is_on.into());
            self.print_success = self.is_on(":print-success");
        } else if let Some(number) = known(&NUMBERS, keyword) {
            self.values.insert(number, value.numeral()?);
        } else if !FIXED.contains(&(keyword.text(), value.text()))
            && !Z3_PREFIXES.iter().any(|z3| keyword.text().starts_with(z3))
        {
            return Ok(Reply::Text("unsupported".to_owned()));
        }
        Ok(Reply::Success)
    }

    pub fn get(&self, keyword: Sexp) -> Reply {
        let flag = known(&FLAGS, keyword).map(|flag| self.is_on(flag).to_string());
        let number = known(&NUMBERS, keyword).map(|number| self.value(number).to_string());
        let fixed = FIXED.iter().find(|(name, _)| *name == keyword.text()).map_or("unsupported", |(_, value)| value);
        Reply::Text(flag.or(number).unwrap_or_else(|| fixed.to_owned()))
    }
}
