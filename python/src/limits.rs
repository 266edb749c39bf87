//! Runs the library's work without the GIL, within the limits, and until Ctrl-C.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use stripwise::show::Error;
use stripwise::{Budget, Monitor};

use crate::arguments::{narrow, time_limit};
use crate::errors::exception;

/// How often Python gets to run its signal handlers.
const TICK: Duration = Duration::from_millis(20);

static LIMITS: LazyLock<Mutex<Budget>> = LazyLock::new(|| Mutex::new(Budget::new().threads(0)));

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
pub fn set_limits(memory: &Bound<'_, PyAny>, threads: &Bound<'_, PyAny>) -> PyResult<()> {
    let memory = narrow("memory", memory)?;
    let threads = narrow("threads", threads)?;
    *lock(&LIMITS) = Budget::new().memory(memory).threads(threads);
    Ok(())
}

/// Python's signal handlers, which cannot run by themselves while the library works.
struct Signals {
    /// The thread that Python called from. The library's further threads run no handlers.
    caller: ThreadId,
    last_handled: Mutex<Instant>,
    /// What a handler has raised, such as `KeyboardInterrupt`.
    raised: Mutex<Option<PyErr>>,
}

impl Signals {
    fn new() -> Self {
        Self {
            caller: thread::current().id(),
            last_handled: Mutex::new(Instant::now()),
            raised: Mutex::new(None),
        }
    }

    /// Runs the handlers if it is their turn, and cancels the work if one of them raises.
    fn handle(&self, monitor: &Monitor) {
        if thread::current().id() != self.caller || monitor.is_cancelled() {
            return;
        }
        if lock(&self.last_handled).elapsed() < TICK {
            return;
        }
        let handled = Python::attach(|py| py.check_signals());
        *lock(&self.last_handled) = Instant::now();
        if let Err(error) = handled {
            *lock(&self.raised) = Some(error);
            monitor.cancel();
        }
    }
}

pub fn within_limits<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(&Budget) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let signals = Arc::new(Signals::new());
    let watched = Arc::clone(&signals);
    let monitor = Monitor::with_watcher(move |monitor| watched.handle(monitor));
    let mut budget = lock(&LIMITS).clone().monitor(&monitor);
    if let Some(timeout) = time_limit("timeout", timeout)? {
        budget = budget.timeout(timeout);
    }

    let result = py.detach(|| work(&budget));
    let raised = lock(&signals.raised).take();
    match raised {
        Some(error) => Err(error),
        None => result.map_err(exception),
    }
}
