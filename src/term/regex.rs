//! Regular expressions with intersection and complement, as SMT-LIB has them.

use std::collections::BTreeSet;
use std::io;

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
        self.ends(&text, &[0].into()).contains(&text.len())
    }

    /// Where in `text` a string of the language can end if it begins at one of `starts`.
    fn ends(&self, text: &[char], starts: &Places) -> Places {
        let each = |ends: &dyn Fn(usize, Places) -> Places| -> Places {
            starts.iter().flat_map(|&start| ends(start, (start..=text.len()).collect())).collect()
        };
        match self {
            Self::Literal(word) => {
                let word: Vec<char> = word.chars().collect();
                starts
                    .iter()
                    .filter(|&&start| text[start..].starts_with(&word))
                    .map(|start| start + word.len())
                    .collect()
            }
            Self::Range(low, high) => {
                let is_in = |start: &&usize| text.get(**start).is_some_and(|c| (low..=high).contains(&c));
                starts.iter().filter(is_in).map(|start| start + 1).collect()
            }
            Self::Concat(parts) => parts.iter().fold(starts.clone(), |starts, part| part.ends(text, &starts)),
            Self::Union(parts) => parts.iter().flat_map(|part| part.ends(text, starts)).collect(),
            Self::Intersection(parts) => {
                each(&|start, all| parts.iter().fold(all, |ends, part| &ends & &part.ends(text, &[start].into())))
            }
            Self::Complement(inner) => each(&|start, all| &all - &inner.ends(text, &[start].into())),
            Self::Repeat(inner, least, most) => {
                // Past one copy for each character, more copies add only empty strings.
                let needed = (*least as usize).min(text.len() + 1);
                let mut ends = (0..needed).fold(starts.clone(), |starts, _| inner.ends(text, &starts));
                let (mut newest, mut copies) = (ends.clone(), *least);
                while !newest.is_empty() && most.is_none_or(|most| copies < most) {
                    newest = &inner.ends(text, &newest) - &ends;
                    ends.extend(&newest);
                    copies = copies.saturating_add(1);
                }
                ends
            }
        }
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
            Self::Repeat(inner, least, most) => inner.size().saturating_mul(most.unwrap_or(*least) as usize + 1),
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
