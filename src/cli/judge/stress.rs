//! `stress`: runs a solution on drawn cases or given ones, and prints what the judge says.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::Args;

use super::executable::Executable;
use super::process::Supervisor;
use super::runner::ProcessRunner;
use super::seed::Seed;
use super::source::Source;
use crate::Monitor;
use crate::cli::check::read_cases;
use crate::cli::failure::{Failure, Status};
use crate::cli::options::{Limits, bytes, seconds};
use crate::cli::{output, watch};
use crate::judge::{self, GivenCase, Judge, Judgement, Layout, Problem, Verdict, block_on};
use crate::threads::lock;

#[derive(Args)]
#[group(id = "stress")]
pub struct Options {
    /// Your solution: a class, a function or a program in C++, Java, Python or JavaScript, or a program
    /// in C, Go or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Judge only this function of FILE
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "layout"])]
    function: Option<String>,
    /// Judge a program whose input is laid out like this [default: the layout that brings answers]
    #[arg(long)]
    layout: Option<Layout>,
    /// How many cases to try [default: thousands, from the smallest up to the bounds]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    #[command(flatten)]
    seed: Seed,
    /// Try these cases instead, and report each that fails: anything that `check` reads
    #[arg(long, value_name = "CASES", conflicts_with_all = ["cases", "seed", "time_budget"])]
    input: Option<PathBuf>,
    /// The processor time that the solution may take on a case; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Stop trying further cases after about this long; 0 for never [default: 30, or never with --cases]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_budget: Option<Duration>,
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

fn unless_zero(time: Duration) -> Option<Duration> {
    if time.is_zero() { None } else { Some(time) }
}

impl Options {
    /// The settings for the library's judge.
    pub fn for_judge(&self) -> judge::Options {
        let mut options = self.limits.for_judge(self.seed.or_new());
        options.cases = self.cases.map(|cases| cases as usize);
        options.time_budget = match (self.time_budget, self.cases) {
            (Some(budget), _) => unless_zero(budget),
            (None, Some(_)) => None,
            (None, None) => Some(judge::Options::TIME_BUDGET),
        };
        options.time_limit = unless_zero(self.time_limit);
        options.memory_limit = if self.memory_limit == 0 { None } else { Some(self.memory_limit as u64) };
        options.function.clone_from(&self.function);
        options.layout = self.layout;
        options
    }
}

pub fn run<P: Problem>(mut judge: Judge<P>, options: &Options) -> Result<Status, Failure> {
    let source = options.file.as_deref().map(Source::read).transpose()?;
    let given = options.input.as_deref().map(|path| read_given(&judge.problem, path)).transpose()?;

    let status = Arc::new(Mutex::new(String::from("building the solution")));
    let shown = Arc::clone(&status);
    watch::catch_hangup();
    let judgement = watch::monitored(
        move |_: &Monitor| Some(lock(&shown).clone()),
        |monitor| {
            judge.options.budget = judge.options.budget.clone().monitor(monitor);
            let task = Task { judge: &judge, given: given.as_deref(), options, status };
            let supervisor = Supervisor::new(monitor);
            match &source {
                Some(source) => task.judge_source(source, &supervisor),
                None => task.judge_command(&supervisor),
            }
        },
    )?;

    match print(&judgement, options.json) {
        // A reader that leaves early must not turn a failure into success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(match judgement.verdict() {
            Verdict::AC => Status::Done,
            Verdict::Unknown => Status::Unknown,
            Verdict::WA | Verdict::RE | Verdict::TLE | Verdict::MLE => Status::Wrong,
        }),
    }
}

/// What a solution is to be judged on.
struct Task<'a, P: Problem> {
    judge: &'a Judge<P>,
    given: Option<&'a [GivenCase<P>]>,
    options: &'a Options,
    /// What the spinner shows.
    status: Arc<Mutex<String>>,
}

impl<P: Problem> Task<'_, P> {
    fn judge_command(&self, supervisor: &Supervisor) -> Result<Judgement, Failure> {
        let executable = Executable::of_command(self.options.command.clone());
        self.judge_with(&mut self.runner(&executable, supervisor))
    }

    /// Until the solution has answered once, any failure may be its tools', so those are checked first.
    fn judge_source(&self, source: &Source, supervisor: &Supervisor) -> Result<Judgement, Failure> {
        let toolchain = source.find_toolchain(supervisor)?;
        let executable = match toolchain.build(self.judge.options.memory_limit) {
            Ok(executable) => executable,
            Err(failure) => {
                toolchain.check()?;
                return Err(failure);
            }
        };
        let mut runner = self.runner(&executable, supervisor);
        let judged = self.judge_with(&mut runner);
        if !runner.has_answered {
            toolchain.check()?;
        }
        judged
    }

    fn runner<'a>(&self, executable: &'a Executable, supervisor: &'a Supervisor) -> ProcessRunner<'a> {
        ProcessRunner {
            executable,
            supervisor,
            threads: self.options.limits.threads(),
            memory_limit: self.judge.options.memory_limit,
            status: Arc::clone(&self.status),
            has_answered: false,
        }
    }

    fn judge_with(&self, runner: &mut ProcessRunner) -> Result<Judgement, Failure> {
        let outline = &runner.executable.outline;
        match self.given {
            Some(given) => block_on(self.judge.try_given(runner, outline, given)),
            None => block_on(self.judge.stress(runner, outline)),
        }
    }
}

fn read_given<P: Problem>(problem: &P, path: &Path) -> Result<Vec<GivenCase<P>>, Failure> {
    let given = read_cases(problem, path)?;
    if given.is_empty() {
        return Err(Failure::input("there is no case in it").at(path.display()));
    }
    Ok(given)
}

fn print(judgement: &Judgement, json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for report in &judgement.reports {
        output::line(&mut out, report, json)?;
    }
    out.flush()
}
