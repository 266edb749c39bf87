//! Runs the library's work without the GIL, within the limits, and until Ctrl-C.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use stripwise::show::Error;
use stripwise::{Budget, Monitor};

use crate::convert::{Whole, bad, raised};

/// How often Python gets to run its signal handlers.
const TICK: Duration = Duration::from_millis(20);

static LIMITS: LazyLock<Mutex<Budget>> = LazyLock::new(|| Mutex::new(Budget::new().threads(0)));

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
pub fn set_limits(memory: Whole, threads: Whole) {
    *lock(&LIMITS) = Budget::new().memory(memory.size()).threads(threads.size());
}

pub fn within<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(&Budget) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let timeout = match timeout {
        None | Some(f64::INFINITY) => Duration::MAX,
        Some(seconds) => Duration::try_from_secs_f64(seconds)
            .map_err(|_| bad("timeout must be a number of seconds, from 0 on"))?,
    };
    // When the handlers last ran, and what one of them has raised.
    let signals = Arc::new(Mutex::new((Instant::now(), None::<PyErr>)));
    let (caller, shared) = (thread::current().id(), Arc::clone(&signals));
    let monitor = Monitor::with_watcher(move |monitor| {
        if thread::current().id() == caller && !monitor.is_cancelled() && lock(&shared).0.elapsed() > TICK {
            let error = Python::attach(|py| py.check_signals()).inspect_err(|_| monitor.cancel()).err();
            *lock(&shared) = (Instant::now(), error);
        }
    });
    let budget = lock(&LIMITS).clone().timeout(timeout).monitor(&monitor);
    let result = py.detach(|| work(&budget));
    lock(&signals).1.take().map_or_else(|| result.map_err(raised), Err)
}
