//! `table`: the empty strips by length.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{LazyLock, Mutex, MutexGuard};

use clap::Args;
use serde::Serialize;

use super::arguments::Reading;
use crate::banner::case::Case;
use crate::banner::question::{Board, FindThreshold, SolveGame};
use crate::banner::{MAX_NIM_CELLS, Placement, Solver, Strip, question};
use crate::cli::failure::{Failure, Status};
use crate::cli::options::Limits;
use crate::cli::{output, watch};
use crate::question::Question;
use crate::show::Unknown;
use crate::threads::lock;

#[derive(Args)]
pub struct Options {
    /// How many cells a banner covers
    #[arg(short, short_alias = 'N', allow_negative_numbers = true)]
    n: String,
    /// For how many turns a banner stays up, or `forever` [default: list each winner and threshold]
    #[arg(short, short_alias = 'X', allow_negative_numbers = true)]
    x: Option<String>,
    /// The longest strip, at most 1,000,000
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u64).range(..=MAX_NIM_CELLS))]
    up_to: u64,
    #[command(flatten)]
    reading: Reading,
    /// Print one JSON object a strip
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Row<'a, A> {
    cells: u64,
    nim: u16,
    #[serde(flatten)]
    answer: &'a A,
}

/// Rows are buffered, but they do not wait for a long search.
fn out() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::new(io::stdout())));
    lock(&OUT)
}

/// If it fails, the next write does too and reports it.
fn flush_quietly() {
    let _ = out().flush();
}

pub fn run(options: &Options) -> Result<Status, Failure> {
    let fit = options.reading.fit;
    let placement = question::placement(&options.n, fit)?;
    let listed = match options.x.as_deref().map(question::lifetime).transpose()? {
        Some(lifetime) => list(
            &SolveGame { fit },
            |strip| Case { strip, placement, lifetime },
            placement,
            "outcome",
            options,
        ),
        None => list(
            &FindThreshold { fit },
            |strip| Board { strip, placement },
            placement,
            "winner and threshold",
            options,
        ),
    };
    out().flush()?;
    listed
}

fn list<Q: Question<Solver = Solver>>(
    question: &Q,
    case: impl Fn(Strip) -> Q::Case,
    placement: Placement,
    title: &str,
    options: &Options,
) -> Result<Status, Failure> {
    let mut solver = Solver::new();
    let mut status = Status::Done;
    if !options.json {
        writeln!(out(), "{:>7}  {:>5}  {title}", "cells", "nim")?;
    }
    for cells in 0..=options.up_to {
        let strip = Strip::from_runs(vec![cells])?;
        let solved = watch::solving_with(options.limits.budget(), flush_quietly, |budget| {
            let nim = solver.nim_value(&strip, placement, budget)?;
            let answer = question.answer(&case(strip), &mut solver, budget);
            Ok((nim, answer.map_err(Failure::from)))
        });
        // Each nim-value rests on those before it, so without one there is no going on.
        let (nim, answer) = match solved {
            Ok(solved) => solved,
            Err(failure) => {
                out().flush()?;
                return failure
                    .go_on(format_args!("the table stops before {cells} cells, for want of a nim-value"));
            }
        };
        match &answer {
            Ok(answer) => write(&Row { cells, nim, answer }, answer, options.json)?,
            Err(Failure::Stopped(answer)) => write(&Row { cells, nim, answer }, Unknown::WORD, options.json)?,
            Err(_) => {}
        }
        if let Err(failure) = answer {
            out().flush()?;
            status = failure.go_on(format_args!("{cells} cells"))?;
        }
    }
    Ok(status)
}

fn write(row: &Row<impl Serialize>, words: impl Display, json: bool) -> io::Result<()> {
    if json {
        output::json_line(&mut *out(), row)
    } else {
        writeln!(out(), "{:7}  {:5}  {words}", row.cells, row.nim)
    }
}
