//! Places in a file that is read line by line.

use crate::input::{Diagnostic, FileId, Span};

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub file: FileId,
    pub all: &'a str,
}

impl<'a> Text<'a> {
    /// The lines that are not blank, without the blanks at their ends.
    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        self.all.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty())
    }

    /// Where `part`, which is a slice of the text, is.
    pub fn span(self, part: &str) -> Span {
        let start = (part.as_ptr().addr() - self.all.as_ptr().addr()) as u32;
        Span { file: self.file, start, end: start + part.len() as u32 }
    }

    pub fn error(self, part: &str, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.span(part), cause)
    }
}

/// The words of one line that are still to be read.
pub struct Words<'a>(pub &'a [&'a str]);

impl<'a> Words<'a> {
    pub fn peek(&self) -> Option<&'a str> {
        self.0.first().copied()
    }

    pub fn take(&mut self, wanted: &str) -> Result<&'a str, String> {
        self.0.split_off_first().copied().ok_or_else(|| format!("the line ends where it needs {wanted}"))
    }

    pub fn take_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.peek().filter(|word| is_wanted(word)).and_then(|_| self.0.split_off_first().copied())
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.take_if(|next| next.eq_ignore_ascii_case(word)).is_some()
    }
}
