//! What observations add to the report: facts, the repair, and the unknowns that the answer depends on.

use super::values::show;
use super::{MOST_NAMES, conflict, place, statement};
use crate::check::{Conflict, Repair, Verdict};
use crate::report::document::{Block, Document, code, counted, series, words};
use crate::requirements::{Cell, Configuration, Fact, Mutability, Resource, Spec, Value};

pub(super) fn is_used(spec: &Spec) -> bool {
    spec.resources.iter().any(Resource::is_observed)
}

pub(super) fn idle(document: &mut Document, spec: &Spec) {
    if !spec.idle.is_empty() {
        let ids = series(spec.idle.iter().map(|&index| code(&spec.requirements[index].rule.id)), "and", MOST_NAMES);
        document.say(words!["Not checked, for want of a resource with the right type and fields: ", ids, "."]);
    }
}

pub(super) fn facts_of(conflict: &Conflict) -> &[usize] {
    conflict.explanation.as_ref().map_or(&[], |explanation| &explanation.facts)
}

pub(super) fn facts(document: &mut Document, spec: &Spec, found: &Conflict) {
    let entry = |&index: &usize| {
        let Fact { rule, file, pointer, .. } = &spec.facts[index];
        (code(&rule.written), vec![words!["Seen in ", code(file), " at ", code(pointer), "."]])
    };
    if !facts_of(found).is_empty() {
        document.say("As observed:");
        document.push(Block::Outline(facts_of(found).iter().map(entry).collect()));
    }
    let resources = || facts_of(found).iter().map(|&fact| spec.facts[fact].resource);
    let shares_account = spec.types.iter().any(|kind| kind.name == "aws_account" && kind.members.len() == 1);
    if found.requirements.is_empty() && shares_account && resources().min() != resources().max() {
        document.say(words![
            "These are taken to be in one account. If they are not, give each its ",
            code("account_id"),
            "."
        ]);
    }
}

/// What a repair puts in the place of a fact.
pub(super) fn new_value<'c>(fact: &Fact, witness: &'c Configuration) -> &'c Value {
    if let Mutability::Setting { place, .. } = &fact.mutability { place.start.value(witness) } else { &Value::Absent }
}

pub(super) fn repair(document: &mut Document, spec: &Spec, verdict: &Verdict) {
    match &verdict.repair {
        Some(Repair::Changes(changed, witness)) => {
            document.say(format!(
                "Changing {} removes every conflict with a requirement, and no fewer will do:",
                counted(changed.len(), "fact")
            ));
            let row = |&index: &usize| {
                vec![format!("{} = {}", spec.facts[index].rule.id, show(spec, new_value(&spec.facts[index], witness)))]
            };
            document.push(Block::Settings(changed.iter().map(row).collect()));
        }
        Some(Repair::Impossible(found)) if facts_of(found).is_empty() => {
            document.say("No change to the facts meets every requirement, since some conflicts need no facts.");
        }
        Some(Repair::Impossible(found)) => {
            let is_certain = facts_of(found).iter().all(|&fact| spec.facts[fact].mutability == Mutability::Label);
            let lead = match is_certain {
                true => "No change of settings meets every requirement. Tags, names and types are left alone",
                false => "No repair was worked out. Some values are tested in ways that cannot be solved for",
            };
            let is_same =
                |shown: &Conflict| shown.requirements == found.requirements && facts_of(shown) == facts_of(found);
            match verdict.conflicts.iter().position(is_same) {
                Some(_) if verdict.conflicts.len() == 1 => {
                    document.say(format!("{lead}, and this conflict turns on them."))
                }
                Some(place) => document.say(format!("{lead}, and conflict {} turns on them.", place + 1)),
                None => {
                    document.say(format!("{lead}, and this conflict turns on them:"));
                    conflict(document, spec, found);
                }
            }
        }
        None => {}
    }
}

pub(super) fn dependencies(document: &mut Document, spec: &Spec, verdict: &Verdict) {
    document.push(Block::Heading("Undecided: the answer depends on values that the observations do not give.".into()));
    let entry = |found: &crate::check::Dependency| {
        let rule = found.cite.rule(spec);
        // An unknown choice stands for one of a control's tests, and is named in that test's words.
        let values = found.breaking.iter().filter_map(|(cell, value)| match cell {
            Cell::Choice(_) => (*value == Value::Bool(true)).then(|| code(cell.name(spec))),
            _ => Some(code(format!("{} = {}", cell.name(spec), show(spec, value)))),
        });
        (
            words![code(&rule.id), "  ", statement(rule), "  ", place(spec, rule)],
            vec![words!["It fails if ", series(values, "and", MOST_NAMES), "."]],
        )
    };
    document.push(Block::Outline(verdict.dependencies.iter().map(entry).collect()));
    document
        .say("Nothing that was observed breaks a requirement. To get a verdict, add these values to the observations, with the right types.");
}
