//! Makes a failing case as small as it can: takes the first simpler case that fails in the same way,
//! until there is none.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::iter::successors;
use std::ops::Range;
use std::time::Duration;

use web_time::Instant;

use super::problem::Problem;
use super::runner::{Activity, End, Isolation, Runner};
use super::session::Session;
use super::trial::{Test, Trial, Verdict};

/// Shrinking stops after this many runs,
const MOST_RUNS: usize = 5_000;
/// or after this long.
const MOST_TIME: Duration = Duration::from_secs(20);
/// A case that costs too much is shrunk for five time limits, but within these.
const TIME_IF_OVER_LIMIT: Range<Duration> = Duration::from_millis(2_500)..Duration::from_secs(10);

struct Shrinker<'s, 'a, P: Problem, R> {
    session: &'s mut Session<'a, P, R>,
    /// The verdict that a simpler case must get too.
    verdict: Verdict,
    isolation: Isolation,
    time_limit: Option<Duration>,
    deadline: Instant,
    /// The hashes of the tests that have been run. Two equal ones can only leave a case less small.
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// A wrong answer or a crash, made small.
pub(super) struct Shrunk<P: Problem> {
    pub trial: Trial<P>,
    /// Where the fault lies, if the case's parts tell.
    pub fault: Option<String>,
}

/// Shrinks a case, and goes on to one of its parts if one is answered wrongly.
pub(super) async fn wrong_answer<P: Problem, R: Runner>(
    session: &mut Session<'_, P, R>,
    original: Trial<P>,
    isolation: Isolation,
) -> Result<Shrunk<P>, R::Error> {
    let time_limit = session.judge.options.time_limit;
    let mut shrinker = Shrinker::new(session, original.verdict, isolation, time_limit, MOST_TIME);
    let mut smallest = shrinker.shrink(original.cases.clone()).await?;
    let mut fault = None;
    if smallest.len() > 1 {
        fault = Some("each of these cases passed alone, so one leaves something behind for the next".into());
    }
    // Only a count has parts, which are its fillings.
    let is_miscounted =
        original.verdict == Verdict::WA && P::resembles_answer(original.run.output.trim_ascii());
    while is_miscounted
        && let [case] = smallest.as_slice()
        && let Some(parts) = P::parts(case)
    {
        match shrinker.first_failure(parts.cases).await? {
            PartsResult::AllRight => {
                fault = Some(parts.fault_if_right);
                break;
            }
            PartsResult::Wrong(part) => smallest = shrinker.shrink(part).await?,
            PartsResult::Unclear => break,
        }
    }
    Ok(match shrinker.confirm(smallest).await? {
        Some(trial) => Shrunk { trial, fault },
        None => Shrunk { trial: original, fault: None },
    })
}

/// A simpler case that also costs too much, and by more than a close call.
pub(super) async fn over_limit<P: Problem, R: Runner>(
    session: &mut Session<'_, P, R>,
    original: &Trial<P>,
) -> Result<Option<Trial<P>>, R::Error> {
    let five_limits = session.judge.options.time_limit.unwrap_or(Duration::MAX).saturating_mul(5);
    let time = five_limits.clamp(TIME_IF_OVER_LIMIT.start, TIME_IF_OVER_LIMIT.end);
    let isolation = session.fresh_isolation();
    let time_limit = session.generous_time_limit();
    let mut shrinker = Shrinker::new(session, original.verdict, isolation, time_limit, time);
    let smallest = shrinker.shrink(original.cases.clone()).await?;
    if smallest == original.cases { Ok(None) } else { shrinker.confirm(smallest).await }
}

/// What a solution makes of a case's parts.
enum PartsResult<P: Problem> {
    AllRight,
    Wrong(Test<P>),
    /// One has failed in another way, or time has run out.
    Unclear,
}

impl<'s, 'a, P: Problem, R: Runner> Shrinker<'s, 'a, P, R> {
    fn new(
        session: &'s mut Session<'a, P, R>,
        verdict: Verdict,
        isolation: Isolation,
        time_limit: Option<Duration>,
        time: Duration,
    ) -> Self {
        session.activity = Activity::Shrinking;
        let deadline = Instant::now() + time;
        Self {
            session,
            verdict,
            isolation,
            time_limit,
            deadline,
            tried: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    async fn shrink(&mut self, mut test: Test<P>) -> Result<Test<P>, R::Error> {
        while let Some(simpler) = self.first_simpler_failure(&test).await? {
            test = simpler;
        }
        Ok(test)
    }

    async fn first_simpler_failure(&mut self, test: &Test<P>) -> Result<Option<Test<P>>, R::Error> {
        let judge = self.session.judge;
        let simpler: Box<dyn Iterator<Item = Test<P>>> = match test.as_slice() {
            [case] => Box::new(P::simpler(case, judge.bounds, &judge.options.budget).map(|case| vec![case])),
            several => Box::new((0..several.len()).map(|at| [&several[..at], &several[at + 1..]].concat())),
        };
        let untried = unique(simpler, self.tried.clone(), self.hasher.clone());
        let untried = untried.take(MOST_RUNS.saturating_sub(self.tried.len()));
        let queue = self.session.queue(untried, self.isolation);
        let mut queue = queue.with_time_limit(self.time_limit).with_short_batches();
        while queue.has_next_run() || Instant::now() < self.deadline {
            let Some(tried) = self.session.next(&mut queue, &[]).await? else { break };
            // A case that our own limits leave unsolved is passed over.
            let Ok(trial) = tried else { continue };
            self.tried.insert(self.hasher.hash_one(&trial.cases));
            if self.fails_alike(&trial) {
                return Ok(Some(trial.cases));
            }
        }
        Ok(None)
    }

    async fn first_failure(
        &mut self,
        parts: impl Iterator<Item = P::Case>,
    ) -> Result<PartsResult<P>, R::Error> {
        let mut queue = self.session.queue(parts.map(|part| vec![part]), self.isolation);
        while queue.has_next_run() || Instant::now() < self.deadline {
            match self.session.next(&mut queue, &[]).await? {
                None => return Ok(PartsResult::AllRight),
                Some(Ok(trial)) if trial.verdict == Verdict::AC => {}
                Some(Ok(trial)) if trial.verdict == Verdict::WA => {
                    return Ok(PartsResult::Wrong(trial.cases));
                }
                Some(_) => break,
            }
        }
        Ok(PartsResult::Unclear)
    }

    /// The test's trial, if it fails in the same way when it is run alone.
    async fn confirm(&mut self, test: Test<P>) -> Result<Option<Trial<P>>, R::Error> {
        let trial = self.session.confirm(test).await?;
        Ok(if self.fails_alike(&trial) { Some(trial) } else { None })
    }

    /// A run that finishes a little late is a close call, which may pass on the user's next try.
    fn fails_alike(&self, trial: &Trial<P>) -> bool {
        let is_close_call = trial.verdict == Verdict::TLE && trial.run.end == End::Clean;
        trial.verdict == self.verdict && !is_close_call
    }
}

/// The items without repeats, and without those whose hashes are in `seen`.
fn unique<T: std::hash::Hash>(
    items: impl Iterator<Item = T>,
    mut seen: HashSet<u64>,
    hasher: RandomState,
) -> impl Iterator<Item = T> {
    items.filter(move |item| seen.insert(hasher.hash_one(item)))
}

/// `text` with a stretch cut out of `within`: every long stretch first, then the shorter ones.
pub(crate) fn cuts(text: String, within: Range<usize>) -> impl Iterator<Item = String> {
    let mut stretches = Vec::new();
    // Long cases get a sample of the places, which keeps the list short.
    let least_step = within.len() / 256;
    let halves = successors(Some(within.len()), |&length| Some(length / 2)).take_while(|&length| length > 4);
    for length in halves.chain([4, 3, 2, 1]) {
        let step = if length > 4 { length } else { 1 };
        let starts = within.start..(within.end + 1).saturating_sub(length);
        stretches.extend(starts.step_by(step.max(least_step)).map(|start| start..start + length));
    }
    stretches.into_iter().map(move |stretch| [&text[..stretch.start], &text[stretch.end..]].concat())
}

/// `number` made smaller, down to 1, by ever smaller steps.
pub(crate) fn smaller(number: usize) -> impl Iterator<Item = usize> {
    let steps = successors(Some(number.saturating_sub(1)), |&step| Some(step / 2));
    steps.take_while(|&step| step > 0).map(move |step| number - step)
}
