//! The banner game's cases as text.

use super::rules::{Fit, Lifetime, Placement};
use super::strip::{Strip, StripError};
use super::value::{Outcome, SolveError};
use crate::read::{ANSWER, Column, Fault, Format, number, quoted};
use crate::show::{Error, Proved, Unknown};

const S: Column = &["s", "strip"];
const T: Column = &["T", "length"];
const N: Column = &["N", "width"];
const X: Column = &["X", "turns"];

pub const SOLVE: Format = Format { columns: &[S, T, N, X], unused: &[], symbols: "01", is_answer: None };
pub const THRESHOLD: Format = Format { columns: &[S, T, N], unused: &[X], ..SOLVE };
pub const ANSWERED: Format =
    Format { columns: &[S, T, N, X, ANSWER], is_answer: Some(|word| spelled(word).is_ok()), ..SOLVE };

/// The outcome that `text` stands for, as it is printed, or what is wrong with it.
pub fn spelled(text: &str) -> Result<String, String> {
    text.parse::<Outcome>().map(|outcome| outcome.to_string()).map_err(|error| error.to_string())
}

/// A number among strips. One that looks like a strip means that a value before it is missing.
fn amount(column: usize, name: &str, text: &str) -> Result<u64, Fault> {
    if text.len() > 2 && text.starts_with('0') && text.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        let message =
            format_args!("{name} is {}, which looks like a strip; is a value missing?", quoted(text));
        return Err(Fault::new(column, message));
    }
    number(column, name, text)
}

/// A strip, which must have the length T if that is given.
pub fn strip(text: &str, length: Option<&str>) -> Result<Strip, Fault> {
    let strip: Strip = text.parse().map_err(|error| {
        if text.contains(['.', 'E']) && text.parse::<f64>().is_ok() {
            Fault::new(0, "the strip has been turned into a number; save that column as text")
        } else {
            Fault::from(error)
        }
    })?;
    let length = length.map_or(Ok(strip.cells()), |length| amount(1, "T", length).map(u128::from))?;
    let advice = match strip.cells().cmp(&length) {
        std::cmp::Ordering::Equal => return Ok(strip),
        std::cmp::Ordering::Less => "if a spreadsheet dropped its leading zeros, save that column as text",
        std::cmp::Ordering::Greater => "correct one of them",
    };
    Err(Fault::new(1, format_args!("the strip has length {}, but T is {length}; {advice}", strip.cells())))
}

pub fn placement(text: &str, fit: Fit) -> Result<Placement, Fault> {
    Ok(Placement::new(amount(2, "N", text)?).map_err(|error| Fault::new(2, error))?.with_fit(fit))
}

pub fn lifetime(text: &str) -> Result<Lifetime, Fault> {
    if text.eq_ignore_ascii_case("forever") {
        return Ok(Lifetime::FOREVER);
    }
    Lifetime::turns(amount(3, "X", text)?).map_err(|error| Fault::new(3, error))
}

impl From<StripError> for Fault {
    fn from(error: StripError) -> Self {
        let cell = if let StripError::Symbol { cell, .. } = error { Some(cell) } else { None };
        Self { cell, ..Self::new(0, error) }
    }
}

impl From<StripError> for Error {
    fn from(error: StripError) -> Self {
        Fault::from(error).into()
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        let SolveError::Unfinished(known) = error else { return Self::input(error) };
        let winner = known.winner.map(|winner| winner.to_string());
        let proved = Proved {
            winner,
            at_least: known.at_least,
            at_most: known.at_most,
            words: format!("{known} (it is the least X that lets someone win)"),
        };
        Self::Stopped(Unknown { limit: known.limit, proved: Some(Box::new(proved)) })
    }
}
