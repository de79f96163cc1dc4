//! Drawing claims from premises until they contradict one, then keeping the claims that were needed.

use std::collections::{BTreeSet, VecDeque};

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use super::aspects::{self, Aspect, Question};
use super::{Premise, cites_of, paths_of};
use crate::budget::{Budget, Stop};
use crate::check::explain::finished;
use crate::check::{Claim, Ending, Error, Step, encoded};
use crate::problem::{self, Prover};
use crate::requirements::ground::{Grounder, Shape, Symbolic};
use crate::requirements::{Path, Spec, Value};
use crate::term::{self, Range, Term, Terms};

/// `a < b` and `b < a` would push each other's bounds through their whole range, one step at a time.
const MOST_TIGHTENINGS: usize = 4;

/// An aspect has one current fact, or two if it is a number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Answers,
    Low,
    High,
}

#[derive(Clone)]
struct Fact {
    aspect: usize,
    side: Side,
    claim: Claim,
    /// The claim, as a term.
    term: Term,
    premise: usize,
    /// The facts that the premise could see when it gave this one.
    seen: Vec<usize>,
}

struct Chain<'a> {
    terms: &'a mut Terms,
    budget: &'a Budget,
    premises: Vec<Premise>,
    domain: Vec<Term>,
    /// By premise: a solver that holds it alone.
    provers: Vec<Prover>,
    aspects: Vec<Aspect>,
    /// By premise: the aspects of what it reads.
    own: Vec<Vec<usize>>,
    /// By premise: the aspects whose facts can matter to it.
    visible: Vec<Vec<usize>>,
    /// The integers in the premises, which are the likeliest bounds.
    landmarks: BTreeSet<IBig>,
    facts: Vec<Fact>,
    /// By aspect: its facts, oldest first.
    history: Vec<Vec<usize>>,
}

pub(super) fn derive(
    spec: &Spec,
    grounder: &mut Grounder,
    mut premises: Vec<Premise>,
    budget: &Budget,
) -> Result<(Vec<Step>, Ending), Error> {
    let (mut aspects, own) = aspects::collect(spec, grounder, &premises);
    let mut roots: Vec<&mut Term> = premises.iter_mut().map(|premise| &mut premise.term).collect();
    roots.extend(aspects.iter_mut().flat_map(|aspect| &mut aspect.answers));
    let raw: Vec<Term> = roots.iter().map(|root| **root).collect();
    let lowered = encoded::lower(spec, grounder, &raw, budget)?;
    roots.into_iter().zip(&lowered.roots).for_each(|(root, &finite)| *root = finite);
    let domain = [&grounder.domain[..], &lowered.domain].concat();

    let terms = &mut grounder.terms;
    let roots: Vec<Term> = premises.iter().map(|premise| premise.term).collect();
    let integer = |term| if let Some(term::Value::Int(number)) = terms.constant(term) { Some(number) } else { None };
    let landmarks = terms.cone(&roots).into_iter().filter_map(integer).flat_map(|n| [-&n, n]).collect();
    let provers = roots.iter().map(|&root| Prover::new(terms, root, &domain, budget)).collect::<Result<_, _>>()?;
    let visible = visible_aspects(terms, &roots, &aspects);
    let history = vec![Vec::new(); aspects.len()];
    let facts = Vec::new();
    Ok(Chain { terms, budget, premises, domain, provers, aspects, own, visible, landmarks, facts, history }.run()?)
}

/// A premise sees the aspects that share a variable with it, and the references that share one with those: knowing
/// that `records` is `website` lets a fact about one matter to a premise about the other.
fn visible_aspects(terms: &Terms, premises: &[Term], aspects: &[Aspect]) -> Vec<Vec<usize>> {
    let variables =
        |roots: &[Term]| -> FxHashSet<Term> { terms.cone(roots).into_iter().filter(|&t| terms.is_var(t)).collect() };
    let of_aspect: Vec<FxHashSet<Term>> = (aspects.iter())
        .map(|aspect| match aspect.question {
            Question::HowMuch { present, number, .. } => variables(&[present, number]),
            _ => variables(&aspect.answers),
        })
        .collect();
    let is_reference = |aspect: &Aspect| match &aspect.question {
        Question::Which(values) => values.iter().any(|value| matches!(value, Value::Ref(_))),
        question => matches!(question, Question::SameAs(_)),
    };
    let of_premise = |&premise: &Term| {
        let mine = variables(&[premise]);
        let touching = of_aspect.iter().filter(|theirs| !theirs.is_disjoint(&mine));
        let near: FxHashSet<Term> = touching.flatten().copied().collect();
        let matters = |&a: &usize| !of_aspect[a].is_disjoint(if is_reference(&aspects[a]) { &near } else { &mine });
        (0..aspects.len()).filter(matters).collect()
    };
    premises.iter().map(of_premise).collect()
}

impl Chain<'_> {
    fn run(mut self) -> Result<(Vec<Step>, Ending), Stop> {
        // Which resources are which is said first, since the rest reads best in its light. What is read through an
        // optional reference comes last, when it may be known that the reference is present.
        let turn = |&premise: &usize| {
            let is_reference = |(_, value): &(Path, Symbolic)| matches!(value.shape, Shape::Ref(..));
            match &self.premises[premise].reads[..] {
                reads if reads.iter().all(is_reference) => 0,
                [first, ..] if is_reference(first) && first.1.present != Term::TRUE => 2,
                _ => 1,
            }
        };
        let mut pending: VecDeque<usize> = (0..self.premises.len()).collect();
        pending.make_contiguous().sort_by_key(turn);
        while let Some(premise) = pending.pop_front() {
            let seen = self.current_facts(premise);
            if !self.allows(premise, &seen, Term::TRUE)? {
                return self.end_at(premise, seen);
            }
            for aspect in self.own[premise].clone() {
                for &side in self.sides(aspect) {
                    let current = self.on_side(aspect, side).last();
                    if self.on_side(aspect, side).count() >= MOST_TIGHTENINGS && side != Side::Answers {
                        continue;
                    }
                    let Some(fact) = self.forced(premise, &seen, aspect, side, current)? else { continue };
                    self.history[aspect].push(self.facts.len());
                    self.facts.push(fact);
                    for other in (0..self.premises.len()).filter(|&other| other != premise) {
                        if self.visible[other].contains(&aspect) && !pending.contains(&other) {
                            pending.push_back(other);
                        }
                    }
                }
            }
        }
        self.end_without_clash()
    }

    fn sides(&self, aspect: usize) -> &'static [Side] {
        match self.aspects[aspect].question {
            Question::HowMuch { .. } => &[Side::Low, Side::High],
            _ => &[Side::Answers],
        }
    }

    fn on_side(&self, aspect: usize, side: Side) -> impl Iterator<Item = usize> {
        self.history[aspect].iter().copied().filter(move |&fact| self.facts[fact].side == side)
    }

    /// The facts that a premise can see, oldest first. Those that later ones have tightened stay, since they often
    /// suffice and have the shorter derivation.
    fn current_facts(&self, premise: usize) -> Vec<usize> {
        let mut facts: Vec<usize> = self.visible[premise].iter().flat_map(|&a| &self.history[a]).copied().collect();
        facts.sort_unstable();
        facts
    }

    /// Whether the premise, these facts and `extra` can hold together.
    fn allows(&mut self, premise: usize, facts: &[usize], extra: Term) -> Result<bool, Stop> {
        let assumed = facts.iter().map(|&fact| self.facts[fact].term).chain([extra]);
        self.provers[premise].allows(self.terms, assumed, self.budget)
    }

    /// What the premise and the `seen` facts force on one side of an aspect, if that is more than `current` says.
    fn forced(
        &mut self,
        premise: usize,
        seen: &[usize],
        aspect: usize,
        side: Side,
        current: Option<usize>,
    ) -> Result<Option<Fact>, Stop> {
        let found = match self.aspects[aspect].question {
            Question::HowMuch { present, number, is_duration } => {
                self.bound(premise, seen, (present, number), side, current)?.map(|(bound, term)| {
                    let bound = if is_duration { Value::Duration(bound) } else { Value::Int(bound) };
                    (if side == Side::Low { Claim::AtLeast(bound) } else { Claim::AtMost(bound) }, term)
                })
            }
            _ => {
                let answers = self.aspects[aspect].answers.clone();
                let possible = answers.iter().map(|&answer| self.allows(premise, seen, answer));
                let possible: Vec<bool> = possible.collect::<Result<_, _>>()?;
                let remaining = answers.iter().zip(&possible).filter_map(|(&answer, &is)| is.then_some(answer));
                let term = self.terms.or(remaining);
                possible.contains(&false).then(|| (self.aspects[aspect].claim(&possible), term))
            }
        };
        let is_news = |(claim, _): &(Claim, Term)| current.is_none_or(|current| self.facts[current].claim != *claim);
        Ok(found.filter(is_news).map(|(claim, term)| Fact { aspect, side, claim, term, premise, seen: seen.to_vec() }))
    }

    /// The tightest bound on a number that must be present, by bisection, with its term.
    fn bound(
        &mut self,
        premise: usize,
        seen: &[usize],
        (present, number): (Term, Term),
        side: Side,
        current: Option<usize>,
    ) -> Result<Option<(IBig, Term)>, Stop> {
        let absent = self.terms.not(present);
        if self.allows(premise, seen, absent)? {
            return Ok(None);
        }
        // An upper bound is a lower bound on the negated number, so `sign` turns values into that view and back.
        let sign = IBig::from(if side == Side::Low { 1 } else { -1 });
        let at_least = |terms: &mut Terms, bound: &IBig| {
            let bound = terms.int(bound * &sign);
            if side == Side::Low { terms.le(bound, number) } else { terms.le(number, bound) }
        };
        let Range { lo: least, hi: most } = self.terms.range(number);
        let (mut proved, mut reachable) =
            if side == Side::Low { (least.clone(), most.clone()) } else { (-most, -least) };
        if let Some(
            Claim::AtLeast(Value::Int(known) | Value::Duration(known))
            | Claim::AtMost(Value::Int(known) | Value::Duration(known)),
        ) = current.map(|fact| &self.facts[fact].claim)
        {
            proved = known * &sign;
        }
        let before = proved.clone();
        let mut trial = &proved + IBig::ONE;
        while proved < reachable {
            let holds = at_least(self.terms, &trial);
            let fails = self.terms.not(holds);
            let is_bound = !self.allows(premise, seen, fails)?;
            let was_landmark = is_bound && self.landmarks.contains(&trial);
            if is_bound {
                proved = trial
            } else {
                reachable = trial - IBig::ONE
            }
            let next = &proved + IBig::ONE;
            let between: Vec<&IBig> = self.landmarks.range(&next..).take_while(|&n| *n <= reachable).collect();
            trial = match between.get(between.len() / 2) {
                Some(&landmark) => landmark.clone(),
                None if was_landmark || self.landmarks.contains(&(&proved - IBig::ONE)) => next,
                None => (next + &reachable + IBig::ONE) >> 1,
            };
        }
        if proved == before {
            return Ok(None);
        }
        let holds = at_least(self.terms, &proved);
        Ok(Some((proved * &sign, self.terms.and([present, holds]))))
    }

    /// A minimal part of `facts` that still rules out `extra` with the premise. Later facts are dropped first.
    fn needed(&mut self, premise: usize, mut facts: Vec<usize>, extra: Term) -> Result<Vec<usize>, Stop> {
        for position in (0..facts.len()).rev() {
            let fact = facts.remove(position);
            if self.allows(premise, &facts, extra)? {
                facts.insert(position, fact);
            }
        }
        Ok(facts)
    }

    /// Ends at a premise that the `seen` facts contradict, if possible as two claims about one value.
    fn end_at(mut self, premise: usize, seen: Vec<usize>) -> Result<(Vec<Step>, Ending), Stop> {
        let needed = self.needed(premise, seen, Term::TRUE)?;
        let mut candidates = needed.clone();
        // A clash over a value reads better than one over which resource something is.
        let is_about_identity = |fact: &Fact| match &fact.claim {
            Claim::OneOf(values, _) => matches!(values[0], Value::Ref(_)),
            claim => matches!(claim, Claim::SameAs(..)),
        };
        candidates.sort_by_key(|&fact| (is_about_identity(&self.facts[fact]), std::cmp::Reverse(fact)));
        for earlier in candidates {
            let Fact { aspect, side, term, .. } = self.facts[earlier];
            let others: Vec<usize> = needed.iter().copied().filter(|&fact| fact != earlier).collect();
            let opposite = match side {
                Side::Answers => Side::Answers,
                Side::Low => Side::High,
                Side::High => Side::Low,
            };
            let Some(last) = self.forced(premise, &others, aspect, opposite, None)? else { continue };
            let both = self.terms.and([last.term, term]);
            if problem::solve(self.terms, &[both], self.budget)?.is_none() {
                self.facts.push(last);
                let (steps, order) = self.steps_behind(vec![earlier, self.facts.len() - 1])?;
                return Ok((steps, Ending::Clash(order.binary_search(&earlier).unwrap_or_default())));
            }
        }
        let failing = [&self.premises[premise]];
        let ending = Ending::NoValues(cites_of(failing), paths_of(failing));
        Ok((self.steps_behind(needed)?.0, ending))
    }

    /// Ends with the premises that still cannot hold once the facts are taken as known.
    fn end_without_clash(mut self) -> Result<(Vec<Step>, Ending), Stop> {
        // A fact that one premise gives by itself only repeats that premise.
        let derived: Vec<usize> = (0..self.facts.len()).filter(|&fact| !self.facts[fact].seen.is_empty()).collect();
        let mut used = Vec::new();
        let mut remaining: Vec<&Premise> = self.premises.iter().collect();
        if !derived.is_empty() {
            let facts = derived.iter().map(|&fact| self.facts[fact].term);
            let members: Vec<Term> = facts.chain(self.premises.iter().map(|premise| premise.term)).collect();
            if let Some(found) = problem::minimal_members(self.terms, &self.domain, &members, self.budget)? {
                let (facts, premises): (Vec<_>, Vec<_>) =
                    finished(found, self.budget)?.into_iter().partition(|&i| i < derived.len());
                if !premises.is_empty() {
                    used = facts.into_iter().map(|i| derived[i]).collect();
                    remaining = premises.into_iter().map(|i| &self.premises[i - derived.len()]).collect();
                }
            }
        }
        let ending = Ending::NoValues(cites_of(remaining.iter().copied()), paths_of(remaining));
        Ok((self.steps_behind(used)?.0, ending))
    }

    /// The facts that `pending` rest on, themselves included: as steps, and as the numbers that they had here.
    fn steps_behind(&mut self, mut pending: Vec<usize>) -> Result<(Vec<Step>, Vec<usize>), Stop> {
        let mut given = std::collections::BTreeMap::new();
        while let Some(index) = pending.pop() {
            if let std::collections::btree_map::Entry::Vacant(entry) = given.entry(index) {
                let Fact { premise, term, ref seen, .. } = self.facts[index];
                let (seen, denial) = (seen.clone(), self.terms.not(term));
                pending.extend(entry.insert(self.needed(premise, seen, denial)?).iter());
            }
        }
        let order: Vec<usize> = given.keys().copied().collect();
        let step = |(&index, given): (&usize, &Vec<usize>)| {
            let fact: &Fact = &self.facts[index];
            Step {
                subject: self.aspects[fact.aspect].subject.clone(),
                claim: fact.claim.clone(),
                cite: self.premises[fact.premise].cite,
                given: given.iter().filter_map(|fact| order.binary_search(fact).ok()).collect(),
            }
        };
        Ok((given.iter().map(step).collect(), order))
    }
}
