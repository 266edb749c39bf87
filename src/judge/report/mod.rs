//! What the judge has found, as data. It serializes as the program's JSON, and displays as its text.

mod cause;
mod text;

use serde::Serialize;

pub(super) use cause::{cause, last_words};

use super::layout::Layout;
use super::problem::Problem;
use super::session::Session;
use super::trial::{Trial, Verdict};
use crate::show::words::{plural, shortened};

/// The reports on all the solutions in a file. It displays as the program's text.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// There is at least one. Those of the solutions that pass come first.
    pub reports: Vec<Report>,
}

/// A verdict on one solution, or on one of the cases that it was given.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The input that fails.
    #[serde(flatten)]
    pub failing: Option<FailingInput>,
    /// Which cases the verdict is about.
    #[serde(flatten)]
    pub scope: Scope,
    /// The misreading of the rules that explains every answer seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likely: Option<String>,
    /// Where the fault lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// A case that cost too much, beside a wrong answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<String>,
    /// The small cases, if every one of them has passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered: Option<String>,
    /// Something to know that does not change the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The call, such as `Solution.winner(s, N, X)`, if the solution is a function.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// The layout, if it is a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    /// What else in the file was tried, and why it was not judged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passed_over: Vec<String>,
    /// The given cases that the judge's own limits have left unsolved, each with the reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsolved: Vec<String>,
    /// What came of the other cases, beside one that cost too much.
    #[serde(skip)]
    others: Option<String>,
    /// What was run, if that goes without saying.
    #[serde(skip)]
    called: Option<String>,
    /// Whether the layout was found by trying, after the usual one had failed.
    #[serde(skip)]
    is_layout_found: bool,
}

/// An input that a solution fails on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FailingInput {
    /// A line for each of its cases. There is nearly always one.
    pub input: String,
    /// A line for each right answer.
    pub expected: String,
    /// What the solution gave.
    pub actual: String,
    /// What went wrong, in the words that follow "the function" or "the program".
    pub cause: String,
    /// The end of what it wrote to standard error, or its exception.
    pub stderr: String,
    /// The command that explains the right answer.
    pub why: String,
    /// The explorer's address for the case.
    #[serde(skip)]
    pub address: String,
    /// A program's standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent: Option<String>,
    /// How long a run took that was too slow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The step of the tutorial that helps with that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
}

/// The cases that a [`Report`] is about.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Scope {
    /// Cases that the judge has drawn.
    #[non_exhaustive]
    Drawn {
        /// How many have passed, or the number of the one that failed.
        cases: usize,
        /// Their seed.
        seed: u64,
        /// How many were left out, as no smaller than one that cost too much.
        skipped: usize,
        /// Whether the time budget has left some untried.
        out_of_time: bool,
        /// Whether the failing case has been made smaller since.
        #[serde(skip)]
        is_shrunk: bool,
    },
    /// One of the user's own cases.
    Place {
        /// Where it stood.
        place: String,
    },
    /// All of the user's own cases.
    Given {
        /// How many there are.
        cases: usize,
        /// How many the solution failed.
        failed: usize,
        /// How many the judge could not solve.
        unknown: usize,
    },
}

impl Judgement {
    /// Each solution has one report or more, of which the last has its verdict.
    pub(super) fn new(mut solutions: Vec<Vec<Report>>, passed_over: Vec<String>) -> Self {
        let has_several = solutions.len() > 1;
        solutions.sort_by_key(|reports| match reports.last().map(|report| report.verdict) {
            Some(Verdict::AC) => 0,
            Some(Verdict::Unknown) => 1,
            _ => 2,
        });
        let mut reports: Vec<Report> = solutions.into_iter().flatten().collect();
        for report in &mut reports {
            let is_of_one_case = matches!(report.scope, Scope::Place { .. });
            if !has_several && (is_of_one_case || report.function.is_none()) {
                report.called = None;
            }
        }
        if let Some(last) = reports.last_mut() {
            last.passed_over = passed_over;
        }
        Self { reports }
    }

    /// The last report, whose verdict is the worst.
    pub fn summary(&self) -> &Report {
        self.reports.last().expect("a judgement has a report")
    }

    /// `AC` only if every solution has passed.
    pub fn verdict(&self) -> Verdict {
        self.summary().verdict
    }
}

impl Report {
    /// For a failing trial, or for `None` if all have passed.
    pub(super) fn new<P: Problem, R>(
        session: &Session<'_, P, R>,
        failure: Option<&Trial<P>>,
        scope: Scope,
    ) -> Self {
        let call = session.call;
        let layout = call.layout();
        Self {
            verdict: failure.map_or(Verdict::AC, |trial| trial.verdict),
            failing: failure.map(|trial| FailingInput::new(session, trial)),
            scope,
            likely: None,
            fault: None,
            also: None,
            covered: None,
            note: None,
            function: if call.is_program() { None } else { Some(call.name.clone()) },
            layout: layout.map(|layout| layout.to_string()),
            passed_over: Vec::new(),
            unsolved: Vec::new(),
            others: None,
            called: Some(call.name.clone()),
            is_layout_found: session.judge.options.layout.is_none()
                && layout.is_some_and(|layout| layout != Layout::Line),
        }
    }

    /// A failure in one line.
    pub(super) fn in_passing<P: Problem, R>(session: &Session<'_, P, R>, trial: &Trial<P>) -> String {
        format!("on {} it {}", shortened(&trial.culprit().to_string(), 220), cause(session, trial))
    }

    /// For a solution that has cost too much, but was never wrong.
    pub(super) fn set_others(&mut self, tried: usize, skipped: usize) {
        let mut others = format!("no answer was wrong in {}", plural(tried, "case"));
        if skipped > 0 {
            others += &format!("; {} left out as too large", plural(skipped, "case"));
        }
        self.others = Some(others);
    }
}

impl FailingInput {
    fn new<P: Problem, R>(session: &Session<'_, P, R>, trial: &Trial<P>) -> Self {
        let expected = lines(&trial.expected);
        let culprit = trial.culprit();
        let is_too_slow = trial.verdict == Verdict::TLE;
        Self {
            input: lines(&trial.cases),
            // An answer is shown whole if it is about as long as the right one.
            actual: trial.run.output.trim_ascii().chars().take(expected.len() + 200).collect(),
            expected,
            cause: cause(session, trial),
            stderr: last_words(&trial.run.errors),
            why: session.judge.problem.explain_command(culprit),
            address: P::address(culprit),
            sent: session.call.layout().map(|layout| layout.file::<P>(&trial.cases)),
            seconds: is_too_slow.then_some(trial.run.seconds),
            hint: is_too_slow.then(|| P::speed_hint(culprit)),
        }
    }
}

fn lines(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
