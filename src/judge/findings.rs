//! What a search has found, and the way from there to a report: shrinking, and then the diagnosis.

use std::fmt;

use super::choose::Call;
use super::problem::Problem;
use super::report::{Report, Scope};
use super::runner::{Isolation, Runner};
use super::session::Session;
use super::trial::Trial;
use super::{diagnose, shrink};
use crate::show::words::shortened;

pub(super) struct Findings<P: Problem> {
    pub tried: usize,
    /// How many cases were left out, as no smaller than one that cost too much.
    pub skipped: usize,
    /// Whether the time budget has left a case untried.
    pub is_cut_short: bool,
    /// What the small cases are, if every one has passed.
    pub covered: Option<String>,
    /// The first wrong answer or crash, which ends the search.
    pub wrong: Option<Counterexample<P>>,
    /// The first case that has cost too much time or memory.
    pub over_limit: Option<Counterexample<P>>,
    pub variation: Option<Variation>,
}

/// A failure that counts.
pub(super) struct Counterexample<P: Problem> {
    pub trial: Trial<P>,
    /// Which of the cases it was, from 1.
    pub number: usize,
}

/// A case that was answered wrongly, and then rightly on its own. It displays as the report's note.
pub(super) struct Variation {
    case: String,
    /// Whether other calls had been made in the same copy of the solution.
    was_reused: bool,
}

impl Variation {
    /// For a trial that was wrong with this `isolation`. No judge reuses a program, so that is no news.
    pub fn of<P: Problem>(call: &Call, trial: &Trial<P>, isolation: Isolation) -> Option<Self> {
        let was_reused = isolation < Isolation::Fresh;
        if was_reused && call.is_program() {
            return None;
        }
        Some(Self { case: shortened(&trial.culprit().to_string(), 80), was_reused })
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let case = &self.case;
        if self.was_reused {
            write!(
                f,
                "{case} failed after other cases and passed alone, so its answers depend on earlier calls or on \
                 chance\na judge that reuses the process may reject it, so reset your globals in each call"
            )
        } else {
            write!(f, "{case} failed once and passed when run again, so its answers vary from run to run")
        }
    }
}

impl<P: Problem> Findings<P> {
    pub fn new() -> Self {
        Self {
            tried: 0,
            skipped: 0,
            is_cut_short: false,
            covered: None,
            wrong: None,
            over_limit: None,
            variation: None,
        }
    }

    pub fn has_failure(&self) -> bool {
        self.wrong.is_some() || self.over_limit.is_some()
    }

    pub async fn report<R: Runner>(mut self, session: &mut Session<'_, P, R>) -> Result<Report, R::Error> {
        let mut report = if let Some(wrong) = self.wrong.take() {
            self.report_wrong(session, wrong).await?
        } else if let Some(over_limit) = self.over_limit.take() {
            self.report_over_limit(session, over_limit).await?
        } else {
            let mut report = Report::new(session, None, self.scope(session, self.tried, false));
            report.covered = self.covered.take();
            report
        };
        report.note = self.variation.map(|variation| variation.to_string());
        Ok(report)
    }

    async fn report_wrong<R: Runner>(
        &self,
        session: &mut Session<'_, P, R>,
        Counterexample { trial, number }: Counterexample<P>,
    ) -> Result<Report, R::Error> {
        // A fresh copy will not do if one has been wrong where a new process was right.
        let has_varied = self.variation.as_ref().is_some_and(|variation| !variation.was_reused);
        let isolation = if has_varied { session.strictest_isolation() } else { session.fresh_isolation() };
        let original = trial.cases.clone();
        let shrunk = shrink::wrong_answer(session, trial, isolation).await?;
        let scope = self.scope(session, number, shrunk.trial.cases != original);
        let mut report = Report::new(session, Some(&shrunk.trial), scope);
        report.likely = diagnose::likely_misreading(session, &[&shrunk.trial], isolation).await?;
        report.fault = shrunk.fault;
        report.also = self.over_limit.as_ref().map(|costly| Report::in_passing(session, &costly.trial));
        Ok(report)
    }

    async fn report_over_limit<R: Runner>(
        &self,
        session: &mut Session<'_, P, R>,
        Counterexample { trial, number }: Counterexample<P>,
    ) -> Result<Report, R::Error> {
        let shrunk = shrink::over_limit(session, &trial).await?;
        let scope = self.scope(session, number, shrunk.is_some());
        let mut report = Report::new(session, Some(shrunk.as_ref().unwrap_or(&trial)), scope);
        report.set_others(self.tried, self.skipped);
        Ok(report)
    }

    fn scope<R>(&self, session: &Session<'_, P, R>, cases: usize, is_shrunk: bool) -> Scope {
        Scope::Drawn {
            cases,
            seed: session.judge.options.seed,
            skipped: self.skipped,
            out_of_time: self.is_cut_short,
            is_shrunk,
        }
    }
}
