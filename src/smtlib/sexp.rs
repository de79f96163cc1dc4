//! One command as an S-expression. The tree is a flat list of tokens, so that no depth can overflow the stack.

use logos::Logos;

use super::commands::Command;
use super::error::{Parsed, ScriptError};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0C]+")]
#[logos(skip(r";[^\r\n]*", allow_greedy = true))]
pub(super) enum Kind {
    #[token("(")]
    List,
    #[token(")")]
    Close,
    #[regex("[0-9]+", priority = 3)]
    Numeral,
    #[regex(r"[0-9]+\.[0-9]+", priority = 3)]
    Decimal,
    #[regex("#x[0-9a-fA-F]+")]
    Hexadecimal,
    #[regex("#b[01]+")]
    Binary,
    #[regex(r#""([^"]|"")*""#)]
    String,
    #[regex(r"[a-zA-Z0-9~!@$%^&*_+=<>.?/-][a-zA-Z0-9~!@$%^&*_+=<>.?/'#-]*", priority = 1)]
    Symbol,
    #[regex(r"\|[^|]*\|")]
    QuotedSymbol,
    #[regex(r":[a-zA-Z0-9~!@$%^&*_+=<>.?/-]+")]
    Keyword,
}

#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    start: u32,
    /// For a list, the end of its closing bracket.
    end: u32,
    /// The token after this one and everything in it.
    next: u32,
}

pub(super) struct Tree<'a> {
    command: &'a Command,
    tokens: Vec<Token>,
}

impl<'a> Tree<'a> {
    pub fn parse(command: &'a Command) -> Parsed<Self> {
        let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
        for (kind, span) in Kind::lexer(&command.text).spanned() {
            let kind = kind.map_err(|()| {
                let found = command.text[span.start..].chars().next().unwrap_or(' ');
                error_at(
                    command,
                    span.start,
                    format!("`{found}` starts no SMT-LIB token; a name with it needs bars, as in `|a{found}b|`"),
                )
            })?;
            let count = tokens.len() as u32;
            match kind {
                Kind::Close => {
                    let list: &mut Token = &mut tokens[open.pop().unwrap_or(0)];
                    (list.end, list.next) = (span.end as u32, count);
                }
                _ => {
                    open.extend((kind == Kind::List).then_some(tokens.len()));
                    tokens.push(Token { kind, start: span.start as u32, end: span.end as u32, next: count + 1 });
                }
            }
        }
        Ok(Self { command, tokens })
    }

    pub fn root(&self) -> Sexp<'_> {
        Sexp { tree: self, at: 0 }
    }
}

fn error_at(command: &Command, offset: usize, message: String) -> ScriptError {
    let before = &command.text[..offset];
    let column = before.rfind('\n').map_or(command.column + offset, |newline| offset - newline);
    ScriptError { line: command.line + before.matches('\n').count(), column, message }
}

/// An atom or a list.
#[derive(Clone, Copy)]
pub(super) struct Sexp<'a> {
    tree: &'a Tree<'a>,
    at: u32,
}

impl<'a> Sexp<'a> {
    fn token(self) -> Token {
        self.tree.tokens[self.at as usize]
    }

    pub fn kind(self) -> Kind {
        self.token().kind
    }

    /// As written.
    pub fn text(self) -> &'a str {
        &self.tree.command.text[self.token().start as usize..self.token().end as usize]
    }

    pub fn error(self, message: impl Into<String>) -> ScriptError {
        error_at(self.tree.command, self.token().start as usize, message.into())
    }

    pub fn expected(self, what: &str) -> ScriptError {
        let text = self.text();
        let shown = &text[..text.floor_char_boundary(40)];
        self.error(format!("expected {what}, found `{shown}{}`", if shown.len() < text.len() { "…" } else { "" }))
    }

    /// What a list holds; nothing, for an atom.
    pub fn items(self) -> Items<'a> {
        Items { tree: self.tree, at: self.at + 1, end: self.token().next }
    }

    pub fn list(self, what: &str) -> Parsed<Items<'a>> {
        if self.kind() == Kind::List { Ok(self.items()) } else { Err(self.expected(what)) }
    }

    /// A list of exactly `N` items, whose form `usage` shows.
    pub fn exactly<const N: usize>(self, usage: &str) -> Parsed<[Sexp<'a>; N]> {
        if self.items().take(N + 1).count() != N || self.kind() != Kind::List {
            return Err(self.expected(&format!("`{usage}`")));
        }
        let mut items = self.items();
        Ok(std::array::from_fn(|_| items.next().unwrap_or(self)))
    }

    /// The symbol without its bars.
    pub fn symbol(self) -> Parsed<&'a str> {
        match self.kind() {
            Kind::Symbol => Ok(self.text()),
            Kind::QuotedSymbol => Ok(&self.text()[1..self.text().len() - 1]),
            _ => Err(self.expected("a name")),
        }
    }

    /// Whether this is the reserved word, which bars would make an ordinary name.
    pub fn is(self, word: &str) -> bool {
        self.kind() == Kind::Symbol && self.text() == word
    }

    pub fn numeral(self) -> Parsed<u32> {
        if self.kind() != Kind::Numeral {
            return Err(self.expected("a whole number"));
        }
        self.text().parse().map_err(|_| self.expected("a number below 4294967296"))
    }
}

#[derive(Clone)]
pub(super) struct Items<'a> {
    tree: &'a Tree<'a>,
    at: u32,
    end: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Sexp<'a>;

    fn next(&mut self) -> Option<Sexp<'a>> {
        let item = (self.at < self.end).then_some(Sexp { tree: self.tree, at: self.at })?;
        self.at = item.token().next;
        Some(item)
    }
}
