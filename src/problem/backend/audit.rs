//! Certifies what is claimed about whole lists of conflicts and relaxations, by the duality between them.
//!
//! Every relaxation meets every conflict. A *candidate* is a set of groups that meets each known conflict and contains
//! no known relaxation. Any relaxation that a list lacks is a candidate, and any conflict that it lacks lies outside
//! one. So candidates are tried one by one, until a checked proof shows that none is left.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Backend, BackendError};
use crate::budget::{Budget, Stop};
use crate::term::{Evaluator, Term, Terms};

/// Candidates can be exponentially many, and hard to rule out. Past either limit, a claim is left [`Uncertified`].
const MOST_CANDIDATES: usize = 256;
const MOST_SOLVER_CONFLICTS: u64 = 50_000;

/// A claim that took too many steps to certify.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncertified {
    /// There is no other minimal conflict.
    Complete,
    /// No relaxation that is left out is cheaper than one that is listed.
    Cheapest,
    /// There is no other minimal relaxation.
    AllRelaxations,
    /// No repair changes fewer facts.
    FewestChanges,
}

/// Lists whose entries are certified to be conflicts and relaxations, and what else is claimed about them.
pub(crate) struct Claims {
    /// Of each group.
    pub weights: Vec<u32>,
    /// Each ascending.
    pub conflicts: Vec<Vec<usize>>,
    /// There is no other minimal conflict.
    pub complete: bool,
    /// Each ascending. They are claimed to be minimal, in order of cost, and the cheapest.
    pub relaxations: Vec<Vec<usize>>,
    /// There is no other minimal relaxation.
    pub all_relaxations: bool,
}

impl Claims {
    /// Certifies the claims, but for those returned. `conflict_without` is given ascending groups, and certifies
    /// either that all others can hold, or a conflict among those.
    pub fn audit<E: From<BackendError>>(
        mut self,
        mut conflict_without: impl FnMut(&[usize]) -> Result<Option<Vec<usize>>, E>,
        budget: &Budget,
    ) -> Result<Vec<Uncertified>, E> {
        let fault = |what: &str| E::from(BackendError::Disagreement(what.to_owned()));
        let mut uncertified = Vec::new();
        if self.complete {
            let listed = self.relaxations.len();
            let try_it = |claims: &mut Self, candidate: Vec<usize>| match conflict_without(&candidate)? {
                Some(_) => Err(fault("a conflict is missing from a complete list")),
                None => {
                    claims.relaxations.push(candidate);
                    Ok(())
                }
            };
            uncertified.extend(self.exhaust(None, try_it, budget)?.then_some(Uncertified::Complete));
            self.relaxations.truncate(listed);
        }

        for way in &self.relaxations {
            // A member is needed if it is the only one that some conflict has.
            let sole_member = |conflict: &Vec<usize>| {
                let mut shared = conflict.iter().filter(|group| way.binary_search(group).is_ok());
                shared.next().copied().filter(|_| shared.next().is_none())
            };
            let mut needed: Vec<usize> = self.conflicts.iter().filter_map(sole_member).collect();
            needed.sort_unstable();
            for member in way.iter().filter(|member| needed.binary_search(member).is_err()) {
                let smaller: Vec<usize> = way.iter().copied().filter(|other| other != member).collect();
                self.conflicts.push(conflict_without(&smaller)?.ok_or_else(|| fault("a way out is not minimal"))?);
            }
        }

        let costs: Vec<i128> = self.relaxations.iter().map(|way| self.cost(way)).collect();
        if !costs.is_sorted() {
            return Err(fault("the ways out are not in order of cost"));
        }
        let mut try_it = |claims: &mut Self, candidate: Vec<usize>| match conflict_without(&candidate)? {
            Some(conflict) => {
                claims.conflicts.push(conflict);
                Ok(())
            }
            None => Err(fault("a way out is missing from the list")),
        };
        if self.all_relaxations {
            if !self.exhaust(None, &mut try_it, budget)? {
                return Ok(uncertified);
            }
            uncertified.push(Uncertified::AllRelaxations);
        }
        if let Some(&dearest) = costs.last() {
            uncertified.extend(self.exhaust(Some(dearest - 1), try_it, budget)?.then_some(Uncertified::Cheapest));
        }
        Ok(uncertified)
    }

    fn cost(&self, groups: &[usize]) -> i128 {
        groups.iter().map(|&group| i128::from(self.weights[group])).sum()
    }

    /// Tries candidates that cost at `most` so much. True if it gave up before none was left.
    fn exhaust<E: From<BackendError>>(
        &mut self,
        most: Option<i128>,
        mut try_it: impl FnMut(&mut Self, Vec<usize>) -> Result<(), E>,
        budget: &Budget,
    ) -> Result<bool, E> {
        for _ in 0..MOST_CANDIDATES {
            match self.candidate(most, &budget.with_conflict_limit(MOST_SOLVER_CONFLICTS)) {
                Ok(Some(candidate)) => try_it(self, candidate)?,
                Ok(None) => return Ok(false),
                Err(BackendError::Stopped(Stop::ConflictLimit)) => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(true)
    }

    /// A minimal candidate.
    fn candidate(&self, most: Option<i128>, budget: &Budget) -> Result<Option<Vec<usize>>, BackendError> {
        let mut terms = Terms::default();
        let given_up: BTreeMap<usize, Term> =
            self.conflicts.iter().flatten().map(|&group| (group, terms.bool_var())).collect();
        let flag = |group: &usize| given_up.get(group).copied().unwrap_or(Term::FALSE);
        let mut rules: Vec<Term> = self.conflicts.iter().map(|conflict| terms.or(conflict.iter().map(flag))).collect();
        for way in &self.relaxations {
            let all = terms.and(way.iter().map(flag));
            rules.push(terms.not(all));
        }
        if let Some(most) = most {
            rules.push(self.costs_at_most(most, &given_up, &mut terms));
        }
        let Some(model) = Backend::CERTIFYING.decide(&mut terms, &rules, budget)? else { return Ok(None) };
        let mut evaluator = Evaluator::new(&terms, &model);
        let chosen = given_up.iter().filter(|&(_, &flag)| evaluator.holds(flag)).map(|(&group, _)| group);
        Ok(Some(self.without_spares(chosen.collect())))
    }

    /// Separate conflicts each cost at least their lightest member. Solvers are bad at finding such counting
    /// arguments, so the bound is put on what is paid beyond that.
    fn costs_at_most(&self, most: i128, given_up: &BTreeMap<usize, Term>, terms: &mut Terms) -> Term {
        let (mut uncounted, mut parts) = (given_up.clone(), Vec::new());
        for conflict in &self.conflicts {
            if conflict.iter().all(|group| uncounted.contains_key(group)) {
                conflict.iter().for_each(|group| _ = uncounted.remove(group));
                parts.push((conflict.clone(), conflict.iter().map(|&group| self.cost(&[group])).min().unwrap_or(0)));
            }
        }
        parts.push((uncounted.into_keys().collect(), 0));
        let slack = most - parts.iter().map(|(_, least)| least).sum::<i128>();
        if slack < 0 {
            return Term::FALSE;
        }
        let (mut rules, mut extras, zero) = (Vec::new(), Vec::new(), terms.int(0));
        for (groups, least) in parts {
            let price = |group: &usize| {
                let weight = terms.int(self.weights[*group]);
                terms.ite(given_up[group], weight, zero)
            };
            let prices: Vec<Term> = groups.iter().map(price).collect();
            let (extra, least) = (terms.int_var(0.into(), slack.into()), terms.int(least));
            let (paid, allowed) = (terms.add(prices), terms.add([least, extra]));
            rules.push(terms.le(paid, allowed));
            extras.push(extra);
        }
        let (total, slack) = (terms.add(extras), terms.int(slack));
        rules.push(terms.le(total, slack));
        terms.and(rules)
    }

    /// Drops the members without which `chosen` still meets every conflict.
    fn without_spares(&self, mut chosen: Vec<usize>) -> Vec<usize> {
        let mut meets: FxHashMap<usize, Vec<usize>> = chosen.iter().map(|&group| (group, Vec::new())).collect();
        let mut members = vec![0_usize; self.conflicts.len()];
        for (index, conflict) in self.conflicts.iter().enumerate() {
            for group in conflict {
                if let Some(met) = meets.get_mut(group) {
                    met.push(index);
                    members[index] += 1;
                }
            }
        }
        chosen.retain(|group| {
            let is_spare = meets[group].iter().all(|&conflict| members[conflict] > 1);
            meets[group].iter().for_each(|&conflict| members[conflict] -= usize::from(is_spare));
            !is_spare
        });
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Audits claims about the groups whose minimal conflicts are `truth`.
    fn audit(truth: &[Vec<usize>], claims: Claims) -> Result<Vec<Uncertified>, String> {
        let oracle = |out: &[usize]| Ok(truth.iter().find(|found| found.iter().all(|g| !out.contains(g))).cloned());
        claims.audit(oracle, &Budget::default()).map_err(|error: BackendError| error.to_string())
    }

    #[test]
    fn false_claims_are_caught() {
        let truth = [vec![0, 1], vec![1, 2], vec![3, 4]];
        let judge = |conflicts: &[usize], complete, ways: &[&[usize]], all_relaxations| {
            let conflicts = conflicts.iter().map(|&index| truth[index].clone()).collect();
            let relaxations = ways.iter().map(|way| way.to_vec()).collect();
            audit(&truth, Claims { weights: vec![1, 5, 1, 1, 2], conflicts, complete, relaxations, all_relaxations })
        };
        let all: [&[usize]; 4] = [&[0, 2, 3], &[0, 2, 4], &[1, 3], &[1, 4]];
        assert_eq!(judge(&[0, 2], false, &all, true), Ok(Vec::new()));
        assert_eq!(judge(&[0, 1, 2], true, &all[..2], false), Ok(Vec::new()));
        for (result, fault) in [
            (judge(&[0, 2], true, &all, true), "a conflict is missing"),
            (judge(&[0, 2], false, &all[..3], true), "a way out is missing"),
            (judge(&[0, 2], false, &all[1..2], false), "a way out is missing"),
            (judge(&[0], false, &[all[0], all[2]], false), "a way out is missing"),
            (judge(&[0, 2], false, &[all[1], all[0]], false), "not in order"),
            (judge(&[0, 2], false, &[&[0, 2, 3, 4]], false), "not minimal"),
        ] {
            assert!(result.as_ref().is_err_and(|error| error.contains(fault)), "{fault}: {result:?}");
        }
    }

    #[test]
    fn many_separate_conflicts_have_a_certified_price_but_too_many_candidates() {
        let truth: Vec<Vec<usize>> = (0..30).map(|pair| vec![2 * pair, 2 * pair + 1]).collect();
        let cheapest: Vec<usize> = truth.iter().map(|pair| pair[0]).collect();
        let next = [&[1], &cheapest[1..]].concat();
        let claims = Claims {
            weights: [2, 3].repeat(30),
            conflicts: truth.clone(),
            complete: true,
            relaxations: vec![cheapest, next],
            all_relaxations: false,
        };
        assert_eq!(audit(&truth, claims), Ok(vec![Uncertified::Complete]));
    }
}
