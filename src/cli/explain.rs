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
        if self.json {
            output::json_line(&mut out, known)?;
        } else {
            write!(out, "{known:#}")?;
        }
        out.flush()?;
        match stopped {
            Some(limit) => Err(limit.into()),
            None => Ok(Status::Done),
        }
    }
}

/// Explains the position that `moves` lead to. `advice` follows the explanation's note, if it has one.
pub fn run<P: View>(
    mut position: P,
    moves: &Moves,
    advice: &str,
    options: &Options,
) -> Result<Status, Failure> {
    if let Some(moves) = &moves.moves {
        play_moves(&mut position, moves, |_| {}).map_err(Failure::Input)?;
    }
    let mut explanation = watch::solving(options.limits.budget(), |budget| {
        Ok(Explanation::new(position, &mut P::Solver::default(), budget))
    })?;
    if let Some(note) = &mut explanation.note {
        note.push_str(advice);
    }
    // Ctrl-C must not replace a picture with part of one.
    if let Some(path) = &options.svg
        && explanation.stopped != Some(Limit::Cancelled)
    {
        output::save(path, explanation.picture()?)?;
    }
    options.print(&explanation, explanation.stopped)
}
