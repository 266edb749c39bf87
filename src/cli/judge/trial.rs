//! One run of a solution on one input, and the verdict on it.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;

use super::cases::Tests;
use super::oracle::{Misreading, Oracle, Seen};
use super::run::{Allowed, End, Run};
use super::solution::Solution;
use crate::cli::failure::Failure;
use crate::judge::Problem;
use crate::question::Question;
use crate::threads::lock;

/// A run is clearly too slow if it takes this many times the limit.
const CLEARLY: f64 = 1.5;

pub type Solver<T> = <<T as Tests>::Job as Question>::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(clippy::upper_case_acronyms, reason = "the names are printed")]
pub enum Verdict {
    AC,
    WA,
    RE,
    TLE,
    MLE,
    /// Our own limits have left a case unsolved.
    Unknown,
}

impl Verdict {
    /// Whether the solution has only spent too much.
    pub fn is_excess(self) -> bool {
        matches!(self, Self::TLE | Self::MLE)
    }
}

#[derive(Clone)]
pub struct Trial {
    /// A line for each case of the input, which nearly always has one.
    pub cases: String,
    pub expected: String,
    pub verdict: Verdict,
    pub run: Run,
}

/// What the spinner shows.
#[derive(Default)]
pub struct Activity {
    pub task: Mutex<String>,
    pub runs: AtomicUsize,
}

pub struct Judge<'a, T: Tests> {
    pub tests: &'a T,
    pub oracle: &'a Oracle<'a, T::Job>,
    pub solution: Solution<'a>,
    pub time_limit: Duration,
    pub activity: &'a Activity,
    misreadings: Vec<Misreading<T::Job>>,
    /// The indices of those that every answer so far fits.
    suspects: Mutex<Vec<usize>>,
}

impl Trial {
    /// After a [`measure`](Judge::measure): whether it has cost too much by more than a close call.
    pub fn is_clear_excess(&self) -> bool {
        self.verdict == Verdict::MLE || self.run.end == End::OutOfTime
    }

    /// Whether it gave an answer in due form, but another one.
    pub fn has_other_answer<J: Problem>(&self) -> bool {
        let unsigned = self.run.output.trim_ascii().trim_start_matches('-');
        self.verdict == Verdict::WA
            && J::read_answer(unsigned).is_ok_and(|answer| answer.to_string() != self.expected)
    }
}

impl Activity {
    pub fn begin(&self, task: impl Into<String>) {
        *lock(&self.task) = task.into();
        self.runs.store(0, Relaxed);
    }
}

impl<'a, T: Tests> Judge<'a, T> {
    pub fn new(
        tests: &'a T,
        oracle: &'a Oracle<'a, T::Job>,
        solution: Solution<'a>,
        time_limit: Duration,
        activity: &'a Activity,
    ) -> Self {
        let misreadings = tests.misreadings();
        let suspects = Mutex::new((0..misreadings.len()).collect());
        Self { tests, oracle, solution, time_limit, activity, misreadings, suspects }
    }

    /// One run beside others. Its `TLE` may be a slow start, or a busy machine.
    pub fn glance(&self, cases: &str, solver: &mut Solver<T>) -> Result<Trial, Failure> {
        let time = self.time_limit.saturating_mul(cases.lines().count() as u32);
        self.trial(cases, Allowed::Shared(time), solver)
    }

    /// One run on its own, with time enough to show by how much it is too slow.
    pub fn measure(&self, case: &str, solver: &mut Solver<T>) -> Result<Trial, Failure> {
        let time = Duration::try_from_secs_f64(self.time_limit.as_secs_f64() * CLEARLY);
        self.trial(case, Allowed::Alone(time.unwrap_or(Duration::MAX)), solver)
    }

    /// A `TLE` stands only if it happens again.
    pub fn confirm(&self, trial: Trial, solver: &mut Solver<T>) -> Result<Trial, Failure> {
        if trial.verdict == Verdict::TLE { self.measure(&trial.cases, solver) } else { Ok(trial) }
    }

    pub fn trial(&self, cases: &str, allowed: Allowed, solver: &mut Solver<T>) -> Result<Trial, Failure> {
        let expected = self.oracle.answers(cases, solver)?;
        let run = self.solution.run(&self.sent(cases), allowed)?;
        self.activity.runs.fetch_add(1, Relaxed);
        let (count, actual) = (cases.lines().count(), run.output.trim_ascii());
        let is_right = run.is_clean() && actual.split_ascii_whitespace().eq(expected.lines());
        let verdict = match run.end {
            End::OutOfTime => Verdict::TLE,
            End::OutOfMemory(_) => Verdict::MLE,
            _ if is_right && run.time > self.time_limit.saturating_mul(count as u32) => Verdict::TLE,
            _ if is_right => Verdict::AC,
            _ if run.has_full_heap() => Verdict::MLE,
            End::Exited(_) if !run.is_clean() => Verdict::RE,
            End::Exited(_) | End::Flooded => Verdict::WA,
        };
        if count == 1 && (is_right || verdict == Verdict::WA) {
            let mut seen = Seen { oracle: self.oracle, solver, case: cases, expected: &expected, actual };
            let refuted = self.refuted(&mut seen);
            lock(&self.suspects).retain(|suspect| !refuted.contains(suspect));
        }
        Ok(Trial { cases: cases.into(), expected, verdict, run })
    }

    /// The input as the solution gets it.
    pub fn sent(&self, cases: &str) -> String {
        self.solution.layout.file(cases, T::STATEMENT)
    }

    /// The suspects that do not fit an answer.
    pub fn refuted(&self, seen: &mut Seen<T::Job>) -> Vec<usize> {
        let mut suspects = lock(&self.suspects).clone();
        suspects.retain(|&suspect| !(self.misreadings[suspect].fits)(seen));
        suspects
    }

    pub fn has_suspects(&self) -> bool {
        !lock(&self.suspects).is_empty()
    }

    /// The one misreading that every answer fits.
    pub fn likely(&self) -> Option<&'static str> {
        let mut names: Vec<_> = lock(&self.suspects).iter().map(|&at| self.misreadings[at].name).collect();
        names.dedup();
        names.pop().filter(|_| names.is_empty())
    }
}
