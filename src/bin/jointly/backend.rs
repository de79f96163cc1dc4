//! The options that choose an engine and ask for proofs.

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;
use jointly::problem::{Backend, BackendError, EngineKind};

#[derive(clap::Args)]
pub struct BackendArguments {
    /// The SAT solver that answers
    #[arg(long, value_enum, default_value_t = Engine::Native)]
    engine: Engine,
    /// Re-check each "cannot" with an independent proof checker, and each "can" by evaluation
    #[arg(long)]
    certify: bool,
    /// Write a DRAT proof of an unsatisfiable answer; for SMT-LIB, the clauses that it refutes go to FILE.cnf
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    Native,
    Varisat,
    Splr,
}

impl BackendArguments {
    /// The backend that was asked for, unless it is clear before any solving that it cannot deliver.
    pub fn backend(&self) -> Result<Backend, BackendError> {
        let engine = match self.engine {
            Engine::Native => EngineKind::Native,
            Engine::Varisat => EngineKind::Varisat,
            Engine::Splr => EngineKind::Splr,
        };
        if self.proof.is_some() && engine != EngineKind::Native {
            return Err(BackendError::Unsupported { engine, task: "write proofs" });
        }
        if let Some(path) = &self.proof {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let cause = match folder {
                _ if path.is_dir() => Some("it is a folder"),
                Some(folder) if !folder.is_dir() => Some("its folder does not exist"),
                _ => None,
            };
            if let Some(cause) = cause {
                return Err(BackendError::Unwritable { path: path.clone(), error: io::Error::other(cause) });
            }
        }
        Ok(Backend { engine, certify: self.certify, proof: self.proof.clone() })
    }
}
