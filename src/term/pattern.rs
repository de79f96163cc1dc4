//! The tests that a string can be put to.

use std::io;
use std::sync::Arc;

use super::Regex;
use super::smtlib::string_literal;

/// A set of strings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Those that start with this.
    Prefix(String),
    /// Those that end with this.
    Suffix(String),
    /// Those that contain this.
    Contains(String),
    /// Those strictly less than this, by code point.
    Below(String),
    /// Those in this language.
    Regex(Arc<Regex>),
}

impl Pattern {
    /// Whether `text` is in the set.
    pub fn is_match(&self, text: &str) -> bool {
        match self {
            Self::Prefix(prefix) => text.starts_with(prefix),
            Self::Suffix(suffix) => text.ends_with(suffix),
            Self::Contains(part) => text.contains(part),
            Self::Below(bound) => text < bound.as_str(),
            Self::Regex(regex) => regex.is_match(text),
        }
    }

    /// The SMT-LIB formula that tests `subject`, itself in SMT-LIB.
    pub(super) fn smtlib(&self, subject: &str) -> io::Result<String> {
        Ok(match self {
            Self::Prefix(prefix) => format!("(str.prefixof {} {subject})", string_literal(prefix)?),
            Self::Suffix(suffix) => format!("(str.suffixof {} {subject})", string_literal(suffix)?),
            Self::Contains(part) => format!("(str.contains {subject} {})", string_literal(part)?),
            Self::Below(bound) => format!("(str.< {subject} {})", string_literal(bound)?),
            Self::Regex(regex) => format!("(str.in_re {subject} {})", regex.smtlib()?),
        })
    }
}
