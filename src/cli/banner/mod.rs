//! The banner game's commands.

mod aim;
mod jobs;
mod judging;
mod page;
mod table;
mod view;

use std::str::FromStr;

use crate::banner::{Fit, Lifetime, Placement, Position, Strip};
use clap::{Args, Subcommand, ValueEnum};

pub use page::{MAP_PAGE, PAGE};

use crate::cli::batch;
use crate::cli::failure::{Failure, Status};
use crate::cli::input::{Fault, Tokens, number};
use crate::cli::judge::check;
use crate::cli::options::Limits;
use crate::cli::show::{explain, play};
use jobs::{FindThreshold, Solve};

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
        after_help = "Without a strip, cases are read as s T N X.\n\nExamples:\n  stripwise banner solve 00100 -n 2 -x 2\n  stripwise banner solve --runs 120,45 -n 3 -x forever\n  echo '00100 5 2 2' | stripwise banner solve"
    )]
    #[command(mut_group("case", |group| group.requires("x")))]
    Solve {
        #[command(flatten)]
        layout: Layout,
        /// For how many turns a banner stays up, or `forever`
        #[arg(short, short_alias = 'X', requires = "case", allow_negative_numbers = true)]
        x: Option<String>,
        #[command(flatten)]
        options: batch::Options,
    },
    /// Say who wins from which X on
    #[command(
        after_help = "Without a strip, cases are read as s T N.\n\nExamples:\n  stripwise banner threshold 00100 -n 2\n  stripwise banner threshold --runs 200 -n 3"
    )]
    Threshold {
        #[command(flatten)]
        layout: Layout,
        #[command(flatten)]
        options: batch::Options,
    },
    /// List the empty strips up to a length, with their outcomes and nim-values
    #[command(after_help = "Example:\n  stripwise banner table -n 2 -x forever --up-to 40")]
    Table(table::Options),
    /// Show the reason, every move's value and a best line
    #[command(
        after_help = "A strip may have up to 2,000 cells.\n\nExample:\n  stripwise banner explain 0011000 -n 2 -x 1 --svg line.svg"
    )]
    Explain {
        #[command(flatten)]
        game: Game,
        #[command(flatten)]
        options: explain::Options,
    },
    /// Play a strip against the perfect engine
    #[command(
        after_help = "A strip may have up to 2,000 cells.\n\nExample:\n  stripwise banner play --runs 14 -n 2 -x 6 --as samuel"
    )]
    Play {
        #[command(flatten)]
        game: Game,
        /// Your side
        #[arg(long = "as", value_name = "PLAYER", default_value = "tina", ignore_case = true)]
        side: Side,
        #[command(flatten)]
        limits: Limits,
    },
    #[command(flatten)]
    Judge(judging::Command),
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

#[derive(Args)]
pub struct Reading {
    /// Where a banner may go: on `any` N adjacent empty cells, as the rules say, or on an `exact`
    /// run of N, which gives the published sample answers
    #[arg(long, default_value = "any", value_name = "any|exact", value_parser = jobs::fit)]
    fit: Fit,
}

/// A strip, given in one of two ways.
#[derive(Args)]
#[group(id = "case", multiple = false, requires = "n")]
struct Cells {
    /// 0 for an empty cell and 1 for a blocked one
    strip: Option<String>,
    /// The strip as the lengths of its empty runs, each up to 10^18
    #[arg(long, value_name = "LENGTH,...", allow_hyphen_values = true)]
    runs: Option<String>,
}

#[derive(Args)]
pub struct Layout {
    #[command(flatten)]
    cells: Cells,
    /// How many cells a banner covers
    #[arg(short, short_alias = 'N', requires = "case", allow_negative_numbers = true)]
    n: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

impl Layout {
    fn parse(&self) -> Result<Option<(Strip, Placement)>, Fault> {
        let strip = match (&self.cells.strip, &self.cells.runs) {
            (Some(strip), _) => Strip::from_str(strip)?,
            (_, Some(runs)) => Strip::from_runs(
                Tokens::new(runs).map(|run| number(0, "a run", run.text)).collect::<Result<_, _>>()?,
            )?,
            (None, None) => return Ok(None),
        };
        Ok(Some((strip, jobs::placement(self.n.as_deref().unwrap_or_default(), self.reading.fit)?)))
    }
}

#[derive(Args)]
#[command(mut_group("case", |group| group.required(true)))]
pub struct Game {
    #[command(flatten)]
    layout: Layout,
    /// For how many turns a banner stays up, or `forever`
    #[arg(short, short_alias = 'X', value_parser = lifetime, allow_negative_numbers = true)]
    x: Lifetime,
}

impl Game {
    fn start(&self) -> Result<Position, Failure> {
        let (strip, placement) =
            self.layout.parse()?.ok_or_else(|| Failure::input("give a strip, or --runs"))?;
        Ok(Position::new(&strip, placement, self.x)?)
    }
}

fn lifetime(text: &str) -> Result<Lifetime, String> {
    jobs::lifetime(text).map_err(|fault| fault.message)
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Solve { layout, x, options } => {
                let case = layout.parse()?.zip(x.as_deref().map(jobs::lifetime).transpose()?);
                batch::run(&Solve(layout.reading.fit), case, &options)
            }
            Self::Threshold { layout, options } => {
                batch::run(&FindThreshold(layout.reading.fit), layout.parse()?, &options)
            }
            Self::Table(options) => table::run(&options),
            Self::Explain { game, options } => explain::run(game.start()?, &options),
            Self::Play { game, side, limits } => play::run(game.start()?, side as usize, &limits),
            Self::Judge(command) => command.run(),
            Self::Check { reading, options } => check::run(&Solve(reading.fit), &options),
        }
    }
}
