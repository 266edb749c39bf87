//! Runs one solution on tests, in batches, and gives each run its verdict.

use std::time::Duration;

use super::Judge;
use super::choose::Call;
use super::oracle::Oracle;
use super::problem::{Problem, Size};
use super::queue::Queue;
use super::runner::{Activity, Batch, Isolation, Runner};
use super::trial::{Test, Trial};
use crate::Limit;
use crate::show::Error;

/// A run is clearly too slow if it takes this many times the limit.
const CLEARLY_TOO_SLOW: f64 = 1.5;

/// The judging of one function or program.
pub(super) struct Session<'a, P: Problem, R> {
    pub judge: &'a Judge<P>,
    pub call: &'a Call,
    pub oracle: Oracle<'a, P>,
    pub activity: Activity,
    runner: &'a mut R,
}

/// A test's trial, unless the judge's own limits have left one of its cases unsolved.
pub(super) type Tried<P> = Result<Trial<P>, Error>;

impl<'a, P: Problem, R: Runner> Session<'a, P, R> {
    pub fn new(judge: &'a Judge<P>, runner: &'a mut R, call: &'a Call) -> Self {
        Self { judge, call, oracle: Oracle::new(judge), activity: Activity::Choosing, runner }
    }

    /// The ways in which the solution can be run, the cheapest first.
    pub fn isolations(&self) -> &[Isolation] {
        self.runner.isolations(self.call.entry)
    }

    /// The way that a verdict rests on.
    pub fn strictest_isolation(&self) -> Isolation {
        *self.isolations().last().expect("a runner has a way to run")
    }

    /// The cheapest way in which a run knows nothing of earlier ones.
    pub fn fresh_isolation(&self) -> Isolation {
        let fresh = self.isolations().iter().find(|&&isolation| isolation >= Isolation::Fresh);
        fresh.copied().unwrap_or_else(|| self.strictest_isolation())
    }

    /// The time that shows by how much a run is too slow, or that it is more than a close call.
    pub fn generous_time_limit(&self) -> Option<Duration> {
        let limit = self.judge.options.time_limit?;
        Duration::try_from_secs_f64(limit.as_secs_f64() * CLEARLY_TOO_SLOW).ok()
    }

    pub fn queue<'t>(&self, tests: impl Iterator<Item = Test<P>> + 't, isolation: Isolation) -> Queue<'t, P> {
        Queue::new(tests, isolation, self.judge.options.time_limit)
    }

    /// What comes of the queue's next test. Later tests may be run with it, but for those that are at
    /// least as large as one of `too_large`.
    pub async fn next(
        &mut self,
        queue: &mut Queue<'_, P>,
        too_large: &[Size],
    ) -> Result<Option<Tried<P>>, R::Error> {
        if !queue.has_next_run() {
            let places = queue.next_batch(too_large);
            if places.is_empty() {
                return Ok(None);
            }
            self.run_batch(queue, &places).await?;
        }
        let Some((cases, run)) = queue.take_next_run() else {
            return Err(Error::input("the solution could not be run").into());
        };
        match self.oracle.answers(&cases) {
            Ok(expected) => Ok(Some(Ok(Trial::new(cases, expected, run, self.judge.options.time_limit)))),
            Err(Error::Stopped(unknown)) if unknown.limit == Limit::Cancelled => {
                Err(Error::Stopped(unknown).into())
            }
            Err(unsolved) => Ok(Some(Err(unsolved))),
        }
    }

    async fn run_batch(&mut self, queue: &mut Queue<'_, P>, places: &[usize]) -> Result<(), R::Error> {
        let tests = || places.iter().map(|&place| queue.test_at(place));
        let inputs: Vec<_> = tests().map(|test| self.call.input::<P>(test)).collect();
        let most_cases = tests().map(Vec::len).max().unwrap_or(1);
        let batch = Batch {
            entry: self.call.entry,
            inputs: &inputs,
            isolation: queue.isolation,
            time_limit: queue.time_limit.map(|limit| limit.saturating_mul(most_cases as u32)),
            time_slice: queue.time_slice,
        };
        self.runner.show(&self.activity);
        let runs = self.runner.run(&batch).await?;
        queue.record(places, runs);
        Ok(())
    }

    /// Runs a test again, alone and in the strictest way. This is the run that a verdict rests on.
    pub async fn confirm(&mut self, test: Test<P>) -> Result<Trial<P>, R::Error> {
        let queue = self.queue(std::iter::once(test), self.strictest_isolation());
        let mut queue = queue.with_time_limit(self.generous_time_limit());
        let tried = self.next(&mut queue, &[]).await?.expect("the queue has a test");
        Ok(tried?)
    }

    /// The next way to run that is stricter than `isolation`, for when a failure did not happen again.
    pub fn stricter_than(&self, isolation: Isolation) -> Option<Isolation> {
        self.isolations().iter().copied().find(|&other| other > isolation)
    }
}
