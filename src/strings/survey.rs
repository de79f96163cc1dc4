//! What the roots ask about each string, and which variables must be encoded together.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::merge::{self, Merged};
use super::predicate::{Predicate, Predicates};
use crate::budget::{Budget, Stop};
use crate::term::{Op, Sort, Term, Terms};

/// Something asked of one string. Asked of a choice, it is asked of each case, which keeps the cases apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Question {
    Passes(Predicate),
    /// Whether it is this constant.
    Is(Term),
    /// Whether its length is at most this.
    AtMost(usize),
    Length,
    /// Its code in the group with this number.
    Code(usize),
}

/// How the twin of a term is made.
pub enum Step {
    /// By the same operation, from the twins of its arguments.
    Rebuild,
    Merged(Merged),
    Ask(Term, Question),
    /// Whether the length of this string is this number.
    HasLength(Term, usize),
    /// By comparing the codes of its two arguments.
    Compare,
}

/// Variables that can be compared with each other, and all that is asked of any of them. Each list is in order.
#[derive(Default)]
pub struct Group {
    pub variables: Vec<Term>,
    pub tests: Vec<Predicate>,
    pub constants: Vec<Term>,
    /// The bounds that lengths are compared with.
    pub cuts: Vec<usize>,
    /// Whether lengths are also used in other ways, so that every length differs from every other.
    pub measured: bool,
}

pub struct Survey {
    pub predicates: Predicates,
    /// The terms that need a twin, oldest first.
    pub steps: Vec<(Term, Step)>,
    pub groups: Vec<Group>,
    /// The group of each variable, and of each choice that is compared.
    pub group_of: FxHashMap<Term, usize>,
}

impl Survey {
    /// `None` if `roots` have no strings.
    pub fn of(terms: &mut Terms, roots: &[Term], budget: &Budget) -> Result<Option<Self>, Stop> {
        let (stringy, has_strings) = terms_with_strings(terms, roots);
        if stringy.is_empty() {
            return Ok(None);
        }
        let mut predicates = Predicates::default();
        let mut merged = merge::merge(terms, roots, &stringy, &has_strings, &mut predicates);

        let mut walk = Walk { terms, needed: vec![false; has_strings.len()], asked: FxHashSet::default() };
        walk.need(roots);
        let (mut steps, mut links) = (Vec::new(), Links::default());
        for (count, &term) in stringy.iter().rev().enumerate() {
            if count % 1024 == 0 {
                budget.check()?;
            }
            if !walk.needed[term.index()] {
                continue;
            }
            if terms.sort(term) == Sort::String {
                walk.need(terms.args(term));
                continue;
            }
            let step = merged.remove(&term).map_or_else(|| step_for(terms, term), Step::Merged);
            match step {
                Step::Rebuild => walk.need(terms.args(term)),
                Step::Merged(Merged::Test(test)) => {
                    walk.ask(test.subject, Question::Passes(predicates.positive(test.predicate)))
                }
                Step::Merged(Merged::Junction(ref tests, ref others)) => {
                    tests
                        .iter()
                        .for_each(|test| walk.ask(test.subject, Question::Passes(predicates.positive(test.predicate))));
                    walk.need(others);
                }
                Step::Ask(subject, question) => walk.ask(subject, question),
                Step::HasLength(subject, length) => {
                    (length.saturating_sub(1)..=length).for_each(|cut| walk.ask(subject, Question::AtMost(cut)));
                }
                Step::Compare => {
                    walk.need(terms.args(term));
                    links.compare(terms, terms.args(term)[0], terms.args(term)[1]);
                }
            }
            steps.push((term, step));
        }
        steps.reverse();

        let mut survey = Self { predicates, steps, groups: Vec::new(), group_of: FxHashMap::default() };
        survey.form_groups(terms, &stringy, links, walk.asked);
        Ok(Some(survey))
    }

    fn form_groups(&mut self, terms: &Terms, stringy: &[Term], mut links: Links, asked: FxHashSet<(Term, Question)>) {
        for &term in stringy {
            if terms.is_var(term) || links.parents.contains_key(&term) {
                let number = *self.group_of.entry(links.leader(term)).or_insert(self.groups.len());
                self.groups.resize_with(self.groups.len().max(number + 1), Group::default);
                self.group_of.insert(term, number);
                let group = &mut self.groups[number];
                group.variables.extend(terms.is_var(term).then_some(term));
                group.constants.extend(cases(terms, term).iter().filter(|&&case| terms.is_constant(case)));
            }
        }
        for (variable, question) in asked.into_iter().filter(|&(subject, _)| terms.is_var(subject)) {
            let group = &mut self.groups[self.group_of[&variable]];
            match question {
                Question::Passes(predicate) => group.tests.push(predicate),
                Question::Is(constant) => group.constants.push(constant),
                Question::AtMost(cut) => group.cuts.push(cut),
                Question::Length => group.measured = true,
                Question::Code(_) => unreachable!("groups are not numbered before this"),
            }
        }
        for group in &mut self.groups {
            make_set(&mut group.tests);
            make_set(&mut group.constants);
            make_set(&mut group.cuts);
        }
    }
}

pub fn make_set<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}

/// The strings that a choice is among. A variable or constant has none.
pub fn cases(terms: &Terms, string: Term) -> &[Term] {
    terms.args(string).get(1..).unwrap_or_default()
}

/// The terms under `roots` that have a string in them, oldest first, and the same as a table.
fn terms_with_strings(terms: &Terms, roots: &[Term]) -> (Vec<Term>, Vec<bool>) {
    let (mut seen, mut has_strings) = (vec![false; terms.len()], vec![false; terms.len()]);
    let (mut cone, mut stack) = (Vec::new(), roots.to_vec());
    while let Some(term) = stack.pop() {
        if !std::mem::replace(&mut seen[term.index()], true) {
            cone.push(term);
            stack.extend(terms.args(term));
        }
    }
    let first_string = cone.iter().copied().filter(|&term| terms.sort(term) == Sort::String).min();
    cone.retain(|&term| first_string.is_some_and(|first| first <= term));
    cone.sort_unstable();
    cone.retain(|&term| {
        let has = terms.sort(term) == Sort::String || terms.args(term).iter().any(|arg| has_strings[arg.index()]);
        has_strings[term.index()] = has;
        has
    });
    (cone, has_strings)
}

fn step_for(terms: &Terms, term: Term) -> Step {
    let bounded_length = |length: Term, bound: Term| {
        let bound = usize::try_from(terms.as_int(bound)?).ok()?;
        (terms.op(length) == Op::Length).then(|| (terms.args(length)[0], bound))
    };
    match (terms.op(term), terms.args(term)) {
        (Op::Length, &[subject]) => Step::Ask(subject, Question::Length),
        (Op::Eq, &[subject, constant]) if terms.as_str(constant).is_some() => {
            Step::Ask(subject, Question::Is(constant))
        }
        (Op::Eq, &[a, _]) if terms.sort(a) == Sort::String => Step::Compare,
        (Op::Eq, &[a, b]) if let Some((subject, length)) = bounded_length(a, b) => Step::HasLength(subject, length),
        (Op::Le, &[a, b]) if let Some((subject, cut)) = bounded_length(a, b) => {
            Step::Ask(subject, Question::AtMost(cut))
        }
        _ => Step::Rebuild,
    }
}

/// The walk from the roots down.
struct Walk<'a> {
    terms: &'a Terms,
    needed: Vec<bool>,
    asked: FxHashSet<(Term, Question)>,
}

impl Walk<'_> {
    fn need(&mut self, terms: &[Term]) {
        terms.iter().for_each(|term| self.needed[term.index()] = true);
    }

    fn ask(&mut self, subject: Term, question: Question) {
        self.need(&[subject]);
        let mut stack = vec![subject];
        while let Some(string) = stack.pop() {
            if !self.terms.is_constant(string) && self.asked.insert((string, question)) {
                stack.extend(cases(self.terms, string));
            }
        }
    }
}

/// A union-find over the strings that are compared. Constants link nothing.
#[derive(Default)]
struct Links {
    parents: FxHashMap<Term, Term>,
}

impl Links {
    fn compare(&mut self, terms: &Terms, a: Term, b: Term) {
        // `a` comes off first, so that it is never given a parent before its cases are seen.
        let mut stack = vec![b, a];
        while let Some(string) = stack.pop() {
            if let Entry::Vacant(unseen) = self.parents.entry(string) {
                unseen.insert(string);
                stack.extend(cases(terms, string).iter().filter(|&&case| !terms.is_constant(case)));
            }
            let (x, y) = (self.leader(a), self.leader(string));
            self.parents.insert(x.max(y), x.min(y));
        }
    }

    fn leader(&mut self, mut string: Term) -> Term {
        while let Some(&parent) = self.parents.get(&string).filter(|&&parent| parent != string) {
            let above = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(string, above);
            string = above;
        }
        string
    }
}
