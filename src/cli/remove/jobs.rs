//! `count` and `solve`.

use std::fmt;
use std::time::Duration;

use clap::Args;
use serde::{Serialize, Serializer};

use crate::Budget;
use crate::cli::failure::Failure;
use crate::cli::job::{Job, Judged};
use crate::read::{Fault, Format, number};
use crate::remove::{self, Field, LongPattern, Modulus, Outcome, Pattern, question};

/// From this many `?` on, an exact count is seldom brief.
const LONG_HOLES: usize = 9_000;
/// Below this many, a modular count seldom takes one thread longer than [`MODULAR_TIME`].
const MANY_HOLES: usize = 1_500_000;
const MODULAR_TIME: Duration = Duration::from_millis(500);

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
        self.0.fmt(f)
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

    const FORMAT: Format = question::COUNT;

    #[inline]
    fn parse(&self, values: &[&str]) -> Result<Self::Case, Fault> {
        let pattern = match self.0 {
            Some(modulus) => LongPattern::parse_for(values[0], modulus),
            None if values[0].len() <= Pattern::MAX_CELLS => values[0].parse(),
            None => {
                let error = remove::FieldError::TooLong { limit: Pattern::MAX_CELLS };
                return Err(Fault::new(0, format_args!("{error}, or count modulo a prime with --mod")));
            }
        };
        Ok((pattern?, number(1, "R", values[1])?))
    }

    /// Threads share a long exact count well. Up to a million cells or so, they gain more from a
    /// modular count each.
    fn time_alone(&self, (pattern, _): &Self::Case) -> Option<Duration> {
        let is_modular = |modulus| LongPattern::max_cells(modulus) > Pattern::MAX_CELLS;
        (pattern.holes() >= LONG_HOLES).then(|| {
            if self.0.is_some_and(is_modular) && pattern.holes() < MANY_HOLES {
                MODULAR_TIME
            } else {
                Duration::ZERO
            }
        })
    }

    /// A word prints several times faster than a big number of the same value.
    #[inline]
    fn append(Fillings(count): &Fillings, text: &mut Vec<u8>) {
        match u64::try_from(count) {
            Ok(word) => text.extend_from_slice(itoa::Buffer::new().format(word).as_bytes()),
            Err(_) => text.extend(count.to_string().bytes()),
        }
    }

    #[inline]
    fn answer(&self, (pattern, r): &Self::Case, (): &mut (), budget: &Budget) -> Result<Fillings, Failure> {
        Ok(Fillings(match self.0 {
            Some(modulus) => pattern.count_mod(*r, modulus, budget)?.into(),
            None => pattern.as_pattern().expect("parsed for an exact count").count_within(*r, budget)?,
        }))
    }
}

impl Judged for Count {
    const WITH_ANSWER: Format = question::ANSWERED;

    fn spelled(text: &str) -> Result<String, String> {
        question::spelled(text)
    }
}

pub struct Solve;

impl Job for Solve {
    type Case = Field;
    type Solver = ();
    type Answer = Outcome;

    const FORMAT: Format = question::SOLVE;

    fn parse(&self, values: &[&str]) -> Result<Field, Fault> {
        Ok(values[0].parse()?)
    }

    fn answer(&self, field: &Field, (): &mut (), _: &Budget) -> Result<Outcome, Failure> {
        Ok(field.outcome())
    }
}
