//! Long work: it shows progress on a terminal, and Ctrl-C stops it cleanly.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::failure::Failure;
use crate::{Budget, Limit, Monitor, Progress};

const TICK: Duration = Duration::from_millis(200);

/// While `idle` is set, a signal ends the process as it would without a handler.
struct Signals {
    idle: Arc<AtomicBool>,
    raised: Arc<AtomicBool>,
    /// One bit for each signal that was ignored at the start, where the system tells.
    ignored: Option<u64>,
}

impl Signals {
    /// Without a handler the signal still ends the process, only without a report.
    fn catch(&self, signal: i32) {
        if self.ignored.unwrap_or(0) >> (signal - 1) & 1 == 0 {
            let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&self.idle));
            let _ = signal_hook::flag::register(signal, Arc::clone(&self.raised));
        }
    }
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let signals = Signals { idle: Arc::new(AtomicBool::new(true)), raised: Arc::default(), ignored };
    signals.catch(SIGINT);
    signals.catch(SIGTERM);
    signals
});

/// Treats a closed terminal like Ctrl-C, for work with child processes, if that cannot defeat `nohup`.
pub fn catch_hangup() {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
        SIGNALS.ignored.inspect(|_| SIGNALS.catch(signal));
    }
}

fn spinner(started: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}").expect("a valid template");
    let spinner = if io::stderr().is_terminal() { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
    spinner.with_style(style).with_elapsed(started.elapsed()).with_message("working")
}

/// Runs `work` with a monitor that Ctrl-C cancels. Once the work has taken a while, polling the
/// monitor calls `status` now and then, to word its progress. Brief work pays almost nothing.
pub fn monitored<T>(
    status: impl Fn(&Monitor) -> Option<String> + Send + Sync + 'static,
    work: impl FnOnce(&Monitor) -> T,
) -> T {
    let (started, shown) = (Instant::now(), Arc::new(OnceLock::new()));
    let (due, drawn) = (Mutex::new(TICK), Arc::clone(&shown));
    let monitor = Monitor::with_watcher(move |monitor| {
        if SIGNALS.raised.load(Relaxed) {
            monitor.cancel();
        }
        if let Ok(mut due) = due.try_lock()
            && started.elapsed() > *due
        {
            *due = started.elapsed() + TICK;
            let spinner = drawn.get_or_init(|| spinner(started));
            status(monitor).map_or_else(|| spinner.tick(), |status| spinner.set_message(status));
        }
    });
    let was_idle = SIGNALS.idle.swap(false, SeqCst);
    let result = work(&monitor);
    SIGNALS.idle.store(was_idle, SeqCst);
    shown.get().inspect(|spinner| spinner.finish_and_clear());
    result
}

/// Runs a solver under `budget`, [`monitored`]. `if_long` is called now and then if it takes a while.
pub fn solving_with<T>(
    budget: Budget,
    if_long: impl Fn() + Send + Sync + 'static,
    work: impl FnOnce(&Budget) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // Work that was too brief to notice a signal passes it on to the next.
    if SIGNALS.raised.load(Relaxed) {
        return Err(Limit::Cancelled.into());
    }
    let status = move |monitor: &Monitor| {
        if_long();
        monitor.take_progress().map(|progress| match progress {
            Progress::Steps(done, all) => format!("{:.0}% done", 100.0 * done as f64 / all as f64),
            Progress::Threshold(low, high) => format!("between {low} and {high} moves"),
        })
    };
    monitored(status, |monitor| work(&budget.monitor(monitor)))
}

/// Runs a solver under `budget`, [`monitored`].
pub fn solving<T>(budget: Budget, work: impl FnOnce(&Budget) -> Result<T, Failure>) -> Result<T, Failure> {
    solving_with(budget, || {}, work)
}
