//! Runs one solution on tests, in batches, and gives each run its verdict.

use std::collections::VecDeque;
use std::time::Duration;

use super::Judge;
use super::choose::Call;
use super::oracle::Oracle;
use super::problem::{Problem, Size};
use super::runner::{Activity, Batch, Isolation, Run, Runner};
use super::trial::{Test, Trial};
use crate::Limit;
use crate::show::Error;

/// A queue's first batch is small, so that a solution which fails at once is not run for long.
const FIRST_BATCH: usize = 128;
const LARGEST_BATCH: usize = 1 << 15;
/// A batch takes no further test once it has this many cells.
const BATCH_CELLS: usize = 4 << 20;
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

/// Tests that are run in batches, and whose trials come out in the tests' order.
pub(super) struct Queue<'t, P: Problem> {
    tests: Box<dyn Iterator<Item = Test<P>> + 't>,
    /// The tests that have been taken from `tests`, each with its run once it has had one.
    waiting: VecDeque<(Test<P>, Option<Run>)>,
    batch_size: usize,
    isolation: Isolation,
    /// For one case.
    time_limit: Option<Duration>,
    time_slice: Duration,
}

impl<'t, P: Problem> Queue<'t, P> {
    /// From now on, runs the tests in this way. The runs that have not been looked at are made again.
    pub fn set_isolation(&mut self, isolation: Isolation) {
        self.isolation = isolation;
        self.batch_size = FIRST_BATCH;
        for (_, run) in &mut self.waiting {
            *run = None;
        }
    }

    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// For tests of which only the first few may be needed.
    pub fn with_short_batches(self) -> Self {
        Self { time_slice: Duration::from_millis(30), ..self }
    }

    /// Whether the next trial needs no further run.
    pub fn has_next_run(&self) -> bool {
        matches!(self.waiting.front(), Some((_, Some(_))))
    }

    /// Takes out the next test without a verdict, if it is at least as large as one of `sizes`.
    pub fn skip_if_dominating(&mut self, sizes: &[Size]) -> bool {
        self.fill(1);
        let Some((test, _)) = self.waiting.front() else { return false };
        let is_skipped = dominates::<P>(test, sizes);
        if is_skipped {
            self.waiting.pop_front();
        }
        is_skipped
    }

    /// Takes tests until `count` are waiting, or enough cells.
    fn fill(&mut self, count: usize) {
        let mut cells = 0;
        while self.waiting.len() < count && cells < BATCH_CELLS {
            let Some(test) = self.tests.next() else { break };
            cells += cells_of::<P>(&test);
            self.waiting.push_back((test, None));
        }
    }

    /// The places in `waiting` of the tests for the next batch. The first test is always one of them.
    fn next_batch(&self, too_large: &[Size]) -> Vec<usize> {
        let mut places = Vec::new();
        let mut cells = 0;
        for (place, (test, run)) in self.waiting.iter().enumerate() {
            if places.len() == self.batch_size || cells >= BATCH_CELLS {
                break;
            }
            if run.is_none() && (place == 0 || !dominates::<P>(test, too_large)) {
                cells += cells_of::<P>(test);
                places.push(place);
            }
        }
        places
    }
}

fn cells_of<P: Problem>(test: &Test<P>) -> usize {
    test.iter().map(|case| P::size(case).cells()).sum()
}

fn dominates<P: Problem>(test: &Test<P>, sizes: &[Size]) -> bool {
    sizes.iter().any(|&size| test.iter().any(|case| P::size(case).dominates(size)))
}

/// A test's trial, unless the judge's own limits have left one of its cases unsolved.
pub(super) type Outcome<P> = Result<Trial<P>, Error>;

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
        Queue {
            tests: Box::new(tests),
            waiting: VecDeque::new(),
            batch_size: FIRST_BATCH,
            isolation,
            time_limit: self.judge.options.time_limit,
            time_slice: Duration::from_secs(1),
        }
    }

    /// What comes of the queue's next test. Later tests may be run with it, but for those that are at
    /// least as large as one of `too_large`.
    pub async fn next(
        &mut self,
        queue: &mut Queue<'_, P>,
        too_large: &[Size],
    ) -> Result<Option<Outcome<P>>, R::Error> {
        if !queue.has_next_run() {
            queue.fill(queue.batch_size);
            if queue.waiting.is_empty() {
                return Ok(None);
            }
            self.run_batch(queue, too_large).await?;
        }
        let Some((cases, Some(run))) = queue.waiting.pop_front() else {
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

    async fn run_batch(&mut self, queue: &mut Queue<'_, P>, too_large: &[Size]) -> Result<(), R::Error> {
        let places = queue.next_batch(too_large);
        let tests = || places.iter().map(|&place| &queue.waiting[place].0);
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

        let finished = runs.iter().flatten().count();
        queue.batch_size = if finished == places.len() {
            LARGEST_BATCH.min(256 * queue.batch_size)
        } else {
            FIRST_BATCH.max(4 * finished).min(LARGEST_BATCH)
        };
        for (place, run) in places.into_iter().zip(runs) {
            queue.waiting[place].1 = run;
        }
        Ok(())
    }

    /// Runs a test again, alone and in the strictest way. A failure counts only if it happens here.
    pub async fn confirm(&mut self, test: Test<P>) -> Result<Trial<P>, R::Error> {
        let queue = self.queue(std::iter::once(test), self.strictest_isolation());
        let mut queue = queue.with_time_limit(self.generous_time_limit());
        let outcome = self.next(&mut queue, &[]).await?.expect("the queue has a test");
        Ok(outcome?)
    }

    /// The next way to run that is stricter than `isolation`, for when a failure did not happen again.
    pub fn stricter_than(&self, isolation: Isolation) -> Option<Isolation> {
        self.isolations().iter().copied().find(|&other| other > isolation)
    }
}
