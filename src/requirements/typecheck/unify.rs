//! When two expressions have one type, and what to say when they do not.

use super::{Checker, worth_suggesting};
use crate::input::{Diagnostic, closest, one_of};
use crate::requirements::cel::{Extent, Form, Syntax};
use crate::requirements::{Expr, ExprKind, Type, Value};

/// The type of the elements of a list or set.
pub fn element(ty: &Type) -> Option<&Type> {
    if let Type::List(element) | Type::Set(element) = ty { Some(element) } else { None }
}

/// The type that holds the values of both `a` and `b`.
pub fn join(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        _ if a == b => Some(a.clone()),
        (Type::String(_), Type::String(_)) => Some(Type::String(None)),
        (Type::List(a), Type::List(b)) => Some(Type::List(Box::new(join(a, b)?))),
        (Type::Set(a), Type::Set(b)) => Some(Type::Set(Box::new(join(a, b)?))),
        _ => None,
    }
}

/// Whether `expr` is made only of `[]`, whose element type is a guess until [`adopt`] settles it.
pub fn is_empty_list(expr: &Expr) -> bool {
    match (&expr.ty, &expr.kind) {
        (_, ExprKind::List(items)) => items.is_empty(),
        (Type::List(_), ExprKind::Conditional(parts)) => parts[1..].iter().all(is_empty_list),
        _ => false,
    }
}

/// Makes `expr` a list of `element`, if it is an empty list.
pub fn adopt(expr: &mut Expr, element: &Type) {
    if is_empty_list(expr) {
        expr.ty = Type::List(Box::new(element.clone()));
        if let ExprKind::Conditional(parts) = &mut expr.kind {
            parts[1..].iter_mut().for_each(|branch| adopt(branch, element));
        }
    }
}

/// Gives an empty list on either side the elements of the other side.
pub fn adopt_each_other(a: &mut Expr, b: &mut Expr) {
    if let Some(element) = element(&b.ty) {
        adopt(a, element);
    }
    if let Some(element) = element(&a.ty) {
        adopt(b, element);
    }
}

impl Checker<'_, '_> {
    /// Reports each string literal in `expr` that nothing of type `other` can equal.
    pub(super) fn check_values(&mut self, expr: &Expr, other: &Type) {
        let Type::String(Some(values)) = element(other).unwrap_or(other) else { return };
        match &expr.kind {
            ExprKind::Literal(Value::String(value)) if !values.contains(value) => {
                let values = || values.iter().map(String::as_str);
                let near = worth_suggesting(self.errors).then(|| closest(value, values())).flatten();
                let help =
                    near.map_or_else(|| format!("write {}", one_of(values())), |v| format!("did you mean `{v}`?"));
                let message = format!("`{value}` is not among the values that it is compared with");
                self.errors.push(Diagnostic::at(expr.span, message).help(help));
            }
            ExprKind::List(items) => items.iter().for_each(|item| self.check_values(item, other)),
            ExprKind::Conditional(parts) => parts[1..].iter().for_each(|branch| self.check_values(branch, other)),
            _ => {}
        }
    }

    /// `problem` with the types of the two sides in place of `{0}` and `{1}`.
    pub(super) fn with_types(&self, problem: &str, [(_, a), (_, b)]: [(&Syntax<'_>, &Type); 2]) -> String {
        problem.replace("{0}", &self.scope.describe(a)).replace("{1}", &self.scope.describe(b))
    }

    /// Reports that two sides differ in type.
    #[cold]
    pub(super) fn mismatch<T>(&mut self, at: Extent, problem: &str, sides: [(&Syntax<'_>, &Type); 2]) -> Option<T> {
        let [a, b] = sides;
        let help = self.conversion(a, b.1).or_else(|| self.conversion(b, a.1));
        let message = self.with_types(problem, sides);
        self.fail(at, message, help.unwrap_or_else(|| "nothing is converted: give both sides the same type".into()))
    }

    /// How to write `syntax` so that it goes with a value of type `wanted`.
    fn conversion(&self, (syntax, ty): (&Syntax<'_>, &Type), wanted: &Type) -> Option<String> {
        let text = self.written(syntax.at);
        Some(match (syntax.form, ty, wanted) {
            (Form::List([first, ..]), Type::List(ty), _) if element(wanted).is_none() && join(ty, wanted).is_none() => {
                return self.conversion((first, ty), wanted);
            }
            (Form::String(_), _, Type::Duration) => format!("write `duration({text})`"),
            (Form::String(_), _, Type::Ip(_)) => format!("write `ip({text})`"),
            (Form::String(_), _, Type::Cidr(_)) => format!("write `cidr({text})`"),
            (Form::String(value), _, Type::Bool | Type::Int | Type::Ref(_)) => {
                format!("write `{value}` without quotes")
            }
            (Form::Int(value), _, Type::Duration) => format!("give a unit, as in `duration(\"{value}d\")`"),
            (Form::Int(_) | Form::Bool(_), _, Type::String(_)) => format!("write `\"{text}\"`"),
            (Form::Relation(..), _, Type::Int | Type::Duration) => "write `a < b && b < c` for `a < b < c`".into(),
            (_, Type::Bool, Type::Int) => format!("to count it, write `({text} ? 1 : 0)`"),
            (_, Type::Cidr(a), Type::Ip(b)) if a == b => format!("write `{text}.containsIP(…)`"),
            (_, Type::Set(_), Type::List(_)) => format!("`{text}.map(x, x)` is the set as a list"),
            (_, Type::List(ty) | Type::Set(ty), _) if join(ty, wanted).is_some() => format!("write `… in {text}`"),
            _ => return None,
        })
    }
}
