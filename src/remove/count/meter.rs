//! Progress of work that several threads share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Budget, Progress};

/// One measure of progress for all the threads of a count or a tally.
pub(super) struct Meter<'a> {
    pub budget: &'a Budget,
    done: AtomicUsize,
    steps: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(steps: usize, budget: &'a Budget) -> Self {
        Self { budget, done: AtomicUsize::new(0), steps }
    }

    /// Reports that the work of this many more steps is done.
    pub(super) fn add(&self, steps: usize) {
        let done_before = self.done.fetch_add(steps, Relaxed);
        self.budget.report(Progress::Steps(done_before + steps, self.steps));
    }
}
