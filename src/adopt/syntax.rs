//! Building typed expressions without text.

use crate::input::Span;
use crate::requirements::{
    Cell, Comparison, Expr, ExprKind, Fold, Function, Path, Polarity, ResourceId, Rule, Spec, Type, Value, type_of,
};

/// Gives every expression that it builds one place.
#[derive(Clone, Copy)]
pub(super) struct Syntax(pub Span);

impl Syntax {
    pub fn expr(self, kind: ExprKind, ty: Type) -> Expr {
        Expr { kind, ty, span: self.0 }
    }

    pub fn test(self, kind: ExprKind) -> Expr {
        self.expr(kind, Type::Bool)
    }

    pub fn truth(self, holds: bool) -> Expr {
        self.test(ExprKind::Literal(Value::Bool(holds)))
    }

    pub fn int(self, number: impl Into<dashu_int::IBig>) -> Expr {
        self.expr(ExprKind::Literal(Value::Int(number.into())), Type::Int)
    }

    pub fn string(self, text: &str) -> Expr {
        self.expr(ExprKind::Literal(Value::String(text.to_owned())), Type::String(None))
    }

    pub fn not(self, inner: Expr) -> Expr {
        self.test(ExprKind::Not(Box::new(inner)))
    }

    pub fn has(self, inner: Expr) -> Expr {
        self.test(ExprKind::Has(Box::new(inner)))
    }

    pub fn all(self, parts: impl IntoIterator<Item = Expr>) -> Expr {
        self.test(ExprKind::And(parts.into_iter().collect()))
    }

    pub fn any(self, parts: impl IntoIterator<Item = Expr>) -> Expr {
        self.test(ExprKind::Or(parts.into_iter().collect()))
    }

    pub fn choose(self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        self.test(ExprKind::Conditional(Box::new([condition, then, otherwise])))
    }

    pub fn compare(self, comparison: Comparison, a: Expr, b: Expr) -> Expr {
        self.test(ExprKind::Compare(comparison, Box::new([a, b])))
    }

    pub fn size(self, of: Expr) -> Expr {
        self.expr(ExprKind::Call(Function::Size, vec![of]), Type::Int)
    }

    /// How many of `tests` hold.
    pub fn count(self, tests: Vec<Expr>) -> Expr {
        let list = Type::List(Box::new(Type::Bool));
        let parts = [self.expr(ExprKind::List(tests), list.clone()), self.test(ExprKind::Bound(0))];
        self.size(self.expr(ExprKind::Fold(Fold::Filter, Box::new(parts)), list))
    }

    pub fn resource(self, spec: &Spec, id: ResourceId) -> Expr {
        self.expr(ExprKind::Resource(id), Type::Ref(spec.resources[id.index()].kind))
    }

    /// The value of a choice, or of a field or tag of a named resource.
    pub fn read(self, spec: &Spec, path: &Path) -> Expr {
        let kind = match path.start {
            Cell::Choice(id) => ExprKind::Choice(id),
            Cell::Field(id, field) => ExprKind::Field(Box::new(self.resource(spec, id)), field),
            Cell::Existence(id) => return self.has(self.resource(spec, id)),
        };
        let whole = self.expr(kind, path.start.field(spec).map_or(Type::Bool, |field| type_of(&field.kind)));
        match &path.tag {
            Some(key) => self.expr(ExprKind::Tag(Box::new(whole), Box::new(self.string(key))), Type::String(None)),
            None => whole,
        }
    }

    /// That `place` holds `value`.
    pub fn is(self, spec: &Spec, place: Expr, value: &Value) -> Expr {
        let constant = |value: &Value, ty: &Type| match value {
            Value::Ref(id) => self.resource(spec, *id),
            _ => self.expr(ExprKind::Literal(value.clone()), ty.clone()),
        };
        let other = match (value, &place.ty) {
            (Value::Absent, _) => return self.not(self.has(place)),
            (Value::List(items), Type::Set(item)) => {
                self.expr(ExprKind::List(items.iter().map(|it| constant(it, item)).collect()), Type::List(item.clone()))
            }
            (_, ty) => constant(value, ty),
        };
        self.compare(Comparison::Equal, place, other)
    }

    pub fn rule(self, id: String, written: String, body: Expr) -> Rule {
        Rule {
            id,
            text: None,
            source: None,
            owner: None,
            span: self.0,
            over: Vec::new(),
            subjects: Vec::new(),
            when: None,
            polarity: Polarity::Require,
            body,
            written,
        }
    }
}
