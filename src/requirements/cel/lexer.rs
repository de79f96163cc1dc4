//! Tokens.

use std::borrow::Cow;
use std::ops::Range;

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum Token {
    /// Keywords too, since a field may be called `in`.
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r"`[^`\r\n]+`")]
    QuotedName,
    /// Anything that starts like a number, so that `1.5`, `7d` and `10.0.0.1` are each refused whole.
    #[regex(r"[0-9][0-9A-Za-z_]*(\.[0-9][0-9A-Za-z_]*)*")]
    Number,
    #[regex(r#"([rRbB]|[bB][rR]|[rR][bB])?["']"#, rest_of_string)]
    String,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(".")]
    Dot,
    #[token(",")]
    Comma,
    #[token("?")]
    Question,
    #[token(":")]
    Colon,
    #[token("!")]
    Not,
    #[token("&&")]
    And,
    #[token("||")]
    Or,
    #[token("==")]
    Equal,
    #[token("!=")]
    NotEqual,
    #[token("<")]
    Less,
    #[token("<=")]
    LessOrEqual,
    #[token(">")]
    Greater,
    #[token(">=")]
    GreaterOrEqual,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("%")]
    Percent,
    /// Other languages' operators, and anything else that is no token.
    #[regex("===|!==|<>|=>|->|=<")]
    Foreign,
    End,
}

/// Takes a string up to its closing quotes, or fails at the end of its line.
fn rest_of_string(lexer: &mut Lexer<'_, Token>) -> bool {
    let (opening, rest) = (lexer.slice().as_bytes(), lexer.remainder().as_bytes());
    let quotes = [opening[opening.len() - 1]; 3];
    let raw = opening.iter().any(|byte| byte.eq_ignore_ascii_case(&b'r'));
    let closing = if rest.starts_with(&quotes[..2]) { &quotes[..] } else { &quotes[..1] };
    let mut at = closing.len() - 1;
    while at < rest.len() && (closing.len() == 3 || !matches!(rest[at], b'\n' | b'\r')) {
        if rest[at] == quotes[0] && rest[at..].starts_with(closing) {
            lexer.bump(at + closing.len());
            return true;
        }
        at += if rest[at] == b'\\' && !raw { 2 } else { 1 };
    }
    lexer.bump(at.min(rest.len()));
    false
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether `name` can be written without backticks.
pub fn is_identifier(name: &str) -> bool {
    name.bytes().next().is_some_and(|first| !first.is_ascii_digit())
        && name.bytes().all(is_word_byte)
        && !matches!(name, "true" | "false" | "null" | "in")
}

/// `name` as an expression writes it.
pub fn spelled(name: &str) -> Cow<'_, str> {
    if is_identifier(name) { Cow::Borrowed(name) } else { Cow::Owned(format!("`{name}`")) }
}

/// The start of `text` that someone who forgot the backticks would take for one name.
pub fn hyphenated_word(text: &str) -> &str {
    const LONGEST: usize = 255;
    let len = text.bytes().take(LONGEST).take_while(|&byte| is_word_byte(byte) || byte == b'-').count();
    text[..len].trim_end_matches('-')
}

/// Where the comments of the expression `text` are.
pub fn comments(text: &str) -> Vec<Range<usize>> {
    let (mut comments, mut at) = (Vec::new(), 0);
    for token in Token::lexer(text).spanned().map(|(_, range)| range).chain(std::iter::once(text.len()..text.len())) {
        for line in text[at..token.start].split_inclusive('\n') {
            comments.extend(line.find("//").map(|start| at + start..at + line.trim_end().len()));
            at += line.len();
        }
        at = token.end;
    }
    comments
}

/// Appends the expression `text` without its line breaks and comments.
pub fn push_on_one_line(line: &mut String, text: &str) {
    if !text.bytes().any(|byte| matches!(byte, b'\n' | b'\r' | b'/')) {
        return line.push_str(text.trim());
    }
    let mut end = None;
    for (_, range) in Token::lexer(text).spanned() {
        if end.is_some_and(|end| end < range.start) {
            line.push(' ');
        }
        end = Some(range.end);
        line.push_str(&text[range].replace('\n', "\\n").replace('\r', "\\r"));
    }
}
