//! Answers one case or a stream of them, one line each and in order.
//!
//! Each worker reads a chunk of cases, gives it a few milliseconds and hands it in for printing.
//! A case that needed longer is solved when its line is due, with every thread and most memory.
//! One thread starts all of those, since an allocator keeps freed memory for the thread that took it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use clap::Args;

use super::failure::{Failure, Status};
use super::input::{Flow, Lines};
use super::options::Limits;
use super::relay::Stopper;
use super::{output, watch};
use crate::question::{Question, Workload};
use crate::read::{Located, Reader};
use crate::show::{Error, Unknown};
use crate::threads::{in_parallel, lock};
use crate::{Budget, Limit};

/// What a chunk gets before its remaining hard cases are put off.
const BRIEF: Duration = Duration::from_millis(25);
/// If cases share work, a chunk gets only this for each worker, up to [`BRIEF`]. The fewer the workers,
/// the less is lost by giving the hard cases to one solver.
const BRIEF_PER_WORKER: Duration = Duration::from_millis(3);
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
    let Some(case) = case else { return run_stream(question, options) };
    let answer = watch::solving(options.limits.budget(), |budget| {
        Ok(question.answer(&case, &mut Q::Solver::default(), budget)?)
    });
    options.print::<Q>(&answer)?;
    answer.map(|_| Status::Done)
}

fn run_stream<Q: Question>(question: &Q, options: &Options) -> Result<Status, Failure> {
    let path = options.input.as_deref().unwrap_or(Path::new("-"));
    let mut lines = Lines::open(path)?;
    let mut workers = options.limits.threads();

    // When printing fails, a worker may be waiting for input that never comes.
    let mut stopper = None;
    let may_wait_for_ever = path == Path::new("-") || !path.is_file();
    if workers > 1 && may_wait_for_ever {
        match lines.make_stoppable() {
            Ok(made) => stopper = Some(made),
            Err(_) => workers = 1,
        }
    }

    let parse = |values: &[&str]| question.parse(values);
    let stream = Stream {
        question,
        options,
        source: lines.name.clone(),
        brief_time: if Q::CASES_SHARE_WORK { BRIEF.min(BRIEF_PER_WORKER * workers as u32) } else { BRIEF },
        brief_memory: BRIEF_MEMORY.min(options.limits.table_memory() / 4 / workers),
        solvers: (0..workers).map(|_| Mutex::default()).collect(),
        input: Mutex::new(Input {
            lines,
            reader: Reader::new(Q::FORMAT, &parse),
            flow: Flow::Open,
            chunks_read: 0,
        }),
        stopper,
    };
    // One worker prints its own chunks. Several need one more thread for that.
    let threads = if workers == 1 { 1 } else { workers + 1 };
    let results = in_parallel(threads, |started| stream.roles(started), |role| stream.perform(role));
    results.into_iter().next().expect("the first role prints")
}

impl Options {
    /// Prints the answer, or `Unknown` if a limit was reached. Other failures have no line.
    fn print<Q: Question>(&self, answer: &Result<Q::Answer, Failure>) -> io::Result<()> {
        let mut out = io::stdout().lock();
        match answer {
            Ok(answer) => output::line(&mut out, answer, self.json),
            Err(Failure::Stopped(unknown)) if self.json => output::json_line(&mut out, unknown),
            Err(Failure::Stopped(_)) => writeln!(out, "{}", Unknown::WORD),
            Err(_) => Ok(()),
        }
    }
}

/// What one thread does.
enum Role<'a, Q: Question> {
    Work(&'a Mutex<Q::Solver>, SyncSender<Chunk<Q::Case>>),
    Print(Receiver<Chunk<Q::Case>>),
    WorkAndPrint,
}

/// What the threads share.
struct Stream<'a, Q: Question> {
    question: &'a Q,
    options: &'a Options,
    /// The input's name in messages.
    source: String,
    /// Each worker's solver for brief work, a chunk's time, and a worker's share of the memory.
    solvers: Vec<Mutex<Q::Solver>>,
    brief_time: Duration,
    brief_memory: usize,
    input: Mutex<Input<'a, Q::Case>>,
    stopper: Option<Stopper>,
}

struct Input<'a, C> {
    lines: Lines,
    reader: Reader<'a, C>,
    flow: Flow,
    chunks_read: usize,
}

/// The answers to some consecutive cases.
struct Chunk<C> {
    /// Its place among the chunks, counted from 0.
    number: usize,
    /// The lines of the answers that were found in brief.
    text: Vec<u8>,
    put_off: Vec<PutOff<C>>,
    /// What is wrong with the input after these cases.
    failure: Option<Failure>,
}

/// A case that needs more than a brief while.
struct PutOff<C> {
    case: Located<C>,
    /// Where its answer belongs in its chunk's text.
    offset: usize,
}

impl<Q: Question> Stream<'_, Q> {
    /// One role for each thread that has started. The first one prints.
    fn roles(&self, started: usize) -> Vec<Role<'_, Q>> {
        if started == 1 {
            return vec![Role::WorkAndPrint];
        }
        let (printer, chunks) = sync_channel(4 * started);
        let mut roles = vec![Role::Print(chunks)];
        for solver in &self.solvers[..started - 1] {
            roles.push(Role::Work(solver, printer.clone()));
        }
        roles
    }

    /// The role that prints gives the run's result.
    fn perform(&self, role: Role<Q>) -> Result<Status, Failure> {
        match role {
            Role::WorkAndPrint => self.print_all(self.chunks(&self.solvers[0])),
            Role::Print(chunks) => {
                let result = self.print_all(chunks.into_iter());
                if let Some(stopper) = &self.stopper {
                    stopper.stop();
                }
                result
            }
            Role::Work(solver, printer) => {
                for chunk in self.chunks(solver) {
                    let sent = printer.send(chunk);
                    if sent.is_err() {
                        break;
                    }
                }
                Ok(Status::Done)
            }
        }
    }

    /// One worker's chunks. Each is read and solved in brief when it is asked for.
    fn chunks(&self, solver: &Mutex<Q::Solver>) -> impl Iterator<Item = Chunk<Q::Case>> {
        let mut cases = Vec::new();
        let mut size = 1;
        std::iter::from_fn(move || {
            let mut chunk = self.read(size, &mut cases)?;
            let mut solver = lock(solver);
            let count = cases.len();
            let started = Instant::now();
            self.solve_briefly(&mut cases, &mut solver, &mut chunk);
            size = next_size(size, count, started.elapsed());
            Some(chunk)
        })
    }

    /// Reads about `size` cases into `cases`, and returns a chunk for their answers. It returns
    /// `None` once the input has ended.
    fn read(&self, size: usize, cases: &mut Vec<Located<Q::Case>>) -> Option<Chunk<Q::Case>> {
        let input = &mut *lock(&self.input);
        if input.flow == Flow::Ended {
            return None;
        }
        let read = input.lines.cases(&mut input.reader, size, cases);
        input.flow = if matches!(read, Ok(Flow::Open)) { Flow::Open } else { Flow::Ended };
        let number = input.chunks_read;
        input.chunks_read += 1;
        Some(Chunk {
            number,
            text: Vec::with_capacity(8 * cases.len()),
            put_off: Vec::new(),
            failure: read.err(),
        })
    }

    /// Moves every case into `chunk`: as its answer, or as a case that is put off.
    fn solve_briefly(
        &self,
        cases: &mut Vec<Located<Q::Case>>,
        solver: &mut Q::Solver,
        chunk: &mut Chunk<Q::Case>,
    ) {
        let budget_for =
            |time| self.options.limits.timed(Budget::new().memory(self.brief_memory).timeout(time));
        let chunk_budget = budget_for(self.brief_time);
        for located in cases.drain(..) {
            let own_budget = match self.question.workload(&located.case) {
                Workload::LikelyBrief => None,
                Workload::ForOneThread => Some(budget_for(ONE_THREAD_TIME)),
                Workload::ForAllThreads => Some(budget_for(Duration::ZERO)),
            };
            match self.question.answer(&located.case, solver, own_budget.as_ref().unwrap_or(&chunk_budget)) {
                Ok(answer) if self.options.json => {
                    output::json_line(&mut chunk.text, &answer).expect("a vector takes any text");
                }
                Ok(answer) => {
                    Q::write_answer(&answer, &mut chunk.text);
                    chunk.text.push(b'\n');
                }
                Err(_) => chunk.put_off.push(PutOff { case: located, offset: chunk.text.len() }),
            }
        }
    }

    /// Prints the chunks in the order of their numbers, up to the first failure.
    fn print_all(&self, chunks: impl Iterator<Item = Chunk<Q::Case>>) -> Result<Status, Failure> {
        // A chunk waits for an earlier one, which is at most a brief while away.
        let mut waiting = BTreeMap::new();
        let mut next = 0;
        let mut solver = Q::Solver::default();
        let mut status = Status::Done;
        for chunk in chunks {
            waiting.insert(chunk.number, chunk);
            while let Some(chunk) = waiting.remove(&next) {
                self.print_chunk(chunk, &mut solver, &mut status)?;
                next += 1;
            }
        }
        Ok(status)
    }

    /// Prints a chunk, and solves each case that was put off when its line is due.
    fn print_chunk(
        &self,
        chunk: Chunk<Q::Case>,
        solver: &mut Q::Solver,
        status: &mut Status,
    ) -> Result<(), Failure> {
        let mut printed = 0;
        for PutOff { case: Located { line, case }, offset } in chunk.put_off {
            io::stdout().write_all(&chunk.text[printed..offset])?;
            printed = offset;
            let answer = watch::solving(self.options.limits.budget(), |budget| {
                self.solve_fully(&case, solver, budget)
            });
            self.options.print::<Q>(&answer)?;
            if let Err(failure) = answer {
                failure.go_on(format_args!("{}, line {line}", self.source))?;
                *status = Status::Unknown;
            }
        }
        io::stdout().write_all(&chunk.text[printed..])?;
        match chunk.failure {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }

    /// Solves a case with the memory that the workers leave. If that is too little, it takes theirs
    /// too, so that a case that fits alone also fits in a batch.
    fn solve_fully(
        &self,
        case: &Q::Case,
        solver: &mut Q::Solver,
        budget: &Budget,
    ) -> Result<Q::Answer, Failure> {
        let memory_left = self.options.limits.table_memory() - self.solvers.len() * self.brief_memory;
        let answer = self.question.answer(case, solver, &budget.clone().memory(memory_left));
        if !matches!(answer, Err(Error::Stopped(Unknown { limit: Limit::Memory, .. }))) {
            return Ok(answer?);
        }
        // The workers wait for these locks, and so take no memory until the case is solved.
        let mut worker_solvers: Vec<_> = self.solvers.iter().map(lock).collect();
        for worker_solver in &mut worker_solvers {
            **worker_solver = Q::Solver::default();
        }
        *solver = Q::Solver::default();
        Ok(self.question.answer(case, &mut Q::Solver::default(), budget)?)
    }
}

/// The size of a worker's next chunk, after it asked for `size` cases and `count` took `elapsed`.
/// It aims at a sixteenth of a chunk's time, so that few cases are put off.
fn next_size(size: usize, count: usize, elapsed: Duration) -> usize {
    let cases_a_second = count as f64 / elapsed.as_secs_f64();
    let fitting = (cases_a_second * BRIEF.as_secs_f64() / 16.0) as usize;
    fitting.clamp(1, LARGEST_CHUNK.min(16 * size))
}
