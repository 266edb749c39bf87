//! The banner game's commands.

mod arguments;
mod judge;
mod table;

use clap::{Subcommand, ValueEnum};

use crate::banner::question::{FindThreshold, SolveGame};
use crate::cli::failure::{Failure, Status};
use crate::cli::options::Limits;
use crate::cli::{batch, check, explain, play};
use arguments::{BoardArguments, CaseArguments, Reading};

pub const HELP: &str = "\
A strip has empty cells (0) and blocked cells (1). Tina moves first. A move covers N adjacent empty
cells with a banner, which stays up for the next X turns. A player who cannot move loses. With no
first move, or if best play never ends, it is a tie.

The problem's two published samples contradict these rules: their explanations put banners on
blocked cells and past the end of the strip. The rules are the default. --fit exact, where a banner
must fill a whole run of exactly N cells, is the reading that gives the published answers:

  stripwise banner solve 0011000 -n 2 -x 1                  Tie
  stripwise banner solve 0011000 -n 2 -x 1 --fit exact      Tina, as published
  stripwise banner explain 0011000 -n 2 -x 1                shows why";

#[derive(Subcommand)]
pub enum Command {
    /// Say who wins: Tina, Samuel or Tie
    #[command(
        after_help = "Without a strip, cases are read as s T N X.\n\nExamples:\n  stripwise banner solve 00100 5 2 2\n  stripwise banner solve 00100 -n 2 -x 2\n  stripwise banner solve --runs 120,45 -n 3 -x forever\n  echo '00100 5 2 2' | stripwise banner solve"
    )]
    Solve {
        #[command(flatten)]
        game: CaseArguments,
        #[command(flatten)]
        options: batch::Options,
    },
    /// Say who wins from which X on
    #[command(
        after_help = "Without a strip, cases are read as s T N.\n\nExamples:\n  stripwise banner threshold 00100 5 2\n  stripwise banner threshold --runs 200 -n 3"
    )]
    Threshold {
        #[command(flatten)]
        board: BoardArguments,
        #[command(flatten)]
        options: batch::Options,
    },
    /// List the empty strips up to a length, with their nim-values and outcomes or thresholds
    #[command(
        after_help = "Examples:\n  stripwise banner table -n 3 --up-to 200\n  stripwise banner table -n 2 -x forever --up-to 40"
    )]
    Table(table::Options),
    /// Show the reason, every move's value and a best line
    #[command(
        after_help = "A strip may have up to 2,000 cells.\n\nExample:\n  stripwise banner explain 0011000 -n 2 -x 1 --svg line.svg"
    )]
    Explain {
        #[command(flatten)]
        game: CaseArguments,
        #[command(flatten)]
        moves: explain::Moves,
        #[command(flatten)]
        options: explain::Options,
    },
    /// Play a strip against the perfect engine
    #[command(
        after_help = "A strip may have up to 2,000 cells.\n\nExample:\n  stripwise banner play --runs 14 -n 2 -x 6 --as samuel"
    )]
    Play {
        #[command(flatten)]
        game: CaseArguments,
        /// Your side
        #[arg(long = "as", value_name = "PLAYER", default_value = "tina", ignore_case = true)]
        side: Side,
        #[command(flatten)]
        limits: Limits,
    },
    #[command(flatten)]
    Judge(judge::Command),
    /// Check cases that come with their outcomes
    #[command(after_help = "A row is s T N X OUTCOME.\n\nExample:\n  stripwise banner check problem.txt")]
    Check {
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        options: check::Options,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Side {
    Tina,
    Samuel,
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Solve { game, options } => {
                batch::run(&SolveGame { fit: game.board.reading.fit }, game.case()?, &options)
            }
            Self::Threshold { board, options } => {
                batch::run(&FindThreshold { fit: board.reading.fit }, board.case()?, &options)
            }
            Self::Table(options) => table::run(&options),
            Self::Explain { game, moves, options } => {
                let advice = format!(" Try --fit {}.", game.board.reading.fit.other());
                explain::run(game.start()?, &moves, &advice, &options)
            }
            Self::Play { game, side, limits } => play::run(game.start()?, side as usize, &limits),
            Self::Judge(command) => command.run(),
            Self::Check { reading, options } => check::run(&SolveGame { fit: reading.fit }, &options),
        }
    }
}
