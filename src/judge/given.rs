//! Tries the user's own cases, and reports each one that fails.

use super::diagnose;
use super::findings::Variation;
use super::problem::Problem;
use super::report::{Report, Scope};
use super::runner::{Activity, Runner};
use super::session::Session;
use super::trial::{Trial, Verdict};
use crate::show::words::{plural, shortened};

/// A case from the user's file.
pub(crate) struct GivenCase<P: Problem> {
    /// Where it stood, such as `cases.txt, line 3`.
    pub place: String,
    pub case: P::Case,
    /// The answer that came with it. The exact one is used instead.
    pub claimed: Option<P::Answer>,
}

/// A report for each case that fails or is left unsolved, and then one for them all.
pub(super) async fn run<P: Problem, R: Runner>(
    mut session: Session<'_, P, R>,
    given: &[GivenCase<P>],
) -> Result<Vec<Report>, R::Error> {
    let isolation = session.fresh_isolation();
    let mut queue = session.queue(given.iter().map(|given| vec![given.case.clone()]), isolation);
    let mut trials = Vec::new();
    let mut reports = Vec::new();
    let mut unsolved = Vec::new();
    let mut false_claims = Vec::new();
    let mut variation = None;
    for (done, given_case) in given.iter().enumerate() {
        session.activity = Activity::Trying { done, total: given.len() };
        let mut trial = match session.next(&mut queue, &[]).await?.expect("the queue has each case") {
            Ok(trial) => trial,
            Err(error) => {
                unsolved.push(format!("{}: {error}", given_case.place));
                continue;
            }
        };
        if trial.verdict != Verdict::AC {
            let again = session.confirm(trial.cases.clone()).await?;
            let has_varied = trial.verdict.is_wrong() && again.verdict == Verdict::AC;
            if has_varied {
                variation = Variation::of(session.call, &trial, isolation);
            }
            // A wrong answer in the strictest way to run stands, even if the next is right.
            if !has_varied || isolation != session.strictest_isolation() {
                trial = again;
            }
        }
        if trial.verdict != Verdict::AC {
            reports.push(Report::new(
                &session,
                Some(&trial),
                Scope::Place { place: given_case.place.clone() },
            ));
        }
        if given_case.claimed.as_ref().is_some_and(|claimed| *claimed != trial.expected[0]) {
            false_claims.push((given_case, trial.expected[0].clone()));
        }
        trials.push(trial);
    }

    let scope = Scope::Given { cases: given.len(), failed: reports.len(), unknown: unsolved.len() };
    let mut total = Report::new(&session, None, scope);
    if let Some(first) = reports.first() {
        total.verdict = first.verdict;
    } else if !unsolved.is_empty() {
        total.verdict = Verdict::Unknown;
    }
    let trials: Vec<&Trial<P>> = trials.iter().collect();
    total.likely = diagnose::likely_misreading(&mut session, &trials, isolation).await?;
    let notes =
        [variation.as_ref().map(Variation::to_string), note_on_claims(&session, given, &false_claims)];
    total.note = notes.into_iter().flatten().reduce(|first, second| format!("{first}\n{second}"));
    total.unsolved = unsolved;
    reports.push(total);
    Ok(reports)
}

/// Says that some given answers were not used, and why they may differ. Each comes with the exact one.
fn note_on_claims<P: Problem, R>(
    session: &Session<'_, P, R>,
    given: &[GivenCase<P>],
    false_claims: &[(&GivenCase<P>, P::Answer)],
) -> Option<String> {
    let (first, exact) = false_claims.first()?;
    let mut note = format!(
        "the input has {} that the exact solver does not give, so the exact ones were used\n{}: {} is {}, not {}",
        plural(false_claims.len(), "answer"),
        first.place,
        shortened(&first.case.to_string(), 80),
        shortened(&exact.to_string(), 60),
        shortened(&first.claimed.as_ref()?.to_string(), 60),
    );
    if let Some(option) = reading_that_fits(session, given) {
        note += &format!(
            "\nall its answers fit the other reading of the rules: to be judged by that, give {option}"
        );
    }
    Some(note)
}

/// The option for the other reading of the rules, if every given answer is right under it.
fn reading_that_fits<P: Problem, R>(
    session: &Session<'_, P, R>,
    given: &[GivenCase<P>],
) -> Option<&'static str> {
    let (other, option) = session.judge.problem.other_reading()?;
    let mut solver = P::Solver::default();
    for GivenCase { case, claimed, .. } in given {
        let Some(claimed) = claimed else { continue };
        let answer = other.answer(&other.reread(case), &mut solver, &session.oracle.budget()).ok()?;
        if answer != *claimed {
            return None;
        }
    }
    Some(option)
}
