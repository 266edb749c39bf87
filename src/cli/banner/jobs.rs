//! `solve` and `threshold`.

use std::fmt;

use crate::Budget;
use crate::banner::{Fit, Lifetime, Outcome, Placement, Player, Solver, Strip, StripError, Threshold};
use serde_json::{Value, json};

use crate::cli::failure::Failure;
use crate::cli::input::{ANSWER, Column, Fault, Format, number, quoted};
use crate::cli::job::Job;
use crate::cli::judge::Judged;

const S: Column = &["s", "strip"];
const T: Column = &["T", "length"];
const N: Column = &["N", "width"];
const X: Column = &["X", "turns"];

impl From<StripError> for Fault {
    fn from(error: StripError) -> Self {
        Self {
            cell: if let StripError::Symbol { cell, .. } = error { Some(cell) } else { None },
            ..Self::new(0, error)
        }
    }
}

pub fn fit(text: &str) -> Result<Fit, &'static str> {
    match &*text.to_lowercase() {
        "any" => Ok(Fit::Any),
        "exact" => Ok(Fit::Exact),
        _ => Err("the fit must be `any` or `exact`"),
    }
}

/// A number among strips. One that looks like a strip means that a value before it is missing.
fn amount(column: usize, name: &str, text: &str) -> Result<u64, Fault> {
    if text.len() > 2 && text.starts_with('0') && text.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return Err(Fault::new(
            column,
            format_args!("{name} is {}, which looks like a strip; is a value missing?", quoted(text)),
        ));
    }
    number(column, name, text)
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

pub struct FindThreshold(pub Fit);

/// `None` if there is no first move.
pub struct Found(Option<Threshold>);

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(threshold) => threshold.fmt(f),
            None => Outcome::Tie.fmt(f),
        }
    }
}

impl Job for FindThreshold {
    type Case = (Strip, Placement);
    type Solver = Solver;
    type Answer = Found;

    const FORMAT: Format = Format { columns: &[S, T, N], unused: &[X], symbols: "01" };

    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        let strip: Strip = values[0].parse().map_err(|error| {
            let is_number = values[0].contains(['.', 'E']) && values[0].parse::<f64>().is_ok();
            if is_number {
                Fault::new(0, "the strip has been turned into a number; save that column as text")
            } else {
                Fault::from(error)
            }
        })?;
        let length = u128::from(amount(1, "T", values[1])?);
        if strip.cells() != length {
            let advice = if strip.cells() < length {
                "if a spreadsheet dropped its leading zeros, save that column as text"
            } else {
                "correct one of them"
            };
            return Err(Fault::new(
                1,
                format_args!("the strip has length {}, but T is {length}; {advice}", strip.cells()),
            ));
        }
        Ok((strip, placement(values[2], self.0)?))
    }

    fn answer(
        &self,
        (strip, placement): &Self::Case,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Found, Failure> {
        Ok(Found(solver.threshold(strip, *placement, budget)?))
    }

    fn json(Found(threshold): &Found) -> Value {
        let outcome = threshold.map_or(Outcome::Tie, |threshold| Outcome::Win(threshold.winner));
        json!({ "outcome": outcome.to_string(), "threshold": threshold.map(|threshold| threshold.moves) })
    }
}

pub struct Solve(pub Fit);

impl Job for Solve {
    type Case = ((Strip, Placement), Lifetime);
    type Solver = Solver;
    type Answer = Outcome;

    const FORMAT: Format = Format { columns: &[S, T, N, X], unused: &[], ..FindThreshold::FORMAT };

    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        Ok((FindThreshold(self.0).parse(values)?, lifetime(values[3])?))
    }

    fn answer(
        &self,
        ((strip, placement), lifetime): &Self::Case,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Outcome, Failure> {
        Ok(solver.solve(strip, *placement, *lifetime, budget)?)
    }

    fn json(outcome: &Outcome) -> Value {
        json!({ "outcome": outcome.to_string() })
    }
}

impl Judged for Solve {
    const WITH_ANSWER: Format = Format { columns: &[S, T, N, X, ANSWER], ..Self::FORMAT };

    fn spelled(text: &str) -> Result<String, &'static str> {
        let outcomes = [Outcome::Win(Player::Tina), Outcome::Win(Player::Samuel), Outcome::Tie]
            .map(|outcome| outcome.to_string());
        outcomes
            .into_iter()
            .find(|outcome| outcome.eq_ignore_ascii_case(text))
            .ok_or("must be Tina, Samuel or Tie")
    }

    fn other_reading(&self) -> Option<(Self, &'static str)> {
        Some(if self.0 == Fit::Any {
            (Self(Fit::Exact), "--fit exact")
        } else {
            (Self(Fit::Any), "--fit any")
        })
    }
}
