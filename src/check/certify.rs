//! `--certify`: each "cannot" in a verdict gets a checked proof, and each "can" a configuration that is replayed.

use super::encoded::Encoded;
use super::{Cite, Conflict, Error, Verdict};
use crate::budget::Budget;
use crate::problem::{self, BackendError, Claims, Outcome, Problem};
use crate::requirements::eval;
use crate::requirements::ground::binding;
use crate::term::Term;

impl From<BackendError> for Error {
    fn from(error: BackendError) -> Self {
        match error {
            BackendError::Stopped(stop) => Self::Stopped(stop),
            other => Self::SelfCheck(other.to_string()),
        }
    }
}

/// Certifies that each conflict is one, on the laws and resources that it cites, and needs each of its rules.
pub(super) fn conflicts(encoded: &Encoded, verdict: &mut Verdict, budget: &Budget) -> Result<(), Error> {
    budget.progress().enter("certifying the conflicts");
    for conflict in &verdict.conflicts {
        problem::confirm_conflict(encoded.terms(), &cited_terms(encoded, conflict), budget)?;
    }
    // A requirement must be needed even with every law there to stand in for it.
    let requirements: Vec<Vec<Cite>> = verdict.conflicts.iter().map(|found| requirements(found).collect()).collect();
    let every_law: Vec<Cite> = (0..encoded.laws.len()).map(Cite::Law).collect();
    each_is_needed(encoded, &requirements, &every_law, |_| true, budget)?;
    let rules: Vec<Vec<Cite>> = verdict.conflicts.iter().map(|found| cites(found).collect()).collect();
    each_is_needed(encoded, &rules, &[], |cite| matches!(cite, Cite::Law(_)), budget)?;
    verdict.certified = Some(Vec::new());
    Ok(())
}

/// Certifies what the verdict says about its lists. The relaxations have been replayed already.
pub(super) fn lists(encoded: &Encoded, verdict: &mut Verdict, budget: &Budget) -> Result<(), Error> {
    budget.progress().enter("certifying the ways out");
    let claims = Claims {
        weights: encoded.requirements.iter().map(|group| group.weight).collect(),
        conflicts: verdict.conflicts.iter().map(|conflict| conflict.requirements.clone()).collect(),
        complete: verdict.complete,
        relaxations: verdict.relaxations.iter().map(|way| way.requirements.clone()).collect(),
        all_relaxations: verdict.all_relaxations,
    };
    verdict.certified = Some(claims.audit(|given_up| conflict_without(encoded, given_up, budget), budget)?);
    Ok(())
}

/// Takes out of `verdict` whatever a stop left unchecked.
pub(super) fn withdraw_the_rest(verdict: &mut Verdict) {
    if verdict.witness.is_some() {
        verdict.certified = Some(Vec::new());
    } else if verdict.certified.is_none() {
        *verdict = Verdict { stop: verdict.stop, ..Verdict::default() };
    } else if verdict.stop.is_some() {
        (verdict.relaxations, verdict.complete, verdict.all_relaxations) = (Vec::new(), false, false);
    }
}

fn requirements(conflict: &Conflict) -> impl Iterator<Item = Cite> {
    conflict.requirements.iter().copied().map(Cite::Requirement)
}

fn cites(conflict: &Conflict) -> impl Iterator<Item = Cite> {
    let laws = conflict.explanation.iter().flat_map(|found| &found.laws).copied().map(Cite::Law);
    let facts = conflict.explanation.iter().flat_map(|found| &found.facts).copied().map(Cite::Fact);
    requirements(conflict).chain(laws).chain(facts)
}

/// The domain, and the instances that the conflict's explanation names.
pub(super) fn cited_terms(encoded: &Encoded, conflict: &Conflict) -> Vec<Term> {
    let named = conflict.explanation.as_ref().map_or(&[][..], |found| &found.instances);
    let mut terms = encoded.domain.clone();
    for cite in cites(conflict) {
        for (term, ordinal) in encoded.instances(cite) {
            let resources = binding(encoded.spec, cite.rule(encoded.spec), ordinal);
            if resources.is_empty() || named.binary_search(&(cite, resources)).is_ok() {
                terms.push(term);
            }
        }
    }
    terms
}

/// The domain, and every instance of `rules`.
fn terms_of(encoded: &Encoded, rules: &[Cite]) -> Vec<Term> {
    let instances = rules.iter().flat_map(|&cite| encoded.instances(cite)).map(|(term, _)| term);
    encoded.domain.iter().copied().chain(instances).collect()
}

/// Shows that each of `sets` can hold with the `background` once any one member that `is_tested` is left out.
fn each_is_needed(
    encoded: &Encoded,
    sets: &[Vec<Cite>],
    background: &[Cite],
    is_tested: impl Fn(&Cite) -> bool,
    budget: &Budget,
) -> Result<(), Error> {
    for round in 0.. {
        let without_one = |set: &Vec<Cite>| {
            let left_out = set.iter().filter(|cite| is_tested(cite)).nth(round)?;
            Some(set.iter().copied().filter(|cite| cite != left_out).collect())
        };
        let smaller: Vec<Vec<Cite>> = sets.iter().filter_map(without_one).collect();
        if smaller.is_empty() {
            break;
        }
        each_can_hold(encoded, &smaller, background, budget)?;
    }
    Ok(())
}

/// A configuration costs as much as the whole spec, so one serves as many `sets` as it can.
fn each_can_hold(encoded: &Encoded, sets: &[Vec<Cite>], background: &[Cite], budget: &Budget) -> Result<(), Error> {
    let mut rules: Vec<Cite> = sets.iter().flatten().chain(background).copied().collect();
    rules.sort_unstable();
    rules.dedup();
    match problem::solve(encoded.terms(), &terms_of(encoded, &rules), budget)? {
        Some(model) => {
            let (spec, configuration) = (encoded.spec, encoded.configuration(model)?);
            let broken = rules.iter().map(|cite| cite.rule(spec)).find(|rule| !eval::holds(spec, &configuration, rule));
            broken.map_or(Ok(()), |rule| Err(Error::disagreement(rule)))
        }
        None if sets.len() == 1 => Err(Error::SelfCheck("a conflict is not minimal".to_owned())),
        None => {
            sets.chunks(sets.len().div_ceil(2)).try_for_each(|half| each_can_hold(encoded, half, background, budget))
        }
    }
}

/// A certified conflict without the `given_up` requirements, or `None` once a configuration shows that there is none.
fn conflict_without(encoded: &Encoded, given_up: &[usize], budget: &Budget) -> Result<Option<Vec<usize>>, Error> {
    let kept: Vec<usize> = (0..encoded.requirements.len()).filter(|i| given_up.binary_search(i).is_err()).collect();
    let groups: Vec<_> = kept.iter().map(|&index| encoded.requirements[index].clone()).collect();
    let with_laws = |requirements: &[usize]| -> Vec<Cite> {
        requirements.iter().copied().map(Cite::Requirement).chain((0..encoded.laws.len()).map(Cite::Law)).collect()
    };
    match Problem::new(encoded.terms(), &encoded.hard, &groups, budget).first_conflict()? {
        Outcome::Consistent(_) => each_can_hold(encoded, &[with_laws(&kept)], &[], budget).map(|()| None),
        Outcome::Conflict(found) => {
            let conflict: Vec<usize> = found.groups.iter().map(|&position| kept[position]).collect();
            problem::confirm_conflict(encoded.terms(), &terms_of(encoded, &with_laws(&conflict)), budget)?;
            Ok(Some(conflict))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Stop;
    use crate::check::{self, Mode, Options};

    const FILE: &str = "
choices: {a: bool, b: bool, c: bool}
laws:
  - {id: linked, require: '!a || b'}
  - {id: idle, require: c || a}
requirements:
  - {id: a, require: a}
  - {id: not-b, forbid: b}
  - {id: c, require: c}
";

    /// What certifying says once `tamper` has been at a true verdict.
    fn certify(tamper: impl FnOnce(&mut Verdict), budget: &Budget) -> Result<Verdict, Error> {
        let spec = crate::requirements::parse("team.yaml", FILE).unwrap();
        let encoded = Encoded::new(&spec, &Budget::default())?;
        let mut verdict = check::check(&spec, &Options { mode: Mode::All, ..Options::default() }, &Budget::default())?;
        tamper(&mut verdict);
        conflicts(&encoded, &mut verdict, budget)?;
        lists(&encoded, &mut verdict, budget).map(|()| verdict)
    }

    #[test]
    fn a_tampered_verdict_fails_its_self_check() {
        assert_eq!(certify(|_| {}, &Budget::default()).unwrap().certified, Some(Vec::new()));
        fn laws(verdict: &mut Verdict) -> &mut Vec<usize> {
            &mut verdict.conflicts[0].explanation.as_mut().unwrap().laws
        }
        let fault = |tamper: fn(&mut Verdict)| match certify(tamper, &Budget::default()) {
            Err(Error::SelfCheck(message)) => message,
            other => panic!("{other:?}"),
        };
        assert!(fault(|verdict| _ = verdict.conflicts[0].requirements.pop()).contains("solved again"));
        assert!(fault(|verdict| laws(verdict).clear()).contains("solved again"));
        assert!(fault(|verdict| verdict.conflicts[0].requirements.push(2)).contains("not minimal"));
        assert!(fault(|verdict| laws(verdict).push(1)).contains("not minimal"));
        assert!(fault(|verdict| _ = verdict.relaxations.pop()).contains("way out is missing"));
        assert!(fault(|verdict| verdict.relaxations[1].requirements.push(2)).contains("way out is not minimal"));
        assert!(fault(|verdict| (verdict.conflicts, verdict.relaxations) = (vec![], vec![])).contains("is missing"));
    }

    #[test]
    fn a_stop_withdraws_what_is_unchecked() {
        let late = Budget::default().with_timeout(std::time::Duration::ZERO);
        assert!(matches!(certify(|_| {}, &late), Err(Error::Stopped(Stop::Timeout))));
        let mut verdict = Verdict { stop: Some(Stop::Timeout), ..certify(|_| {}, &Budget::default()).unwrap() };
        withdraw_the_rest(&mut verdict);
        assert_eq!((verdict.conflicts.len(), verdict.relaxations.len(), verdict.complete), (1, 0, false));
        verdict.certified = None;
        withdraw_the_rest(&mut verdict);
        assert_eq!(verdict.outcome(), check::Outcome::Undecided);
    }
}
