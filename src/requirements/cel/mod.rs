//! The syntax of expressions: a subset of the Common Expression Language.

mod lexer;
mod literal;
mod parser;

pub use lexer::{comments, hyphenated_word, is_identifier, push_on_one_line, spelled};
pub use parser::parse;

use super::Arithmetic;

/// A range of bytes in an expression's text.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub start: usize,
    pub end: usize,
}

impl Extent {
    /// From the start of this to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A name, less its backticks.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub at: Extent,
}

/// An expression as written.
#[derive(Clone, Copy, Debug)]
pub struct Syntax<'a> {
    pub form: Form<'a>,
    /// With the parentheses around it.
    pub at: Extent,
    /// The levels below it, once typed.
    depth: usize,
}

/// The forms of [`Syntax`]. Chains are flat, so that their length is not their depth.
#[derive(Clone, Copy, Debug)]
pub enum Form<'a> {
    Bool(bool),
    Int(u128),
    String(&'a str),
    Name(Name<'a>),
    List(&'a [Syntax<'a>]),
    /// `base.a.b`.
    Select(&'a Syntax<'a>, &'a [Name<'a>]),
    /// `base[key]`.
    Index(&'a [Syntax<'a>; 2]),
    /// `name(arguments)` or `receiver.name(arguments)`.
    Call(Option<&'a Syntax<'a>>, &'a Name<'a>, &'a [Syntax<'a>]),
    Not(&'a Syntax<'a>),
    Negate(&'a Syntax<'a>),
    And(&'a [Syntax<'a>]),
    Or(&'a [Syntax<'a>]),
    /// Operands, and the operators of one precedence between them.
    Arithmetic(&'a [Syntax<'a>], &'a [Arithmetic]),
    Relation(Relation, &'a [Syntax<'a>; 2]),
    Conditional(&'a [Syntax<'a>; 3]),
}

/// The operators that share the precedence of `==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
}

/// Why some text is not an expression.
#[derive(Debug)]
pub struct Mistake {
    pub at: Extent,
    pub message: String,
    pub help: String,
}

/// Boxed, to keep the parser's results small.
type Parsed<T> = Result<T, Box<Mistake>>;

fn mistake<T>(at: Extent, message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Mistake { at, message: message.into(), help: help.into() }))
}
