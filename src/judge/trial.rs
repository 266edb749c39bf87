//! One run of a solution, and the verdict on it.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::problem::{Observation, Problem};
use super::runner::{End, Run};

/// A verdict, by the name that contest judges give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(clippy::upper_case_acronyms, reason = "the names are printed")]
pub enum Verdict {
    /// Accepted.
    AC,
    /// A wrong answer.
    WA,
    /// A runtime error.
    RE,
    /// The time limit was exceeded.
    TLE,
    /// The memory limit was exceeded.
    MLE,
    /// Nothing failed, but the judge's own limits left a case unsolved.
    Unknown,
}

impl Verdict {
    /// Whether the solution gave a wrong answer or crashed.
    pub(super) fn is_wrong(self) -> bool {
        matches!(self, Self::WA | Self::RE)
    }

    /// Whether it has only cost too much.
    pub(super) fn is_over_limit(self) -> bool {
        matches!(self, Self::TLE | Self::MLE)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The cases of one input. There are several only for a program that reads their number first.
pub(super) type Test<P> = Vec<<P as crate::question::Question>::Case>;

pub(super) struct Trial<P: Problem> {
    pub cases: Test<P>,
    /// One for each case.
    pub expected: Vec<P::Answer>,
    pub run: Run,
    pub verdict: Verdict,
}

impl<P: Problem> Trial<P> {
    /// `time_limit` is for one case.
    pub fn new(cases: Test<P>, expected: Vec<P::Answer>, run: Run, time_limit: Option<Duration>) -> Self {
        let is_right = run.output.split_ascii_whitespace().eq(expected.iter().map(ToString::to_string));
        let is_late = time_limit.is_some_and(|limit| run.seconds > limit.as_secs_f64() * cases.len() as f64);
        let verdict = match run.end {
            End::OutOfTime | End::Idle => Verdict::TLE,
            End::OutOfMemory(_) => Verdict::MLE,
            End::Crashed(_) => Verdict::RE,
            End::Flooded => Verdict::WA,
            End::Clean if !is_right => Verdict::WA,
            End::Clean if is_late => Verdict::TLE,
            End::Clean => Verdict::AC,
        };
        Self { cases, expected, run, verdict }
    }

    /// Its case, if it has just one.
    pub fn only_case(&self) -> Option<&P::Case> {
        match self.cases.as_slice() {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The solution's answer, if the run had one case and ended cleanly.
    pub fn observation(&self) -> Option<Observation<'_, P>> {
        if self.run.end != End::Clean {
            return None;
        }
        let case = self.only_case()?;
        Some(Observation { case, expected: &self.expected[0], actual: self.run.output.trim_ascii() })
    }

    /// The first case whose answer is wrong or missing, or else the first of all.
    pub fn culprit(&self) -> &P::Case {
        let mut answers = self.run.output.split_ascii_whitespace();
        for (case, expected) in self.cases.iter().zip(&self.expected) {
            if answers.next() != Some(&expected.to_string()) {
                return case;
            }
        }
        &self.cases[0]
    }
}
