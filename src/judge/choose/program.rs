//! Finds out whether a program is a solution, and how it wants its input laid out.

use super::Finding;
use super::call::Call;
use super::samples::{self, Extent, Samples};
use crate::judge::Judge;
use crate::judge::layout::Layout;
use crate::judge::outline::{Entry, Outline};
use crate::judge::problem::Problem;
use crate::judge::runner::{End, Runner};

/// How well a program took to a layout. A better score is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Whether every sample's answer was right, whatever was printed before it.
    is_right: bool,
    /// A program that has failed to read may still print an answer, but always the same.
    answers_differ: bool,
    has_answers: bool,
}

struct Attempt<P: Problem> {
    call: Call,
    samples: Samples<P>,
    score: Score,
}

pub(super) async fn examine<P: Problem, R: Runner>(
    judge: &Judge<P>,
    runner: &mut R,
    outline: &Outline,
    entry: Entry,
) -> Result<Finding, R::Error> {
    let mut best: Option<Attempt<P>> = None;
    let mut has_read = false;
    let mut has_failed = false;
    for layout in layouts(judge) {
        let call = Call::program(outline, entry, layout);
        let extent = if layout == Layout::Line || judge.options.layout.is_some() {
            Extent::WhileWithinLimits
        } else {
            Extent::WhileAnswered
        };
        let samples = samples::run(judge, runner, &call, extent).await?;
        let score = score(&samples);
        has_read |= score.answers_differ || samples.trials.iter().any(|trial| trial.run.has_read);
        has_failed |= samples.trials.iter().any(|trial| trial.run.end != End::Clean);
        if best.as_ref().is_none_or(|best| score > best.score) {
            best = Some(Attempt { call, samples, score });
        }
        if score.is_right {
            break;
        }
    }
    let Attempt { call, samples, score } = best.expect("there is a layout");

    // With a layout from the user it is clear how to run it, so a crash or a hang is its own fault.
    let is_an_attempt = score.has_answers || (has_failed && judge.options.layout.is_some());
    let may_be_a_function = !outline.functions.is_empty() && judge.options.layout.is_none();
    let has_rivals = may_be_a_function || outline.programs.len() > 1;
    let is_a_demo = has_rivals && !has_read;
    if is_a_demo {
        return Ok(Finding::NoSolution("does not read standard input".into()));
    }
    if is_an_attempt {
        return Ok(Finding::Solution(Call { passes_samples: samples.all_pass(), ..call }));
    }
    Ok(Finding::Unclear(match judge.options.layout {
        Some(_) => samples.description,
        None => {
            format!("printed no answer in any layout; with the case on one line, it {}", samples.description)
        }
    }))
}

/// The layout that the user has given, or else each that writes this problem's cases differently.
fn layouts<P: Problem>(judge: &Judge<P>) -> Vec<Layout> {
    if let Some(layout) = judge.options.layout {
        return vec![layout];
    }
    let [sample, ..] = judge.problem.samples();
    let mut layouts = Layout::ALL.to_vec();
    layouts.dedup_by_key(|layout| layout.file::<P>(std::slice::from_ref(&sample)));
    layouts
}

fn score<P: Problem>(samples: &Samples<P>) -> Score {
    let answers = samples.answers();
    let is_right = samples.trials.iter().all(|trial| {
        samples::answer(trial)
            .is_some_and(|answer| answer.eq_ignore_ascii_case(&trial.expected[0].to_string()))
    });
    Score {
        is_right,
        answers_differ: answers.iter().any(|answer| *answer != answers[0]),
        has_answers: !answers.is_empty(),
    }
}
