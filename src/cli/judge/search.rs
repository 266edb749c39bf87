//! Finds a case that a solution gets wrong, shrinks it, and looks into the fault.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::cases::{Tests, first, lines};
use super::oracle::Seen;
use super::run::Allowed;
use super::trial::{Judge, Solver, Trial, Verdict};
use crate::cli::failure::{Failure, Status};
use crate::threads::lock;

/// Shrinking stops after trying this many cases,
const SHRINK_RUNS: usize = 5_000;
/// or, where the runs cost too much, after this many time limits of at most [`USUAL_LIMIT`].
const SHRINK_LIMITS: u32 = 5;
const USUAL_LIMIT: Duration = Duration::from_secs(2);
/// A suspected misreading is tested on a set of this many cases,
const EVIDENCE_CASES: usize = 200;
/// until they are longer than this.
const EVIDENCE_BYTES: usize = 400;

/// What came of a set of cases.
pub struct Finding {
    /// How many cases the set has.
    pub total: usize,
    /// The worst failure, with the number of the case that it was shrunk from.
    pub failure: Option<(usize, Trial)>,
    pub is_shrunk: bool,
    /// A case that cost too much, beside a worse failure.
    pub also: Option<Trial>,
    /// How many cases were left out, as no smaller than one that cost too much.
    pub skipped: usize,
    pub likely: Option<&'static str>,
    /// Where the fault lies.
    pub fault: Option<String>,
}

struct Search<'a, 'b, T: Tests> {
    judge: &'a Judge<'b, T>,
    /// The first case that has cost too much, with its index.
    excess: Mutex<Option<(usize, Trial)>>,
    /// The sizes of all that have.
    heavy: Mutex<Vec<[u64; 3]>>,
}

pub fn run<T: Tests>(judge: &Judge<T>, seed: u64, count: usize) -> Result<Finding, Failure> {
    let search = Search { judge, excess: Mutex::default(), heavy: Mutex::default() };
    let set = || judge.tests.cases(seed, count, &judge.oracle.untimed());
    let (cases, skipped) = (set()?, AtomicUsize::new(0));
    let total = cases.total();
    judge.activity.begin(format!("trying {total} cases"));
    let wrong = search.first(lines(cases, 1), |index, case, solver| {
        let trial = search.attempt(index, case, solver)?;
        skipped.fetch_add(usize::from(trial.is_none()), Relaxed);
        Ok(trial.filter(is_wrong))
    })?;
    let (excess, skipped) = (lock(&search.excess).clone(), skipped.into_inner());
    let mut finding =
        Finding { total, failure: None, is_shrunk: true, also: None, skipped, likely: None, fault: None };
    let together = judge.solution.layout.together();
    if let Some((index, trial)) = wrong {
        let (trial, fault) = search.dissect(trial)?;
        if trial.verdict == Verdict::WA && judge.has_suspects() {
            search.gather_evidence(seed, trial.run.time)?;
            finding.likely = judge.likely();
        }
        (finding.failure, finding.fault) = (Some((index + 1, trial)), fault);
        (finding.also, finding.skipped) = (excess.map(|(_, trial)| trial), 0);
    } else if let Some((index, trial)) = excess {
        let shrunk = search.shrink_excess(&trial)?;
        finding.is_shrunk = shrunk.is_some();
        finding.failure = Some((index + 1, shrunk.unwrap_or(trial)));
    } else if together > 1 {
        judge.activity.begin("trying several cases in one input");
        let glance = |_, cases: &str, solver: &mut _| Ok(Some(judge.glance(cases, solver)?).filter(is_wrong));
        if let Some((index, trial)) = search.first(lines(set()?, together), glance)? {
            finding.failure = Some((index * together + 1, search.shrink(trial)?));
            finding.fault =
                Some("each of these cases passed alone, so one leaves something behind for the next".into());
        }
    }
    Ok(finding)
}

fn is_wrong(trial: &Trial) -> bool {
    matches!(trial.verdict, Verdict::WA | Verdict::RE)
}

/// A case that our own limits leave unsolved is passed over.
fn if_known<R>(result: Result<Option<R>, Failure>) -> Result<Option<R>, Failure> {
    result.or_else(|failure| if failure.status() == Status::Unknown { Ok(None) } else { Err(failure) })
}

impl<T: Tests> Search<'_, '_, T> {
    fn first<R: Send>(
        &self,
        cases: impl Iterator<Item = Result<String, Failure>>,
        step: impl Fn(usize, &str, &mut Solver<T>) -> Result<Option<R>, Failure> + Sync,
    ) -> Result<Option<(usize, R)>, Failure> {
        first(cases, self.judge.oracle.limits.threads(), step)
    }

    /// Tries a case, unless one that is no larger has cost too much.
    fn attempt(&self, index: usize, case: &str, solver: &mut Solver<T>) -> Result<Option<Trial>, Failure> {
        let size = T::size(case);
        if lock(&self.heavy).iter().any(|heavy| heavy.iter().zip(size).all(|(&heavy, size)| heavy <= size)) {
            return Ok(None);
        }
        let mut trial = self.judge.glance(case, solver)?;
        if trial.verdict.is_excess() {
            // Only one that may be reported is confirmed: the first, or a clearer one.
            let mut excess = lock(&self.excess);
            let is_earlier = |first: usize| index < first && trial.verdict == Verdict::MLE;
            if excess.as_ref().is_none_or(|(first, known)| is_earlier(*first) || !known.is_clear_excess()) {
                trial = self.judge.confirm(trial, solver)?;
                if !trial.verdict.is_excess() {
                    return Ok(Some(trial));
                }
                *excess = Some((index, trial.clone()));
            }
            lock(&self.heavy).push(size);
        }
        Ok(Some(trial))
    }

    /// [`attempt`](Self::attempt) for a case that is not of the set.
    fn follow_up(&self, case: &str, solver: &mut Solver<T>) -> Result<Option<Trial>, Failure> {
        let several = case.contains('\n');
        if_known(if several {
            self.judge.glance(case, solver).map(Some)
        } else {
            self.attempt(usize::MAX, case, solver)
        })
    }

    /// Several cases get simpler by losing one.
    fn simpler(&self, cases: &str) -> Box<dyn Iterator<Item = String>> {
        let lines: Vec<String> = cases.lines().map(String::from).collect();
        if lines.len() == 1 {
            return self.judge.tests.simpler(cases, self.judge.oracle.untimed());
        }
        Box::new((0..lines.len()).map(move |at| [&lines[..at], &lines[at + 1..]].concat().join("\n")))
    }

    /// Takes the first simpler case that fails in the same way, until there is none.
    fn shrink(&self, mut trial: Trial) -> Result<Trial, Failure> {
        self.judge.activity.begin("shrinking a failing case");
        let (mut passed, hasher, verdict) = (HashSet::new(), RandomState::new(), trial.verdict);
        for _ in 0..SHRINK_RUNS {
            let (mut listed, mut seen) = (Vec::new(), passed.clone());
            let is_new = |case: &String| {
                let hash = hasher.hash_one(case);
                seen.insert(hash).then(|| listed.push(hash)).is_some()
            };
            let simpler = self.simpler(&trial.cases).filter(is_new).take(SHRINK_RUNS - passed.len());
            let same = |_, case: &str, solver: &mut _| {
                Ok(self.follow_up(case, solver)?.filter(|trial| trial.verdict == verdict))
            };
            let Some((index, found)) = self.first(simpler.map(Ok), same)? else { break };
            passed.extend(listed.drain(..index));
            trial = found;
        }
        Ok(trial)
    }

    /// The same for a case that costs too much: one run at a time, and not for long.
    fn shrink_excess(&self, first: &Trial) -> Result<Option<Trial>, Failure> {
        self.judge.activity.begin("shrinking a case that costs too much");
        let (judge, solver) = (self.judge, &mut Solver::<T>::default());
        let deadline =
            Instant::now() + SHRINK_LIMITS * judge.time_limit.min(USUAL_LIMIT).max(USUAL_LIMIT / 4);
        let mut if_clear = |case: &str| {
            let is_clear = |trial: &Trial| trial.verdict == first.verdict && trial.is_clear_excess();
            if_known(judge.measure(case, solver).map(|trial| Some(trial).filter(is_clear)))
        };
        let (mut best, mut tried) = (first.cases.clone(), HashSet::new());
        let hasher = RandomState::new();
        while let Some(found) = (self.simpler(&best).filter(|case| tried.insert(hasher.hash_one(case))))
            .take_while(|_| Instant::now() < deadline)
            .find_map(|case| if_clear(&case).transpose())
        {
            best = found?.cases;
        }
        if best == first.cases { Ok(None) } else { if_clear(&best) }
    }

    /// Shrinks a case, on to one of its parts if one is answered wrongly. Says what their answers show.
    fn dissect(&self, mut trial: Trial) -> Result<(Trial, Option<String>), Failure> {
        loop {
            trial = self.shrink(trial)?;
            let parts = self.judge.tests.parts(&trial.cases).filter(|_| trial.has_other_answer::<T::Job>());
            let Some((parts, if_right)) = parts else { return Ok((trial, None)) };
            let unless_right = |_, part: &str, solver: &mut _| {
                let trial = self.follow_up(part, solver)?;
                Ok(trial.as_ref().is_none_or(|trial| trial.verdict != Verdict::AC).then_some(trial))
            };
            match self.first(parts.map(Ok), unless_right)? {
                None => return Ok((trial, Some(if_right))),
                Some((_, Some(part))) if part.verdict == Verdict::WA => trial = part,
                Some(_) => return Ok((trial, None)),
            }
        }
    }

    /// Gives the suspected misreadings a chance to fail: on cases that they would get wrong, and some
    /// others. The verdict is already known, so this ends once the runs get slow.
    fn gather_evidence(&self, seed: u64, usual: Duration) -> Result<(), Failure> {
        let (judge, deadline) = (self.judge, Instant::now() + 2 * USUAL_LIMIT);
        let time = judge.time_limit.min(2 * usual + USUAL_LIMIT / 4);
        judge.activity.begin("looking for the cause");
        let test = |index: usize, case: &str, solver: &mut _| {
            let expected = &judge.oracle.answers(case, solver)?;
            let mut seen = Seen { oracle: judge.oracle, solver, case, expected, actual: expected };
            let tells = index.is_multiple_of(4) || !judge.refuted(&mut seen).is_empty();
            let is_slow = tells && judge.trial(case, Allowed::Shared(time), solver)?.verdict.is_excess();
            Ok((is_slow || !judge.has_suspects() || Instant::now() > deadline).then_some(()))
        };
        let cases = lines(judge.tests.cases(seed, EVIDENCE_CASES, &judge.oracle.untimed())?, 1);
        let small = cases.take_while(|case| !case.as_ref().is_ok_and(|case| case.len() > EVIDENCE_BYTES));
        if_known(self.first(small, test)).map(drop)
    }
}
