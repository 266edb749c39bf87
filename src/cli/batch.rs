//! Answers one case or a stream of them, one line each and in order.
//!
//! Each thread reads a chunk of cases, gives it a few milliseconds and hands it in for printing.
//! A case that needed longer is solved when its line is due, with every thread and most memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use clap::Args;

use super::failure::{Failure, Status};
use super::input::Lines;
use super::job::Job;
use super::options::Limits;
use super::{output, watch};
use crate::read::{Found, Reader};
use crate::show::Unknown;
use crate::threads::in_parallel;
use crate::{Budget, Limit};

/// What a chunk gets before its remaining hard cases are put off.
const BRIEF: Duration = Duration::from_millis(25);
const BRIEF_MEMORY: usize = 32 << 20;
const LARGEST_CHUNK: usize = 2_048;

#[derive(Args)]
pub struct Options {
    /// Read the cases from this file [default: standard input]
    #[arg(short, long, value_name = "FILE", conflicts_with = "case")]
    input: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

/// Answers `case` if there is one, and otherwise every case in the input.
pub fn run<J: Job>(job: &J, case: Option<J::Case>, options: &Options) -> Result<Status, Failure> {
    if let Some(case) = case {
        let answer = watch::solving(options.limits.budget(), |budget| {
            job.answer(&case, &mut J::Solver::default(), budget)
        });
        return print::<J>(answer, None, options.json);
    }
    let lines = options.input.as_deref().map_or_else(|| Ok(Lines::stdin()), Lines::open)?;
    let (threads, parse) = (options.limits.threads(), |values: &[&str]| job.parse(values));
    let stream = Stream {
        job,
        options,
        source: lines.name.clone(),
        brief_memory: BRIEF_MEMORY.min(options.limits.table_memory() / 4 / threads),
        solvers: (0..threads).map(|_| Mutex::default()).collect(),
        input: Mutex::new((Some((lines, Reader::new(J::FORMAT, &parse))), 0)),
        output: Mutex::new(Output {
            solver: J::Solver::default(),
            status: Status::Done,
            printed: 0,
            early: BTreeMap::new(),
        }),
    };
    in_parallel(threads, |_| &stream.solvers, |solver| stream.work(solver));
    Ok(lock(&stream.output).status)
}

/// Prints the answer, or `Unknown` if a limit was reached.
fn print<J: Job>(
    answer: Result<J::Answer, Failure>,
    place: Option<String>,
    json: bool,
) -> Result<Status, Failure> {
    let mut out = io::stdout().lock();
    match &answer {
        Ok(answer) => output::line(&mut out, answer, json)?,
        Err(Failure::Stopped(unknown)) if json => output::json_line(&mut out, unknown)?,
        Err(Failure::Stopped(_)) => writeln!(out, "{}", Unknown::WORD)?,
        Err(_) => {}
    }
    answer.map_or_else(|failure| failure.go_on(place), |_| Ok(Status::Done))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no worker panics")
}

type Input<'a, C> = Option<(Lines, Reader<'a, C>)>;

struct Stream<'a, J: Job> {
    job: &'a J,
    options: &'a Options,
    source: String,
    /// Each thread's solver for brief work, and its share of the memory.
    solvers: Vec<Mutex<J::Solver>>,
    brief_memory: usize,
    /// The input, until it ends, and the number of chunks read.
    input: Mutex<(Input<'a, J::Case>, usize)>,
    output: Mutex<Output<J>>,
}

struct Output<J: Job> {
    /// For the cases that have been put off.
    solver: J::Solver,
    status: Status,
    printed: usize,
    /// Chunks that wait for an earlier one, which is at most a brief while away.
    early: BTreeMap<usize, Chunk<J::Case>>,
}

struct Chunk<C> {
    /// The answers so far.
    text: Vec<u8>,
    /// The cases that are left, each with its line in the input and its answer's place in `text`.
    put_off: Vec<(usize, usize, C)>,
    /// What follows the cases, if it is bad.
    failure: Option<Failure>,
}

impl<J: Job> Stream<'_, J> {
    fn work(&self, solver: &Mutex<J::Solver>) {
        let (mut cases, mut size) = (Found::new(), 1);
        while let Some((number, failure)) = self.read(size, &mut cases) {
            let mut chunk = Chunk { text: Vec::with_capacity(8 * cases.len()), put_off: Vec::new(), failure };
            let (mut solver, started, read) = (lock(solver), Instant::now(), cases.len());
            let budget = self.options.limits.timed(Budget::new().memory(self.brief_memory).timeout(BRIEF));
            for (line, case) in cases.drain(..) {
                let answer = self.job.answer(&case, &mut solver, &budget);
                if !answer
                    .is_ok_and(|answer| output::line(&mut chunk.text, &answer, self.options.json).is_ok())
                {
                    chunk.put_off.push((line, chunk.text.len(), case));
                }
            }
            drop(solver);
            // Aim at a small part of the allowance, so that few cases are put off.
            let fitting = read as f64 * BRIEF.as_secs_f64() / 16.0 / started.elapsed().as_secs_f64();
            size = (fitting as usize).clamp(1, LARGEST_CHUNK.min(16 * size));

            let output = &mut *lock(&self.output);
            output.early.insert(number, chunk);
            while let Some(chunk) = output.early.remove(&output.printed) {
                if let Err(failure) = self.print(output, chunk) {
                    // Another thread may be waiting for input that never comes.
                    std::process::exit(failure.report() as i32);
                }
                output.printed += 1;
            }
        }
    }

    /// The next chunk's cases and its number, and what is wrong with the input after it.
    fn read(&self, size: usize, cases: &mut Found<J::Case>) -> Option<(usize, Option<Failure>)> {
        let (input, chunks) = &mut *lock(&self.input);
        let (lines, reader) = input.as_mut()?;
        let goes_on = lines.cases(reader, size, cases);
        input.take_if(|_| !matches!(goes_on, Ok(true)));
        *chunks += 1;
        Some((*chunks - 1, goes_on.err()))
    }

    fn print(&self, output: &mut Output<J>, chunk: Chunk<J::Case>) -> Result<(), Failure> {
        let mut printed = 0;
        for (line, at, case) in chunk.put_off {
            io::stdout().write_all(&chunk.text[std::mem::replace(&mut printed, at)..at])?;
            let answer = watch::solving(self.options.limits.budget(), |budget| {
                self.solve(&case, &mut output.solver, budget)
            });
            if print::<J>(answer, Some(format!("{}, line {line}", self.source)), self.options.json)?
                != Status::Done
            {
                output.status = Status::Unknown;
            }
        }
        io::stdout().write_all(&chunk.text[printed..])?;
        chunk.failure.map_or(Ok(()), Err)
    }

    /// With the memory that the threads leave, or else with theirs too, as if the case were alone.
    fn solve(&self, case: &J::Case, solver: &mut J::Solver, budget: &Budget) -> Result<J::Answer, Failure> {
        let left = self.options.limits.table_memory() - self.solvers.len() * self.brief_memory;
        match self.job.answer(case, solver, &budget.clone().memory(left)) {
            Err(Failure::Stopped(Unknown { limit: Limit::Memory, .. })) => {
                let mut others: Vec<_> = self.solvers.iter().map(lock).collect();
                others
                    .iter_mut()
                    .map(|other| &mut **other)
                    .chain([solver])
                    .for_each(|solver| drop(std::mem::take(solver)));
                self.job.answer(case, &mut J::Solver::default(), budget)
            }
            answer => answer,
        }
    }
}
