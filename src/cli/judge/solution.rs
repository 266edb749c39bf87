//! A solution that is ready to run, and finding out how it wants its input.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use tempfile::TempDir;

use super::oracle::Oracle;
use super::run::{Allowed, End, Program, Run};
use super::statement::{Layout, Statement};
use crate::cli::failure::Failure;
use crate::judge::Problem;

/// A program may hang on a layout that it does not expect, so a sample never gets longer than this.
const SAMPLE_TIME: Duration = Duration::from_secs(5);

pub struct Solution<'a> {
    program: Program<'a>,
    /// The file that it was built from, and where.
    source: Option<(PathBuf, TempDir)>,
    /// The call, such as `Solution.winner(s, T, N, X)`, if it is not run as a program.
    pub function: Option<String>,
    /// The other functions of the file that could have been called.
    pub uncalled: Vec<String>,
    /// Whether it is called because the same file gave no plain answers as a program.
    pub is_fallback: bool,
    pub layout: Layout,
}

/// How well a solution took to the samples. A better score is greater.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Score {
    are_right: bool,
    /// A program that has failed to read may still print something, but always the same.
    differ: bool,
    answers: usize,
    /// Whether every sample got an answer and nothing else.
    are_plain: bool,
}

impl<'a> Solution<'a> {
    pub fn command(program: Program<'a>) -> Self {
        Self {
            program,
            source: None,
            function: None,
            uncalled: Vec::new(),
            is_fallback: false,
            layout: Layout::Line,
        }
    }

    pub fn built(
        program: Program<'a>,
        source: &Path,
        (function, uncalled): (Option<String>, Vec<String>),
        build: TempDir,
    ) -> Self {
        Self { source: Some((source.into(), build)), function, uncalled, ..Self::command(program) }
    }

    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    pub fn run(&self, input: &str, allowed: Allowed) -> Result<Run, Failure> {
        let source = self.source.as_ref().map(|(path, _)| path.as_path());
        self.program.run(input, allowed).map_err(|unstarted| unstarted.failure(&self.program, source))
    }

    /// The first of `ways` that gives plain answers to the samples, or else the first of all. A program
    /// gets the layout that suits it best.
    pub fn choose<J: Problem>(
        ways: impl Iterator<Item = Result<Self, Failure>>,
        statement: &Statement,
        oracle: &Oracle<J>,
        time: Duration,
    ) -> Result<Self, Failure> {
        let mut first = None;
        for mut way in ways {
            if let Ok(solution) = &mut way {
                solution.is_fallback = first.is_some();
                let is_only_way = solution.function.is_some() && !solution.is_fallback;
                if is_only_way || solution.fit(statement, oracle, time.min(SAMPLE_TIME))?.are_plain {
                    return way;
                }
            }
            first.get_or_insert(way);
        }
        first.unwrap_or_else(|| Err(Failure::input("there is nothing to run")))
    }

    /// Takes the layout with the best score.
    fn fit<J: Problem>(
        &mut self,
        statement: &Statement,
        oracle: &Oracle<J>,
        mut time: Duration,
    ) -> Result<Score, Failure> {
        let mut layouts = Layout::value_variants().to_vec();
        layouts.truncate(if self.function.is_some() { 1 } else { layouts.len() });
        layouts.dedup_by_key(|layout| layout.file(statement.samples[0], statement));
        let mut best = Score::default();
        for layout in layouts {
            let (mut answers, mut right, mut plain) = (Vec::new(), 0, 0);
            for sample in statement.samples {
                let input = layout.file(sample, statement);
                let mut run = self.run(&input, Allowed::Shared(time))?;
                if run.end == End::OutOfTime && layout == Layout::Line {
                    run = self.run(&input, Allowed::Shared(time))?;
                    // A program that hangs on every input must not take the whole limit in every layout.
                    time = if run.end == End::OutOfTime { time.min(SAMPLE_TIME / 5) } else { time };
                }
                // A prompt or a debug print may come before the answer.
                let last = run.output.split_whitespace().next_back().filter(|_| run.is_clean());
                let Some(answer) =
                    last.and_then(|last| J::read_answer(last).ok()).map(|answer| answer.to_string())
                else {
                    break;
                };
                right += usize::from(answer == oracle.answers(sample, &mut J::Solver::default())?);
                plain += usize::from(last == Some(run.output.trim()));
                answers.push(answer);
            }
            let (all, differ) = (statement.samples.len(), answers.iter().any(|answer| *answer != answers[0]));
            let score =
                Score { are_right: right == all, differ, answers: answers.len(), are_plain: plain == all };
            if score > best && (differ || best.answers == 0) {
                (best, self.layout) = (score, layout);
            }
            if score.are_right {
                break;
            }
        }
        Ok(best)
    }
}
