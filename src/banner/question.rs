//! The banner game's two questions, the outcome and the threshold: how each is read and answered.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use super::case::Case;
use super::{Fit, Lifetime, Outcome, Placement, SolveError, Solver, Strip, StripError, Threshold};
use crate::Budget;
use crate::question::Question;
use crate::read::{ANSWER, Column, Fault, Format, number, quoted};
use crate::show::{Error, Proved, Unknown};

const S: Column = &["s", "strip"];
const T: Column = &["T", "length"];
const N: Column = &["N", "width"];
const X: Column = &["X", "turns"];

pub const SOLVE: Format = Format { columns: &[S, T, N, X], unused: &[], symbols: "01", is_answer: None };
pub const THRESHOLD: Format = Format { columns: &[S, T, N], unused: &[X], ..SOLVE };
pub const ANSWERED: Format =
    Format { columns: &[S, T, N, X, ANSWER], is_answer: Some(|word| Decision::read(word).is_ok()), ..SOLVE };

/// The contest's question: Tina, Samuel or Tie?
#[derive(Clone, Copy, Debug)]
pub struct SolveGame {
    pub(crate) fit: Fit,
}

/// The answer to [`SolveGame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision(pub Outcome);

impl Question for SolveGame {
    type Case = Case;
    type Solver = Solver;
    type Answer = Decision;

    const FORMAT: Format = SOLVE;
    const CASES_SHARE_WORK: bool = true;

    fn parse(&self, values: &[&str]) -> Result<Case, Fault> {
        Ok(Case {
            strip: strip(values[0], Some(values[1]))?,
            placement: placement(values[2], self.fit)?,
            lifetime: lifetime(values[3])?,
        })
    }

    fn answer(&self, case: &Case, solver: &mut Solver, budget: &Budget) -> Result<Decision, Error> {
        Ok(Decision(solver.solve(&case.strip, case.placement, case.lifetime, budget)?))
    }
}

impl Decision {
    /// The outcome that someone has written down, or what is wrong with it.
    pub fn read(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error| error.to_string())
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("outcome", self.to_string())])
    }
}

/// Who wins from which X on?
pub struct FindThreshold {
    pub fit: Fit,
}

/// A case without its X.
pub struct Board {
    pub strip: Strip,
    pub placement: Placement,
}

/// The answer to [`FindThreshold`]: a threshold, or a tie if there is no first move.
#[derive(Serialize)]
pub struct ThresholdAnswer {
    #[serde(flatten)]
    outcome: Decision,
    threshold: Option<u128>,
}

impl Question for FindThreshold {
    type Case = Board;
    type Solver = Solver;
    type Answer = ThresholdAnswer;

    const FORMAT: Format = THRESHOLD;
    const CASES_SHARE_WORK: bool = true;

    fn parse(&self, values: &[&str]) -> Result<Board, Fault> {
        Ok(Board { strip: strip(values[0], Some(values[1]))?, placement: placement(values[2], self.fit)? })
    }

    fn answer(&self, board: &Board, solver: &mut Solver, budget: &Budget) -> Result<ThresholdAnswer, Error> {
        Ok(match solver.threshold(&board.strip, board.placement, budget)? {
            Some(Threshold { winner, moves }) => {
                ThresholdAnswer { outcome: Decision(Outcome::Win(winner)), threshold: Some(moves) }
            }
            None => ThresholdAnswer { outcome: Decision(Outcome::Tie), threshold: None },
        })
    }
}

impl fmt::Display for ThresholdAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.threshold {
            Some(moves) => write!(f, "{} {moves}", self.outcome),
            None => self.outcome.fmt(f),
        }
    }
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
    let Some(length) = length else { return Ok(strip) };
    let length = u128::from(amount(1, "T", length)?);
    let advice = match strip.cells().cmp(&length) {
        Ordering::Equal => return Ok(strip),
        Ordering::Less => "if a spreadsheet dropped its leading zeros, save that column as text",
        Ordering::Greater => "correct one of them",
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
    match amount(3, "X", text) {
        Ok(turns) => Lifetime::turns(turns).map_err(|error| Fault::new(3, error)),
        Err(_) if is_word(text) => {
            let advice = "it must be a whole number in digits, or forever";
            Err(Fault::new(3, format_args!("X is {}, but {advice}", quoted(text))))
        }
        Err(fault) => Err(fault),
    }
}

/// Whether there is a text, and it has no digits, as in `inf` or `never`.
fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(|character: char| character.is_ascii_digit())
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
