//! `table`: the empty strips by length.

use std::io::{self, BufWriter, Write};

use crate::Budget;
use crate::banner::{Lifetime, MAX_NIM_CELLS, Solver, Strip};
use clap::Args;
use serde_json::json;

use super::{Reading, jobs, lifetime};
use crate::cli::failure::{Failure, Status, note};
use crate::cli::input::Fault;
use crate::cli::options::Limits;
use crate::cli::watch;

#[derive(Args)]
pub struct Options {
    /// How many cells a banner covers
    #[arg(short, short_alias = 'N', allow_negative_numbers = true)]
    n: String,
    /// For how many turns a banner stays up, or `forever`
    #[arg(short, short_alias = 'X', value_parser = lifetime, allow_negative_numbers = true)]
    x: Lifetime,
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

pub fn run(options: &Options) -> Result<Status, Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (placement, mut solver, mut status) =
        (jobs::placement(&options.n, options.reading.fit)?, Solver::new(), Status::Done);
    if !options.json {
        writeln!(out, "{:>7}  {:>5}  outcome", "cells", "nim")?;
    }
    for cells in 0..=options.up_to {
        let (strip, budget) = (Strip::from_runs(vec![cells]).map_err(Fault::from)?, options.limits.budget());
        let nim = solver.nim_value(&strip, placement, &budget)?;
        let solve = |budget: &Budget| {
            // The rows so far should not wait for a long search.
            solver
                .solve(&strip, placement, options.x, budget)
                .or_else(|error| out.flush().map_err(Failure::from).and(Err(error.into())))
        };
        let outcome = match watch::if_long(budget, solve) {
            Ok(outcome) => outcome.to_string(),
            Err(failure) if failure.status() == Status::Unknown => {
                note(format_args!("{cells} cells: {failure}"));
                status = Status::Unknown;
                "Unknown".into()
            }
            Err(failure) => return Err(failure),
        };
        if options.json {
            writeln!(out, "{}", json!({ "cells": cells, "nim": nim, "outcome": outcome }))?;
        } else {
            writeln!(out, "{cells:7}  {nim:5}  {outcome}")?;
        }
    }
    out.flush()?;
    Ok(status)
}
