//! Regular expressions with intersection and complement, as SMT-LIB has them.

use std::collections::BTreeSet;
use std::io;

use rustc_hash::FxHashMap;

use super::smtlib::string_literal;

/// A regular language. Walks recurse, so front ends bound the depth.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Regex {
    /// This one string.
    Literal(String),
    /// Any one character from the first to the second, which is not smaller.
    Range(char, char),
    /// A string of each in turn.
    Concat(Vec<Regex>),
    /// The strings of any; with no members, nothing.
    Union(Vec<Regex>),
    /// The strings of all.
    Intersection(Vec<Regex>),
    /// All other strings.
    Complement(Box<Regex>),
    /// From this many copies up to that many, or any number.
    Repeat(Box<Regex>, u32, Option<u32>),
}

type Places = BTreeSet<usize>;

impl Regex {
    /// Whether `text` is in the language. This follows the definitions and builds no automaton, so that it can check
    /// the code that does.
    pub fn is_match(&self, text: &str) -> bool {
        let text: Vec<char> = text.chars().collect();
        Matcher { text: &text, known: FxHashMap::default() }.ends(self, &[0].into(), 0).contains(&text.len())
    }

    /// How many parts it has once each repeat is written out.
    pub fn size(&self) -> usize {
        match self {
            Self::Literal(word) => word.len().max(1),
            Self::Range(..) => 1,
            Self::Concat(parts) | Self::Union(parts) | Self::Intersection(parts) => {
                parts.iter().map(Self::size).fold(1, usize::saturating_add)
            }
            Self::Complement(inner) => inner.size().saturating_add(1),
            Self::Repeat(inner, least, most) => {
                let copies = most.map_or(*least as usize + 1, |most| most.max(1) as usize);
                inner.size().saturating_mul(copies).saturating_add(1)
            }
        }
    }

    pub(super) fn smtlib(&self) -> io::Result<String> {
        let all = |name: &str, unit: &str, parts: &[Regex]| -> io::Result<String> {
            let parts: Vec<String> = parts.iter().map(Self::smtlib).collect::<io::Result<_>>()?;
            Ok(format!("({name} {unit} {unit} {})", parts.join(" ")))
        };
        match self {
            Self::Literal(word) => Ok(format!("(str.to_re {})", string_literal(word)?)),
            Self::Range(low, high) => {
                let [low, high] = [*low, *high.min(&'\u{2FFFF}')].map(|end| string_literal(&end.to_string()));
                Ok(format!("(re.range {} {})", low?, high?))
            }
            Self::Concat(parts) => all("re.++", "(str.to_re \"\")", parts),
            Self::Union(parts) => all("re.union", "re.none", parts),
            Self::Intersection(parts) => all("re.inter", "re.all", parts),
            Self::Complement(inner) => Ok(format!("(re.comp {})", inner.smtlib()?)),
            Self::Repeat(inner, least, Some(most)) => Ok(format!("((_ re.loop {least} {most}) {})", inner.smtlib()?)),
            Self::Repeat(inner, least, None) => {
                Ok(format!("(re.++ ((_ re.^ {least}) {0}) (re.* {0}))", inner.smtlib()?))
            }
        }
    }
}

struct Matcher<'a> {
    text: &'a [char],
    /// What parts gave before. Without it, each level of nested loops would multiply the time.
    known: FxHashMap<(*const Regex, Places), Places>,
}

impl Matcher<'_> {
    /// Where a string of the language can end if it begins at one of `starts`. `loops` parts around it repeat the call.
    fn ends(&mut self, regex: &Regex, starts: &Places, loops: usize) -> Places {
        if loops < 2 || matches!(regex, Regex::Literal(_) | Regex::Range(..)) {
            return self.search(regex, starts, loops);
        }
        let key = (std::ptr::from_ref(regex), starts.clone());
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let ends = self.search(regex, starts, loops);
        self.known.insert(key, ends.clone());
        ends
    }

    fn search(&mut self, regex: &Regex, starts: &Places, loops: usize) -> Places {
        let text = self.text;
        let each = |ends: &mut dyn FnMut(Places, Places) -> Places| -> Places {
            starts.iter().flat_map(|&start| ends([start].into(), (start..=text.len()).collect())).collect()
        };
        match regex {
            Regex::Literal(word) => {
                let word: Vec<char> = word.chars().collect();
                let is_at = |start: &&usize| text[**start..].starts_with(&word);
                starts.iter().filter(is_at).map(|start| start + word.len()).collect()
            }
            Regex::Range(low, high) => {
                let is_in = |start: &&usize| text.get(**start).is_some_and(|c| (low..=high).contains(&c));
                starts.iter().filter(is_in).map(|start| start + 1).collect()
            }
            Regex::Concat(parts) => parts.iter().fold(starts.clone(), |starts, part| self.ends(part, &starts, loops)),
            Regex::Union(parts) => parts.iter().flat_map(|part| self.ends(part, starts, loops)).collect(),
            Regex::Intersection(parts) => {
                each(&mut |start, all| parts.iter().fold(all, |ends, part| &ends & &self.ends(part, &start, loops + 1)))
            }
            Regex::Complement(inner) => each(&mut |start, all| &all - &self.ends(inner, &start, loops + 1)),
            Regex::Repeat(inner, least, most) => {
                // Past one copy for each character, more copies add only empty strings.
                let needed = (*least as usize).min(text.len() + 1);
                let mut ends = (0..needed).fold(starts.clone(), |starts, _| self.ends(inner, &starts, loops + 1));
                let (mut newest, mut copies) = (ends.clone(), *least);
                while !newest.is_empty() && most.is_none_or(|most| copies < most) {
                    newest = &self.ends(inner, &newest, loops + 1) - &ends;
                    ends.extend(&newest);
                    copies = copies.saturating_add(1);
                }
                ends
            }
        }
    }
}
