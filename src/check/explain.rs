//! Narrowing a conflict: first to the laws that it needs, then to the resources on which each rule bites.

use rustc_hash::FxHashSet;

use super::encoded::Encoded;
use super::{Cite, Error, Explanation, reasoning};
use crate::budget::{Budget, Stop};
use crate::input::Diagnostic;
use crate::problem::{self, Group, Problem};
use crate::requirements::ground::binding;
use crate::requirements::{ExprKind, ResourceId, Standing};
use crate::term::Term;

/// One instance of a rule.
#[derive(Clone, Copy)]
struct Instance {
    cite: Cite,
    term: Term,
    ordinal: u32,
}

pub(super) fn explain(encoded: &Encoded, requirements: &[usize], budget: &Budget) -> Result<Explanation, Error> {
    let mut cites: Vec<Cite> = requirements.iter().map(|&index| Cite::Requirement(index)).collect();
    let mut needed = minimal_instances(encoded, &cites, encoded.laws.is_empty(), budget)?;
    let mut laws = Vec::new();
    if needed.is_none() {
        laws = minimal_laws(encoded, requirements, budget)?.unwrap_or_default();
        cites.extend(laws.iter().map(|&index| Cite::Law(index)));
        needed = minimal_instances(encoded, &cites, !laws.is_empty(), budget)?;
    }
    let needed =
        needed.ok_or_else(|| Error::SelfCheck("a conflict could be satisfied when solved again".to_owned()))?;

    let spec = encoded.spec;
    let bound = |instance: &Instance| (instance.cite, binding(spec, instance.cite.rule(spec), instance.ordinal));
    let mut instances: Vec<(Cite, Vec<ResourceId>)> = needed.iter().map(bound).collect();
    instances.sort();
    let (steps, ending, paths) = reasoning::reason(encoded, &instances, budget)?;
    instances.retain(|(_, resources)| !resources.is_empty());
    Ok(Explanation { laws, facts: Vec::new(), instances, steps, ending, paths })
}

/// A minimal contradictory set among the instances of `cites`, if there is one. `is_minimal` says that the rules
/// are already known to be a minimal conflict.
fn minimal_instances(
    encoded: &Encoded,
    cites: &[Cite],
    is_minimal: bool,
    budget: &Budget,
) -> Result<Option<Vec<Instance>>, Stop> {
    let of_rule = |&cite| encoded.instances(cite).map(move |(term, ordinal)| Instance { cite, term, ordinal });
    let all: Vec<Instance> = cites.iter().flat_map(of_rule).collect();
    if is_minimal && all.len() == cites.len() {
        return Ok(Some(all));
    }
    let shrink = |instances: &[Instance]| {
        let terms: Vec<Term> = instances.iter().map(|instance| instance.term).collect();
        let found = problem::minimal_members(encoded.terms(), &encoded.domain, &terms, budget)?;
        found.map(|found| Ok(finished(found, budget)?.into_iter().map(|i| instances[i]).collect())).transpose()
    };

    // A `for` usually bites on resources that the other rules name, and those are few among thousands.
    let spec = encoded.spec;
    let named: FxHashSet<ResourceId> = (cites.iter().flat_map(|cite| cite.rule(spec).expressions()))
        .filter_map(|expr| if let ExprKind::Resource(id) = expr.kind { Some(id) } else { None })
        .collect();
    let is_near = |instance: &&Instance| {
        binding(spec, instance.cite.rule(spec), instance.ordinal).iter().all(|id| named.contains(id))
    };
    let near: Vec<Instance> = all.iter().filter(is_near).copied().collect();
    if near.len() < all.len()
        && let Some(found) = shrink(&near)?
    {
        return Ok(Some(found));
    }
    shrink(&all)
}

/// A minimal set of laws that contradicts `requirements`, which can hold without laws.
fn minimal_laws(encoded: &Encoded, requirements: &[usize], budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
    let instances = requirements.iter().flat_map(|&index| &encoded.requirements[index].members);
    let hard: Vec<Term> = encoded.domain.iter().chain(instances).copied().collect();
    let among = |laws: &[usize]| {
        let groups: Vec<Group> =
            laws.iter().map(|&law| Group { members: encoded.laws[law].members.clone(), weight: 1 }).collect();
        match Problem::new(encoded.terms(), &hard, &groups, budget).first_conflict()? {
            problem::Outcome::Consistent(_) => Ok(None),
            problem::Outcome::Conflict(found) => {
                Ok(Some(finished(found, budget)?.into_iter().map(|i| laws[i]).collect()))
            }
        }
    };
    // A conflict is reported as merely unsupported or disputed only if firm laws do not suffice for it.
    let all: Vec<usize> = (0..encoded.laws.len()).collect();
    let firm: Vec<usize> =
        all.iter().copied().filter(|&law| encoded.spec.laws[law].standing == Standing::Firm).collect();
    match among(&firm)? {
        None if firm.len() < all.len() => among(&all),
        found => Ok(found),
    }
}

/// The members of a conflict, unless a stop left it unfinished.
pub(super) fn finished(conflict: problem::Conflict, budget: &Budget) -> Result<Vec<usize>, Stop> {
    if conflict.minimal { Ok(conflict.groups) } else { Err(budget.check().err().unwrap_or(Stop::ConflictLimit)) }
}

/// Laws that cannot hold by themselves would make every requirement look innocent, so they are an error.
pub(super) fn reject_contradictory_laws(encoded: &Encoded, budget: &Budget) -> Result<(), Error> {
    if encoded.laws.is_empty() || problem::solve(encoded.terms(), &encoded.hard, budget)?.is_some() {
        return Ok(());
    }
    let laws = minimal_laws(encoded, &[], budget)?
        .ok_or_else(|| Error::SelfCheck("contradictory laws could be satisfied when solved again".to_owned()))?;
    let rules = || laws.iter().map(|&law| &encoded.spec.laws[law].rule);
    let diagnostics = rules().map(|rule| {
        let others: Vec<String> = rules().filter(|other| other.id != rule.id).map(|o| format!("`{}`", o.id)).collect();
        let message = match others.len() {
            0 => format!("the law `{}` can never hold", rule.id),
            _ => format!("laws contradict each other: `{}` cannot hold with {}", rule.id, others.join(", ")),
        };
        let help = format!("correct it, make it a requirement, or switch it off with `ignore_laws: [{}]`", rule.id);
        Diagnostic::at(rule.span, message).help(help)
    });
    Err(Error::input(encoded.spec, diagnostics.collect()))
}
