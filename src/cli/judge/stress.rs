//! `stress`: finds a case that a solution gets wrong, and shrinks it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use crate::{Budget, Monitor};
use clap::Args;
use serde_json::json;

use super::program::{self, End, Program, Run};
use super::{Seed, Tests, expected, nth};
use crate::cli::failure::{Failure, Status};
use crate::cli::job::Job;
use crate::cli::options::{Threads, seconds};
use crate::cli::watch;

/// Shrinking stops after trying this many cases,
const SHRINK_RUNS: usize = 5_000;
/// or after this many steps that each cost the whole time limit.
const SLOW_STEPS: usize = 12;

#[derive(Args)]
#[group(id = "stress")]
pub struct Options {
    /// How many cases to try
    #[arg(long, value_name = "COUNT", default_value = "500", value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    #[command(flatten)]
    seed: Seed,
    /// How long the program may take on a case; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    /// The program and its arguments. It reads one case and prints the answer
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    WrongAnswer,
    Crash,
    OutOfTime,
}

struct Mistake<T> {
    test: T,
    verdict: Verdict,
    expected: String,
    run: Run,
}

/// A mistake, and the index of its case.
type Found<C> = (usize, Mistake<<C as Tests>::Test>);
type Solver<C> = <<C as Tests>::Job as Job>::Solver;

struct Judge<'a, C> {
    cases: &'a C,
    program: Program<'a>,
    threads: usize,
    runs: &'a AtomicUsize,
}

pub fn run<C: Tests>(cases: &C, options: &Options) -> Result<Status, Failure> {
    let (seed, count) = (options.seed.or_new(), options.cases as usize);
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    static SHRINKING: AtomicBool = AtomicBool::new(false);
    let (runs, shrinking) = (&RUNS, &SHRINKING);
    let status = move |_: &Monitor| {
        Some(if shrinking.load(Relaxed) {
            "shrinking a failing case".into()
        } else {
            format!("{} of {count} cases", runs.load(Relaxed))
        })
    };
    let time_limit = if options.time_limit.is_zero() { Duration::MAX } else { options.time_limit };
    watch::catch_hangup();
    let found = watch::monitored(status, |monitor| {
        let judge = Judge {
            cases,
            program: Program { command: &options.command, time_limit, monitor },
            threads: options.threads.get(),
            runs,
        };
        let Some((index, mistake)) =
            judge.first_mistake(count, None, |index, solver| nth(cases, seed, index, count, solver))?
        else {
            return Ok(None);
        };
        shrinking.store(true, Relaxed);
        judge.shrink(mistake).map(|mistake| Some((index + 1, mistake)))
    })?;

    let mut out = io::stdout().lock();
    let Some((number, mistake)) = found else {
        let object = json!({ "verdict": "AC", "cases": count, "seed": seed });
        if options.json {
            writeln!(out, "{object}")
        } else {
            writeln!(out, "AC: all {count} cases pass (seed {seed})")
        }?;
        return Ok(Status::Done);
    };
    match report(&mut out, options, &mistake, &cases.why(&mistake.test), number, seed) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Status::Wrong),
    }
}

impl<C: Tests> Judge<'_, C> {
    fn try_case(&self, test: C::Test, solver: &mut Solver<C>) -> Result<Option<Mistake<C::Test>>, Failure> {
        let expected =
            expected(&self.cases.job(), &test, solver, &Budget::new().monitor(self.program.monitor))?;
        let run = self.program.run(format!("{test}\n"))?;
        self.runs.fetch_add(1, Relaxed);
        let verdict = match run.end {
            End::OutOfTime => Verdict::OutOfTime,
            End::Exited(status) if !status.success() => Verdict::Crash,
            End::Exited(_) if run.output.trim_ascii() == expected => return Ok(None),
            End::Exited(_) | End::Flooded => Verdict::WrongAnswer,
        };
        Ok(Some(Mistake { test, verdict, expected, run }))
    }

    /// The first of `count` cases that fails, with the `wanted` verdict if there is one. Cases start
    /// in order and those that have started finish, so the threads cannot change which one that is.
    fn first_mistake(
        &self,
        count: usize,
        wanted: Option<Verdict>,
        test: impl Fn(usize, &mut Solver<C>) -> C::Test + Sync,
    ) -> Result<Option<Found<C>>, Failure> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut solver = Solver::<C>::default();
            let indices =
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < count);
            let found = indices.filter_map(|index| {
                let result = self.try_case(test(index, &mut solver), &mut solver).transpose()?;
                result
                    .as_ref()
                    .map_or(true, |mistake| wanted.is_none_or(|wanted| wanted == mistake.verdict))
                    .then_some((index, result))
            });
            { found }.next().inspect(|_| next.store(count, Relaxed))
        };
        let first = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.threads).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .filter_map(|worker| worker.join().expect("no worker panics"))
                .min_by_key(|(index, _)| *index)
        });
        first.map(|(index, result)| Ok((index, result?))).transpose()
    }

    /// Takes the first simpler case that fails in the same way, until there is none.
    fn shrink(&self, mut mistake: Mistake<C::Test>) -> Result<Mistake<C::Test>, Failure> {
        let (mut passed, mut solver) = (HashSet::new(), Solver::<C>::default());
        for _ in 0..if mistake.verdict == Verdict::OutOfTime { SLOW_STEPS } else { SHRINK_RUNS } {
            let mut listed = HashSet::new();
            let mut simpler = self.cases.simpler(&mistake.test, &mut solver);
            simpler.retain(|test| !passed.contains(&test.to_string()) && listed.insert(test.to_string()));
            simpler.truncate(SHRINK_RUNS - passed.len());
            let Some((index, found)) =
                self.first_mistake(simpler.len(), Some(mistake.verdict), |index, _| simpler[index].clone())?
            else {
                break;
            };
            passed.extend(simpler[..index].iter().map(ToString::to_string));
            mistake = found;
        }
        Ok(mistake)
    }
}

fn report(
    out: &mut impl Write,
    options: &Options,
    mistake: &Mistake<impl ToString>,
    why: &str,
    number: usize,
    seed: u64,
) -> io::Result<()> {
    let Mistake { test, verdict, expected, run } = mistake;
    let (input, actual, errors) = (test.to_string(), run.output.trim_ascii(), run.errors.trim_end());
    let verdict = match verdict {
        Verdict::WrongAnswer => "WA",
        Verdict::Crash => "RE",
        Verdict::OutOfTime => "TLE",
    };
    let cause = match run.end {
        End::Exited(status) if status.success() => "printed a wrong answer".into(),
        End::Exited(status) => program::describe(status),
        End::OutOfTime => format!("took more than {} s", options.time_limit.as_secs_f64()),
        End::Flooded => "printed more than 1 MiB".into(),
    };
    // An answer is shown whole if it is about as long as the right one.
    let actual =
        &actual[..actual.char_indices().nth(expected.len() + 200).map_or(actual.len(), |(cut, _)| cut)];
    if options.json {
        let object = json!({
            "verdict": verdict, "input": input, "expected": expected, "actual": actual,
            "cause": cause, "stderr": errors, "why": why, "cases": number, "seed": seed,
        });
        return writeln!(out, "{object}");
    }
    writeln!(out, "{verdict}: the program {cause} (case {number} of {}, shrunk)", options.cases)?;
    writeln!(out, "  input     {input}\n  expected  {expected}")?;
    if !actual.is_empty() && actual.bytes().all(|byte| byte.is_ascii_graphic()) {
        writeln!(out, "  actual    {actual}")?;
    } else {
        writeln!(out, "  actual    \"{}\"", actual.escape_default())?;
    }
    let lines: Vec<&str> = errors.lines().collect();
    for (at, line) in lines[lines.len().saturating_sub(10)..].iter().enumerate() {
        let line = line.replace(|symbol: char| symbol.is_control() && symbol != '\t', "\u{fffd}");
        writeln!(out, "  {:8}  {line}", if at == 0 { "stderr" } else { "" })?;
    }
    writeln!(out, "  seed      {seed}\n  why       {why}")
}
