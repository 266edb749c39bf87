//! What the judge says, as text and as JSON.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::cases::Tests;
use super::run::End;
use super::statement::Layout;
use super::trial::{Judge, Trial, Verdict};
use crate::show::words::{plural, shortened};

/// How much of the end of standard error is shown, in lines and in bytes.
const ERROR_LINES: usize = 14;
const ERROR_BYTES: usize = 2_000;
/// How many frames of a Java trace are shown.
const FRAMES: usize = 3;

/// One input that a solution fails on.
#[derive(Serialize)]
pub struct Mistake {
    input: String,
    expected: String,
    actual: String,
    cause: String,
    stderr: String,
    why: String,
    /// A program's standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    sent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

/// A verdict on a whole run, or on one of the cases that were given.
#[derive(Serialize)]
pub struct Report {
    pub verdict: Verdict,
    #[serde(flatten)]
    pub mistake: Option<Mistake>,
    #[serde(flatten)]
    pub scope: Scope,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likely: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    /// Other functions that `--function` could have chosen.
    #[serde(skip)]
    uncalled: String,
    /// Whether the function or the layout was found by trying, after the usual way had failed.
    #[serde(skip)]
    is_found: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Scope {
    /// `cases` counts up to the one that failed.
    Drawn {
        cases: usize,
        seed: u64,
        skipped: usize,
        #[serde(skip)]
        total: usize,
        #[serde(skip)]
        is_shrunk: bool,
    },
    /// One of the given cases.
    Place {
        place: String,
    },
    Given {
        cases: usize,
        failed: usize,
        unknown: usize,
    },
}

/// Words a judge's findings.
pub struct Reporter<'a, T: Tests> {
    pub judge: Judge<'a, T>,
    pub memory_limit: Option<u64>,
    pub asked_layout: Option<Layout>,
}

impl<T: Tests> Reporter<'_, T> {
    pub fn report(&self, trial: Option<&Trial>, scope: Scope) -> Report {
        let (function, layout) = (self.judge.solution.function.clone(), self.judge.solution.layout);
        Report {
            verdict: trial.map_or(Verdict::AC, |trial| trial.verdict),
            mistake: trial.map(|trial| self.mistake(trial)),
            scope,
            likely: None,
            fault: None,
            also: None,
            layout: function.is_none().then(|| layout.to_string()),
            is_found: self.judge.solution.is_fallback || layout != self.asked_layout.unwrap_or_default(),
            function,
            uncalled: self.judge.solution.uncalled.join(", "),
        }
    }

    fn mistake(&self, trial: &Trial) -> Mistake {
        let Trial { cases, expected, run, .. } = trial;
        let (actual, mut answers) = (run.output.trim_ascii(), run.output.split_ascii_whitespace());
        let wrong =
            cases.lines().zip(expected.lines()).find(|&(_, expected)| answers.next() != Some(expected));
        Mistake {
            input: cases.clone(),
            expected: expected.clone(),
            // An answer is shown whole if it is about as long as the right one.
            actual: actual.chars().take(expected.len() + 200).collect(),
            cause: self.cause(trial),
            stderr: last_words(&run.errors),
            why: self.judge.tests.why(wrong.map_or(cases.lines().next().unwrap_or(cases), |(case, _)| case)),
            sent: self.judge.solution.function.is_none().then(|| self.judge.sent(cases)),
            seconds: (trial.verdict == Verdict::TLE).then(|| run.time.as_micros() as f64 / 1e6),
        }
    }

    pub fn cause(&self, Trial { expected, verdict, run, .. }: &Trial) -> String {
        let gave = if self.judge.solution.function.is_some() { "returned" } else { "printed" };
        let (actual, time_limit) = (run.output.trim_ascii(), self.judge.time_limit.as_secs_f64());
        let seconds =
            |time: Duration| format!("{:.*}", if time_limit < 0.1 { 4 } else { 2 }, time.as_secs_f64());
        let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
        let memory_limit = self
            .memory_limit
            .map(|bytes| format!("; the limit is {} MiB", mebibytes(bytes)))
            .unwrap_or_default();
        match (verdict, run.end) {
            (_, End::OutOfTime) => {
                format!("was stopped after {} s; the limit is {time_limit} s", seconds(run.time))
            }
            (Verdict::TLE, _) => format!("took {} s; the limit is {time_limit} s", seconds(run.time)),
            (_, End::OutOfMemory(held)) => format!("was stopped at {} MiB{memory_limit}", mebibytes(held)),
            (Verdict::MLE, _) => format!("ran out of memory{memory_limit}"),
            (_, End::Flooded) => format!("{gave} more than 1 MiB"),
            (Verdict::RE, End::Exited(exit)) => exit.to_string(),
            _ if actual.is_empty() => format!("{gave} nothing"),
            _ if actual.eq_ignore_ascii_case(expected) => {
                format!("{gave} an answer that differs only in letter case")
            }
            _ if actual.split_whitespace().next_back() == Some(expected) => {
                format!("{gave} more than the answer")
            }
            _ => format!("{gave} a wrong answer"),
        }
    }
}

/// The end of standard error. Java names an exception before its frames, so most of those are left out.
fn last_words(errors: &str) -> String {
    let mut frames = 0;
    let lines = errors.trim_end().lines().filter_map(|line| {
        frames = if line.starts_with("\tat ") { frames + 1 } else { 0 };
        (frames <= FRAMES + 1).then_some(if frames > FRAMES { "\t..." } else { line })
    });
    let (lines, mut bytes): (Vec<&str>, _) = (lines.collect(), 0);
    let last = lines.iter().rev().take(ERROR_LINES).map(|line| shortened(line, 200));
    let fits = |line: &String| {
        bytes += line.len() + 1;
        bytes <= ERROR_BYTES
    };
    let mut last: Vec<String> = last.take_while(fits).collect();
    last.reverse();
    last.join("\n")
}

/// `text` in quotes, with whatever cannot be seen spelled out.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.verdict;
        let subject = if self.function.is_some() { "the function" } else { "the program" };
        let cause = self.mistake.as_ref().map(|mistake| format!("{subject} {}", mistake.cause));
        let all = |cases: usize| {
            if cases == 1 { "the case passes".into() } else { format!("all {cases} cases pass") }
        };
        match (&self.scope, cause) {
            (Scope::Drawn { cases, seed, .. }, None) => write!(f, "AC: {} (seed {seed})", all(*cases)),
            (Scope::Drawn { cases, total, is_shrunk, .. }, Some(cause)) => {
                let shrunk = if *is_shrunk { ", shrunk" } else { "" };
                write!(f, "{verdict:?}: {cause} (case {cases} of {total}{shrunk})")
            }
            (Scope::Place { place }, cause) => {
                write!(f, "{verdict:?}: {} ({place})", cause.unwrap_or_default())
            }
            (Scope::Given { cases, failed: 0, unknown: 0 }, _) => write!(f, "AC: {}", all(*cases)),
            (Scope::Given { cases, failed, unknown: 0 }, _) => {
                write!(f, "{failed} of {} failed", plural(cases, "case"))
            }
            (Scope::Given { cases, failed, unknown }, _) => {
                write!(f, "{failed} of {} failed, {unknown} unknown", plural(cases, "case"))
            }
        }?;
        let mut row = |label: &str, text: Option<&str>| {
            text.unwrap_or_default().lines().enumerate().try_for_each(|(at, line)| {
                let line = line.replace(|symbol: char| symbol.is_control() && symbol != '\t', "\u{fffd}");
                write!(f, "\n  {:8}  {line}", if at == 0 { label } else { "" })
            })
        };
        if let Some(Mistake { input, expected, actual, stderr, sent, .. }) = &self.mistake {
            let is_plain = actual.lines().count() == expected.lines().count()
                && actual.bytes().all(|byte| byte.is_ascii_graphic() || byte == b'\n');
            let is_silent = actual.is_empty() && verdict == Verdict::WA;
            let sent = sent.as_deref().filter(|sent| is_silent || sent.trim_end() != input);
            row("input", Some(input))?;
            row("sent", sent.map(|sent| quoted(&shortened(sent, 400))).as_deref())?;
            row("expected", Some(expected))?;
            row(
                "actual",
                Some(&if is_plain || actual.is_empty() { actual.clone() } else { quoted(actual) }),
            )?;
            row("stderr", Some(stderr))?;
        }
        row("likely", self.likely)?;
        row("fault", self.fault.as_deref())?;
        row("also", self.also.as_deref())?;
        if !matches!(self.scope, Scope::Place { .. }) {
            let reason = if self.is_found { ", as the file gave no plain answers as a program" } else { "" };
            row("called", self.function.as_ref().map(|function| format!("{function}{reason}")).as_deref())?;
            let is_open = !self.uncalled.is_empty() && (self.function.is_some() || verdict != Verdict::AC);
            row("or call", is_open.then(|| format!("{}, with --function NAME", self.uncalled)).as_deref())?;
            let found = self.layout.as_ref().filter(|_| self.is_found);
            row(
                "layout",
                found.map(|layout| format!("{layout}, as the default did not suit the program")).as_deref(),
            )?;
        }
        if let (Scope::Drawn { seed, skipped, .. }, Some(_)) = (&self.scope, &self.mistake) {
            let others = match skipped {
                0 => "no answer was wrong".into(),
                _ => format!("no answer was wrong; {} left out as too large", plural(skipped, "case")),
            };
            row("others", verdict.is_excess().then_some(&others))?;
            row("seed", Some(&seed.to_string()))?;
        }
        row("why", self.mistake.as_ref().map(|mistake| &*mistake.why))
    }
}
