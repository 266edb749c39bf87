//! A solution that is ready to run, and finding out how it wants its input.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use tempfile::TempDir;

use super::oracle::Oracle;
use super::run::{Allowed, End, Program, Run};
use super::statement::{Layout, Statement};
use crate::cli::failure::Failure;
use crate::cli::job::Judged;

/// A program may hang on a layout that it does not expect, so a sample never gets longer than this.
const SAMPLE_TIME: Duration = Duration::from_secs(5);

pub struct Solution<'a> {
    program: Program<'a>,
    /// The file that it was built from, and where.
    source: Option<(PathBuf, TempDir)>,
    /// The call, such as `Solution.winner(s, T, N, X)`, if it is not run as a program.
    pub function: Option<String>,
    pub layout: Layout,
}

/// How well a solution took to the samples. A better score is greater.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Score {
    are_right: bool,
    /// A program that has failed to read may still print something, but always the same.
    differ: bool,
    answers: usize,
}

impl<'a> Solution<'a> {
    pub fn command(program: Program<'a>) -> Self {
        Self { program, source: None, function: None, layout: Layout::Line }
    }

    pub fn built(program: Program<'a>, source: &Path, function: Option<String>, build: TempDir) -> Self {
        Self { source: Some((source.into(), build)), function, ..Self::command(program) }
    }

    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    pub fn run(&self, input: &str, allowed: Allowed) -> Result<Run, Failure> {
        let source = self.source.as_ref().map(|(path, _)| path.as_path());
        self.program.run(input, allowed).map_err(|unstarted| unstarted.failure(&self.program, source))
    }

    /// The first of `ways` that answers the samples in some layout, in the one that suits it best.
    /// If none does, that is the first way in the default layout.
    pub fn choose<J: Judged>(
        ways: impl Iterator<Item = Result<Self, Failure>>,
        statement: &Statement,
        oracle: &Oracle<J>,
        time: Duration,
    ) -> Result<Self, Failure> {
        let mut first = None;
        for mut way in ways {
            if let Ok(solution) = &mut way
                && let Some(layout) = solution.best_layout(statement, oracle, time, first.is_some())?
            {
                solution.layout = layout;
                return way;
            }
            first.get_or_insert(way);
        }
        first.unwrap_or_else(|| Err(Failure::input("there is nothing to run")))
    }

    /// A function has no layout, so it is only tried if it is to replace a program.
    fn best_layout<J: Judged>(
        &self,
        statement: &Statement,
        oracle: &Oracle<J>,
        time: Duration,
        is_fallback: bool,
    ) -> Result<Option<Layout>, Failure> {
        if self.function.is_some() && !is_fallback {
            return Ok(Some(Layout::Line));
        }
        let mut layouts = Layout::value_variants().to_vec();
        layouts.truncate(if self.function.is_some() { 1 } else { layouts.len() });
        layouts.dedup_by_key(|layout| layout.file(statement.samples[0], statement));
        let (mut best, mut time) = ((Score::default(), None), time.min(SAMPLE_TIME));
        for layout in layouts {
            let (mut answers, mut right) = (Vec::new(), 0);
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
                let Some(answer) = last.and_then(|last| J::spelled(last).ok()) else { break };
                right += usize::from(answer == oracle.answers(sample, &mut J::Solver::default())?);
                answers.push(answer);
            }
            let differ = answers.iter().any(|answer| *answer != answers[0]);
            let score = Score { are_right: right == statement.samples.len(), differ, answers: answers.len() };
            if score > best.0 && (differ || best.1.is_none()) {
                best = (score, Some(layout));
            }
            if score.are_right {
                break;
            }
        }
        Ok(best.1)
    }
}
