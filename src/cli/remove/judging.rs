//! `stress`, `gen` and `driver` for RemoveGame.

use std::io::{self, Write};

use clap::{Subcommand, ValueEnum};

use super::aim;
use crate::cli::failure::{Failure, Status};
use crate::cli::judge::{generate, stress};

#[derive(Subcommand)]
pub enum Command {
    /// Find a small case on which your solution's count is wrong
    #[command(
        after_help = "A function takes (field, R) and returns the count. A program reads PATTERN R and prints it.\n\nExamples:\n  stripwise remove stress RemoveGame.java\n  stripwise remove stress mine.py --input examples.txt\n  stripwise remove stress -- ./a.out"
    )]
    Stress {
        #[command(flatten)]
        bounds: aim::Bounds,
        #[command(flatten)]
        options: stress::Options,
    },
    /// Print a random case, or write a test set
    #[command(after_help = "Example:\n  stripwise remove gen --dir test --cases 100 --seed 1")]
    Gen {
        #[command(flatten)]
        bounds: aim::Bounds,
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
            Self::Stress { bounds, options } => stress::run(bounds.checked()?, &options),
            Self::Gen { bounds, options } => generate::run(bounds.checked()?, &options),
            Self::Driver { language } => {
                io::stdout().write_all(match language {
                    Language::Cpp => include_bytes!("../../../drivers/driver.cpp"),
                    Language::Java => include_bytes!("../../../drivers/Driver.java"),
                    Language::Python => include_bytes!("../../../drivers/driver.py"),
                })?;
                Ok(Status::Done)
            }
        }
    }
}
