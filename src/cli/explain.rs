//! `explain` and `tally`: an explanation as text or JSON, and perhaps as a picture too.

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::failure::{Failure, Status};
use super::options::Limits;
use super::{output, watch};
use crate::Limit;
use crate::show::{Explanation, View, play_moves};

#[derive(Args)]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Also draw a picture into this SVG file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Moves {
    /// Explain the position after these moves, each given by its cell
    #[arg(long, value_name = "CELL-CELL-...")]
    pub moves: Option<String>,
}

impl Options {
    /// Prints what is known, and then which limit kept the rest unknown.
    pub fn print(
        &self,
        known: &(impl Display + Serialize),
        stopped: Option<Limit>,
    ) -> Result<Status, Failure> {
        let mut out = BufWriter::new(anstream::stdout().lock());
        if self.json { output::json_line(&mut out, known) } else { write!(out, "{known:#}") }?;
        out.flush()?;
        stopped.map_or(Ok(Status::Done), |limit| Err(limit.into()))
    }
}

/// `advice` follows the explanation's note, if it has one.
pub fn run<P: View>(
    mut position: P,
    moves: &Moves,
    advice: &str,
    options: &Options,
) -> Result<Status, Failure> {
    play_moves(&mut position, moves.moves.as_deref().unwrap_or_default(), |_, _| {})
        .map_err(Failure::Input)?;
    let explain = |budget: &_| Ok(Explanation::new(position, &mut P::Solver::default(), budget));
    let mut explanation = watch::solving(options.limits.budget(), explain)?;
    explanation.note.iter_mut().for_each(|note| *note += advice);
    // Ctrl-C must not replace a picture with part of one.
    if let Some(path) = options.svg.as_ref().filter(|_| explanation.stopped != Some(Limit::Cancelled)) {
        output::save(path, explanation.picture()?)?;
    }
    options.print(&explanation, explanation.stopped)
}
