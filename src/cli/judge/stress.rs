//! `stress`: runs a solution on aimed cases or given ones, and reports what it gets wrong.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;

use super::cases::{Seed, Tests, first};
use super::oracle::Oracle;
use super::report::{Report, Reporter, Scope};
use super::run::{Family, Launch, Program};
use super::search;
use super::solution::Solution;
use super::source::Source;
use super::statement::Layout;
use super::trial::{Activity, Judge, Verdict};
use crate::Monitor;
use crate::cli::check::read_cases;
use crate::cli::failure::{Failure, Status};
use crate::cli::options::{Limits, bytes, seconds};
use crate::cli::{output, watch};
use crate::read::number;
use crate::show::words::shortened;
use crate::threads::lock;

#[derive(Args)]
#[group(id = "stress")]
pub struct Options {
    /// Your solution in C++, Java or Python: a class, a function, or a program that reads standard input
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// The function of FILE to call, if several fit
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "layout"])]
    function: Option<String>,
    /// How a program's input is laid out [default: line, or else the one that brings answers]
    #[arg(long)]
    layout: Option<Layout>,
    /// How many cases to try
    #[arg(long, value_name = "COUNT", default_value = "500", value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    #[command(flatten)]
    seed: Seed,
    /// Try these cases instead, and report each that fails: anything that `check` reads
    #[arg(long, value_name = "CASES", conflicts_with_all = ["cases", "seed"])]
    input: Option<PathBuf>,
    /// How long the solution may take on a case; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// How much memory the solution may take; 0 for no limit
    #[arg(long, value_name = "SIZE", default_value = "512MiB", value_parser = bytes_or_zero)]
    memory_limit: usize,
    /// Print each result as one JSON object
    #[arg(long)]
    json: bool,
    /// Any other program, and its arguments. It reads a case and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    limits: Limits,
}

fn bytes_or_zero(text: &str) -> Result<usize, &'static str> {
    if text == "0" { Ok(0) } else { bytes(text) }
}

/// The places of the given cases, and their lines.
type Given = (Vec<String>, Vec<String>);

pub fn run<T: Tests>(tests: &T, options: &Options) -> Result<Status, Failure> {
    let source = options.file.as_deref().map(|path| Source::read(path, T::STATEMENT)).transpose()?;
    let given = options.input.as_deref().map(|path| read(tests, path)).transpose()?;
    let activity = Arc::new(Activity::default());
    let shown = Arc::clone(&activity);
    let status = move |_: &Monitor| Some(format!("{}: {} run", lock(&shown.task), shown.runs.load(Relaxed)));
    let time_limit = if options.time_limit.is_zero() { Duration::MAX } else { options.time_limit };
    let memory = Some(options.memory_limit as u64).filter(|&bytes| bytes > 0);
    watch::catch_hangup();
    let reports = watch::monitored(status, |monitor| {
        activity.begin("preparing the solution");
        let (family, oracle) = (&Family::new(), &Oracle::new(tests.job(), &options.limits, monitor));
        let mut ways: Box<dyn Iterator<Item = _>> = if let Some(source) = &source {
            let function = options.function.as_deref();
            Box::new(source.solutions(function, options.layout.is_some(), memory, (family, monitor))?)
        } else {
            let launch = Launch { words: options.command.clone(), memory, ..Launch::default() };
            Box::new([Ok(Solution::command(Program::new(launch, family, monitor)))].into_iter())
        };
        let solution = match options.layout.and_then(|layout| Some((ways.next()?, layout))) {
            Some((way, layout)) => way?.with_layout(layout),
            None => Solution::choose(ways, T::STATEMENT, oracle, time_limit)?,
        };
        let judge = Judge::new(tests, oracle, solution, time_limit, &activity);
        let reporter = Reporter { judge, memory_limit: memory, asked_layout: options.layout };
        match given {
            Some(given) => try_given(&reporter, given),
            None => Ok(vec![try_drawn(&reporter, options.seed.or_new(), options.cases as usize)?]),
        }
    })?;

    let status = match reports.last().map(|report| report.verdict) {
        Some(Verdict::AC) => Status::Done,
        Some(Verdict::Unknown) => Status::Unknown,
        _ => Status::Wrong,
    };
    // A reader that leaves early must not turn a failure into success.
    match reports.iter().try_for_each(|report| output::line(&mut io::stdout().lock(), report, options.json)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

fn read<T: Tests>(tests: &T, path: &Path) -> Result<Given, Failure> {
    let mut given = Given::default();
    read_cases(&tests.job(), path, |place, case| {
        let numbers = case.values[1..].iter().map(|text| number(0, "", text).ok());
        given.extend([(place, T::line(&case.values[0], &numbers.collect::<Vec<_>>()))]);
        Ok(())
    })?;
    if given.0.is_empty() {
        Err(Failure::input("there is no case in it").at(path.display()))
    } else {
        Ok(given)
    }
}

fn try_drawn<T: Tests>(reporter: &Reporter<T>, seed: u64, count: usize) -> Result<Report, Failure> {
    let search::Finding { total, failure, is_shrunk, also, skipped, likely, fault } =
        search::run(&reporter.judge, seed, count)?;
    let (cases, trial) = failure.map_or((total, None), |(cases, trial)| (cases, Some(trial)));
    let mut report = reporter.report(trial.as_ref(), Scope::Drawn { cases, seed, skipped, total, is_shrunk });
    let also = also.map(|trial| format!("on {} it {}", shortened(&trial.cases, 220), reporter.cause(&trial)));
    (report.likely, report.fault, report.also) = (likely, fault, also);
    Ok(report)
}

/// A report for each case that fails, and then one for them all.
fn try_given<T: Tests>(reporter: &Reporter<T>, (places, lines): Given) -> Result<Vec<Report>, Failure> {
    let (judge, failed, unknown) = (&reporter.judge, Mutex::new(BTreeMap::new()), AtomicUsize::new(0));
    judge.activity.begin(format!("trying {} cases", lines.len()));
    first(lines.into_iter().map(Ok), judge.oracle.limits.threads(), |index, case, solver| {
        let place = places[index].clone();
        match judge.glance(case, solver).and_then(|trial| judge.confirm(trial, solver)) {
            Ok(trial) if trial.verdict == Verdict::AC => {}
            Ok(trial) => {
                drop(lock(&failed).insert(index, reporter.report(Some(&trial), Scope::Place { place })))
            }
            Err(failure) => {
                failure.go_on(Some(place))?;
                unknown.fetch_add(1, Relaxed);
            }
        }
        Ok(None::<()>)
    })?;
    let (mut reports, unknown): (Vec<Report>, _) =
        (take(&mut *lock(&failed)).into_values().collect(), unknown.into_inner());
    let mut total =
        reporter.report(None, Scope::Given { cases: places.len(), failed: reports.len(), unknown });
    let otherwise = if unknown > 0 { Verdict::Unknown } else { Verdict::AC };
    total.verdict = reports.first().map_or(otherwise, |report| report.verdict);
    total.likely = judge.likely().filter(|_| reports.iter().any(|report| report.verdict == Verdict::WA));
    reports.push(total);
    Ok(reports)
}
