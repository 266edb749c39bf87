//! Runs a candidate on the problem's three tiny samples.

use std::time::Duration;

use super::call::Call;
use crate::judge::Judge;
use crate::judge::problem::Problem;
use crate::judge::report::{cause, last_words};
use crate::judge::runner::{End, Runner};
use crate::judge::session::Session;
use crate::judge::trial::{Trial, Verdict};
use crate::show::words::shortened;

/// A program may hang on a layout that it does not expect, so a sample never gets longer than this.
const SAMPLE_TIME: Duration = Duration::from_secs(5);

/// The trials of the samples, in their order. There is at least one.
pub(super) struct Samples<P: Problem> {
    pub trials: Vec<Trial<P>>,
    /// What came of the first that failed, or else of the first of all, for a message.
    pub description: String,
}

/// Which of the samples to run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// Up to the first that costs too much.
    WhileWithinLimits,
    /// Up to the first that brings no answer.
    WhileAnswered,
}

pub(super) async fn run<P: Problem, R: Runner>(
    judge: &Judge<P>,
    runner: &mut R,
    call: &Call,
    extent: Extent,
) -> Result<Samples<P>, R::Error> {
    let mut session = Session::new(judge, runner, call);
    // Only a process of its own shows whether a program reads its input.
    let isolation = if call.is_program() { session.strictest_isolation() } else { session.fresh_isolation() };
    let time_limit = judge.options.time_limit.map_or(SAMPLE_TIME, |limit| limit.min(SAMPLE_TIME));
    let tests = judge.problem.samples().into_iter().map(|sample| vec![sample]);
    let mut queue = session.queue(tests, isolation).with_time_limit(Some(time_limit)).with_short_batches();
    let mut trials = Vec::new();
    while let Some(tried) = session.next(&mut queue, &[]).await? {
        let trial = tried?;
        let is_last =
            trial.verdict.is_over_limit() || (extent == Extent::WhileAnswered && answer(&trial).is_none());
        trials.push(trial);
        if is_last {
            break;
        }
    }
    let telling = trials.iter().find(|trial| trial.verdict != Verdict::AC).unwrap_or(&trials[0]);
    let description = describe(&session, telling);
    Ok(Samples { trials, description })
}

/// The answer in a trial, right or wrong. A prompt or a debug print may come before it.
pub(super) fn answer<P: Problem>(trial: &Trial<P>) -> Option<&str> {
    let last_word = trial.run.output.split_whitespace().next_back()?;
    let is_answer = trial.run.end == End::Clean && P::resembles_answer(last_word);
    is_answer.then_some(last_word)
}

impl<P: Problem> Samples<P> {
    pub fn answers(&self) -> Vec<&str> {
        self.trials.iter().filter_map(answer).collect()
    }

    pub fn all_pass(&self) -> bool {
        self.trials.iter().all(|trial| trial.verdict == Verdict::AC)
    }
}

/// Such as `returned "True" for o????x 1`. A crash's last words follow on further lines.
fn describe<P: Problem, R>(session: &Session<'_, P, R>, trial: &Trial<P>) -> String {
    let case = &trial.cases[0];
    let output = trial.run.output.trim_ascii();
    if trial.run.end == End::Clean && !output.is_empty() {
        return format!("{} {:?} for {case}", session.call.verb(), shortened(output, 60));
    }
    let errors = last_words(&trial.run.errors);
    let separator = if errors.is_empty() { "" } else { ":\n" };
    format!("{} for {case}{separator}{errors}", cause(session, trial))
}
