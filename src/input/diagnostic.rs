//! Errors in the user's input.

use super::Span;

/// One thing wrong with the input: where, why, and what to write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// One lower-case line, with the user's own text in backticks.
    pub message: String,
    /// The text to underline, unless the error concerns no one place.
    pub span: Option<Span>,
    /// The fix.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error about `span`.
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: Some(span), help: None }
    }

    /// An error about the input as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: None, help: None }
    }

    /// This error with its fix.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
