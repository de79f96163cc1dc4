//! Explanations must be true: no example may meet a step's premises and miss its claim.

use jointly::check::{Claim, Ending, Explanation, Step};
use jointly::requirements::{Configuration, Path, Value};

use crate::oracle::{Oracle, Rules};

pub fn assert_sound(oracle: &Oracle, conflict: Rules, explanation: &Explanation) {
    let steps = &explanation.steps;
    let closing = match &explanation.ending {
        Ending::Evident => unreachable!("generated files have no observations"),
        Ending::Clash(_) => 0,
        Ending::NoValues(cites, _) => cites.iter().fold(0, |rules, &cite| rules | oracle.rule(cite)),
    };
    let cited = steps.iter().fold(closing, |rules, step| rules | oracle.rule(step.cite));
    assert_eq!(cited & !conflict, 0, "a rule outside the conflict is cited in {explanation:#?}");

    for (example, holding) in &oracle.examples {
        let truths: Vec<bool> = steps.iter().map(|step| is_true(step, example)).collect();
        for (step, &truth) in steps.iter().zip(&truths) {
            let premises = holding & oracle.rule(step.cite) != 0 && step.given.iter().all(|&given| truths[given]);
            assert!(truth || !premises, "{step:?} does not follow in {example:?}: {explanation:#?}");
        }
        let escapes = holding & closing == closing && !truths.contains(&false);
        assert!(!escapes, "the ending is no contradiction in {example:?}: {explanation:#?}");
    }
}

fn is_true(step: &Step, example: &Configuration) -> bool {
    match (&step.claim, read(&step.subject, example)) {
        (Claim::OneOf(values, so), value) => values.contains(&value) == *so,
        (Claim::AtLeast(Value::Int(low) | Value::Duration(low)), Value::Int(n) | Value::Duration(n)) => n >= *low,
        (Claim::AtMost(Value::Int(high) | Value::Duration(high)), Value::Int(n) | Value::Duration(n)) => n <= *high,
        (Claim::AtLeast(_) | Claim::AtMost(_), _) => false,
        (Claim::Includes(member, so), value) => matches!(value, Value::List(all) if all.contains(member)) == *so,
        (Claim::SameAs(other, so), value) => (value != Value::Absent && value == read(other, example)) == *so,
    }
}

fn read(path: &Path, example: &Configuration) -> Value {
    match (path.cells(example).get(path.through.len()).map(|cell| cell.value(example)), &path.tag) {
        (Some(Value::Map(tags)), Some(key)) => tags.get(key).cloned().map_or(Value::Absent, Value::String),
        (Some(value), None) => value.clone(),
        _ => Value::Absent,
    }
}
