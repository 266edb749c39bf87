//! What stands in place of an answer: bad input, or a limit and what was proved before it.

use std::convert::Infallible;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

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

/// Part of an answer, in the terms of its game. It serialises as its facts, each under its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    /// What is known, under the keys that the program's JSON has for it.
    pub facts: Vec<(&'static str, Fact)>,
    /// The same as a sentence.
    pub words: String,
}

/// One thing that has been [`Proved`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Fact {
    /// A number, such as a bound.
    Number(u128),
    /// A name, such as a player's, if it is known.
    Name(Option<String>),
}

impl Proved {
    /// The number under this key, if there is one.
    pub fn number(&self, key: &str) -> Option<u128> {
        match self.fact(key)? {
            Fact::Number(number) => Some(*number),
            Fact::Name(_) => None,
        }
    }

    /// The name under this key, if there is one.
    pub fn name(&self, key: &str) -> Option<&str> {
        match self.fact(key)? {
            Fact::Name(name) => name.as_deref(),
            Fact::Number(_) => None,
        }
    }

    fn fact(&self, key: &str) -> Option<&Fact> {
        let (_, fact) = self.facts.iter().find(|(candidate, _)| *candidate == key)?;
        Some(fact)
    }
}

impl Serialize for Proved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.facts.iter().map(|(key, fact)| (key, fact)))
    }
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
