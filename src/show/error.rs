//! What stands in place of an answer: bad input, or a limit and what was proved before it.

use std::convert::Infallible;
use std::fmt::{self, Display};

use serde::Serialize;

use crate::read::{Fault, ReadError};
use crate::{Limit, TooLongToAnalyse};

/// Why there is nothing to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question is not valid, or is past a stated size.
    #[error("{0}")]
    Input(String),
    /// A limit ended the work.
    #[error("{0}")]
    Stopped(Unknown),
}

/// An answer that a limit has kept from being found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome")]
pub struct Unknown {
    /// What ended the work.
    pub limit: Limit,
    /// What had been proved by then.
    #[serde(flatten)]
    pub proved: Option<Box<Proved>>,
}

/// Bounds on the length of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Proved {
    /// Who wins if the game is played to its end.
    pub winner: Option<String>,
    /// The fewest moves that it can take.
    pub at_least: u128,
    /// The most.
    pub at_most: u128,
    /// The same as a sentence, in the game's own terms.
    #[serde(skip)]
    pub words: String,
}

impl Unknown {
    /// What is printed as the answer.
    pub const WORD: &str = "Unknown";
}

impl Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.limit)?;
        if let Some(proved) = &self.proved {
            write!(f, " {}.", proved.words)?;
        }
        Ok(())
    }
}

impl Error {
    pub(crate) fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Stopped(Unknown { limit, proved: None })
    }
}

/// For a case that came as arguments or from a form, not from a file.
impl From<Fault> for Error {
    fn from(Fault { cell, message, .. }: Fault) -> Self {
        match cell {
            Some(cell) => Self::Input(format!("column {cell}: {message}")),
            None => Self::Input(message),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::Input(error.message)
    }
}

impl From<TooLongToAnalyse> for Error {
    fn from(error: TooLongToAnalyse) -> Self {
        Self::input(error)
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
