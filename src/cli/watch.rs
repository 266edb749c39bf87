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

struct Signals {
    /// While this is set, a signal ends the process as it would without a handler.
    is_idle: Arc<AtomicBool>,
    is_raised: Arc<AtomicBool>,
    /// One bit for each signal that was ignored at the start, where the system tells.
    ignored: Option<u64>,
}

impl Signals {
    /// Handles `signal`, unless the program was started with it ignored.
    fn catch(&self, signal: i32) {
        let bit = 1 << (signal - 1);
        if self.ignored.is_some_and(|ignored| ignored & bit != 0) {
            return;
        }
        // If these fail, the signal still ends the process, only without a report.
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&self.is_idle));
        let _ = signal_hook::flag::register(signal, Arc::clone(&self.is_raised));
    }
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals {
        is_idle: Arc::new(AtomicBool::new(true)),
        is_raised: Arc::default(),
        ignored: ignored_signals(),
    };
    signals.catch(SIGINT);
    signals.catch(SIGTERM);
    signals
});

/// The mask of ignored signals, which only Linux gives without `unsafe`.
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// Treats a closed terminal like Ctrl-C, for work with child processes.
pub fn catch_hangup() {
    #[cfg(unix)]
    {
        SIGNALS.catch(signal_hook::consts::SIGQUIT);
        if !ignores_hangup() {
            SIGNALS.catch(signal_hook::consts::SIGHUP);
        }
    }
}

/// Whether we run under `nohup`. A child inherits that, so a shell that hangs up on itself shows it on
/// any system.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    shell.is_ok_and(|shell| shell.status.success())
}

fn new_spinner(started: Instant) -> ProgressBar {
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
    let started = Instant::now();
    // The spinner is made at the first tick.
    let spinner = Arc::new(OnceLock::new());
    let watchers_spinner = Arc::clone(&spinner);
    let next_tick = Mutex::new(TICK);
    let monitor = Monitor::with_watcher(move |monitor| {
        if SIGNALS.is_raised.load(Relaxed) {
            monitor.cancel();
        }
        // If the lock is held, another thread is drawing.
        let Ok(mut next_tick) = next_tick.try_lock() else { return };
        if started.elapsed() > *next_tick {
            *next_tick = started.elapsed() + TICK;
            let spinner = watchers_spinner.get_or_init(|| new_spinner(started));
            match status(monitor) {
                Some(message) => spinner.set_message(message),
                None => spinner.tick(),
            }
        }
    });
    let was_idle = SIGNALS.is_idle.swap(false, SeqCst);
    let result = work(&monitor);
    SIGNALS.is_idle.store(was_idle, SeqCst);
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    result
}

/// Runs a solver under `budget`, [`monitored`]. `if_long` is called now and then if it takes a while.
pub fn solving_with<T>(
    budget: Budget,
    if_long: impl Fn() + Send + Sync + 'static,
    work: impl FnOnce(&Budget) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // Work that was too brief to notice a signal passes it on to the next.
    if SIGNALS.is_raised.load(Relaxed) {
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
