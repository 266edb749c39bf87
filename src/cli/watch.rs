//! Long work: it shows progress on a terminal, and Ctrl-C stops it cleanly.

use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::{Budget, Monitor, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cli::failure::Failure;

const TICK: Duration = Duration::from_millis(200);

/// While `idle` is set, a signal ends the process as it would without a handler.
struct Signals {
    idle: Arc<AtomicBool>,
    raised: Arc<AtomicBool>,
}

impl Signals {
    /// Without a handler the signal still ends the process, only without a report.
    fn catch(&self, signal: i32) {
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&self.idle));
        let _ = signal_hook::flag::register(signal, Arc::clone(&self.raised));
    }
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { idle: Arc::new(AtomicBool::new(true)), raised: Arc::default() };
    signals.catch(SIGINT);
    signals.catch(SIGTERM);
    signals
});

/// Treats a closed terminal like Ctrl-C. Only work with child processes needs that; for the rest
/// it would defeat `nohup`.
pub fn catch_hangup() {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
        SIGNALS.catch(signal);
    }
}

/// Runs `work` with a monitor that Ctrl-C cancels. `status` words its progress.
pub fn monitored<T>(
    status: impl Fn(&Monitor) -> Option<String> + Send,
    work: impl FnOnce(&Monitor) -> T,
) -> T {
    let monitor = &Monitor::with_flag(Arc::clone(&SIGNALS.raised));
    SIGNALS.idle.store(false, SeqCst);
    let result = std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                let spinner = ProgressBar::new_spinner().with_message("working");
                spinner.set_style(
                    ProgressStyle::with_template("{spinner} {elapsed} {msg}").expect("a valid template"),
                );
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    status(monitor).map_or_else(|| spinner.tick(), |status| spinner.set_message(status));
                }
                spinner.finish_and_clear();
            });
        }
        work(monitor)
    });
    SIGNALS.idle.store(true, SeqCst);
    result
}

/// Runs a solver under `budget`, [`monitored`].
pub fn solving<T>(budget: Budget, work: impl FnOnce(&Budget) -> T) -> T {
    let status = |monitor: &Monitor| {
        monitor.take_progress().map(|progress| match progress {
            Progress::Steps(done, all) => format!("{:.0}% done", 100.0 * done as f64 / all as f64),
            Progress::Threshold(low, high) => format!("the threshold is between {low} and {high}"),
        })
    };
    monitored(status, |monitor| work(&budget.monitor(monitor)))
}

/// For one of many cases: it is [`solving`] only if it turns out to take a while.
pub fn if_long<T>(budget: Budget, mut work: impl FnMut(&Budget) -> Result<T, Failure>) -> Result<T, Failure> {
    work(&budget.clone().timeout(TICK / 4)).or_else(|_| solving(budget, work))
}
