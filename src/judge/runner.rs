//! What the judge asks of whoever runs a solution, and what it is told.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::outline::Entry;
use crate::show::Error;

/// Runs someone's solution for the judge.
#[allow(async_fn_in_trait, reason = "the judge stays on one thread")]
pub trait Runner {
    /// Why the judging cannot go on. A solution's own failure is a [`Run`], never an error.
    type Error: From<Error>;

    /// Runs some of the batch's inputs, at least the first, and returns an item for each input.
    ///
    /// It may stop after any run that does not end cleanly, and should stop once the batch's
    /// [`time_slice`](Batch::time_slice) is over. The judge asks again for those that it still needs.
    async fn run(&mut self, batch: &Batch<'_>) -> Result<Vec<Option<Run>>, Self::Error>;

    /// The ways in which it can run this entry, the cheapest first. There is at least one.
    ///
    /// Most cases are run in the first way that gives right answers. A failure counts only if it
    /// happens again in the last.
    fn isolations(&self, _entry: Entry) -> &[Isolation] {
        &[Isolation::Fresh]
    }

    /// Is told what the judge is doing, before each batch.
    fn show(&mut self, _activity: &Activity) {}
}

/// Inputs for one function or program.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// What to run.
    pub entry: Entry,
    /// There is at least one.
    pub inputs: &'a [Input],
    /// How far to keep the runs apart.
    pub isolation: Isolation,
    /// The processor time after which a run is to be stopped.
    pub time_limit: Option<Duration>,
    /// No further run need start this long after the first.
    pub time_slice: Duration,
}

/// What one run gets. As JSON it is an array of arguments, or a string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Input {
    /// A function's arguments, in the order of its parameters.
    Arguments(Vec<Argument>),
    /// A program's standard input.
    Stdin(String),
}

/// One of a function's arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Argument {
    /// A strip or a pattern. It has no white space.
    Text(String),
    /// Any other value.
    Number(u64),
}

/// How much one run can leave behind for the next, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Isolation {
    /// One call follows another, and global variables keep their values.
    Reused,
    /// The same, but plain global variables are put back after each call.
    Restored,
    /// Each run has its own copy of the solution, as a fork or a new class loader gives.
    Fresh,
    /// Each run has a process that was started for it.
    NewProcess,
}

/// What came of one input.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// What a program printed, or what a function returned as its language prints it.
    pub output: String,
    /// The end of standard error, or the exception with its trace. It matters only for a run that
    /// does not end cleanly or is alone in its batch.
    pub errors: String,
    /// The processor time that it took. A brief run may give 0.
    pub seconds: f64,
    /// Whether a program is known to have read its input.
    pub has_read: bool,
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    /// The function returned, or the program exited with code 0.
    #[default]
    Clean,
    /// With the words that follow "the function" or "the program", such as `exited with code 1`.
    Crashed(String),
    /// It was stopped at the batch's time limit.
    OutOfTime,
    /// It was stopped after it had done nothing for as long.
    Idle,
    /// With the bytes that it held, if they are known.
    OutOfMemory(Option<u64>),
    /// Its output passed [`Run::MAX_OUTPUT`].
    Flooded,
}

impl Run {
    /// More bytes of output than this are no answer.
    pub const MAX_OUTPUT: usize = 1 << 20;

    /// A brief run that ended cleanly with this output.
    pub fn answered(output: impl Into<String>) -> Self {
        Self { output: output.into(), ..Self::default() }
    }
}

/// What the judge is doing. It displays as a few words for a progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It is finding out what to run, and how.
    Choosing,
    /// It has tried this many cases, out of at most so many.
    #[allow(missing_docs, reason = "the variant's own line says it")]
    Trying { done: usize, total: usize },
    /// It is making a failing case smaller.
    Shrinking,
    /// It is looking for the cause.
    Diagnosing,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choosing => f.write_str("finding what to run"),
            Self::Trying { done, total } => write!(f, "tried {done} of {total} cases"),
            Self::Shrinking => f.write_str("shrinking a failing case"),
            Self::Diagnosing => f.write_str("looking for the cause"),
        }
    }
}
