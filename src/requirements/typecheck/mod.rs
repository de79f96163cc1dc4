//! From syntax to typed expressions.
//!
//! A check that fails reports one error and returns `None`. Whatever contains it then fails silently, after checking
//! its other parts, so every mistake is reported and none twice.

mod calls;
mod names;
mod operators;
mod scope;
mod unify;

pub use scope::{GroupId, Member, Scope, type_of, worth_suggesting};

use super::cel::{Extent, Form, Syntax};
use super::{Expr, ExprKind, Type, Value};
use crate::input::yaml::Locator;
use crate::input::{Diagnostic, Span};

/// The variables in scope, outermost first. One whose type could not be found has none.
pub type Variables<'a> = smallvec::SmallVec<[(&'a str, Option<Type>); 4]>;

/// Checks one expression.
pub struct Checker<'a, 'e> {
    scope: &'a Scope<'a>,
    text: &'a str,
    locator: &'a Locator,
    variables: Variables<'a>,
    errors: &'e mut Vec<Diagnostic>,
    /// An unknown name that starts before this is part of a hyphenated word that is already reported.
    reported_until: usize,
}

impl<'a, 'e> Checker<'a, 'e> {
    /// A checker for the expression `text`, which `locator` finds in its file.
    pub fn new(
        scope: &'a Scope<'a>,
        text: &'a str,
        locator: &'a Locator,
        variables: Variables<'a>,
        errors: &'e mut Vec<Diagnostic>,
    ) -> Self {
        Self { scope, text, locator, variables, errors, reported_until: 0 }
    }

    /// Checks an expression that must be true or false.
    pub fn test(&mut self, syntax: &Syntax<'a>) -> Option<Expr> {
        let expr = self.check(syntax)?;
        if expr.ty == Type::Bool {
            return Some(expr);
        }
        let text = self.written(syntax.at);
        let help = match expr.ty {
            Type::List(_) | Type::Set(_) => format!("test its elements, as in `{text}.all(x, …)`"),
            Type::String(_) if matches!(syntax.form, Form::String(_)) => "remove the inner quotes".into(),
            _ => format!("compare it with something, as in `{text} == …`"),
        };
        self.wrong_type(syntax, &expr, "true or false", help)
    }

    fn check(&mut self, syntax: &Syntax<'a>) -> Option<Expr> {
        let at = syntax.at;
        match syntax.form {
            Form::Bool(value) => self.typed(at, Type::Bool, ExprKind::Literal(Value::Bool(value))),
            Form::Int(value) => self.typed(at, Type::Int, ExprKind::Literal(Value::Int(value.into()))),
            Form::String(value) => self.string(at, value),
            Form::Name(name) => self.path(at, name, &[]),
            Form::Select(&Syntax { form: Form::Name(name), .. }, names) => self.path(at, name, names),
            Form::Select(base, names) => self.check(base).and_then(|expr| self.select(at, expr, base.at, names)),
            Form::Index(parts) => self.index(at, parts),
            Form::List(items) => self.list(at, items),
            Form::Call(receiver, name, arguments) => self.call(at, receiver, name, arguments),
            Form::Not(operand) => self.not(at, operand),
            Form::Negate(operand) => self.negate(at, operand),
            Form::And(operands) => self.junction(at, operands, ExprKind::And),
            Form::Or(operands) => self.junction(at, operands, ExprKind::Or),
            Form::Arithmetic(operands, operators) => self.arithmetic(operands, operators),
            Form::Relation(relation, operands) => self.relation(at, relation, operands),
            Form::Conditional(parts) => self.conditional(at, parts),
        }
    }

    /// Checks every item, even after one fails.
    fn each(
        &mut self,
        items: &[Syntax<'a>],
        check: impl Fn(&mut Self, &Syntax<'a>) -> Option<Expr>,
    ) -> Option<Vec<Expr>> {
        let mut checked = Vec::with_capacity(items.len());
        checked.extend(items.iter().filter_map(|item| check(self, item)));
        (checked.len() == items.len()).then_some(checked)
    }

    fn span(&self, at: Extent) -> Span {
        self.locator.span(at.start..at.end)
    }

    fn written(&self, at: Extent) -> &'a str {
        &self.text[at.start..at.end]
    }

    fn typed(&self, at: Extent, ty: Type, kind: ExprKind) -> Option<Expr> {
        Some(Expr { kind, ty, span: self.span(at) })
    }

    fn string(&self, at: Extent, value: &str) -> Option<Expr> {
        self.typed(at, Type::String(None), ExprKind::Literal(Value::String(value.into())))
    }

    #[cold]
    fn fail<T>(&mut self, at: Extent, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.errors.push(Diagnostic::at(self.span(at), message).help(help));
        None
    }

    #[cold]
    fn wrong_type<T>(&mut self, syntax: &Syntax<'_>, expr: &Expr, wanted: &str, help: impl Into<String>) -> Option<T> {
        let (text, found) = (self.written(syntax.at), self.scope.describe(&expr.ty));
        self.fail(syntax.at, format!("`{text}` is {found}, where {wanted} is needed"), help)
    }
}
