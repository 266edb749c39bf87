//! `stress` and `gen` for the banner game.

use clap::{Args, Subcommand};

use super::arguments::Reading;
use crate::banner::question::SolveGame;
use crate::banner::{self, aim};
use crate::cli::failure::{Failure, Status};
use crate::cli::judge::{generate, stress};
use crate::judge::{self, Judge};

#[derive(Args)]
pub struct BoundsOptions {
    /// The longest strip
    #[arg(long, value_name = "CELLS", default_value = "200", value_parser = clap::value_parser!(u32).range(1..=aim::Bounds::MAX_CELLS as i64))]
    max_cells: u32,
    /// The largest X
    #[arg(long, value_name = "TURNS", default_value = "20", value_parser = clap::value_parser!(u32).range(1..))]
    max_x: u32,
    #[command(flatten)]
    reading: Reading,
}

impl BoundsOptions {
    fn judge(&self, options: judge::Options) -> Result<Judge<SolveGame>, Failure> {
        let bounds = aim::Bounds::new(self.max_cells as usize, self.max_x).map_err(Failure::input)?;
        Ok(banner::judge(bounds.with_fit(self.reading.fit), options))
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a small case on which your solution's outcome is wrong
    #[command(
        after_help = "A function takes (s, T, N, X) and returns Tina, Samuel or Tie. A program reads s T N X and prints it.\n\nExamples:\n  stripwise banner stress mine.py\n  stripwise banner stress Solution.java --input problem.txt\n  stripwise banner stress -- ./a.out"
    )]
    Stress {
        #[command(flatten)]
        bounds: BoundsOptions,
        #[command(flatten)]
        options: stress::Options,
    },
    /// Print a random case, or write a test set
    #[command(after_help = "Example:\n  stripwise banner gen --dir test --cases 100 --seed 1")]
    Gen {
        #[command(flatten)]
        bounds: BoundsOptions,
        #[command(flatten)]
        options: generate::Options,
    },
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Stress { bounds, options } => stress::run(bounds.judge(options.for_judge())?, &options),
            Self::Gen { bounds, options } => generate::run(bounds.judge(options.for_judge())?, &options),
        }
    }
}
