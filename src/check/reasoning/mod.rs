//! The chain of "because": from a minimal set of rule instances to claims that a person can follow.
//!
//! Each instance is a premise. We ask what each premise forces on the values that it reads, given the claims made so
//! far, until one premise cannot hold; then we keep only the claims that led there. Every step is proved by the
//! solver. Some conflicts, such as three things in two places, yield to no such chain, and end by naming the values
//! that cannot be found.

mod aspects;
mod chain;

use rustc_hash::FxHashSet;

use super::encoded::{self, Encoded};
use super::explain::finished;
use super::{Cite, Ending, Error, Step};
use crate::budget::Budget;
use crate::problem;
use crate::requirements::ground::{Grounder, Shape, Symbolic};
use crate::requirements::{Path, ResourceId, Spec};
use crate::term::Term;

/// Nobody follows a longer chain, and finding one takes time that grows with its square.
const MOST_PREMISES: usize = 200;

#[derive(Clone)]
struct Premise {
    cite: Cite,
    term: Term,
    /// What it reads, with no path twice.
    reads: Vec<(Path, Symbolic)>,
}

/// The steps, their ending, and the paths that matter.
pub(super) fn reason(
    encoded: &Encoded,
    instances: &[(Cite, Vec<ResourceId>)],
    budget: &Budget,
) -> Result<(Vec<Step>, Ending, Vec<Path>), Error> {
    let spec = encoded.spec;
    let mut grounder = encoded.grounding.grounder.fresh(budget);
    grounder.reads = Some(Vec::new());
    let mut premises = Vec::new();
    for (cite, resources) in instances {
        let bind = |grounder: &mut Grounder| resources.iter().map(|&id| grounder.resource(id)).collect();
        premises.push(premise(spec, &mut grounder, *cite, Vec::new(), bind)?);
    }
    if premises.len() > MOST_PREMISES {
        let paths = paths_of(&premises);
        return Ok((Vec::new(), Ending::NoValues(cites_of(&premises), paths.clone()), paths));
    }
    let premises = generalised(spec, &mut grounder, premises, budget)?;
    // A law reads much that the argument never uses.
    let mut paths = paths_of(premises.iter().filter(|premise| matches!(premise.cite, Cite::Requirement(_))));
    let (steps, ending) = chain::derive(spec, &mut grounder, premises, budget)?;
    for step in &steps {
        if !paths.contains(&step.subject) {
            paths.push(step.subject.clone());
        }
    }
    Ok((steps, ending, paths))
}

fn premise(
    spec: &Spec,
    grounder: &mut Grounder,
    cite: Cite,
    known_paths: Vec<(Path, Symbolic)>,
    bind: impl FnOnce(&mut Grounder) -> Vec<Symbolic>,
) -> Result<Premise, Error> {
    grounder.reads = Some(known_paths);
    let values = bind(grounder);
    let term = grounder.instance(cite.rule(spec), values).map_err(|error| Error::from_grounding(spec, error))?;
    let mut reads = grounder.reads.take().unwrap_or_default();
    let mut seen = FxHashSet::default();
    reads.retain(|(path, _)| seen.insert(path.clone()));
    Ok(Premise { cite, term, reads })
}

/// Where a reference such as `website` could be any bucket, a `for` rule bites on each of them, and an argument about
/// them goes case by case. The rule also holds of `website` itself, which gives one argument for all the cases.
fn generalised(
    spec: &Spec,
    grounder: &mut Grounder,
    concrete: Vec<Premise>,
    budget: &Budget,
) -> Result<Vec<Premise>, Error> {
    let mut references: Vec<&(Path, Symbolic)> = Vec::new();
    for read in concrete.iter().flat_map(|premise| &premise.reads) {
        if matches!(read.1.shape, Shape::Ref(..)) && !references.contains(&read) {
            references.push(read);
        }
    }
    let mut candidates = Vec::new();
    for same_rule in concrete.chunk_by(|a, b| a.cite == b.cite).filter(|instances| instances.len() > 1) {
        let cite = same_rule[0].cite;
        let [(_, kind)] = cite.rule(spec).over[..] else { continue };
        for &read in references.iter().filter(|(_, value)| matches!(value.shape, Shape::Ref(_, of) if of == kind)) {
            candidates.push(premise(spec, grounder, cite, vec![read.clone()], |_| vec![read.1.clone()])?);
        }
    }
    if candidates.is_empty() || candidates.len() > MOST_PREMISES {
        return Ok(concrete);
    }

    // The general instances alone, with the rules that have just one, are the most readable if they are enough.
    let is_single = |premise: &&Premise| concrete.iter().filter(|other| other.cite == premise.cite).count() == 1;
    candidates.extend(concrete.iter().filter(is_single).cloned());
    let roots: Vec<Term> = candidates.iter().map(|premise| premise.term).collect();
    let lowered = encoded::lower(spec, grounder, &roots, budget)?;
    let domain = [&grounder.domain[..], &lowered.domain].concat();
    let Some(needed) = problem::minimal_members(&grounder.terms, &domain, &lowered.roots, budget)? else {
        return Ok(concrete);
    };
    let mut general: Vec<Premise> = finished(needed, budget)?.into_iter().map(|i| candidates[i].clone()).collect();
    general.sort_by_key(|premise| premise.cite);
    Ok(if general.len() < concrete.len() { general } else { concrete })
}

fn cites_of<'p>(premises: impl IntoIterator<Item = &'p Premise>) -> Vec<Cite> {
    let mut cites: Vec<Cite> = premises.into_iter().map(|premise| premise.cite).collect();
    cites.dedup();
    cites
}

fn paths_of<'p>(premises: impl IntoIterator<Item = &'p Premise>) -> Vec<Path> {
    let mut seen = FxHashSet::default();
    let paths = premises.into_iter().flat_map(|premise| &premise.reads).map(|(path, _)| path);
    paths.filter(|&path| seen.insert(path)).cloned().collect()
}
