//! `stress`, `gen` and `driver` for RemoveGame.

use std::io::{self, Write};

use clap::{Args, Subcommand, ValueEnum};

use super::Modulo;
use crate::cli::failure::{Failure, Status};
use crate::cli::judge::{generate, stress};
use crate::judge::{self, Judge};
use crate::remove::question::CountWins;
use crate::remove::{self, aim};

#[derive(Args)]
pub struct BoundsOptions {
    /// The longest pattern, and the largest R: up to 100,000, or a million with a prime --mod
    #[arg(long, value_name = "CELLS", default_value = "40", value_parser = clap::value_parser!(u32).range(2..=aim::Bounds::MAX_CELLS as i64))]
    max_cells: u32,
    #[command(flatten)]
    modulo: Modulo,
}

impl BoundsOptions {
    fn judge(&self, options: judge::Options) -> Result<Judge<CountWins>, Failure> {
        let bounds = aim::Bounds::new(self.max_cells as usize).map_err(Failure::input)?;
        Ok(remove::judge(bounds, self.modulo.modulus, options)?)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a small case on which your solution's count is wrong
    #[command(
        after_help = "A function takes (field, R) and returns the count. A program reads PATTERN R and prints it.\n\nExamples:\n  stripwise remove stress RemoveGame.java\n  stripwise remove stress mine.py --input examples.txt\n  stripwise remove stress -- ./a.out"
    )]
    Stress {
        #[command(flatten)]
        bounds: BoundsOptions,
        #[command(flatten)]
        options: stress::Options,
    },
    /// Print a random case, or write a test set
    #[command(after_help = "Example:\n  stripwise remove gen --dir test --cases 100 --seed 1")]
    Gen {
        #[command(flatten)]
        bounds: BoundsOptions,
        #[command(flatten)]
        options: generate::Options,
    },
    /// Print a main program for a TopCoder class, to run it under another judge
    #[command(after_help = "Example:\n  stripwise remove driver python > driver.py")]
    Driver {
        /// The language of your class
        language: Language,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Cpp,
    Java,
    Python,
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Stress { bounds, options } => stress::run(bounds.judge(options.for_judge())?, &options),
            Self::Gen { bounds, options } => generate::run(bounds.judge(options.for_judge())?, &options),
            Self::Driver { language } => {
                let driver = match language {
                    Language::Cpp => include_str!("../../../drivers/standalone/driver.cpp"),
                    Language::Java => include_str!("../../../drivers/standalone/Driver.java"),
                    Language::Python => include_str!("../../../drivers/standalone/driver.py"),
                };
                io::stdout().write_all(driver.as_bytes())?;
                Ok(Status::Done)
            }
        }
    }
}
