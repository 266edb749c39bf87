//! RemoveGame's two questions, a pattern's count and a field's result: how each is read and answered.

use std::fmt;

use serde::{Serialize, Serializer};

use super::case::Case;
use super::{Count, CountError, Field, FieldError, LongPattern, Modulus, Outcome, Pattern, TallyError};
use crate::Budget;
use crate::question::{Question, Workload};
use crate::read::{ANSWER, Column, Fault, Format, number};
use crate::show::Error;

/// What the problem statement calls the pattern.
pub const FIELD: &str = "field";
const PATTERN: Column = &["PATTERN", FIELD, "s"];
const R: Column = &["R"];

pub const COUNT: Format = Format { columns: &[PATTERN, R], unused: &[], symbols: "ox?OX", is_answer: None };
pub const SOLVE: Format = Format { columns: &[&["FIELD", "pattern", "s"]], unused: &[R], ..COUNT };
pub const ANSWERED: Format =
    Format { columns: &[PATTERN, R, ANSWER], is_answer: Some(|word| digits(word).is_some()), ..COUNT };

/// From this many `?` on, an exact count is seldom brief.
const LONG_HOLES: usize = 9_000;
/// From this many on, threads gain more from sharing a modular count than from taking one each.
const SHARED_MODULAR_HOLES: usize = 1_500_000;

/// The contest's question: in how many fillings does Ciel win with at least R characters left?
#[derive(Clone, Copy, Debug)]
pub struct CountWins {
    pub(crate) modulus: Option<Modulus>,
}

/// The answer to [`CountWins`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wins(pub Count);

impl Question for CountWins {
    type Case = Case;
    type Solver = ();
    type Answer = Wins;

    const FORMAT: Format = COUNT;

    #[inline]
    fn parse(&self, values: &[&str]) -> Result<Case, Fault> {
        let pattern = match self.modulus {
            Some(modulus) => LongPattern::parse_for(values[0], modulus)?,
            None if values[0].len() <= Pattern::MAX_CELLS => values[0].parse()?,
            None => {
                let error = FieldError::TooLong { limit: Pattern::MAX_CELLS };
                let advice = "or count up to 10 million modulo a large prime, as with --mod 998244353";
                return Err(Fault::new(0, format_args!("{error}, {advice}")));
            }
        };
        Ok(Case { pattern, r: number(1, "R", values[1])? })
    }

    #[inline]
    fn answer(&self, case: &Case, (): &mut (), budget: &Budget) -> Result<Wins, Error> {
        if let Some(modulus) = self.modulus {
            let remainder = case.pattern.count_mod(case.r, modulus, budget)?;
            return Ok(Wins(remainder.into()));
        }
        let Some(pattern) = case.pattern.as_pattern() else {
            return Err(FieldError::TooLong { limit: Pattern::MAX_CELLS }.into());
        };
        Ok(Wins(pattern.count_within(case.r, budget)?))
    }

    fn workload(&self, case: &Case) -> Workload {
        let holes = case.pattern.holes();
        if holes < LONG_HOLES {
            return Workload::LikelyBrief;
        }
        let is_prime_count =
            self.modulus.is_some_and(|modulus| LongPattern::max_cells(modulus) > Pattern::MAX_CELLS);
        if is_prime_count && holes < SHARED_MODULAR_HOLES {
            Workload::ForOneThread
        } else {
            Workload::ForAllThreads
        }
    }

    /// A word prints several times faster than a big number of the same value.
    #[inline]
    fn write_answer(Wins(count): &Wins, text: &mut Vec<u8>) {
        match u64::try_from(count) {
            Ok(word) => text.extend_from_slice(itoa::Buffer::new().format(word).as_bytes()),
            Err(_) => text.extend(count.to_string().bytes()),
        }
    }
}

impl Wins {
    /// The count that someone has written down, or what is wrong with it.
    pub fn read(text: &str) -> Result<Self, String> {
        let count = digits(text).and_then(|digits| digits.parse().ok());
        count.map(Self).ok_or_else(|| "must be a count in digits".into())
    }
}

/// The digits of a count, which a spreadsheet may have ended with `.0`.
fn digits(text: &str) -> Option<&str> {
    let digits = text.strip_suffix(".0").unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(digits)
}

impl fmt::Display for Wins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Wins {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("count", self.to_string())])
    }
}

/// Who wins a field, and with how many characters left?
pub struct SolveField;

impl Question for SolveField {
    type Case = Field;
    type Solver = ();
    type Answer = Outcome;

    const FORMAT: Format = SOLVE;

    fn parse(&self, values: &[&str]) -> Result<Field, Fault> {
        Ok(values[0].parse()?)
    }

    fn answer(&self, field: &Field, (): &mut (), _: &Budget) -> Result<Outcome, Error> {
        Ok(field.outcome())
    }
}

impl From<FieldError> for Fault {
    fn from(error: FieldError) -> Self {
        Self { cell: error.cell(), ..Self::new(0, error) }
    }
}

impl From<FieldError> for Error {
    fn from(error: FieldError) -> Self {
        Fault::from(error).into()
    }
}

impl From<TallyError> for Error {
    fn from(error: TallyError) -> Self {
        match error {
            TallyError::Unfinished(limit) => limit.into(),
            TallyError::TooLong => Self::input(error),
        }
    }
}

impl From<CountError> for Error {
    fn from(error: CountError) -> Self {
        match error {
            CountError::Unfinished(limit) => limit.into(),
            CountError::TooLong { .. } => Self::input(error),
        }
    }
}
