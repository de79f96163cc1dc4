//! Operators and list literals.

use super::Checker;
use super::unify::{adopt, adopt_each_other, element, is_empty_list, join};
use crate::input::Span;
use crate::requirements::cel::{Extent, Relation, Syntax};
use crate::requirements::{Arithmetic, Comparison, Expr, ExprKind, Type, Value};

impl<'a> Checker<'a, '_> {
    pub(super) fn not(&mut self, at: Extent, operand: &Syntax<'a>) -> Option<Expr> {
        let expr = self.check(operand)?;
        if expr.ty != Type::Bool {
            return self.wrong_type(operand, &expr, "true or false", "`!` binds tightly: write `!(a == b)`");
        }
        self.typed(at, Type::Bool, ExprKind::Not(Box::new(expr)))
    }

    pub(super) fn junction(
        &mut self,
        at: Extent,
        operands: &[Syntax<'a>],
        kind: fn(Vec<Expr>) -> ExprKind,
    ) -> Option<Expr> {
        let operands = self.each(operands, Self::test)?;
        self.typed(at, Type::Bool, kind(operands))
    }

    pub(super) fn negate(&mut self, at: Extent, operand: &Syntax<'a>) -> Option<Expr> {
        let expr = self.check(operand)?;
        let zero = match (&expr.kind, &expr.ty) {
            (ExprKind::Literal(Value::Int(n)), _) => {
                return self.typed(at, Type::Int, ExprKind::Literal(Value::Int(-n)));
            }
            (_, Type::Int) => Value::Int(0.into()),
            (_, Type::Duration) => Value::Duration(0.into()),
            _ => return self.wrong_type(operand, &expr, "a number or a duration", "the opposite of a test is `!`"),
        };
        let zero = self.typed(at, expr.ty.clone(), ExprKind::Literal(zero))?;
        self.typed(at, expr.ty.clone(), ExprKind::Arithmetic(Arithmetic::Subtract, Box::new([zero, expr])))
    }

    pub(super) fn conditional(&mut self, at: Extent, parts: &[Syntax<'a>; 3]) -> Option<Expr> {
        let (condition, then, otherwise) = (self.test(&parts[0]), self.check(&parts[1]), self.check(&parts[2]));
        let (mut then, mut otherwise) = (then?, otherwise?);
        adopt_each_other(&mut then, &mut otherwise);
        let Some(ty) = join(&then.ty, &otherwise.ty) else {
            let sides = [(&parts[1], &then.ty), (&parts[2], &otherwise.ty)];
            return self.mismatch(parts[1].at.to(parts[2].at), "one branch is {0} and the other {1}", sides);
        };
        self.typed(at, ty, ExprKind::Conditional(Box::new([condition?, then, otherwise])))
    }

    pub(super) fn list(&mut self, at: Extent, syntax: &[Syntax<'a>]) -> Option<Expr> {
        let items = self.each(syntax, Self::element)?;
        let mut ty = items.first().map_or(Type::Bool, |first| first.ty.clone());
        for (item, written) in items.iter().zip(syntax).skip(1) {
            let sides = [(&syntax[0], &ty), (written, &item.ty)];
            ty = join(&ty, &item.ty)
                .or_else(|| self.mismatch(written.at, "a list cannot hold both {0} and {1}", sides))?;
        }
        self.typed(at, Type::List(Box::new(ty)), ExprKind::List(items))
    }

    /// Checks what goes into a list.
    pub(super) fn element(&mut self, syntax: &Syntax<'a>) -> Option<Expr> {
        let expr = self.check(syntax)?;
        if matches!(expr.ty, Type::List(_) | Type::Set(_) | Type::Map) {
            return self.wrong_type(syntax, &expr, "a single value", "a list cannot hold lists, sets or maps");
        }
        Some(expr)
    }

    pub(super) fn relation(&mut self, at: Extent, relation: Relation, [a, b]: &[Syntax<'a>; 2]) -> Option<Expr> {
        let left = self.check(a);
        let right = if relation == Relation::In { self.collection(b) } else { self.check(b) };
        let (mut left, mut right) = (left?, right?);
        let comparison = match relation {
            Relation::In => return self.membership(at, (a, left), (b, right)),
            Relation::Equal | Relation::NotEqual => Comparison::Equal,
            Relation::Less | Relation::Greater => Comparison::Less,
            Relation::LessOrEqual | Relation::GreaterOrEqual => Comparison::LessOrEqual,
        };
        adopt_each_other(&mut left, &mut right);
        let (x, y) = element(&left.ty).zip(element(&right.ty)).unwrap_or((&left.ty, &right.ty));
        if join(x, y).is_none() {
            return self.mismatch(at, "cannot compare {0} with {1}", [(a, &left.ty), (b, &right.ty)]);
        }
        if comparison == Comparison::Equal {
            self.check_values(&left, &right.ty);
            self.check_values(&right, &left.ty);
        } else if !matches!(left.ty, Type::Int | Type::Duration | Type::String(_)) {
            return self.wrong_type(a, &left, "a number, a duration or a string", "only those have an order");
        }
        let swapped = matches!(relation, Relation::Greater | Relation::GreaterOrEqual);
        let operands = Box::new(if swapped { [right, left] } else { [left, right] });
        let test = self.typed(at, Type::Bool, ExprKind::Compare(comparison, operands))?;
        if relation == Relation::NotEqual {
            self.typed(at, Type::Bool, ExprKind::Not(Box::new(test)))
        } else {
            Some(test)
        }
    }

    /// `item in collection`.
    pub(super) fn membership(
        &mut self,
        at: Extent,
        (a, item): (&Syntax<'a>, Expr),
        (b, mut collection): (&Syntax<'a>, Expr),
    ) -> Option<Expr> {
        if collection.ty == Type::Map {
            let tag = self.tag(at, collection, a, item)?;
            return self.typed(at, Type::Bool, ExprKind::Has(Box::new(tag)));
        }
        if element(&item.ty).is_some() || item.ty == Type::Map {
            return self.wrong_type(a, &item, "a single value", "for a subset, write `a.all(x, x in b)`");
        }
        adopt(&mut collection, &item.ty);
        let Some(held) = element(&collection.ty) else {
            let help = match (&collection.ty, &item.ty) {
                (Type::String(_), _) => "for part of a string, write `whole.contains(part)`",
                (Type::Cidr(_), Type::Cidr(_)) => "write `outer.containsCIDR(inner)`",
                (Type::Cidr(_), _) => "write `block.containsIP(address)`",
                _ => "write a list in square brackets, or compare with `==`",
            };
            return self.wrong_type(b, &collection, "a list, a set or a map", help);
        };
        if join(&item.ty, held).is_none() {
            return self.mismatch(at, "{0} cannot be in {1}", [(a, &item.ty), (b, &collection.ty)]);
        }
        self.check_values(&item, held);
        self.check_values(&collection, &item.ty);
        self.typed(at, Type::Bool, ExprKind::In(Box::new([item, collection])))
    }

    pub(super) fn arithmetic(&mut self, syntax: &[Syntax<'a>], operators: &[Arithmetic]) -> Option<Expr> {
        let mut operands = self.each(syntax, Self::check)?;
        let settled = operands.iter().find(|operand| !is_empty_list(operand));
        if let Some(held) = settled.and_then(|operand| element(&operand.ty)).cloned() {
            operands.iter_mut().for_each(|operand| adopt(operand, &held));
        }
        let mut ty = operands[0].ty.clone();
        for (i, &operator) in operators.iter().enumerate() {
            let sides = [(&syntax[i], &ty), (&syntax[i + 1], &operands[i + 1].ty)];
            let at = syntax[0].at.to(syntax[i + 1].at);
            ty = result(operator, &ty, sides[1].1).or_else(|| self.undefined(at, operator, sides))?;
        }
        let mut operands = operands.into_iter();
        if matches!(operators[0], Arithmetic::Add | Arithmetic::Subtract) {
            return Some(balanced(&mut operands, operators, false));
        }
        let first = operands.next()?;
        Some(operands.zip(operators).fold(first, |left, (right, &operator)| apply(operator, left, right)))
    }

    #[cold]
    fn undefined<T>(&mut self, at: Extent, operator: Arithmetic, sides: [(&Syntax<'_>, &Type); 2]) -> Option<T> {
        let problem = match operator {
            Arithmetic::Add => "cannot add {1} to {0}",
            Arithmetic::Subtract => "cannot subtract {1} from {0}",
            Arithmetic::Multiply => "cannot multiply {0} by {1}",
            Arithmetic::Divide | Arithmetic::Remainder => "cannot divide {0} by {1}",
        };
        let help = "arithmetic is for numbers; durations have `+`, `-` and `*` by a number; strings and lists have `+`";
        let additive = matches!(operator, Arithmetic::Add | Arithmetic::Subtract);
        if additive && join(sides[0].1, sides[1].1).is_none() {
            return self.mismatch(at, problem, sides);
        }
        self.fail(at, self.with_types(problem, sides), help)
    }
}

fn result(operator: Arithmetic, a: &Type, b: &Type) -> Option<Type> {
    match (operator, a, b) {
        (_, Type::Int, Type::Int) => Some(Type::Int),
        (Arithmetic::Add | Arithmetic::Subtract, Type::Duration, Type::Duration)
        | (Arithmetic::Multiply, Type::Duration, Type::Int)
        | (Arithmetic::Multiply, Type::Int, Type::Duration) => Some(Type::Duration),
        (Arithmetic::Add, Type::String(_), Type::String(_)) => Some(Type::String(None)),
        (Arithmetic::Add, Type::List(_), Type::List(_)) => join(a, b),
        _ => None,
    }
}

fn apply(operator: Arithmetic, left: Expr, right: Expr) -> Expr {
    let ty = result(operator, &left.ty, &right.ty).expect("the chain is checked before it is built");
    if is_empty_list(&left) && is_empty_list(&right) {
        return left;
    }
    let span = Span { end: right.span.end, ..left.span };
    Expr { kind: ExprKind::Arithmetic(operator, Box::new([left, right])), ty, span }
}

/// A chain of `+` and `-` as a tree of logarithmic depth: `a + b - c + d` is `(a + b) - (c - d)`.
fn balanced(operands: &mut impl Iterator<Item = Expr>, operators: &[Arithmetic], negated: bool) -> Expr {
    let (before, rest) = operators.split_at(operators.len() / 2);
    let Some((&operator, after)) = rest.split_first() else {
        return operands.next().expect("a chain has one more operand than operators");
    };
    let minus = operator == Arithmetic::Subtract;
    let (left, right) = (balanced(operands, before, negated), balanced(operands, after, minus));
    apply(if minus == negated { Arithmetic::Add } else { Arithmetic::Subtract }, left, right)
}
