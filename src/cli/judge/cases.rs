//! What a game supplies to the judge, and how cases are drawn and handed out.

use std::fmt::Display;
use std::iter::{from_fn, successors};
use std::ops::Range;

use clap::Args;

use super::oracle::Misreading;
use super::statement::Statement;
use crate::Budget;
use crate::aim::Cases;
use crate::cli::failure::Failure;
use crate::judge::Problem;
use crate::threads::queue;

/// Threads share this many cases at a time,
const CHUNK_CASES: usize = 32;
/// or as many as fit in this many bytes, for each thread.
const CHUNK_BYTES: usize = 1 << 17;

/// A game's cases within some bounds. Each `case` is a line of input that the job can parse.
pub trait Tests: Sync {
    type Job: Problem;
    /// Displays as its line.
    type Aimed: Display;

    const STATEMENT: &'static Statement;

    fn job(&self) -> Self::Job;

    fn cases(&self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<Self::Aimed>, Failure>;

    /// A case that the job has parsed, as the statement would write it. `None` is a value given in words.
    fn line(text: &str, numbers: &[Option<u64>]) -> String;

    /// Cases that are strictly simpler, the boldest first.
    fn simpler(&self, case: &str, budget: Budget) -> Box<dyn Iterator<Item = String>>;

    /// What a solution's cost may grow with.
    fn size(case: &str) -> [u64; 3];

    fn misreadings(&self) -> Vec<Misreading<Self::Job>>;

    /// The cases of which this one's answer is made up, and what it shows if each is answered rightly.
    fn parts(&self, _case: &str) -> Option<(Box<dyn Iterator<Item = String>>, String)> {
        None
    }

    /// The command that shows why the answer is what it is.
    fn why(&self, case: &str) -> String;
}

#[derive(Args)]
pub struct Seed {
    /// Use the same cases as the run that had this seed [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

impl Seed {
    /// A new seed is short enough to type again.
    pub fn or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000))
    }
}

/// A set's cases as lines, `together` to an item.
pub fn lines(
    mut cases: Cases<impl Display>,
    together: usize,
) -> impl Iterator<Item = Result<String, Failure>> {
    from_fn(move || {
        let lines = cases.by_ref().take(together).map(|case| Ok(case?.to_string()));
        let text = lines.collect::<Result<Vec<_>, Failure>>().map(|lines| lines.join("\n"));
        (!text.as_ref().is_ok_and(String::is_empty)).then_some(text)
    })
}

/// Gives `step` each case with its index, on several threads, up to the first for which it returns
/// something. The threads cannot change which one that is. Only a few cases are held at a time.
pub fn first<S: Default, R: Send>(
    cases: impl Iterator<Item = Result<String, Failure>>,
    threads: usize,
    step: impl Fn(usize, &str, &mut S) -> Result<Option<R>, Failure> + Sync,
) -> Result<Option<(usize, R)>, Failure> {
    let mut cases = cases.enumerate().peekable();
    while cases.peek().is_some() {
        let (mut chunk, mut bytes) = (Vec::new(), 0);
        while (chunk.len() < threads || chunk.len() < threads * CHUNK_CASES && bytes < threads * CHUNK_BYTES)
            && let Some((index, case)) = cases.next()
        {
            let case = case?;
            bytes += case.len();
            chunk.push((index, case));
        }
        let stop = queue(threads, chunk.len(), S::default, |state, at| {
            let (index, case) = &chunk[at];
            step(*index, case, state).transpose().map_or(Ok(()), |found| Err((*index, found)))
        });
        if let Err((index, found)) = stop {
            return Ok(Some((index, found?)));
        }
    }
    Ok(None)
}

/// `text` with a stretch cut out of `within`: every long stretch first, then the shorter ones.
pub fn cuts(text: String, within: Range<usize>) -> impl Iterator<Item = String> {
    let halves = successors(Some(within.len()), |&length| Some(length / 2)).take_while(|&length| length > 4);
    let stretches = halves.map(|length| (length, length)).chain((1..=4).rev().map(|length| (length, 1)));
    let spans = stretches.flat_map(move |(length, step)| {
        // Long cases get a sample of the places, which keeps the list short.
        let starts =
            (within.start..(within.end + 1).saturating_sub(length)).step_by(step.max(within.len() / 256));
        starts.map(move |start| (start, start + length))
    });
    spans.map(move |(start, end)| [&text[..start], &text[end..]].concat())
}

/// `number` made smaller, down to 1, by ever smaller steps.
pub fn smaller(number: usize) -> impl Iterator<Item = usize> {
    successors(Some(number - 1), |&step| Some(step / 2))
        .take_while(|&step| step > 0)
        .map(move |step| number - step)
}
