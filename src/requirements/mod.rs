//! The requirements language: files in, a checked [`Spec`] out, and that spec's two meanings.
//!
//! `ground` gives the meaning as terms, for the solver. `eval` gives it again, directly on a [`Configuration`],
//! and shares no code with `ground`, so that each checks the other.

mod builtins;
mod cel;
pub mod eval;
mod expr;
pub(crate) mod ground;
mod path;
mod read;
mod spec;
mod typecheck;
mod value;

pub use expr::{Arithmetic, Comparison, Expr, ExprKind, Fold, Function, Type};
pub use path::{Cell, Path};
pub use read::{parse, read};
pub use spec::{
    ChoiceId, Family, Field, FieldId, FieldType, Law, Polarity, Requirement, Resource, ResourceId, ResourceType, Rule,
    Spec, Standing, TypeId,
};
pub use value::{Configuration, Value};
