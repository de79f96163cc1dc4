//! A Pratt parser with CEL's precedence. It stops at an expression's first mistake.

use bumpalo::Bump;
use logos::{Lexer, Logos};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::lexer::{Token, hyphenated_word};
use super::{Arithmetic, Extent, Form, Name, Parsed, Relation, Syntax, literal, mistake};

/// Bounds this parser's recursion, and that of every walk over what it returns.
const DEEPEST: usize = 250;

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    None,
    Or,
    And,
    Relation,
    Sum,
    Product,
}

struct Parser<'a> {
    lexer: Lexer<'a, Token>,
    token: Token,
    at: Extent,
    /// The token before this one.
    previous: Extent,
    nesting: usize,
    arena: &'a Bump,
    hyphenated: &'a FxHashSet<&'a str>,
}

/// Parses `text`. A name among `hyphenated` that lacks its backticks is a mistake, and never a subtraction.
pub fn parse<'a>(text: &'a str, hyphenated: &'a FxHashSet<&'a str>, arena: &'a Bump) -> Parsed<Syntax<'a>> {
    let at = Extent { start: 0, end: 0 };
    let lexer = Token::lexer(text);
    let mut parser = Parser { lexer, token: Token::End, at, previous: at, nesting: 0, arena, hyphenated };
    parser.advance();
    let syntax = parser.expression()?;
    if parser.token == Token::End { Ok(syntax) } else { parser.unexpected("an operator") }
}

impl<'a> Parser<'a> {
    fn advance(&mut self) {
        self.previous = self.at;
        self.token = self.lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Foreign));
        if self.token != Token::End {
            self.at = Extent { start: self.lexer.span().start, end: self.lexer.span().end };
        }
    }

    fn eat(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, token: Token, wanted: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.unexpected(wanted) }
    }

    /// A node that runs from `start` to the last token taken.
    fn node(&self, start: Extent, form: Form<'a>) -> Parsed<Syntax<'a>> {
        let deepest = |parts: &[Syntax<'_>]| parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let below = match form {
            Form::Bool(_) | Form::Int(_) | Form::String(_) | Form::Name(_) => 0,
            Form::List(parts) | Form::And(parts) | Form::Or(parts) => deepest(parts),
            Form::Index(parts) | Form::Relation(_, parts) => deepest(parts),
            Form::Conditional(parts) => deepest(parts),
            Form::Not(operand) | Form::Negate(operand) => operand.depth,
            Form::Select(base, names) => base.depth + names.len() - 1,
            Form::Call(receiver, _, arguments) => deepest(arguments).max(receiver.map_or(0, |found| found.depth)),
            // Sums become balanced trees; products stay in their order, since division rounds.
            Form::Arithmetic(parts, operators @ [Arithmetic::Add | Arithmetic::Subtract, ..]) => {
                deepest(parts) + operators.len().ilog2() as usize
            }
            Form::Arithmetic(parts, operators) => deepest(parts) + operators.len() - 1,
        };
        let at = start.to(self.previous);
        if below < DEEPEST { Ok(Syntax { form, at, depth: below + 1 }) } else { too_deep(at) }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Syntax<'a>>) -> Parsed<Syntax<'a>> {
        if self.nesting == DEEPEST {
            return too_deep(self.at);
        }
        self.nesting += 1;
        let syntax = parse(self);
        self.nesting -= 1;
        syntax
    }

    fn expression(&mut self) -> Parsed<Syntax<'a>> {
        self.nested(|parser| {
            let condition = parser.binary(Precedence::None)?;
            if !parser.eat(Token::Question) {
                return Ok(condition);
            }
            let then = parser.binary(Precedence::None)?;
            parser.expect(Token::Colon, "`:`")?;
            let otherwise = parser.expression()?;
            parser.node(condition.at, Form::Conditional(parser.arena.alloc([condition, then, otherwise])))
        })
    }

    fn relation(&self) -> Option<Relation> {
        Some(match self.token {
            Token::Equal => Relation::Equal,
            Token::NotEqual => Relation::NotEqual,
            Token::Less => Relation::Less,
            Token::LessOrEqual => Relation::LessOrEqual,
            Token::Greater => Relation::Greater,
            Token::GreaterOrEqual => Relation::GreaterOrEqual,
            Token::Word if self.lexer.slice() == "in" => Relation::In,
            _ => return None,
        })
    }

    fn arithmetic(&self) -> Option<Arithmetic> {
        Some(match self.token {
            Token::Plus => Arithmetic::Add,
            Token::Minus => Arithmetic::Subtract,
            Token::Star => Arithmetic::Multiply,
            Token::Slash => Arithmetic::Divide,
            Token::Percent => Arithmetic::Remainder,
            _ => return None,
        })
    }

    fn precedence(&self) -> Precedence {
        match self.token {
            Token::Or => Precedence::Or,
            Token::And => Precedence::And,
            Token::Plus | Token::Minus => Precedence::Sum,
            Token::Star | Token::Slash | Token::Percent => Precedence::Product,
            _ if self.relation().is_some() => Precedence::Relation,
            _ => Precedence::None,
        }
    }

    /// Operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, floor: Precedence) -> Parsed<Syntax<'a>> {
        let mut left = self.unary()?;
        while self.precedence() > floor {
            let form = if let Some(relation) = self.relation() {
                self.advance();
                Form::Relation(relation, self.arena.alloc([left, self.binary(Precedence::Relation)?]))
            } else {
                self.chain(left)?
            };
            left = self.node(left.at, form)?;
        }
        Ok(left)
    }

    fn chain(&mut self, first: Syntax<'a>) -> Parsed<Form<'a>> {
        let precedence = self.precedence();
        let mut operands: SmallVec<[_; 4]> = smallvec![first];
        let mut operators = SmallVec::<[_; 8]>::new();
        while self.precedence() == precedence {
            operators.extend(self.arithmetic());
            self.advance();
            operands.push(self.binary(precedence)?);
        }
        let operands = self.arena.alloc_slice_copy(&operands);
        Ok(match precedence {
            Precedence::Or => Form::Or(operands),
            Precedence::And => Form::And(operands),
            _ => Form::Arithmetic(operands, self.arena.alloc_slice_copy(&operators)),
        })
    }

    fn unary(&mut self) -> Parsed<Syntax<'a>> {
        let start = self.at;
        let form = match self.token {
            Token::Not => Form::Not,
            Token::Minus => Form::Negate,
            _ => return self.member(),
        };
        self.advance();
        let operand = self.nested(Self::unary)?;
        self.node(start, form(self.arena.alloc(operand)))
    }

    fn member(&mut self) -> Parsed<Syntax<'a>> {
        let mut base = self.primary()?;
        loop {
            if self.token == Token::Dot {
                base = self.dotted(base)?;
            } else if self.eat(Token::OpenBracket) {
                let key = self.expression()?;
                self.expect(Token::CloseBracket, "`]`")?;
                base = self.node(base.at, Form::Index(self.arena.alloc([base, key])))?;
            } else {
                return Ok(base);
            }
        }
    }

    /// `base.a.b`, or `base.a.b(arguments)`.
    fn dotted(&mut self, mut base: Syntax<'a>) -> Parsed<Syntax<'a>> {
        let mut names = SmallVec::<[_; 4]>::new();
        while self.eat(Token::Dot) {
            names.push(self.name()?);
        }
        let method = if self.token == Token::Open { names.pop() } else { None };
        if let Some(last) = names.last() {
            let form = Form::Select(self.arena.alloc(base), self.arena.alloc_slice_copy(&names));
            base = Syntax { at: base.at.to(last.at), ..self.node(base.at, form)? };
        }
        let Some(method) = method else { return Ok(base) };
        let form = Form::Call(Some(self.arena.alloc(base)), self.arena.alloc(method), self.list(Token::Close)?);
        self.node(base.at, form)
    }

    /// The items between this token, a bracket, and `close`.
    fn list(&mut self, close: Token) -> Parsed<&'a [Syntax<'a>]> {
        self.advance();
        let mut items = SmallVec::<[_; 4]>::new();
        while !self.eat(close) {
            items.push(self.expression()?);
            if self.token != close {
                self.expect(Token::Comma, if close == Token::Close { "`,` or `)`" } else { "`,` or `]`" })?;
            }
        }
        Ok(self.arena.alloc_slice_copy(&items))
    }

    fn name(&mut self) -> Parsed<Name<'a>> {
        self.refuse_bare_hyphens()?;
        let (text, at) = (self.lexer.slice(), self.at);
        let text = match self.token {
            Token::Word => text,
            Token::QuotedName => &text[1..text.len() - 1],
            _ => return self.unexpected("a name"),
        };
        self.advance();
        Ok(Name { text, at })
    }

    fn refuse_bare_hyphens(&self) -> Parsed<()> {
        if self.hyphenated.is_empty() || !self.lexer.remainder().starts_with('-') {
            return Ok(());
        }
        let word = hyphenated_word(&self.lexer.source()[self.at.start..]);
        let mut ends = [word.len()].into_iter().chain(word.rmatch_indices('-').map(|(end, _)| end));
        let Some(end) = ends.find(|&end| self.hyphenated.contains(&word[..end])) else { return Ok(()) };
        let (name, at) = (&word[..end], Extent { end: self.at.start + end, ..self.at });
        mistake(at, format!("the `-` in `{name}` reads as a minus"), format!("put the name in backticks: `{name}`"))
    }

    fn primary(&mut self) -> Parsed<Syntax<'a>> {
        let (text, start) = (self.lexer.slice(), self.at);
        let literal = match (self.token, text) {
            (Token::Word, "true") => Form::Bool(true),
            (Token::Word, "false") => Form::Bool(false),
            (Token::Word, "null" | "in") => return self.unexpected("a value"),
            (Token::Number, _) => Form::Int(self.refuse_bare_hyphens().and_then(|()| literal::number(text, start))?),
            (Token::String, _) => Form::String(literal::string(text, start, self.arena)?),
            (Token::Word | Token::QuotedName, _) => return self.name_or_call(),
            (Token::OpenBracket, _) => {
                let items = self.list(Token::CloseBracket)?;
                return self.node(start, Form::List(items));
            }
            (Token::Open, _) => {
                self.advance();
                let inner = self.expression()?;
                self.expect(Token::Close, "`)`")?;
                return Ok(Syntax { at: start.to(self.previous), ..inner });
            }
            _ => return self.unexpected("a value"),
        };
        self.advance();
        self.node(start, literal)
    }

    fn name_or_call(&mut self) -> Parsed<Syntax<'a>> {
        let name = self.name()?;
        let operand_follows = matches!(self.token, Token::Word | Token::QuotedName | Token::Open);
        if operand_follows && self.relation().is_none() {
            match name.text {
                "not" | "NOT" => return mistake(name.at, "`not` is not an operator", NOT),
                "if" => return mistake(name.at, "`if` is not part of the language", IMPLIES),
                _ => {}
            }
        }
        let form = match self.token {
            Token::Open => Form::Call(None, self.arena.alloc(name), self.list(Token::Close)?),
            _ => Form::Name(name),
        };
        self.node(name.at, form)
    }

    #[cold]
    fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        if self.token == Token::End {
            return mistake(self.at, format!("the expression ends where {wanted} should follow"), "complete it");
        }
        let found = self.lexer.slice();
        let not_an_operator = |help| mistake(self.at, format!("`{found}` is not an operator"), help);
        let help = match found.to_ascii_lowercase().as_str() {
            "and" | "&" => return not_an_operator("write `&&`"),
            "or" | "|" => return not_an_operator("write `||`"),
            "=" | "===" | "is" => return not_an_operator("write `==`"),
            "<>" | "!==" | "xor" | "^" => return not_an_operator("write `!=`"),
            "=<" => return not_an_operator("write `<=`"),
            "not" => return not_an_operator("write `!(x in list)` or `a != b`"),
            "=>" | "->" | "implies" => return not_an_operator(IMPLIES),
            "null" => return mistake(self.at, "`null` is not supported", "test for a value with `has(x.field)`"),
            "{" => return mistake(self.at, "map and message literals are not supported", "test each key by itself"),
            "?" if wanted != "an operator" => "optional values are tested with `has(x.field)`",
            "#" => "a comment inside an expression starts with `//`",
            "“" | "”" | "‘" | "’" => "use straight quotes",
            "\u{a0}" => "this is a no-break space: replace it with a plain one",
            "`" => "close the name with a second backtick",
            _ if self.token == Token::Foreign && found.contains(['"', '\'']) => {
                return mistake(self.at, "this string is not closed", "end it with the quote that it starts with");
            }
            _ if self.token == Token::Foreign => "a name with other than ASCII letters, digits and `_` needs backticks",
            _ => "check the brackets, and that an operator stands between any two values",
        };
        mistake(self.at, format!("expected {wanted}, found `{found}`"), help)
    }
}

const NOT: &str = "write `!`, and put the whole expression in quotes if it starts with that";
const IMPLIES: &str = "give the condition as `when:`, or write `!(condition) || consequence`";

fn too_deep<T>(at: Extent) -> Parsed<T> {
    mistake(at, format!("this expression is nested more than {DEEPEST} levels deep"), "split it into several")
}
