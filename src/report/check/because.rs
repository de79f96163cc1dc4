//! The chain of "because", in sentences.

use super::MOST_NAMES;
use super::values::show;
use crate::check::{Cite, Claim, Ending, Explanation, Step};
use crate::report::document::{Block, Document, Line, code, series, words};
use crate::requirements::{Cell, FieldType, Path, Spec, Value};

pub(super) fn describe(document: &mut Document, spec: &Spec, explanation: &Explanation) {
    let sentences = sentences(spec, explanation);
    if sentences.len() <= 1 {
        sentences.into_iter().for_each(|sentence| document.say(sentence));
    } else {
        document.say("Here is why:");
        document.push(Block::Numbered(sentences));
    }
}

/// One sentence for a direct clash; otherwise one for each step, which refer to each other by number.
pub(super) fn sentences(spec: &Spec, explanation: &Explanation) -> Vec<Line> {
    let Explanation { steps, ending, .. } = explanation;
    if let Ending::Clash(earlier) = *ending
        && let Some(sentence) = direct_clash(spec, steps, earlier)
    {
        return vec![sentence];
    }
    let numbers = |steps: &[usize]| series(steps.iter().map(|step| (step + 1).to_string().into()), "and", usize::MAX);
    let sentence = |(index, step): (usize, &Step)| {
        let premises = if step.given.is_empty() { words![] } else { words!["Because of ", numbers(&step.given), ", "] };
        let end = match *ending {
            Ending::Clash(earlier) if index + 1 == steps.len() => format!(", which contradicts {}.", earlier + 1),
            _ => ".".to_owned(),
        };
        words![premises, subject(spec, step), " ", demand(spec, step), end]
    };
    let mut sentences: Vec<Line> = steps.iter().enumerate().map(sentence).collect();
    if let Ending::NoValues(cites, paths) = ending {
        sentences.push(no_values(spec, cites, paths, !steps.is_empty()));
    }
    sentences
}

/// "Because a and b are the same bucket (x), its f must be true (y) and must be false (z).", where that is all.
fn direct_clash(spec: &Spec, steps: &[Step], earlier: usize) -> Option<Line> {
    let (last, rest) = steps.split_last()?;
    let first = &steps[earlier];
    let others: Vec<&Step> = rest.iter().enumerate().filter(|&(i, _)| i != earlier).map(|(_, step)| step).collect();
    let demands = words![" ", demand(spec, last), " and ", demand(spec, first), "."];
    match others[..] {
        _ if last.given.contains(&earlier) => None,
        [] => Some(words!["The reason is that ", subject(spec, last), demands]),
        [identity @ Step { claim: Claim::SameAs(other, true), .. }] if identity.given.is_empty() => {
            let name = last.subject.name(spec);
            let field =
                [&identity.subject, other].iter().find_map(|holder| name.strip_prefix(&(holder.name(spec) + ".")))?;
            let same = words![" are the same ", noun(spec, other), " (", cite(spec, identity.cite), ")"];
            let field = if matches!(last.claim, Claim::SameAs(..)) { None } else { Some(code(field)) }?;
            Some(words!["Because ", subject(spec, identity), same, ", its ", field, demands])
        }
        _ => None,
    }
}

fn no_values(spec: &Spec, cites: &[Cite], paths: &[Path], follows_steps: bool) -> Line {
    let rules = series(cites.iter().map(|&rule| cite(spec, rule)), "and", 3 * MOST_NAMES);
    let rules = if cites.len() > 1 { words![rules, " together"] } else { rules };
    if paths.is_empty() {
        return words!["With the resources and types declared, nothing can satisfy ", rules, "."];
    }
    let with_range = |path: &Path| match path.declared_type(spec) {
        Some(&FieldType::Int(low, high)) if paths.len() <= 3 && (low, high) != (i64::MIN, i64::MAX) => {
            words![code(path.name(spec)), format!(" ({low}..{high})")]
        }
        _ => code(path.name(spec)),
    };
    let lead = if follows_steps { "Given all of that, no" } else { "No" };
    let (values, satisfy) = if paths.len() == 1 { (" value of ", " satisfies ") } else { (" values of ", " satisfy ") };
    words![lead, values, series(paths.iter().map(with_range), "and", MOST_NAMES), satisfy, rules, "."]
}

fn cite(spec: &Spec, cite: Cite) -> Line {
    words![cite.among(["", "law ", "the observed "]), code(&cite.rule(spec).id)]
}

/// What to call the resource behind a reference: "bucket" for `aws_s3_bucket`.
fn noun<'s>(spec: &'s Spec, reference: &Path) -> &'s str {
    let Some(FieldType::Ref(kind)) = reference.declared_type(spec) else { return "resource" };
    spec.types[kind.index()].name.rsplit('_').find(|word| !word.is_empty()).unwrap_or("resource")
}

fn subject(spec: &Spec, step: &Step) -> Line {
    match (&step.claim, step.subject.start) {
        (Claim::SameAs(other, _), _) => words![code(step.subject.name(spec)), " and ", code(other.name(spec))],
        (_, Cell::Existence(id)) => code(&spec.resources[id.index()].name),
        _ => code(step.subject.name(spec)),
    }
}

/// "must be true (public-site)".
fn demand(spec: &Spec, step: &Step) -> Line {
    let must = |is_so| if is_so { "must " } else { "must not " };
    let value = |value| code(show(spec, value));
    let demand = match &step.claim {
        Claim::OneOf(values, is_so) if matches!(step.subject.start, Cell::Existence(_)) => {
            words![must(*is_so == (values[..] == [Value::Bool(true)])), "exist"]
        }
        Claim::OneOf(values, false) if values[..] == [Value::Absent] => words!["must be present"],
        Claim::OneOf(values, is_so) => words![must(*is_so), "be ", series(values.iter().map(value), "or", usize::MAX)],
        Claim::AtLeast(bound) => words!["must be at least ", value(bound)],
        Claim::AtMost(bound) => words!["must be at most ", value(bound)],
        Claim::Includes(member, is_so) => words![must(*is_so), "include ", value(member)],
        Claim::SameAs(other, is_so) => words![must(*is_so), "be the same ", noun(spec, other)],
    };
    words![
        demand,
        " (",
        if matches!(step.cite, Cite::Fact(_)) { words!["observed"] } else { cite(spec, step.cite) },
        ")"
    ]
}
