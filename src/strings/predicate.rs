//! Boolean combinations of patterns, each a single test on one string.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Numbered;
use super::language::{Language, Languages};
use crate::term::{PatternId, Terms};

/// Predicates are walked by recursion and as trees, so those past these limits are not combined further.
const MAX_DEPTH: u32 = 32;
const MAX_SIZE: usize = 1 << 16;

/// A predicate of one [`Predicates`] arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Predicate(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Matches(PatternId),
    Not(Predicate),
    Any(Vec<Predicate>),
}

#[derive(Default)]
pub struct Predicates {
    forms: Numbered<Form>,
    /// The depth and size of each, as a tree.
    extents: Vec<(u32, usize)>,
}

impl Predicates {
    pub fn matches(&mut self, pattern: PatternId) -> Predicate {
        self.intern(Form::Matches(pattern))
    }

    pub fn not(&mut self, predicate: Predicate) -> Predicate {
        match *self.form(predicate) {
            Form::Not(inner) => inner,
            _ => self.intern(Form::Not(predicate)),
        }
    }

    /// `predicate` without its outer negation. Automata drop a test once it must fail, so tests that mostly fail are
    /// far cheaper than their opposites.
    pub fn positive(&self, predicate: Predicate) -> Predicate {
        match *self.form(predicate) {
            Form::Not(inner) => inner,
            _ => predicate,
        }
    }

    pub fn any(&mut self, mut members: Vec<Predicate>) -> Predicate {
        members.sort_unstable();
        members.dedup();
        if let [only] = *members { only } else { self.intern(Form::Any(members)) }
    }

    pub fn form(&self, predicate: Predicate) -> &Form {
        &self.forms[predicate.0 as usize]
    }

    pub fn size(&self, predicate: Predicate) -> usize {
        self.extents[predicate.0 as usize].1
    }

    pub fn can_grow(&self, predicate: Predicate) -> bool {
        let (depth, size) = self.extents[predicate.0 as usize];
        depth < MAX_DEPTH && size < MAX_SIZE
    }

    pub fn holds(&self, terms: &Terms, predicate: Predicate, text: &str) -> bool {
        match self.form(predicate) {
            Form::Matches(pattern) => terms.pattern(*pattern).is_match(text),
            Form::Not(inner) => !self.holds(terms, *inner, text),
            Form::Any(members) => members.iter().any(|&member| self.holds(terms, member, text)),
        }
    }

    /// The patterns that `predicates` are made of, in order.
    pub fn patterns(&self, predicates: &[Predicate]) -> Vec<PatternId> {
        let (mut patterns, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), predicates.to_vec());
        while let Some(predicate) = stack.pop() {
            match self.form(predicate) {
                _ if !seen.insert(predicate) => {}
                Form::Matches(pattern) => patterns.push(*pattern),
                Form::Not(inner) => stack.push(*inner),
                Form::Any(members) => stack.extend(members),
            }
        }
        patterns.sort_unstable();
        patterns
    }

    /// The strings that satisfy `predicate`.
    pub fn language(
        &self,
        terms: &Terms,
        predicate: Predicate,
        languages: &mut Languages,
        known: &mut FxHashMap<Predicate, Language>,
    ) -> Language {
        if let Some(&language) = known.get(&predicate) {
            return language;
        }
        let language = match self.form(predicate) {
            Form::Matches(pattern) => languages.pattern(terms.pattern(*pattern)),
            Form::Not(inner) => {
                let inner = self.language(terms, *inner, languages, known);
                languages.complement(inner)
            }
            Form::Any(members) => {
                let members = members.iter().map(|&member| self.language(terms, member, languages, known)).collect();
                languages.factored_union(members)
            }
        };
        known.insert(predicate, language);
        language
    }

    fn intern(&mut self, form: Form) -> Predicate {
        let (id, is_new) = self.forms.insert_full(form);
        if is_new {
            let members = match &self.forms[id] {
                Form::Matches(_) => &[][..],
                Form::Not(inner) => std::slice::from_ref(inner),
                Form::Any(members) => members,
            };
            let extents = members.iter().map(|member| self.extents[member.0 as usize]);
            let extent = extents.fold((0, 1), |(depth, size), inner| (depth.max(inner.0 + 1), size + inner.1));
            self.extents.push(extent);
        }
        Predicate(id as u32)
    }
}
