//! RemoveGame's commands.

mod explain;
mod judge;

use clap::{Args, Subcommand, ValueEnum};

use crate::cli::explain::{Moves, Options};
use crate::cli::failure::{Failure, Status};
use crate::cli::options::Limits;
use crate::cli::typed::{typed, typed_case};
use crate::cli::{batch, check, play};
use crate::question::Question;
use crate::remove::Modulus;
use crate::remove::Position;
use crate::remove::question::{CountWins, SolveField};

pub const HELP: &str = "\
A field is a string of o and x that starts with o and ends with x. Ciel (o) moves first. A move
deletes one of the opponent's characters that has one of the mover's somewhere on each side. When
no move is left, whoever has more characters wins. A pattern is a field that may hold ?.

Examples:
  stripwise remove count 'o??x' 2
  stripwise remove explain oxxxxoooox
  stripwise remove stress RemoveGame.java";

#[derive(Args)]
pub struct Modulo {
    /// Count modulo P. With a prime between its length and 2^31, a pattern may have up to 10 million cells
    #[arg(long = "mod", value_name = "P")]
    modulus: Option<Modulus>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count the fillings of a pattern that Ciel wins with at least R characters left
    #[command(
        after_help = "Examples:\n  stripwise remove count 'o??x' 2\n  echo 'o??x 2' | stripwise remove count"
    )]
    Count {
        /// The pattern of o, x and ?, in quotes, and the fewest characters that Ciel must keep.
        /// Without them, cases are read from the input
        #[arg(id = "case", value_name = "PATTERN R", allow_negative_numbers = true)]
        case: Vec<String>,
        #[command(flatten)]
        modulo: Modulo,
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
    /// Show a field's reason, moves and best line, or how a pattern's count is made up
    #[command(
        after_help = "Examples:\n  stripwise remove explain oxxxxoooox --svg line.svg\n  stripwise remove explain 'o??x' 2"
    )]
    Explain {
        /// A field of up to 2,000 cells, or a pattern in quotes and R
        #[arg(value_name = "FIELD | PATTERN R", required = true, allow_negative_numbers = true)]
        case: Vec<String>,
        #[command(flatten)]
        moves: Moves,
        #[command(flatten)]
        options: Options,
    },
    /// Count a pattern's fillings for every result
    #[command(after_help = "Example:\n  stripwise remove tally 'ox????x'")]
    Tally {
        /// o, x and ?, in quotes, up to 5,000 cells
        pattern: String,
        #[command(flatten)]
        options: Options,
    },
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
    Judge(judge::Command),
    /// Check cases that come with their counts
    #[command(after_help = "A row is PATTERN R COUNT.\n\nExample:\n  stripwise remove check examples.tsv")]
    Check {
        #[command(flatten)]
        modulo: Modulo,
        #[command(flatten)]
        options: check::Options,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    Ciel,
    Toastman,
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Count { case, modulo, options } => {
                let question = CountWins { modulus: modulo.modulus };
                batch::run(&question, typed_case(&question, &case)?, &options)
            }
            Self::Solve { field, options } => {
                batch::run(&SolveField, typed_case(&SolveField, field.as_slice())?, &options)
            }
            Self::Explain { case, moves, options } => explain::explain(&case, &moves, &options),
            Self::Tally { pattern, options } => explain::tally(pattern, &options),
            Self::Play { field, side, limits } => {
                let field = typed(SolveField::FORMAT, &[field])?.subject().parse()?;
                play::run(Position::new(field)?, side as usize, &limits)
            }
            Self::Judge(command) => command.run(),
            Self::Check { modulo, options } => check::run(&CountWins { modulus: modulo.modulus }, &options),
        }
    }
}
