//! A question that has one line as its answer. Batches, `check` and the judge are written against it.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::failure::Failure;
use crate::Budget;
use crate::read::{Fault, Format, pasted};

pub trait Job: Sync {
    type Case: Send;
    /// Tables that are worth keeping from case to case.
    type Solver: Default + Send;
    /// Displays as the answer's line, and serializes as its JSON object.
    type Answer: Display + Serialize;

    const FORMAT: Format;

    /// Validates one value for each of the format's columns, first to last.
    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault>;

    fn answer(
        &self,
        case: &Self::Case,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Self::Answer, Failure>;

    /// How long one thread should keep at a case before all take it over, if its size tells.
    fn time_alone(&self, _: &Self::Case) -> Option<Duration> {
        None
    }

    /// Appends the answer as it displays.
    fn append(answer: &Self::Answer, text: &mut Vec<u8>) {
        let _ = write!(text, "{answer}");
    }

    /// The case that a command's arguments spell, if there are any.
    fn typed(&self, arguments: &[String]) -> Result<Option<Self::Case>, Failure> {
        match arguments {
            [] => Ok(None),
            [name] if name.contains('.') && Path::new(name).is_file() => {
                Err(Failure::input(format_args!("{name} is a file; give it as --input {name}")))
            }
            _ => Ok(Some(self.parse(&typed(Self::FORMAT, arguments)?.each_ref().map(String::as_str))?)),
        }
    }
}

/// The values that a command's arguments spell, by column. Those that they lack are empty.
pub fn typed(format: Format, arguments: &[String]) -> Result<[String; 5], Failure> {
    Ok(pasted(format, &arguments.join(" "))?)
}

/// A job that solutions are judged on.
pub trait Judged: Job + Sized {
    /// The job's format, with the answer as one more column.
    const WITH_ANSWER: Format;

    /// The answer that `text` stands for, spelled as the job prints it, or what is wrong with it.
    fn spelled(text: &str) -> Result<String, String>;

    /// The same job under the other reading of the rules, with the option that selects it.
    fn other_reading(&self) -> Option<(Self, &'static str)> {
        None
    }
}
