//! What is wrong with a command.

/// A fault in a script, printed as `(error "line 3 column 9: …")`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} column {column}: {message}")]
pub(super) struct ScriptError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

pub(super) type Parsed<T> = Result<T, ScriptError>;
