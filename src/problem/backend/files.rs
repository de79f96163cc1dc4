//! Writing a proof, and the clauses that it refutes, whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::BackendError;
use crate::sat::{Cnf, Proof};

/// Writes `proof` to `path`, and `cnf` beside it. Neither replaces an older file until both are written.
pub(super) fn write(path: &Path, proof: &Proof, cnf: Option<&Cnf>) -> Result<(), BackendError> {
    let mut drafts = vec![Draft::new(path, |file| proof.write_drat(file))?];
    if let Some(cnf) = cnf {
        drafts.push(Draft::new(&path.with_added_extension("cnf"), |file| cnf.write_dimacs(file, [""; 0]))?);
    }
    drafts.into_iter().try_for_each(Draft::publish)
}

/// A file under a temporary name, which is removed unless it is published.
struct Draft {
    path: PathBuf,
    temporary: Option<PathBuf>,
}

impl Draft {
    fn new(path: &Path, fill: impl FnOnce(File) -> io::Result<()>) -> Result<Self, BackendError> {
        let mut draft = Self { path: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()), temporary: None };
        // A pipe or a device is written to, never replaced.
        let file = if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            File::create(path)
        } else {
            let temporary = draft.path.with_added_extension(format!("{}.part", std::process::id()));
            File::create_new(&temporary).inspect(|_| draft.temporary = Some(temporary))
        };
        file.and_then(fill).map_err(|error| BackendError::Unwritable { path: path.to_owned(), error })?;
        Ok(draft)
    }

    fn publish(mut self) -> Result<(), BackendError> {
        if let Some(temporary) = &self.temporary {
            fs::rename(temporary, &self.path)
                .map_err(|error| BackendError::Unwritable { path: self.path.clone(), error })?;
        }
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // The error that led here is the one worth reporting.
        let _ = self.temporary.as_ref().map(fs::remove_file);
    }
}
