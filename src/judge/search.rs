//! Tries drawn cases until one fails.
//!
//! The first cases are some tiny ones and then some of all sizes. They run fresh, which tests time and
//! memory as a contest would. Then come the small cases, and then many more drawn ones. Those run in the
//! cheapest way that gives right answers. Under a time budget, each of the first two stages gets half the
//! time that is left. Last, a program that reads the number of cases gets several at once.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::findings::{Counterexample, Findings, Variation};
use super::problem::{Problem, Size};
use super::runner::{Activity, Isolation, Runner};
use super::session::Session;
use super::trial::{Test, Trial, Verdict};
use crate::cases::{Cases, Generator, SmallCases};
use crate::show::Error;

/// This many small cases open the search, so that a brute force shows its mistake before its slowness.
const OPENING_CASES: usize = 24;
/// They have at most this many cells.
const OPENING_CELLS: usize = 7;
/// How many drawn cases run fresh.
const FRESH_CASES: usize = 100;
/// They run in this many rounds, each from small cases to large ones, so that one round has all sizes.
const FRESH_ROUNDS: usize = 4;
/// After this many cases a solution is unlikely to fail at once, so a stage needs no small batch to start.
const TRUSTED_AFTER: usize = 1_000;
/// Drawn cases are shuffled, so that those which a time budget allows are of all sizes. At most this
/// many cells of them are held at a time.
const SHUFFLED_CELLS: usize = 16 << 20;
/// Cases of up to this many cells are remembered, so that none is tried twice.
const REMEMBERED_CELLS: usize = 1_000;
/// Once a case has cost too much, the search for a wrong answer goes on for this long at most.
const TIME_AFTER_LIMIT: Duration = Duration::from_secs(10);

struct Search<'s, 'a, P: Problem, R> {
    session: &'s mut Session<'a, P, R>,
    found: Findings<P>,
    /// The most cases that are to be tried.
    total: usize,
    /// When the time budget is spent.
    deadline: Option<Instant>,
    /// When the present stage's share of it is.
    stage_ends: Option<Instant>,
    /// The cases that have been lined up so far.
    lined_up: HashSet<P::Case>,
    /// The cheapest way to run that has not yet spoilt an answer.
    cheapest: Isolation,
    /// The sizes of the cases that have cost too much. None is tried that is as large as one of them.
    too_large: Vec<Size>,
}

pub(super) async fn run<P: Problem, R: Runner>(
    session: &mut Session<'_, P, R>,
) -> Result<Findings<P>, R::Error> {
    let options = &session.judge.options;
    let mut search = Search {
        found: Findings::new(),
        total: 0,
        deadline: options.time_budget.and_then(|budget| Instant::now().checked_add(budget)),
        stage_ends: None,
        lined_up: HashSet::new(),
        cheapest: session.isolations()[0],
        too_large: Vec::new(),
        session,
    };
    search.try_all_stages().await?;
    Ok(search.found)
}

impl<P: Problem, R: Runner> Search<'_, '_, P, R> {
    async fn try_all_stages(&mut self) -> Result<(), R::Error> {
        let judge = self.session.judge;
        let budget = &judge.options.budget;
        let small = judge.bounds.small_cases(budget).map_err(Error::from)?;
        let wanted = judge.options.cases.unwrap_or(small.cases.len() + P::Bounds::DRAWN);
        // The small cases are all tried or none, and never crowd out the larger ones.
        let has_small_stage = judge.options.cases.is_none() || wanted >= FRESH_CASES + 2 * small.cases.len();
        self.total = judge.bounds.count_up_to(wanted, budget).map_err(Error::from)?;

        let first_cases = take_cells::<P>(&mut judge.draw(FRESH_CASES.min(wanted))?, usize::MAX)?;
        let opening = if has_small_stage { opening_cases::<P>(&small.cases) } else { Vec::new() };
        self.try_fresh_cases(opening, &first_cases).await?;
        if has_small_stage {
            self.try_small_cases(small).await?;
        }
        self.try_drawn_cases().await?;
        self.try_failed_samples().await?;
        self.try_cases_together(&first_cases).await
    }

    /// The middle of the time that is left.
    fn half_time(&self) -> Option<Instant> {
        let now = Instant::now();
        self.deadline.map(|deadline| now + deadline.saturating_duration_since(now) / 2)
    }

    /// How many of the `total` are neither tried nor skipped.
    fn cases_left(&self) -> usize {
        self.total.saturating_sub(self.found.tried + self.found.skipped)
    }

    async fn try_fresh_cases(&mut self, opening: Vec<P::Case>, drawn: &[P::Case]) -> Result<(), R::Error> {
        self.stage_ends = self.half_time();
        let rounds = (0..FRESH_ROUNDS).flat_map(|round| drawn.iter().skip(round).step_by(FRESH_ROUNDS));
        let tests = self.line_up(opening.into_iter().chain(rounds.cloned()).collect());
        self.try_tests(tests, self.session.fresh_isolation()).await
    }

    async fn try_small_cases(&mut self, small: SmallCases<P::Case>) -> Result<(), R::Error> {
        self.stage_ends = self.half_time();
        let tests = self.line_up(small.cases);
        self.try_tests(tests, self.cheapest).await?;
        if !self.found.is_cut_short && !self.found.has_failure() {
            self.found.covered = Some(small.description);
        }
        Ok(())
    }

    /// Brings the number of cases up to `total`.
    async fn try_drawn_cases(&mut self) -> Result<(), R::Error> {
        if self.found.wrong.is_some() || self.cases_left() == 0 {
            return Ok(());
        }
        self.stage_ends = self.deadline;
        let mut rng = Rng::with_seed(self.session.judge.options.seed);
        // Some of the set have been lined up before, so the default run may end a little short of `total`.
        let count = self.session.judge.options.cases.unwrap_or(P::Bounds::DRAWN);
        let mut set = self.session.judge.draw(count)?;
        while self.found.wrong.is_none() && self.cases_left() > 0 {
            if has_passed(self.deadline) {
                self.found.is_cut_short = true;
                break;
            }
            let mut cases = take_cells::<P>(&mut set, SHUFFLED_CELLS)?;
            if cases.is_empty() {
                break;
            }
            rng.shuffle(&mut cases);
            let mut tests = self.line_up(cases);
            tests.truncate(self.cases_left());
            self.try_tests(tests, self.cheapest).await?;
        }
        Ok(())
    }

    /// A sample that failed while the solution was chosen must not be forgotten, if the bounds allow it.
    async fn try_failed_samples(&mut self) -> Result<(), R::Error> {
        if self.session.call.passes_samples || self.found.has_failure() {
            return Ok(());
        }
        self.stage_ends = None;
        let judge = self.session.judge;
        let mut samples = judge.problem.samples().to_vec();
        samples.retain(|sample| judge.bounds.allows(sample));
        let tests = samples.into_iter().map(|sample| vec![sample]).collect();
        self.try_tests(tests, self.session.fresh_isolation()).await
    }

    /// A program that reads the number of cases first also gets several in one input.
    async fn try_cases_together(&mut self, cases: &[P::Case]) -> Result<(), R::Error> {
        let Some(layout) = self.session.call.layout() else { return Ok(()) };
        if !layout.is_counted() || self.found.has_failure() {
            return Ok(());
        }
        let tests = cases.chunks(layout.cases_per_file()).map(<[P::Case]>::to_vec);
        let mut queue = self.session.queue(tests, self.session.strictest_isolation());
        let mut number = 1;
        while let Some(tried) = self.session.next(&mut queue, &[]).await? {
            let trial = tried?;
            if trial.verdict.is_wrong() {
                self.found.wrong = Some(Counterexample { trial, number });
                break;
            }
            number += trial.cases.len();
        }
        Ok(())
    }

    /// A test for each of the cases that has not been lined up before.
    fn line_up(&mut self, cases: Vec<P::Case>) -> Vec<Test<P>> {
        let mut tests = Vec::new();
        for case in cases {
            if self.lined_up.contains(&case) {
                continue;
            }
            if P::size(&case).cells() <= REMEMBERED_CELLS {
                self.lined_up.insert(case.clone());
            }
            tests.push(vec![case]);
        }
        tests
    }

    /// Goes on until a test is wrong, or until the stage ends. It starts with this `isolation`.
    async fn try_tests(&mut self, tests: Vec<Test<P>>, isolation: Isolation) -> Result<(), R::Error> {
        let mut left = tests.len();
        let mut queue = self.session.queue(tests.into_iter(), isolation);
        if self.found.tried >= TRUSTED_AFTER {
            queue = queue.with_large_batches();
        }
        while left > 0 && self.found.wrong.is_none() {
            left -= 1;
            if queue.skip_if_as_large_as(&self.too_large) {
                self.found.skipped += 1;
                continue;
            }
            if self.found.tried > 0 && !queue.has_next_run() && has_passed(self.stage_ends) {
                self.found.is_cut_short = true;
                break;
            }
            self.session.activity = Activity::Trying { done: self.found.tried, total: self.total };
            let Some(tried) = self.session.next(&mut queue, &self.too_large).await? else { break };
            let trial = tried?;
            self.found.tried += 1;
            if trial.verdict != Verdict::AC {
                self.look_into(trial, queue.isolation).await?;
                if self.cheapest > queue.isolation {
                    queue.set_isolation(self.cheapest);
                }
            }
        }
        Ok(())
    }

    /// Confirms a trial that has failed with this `isolation`, and records what it turns out to be.
    async fn look_into(&mut self, trial: Trial<P>, isolation: Isolation) -> Result<(), R::Error> {
        let size = P::size(&trial.cases[0]);
        if trial.verdict.is_over_limit() && self.found.over_limit.is_some() {
            // Only one is reported, so this one need not be confirmed.
            self.too_large.push(size);
            return Ok(());
        }
        let confirmed = self.session.confirm(trial.cases.clone()).await?;
        let number = self.found.tried;
        match confirmed.verdict {
            Verdict::WA | Verdict::RE => self.found.wrong = Some(Counterexample { trial: confirmed, number }),
            Verdict::TLE | Verdict::MLE => {
                self.found.over_limit.get_or_insert(Counterexample { trial: confirmed, number });
                self.too_large.push(size);
                self.deadline = earlier(self.deadline, Some(Instant::now() + TIME_AFTER_LIMIT));
                self.stage_ends = earlier(self.stage_ends, self.half_time());
            }
            _ if trial.verdict.is_wrong() => self.isolate_further(trial, isolation),
            // It cost too much only in company, which is no fault of its own.
            _ => {}
        }
        Ok(())
    }

    /// For a trial that was wrong with this `isolation`, but passes on its own.
    fn isolate_further(&mut self, trial: Trial<P>, isolation: Isolation) {
        if let Some(variation) = Variation::of(self.session.call, &trial, isolation) {
            self.found.variation = Some(variation);
        }
        match self.session.stricter_than(isolation) {
            Some(stricter) => self.cheapest = stricter,
            // It was wrong even in the strictest way, so it has no one else to blame.
            None => self.found.wrong = Some(Counterexample { trial, number: self.found.tried }),
        }
    }
}

/// An even spread of the tiniest among the small cases.
fn opening_cases<P: Problem>(small: &[P::Case]) -> Vec<P::Case> {
    let tiny: Vec<&P::Case> = small.iter().filter(|case| P::size(case).cells() <= OPENING_CELLS).collect();
    let step = tiny.len().div_ceil(OPENING_CASES).max(1);
    tiny.into_iter().step_by(step).cloned().collect()
}

/// The set's next cases, until they have this many cells between them.
fn take_cells<P: Problem>(set: &mut Cases<P::Case>, most: usize) -> Result<Vec<P::Case>, Error> {
    let mut cases = Vec::new();
    let mut cells = 0;
    while cells < most
        && let Some(case) = set.next()
    {
        let case = case?;
        cells += P::size(&case).cells();
        cases.push(case);
    }
    Ok(cases)
}

fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
