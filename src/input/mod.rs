//! What every reader shares: source text, places in it, and errors about those places.

mod diagnostic;
mod source;

pub use diagnostic::Diagnostic;
pub use source::{FileId, Sources, Span};
