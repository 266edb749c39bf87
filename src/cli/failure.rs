//! How a command ends: its exit code and, if it went wrong, its message.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use crate::banner::{Partial, SolveError};
use crate::remove::TallyError;
use crate::{Limit, TooLongToAnalyse};

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Wrong = 1,
    BadInput = 2,
    Unknown = 3,
    Interrupted = 130,
}

#[derive(Debug)]
pub enum Failure {
    /// Bad input or usage, or a file that cannot be read or written.
    Input(String),
    /// A limit ended the work, perhaps with something proved.
    Stopped(Limit, Option<Partial>),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub fn file(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::Input(format!("cannot {action} {}: {error}", path.display()))
    }

    /// Puts the place of a bad case before its message.
    pub fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            other => other,
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
            Self::Input(_) | Self::Output(_) => Status::BadInput,
            Self::Stopped(Limit::Cancelled, _) => Status::Interrupted,
            Self::Stopped(..) => Status::Unknown,
        }
    }

    /// Prints the message, unless the reader of the output has simply left.
    pub fn report(self) -> Status {
        if self.status() != Status::Done {
            note(&self);
        }
        self.status()
    }
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "stripwise: {message}");
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) => f.write_str(message),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
            Self::Stopped(limit, partial) => {
                write!(f, "{limit}.")?;
                if let Some(partial) = partial {
                    write!(f, " {partial}.")?;
                }
                f.write_str(match limit {
                    Limit::Time => " Raise --timeout, or give 0 for none.",
                    Limit::Memory => " Raise --memory.",
                    Limit::Length => " Use `solve` with an X outside that range, or with `forever`.",
                    Limit::Cancelled => "",
                })
            }
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit, None)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Unfinished(partial) => Self::Stopped(partial.limit, Some(partial)),
            SolveError::RunTooLong(_) => Self::input(error),
        }
    }
}

impl From<TallyError> for Failure {
    fn from(error: TallyError) -> Self {
        match error {
            TallyError::Unfinished(limit) => limit.into(),
            TallyError::TooLong => Self::input(error),
        }
    }
}

impl From<TooLongToAnalyse> for Failure {
    fn from(error: TooLongToAnalyse) -> Self {
        Self::input(error)
    }
}

impl From<Infallible> for Failure {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
