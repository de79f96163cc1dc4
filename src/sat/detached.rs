//! Running a solver that cannot be interrupted, so that its caller still can be.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::budget::{Budget, Stop};

const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// A thread that answers questions. Dropped, it ends after the question that it is working on, or with the process.
pub(super) struct Detached<Q, A> {
    questions: Sender<Q>,
    answers: Receiver<A>,
}

impl<Q: Send + 'static, A: Send + 'static> Detached<Q, A> {
    /// Starts a thread that answers with the function that `start` makes there, which therefore need not be `Send`.
    pub fn spawn<F: FnMut(Q) -> A>(start: impl FnOnce() -> F + Send + 'static) -> Self {
        let ((questions, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        // splr minimises clauses recursively, as deep as the longest chain of implications.
        let thread = thread::Builder::new().stack_size(256 << 20);
        let work = move || _ = asked.into_iter().map(start()).try_for_each(|answer| answered.send(answer));
        thread.spawn(work).expect("a thread can be started");
        Self { questions, answers }
    }

    /// The answer, and the thread for the next question. A [`Stop`] leaves the thread behind.
    pub fn ask(self, question: Q, budget: &Budget) -> Result<(A, Self), Stop> {
        self.questions.send(question).expect("the engine crashed");
        loop {
            match self.answers.recv_timeout(TIME_BETWEEN_POLLS) {
                Ok(answer) => return Ok((answer, self)),
                Err(RecvTimeoutError::Timeout) => budget.check()?,
                Err(RecvTimeoutError::Disconnected) => panic!("the engine crashed"),
            }
        }
    }
}
