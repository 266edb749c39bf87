//! Measures one run of a process against the limits.
//!
//! The time limit is on processor time, as on contest judges, so that a busy machine blames nobody.
//! Wall time is only a backstop. Where the system does not tell processor time, wall time stands for it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::procfs::Usage;
use crate::judge::End;

/// The time between two looks at a process's usage. A shorter run is never looked at.
const TICK: Duration = Duration::from_millis(5);
/// What a language's runtime may take to start, on top of the limit for loading a solution.
const START_TIME: Duration = Duration::from_secs(1);
/// A process may do nothing for as long as the time limit, or for this long.
const LEAST_IDLE_TIME: Duration = Duration::from_millis(500);
/// A run ends after this many times that in any case.
const BACKSTOP: u32 = 30;

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub time: Option<Duration>,
    /// The most bytes that one process may hold.
    pub memory: Option<u64>,
}

pub struct Meter {
    limits: RunLimits,
    start: Instant,
    last_look: Instant,
    /// When the process was last seen to work.
    last_activity: Instant,
    /// Its processor time at the run's start. The first look stands for that, if it is not known.
    time_before: Option<Duration>,
    time: Duration,
}

impl Meter {
    /// For a run that starts now, in a process that has done other work.
    pub fn from_now(limits: RunLimits) -> Self {
        let now = Instant::now();
        Self {
            limits,
            start: now,
            last_look: now,
            last_activity: now,
            time_before: None,
            time: Duration::ZERO,
        }
    }

    /// For a run that is the whole life of a new process.
    pub fn from_process_start(limits: RunLimits) -> Self {
        Self { time_before: Some(Duration::ZERO), ..Self::from_now(limits) }
    }

    /// For a driver that is not ready yet.
    pub fn while_loading(limits: RunLimits) -> Self {
        let time = limits.time.map(|time| time.saturating_add(START_TIME));
        Self::from_process_start(RunLimits { time, ..limits })
    }

    pub(super) fn memory_limit(&self) -> Option<u64> {
        self.limits.memory
    }

    pub(super) fn is_look_due(&self) -> bool {
        self.last_look.elapsed() >= TICK
    }

    /// Takes in the process's usage, and says how the run ends if it is past a limit.
    pub(super) fn record(&mut self, usage: Option<Usage>) -> Option<End> {
        let now = Instant::now();
        self.last_look = now;
        let usage = usage.unwrap_or_else(|| self.usage_by_the_clock());
        let time = usage.time.saturating_sub(*self.time_before.get_or_insert(usage.time));
        if usage.is_runnable || time > self.time {
            self.last_activity = now;
        }
        self.time = self.time.max(time);

        if self.limits.memory.is_some_and(|limit| usage.peak_memory > limit) {
            return Some(End::OutOfMemory(Some(usage.peak_memory)));
        }
        let limit = self.limits.time?;
        if self.time > limit {
            return Some(End::OutOfTime);
        }
        let patience = limit.max(LEAST_IDLE_TIME);
        if now - self.last_activity > patience || now - self.start > patience.saturating_mul(BACKSTOP) {
            self.time = now - self.start;
            return Some(End::Idle);
        }
        None
    }

    fn usage_by_the_clock(&self) -> Usage {
        Usage { time: self.start.elapsed(), is_runnable: true, peak_memory: 0 }
    }

    /// The time that the run had taken at the last look.
    pub fn seconds_so_far(&self) -> f64 {
        self.time.as_secs_f64()
    }

    /// Waits before the next look at the process. The longer a run has lasted, the less a delay matters.
    pub fn pause(&self) {
        sleep((self.start.elapsed() / 8).clamp(TICK / 25, TICK));
    }
}
