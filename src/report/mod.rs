//! Verdicts in words and in JSON.
//!
//! Wording is written once, as a [`Document`], which then renders as terminal text or as Markdown. Only the renderers
//! escape, so no wording can forget to.

mod certified;
pub mod check;
pub mod compatibility;
mod document;
mod markdown;
mod text;

pub use document::Document;
