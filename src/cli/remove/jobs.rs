//! `count` and `solve`.

use std::fmt;

use crate::Budget;
use crate::remove::{self, Field, FieldError, Outcome, Pattern};
use serde_json::{Value, json};

use crate::cli::failure::Failure;
use crate::cli::input::{ANSWER, Column, Fault, Format, number};
use crate::cli::job::Job;
use crate::cli::judge::Judged;

const PATTERN: Column = &["PATTERN", "field", "s"];
const FIELD: Column = &["FIELD", "pattern", "s"];
const R: Column = &["R"];

impl From<FieldError> for Fault {
    fn from(error: FieldError) -> Self {
        Self { cell: error.cell(), ..Self::new(0, error) }
    }
}

pub struct Count;

pub struct Fillings(remove::Count);

impl fmt::Display for Fillings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A word prints several times faster than a big number of the same value.
        match u64::try_from(&self.0) {
            Ok(word) => word.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

impl Job for Count {
    type Case = (Pattern, u64);
    type Solver = ();
    type Answer = Fillings;

    const FORMAT: Format = Format { columns: &[PATTERN, R], unused: &[], symbols: "ox?OX" };

    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        Ok((values[0].parse()?, number(1, "R", values[1])?))
    }

    fn answer(&self, (pattern, r): &Self::Case, (): &mut (), budget: &Budget) -> Result<Fillings, Failure> {
        Ok(Fillings(pattern.count_within(*r, budget)?))
    }

    fn json(count: &Fillings) -> Value {
        json!({ "count": count.to_string() })
    }
}

impl Judged for Count {
    const WITH_ANSWER: Format = Format { columns: &[PATTERN, R, ANSWER], ..Self::FORMAT };

    fn spelled(text: &str) -> Result<String, &'static str> {
        let digits = text.strip_suffix(".0").unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("must be a count in digits");
        }
        Ok(digits[digits.find(|digit| digit != '0').unwrap_or(digits.len() - 1)..].into())
    }
}

pub struct Solve;

impl Job for Solve {
    type Case = Field;
    type Solver = ();
    type Answer = Outcome;

    const FORMAT: Format = Format { columns: &[FIELD], unused: &[R], ..Count::FORMAT };

    fn parse(&self, values: &[&str]) -> Result<Field, Fault> {
        Ok(values[0].parse()?)
    }

    fn answer(&self, field: &Field, (): &mut (), _: &Budget) -> Result<Outcome, Failure> {
        Ok(field.outcome())
    }

    fn json(outcome: &Outcome) -> Value {
        let (winner, left) = outcome.winner().map(|(winner, left)| (winner.to_string(), left)).unzip();
        json!({ "outcome": outcome.to_string(), "winner": winner, "left": left })
    }
}
