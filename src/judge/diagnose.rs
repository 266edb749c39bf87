//! Names the misreading of the rules that explains a solution's answers, if the evidence singles one out.

use std::time::Duration;

use web_time::Instant;

use super::problem::{Misreading, Problem};
use super::runner::{Activity, Isolation, Runner};
use super::session::Session;
use super::trial::{Trial, Verdict};
use crate::show::Error;

/// Every guess is tested on a set of this many further cases,
const EVIDENCE_CASES: usize = 200;
/// as far as they have at most this many cells,
const EVIDENCE_CELLS: usize = 400;
/// for at most this long. The verdict is already known, so nobody should wait for more.
const EVIDENCE_TIME: Duration = Duration::from_secs(4);
/// The most time for one of them.
const CASE_TIME: Duration = Duration::from_secs(1);
/// A guess is named only if it has explained this many of their answers,
const LEAST_ANSWERS: usize = 20;
/// of which this many were wrong.
const LEAST_WRONG_ANSWERS: usize = 2;

/// The misreading that explains every one of `trials` and of some further cases, if just one does.
pub(super) async fn likely_misreading<P: Problem, R: Runner>(
    session: &mut Session<'_, P, R>,
    trials: &[&Trial<P>],
    isolation: Isolation,
) -> Result<Option<String>, R::Error> {
    if !trials.iter().any(|trial| trial.verdict == Verdict::WA && trial.observation().is_some()) {
        return Ok(None);
    }
    let mut suspects = session.judge.problem.misreadings();
    for observation in trials.iter().filter_map(|trial| trial.observation()) {
        suspects.retain(|suspect| suspect.explains(&observation, &mut session.oracle));
    }
    if suspects.is_empty() {
        return Ok(None);
    }

    session.activity = Activity::Diagnosing;
    // Our own limits must not cost the verdict its report.
    let Ok(cases) = evidence_cases(session) else { return Ok(None) };
    let tests = cases.into_iter().map(|case| vec![case]);
    let mut queue = session.queue(tests, isolation).with_time_limit(Some(CASE_TIME));
    let deadline = Instant::now() + EVIDENCE_TIME;
    let mut answers = 0;
    let mut wrong_answers = 0;
    while !suspects.is_empty() && (queue.has_next_run() || Instant::now() < deadline) {
        let Some(Ok(trial)) = session.next(&mut queue, &[]).await? else { break };
        if trial.verdict.is_over_limit() {
            // The cases only grow from here on.
            break;
        }
        if let Some(observation) = trial.observation() {
            suspects.retain(|suspect| suspect.explains(&observation, &mut session.oracle));
            answers += 1;
            wrong_answers += usize::from(!observation.is_right());
        }
    }
    if answers < LEAST_ANSWERS || wrong_answers < LEAST_WRONG_ANSWERS {
        return Ok(None);
    }
    Ok(sole_diagnosis::<P>(&suspects))
}

fn evidence_cases<P: Problem, R>(session: &Session<'_, P, R>) -> Result<Vec<P::Case>, Error> {
    let judge = session.judge;
    let mut cases = Vec::new();
    for case in judge.draw(EVIDENCE_CASES)? {
        let case = case?;
        if P::size(&case).cells() <= EVIDENCE_CELLS {
            cases.push(case);
        }
    }
    Ok(cases)
}

/// What the suspects say, if they all say the same once each has given way to its special cases.
fn sole_diagnosis<P: Problem>(suspects: &[P::Misreading]) -> Option<String> {
    let is_most_special =
        |&&general: &&P::Misreading| !suspects.iter().any(|other| other.is_special_case_of(general));
    let mut diagnoses: Vec<String> =
        suspects.iter().filter(is_most_special).map(ToString::to_string).collect();
    diagnoses.dedup();
    match diagnoses.as_slice() {
        [only] => Some(only.clone()),
        _ => None,
    }
}
