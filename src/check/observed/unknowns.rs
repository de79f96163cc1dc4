//! Is there a way to make the choices that works whatever the unknown values are?
//!
//! Choices that work for some values are tried against all others. Values that break them become a constraint on the
//! next try (Janota and Marques-Silva, 2011). Laws that read no choice limit what the unknowns can be. The others are
//! ours to keep, like requirements, or making a choice would be a way of wishing for an unknown value.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use super::narrow::Instance;
use crate::check::{Cite, Dependency, Error, Verdict, encoded};
use crate::problem;
use crate::requirements::{Cell, eval};
use crate::term::{Evaluator, Model, Term};

/// A choice that must differ from an unknown string could be refuted for ever.
const MOST_TRIES: usize = 64;

struct Game<'w, 's> {
    world: &'w mut World<'s>,
    unknown: Vec<Term>,
    /// What can be relied on, with the facts put in.
    given: Vec<Term>,
    /// What must hold, with the facts put in.
    goals: Vec<(Instance, Term)>,
}

pub(super) fn decide(world: &mut World, verdict: &mut Verdict) -> Result<(), Error> {
    let spec = world.encoded.spec;
    let (requirements, laws) = (world.requirement_instances(), world.laws.clone());
    let raw = |instances: &[Instance]| instances.iter().map(|instance| instance.raw).collect::<Vec<_>>();
    let (facts, domain) = (raw(&world.facts), world.encoded.grounding.grounder.domain.clone());
    let all = [&facts[..], &domain, &raw(&laws), &raw(&requirements)].concat();

    let grounder = &world.encoded.grounding.grounder;
    let variables = |roots: &[Term]| grounder.terms.cone(roots).into_iter().filter(|&term| grounder.terms.is_var(term));
    let known: Vec<Term> = variables(&facts).collect();
    let (unknown, chosen): (Vec<Term>, Vec<Term>) = variables(&all)
        .filter(|variable| known.binary_search(variable).is_err())
        .partition(|&variable| grounder.cell_of(variable).is_some_and(|cell| cell.is_observed(spec)));

    let mut game = Game { world, unknown, given: Vec::new(), goals: Vec::new() };
    let first =
        game.solve(&all)?.ok_or_else(|| Error::SelfCheck("the requirements fail when solved again".to_owned()))?;
    game.given = game.with(&domain, &known, &first);
    let rules = [requirements, laws].concat();
    for (&rule, term) in rules.iter().zip(game.with(&raw(&rules), &known, &first)) {
        match rule.cite {
            _ if term == Term::TRUE => {}
            Cite::Law(_) if game.is_given(&rule, term) => game.given.push(term),
            _ => game.goals.push((rule, term)),
        }
    }

    let (mut model, mut constraints) = (first.clone(), all);
    for _ in 0..MOST_TRIES {
        let goals: Vec<Term> = game.goals.iter().map(|&(_, goal)| goal).collect();
        let Some(breaking) = game.break_some(&goals, &chosen, &model)? else {
            verdict.witness = Some(game.world.replayed(game.world.encoded.decoded_configuration(&model)?, |_| false)?);
            verdict.mentioned = game.world.encoded.mentioned();
            verdict.mentioned.retain(|cell| !cell.is_observed(spec));
            (verdict.complete, verdict.all_relaxations) = (true, true);
            return Ok(());
        };
        let terms = &mut game.world.encoded.grounding.grounder.terms;
        let (given, goals) = (terms.and(game.given.iter().copied()), terms.and(goals));
        let rule = terms.implies(given, goals);
        constraints.extend(game.with(&[rule], &game.unknown.clone(), &breaking));
        match game.solve(&constraints)? {
            Some(next) => model = next,
            None => break,
        }
    }
    verdict.dependencies = game.dependencies(&chosen, &model)?;
    Ok(())
}

impl Game<'_, '_> {
    /// Whether an instance of a law, which is `term` once the facts are put in, can be relied on. A declared account
    /// does govern the observed resources in it, so for those its settings do not count as choices.
    fn is_given(&self, law: &Instance, term: Term) -> bool {
        let (spec, grounder) = (self.world.encoded.spec, &self.world.encoded.grounding.grounder);
        let bound = self.world.binding(law);
        let is_about_observed = !bound.is_empty() && bound.iter().all(|id| spec.resources[id.index()].is_observed());
        let is_governing = |cell| matches!(cell, Cell::Field(id, _) if spec.types[spec.resources[id.index()].kind.index()].name == "aws_account");
        let mut cells = grounder.terms.cone([term]).into_iter().filter_map(|term| grounder.cell_of(term));
        cells.all(|cell| cell.is_observed(spec) || is_about_observed && is_governing(cell))
    }

    fn solve(&mut self, raw: &[Term]) -> Result<Option<Model>, Error> {
        let (encoded, budget) = (&mut self.world.encoded, self.world.budget);
        let lowered = encoded::lower(encoded.spec, &mut encoded.grounding.grounder, raw, budget)?;
        let assertions = [&lowered.roots[..], &lowered.domain].concat();
        let mut model = problem::solve(encoded.terms(), &assertions, budget)?;
        if model.is_none() && self.world.certifies {
            problem::confirm_conflict(encoded.terms(), &assertions, budget)?;
        }
        model.iter_mut().for_each(|model| lowered.decode(encoded.terms(), model));
        Ok(model)
    }

    /// `roots` with the `variables` at their values in `model`.
    fn with(&mut self, roots: &[Term], variables: &[Term], model: &Model) -> Vec<Term> {
        let terms = &mut self.world.encoded.grounding.grounder.terms;
        let mut evaluator = Evaluator::new(terms, model);
        let values: Vec<_> = variables.iter().map(|&variable| evaluator.value(variable)).collect();
        let constants: FxHashMap<Term, Term> = variables
            .iter()
            .zip(values)
            .map(|(&variable, value)| (variable, terms.constant_like(variable, value)))
            .collect();
        terms.substitute(roots, &constants)
    }

    /// `model` with other unknown values, under which one of `goals` fails.
    fn break_some(&mut self, goals: &[Term], chosen: &[Term], model: &Model) -> Result<Option<Model>, Error> {
        let terms = &mut self.world.encoded.grounding.grounder.terms;
        let all = terms.and(goals.iter().copied());
        let roots = [&[terms.not(all)], &self.given[..]].concat();
        let roots = self.with(&roots, chosen, model);
        let Some(found) = self.solve(&roots)? else { return Ok(None) };
        let (mut evaluator, mut breaking) = (Evaluator::new(self.world.encoded.terms(), &found), model.clone());
        breaking.extend(self.unknown.iter().map(|&variable| (variable, evaluator.value(variable))));
        Ok(Some(breaking))
    }

    /// Each rule that some unknown values break under the choices of `model`, with such values.
    fn dependencies(&mut self, chosen: &[Term], model: &Model) -> Result<Vec<Dependency>, Error> {
        let spec = self.world.encoded.spec;
        let open: Vec<Term> = self.goals.iter().map(|&(_, goal)| goal).collect();
        let mut open: Vec<(Instance, Term)> = self
            .with(&open, chosen, model)
            .into_iter()
            .zip(&self.goals)
            .map(|(goal, &(instance, _))| (instance, goal))
            .collect();
        let mut dependencies = Vec::new();
        while let Some(breaking) =
            self.break_some(&open.iter().map(|&(_, goal)| goal).collect::<Vec<_>>(), chosen, model)?
        {
            let grounder = &self.world.encoded.grounding.grounder;
            let (configuration, mut evaluator) =
                (self.world.encoded.decoded_configuration(&breaking)?, Evaluator::new(&grounder.terms, &breaking));
            let broken: Vec<(Instance, Term)> =
                open.iter().copied().filter(|&(_, goal)| !evaluator.holds(goal)).collect();
            for instances in broken.chunk_by(|a, b| a.0.cite == b.0.cite) {
                let cite = instances[0].0.cite;
                if eval::holds(spec, &configuration, cite.rule(spec)) {
                    return Err(Error::disagreement(cite.rule(spec)));
                }
                let cone = grounder.terms.cone(instances.iter().map(|&(_, goal)| goal));
                let cells: BTreeSet<Cell> = cone.into_iter().filter_map(|term| grounder.cell_of(term)).collect();
                dependencies.push(Dependency {
                    cite,
                    breaking: cells.into_iter().map(|cell| (cell, cell.value(&configuration).clone())).collect(),
                });
            }
            let named: FxHashSet<Cite> = broken.iter().map(|(instance, _)| instance.cite).collect();
            if named.is_empty() {
                return Err(Error::SelfCheck("values that break the requirements break none of them".to_owned()));
            }
            open.retain(|(instance, _)| !named.contains(&instance.cite));
        }
        dependencies.sort_by_key(|dependency| dependency.cite);
        Ok(dependencies)
    }
}
