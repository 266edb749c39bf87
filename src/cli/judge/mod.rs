//! Judging other people's solutions. Written once for both games.

pub mod generate;
mod program;
pub mod stress;

use std::fmt::Display;

use crate::Budget;
use clap::Args;
use fastrand::Rng;

use crate::cli::failure::Failure;
use crate::cli::job::{Job, Judged};

/// A source of test cases within some bounds.
pub trait Tests: Sync {
    type Job: Judged;
    /// Displays as the case's line of input.
    type Test: Clone + Display + Send + Sync;

    /// How many kinds of case [`aimed`](Self::aimed) makes.
    const KINDS: usize;

    fn job(&self) -> Self::Job;

    /// The most cells that a case may have.
    fn largest(&self) -> usize;

    /// A case of up to `cells` cells, aimed at one kind of mistake.
    fn aimed(
        &self,
        kind: usize,
        cells: usize,
        rng: &mut Rng,
        solver: &mut <Self::Job as Job>::Solver,
    ) -> Self::Test;

    /// Cases that are strictly simpler than `test`, the boldest first.
    fn simpler(&self, test: &Self::Test, solver: &mut <Self::Job as Job>::Solver) -> Vec<Self::Test>;

    /// The command that shows why the answer is what it is.
    fn why(&self, test: &Self::Test) -> String;
}

#[derive(Args)]
struct Seed {
    /// Use the same cases as the run that had this seed [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

impl Seed {
    /// A new seed is short enough to type again.
    fn or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000))
    }
}

/// Case `index` of a series of `count`. The first fifth is tiny, and the last two fifths are as
/// large as the bounds allow. It depends on nothing but the arguments.
fn nth<C: Tests>(
    cases: &C,
    seed: u64,
    index: usize,
    count: usize,
    solver: &mut <C::Job as Job>::Solver,
) -> C::Test {
    let mut rng =
        Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(index as u64).u64(..).rotate_left(32));
    let (progress, largest) = ((index + 1) as f64 / count as f64, cases.largest() as f64);
    let cells = match progress {
        ..0.2 => 2.0 + 50.0 * progress,
        ..0.6 => 12.0 * (largest / 12.0).powf((progress - 0.2) / 0.4),
        _ => largest,
    };
    let kind = if count < C::KINDS { rng.u32(..) as usize } else { index } % C::KINDS;
    cases.aimed(kind, cells.min(largest) as usize, &mut rng, solver)
}

/// The right answer to a case that was generated here.
fn expected<J: Job>(
    job: &J,
    test: &impl Display,
    solver: &mut J::Solver,
    budget: &Budget,
) -> Result<String, Failure> {
    let case = job.parse(&test.to_string().split(' ').collect::<Vec<_>>())?;
    Ok(job.answer(&case, solver, budget)?.to_string())
}

/// `text` with a stretch cut out of `within`: every long stretch first, then the shorter ones.
pub fn cuts(text: &str, within: std::ops::Range<usize>) -> impl Iterator<Item = String> {
    let halves = std::iter::successors(Some(within.len()), |&length| Some(length / 2))
        .take_while(|&length| length > 4);
    let stretches = halves.map(|length| (length, length)).chain((1..=4).rev().map(|length| (length, 1)));
    stretches.flat_map(move |(length, step)| {
        // Long cases get a sample of the places, which keeps the list short.
        let starts =
            (within.start..(within.end + 1).saturating_sub(length)).step_by(step.max(within.len() / 256));
        starts.map(move |start| [&text[..start], &text[start + length..]].concat())
    })
}

/// `number` made smaller, down to 1, by ever smaller steps.
pub fn smaller(number: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(number - 1), |&step| Some(step / 2))
        .take_while(|&step| step > 0)
        .map(move |step| number - step)
}
