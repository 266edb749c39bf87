//! `count` and `solve`.

use std::fmt;

use clap::Args;
use serde::{Serialize, Serializer};

use crate::Budget;
use crate::cli::failure::Failure;
use crate::cli::job::{Job, Judged};
use crate::read::{Fault, Format, number};
use crate::remove::{self, Field, LongPattern, Modulus, Outcome, Pattern, case};

#[derive(Args)]
pub struct Modulo {
    /// Count modulo P. A prime between the pattern's length and 2^31 takes up to 10 million cells
    #[arg(long = "mod", value_name = "P")]
    pub modulus: Option<Modulus>,
}

pub struct Count(pub Option<Modulus>);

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

impl Serialize for Fillings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("count", self.to_string())])
    }
}

impl Job for Count {
    type Case = (LongPattern, u64);
    type Solver = ();
    type Answer = Fillings;

    const FORMAT: Format = case::COUNT;

    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        let pattern = match self.0 {
            Some(modulus) => LongPattern::parse_for(values[0], modulus)?,
            None => values[0].parse::<Pattern>().map(LongPattern::from).map_err(|error| match error {
                remove::FieldError::TooLong { .. } => {
                    Fault::new(0, format_args!("{error}, or count modulo a prime with --mod"))
                }
                _ => error.into(),
            })?,
        };
        Ok((pattern, number(1, "R", values[1])?))
    }

    fn answer(&self, (pattern, r): &Self::Case, (): &mut (), budget: &Budget) -> Result<Fillings, Failure> {
        Ok(Fillings(match self.0 {
            Some(modulus) => pattern.count_mod(*r, modulus, budget)?.into(),
            None => pattern.as_pattern().expect("parsed for an exact count").count_within(*r, budget)?,
        }))
    }
}

impl Judged for Count {
    const WITH_ANSWER: Format = case::ANSWERED;

    fn spelled(text: &str) -> Result<String, String> {
        case::spelled(text)
    }
}

pub struct Solve;

impl Job for Solve {
    type Case = Field;
    type Solver = ();
    type Answer = Outcome;

    const FORMAT: Format = case::SOLVE;

    fn parse(&self, values: &[&str]) -> Result<Field, Fault> {
        Ok(values[0].parse()?)
    }

    fn answer(&self, field: &Field, (): &mut (), _: &Budget) -> Result<Outcome, Failure> {
        Ok(field.outcome())
    }
}
