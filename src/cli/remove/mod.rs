//! RemoveGame's commands.

mod aim;
mod jobs;
mod judging;
mod page;
mod tally;
mod view;

use std::path::Path;

use crate::remove::Position;
use clap::{Subcommand, ValueEnum};

pub use page::PAGE;

use crate::cli::batch;
use crate::cli::failure::{Failure, Status};
use crate::cli::job::Job;
use crate::cli::judge::check;
use crate::cli::options::Limits;
use crate::cli::show::{explain, play};
use jobs::{Count, Solve};

pub const HELP: &str = "\
A field is a string of o and x that starts with o and ends with x. Ciel (o) moves first. A move
deletes one of the opponent's characters that has one of the mover's somewhere on each side. When
no move is left, whoever has more characters wins. A pattern is a field that may hold ?.

Examples:
  stripwise remove count 'o??x' 2
  stripwise remove explain oxxxxoooox
  stripwise remove stress -- ./a.out";

#[derive(Subcommand)]
pub enum Command {
    /// Count the fillings of a pattern that Ciel wins with at least R characters left
    #[command(
        after_help = "Examples:\n  stripwise remove count 'o??x' 2\n  echo 'o??x 2' | stripwise remove count"
    )]
    Count {
        /// o, x and ?, in quotes; without it, cases are read as PATTERN R
        #[arg(id = "case", value_name = "PATTERN", requires = "r")]
        pattern: Option<String>,
        /// The fewest characters that Ciel must keep
        #[arg(allow_negative_numbers = true)]
        r: Option<String>,
        #[command(flatten)]
        options: batch::Options,
    },
    /// Say who wins a field, and with how many characters left
    #[command(
        after_help = "Examples:\n  stripwise remove solve oxxxxoooox\n  stripwise remove solve --input fields.txt"
    )]
    Solve {
        /// o and x; without it, fields are read from the input
        #[arg(id = "case", value_name = "FIELD")]
        field: Option<String>,
        #[command(flatten)]
        options: batch::Options,
    },
    /// Show the reason, every move's value and a best line
    #[command(after_help = "Example:\n  stripwise remove explain oxxxxoooox --svg line.svg")]
    Explain {
        /// o and x, up to 2,000 cells
        field: String,
        #[command(flatten)]
        options: explain::Options,
    },
    /// Count a pattern's fillings for every result
    #[command(after_help = "Example:\n  stripwise remove tally 'ox????x'")]
    Tally(tally::Options),
    /// Play a field against the perfect engine
    #[command(after_help = "Example:\n  stripwise remove play oxoxxoxoox --as toastman")]
    Play {
        /// o and x, up to 2,000 cells
        field: String,
        /// Your side
        #[arg(long = "as", value_name = "PLAYER", default_value = "ciel", ignore_case = true)]
        side: Side,
        #[command(flatten)]
        limits: Limits,
    },
    #[command(flatten)]
    Judge(judging::Command),
    /// Check cases that come with their counts
    #[command(after_help = "A row is PATTERN R COUNT.\n\nExample:\n  stripwise remove check examples.tsv")]
    Check(check::Options),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    Ciel,
    Toastman,
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Count { pattern, r, options } => {
                let case = pattern.zip(r).map(|(pattern, r)| Count.parse(&[&pattern, &r])).transpose()?;
                batch::run(&Count, case, &options)
            }
            Self::Solve { field: Some(name), .. } if name.contains('.') && Path::new(&name).is_file() => {
                Err(Failure::input(format_args!("{name} is a file; give it as --input {name}")))
            }
            Self::Solve { field, options } => {
                batch::run(&Solve, field.map(|field| Solve.parse(&[&field])).transpose()?, &options)
            }
            Self::Explain { field, options } => explain::run(position(&field)?, &options),
            Self::Tally(options) => tally::run(&options),
            Self::Play { field, side, limits } => play::run(position(&field)?, side as usize, &limits),
            Self::Judge(command) => command.run(),
            Self::Check(options) => check::run(&Count, &options),
        }
    }
}

fn position(field: &str) -> Result<Position, Failure> {
    Ok(Position::new(Solve.parse(&[field])?)?)
}
