//! Answers one case or a stream of them, one line each and in order.
//!
//! Each worker reads a chunk of cases, gives it a few milliseconds and hands it in for printing.
//! A case that needed longer is solved when its line is due, with every thread and most memory.
//! One thread starts all of those, since an allocator keeps freed memory for the thread that took it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use clap::Args;

use super::failure::{Failure, Status};
use super::input::Lines;
use super::options::Limits;
use super::{output, watch};
use crate::question::{Question, Workload};
use crate::read::{Found, Reader};
use crate::show::{Error, Unknown};
use crate::threads::{in_parallel, lock};
use crate::{Budget, Limit};

/// What a chunk gets before its remaining hard cases are put off.
const BRIEF: Duration = Duration::from_millis(25);
/// What a case gets that is meant for one thread.
const ONE_THREAD_TIME: Duration = Duration::from_millis(500);
const BRIEF_MEMORY: usize = 32 << 20;
const LARGEST_CHUNK: usize = 4_096;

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
pub fn run<Q: Question>(question: &Q, case: Option<Q::Case>, options: &Options) -> Result<Status, Failure> {
    if let Some(case) = case {
        let answer = watch::solving(options.limits.budget(), |budget| {
            Ok(question.answer(&case, &mut Q::Solver::default(), budget)?)
        });
        return print::<Q>(answer, None, options.json);
    }
    let lines = options.input.as_deref().map_or_else(|| Ok(Lines::stdin()), Lines::open)?;
    let (threads, parse) = (options.limits.threads(), |values: &[&str]| question.parse(values));
    let stream = Stream {
        question,
        options,
        source: lines.name.clone(),
        brief_memory: BRIEF_MEMORY.min(options.limits.table_memory() / 4 / threads),
        solvers: (0..threads).map(|_| Mutex::default()).collect(),
        input: Mutex::new((Some((lines, Reader::new(Q::FORMAT, &parse))), 0)),
    };
    let roles = |started: usize| {
        let (hand_in, handed_in) = sync_channel(4 * started);
        let workers =
            stream.solvers[..started - 1].iter().map(move |solver| Role::Work(solver, hand_in.clone()));
        [if started == 1 { Role::<Q>::Both } else { Role::Print(handed_in) }].into_iter().chain(workers)
    };
    let statuses = in_parallel(threads + usize::from(threads > 1), roles, |role| match role {
        Role::Both => Some(stream.print_all(stream.chunks(&stream.solvers[0]))),
        Role::Print(chunks) => Some(stream.print_all(chunks.into_iter())),
        Role::Work(solver, printer) => {
            stream.chunks(solver).try_for_each(|chunk| printer.send(chunk)).ok().and(None)
        }
    });
    Ok(statuses[0].unwrap_or(Status::Done))
}

enum Role<'a, Q: Question> {
    Work(&'a Mutex<Q::Solver>, SyncSender<Chunk<Q::Case>>),
    Print(Receiver<Chunk<Q::Case>>),
    Both,
}

/// Prints the answer, or `Unknown` if a limit was reached.
fn print<Q: Question>(
    answer: Result<Q::Answer, Failure>,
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

type Input<'a, C> = Option<(Lines, Reader<'a, C>)>;

struct Stream<'a, Q: Question> {
    question: &'a Q,
    options: &'a Options,
    source: String,
    /// Each thread's solver for brief work, and its share of the memory.
    solvers: Vec<Mutex<Q::Solver>>,
    brief_memory: usize,
    /// The input, until it ends, and the number of chunks read.
    input: Mutex<(Input<'a, Q::Case>, usize)>,
}

struct Chunk<C> {
    number: usize,
    /// The answers so far.
    text: Vec<u8>,
    /// The cases that are left, each with its line in the input and its answer's place in `text`.
    put_off: Vec<(usize, usize, C)>,
    /// What follows the cases, if it is bad.
    failure: Option<Failure>,
}

impl<Q: Question> Stream<'_, Q> {
    fn chunks(&self, solver: &Mutex<Q::Solver>) -> impl Iterator<Item = Chunk<Q::Case>> {
        let (mut cases, mut size) = (Found::new(), 1);
        std::iter::from_fn(move || {
            let (number, failure) = self.read(size, &mut cases)?;
            let mut chunk =
                Chunk { number, text: Vec::with_capacity(8 * cases.len()), put_off: Vec::new(), failure };
            let (mut solver, started, read) = (lock(solver), Instant::now(), cases.len());
            let lasting =
                |time| self.options.limits.timed(Budget::new().memory(self.brief_memory).timeout(time));
            let budget = lasting(BRIEF);
            for (line, case) in cases.drain(..) {
                let own = match self.question.workload(&case) {
                    Workload::LikelyBrief => None,
                    Workload::ForOneThread => Some(lasting(ONE_THREAD_TIME)),
                    Workload::ForAllThreads => Some(lasting(Duration::ZERO)),
                };
                match self.question.answer(&case, &mut solver, own.as_ref().unwrap_or(&budget)) {
                    Ok(answer) if self.options.json => drop(output::json_line(&mut chunk.text, &answer)),
                    Ok(answer) => {
                        Q::write_answer(&answer, &mut chunk.text);
                        chunk.text.push(b'\n');
                    }
                    Err(_) => chunk.put_off.push((line, chunk.text.len(), case)),
                }
            }
            // Aim at a small part of the allowance, so that few cases are put off.
            let fitting = read as f64 * BRIEF.as_secs_f64() / 16.0 / started.elapsed().as_secs_f64();
            size = (fitting as usize).clamp(1, LARGEST_CHUNK.min(16 * size));
            Some(chunk)
        })
    }

    /// The next chunk's cases and its number, and what is wrong with the input after it.
    fn read(&self, size: usize, cases: &mut Found<Q::Case>) -> Option<(usize, Option<Failure>)> {
        let (input, chunks) = &mut *lock(&self.input);
        let (lines, reader) = input.as_mut()?;
        let goes_on = lines.cases(reader, size, cases);
        input.take_if(|_| !matches!(goes_on, Ok(true)));
        *chunks += 1;
        Some((*chunks - 1, goes_on.err()))
    }

    fn print_all(&self, chunks: impl Iterator<Item = Chunk<Q::Case>>) -> Status {
        // A chunk waits for an earlier one, which is at most a brief while away.
        let (mut early, mut printed) = (BTreeMap::new(), 0);
        let (mut solver, mut status) = (Q::Solver::default(), Status::Done);
        for chunk in chunks {
            early.insert(chunk.number, chunk);
            while let Some(chunk) = early.remove(&printed) {
                if let Err(failure) = self.print(chunk, &mut solver, &mut status) {
                    // A worker may be waiting for input that never comes.
                    std::process::exit(failure.report() as i32);
                }
                printed += 1;
            }
        }
        status
    }

    fn print(
        &self,
        chunk: Chunk<Q::Case>,
        solver: &mut Q::Solver,
        status: &mut Status,
    ) -> Result<(), Failure> {
        let mut printed = 0;
        for (line, at, case) in chunk.put_off {
            io::stdout().write_all(&chunk.text[std::mem::replace(&mut printed, at)..at])?;
            let answer =
                watch::solving(self.options.limits.budget(), |budget| self.solve(&case, solver, budget));
            if print::<Q>(answer, Some(format!("{}, line {line}", self.source)), self.options.json)?
                != Status::Done
            {
                *status = Status::Unknown;
            }
        }
        io::stdout().write_all(&chunk.text[printed..])?;
        chunk.failure.map_or(Ok(()), Err)
    }

    /// With the memory that the threads leave, or else with theirs too, as if the case were alone.
    fn solve(&self, case: &Q::Case, solver: &mut Q::Solver, budget: &Budget) -> Result<Q::Answer, Failure> {
        let left = self.options.limits.table_memory() - self.solvers.len() * self.brief_memory;
        match self.question.answer(case, solver, &budget.clone().memory(left)) {
            Err(Error::Stopped(Unknown { limit: Limit::Memory, .. })) => {
                let mut others: Vec<_> = self.solvers.iter().map(lock).collect();
                others
                    .iter_mut()
                    .map(|other| &mut **other)
                    .chain([solver])
                    .for_each(|solver| drop(std::mem::take(solver)));
                Ok(self.question.answer(case, &mut Q::Solver::default(), budget)?)
            }
            answer => Ok(answer?),
        }
    }
}
