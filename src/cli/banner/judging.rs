//! `stress` and `gen` for the banner game.

use clap::Subcommand;

use super::aim;
use crate::cli::failure::{Failure, Status};
use crate::cli::judge::{generate, stress};

#[derive(Subcommand)]
pub enum Command {
    /// Find a small case on which your solution's outcome is wrong
    #[command(
        after_help = "A function takes (s, T, N, X) and returns Tina, Samuel or Tie. A program reads s T N X and prints it.\n\nExamples:\n  stripwise banner stress mine.py\n  stripwise banner stress Solution.java --input problem.txt\n  stripwise banner stress -- ./a.out"
    )]
    Stress {
        #[command(flatten)]
        bounds: aim::Bounds,
        #[command(flatten)]
        options: stress::Options,
    },
    /// Print a random case, or write a test set
    #[command(after_help = "Example:\n  stripwise banner gen --dir test --cases 100 --seed 1")]
    Gen {
        #[command(flatten)]
        bounds: aim::Bounds,
        #[command(flatten)]
        options: generate::Options,
    },
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Stress { bounds, options } => stress::run(&bounds, &options),
            Self::Gen { bounds, options } => generate::run(&bounds, &options),
        }
    }
}
