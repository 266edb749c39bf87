//! How a command ends: its exit code and, if it went wrong, its message.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use crate::Limit;
use crate::show::{Error, Unknown};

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
    Stopped(Unknown),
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

    /// For the case at `place`, which is one of many. If it has reached a limit, this says so and the
    /// run goes on. Any other failure ends the run.
    pub fn go_on(self, place: impl Display) -> Result<Status, Self> {
        if self.status() != Status::Unknown {
            return Err(self.at(place));
        }
        note(format_args!("{place}: {self}"));
        Ok(Status::Unknown)
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
            Self::Input(_) | Self::Output(_) => Status::BadInput,
            Self::Stopped(Unknown { limit: Limit::Cancelled, .. }) => Status::Interrupted,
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
            Self::Stopped(unknown) => match unknown.limit {
                Limit::Time => write!(f, "{unknown} Raise --timeout, or give 0 for none."),
                Limit::Memory => write!(f, "{unknown} Raise --memory."),
                _ => unknown.fmt(f),
            },
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl<E> From<E> for Failure
where
    Error: From<E>,
{
    fn from(error: E) -> Self {
        match Error::from(error) {
            Error::Input(message) => Self::Input(message),
            Error::Stopped(unknown) => Self::Stopped(unknown),
        }
    }
}
