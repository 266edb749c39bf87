//! Answers one case or a stream of them, one line each and in order.
//!
//! Each thread reads a chunk of cases, gives it a few milliseconds, waits for its turn and prints.
//! A case that needed longer is solved then, with every thread and most of the memory.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::json;
use stripwise::{Budget, Limit};

use crate::failure::{Failure, Status, note};
use crate::input::{Cases, Lines, Next};
use crate::job::Job;
use crate::options::Limits;
use crate::watch;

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
        printer: Mutex::new((printer, 0)),
        turn_over: Condvar::new(),
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|| stream.work());
        }
        stream.work();
    });
    Ok(stream.printer.into_inner().expect("no worker panics").0.status)
}

struct Stream<'a, J: Job> {
    job: &'a J,
    options: &'a Options,
    source: String,
    brief: Budget,
    full: Budget,
    /// The cases, until they end, and the number of chunks read.
    reader: Mutex<(Option<Cases>, usize)>,
    /// With the number of chunks printed.
    printer: Mutex<(Printer<'a, J>, usize)>,
    turn_over: Condvar,
}

struct Chunk<C> {
    number: usize,
    /// Each with its line in the input.
    cases: Vec<(usize, C)>,
    /// What follows the cases, if it is bad.
    failure: Option<Failure>,
}

impl<J: Job> Stream<'_, J> {
    fn work(&self) {
        let (mut solver, mut size, mut text) = (J::Solver::default(), 1, Vec::new());
        while let Some(chunk) = self.read(size) {
            let (started, budget) =
                (Instant::now(), self.options.limits.timed(self.brief.clone().timeout(BRIEF)));
            // Each case that is put off, with where its line belongs in `text`.
            let mut hard = Vec::new();
            text.clear();
            for (line, case) in chunk.cases {
                match self.job.answer(&case, &mut solver, &budget) {
                    Ok(answer) => {
                        write_answer::<J>(&mut text, &answer, self.options.json).expect("a vector grows")
                    }
                    Err(_) => hard.push((text.len(), line, case)),
                }
            }
            size =
                if started.elapsed() < BRIEF / 16 { LARGEST_CHUNK.min(2 * size) } else { size.div_ceil(2) };

            let turn = self
                .printer
                .lock()
                .and_then(|turn| self.turn_over.wait_while(turn, |(_, printed)| *printed != chunk.number));
            let (printer, printed) = &mut *turn.expect("no worker panics");
            if let Some(failure) = self.print(printer, &text, hard).err().or(chunk.failure) {
                // Another thread may be waiting for input that never comes.
                std::process::exit(failure.report() as i32);
            }
            *printed += 1;
            self.turn_over.notify_all();
        }
    }

    /// Waits for one case, and takes up to `size` if they have already arrived.
    fn read(&self, size: usize) -> Option<Chunk<J::Case>> {
        let (reader, chunks) = &mut *self.reader.lock().expect("no worker panics");
        let mut chunk = Chunk { number: *chunks, cases: Vec::with_capacity(size), failure: None };
        let mut cases = reader.take()?;
        *chunks += 1;
        while chunk.cases.len() < size {
            match cases.next(chunk.cases.is_empty(), |values| self.job.parse(values)) {
                Ok(Next::Ready(case)) => chunk.cases.push(case),
                Ok(Next::NotYet) => break,
                end => return Some(Chunk { failure: end.err(), ..chunk }),
            }
        }
        *reader = Some(cases);
        Some(chunk)
    }

    fn print(
        &self,
        printer: &mut Printer<J>,
        text: &[u8],
        hard: Vec<(usize, usize, J::Case)>,
    ) -> Result<(), Failure> {
        let mut printed = 0;
        for (at, line, case) in hard {
            io::stdout().write_all(&text[printed..at])?;
            printed = at;
            let budget = self.options.limits.timed(self.full.clone());
            printer.solve(&case, budget, Some(format_args!("{}, line {line}", self.source)))?;
        }
        Ok(io::stdout().write_all(&text[printed..])?)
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
