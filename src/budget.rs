//! Deadlines, interruption and progress, shared by every stage that can run long.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The deadline passed.
    #[error("time ran out")]
    Timeout,
    /// The interrupt flag was raised.
    #[error("the run was interrupted")]
    Interrupted,
    /// One solver call used up the conflicts that it was allowed.
    #[error("the search reached its limit")]
    ConflictLimit,
    /// The problem, written as a circuit, would not fit in memory.
    #[error("the problem is too large: its circuit would pass the limit of 2^25 gates, or 2^23 for one operation")]
    TooLarge,
}

/// How long work may go on. Clones share their interrupt flag and progress. The default never runs out.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    conflict_limit: Option<u64>,
    interrupt: Arc<AtomicBool>,
    progress: Arc<Progress>,
}

impl Budget {
    /// This budget, ending `timeout` from now unless it already ends sooner.
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(timeout)).min();
        Self { deadline, ..self.clone() }
    }

    /// This budget, with each solver call held to `conflicts`. Unlike a deadline, the limit is repeatable.
    #[must_use]
    pub fn with_conflict_limit(&self, conflicts: u64) -> Self {
        Self { conflict_limit: Some(conflicts), ..self.clone() }
    }

    /// The conflicts that one solver call may use.
    pub fn conflict_limit(&self) -> Option<u64> {
        self.conflict_limit
    }

    /// The flag that stops the work when set, from another thread or a signal handler.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupt)
    }

    /// What the work has done so far.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Fails once the work must end. This reads the clock, so hot loops call it every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.interrupt.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }
}

/// Counters that another thread may show. They never influence a result.
#[derive(Debug, Default)]
pub struct Progress {
    stage: Mutex<&'static str>,
    dead_ends: AtomicU64,
}

impl Progress {
    /// Names what is being done now, in the user's words.
    pub fn enter(&self, stage: &'static str) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    /// What is being done now.
    pub fn stage(&self) -> &'static str {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts solver conflicts.
    pub fn add_dead_ends(&self, count: u64) {
        self.dead_ends.fetch_add(count, Ordering::Relaxed);
    }

    /// The solver conflicts met so far.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends.load(Ordering::Relaxed)
    }
}
