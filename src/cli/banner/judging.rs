//! `stress` and `gen` for the banner game.

use clap::Subcommand;

use super::aim;
use crate::cli::failure::{Failure, Status};
use crate::cli::judge::{generate, stress};

#[derive(Subcommand)]
pub enum Command {
    /// Find a small case on which your solution's outcome is wrong
    #[command(
        after_help = "The program reads one line, s T N X, and prints Tina, Samuel or Tie.\n\nExample:\n  stripwise banner stress -- python3 mine.py"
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
