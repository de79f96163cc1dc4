//! Regular languages over ranges of characters, with complement, and their derivatives.
//!
//! The derivative of a language by a character is what may follow that character (Brzozowski, 1964). Unions are kept
//! as flat sorted sets, so a language has finitely many derivatives, and they serve as the states of an automaton.

use std::rc::Rc;

use super::Numbered;
use super::alphabet::{self, ANY, Chars};
use crate::term::{Pattern, Regex};

/// A language of one [`Languages`] arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Language(u32);

impl Language {
    const NOTHING: Self = Self(0);
    const EMPTY_STRING: Self = Self(1);
    const ANY_CHARACTER: Self = Self(2);
    const EVERYTHING: Self = Self(3);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    EmptyString,
    OneOf(Chars),
    Concat(Language, Language),
    Star(Language),
    Union(Rc<[Language]>),
    Complement(Language),
}

/// The derivatives of a language, in order. Characters that are left out lead nowhere.
type Edges = Rc<[(Chars, Language)]>;

pub struct Languages {
    nodes: Numbered<Node>,
    has_empty_string: Vec<bool>,
    edges: Vec<Option<Edges>>,
    /// Steps taken so far, for callers that set a limit.
    pub work: usize,
}

impl Default for Languages {
    fn default() -> Self {
        let mut arena = Self { nodes: Numbered::default(), has_empty_string: Vec::new(), edges: Vec::new(), work: 0 };
        let any_string = Node::Star(Language::ANY_CHARACTER);
        for node in [Node::Union(Rc::new([])), Node::EmptyString, Node::OneOf(ANY), any_string] {
            arena.intern(node);
        }
        arena
    }
}

impl Languages {
    pub fn pattern(&mut self, pattern: &Pattern) -> Language {
        match pattern {
            Pattern::Prefix(text) => self.text_then(text, Language::EVERYTHING),
            Pattern::Suffix(text) => {
                let end = self.text_then(text, Language::EMPTY_STRING);
                self.concat(Language::EVERYTHING, end)
            }
            Pattern::Contains(text) => {
                let end = self.text_then(text, Language::EVERYTHING);
                self.concat(Language::EVERYTHING, end)
            }
            // A string is below `c` + `rest` if it is empty, starts below `c`, or is `c` and something below `rest`.
            Pattern::Below(text) => text.chars().rev().fold(Language::NOTHING, |below_rest, c| {
                let lower = (c as u32).checked_sub(1).map(|last| self.one_of_then((0, last), Language::EVERYTHING));
                let level = self.one_of_then(alphabet::span(c, c), below_rest);
                self.union([Language::EMPTY_STRING, level].into_iter().chain(lower).collect())
            }),
            Pattern::Regex(regex) => self.regex_then(regex, Language::EMPTY_STRING),
        }
    }

    fn regex_then(&mut self, regex: &Regex, rest: Language) -> Language {
        let mut alone = |regex| self.regex_then(regex, Language::EMPTY_STRING);
        let first = match regex {
            Regex::Literal(text) => return self.text_then(text, rest),
            Regex::Range(low, high) => return self.one_of_then(alphabet::span(*low, *high), rest),
            Regex::Concat(parts) => return parts.iter().rev().fold(rest, |rest, part| self.regex_then(part, rest)),
            Regex::Union(parts) => {
                let parts = parts.iter().map(alone).collect();
                self.union(parts)
            }
            Regex::Intersection(parts) => {
                let parts: Vec<Language> = parts.iter().map(alone).collect();
                let outside = parts.into_iter().map(|part| self.complement(part)).collect();
                let outside = self.union(outside);
                self.complement(outside)
            }
            Regex::Complement(inner) => {
                let inner = alone(inner);
                self.complement(inner)
            }
            Regex::Repeat(inner, least, most) => {
                let mut inner = alone(inner);
                // Copies that can be empty would make each derivative look past all of them.
                let is_optional = self.has_empty_string(inner);
                if is_optional {
                    let outside = vec![self.complement(inner), Language::EMPTY_STRING];
                    let outside = self.union(outside);
                    inner = self.complement(outside);
                }
                let least = if is_optional { 0 } else { *least };
                let more = match most {
                    None => self.intern(Node::Star(inner)),
                    Some(most) => (least..*most).fold(Language::EMPTY_STRING, |fewer, _| {
                        let one_more = self.concat(inner, fewer);
                        self.union(vec![Language::EMPTY_STRING, one_more])
                    }),
                };
                (0..least).fold(more, |later, _| self.concat(inner, later))
            }
        };
        self.concat(first, rest)
    }

    pub fn complement(&mut self, language: Language) -> Language {
        match (language, &self.nodes[language.0 as usize]) {
            (Language::NOTHING, _) => Language::EVERYTHING,
            (Language::EVERYTHING, _) => Language::NOTHING,
            (_, &Node::Complement(inner)) => inner,
            _ => self.intern(Node::Complement(language)),
        }
    }

    /// `.*a | .*b  =>  .*(a | b)`, so that the states of a long list of words do not each hold the whole list.
    pub fn factored_union(&mut self, members: Vec<Language>) -> Language {
        let (mut others, mut ends) = (Vec::new(), Vec::new());
        for member in members {
            match self.nodes[member.0 as usize] {
                Node::Concat(Language::EVERYTHING, end) => ends.push(end),
                _ => others.push(member),
            }
        }
        let ends = self.union(ends);
        others.push(self.concat(Language::EVERYTHING, ends));
        self.union(others)
    }

    pub fn has_empty_string(&self, language: Language) -> bool {
        self.has_empty_string[language.0 as usize]
    }

    pub fn edges(&mut self, language: Language) -> Edges {
        if let Some(edges) = &self.edges[language.0 as usize] {
            return Rc::clone(edges);
        }
        let mut parts = Vec::new();
        let node = self.nodes[language.0 as usize].clone();
        match node {
            Node::EmptyString => {}
            Node::OneOf(chars) => parts.push((chars, Language::EMPTY_STRING)),
            Node::Concat(first, rest) => {
                parts = self.edges_then(first, rest);
                if self.has_empty_string(first) {
                    parts.extend_from_slice(&self.edges(rest));
                }
            }
            Node::Star(inner) => parts = self.edges_then(inner, language),
            Node::Union(ref members) => members.iter().for_each(|&member| parts.extend_from_slice(&self.edges(member))),
            Node::Complement(inner) => parts.extend_from_slice(&self.edges(inner)),
        }
        let mut edges = Vec::new();
        for (chars, targets) in alphabet::partition(&parts) {
            let any = self.union(targets);
            let target = if matches!(node, Node::Complement(_)) { self.complement(any) } else { any };
            if target != Language::NOTHING {
                alphabet::push_edge(&mut edges, chars, target);
            }
        }
        Rc::clone(self.edges[language.0 as usize].insert(edges.into()))
    }

    fn edges_then(&mut self, first: Language, rest: Language) -> Vec<(Chars, Language)> {
        self.edges(first).iter().map(|&(chars, target)| (chars, self.concat(target, rest))).collect()
    }

    fn text_then(&mut self, text: &str, rest: Language) -> Language {
        text.chars().rev().fold(rest, |rest, c| self.one_of_then(alphabet::span(c, c), rest))
    }

    fn one_of_then(&mut self, chars: Chars, rest: Language) -> Language {
        let first = self.intern(Node::OneOf(chars));
        self.concat(first, rest)
    }

    fn concat(&mut self, first: Language, rest: Language) -> Language {
        match (first, rest) {
            (Language::NOTHING, _) | (_, Language::NOTHING) => Language::NOTHING,
            (Language::EMPTY_STRING, only) | (only, Language::EMPTY_STRING) => only,
            (Language::EVERYTHING, Language::EVERYTHING) => Language::EVERYTHING,
            _ => self.intern(Node::Concat(first, rest)),
        }
    }

    fn union(&mut self, members: Vec<Language>) -> Language {
        let mut flat = Vec::with_capacity(members.len());
        for member in members {
            match &self.nodes[member.0 as usize] {
                _ if member == Language::EVERYTHING => return member,
                Node::Union(inner) => flat.extend_from_slice(inner),
                _ => flat.push(member),
            }
        }
        self.work += flat.len() + 1;
        flat.sort_unstable();
        flat.dedup();
        match *flat {
            [] => Language::NOTHING,
            [only] => only,
            _ => self.intern(Node::Union(flat.into())),
        }
    }

    fn intern(&mut self, node: Node) -> Language {
        let (id, is_new) = self.nodes.insert_full(node);
        if is_new {
            self.has_empty_string.push(match self.nodes[id] {
                Node::EmptyString | Node::Star(_) => true,
                Node::OneOf(_) => false,
                Node::Concat(first, rest) => self.has_empty_string(first) && self.has_empty_string(rest),
                Node::Union(ref members) => members.iter().any(|&member| self.has_empty_string(member)),
                Node::Complement(inner) => !self.has_empty_string(inner),
            });
            self.edges.push(None);
        }
        Language(id as u32)
    }
}
