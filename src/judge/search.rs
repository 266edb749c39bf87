//! Tries drawn cases until one fails.
//!
//! There are three stages. A *sample* of all sizes runs fresh, which tests time and memory as a contest
//! would. Then come every small case, and then many more drawn ones. Those run in the cheapest way
//! that gives right answers. Under a time budget, each of the first two gets half the time that is left.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::problem::{Problem, Size};
use super::report::{Report, Scope};
use super::runner::{Activity, Isolation, Runner};
use super::session::Session;
use super::trial::{Test, Trial, Verdict};
use super::{diagnose, shrink};
use crate::cases::{Cases, Generator, SmallCases};
use crate::show::Error;

/// How many cases the sample has.
const SAMPLE: usize = 100;
/// It runs in this many rounds, each from small cases to large ones, so that one round has all sizes.
const SAMPLE_ROUNDS: usize = 4;
/// Drawn cases are shuffled, so that those which a time budget allows are of all sizes. At most this
/// many cells of them are held at a time.
const SHUFFLED_CELLS: usize = 16 << 20;
/// Cases of up to this many cells are remembered, so that none is tried twice.
const REMEMBERED_CELLS: usize = 1_000;
/// Once a case has cost too much, the search for a wrong answer goes on for this long at most.
const TIME_AFTER_EXCESS: Duration = Duration::from_secs(10);

/// A failure that has been confirmed.
struct Failure<P: Problem> {
    trial: Trial<P>,
    /// Which of the cases it was, from 1.
    number: usize,
}

struct Search<'a, P: Problem, R> {
    session: Session<'a, P, R>,
    /// The most cases that are to be tried.
    total: usize,
    tried: usize,
    /// When the time budget is spent.
    deadline: Option<Instant>,
    /// When the present stage's share of it is.
    stage_ends: Option<Instant>,
    /// Whether that has left a case untried.
    is_cut_short: bool,
    /// The cases that have been lined up so far.
    lined_up: HashSet<P::Case>,
    /// What the small cases are, if every one has passed.
    covered: Option<String>,
    /// How all but the sample are run.
    isolation: Isolation,
    /// A case that passes alone, but failed after other calls in the same process.
    spoilt_by_reuse: Option<P::Case>,
    /// The first wrong answer or crash, which ends the search.
    wrong: Option<Failure<P>>,
    /// A case that has cost too much time or memory.
    excess: Option<Failure<P>>,
    /// The sizes of all that have. No case is tried that is at least as large as one of them.
    too_large: Vec<Size>,
    skipped: usize,
}

pub(super) async fn run<P: Problem, R: Runner>(session: Session<'_, P, R>) -> Result<Report, R::Error> {
    let options = &session.judge.options;
    let mut search = Search {
        total: 0,
        tried: 0,
        deadline: options.time_budget.and_then(|budget| Instant::now().checked_add(budget)),
        stage_ends: None,
        is_cut_short: false,
        lined_up: HashSet::new(),
        covered: None,
        isolation: session.isolations()[0],
        spoilt_by_reuse: None,
        wrong: None,
        excess: None,
        too_large: Vec::new(),
        skipped: 0,
        session,
    };
    search.try_all_stages().await?;
    search.report().await
}

impl<P: Problem, R: Runner> Search<'_, P, R> {
    async fn try_all_stages(&mut self) -> Result<(), R::Error> {
        let judge = self.session.judge;
        let budget = &judge.options.budget;
        let small = judge.bounds.small_cases(budget).map_err(Error::from)?;
        let wanted = judge.options.cases.unwrap_or(small.cases.len() + P::Bounds::DRAWN);
        // The small cases are all tried or none, and never crowd out the larger ones.
        let has_small_stage = judge.options.cases.is_none() || wanted >= SAMPLE + 2 * small.cases.len();
        self.total = judge.bounds.count_up_to(wanted, budget).map_err(Error::from)?;

        let sample = judge.draw(SAMPLE.min(wanted))?.collect::<Result<Vec<_>, _>>().map_err(Error::from)?;
        self.try_sample(&sample).await?;
        if has_small_stage {
            self.try_small_cases(small).await?;
        }
        self.try_drawn_cases().await?;
        self.try_cases_together(&sample).await
    }

    /// The middle of the time that is left.
    fn half_time(&self) -> Option<Instant> {
        let now = Instant::now();
        self.deadline.map(|deadline| now + deadline.saturating_duration_since(now) / 2)
    }

    async fn try_sample(&mut self, sample: &[P::Case]) -> Result<(), R::Error> {
        let cheapest = self.isolation;
        let fresh = self.session.fresh_isolation();
        self.isolation = fresh;
        self.stage_ends = self.half_time();
        let rounds = (0..SAMPLE_ROUNDS).flat_map(|round| sample.iter().skip(round).step_by(SAMPLE_ROUNDS));
        let tests = self.line_up(rounds.cloned().collect());
        self.try_tests(tests).await?;
        // If even fresh runs have spoilt one another, a cheaper way would too.
        if self.isolation == fresh {
            self.isolation = cheapest;
        }
        Ok(())
    }

    async fn try_small_cases(&mut self, small: SmallCases<P::Case>) -> Result<(), R::Error> {
        self.stage_ends = self.half_time();
        let tests = self.line_up(small.cases);
        self.try_tests(tests).await?;
        if !self.is_cut_short {
            self.covered = Some(small.description);
        }
        Ok(())
    }

    /// Brings the number of cases up to `total`.
    async fn try_drawn_cases(&mut self) -> Result<(), R::Error> {
        if self.wrong.is_some() || self.tried + self.skipped >= self.total {
            return Ok(());
        }
        self.stage_ends = self.deadline;
        let mut rng = Rng::with_seed(self.session.judge.options.seed);
        // Some of the set have been lined up before, so the default run may end a little short of `total`.
        let count = self.session.judge.options.cases.unwrap_or(P::Bounds::DRAWN);
        let mut set = self.session.judge.draw(count)?;
        while self.wrong.is_none() && self.tried + self.skipped < self.total {
            if has_passed(self.deadline) {
                self.is_cut_short = true;
                break;
            }
            let mut cases = take_cells::<P>(&mut set, SHUFFLED_CELLS)?;
            if cases.is_empty() {
                break;
            }
            rng.shuffle(&mut cases);
            let mut tests = self.line_up(cases);
            tests.truncate(self.total - self.tried - self.skipped);
            self.try_tests(tests).await?;
        }
        Ok(())
    }

    /// A program that reads the number of cases first also gets several in one input.
    async fn try_cases_together(&mut self, sample: &[P::Case]) -> Result<(), R::Error> {
        let Some(layout) = self.session.call.layout() else { return Ok(()) };
        if !layout.is_counted() || self.wrong.is_some() || self.excess.is_some() {
            return Ok(());
        }
        let tests = sample.chunks(layout.cases_per_file()).map(<[P::Case]>::to_vec);
        let mut queue = self.session.queue(tests, self.session.strictest_isolation());
        let mut number = 1;
        while let Some(outcome) = self.session.next(&mut queue, &[]).await? {
            let trial = outcome?;
            if trial.verdict.is_wrong() {
                self.wrong = Some(Failure { trial, number });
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

    /// Goes on until a test is wrong, or until the stage ends.
    async fn try_tests(&mut self, tests: Vec<Test<P>>) -> Result<(), R::Error> {
        let mut left = tests.len();
        let mut queue = self.session.queue(tests.into_iter(), self.isolation);
        while left > 0 && self.wrong.is_none() {
            left -= 1;
            if queue.skip_if_dominating(&self.too_large) {
                self.skipped += 1;
                continue;
            }
            if self.tried > 0 && !queue.has_next_run() && has_passed(self.stage_ends) {
                self.is_cut_short = true;
                break;
            }
            self.session.activity = Activity::Trying { done: self.tried, total: self.total };
            let Some(outcome) = self.session.next(&mut queue, &self.too_large).await? else { break };
            let trial = outcome?;
            self.tried += 1;
            if trial.verdict != Verdict::AC {
                let isolation = self.isolation;
                self.look_into(trial).await?;
                if self.isolation != isolation {
                    queue.set_isolation(self.isolation);
                }
            }
        }
        Ok(())
    }

    /// Confirms a failure, and records what it turns out to be.
    async fn look_into(&mut self, trial: Trial<P>) -> Result<(), R::Error> {
        let size = P::size(&trial.cases[0]);
        if trial.verdict.is_over_limit() && self.excess.is_some() {
            // Only one is reported, so this one need not be confirmed.
            self.too_large.push(size);
            return Ok(());
        }
        let confirmed = self.session.confirm(trial.cases.clone()).await?;
        if trial.is_contradicted_by(&confirmed) {
            self.isolate_further(trial);
            return Ok(());
        }
        let failure = Failure { trial: confirmed, number: self.tried };
        if failure.trial.verdict.is_wrong() {
            self.wrong = Some(failure);
        } else if failure.trial.verdict.is_over_limit() {
            self.excess.get_or_insert(failure);
            self.too_large.push(size);
            self.deadline = earlier(self.deadline, Some(Instant::now() + TIME_AFTER_EXCESS));
            self.stage_ends = earlier(self.stage_ends, self.half_time());
        }
        Ok(())
    }

    /// For a trial that failed, but passes on its own.
    fn isolate_further(&mut self, trial: Trial<P>) {
        let Some(stricter) = self.session.stricter_than(self.isolation) else {
            // It has failed in the strictest way too, so its answers vary from run to run.
            self.wrong = Some(Failure { trial, number: self.tried });
            return;
        };
        if self.isolation == Isolation::Reused && self.session.call.layout().is_none() {
            self.spoilt_by_reuse = trial.only_case().cloned();
        }
        self.isolation = stricter;
    }

    async fn report(mut self) -> Result<Report, R::Error> {
        let Some(Failure { trial, number }) = self.wrong.take() else {
            return match self.excess.take() {
                Some(excess) => self.report_excess(excess).await,
                None => Ok(self.report_success()),
            };
        };
        let isolation = self.isolation.max(self.session.fresh_isolation());
        let shrunk = shrink::wrong_answer(&mut self.session, trial, isolation).await?;
        let mut report = Report::new(&self.session, Some(&shrunk.trial), self.scope(number, true));
        report.likely = diagnose::likely_misreading(&mut self.session, &[&shrunk.trial], isolation).await?;
        report.fault = shrunk.fault;
        report.also = self.excess.as_ref().map(|excess| Report::in_passing(&self.session, &excess.trial));
        Ok(report)
    }

    async fn report_excess(&mut self, Failure { trial, number }: Failure<P>) -> Result<Report, R::Error> {
        let shrunk = shrink::excess(&mut self.session, &trial).await?;
        let scope = self.scope(number, shrunk.is_some());
        let mut report = Report::new(&self.session, Some(shrunk.as_ref().unwrap_or(&trial)), scope);
        report.set_others(self.tried, self.skipped);
        Ok(report)
    }

    fn report_success(&mut self) -> Report {
        let mut report = Report::new(&self.session, None, self.scope(self.tried, false));
        report.covered = self.covered.take();
        if let Some(case) = &self.spoilt_by_reuse {
            report.set_reuse_note(case);
        }
        report
    }

    fn scope(&self, cases: usize, is_shrunk: bool) -> Scope {
        Scope::Drawn {
            cases,
            seed: self.session.judge.options.seed,
            skipped: self.skipped,
            out_of_time: self.is_cut_short,
            is_shrunk,
        }
    }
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
