//! Checking against observations.
//!
//! Facts outrank laws, so the laws that they break are set aside first. Then come the conflicts that no
//! configuration can mend, then those of this configuration, with its smallest repair. With no conflict, it remains
//! to ask whether the requirements hold whatever the values that were not observed.

mod certify;
mod narrow;
mod unknowns;

use super::encoded::Encoded;
use super::{Cite, Conflict, Error, Mode, Options, Relaxation, Repair, Verdict, explain, hints};
use crate::budget::Budget;
use crate::problem::{self, Group, Listing, Problem, Uncertified};
use crate::requirements::{Configuration, Mutability, Spec, eval};
use crate::term::Term;
use narrow::Instance;

/// What changing one fact costs. Reluctance only breaks ties.
const CHANGE: u32 = 1 << 20;

/// A problem with facts, and the laws that they leave in force.
struct World<'s> {
    encoded: Encoded<'s>,
    budget: &'s Budget,
    laws: Vec<Instance>,
    facts: Vec<Instance>,
    /// The laws with an instance that is set aside.
    broken_laws: Vec<usize>,
    /// Whether each "cannot" is to get a checked proof.
    certifies: bool,
}

fn terms_of(instances: &[Instance]) -> impl Iterator<Item = Term> {
    instances.iter().map(|instance| instance.term)
}

fn singletons<'i>(instances: impl IntoIterator<Item = &'i Instance>) -> Vec<Group> {
    instances.into_iter().map(|instance| Group { members: vec![instance.term], weight: 1 }).collect()
}

pub(super) fn decide(spec: &Spec, options: &Options, budget: &Budget, verdict: &mut Verdict) -> Result<(), Error> {
    let mut world = World { certifies: options.certify, ..World::new(spec, budget)? };
    let is_done = |verdict: &Verdict| options.mode == Mode::First && !verdict.conflicts.is_empty();
    let list = |problem: &mut Problem| match options.mode {
        Mode::First => problem.separate_conflicts(1),
        Mode::Separate => problem.separate_conflicts(options.conflict_limit()),
        Mode::All => problem.all_conflicts(options.conflict_limit()),
    };

    budget.progress().enter("looking for conflicts that need no facts");
    let encoded = &world.encoded;
    let Listing { items, complete, stop } =
        list(&mut Problem::new(encoded.terms(), &encoded.hard, &encoded.requirements, budget));
    verdict.truncated = !complete && stop.is_none() && options.mode != Mode::First;
    let unexplained = |found: problem::Conflict| Conflict {
        requirements: found.groups,
        minimal: found.minimal,
        explanation: None,
        resolved_by_one_more: Vec::new(),
    };
    verdict.conflicts = items.into_iter().map(unexplained).collect();
    stop.map_or(Ok(()), Err)?;
    super::explain_all(encoded, &mut verdict.conflicts, budget)?;
    if is_done(verdict) {
        return world.certify_conflicts(verdict);
    }
    for conflict in &mut verdict.conflicts {
        conflict.resolved_by_one_more = hints::types_that_resolve(spec, conflict, budget)?;
    }

    budget.progress().enter("comparing the facts with the laws");
    let with_laws = world.set_aside_broken_laws()?;
    budget.progress().enter("comparing the facts with the requirements");
    let (hard, instances) = (world.hard(|_| true), world.requirement_instances());
    let Listing { items, complete, stop } =
        list(&mut Problem::new(world.encoded.terms(), &hard, &singletons(&instances), budget));
    verdict.truncated |= !complete && stop.is_none() && options.mode != Mode::First;
    let mut seen = rustc_hash::FxHashSet::default();
    for found in items.iter().filter(|found| found.minimal) {
        let needed = world.fewest_requirements(found.groups.iter().map(|&place| instances[place]).collect(), &hard)?;
        if seen.insert(needed.iter().map(|instance| (instance.cite, instance.ordinal)).collect::<Vec<_>>()) {
            verdict.conflicts.extend(world.conflict_with_facts(&needed, &world.facts)?.map(|(conflict, _)| conflict));
        }
    }
    verdict.conflicts.extend(with_laws);
    stop.map_or(Ok(()), Err)?;
    world.certify_conflicts(verdict)?;
    if is_done(verdict) {
        verdict.conflicts.truncate(1);
        return Ok(());
    }
    if verdict.conflicts.is_empty() {
        budget.progress().enter("trying the unknown values");
        return unknowns::decide(&mut world, verdict);
    }
    if items.is_empty() {
        return Ok(());
    }

    budget.progress().enter("looking for the fewest facts to change");
    let (repair, is_uncertified) = world.repair()?;
    verdict.repair = Some(repair);
    verdict.certified.iter_mut().for_each(|claims| claims.extend(is_uncertified.then_some(Uncertified::FewestChanges)));
    budget.progress().enter("looking for ways out");
    let listing = Problem::new(world.encoded.terms(), &hard, &world.encoded.requirements, budget)
        .relaxations(options.relaxation_limit());
    for found in listing.items {
        let witness = world.replayed(
            world.encoded.configuration(found.model)?,
            |cite| matches!(cite, Cite::Requirement(index) if found.groups.contains(&index)),
        )?;
        verdict.relaxations.push(Relaxation { requirements: found.groups, cost: found.cost, witness });
    }
    verdict.all_relaxations = listing.complete;
    listing.stop.map_or(Ok(()), Err)?;
    let ways = verdict.relaxations.iter().map(|way| way.requirements.clone()).collect();
    let uncertified = world.certify_cheapest(&hard, &world.encoded.requirements, ways, listing.complete)?;
    verdict.certified.iter_mut().for_each(|claims| claims.extend(&uncertified));
    Ok(())
}

/// The fewest facts to change so that every requirement of `spec` can hold, and the laws that the facts break.
pub fn repair(spec: &Spec, budget: &Budget) -> Result<(Repair, Vec<usize>), Error> {
    let mut world = World::new(spec, budget)?;
    world.set_aside_broken_laws()?;
    Ok((world.repair()?.0, world.broken_laws))
}

impl<'s> World<'s> {
    fn new(spec: &'s Spec, budget: &'s Budget) -> Result<Self, Error> {
        let encoded = Encoded::new(spec, budget)?;
        explain::reject_contradictory_laws(&encoded, budget)?;
        let laws = Instance::all(&encoded, (0..spec.laws.len()).map(Cite::Law));
        let facts = Instance::all(&encoded, (0..spec.facts.len()).map(Cite::Fact));
        Ok(Self { encoded, budget, laws, facts, broken_laws: Vec::new(), certifies: false })
    }

    fn requirement_instances(&self) -> Vec<Instance> {
        Instance::all(&self.encoded, (0..self.encoded.requirements.len()).map(Cite::Requirement))
    }

    fn mutability(&self, fact: &Instance) -> &'s Mutability {
        let Cite::Fact(index) = fact.cite else { unreachable!("only facts can be changed") };
        &self.encoded.spec.facts[index].mutability
    }

    /// The domain, the laws in force and some of the facts.
    fn hard(&self, keeps: impl Fn(&Mutability) -> bool) -> Vec<Term> {
        let facts = self.facts.iter().filter(|fact| keeps(self.mutability(fact))).map(|fact| fact.term);
        self.encoded.domain.iter().copied().chain(terms_of(&self.laws)).chain(facts).collect()
    }

    /// The conflicts between facts and laws. Afterwards the facts can hold with the laws that are left.
    fn set_aside_broken_laws(&mut self) -> Result<Vec<Conflict>, Error> {
        let mut conflicts = Vec::new();
        while !self.laws.is_empty()
            && problem::solve(self.encoded.terms(), &self.hard(|_| true), self.budget)?.is_none()
        {
            let groups = singletons(self.facts.iter().chain(&self.laws));
            let listing = Problem::new(self.encoded.terms(), &self.encoded.domain, &groups, self.budget)
                .separate_conflicts(usize::MAX);
            listing.stop.map_or(Ok(()), Err)?;
            let before = self.laws.len();
            for found in listing.items {
                let facts: Vec<Instance> =
                    found.groups.iter().filter_map(|&place| self.facts.get(place).copied()).collect();
                if let Some((conflict, laws)) = self.conflict_with_facts(&[], &facts)? {
                    self.laws.retain(|law| !laws.contains(law));
                    self.broken_laws.extend(conflict.explanation.iter().flat_map(|explanation| &explanation.laws));
                    conflicts.push(conflict);
                }
            }
            if self.laws.len() == before {
                return Err(Error::SelfCheck("the facts contradict each other".to_owned()));
            }
        }
        Ok(conflicts)
    }

    /// The repair, and whether it took too many steps to certify that none is smaller.
    fn repair(&mut self) -> Result<(Repair, bool), Error> {
        let (terms, budget, requirements) = (self.encoded.terms(), self.budget, self.requirement_instances());
        let is_setting = |mutability: &Mutability| matches!(mutability, Mutability::Setting { .. });
        let (settings, fixed): (Vec<Instance>, Vec<Instance>) =
            self.facts.iter().partition(|fact| is_setting(self.mutability(fact)));
        let mut hard = self.hard(|mutability| !is_setting(mutability));
        if let problem::Outcome::Conflict(found) =
            Problem::new(terms, &hard, &singletons(&requirements), budget).first_conflict()?
        {
            let needed: Vec<Instance> =
                explain::finished(found, budget)?.into_iter().map(|place| requirements[place]).collect();
            let conflict = match self.conflict_with_facts(&needed, &fixed)? {
                Some((conflict, _)) => conflict,
                None => self.conflict_of(&needed, &[], &self.laws)?.0,
            };
            self.certify_conflict(&conflict)?;
            return Ok((Repair::Impossible(conflict), false));
        }
        hard.extend(terms_of(&requirements));
        let group = |fact: &Instance| {
            let reluctance =
                if let Mutability::Setting { reluctance, .. } = self.mutability(fact) { *reluctance } else { 0 };
            Group { members: vec![fact.term], weight: CHANGE + u32::from(reluctance) }
        };
        let groups: Vec<Group> = settings.iter().map(group).collect();
        let listing = Problem::new(terms, &hard, &groups, budget).relaxations(1);
        listing.stop.map_or(Ok(()), Err)?;
        let found = listing
            .items
            .into_iter()
            .next()
            .ok_or_else(|| Error::SelfCheck("a repair exists and was not found".to_owned()))?;
        let uncertified = self.certify_cheapest(&hard, &groups, vec![found.groups.clone()], false)?;
        let changed: Vec<Cite> = found.groups.iter().map(|&place| settings[place].cite).collect();
        hard.extend(settings.iter().filter(|fact| !changed.contains(&fact.cite)).map(|fact| fact.term));
        let model = self.encoded.plainest(&hard, found.model, budget);
        let witness = self.replayed(self.encoded.configuration(model)?, |cite| changed.contains(&cite))?;
        Ok((Repair::Changes(changed.into_iter().map(Cite::index).collect(), witness), !uncertified.is_empty()))
    }

    /// The configuration, once the plain evaluator agrees that every rule holds in it, but for the laws
    /// that are set aside and the rules that `is_given_up` names.
    fn replayed(
        &self,
        configuration: Configuration,
        is_given_up: impl Fn(Cite) -> bool,
    ) -> Result<Configuration, Error> {
        let spec = self.encoded.spec;
        let laws = (0..spec.laws.len()).filter(|law| !self.broken_laws.contains(law)).map(Cite::Law);
        let all = (0..spec.requirements.len())
            .map(Cite::Requirement)
            .chain(laws)
            .chain((0..spec.facts.len()).map(Cite::Fact));
        let broken = all
            .filter(|&cite| !is_given_up(cite))
            .map(|cite| cite.rule(spec))
            .find(|rule| !eval::holds(spec, &configuration, rule));
        broken.map_or(Ok(configuration), |rule| Err(Error::disagreement(rule)))
    }
}
