//! The words of a DIMACS file.

use crate::input::printable;

/// What is wrong with a file, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct SyntaxError {
    /// The 1-based line.
    pub line: usize,
    /// The cause and, after a semicolon, the fix.
    pub cause: String,
}

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
}

fn is_line_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// The first byte of the next word, past blanks and comments. SATLIB's `%` and DOS's Ctrl-Z end a file.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.get(self.at)? {
                b' ' | b'\t'..=b'\r' => self.at += 1,
                b'c' | b'C' => self.skip_line(),
                b'%' | 0x1a => return None,
                byte => return Some(byte),
            }
        }
    }

    /// What stands after the mark that ended the file, other than SATLIB's `0`.
    pub fn has_more_after_end(&mut self) -> bool {
        while matches!(self.peek(), None | Some(b'0')) && self.at < self.text.len() {
            self.at += 1;
        }
        self.at < self.text.len()
    }

    pub fn skip_line(&mut self) {
        self.at += self.line().len();
    }

    /// The rest of the line.
    pub fn line(&self) -> &'a [u8] {
        self.text[self.at..].split(|&byte| is_line_break(byte)).next().unwrap_or_default()
    }

    /// Steps over the next byte if it is `byte`.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.text.get(self.at) == Some(&byte);
        self.at += usize::from(found);
        found
    }

    /// A number with its sign: whether it is negative, and its size. It stays put if the word is anything else.
    #[inline]
    pub fn number(&mut self) -> Option<(bool, u64)> {
        let sign = *self.text.get(self.at)?;
        let start = self.at + usize::from(sign == b'-' || sign == b'+');
        let (mut end, mut size) = (start, 0_u64);
        while let Some(digit @ 0..10) = self.text.get(end).map(|byte| byte.wrapping_sub(b'0')) {
            size = size.wrapping_mul(10).wrapping_add(u64::from(digit));
            end += 1;
        }
        if !(1..20).contains(&(end - start)) {
            size = str::from_utf8(&self.text[start..end]).ok()?.parse().ok()?;
        }
        if !matches!(self.text.get(end), None | Some(b' ' | b'\t'..=b'\r' | b'}' | b'c' | 0x1a)) {
            return None;
        }
        self.at = end;
        Some((sign == b'-', size))
    }

    /// An error about the word here.
    #[cold]
    pub fn expected(&self, what: &str) -> SyntaxError {
        const SHOWN: usize = 40;
        let word = self.line().split(u8::is_ascii_whitespace).next().unwrap_or_default();
        if word.is_empty() {
            return self.error(format!("expected {what}, but the line ends"));
        }
        let word = String::from_utf8_lossy(&word[..word.len().min(SHOWN)]);
        self.error(format!("expected {what}, found `{}`", printable(&word)))
    }

    /// An error about this line, or about the last one with text if the file has ended.
    #[cold]
    pub fn error(&self, cause: impl Into<String>) -> SyntaxError {
        let before = &self.text[..self.at.min(self.text.trim_ascii_end().len())];
        let ends_line = |&(at, &byte): &(usize, &u8)| is_line_break(byte) && !before[at..].starts_with(b"\r\n");
        SyntaxError { line: before.iter().enumerate().filter(ends_line).count() + 1, cause: cause.into() }
    }
}
