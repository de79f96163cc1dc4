//! Chooses the kind of code for each group, and keeps the whole within its limit.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::LowerError;
use super::automaton::Automaton;
use super::classes::{Cells, Classes, Sizes};
use super::examples::Examples;
use super::language::{Language, Languages};
use super::predicate::Predicate;
use super::spelling::{Layout, Spelling, Vocabulary};
use super::survey::{Group, Survey};
use crate::budget::{Budget, Stop};
use crate::term::{Term, Terms};

/// The most terms that all codes may take, beyond [`TERMS_PER_VARIABLE`] each.
pub const MAX_TERMS: usize = 8_000_000;
const TERMS_PER_VARIABLE: usize = 200;

/// The steps that an automaton may take: at least the first, and up to the second where spelling would be costly.
pub const PATIENCE: (usize, usize) = (300_000, 20_000_000);
/// Beyond those, since any automaton has about one state for each character of its patterns.
const STEPS_PER_CHARACTER: usize = 200;

#[derive(Debug)]
pub enum Encoding {
    Classes(Classes),
    Spelling(Spelling),
}

impl Encoding {
    pub fn decode(&self, codes: &[Vec<usize>], examples: &mut Examples) -> Vec<Option<String>> {
        match self {
            Self::Classes(classes) => classes.decode(codes, examples),
            Self::Spelling(spelling) => codes.iter().map(|code| Some(spelling.decode(code))).collect(),
        }
    }
}

/// What groups with the same tests share.
struct Shared {
    vocabulary: Rc<Vocabulary>,
    /// How many variables have these tests.
    variables: usize,
    /// Unset until it is tried, and then `None` if it was too large.
    automaton: Option<Option<Rc<Automaton>>>,
    cells: FxHashMap<(Sizes, u32), Option<Rc<Cells>>>,
}

/// An encoding for each group. With no `patience`, each group that has a variable is spelt.
pub fn choose(
    terms: &Terms,
    survey: &Survey,
    patience: Option<(usize, usize)>,
    budget: &Budget,
) -> Result<Vec<Encoding>, LowerError> {
    let mut shared = FxHashMap::<&[Predicate], Shared>::default();
    for group in &survey.groups {
        let shared = shared.entry(&group.tests).or_insert_with(|| Shared {
            vocabulary: Rc::new(Vocabulary::of(terms, &survey.predicates, &group.tests)),
            variables: 0,
            automaton: None,
            cells: FxHashMap::default(),
        });
        shared.variables += group.variables.len();
    }
    let mut analyst =
        Analyst { terms, survey, budget, languages: Languages::default(), known: FxHashMap::default(), failures: 0 };
    let mut room = MAX_TERMS + TERMS_PER_VARIABLE * shared.values().map(|shared| shared.variables).sum::<usize>();
    let mut encodings = Vec::with_capacity(survey.groups.len());
    for group in &survey.groups {
        let shared = shared.get_mut(&group.tests[..]).expect("every group was entered");
        let layout = Layout::of(terms, group, &shared.vocabulary);
        let must_classify = shared.vocabulary.has_regex;
        let cells = match patience {
            _ if must_classify => analyst.cells(group, shared, PATIENCE.1)?,
            Some((least, most)) => {
                let steps = layout.cost.saturating_mul(4 * shared.variables).clamp(least, most);
                analyst.cells(group, shared, steps)?
            }
            None => None,
        };
        // Classes make for easier proofs and better witnesses, which is worth some size.
        let (cost, encoding) = match cells.map(|cells| (cells.cost(), cells)) {
            Some((cost, cells)) if cost <= 4 * layout.cost || must_classify => {
                (cost, Encoding::Classes(Classes::new(terms, group, cells)))
            }
            None if must_classify => return Err(too_complex(group, shared)),
            _ => {
                let spelling = Spelling::new(terms, group, Rc::clone(&shared.vocabulary), layout);
                let cost = if spelling.has_fillers_for(group.variables.len()) { layout.cost } else { usize::MAX };
                (cost, Encoding::Spelling(spelling))
            }
        };
        room =
            room.checked_sub(cost.saturating_mul(group.variables.len())).ok_or_else(|| too_complex(group, shared))?;
        encodings.push(encoding);
    }
    Ok(encodings)
}

fn too_complex(group: &Group, shared: &Shared) -> LowerError {
    let variable = group.variables.first().copied().unwrap_or(Term::FALSE);
    LowerError::TooComplex { variable, patterns: shared.vocabulary.patterns.len() }
}

struct Analyst<'a> {
    terms: &'a Terms,
    survey: &'a Survey,
    budget: &'a Budget,
    languages: Languages,
    known: FxHashMap<Predicate, Language>,
    /// How many automata were too large. Each halves the steps that later ones get, so that few are wasted in all.
    failures: u32,
}

impl Analyst<'_> {
    fn cells(&mut self, group: &Group, shared: &mut Shared, steps: usize) -> Result<Option<Rc<Cells>>, Stop> {
        let limit = (steps + STEPS_PER_CHARACTER * shared.vocabulary.characters) >> self.failures.min(4);
        if shared.automaton.is_none() {
            let Self { terms, survey, languages, known, .. } = self;
            let tests: Vec<Language> =
                group.tests.iter().map(|&test| survey.predicates.language(terms, test, languages, known)).collect();
            let automaton = Automaton::new(languages, &tests, limit, self.budget)?;
            self.failures += u32::from(automaton.is_none());
            shared.automaton = Some(automaton.map(Rc::new));
        }
        let Some(Some(automaton)) = &shared.automaton else { return Ok(None) };
        // No cell needs more strings than the group has. Rounding up lets groups of like size share the count.
        let cap = (group.variables.len() + group.constants.len()).next_power_of_two() as u32;
        let key = (Sizes::of(group), cap);
        if let Some(cells) = shared.cells.get(&key) {
            return Ok(cells.clone());
        }
        let cells = automaton.census(cap, limit, self.budget)?.map(|census| {
            Rc::new(Cells::new(Rc::clone(automaton), Rc::clone(&shared.vocabulary.named), key.0.clone(), &census, cap))
        });
        shared.cells.insert(key, cells.clone());
        Ok(cells)
    }
}
