//! Answers one case or a stream of them, one line each and in order.
//!
//! Each thread reads a chunk of cases, gives it a few milliseconds and hands it in for printing.
//! A case that needed longer is solved when its line is due, with every thread and most memory.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::{Budget, Limit};
use clap::Args;
use serde_json::json;

use crate::cli::failure::{Failure, Status, note};
use crate::cli::input::{Cases, Lines, Next};
use crate::cli::job::Job;
use crate::cli::options::Limits;
use crate::cli::watch;

/// What a chunk gets before its remaining hard cases are put off.
const BRIEF: Duration = Duration::from_millis(25);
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
pub fn run<J: Job>(job: &J, case: Option<J::Case>, options: &Options) -> Result<Status, Failure> {
    let mut printer = Printer { job, options, solver: J::Solver::default(), status: Status::Done };
    if let Some(case) = case {
        printer.solve(&case, options.limits.budget(), None::<&str>)?;
        return Ok(printer.status);
    }
    let lines = options.input.as_deref().map_or_else(|| Ok(Lines::stdin()), Lines::open)?;
    let threads = options.limits.threads.get();
    let brief_memory = BRIEF_MEMORY.min(options.limits.table_memory() / 4 / threads);
    let stream = Stream {
        job,
        options,
        source: lines.name().to_owned(),
        brief: Budget::new().memory(brief_memory),
        full: Budget::new().threads(threads).memory(options.limits.table_memory() - threads * brief_memory),
        reader: Mutex::new((Some(Cases::new(lines, J::FORMAT)), 0)),
        output: Mutex::new(Output { printer, printed: 0, early: BTreeMap::new() }),
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|| stream.work());
        }
        stream.work();
    });
    Ok(stream.output.into_inner().expect("no worker panics").printer.status)
}

struct Stream<'a, J: Job> {
    job: &'a J,
    options: &'a Options,
    source: String,
    brief: Budget,
    full: Budget,
    /// The cases, until they end, and the number of chunks read.
    reader: Mutex<(Option<Cases>, usize)>,
    output: Mutex<Output<'a, J>>,
}

struct Output<'a, J: Job> {
    printer: Printer<'a, J>,
    printed: usize,
    /// Chunks that wait for an earlier one, which is at most a brief while away.
    early: BTreeMap<usize, Chunk<J::Case>>,
}

struct Chunk<C> {
    /// The answers so far.
    text: Vec<u8>,
    /// The cases that are left, each with its line in the input and its answer's place in `text`.
    cases: Vec<(usize, usize, C)>,
    /// What follows the cases, if it is bad.
    failure: Option<Failure>,
}

impl<J: Job> Stream<'_, J> {
    fn work(&self) {
        let (mut solver, mut size) = (J::Solver::default(), 1);
        while let Some((number, mut chunk)) = self.read(size) {
            let (started, read) = (Instant::now(), chunk.cases.len());
            let budget = self.options.limits.timed(self.brief.clone().timeout(BRIEF));
            chunk.cases.retain_mut(|(_, at, case)| {
                *at = chunk.text.len();
                let answer = self.job.answer(case, &mut solver, &budget);
                answer
                    .and_then(|answer| Ok(write_answer::<J>(&mut chunk.text, &answer, self.options.json)?))
                    .is_err()
            });
            chunk.cases.shrink_to_fit();
            // Aim at a small part of the allowance, so that few cases are put off.
            let fitting = read as f64 * BRIEF.as_secs_f64() / 16.0 / started.elapsed().as_secs_f64();
            size = (fitting as usize).clamp(1, LARGEST_CHUNK.min(16 * size));

            let output = &mut *self.output.lock().expect("no worker panics");
            output.early.insert(number, chunk);
            while let Some(chunk) = output.early.remove(&output.printed) {
                if let Err(failure) = self.print(&mut output.printer, chunk) {
                    // Another thread may be waiting for input that never comes.
                    std::process::exit(failure.report() as i32);
                }
                output.printed += 1;
            }
        }
    }

    /// Waits for one case, and takes up to `size` if they have already arrived.
    fn read(&self, size: usize) -> Option<(usize, Chunk<J::Case>)> {
        let mut chunk =
            Chunk { text: Vec::with_capacity(8 * size), cases: Vec::with_capacity(size), failure: None };
        let (reader, chunks) = &mut *self.reader.lock().expect("no worker panics");
        let cases = reader.as_mut()?;
        while chunk.cases.len() < size {
            match cases.next(chunk.cases.is_empty(), |values| self.job.parse(values)) {
                Ok(Next::Ready((line, case))) => chunk.cases.push((line, 0, case)),
                Ok(Next::NotYet) => break,
                end => {
                    (chunk.failure, *reader) = (end.err(), None);
                    break;
                }
            }
        }
        *chunks += 1;
        Some((*chunks - 1, chunk))
    }

    fn print(&self, printer: &mut Printer<J>, chunk: Chunk<J::Case>) -> Result<(), Failure> {
        let mut printed = 0;
        for (line, at, case) in chunk.cases {
            io::stdout().write_all(&chunk.text[printed..at])?;
            printed = at;
            let budget = self.options.limits.timed(self.full.clone());
            printer.solve(&case, budget, Some(format_args!("{}, line {line}", self.source)))?;
        }
        io::stdout().write_all(&chunk.text[printed..])?;
        chunk.failure.map_or(Ok(()), Err)
    }
}

struct Printer<'a, J: Job> {
    job: &'a J,
    options: &'a Options,
    solver: J::Solver,
    status: Status,
}

impl<J: Job> Printer<'_, J> {
    /// Prints the answer, or `Unknown` if a limit is reached. Only Ctrl-C ends the batch then.
    fn solve(&mut self, case: &J::Case, budget: Budget, place: Option<impl Display>) -> Result<(), Failure> {
        let place = place.map_or_else(String::new, |place| format!("{place}: "));
        let (limit, partial) =
            match watch::solving(budget, |budget| self.job.answer(case, &mut self.solver, budget)) {
                Ok(answer) => {
                    return Ok(write_answer::<J>(&mut io::stdout().lock(), &answer, self.options.json)?);
                }
                Err(Failure::Stopped(limit, partial)) => (limit, partial),
                Err(failure) => return Err(Failure::input(format_args!("{place}{failure}"))),
            };
        let name = match limit {
            Limit::Time => "time",
            Limit::Memory => "memory",
            Limit::Length => "length",
            Limit::Cancelled => "interrupted",
        };
        let mut object = json!({ "outcome": "Unknown", "limit": name });
        if let Some(partial) = partial {
            object["winner"] = json!(partial.winner.map(|winner| winner.to_string()));
            object["at_least"] = json!(partial.at_least);
            object["at_most"] = json!(partial.at_most);
        }
        writeln!(io::stdout(), "{}", if self.options.json { &object as &dyn Display } else { &"Unknown" })?;
        let failure = Failure::Stopped(limit, partial);
        if limit == Limit::Cancelled {
            return Err(failure);
        }
        note(format_args!("{place}{failure}"));
        self.status = Status::Unknown;
        Ok(())
    }
}

fn write_answer<J: Job>(out: &mut impl Write, answer: &J::Answer, json: bool) -> io::Result<()> {
    if json { writeln!(out, "{}", J::json(answer)) } else { writeln!(out, "{answer}") }
}
