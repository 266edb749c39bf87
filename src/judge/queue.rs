//! The tests that wait to be run, and how they are cut into batches.

use std::collections::VecDeque;
use std::time::Duration;

use super::problem::{Problem, Size};
use super::runner::{Isolation, Run};
use super::trial::Test;

/// A queue's first batch is small, so that a solution which fails at once is not run for long.
const FIRST_BATCH: usize = 128;
const LARGEST_BATCH: usize = 1 << 15;
/// A batch takes no further test once it has this many cells.
const BATCH_CELLS: usize = 4 << 20;

/// Tests that are run in batches, and whose trials come out in the tests' order.
pub(super) struct Queue<'t, P: Problem> {
    tests: Box<dyn Iterator<Item = Test<P>> + 't>,
    /// The tests that have been taken from `tests`, each with its run once it has had one.
    waiting: VecDeque<(Test<P>, Option<Run>)>,
    batch_size: usize,
    pub isolation: Isolation,
    /// For one case.
    pub time_limit: Option<Duration>,
    pub time_slice: Duration,
}

impl<'t, P: Problem> Queue<'t, P> {
    pub fn new(
        tests: impl Iterator<Item = Test<P>> + 't,
        isolation: Isolation,
        time_limit: Option<Duration>,
    ) -> Self {
        Self {
            tests: Box::new(tests),
            waiting: VecDeque::new(),
            batch_size: FIRST_BATCH,
            isolation,
            time_limit,
            time_slice: Duration::from_secs(1),
        }
    }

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

    /// For a solution that has already passed many tests in this way.
    pub fn with_large_batches(self) -> Self {
        Self { batch_size: LARGEST_BATCH, ..self }
    }

    /// For tests of which only the first few may be needed.
    pub fn with_short_batches(self) -> Self {
        Self { time_slice: Duration::from_millis(30), ..self }
    }

    /// Whether the next trial needs no further run.
    pub fn has_next_run(&self) -> bool {
        matches!(self.waiting.front(), Some((_, Some(_))))
    }

    /// Takes out the next test, if it has been run.
    pub fn take_next_run(&mut self) -> Option<(Test<P>, Run)> {
        let (test, run) = self.waiting.pop_front()?;
        Some((test, run?))
    }

    /// Takes out the next test without a verdict, if it is at least as large as one of `sizes`.
    pub fn skip_if_as_large_as(&mut self, sizes: &[Size]) -> bool {
        self.fill(1);
        let Some((test, _)) = self.waiting.front() else { return false };
        let is_skipped = is_as_large::<P>(test, sizes);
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

    /// The places of the tests for the next batch. The first test is always one of them, if there is one.
    pub fn next_batch(&mut self, too_large: &[Size]) -> Vec<usize> {
        self.fill(self.batch_size);
        let mut places = Vec::new();
        let mut cells = 0;
        for (place, (test, run)) in self.waiting.iter().enumerate() {
            if places.len() == self.batch_size || cells >= BATCH_CELLS {
                break;
            }
            if run.is_none() && (place == 0 || !is_as_large::<P>(test, too_large)) {
                cells += cells_of::<P>(test);
                places.push(place);
            }
        }
        places
    }

    pub fn test_at(&self, place: usize) -> &Test<P> {
        &self.waiting[place].0
    }

    /// Keeps what has come of a batch. The next one is only as large as the runner seems to manage.
    pub fn record(&mut self, places: &[usize], runs: Vec<Option<Run>>) {
        let finished = runs.iter().flatten().count();
        self.batch_size = if finished == places.len() {
            LARGEST_BATCH
        } else {
            (4 * finished).clamp(FIRST_BATCH, LARGEST_BATCH)
        };
        for (&place, run) in places.iter().zip(runs) {
            self.waiting[place].1 = run;
        }
    }
}

fn cells_of<P: Problem>(test: &Test<P>) -> usize {
    test.iter().map(|case| P::size(case).cells()).sum()
}

fn is_as_large<P: Problem>(test: &Test<P>, sizes: &[Size]) -> bool {
    sizes.iter().any(|&size| test.iter().any(|case| P::size(case).is_at_least(size)))
}
