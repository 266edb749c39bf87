//! What a long computation may spend, and how to watch or stop it.

use std::fmt;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use crate::threads::{lock, queue};

/// The threads, memory and time that a computation may use. It never changes an answer, only
/// whether one is reached.
///
/// ```
/// use std::time::Duration;
/// use stripwise::{Budget, Monitor};
///
/// let monitor = Monitor::new();
/// let budget = Budget::new().threads(2).memory(64 << 20).timeout(Duration::from_secs(5));
/// let budget = budget.monitor(&monitor); // `monitor.cancel()` now works from any thread
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Budget {
    pub(crate) threads: usize,
    pub(crate) memory: usize,
    deadline: Option<Instant>,
    monitor: Option<Monitor>,
    /// Whether progress is kept from the monitor.
    is_quiet: bool,
}

impl Budget {
    /// One thread, 1 GiB and no time limit.
    pub const fn new() -> Self {
        Self { threads: 1, memory: 1 << 30, deadline: None, monitor: None, is_quiet: false }
    }

    /// Uses up to this many threads (at most 256). 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        let threads = NonZero::new(threads).or_else(|| std::thread::available_parallelism().ok());
        Self { threads: threads.map_or(1, NonZero::get).min(256), ..self }
    }

    /// Caps the solver's tables at this many bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops work this long from now, or at an earlier deadline that is already set. Calls that
    /// share the budget share its deadline.
    pub fn timeout(self, timeout: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(timeout)).min();
        Self { deadline, ..self }
    }

    /// Reports progress to `monitor`, and stops when it is cancelled.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// One thread's share, for a step of [`map`](Self::map). It stops when the whole does, but leaves
    /// it to the caller to report progress.
    pub(crate) fn quiet(&self) -> Self {
        Self { threads: 1, memory: self.memory / self.threads, is_quiet: true, ..self.clone() }
    }

    /// How many threads, up to `wanted`, have room for a job that takes `shared` bytes and `each` more
    /// for every thread.
    pub(crate) fn threads_that_fit(&self, wanted: usize, shared: usize, each: usize) -> Result<usize, Limit> {
        /// What a further thread touches of its stack and of the allocator's reserves.
        const THREAD: usize = 512 << 10;
        let spare = self.memory.checked_sub(shared + each).ok_or(Limit::Memory)?;
        Ok((1 + spare / (each + THREAD)).min(wanted.max(1)).min(self.threads))
    }

    /// `step(0)` to `step(steps - 1)`, shared between the threads.
    pub(crate) fn map<T: Send>(
        &self,
        steps: usize,
        step: impl Fn(usize) -> Result<T, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        self.map_with(steps, || (), |(), at| step(at))
    }

    /// [`map`](Self::map), where each thread keeps one `state` for all its steps.
    pub(crate) fn map_with<S, T: Send>(
        &self,
        steps: usize,
        state: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, usize) -> Result<T, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        let checked_step = |state: &mut S, at| {
            self.check()?;
            step(state, at)
        };
        queue(self.threads, steps, state, checked_step, || self.poll())
    }

    /// Gives the monitor's watcher a turn, for a thread that only waits. A watcher may depend on one
    /// thread: Python sees Ctrl-C on no other than the one that called.
    pub(crate) fn poll(&self) {
        if let Some(monitor) = &self.monitor {
            monitor.poll();
        }
    }

    /// Long work calls this every millisecond or sooner.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.monitor.as_ref().is_some_and(Monitor::poll) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if !self.is_quiet
            && let Some(Monitor(shared)) = &self.monitor
        {
            *lock(&shared.progress) = Some(progress);
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a computation stopped before it had the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "show", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Limit {
    /// The budget's deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// The tables that the job needs do not fit in the budget's memory.
    #[error("the memory limit was reached")]
    Memory,
    /// The game can last more moves than its search takes.
    #[error("the game is too long to search")]
    Length,
    /// [`Monitor::cancel`] was called.
    #[error("the work was interrupted")]
    #[cfg_attr(feature = "show", serde(rename = "interrupted"))]
    Cancelled,
}

/// How far a computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Progress {
    /// The first number of steps is done, out of the second.
    Steps(usize, usize),
    /// The number sought is proved to lie between these two, inclusive.
    Threshold(u128, u128),
}

/// A handle for watching and cancelling work. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

type Watcher = Box<dyn Fn(&Monitor) + Send + Sync>;

#[derive(Default)]
struct Shared {
    cancelled: Arc<AtomicBool>,
    progress: Mutex<Option<Progress>>,
    watcher: Option<Watcher>,
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shared").field("cancelled", &self.cancelled).finish_non_exhaustive()
    }
}

impl Monitor {
    /// A monitor that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that is cancelled while `flag` is set, as a signal handler can do.
    pub fn with_flag(flag: Arc<AtomicBool>) -> Self {
        Self(Arc::new(Shared { cancelled: flag, ..Shared::default() }))
    }

    /// A monitor that needs no second thread: the work itself calls `watcher`, from any of its
    /// threads and up to every few microseconds. The watcher may take the progress, and cancel.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    /// use stripwise::{Budget, Monitor};
    ///
    /// let steps = AtomicUsize::new(0);
    /// let monitor = Monitor::with_watcher(move |monitor| {
    ///     if steps.fetch_add(1, Relaxed) == 1_000 {
    ///         monitor.cancel();
    ///     }
    /// });
    /// let budget = Budget::new().monitor(&monitor);
    /// ```
    pub fn with_watcher(watcher: impl Fn(&Self) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Shared { watcher: Some(Box::new(watcher)), ..Shared::default() }))
    }

    /// Gives the watcher its turn, and says whether the work is cancelled.
    pub(crate) fn poll(&self) -> bool {
        if let Some(watcher) = &self.0.watcher {
            watcher(self);
        }
        self.is_cancelled()
    }

    /// Makes all work under this monitor stop soon, with [`Limit::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// The latest report, if there has been one since the last call.
    pub fn take_progress(&self) -> Option<Progress> {
        lock(&self.0.progress).take()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    #[test]
    fn a_caller_with_no_step_left_still_stops_the_other_threads() {
        let caller = thread::current().id();
        let caller_is_done = Arc::new(AtomicBool::new(false));
        let is_done = Arc::clone(&caller_is_done);
        let monitor = Monitor::with_watcher(move |monitor| {
            if thread::current().id() == caller && is_done.load(Ordering::Relaxed) {
                monitor.cancel();
            }
        });
        let budget = Budget::new().threads(2).monitor(&monitor).timeout(Duration::from_secs(60));
        let both_have_a_step = Barrier::new(2);
        let result = budget.map(2, |_| {
            both_have_a_step.wait();
            if thread::current().id() == caller {
                caller_is_done.store(true, Ordering::Relaxed);
                return Ok(());
            }
            loop {
                budget.quiet().check()?;
                thread::yield_now();
            }
        });
        assert_eq!(result, Err(Limit::Cancelled));
    }
}
