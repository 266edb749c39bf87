//! The common ways to get RemoveGame's count wrong.

use std::fmt;

use dashu_int::IBig;

use crate::judge::{Misreading, Observation, Oracle};
use crate::remove::case::Case;
use crate::remove::question::CountWins;
use crate::remove::{Count, Modulus, Outcome};

/// Draws are counted up to this many cells.
const DRAW_CELLS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountMisreading {
    MoreThanR,
    OneUnderR,
    EqualCountsMissed,
    DrawsWin,
    SignedOverflow,
    UnsignedOverflow,
    /// The total is wide enough, but what it adds up is not.
    TableOverflow,
    NotReduced(Modulus),
}

impl CountMisreading {
    pub(super) fn all(modulus: Option<Modulus>) -> Vec<Self> {
        let mut all = vec![Self::MoreThanR, Self::OneUnderR, Self::EqualCountsMissed];
        match modulus {
            Some(modulus) => all.push(Self::NotReduced(modulus)),
            None => all.extend([
                Self::DrawsWin,
                Self::SignedOverflow,
                Self::UnsignedOverflow,
                Self::TableOverflow,
            ]),
        }
        all
    }
}

impl Misreading<CountWins> for CountMisreading {
    fn explains(self, observation: &Observation<CountWins>, oracle: &mut Oracle<CountWins>) -> bool {
        let Case { pattern, r } = observation.case;
        let expected = &observation.expected.0;
        let Ok(actual) = observation.actual.parse::<IBig>() else { return false };
        let with_r = |r| Case { pattern: pattern.clone(), r };
        let low_bits = (expected % (1u64 << 32)) as u32;
        match self {
            Self::MoreThanR => observation.answers(&with_r(r.saturating_add(1)), oracle),
            Self::OneUnderR => observation.answers(&with_r(r.saturating_sub(1)), oracle),
            // One more closing `x` changes no majority, and leaves no field level.
            Self::EqualCountsMissed if pattern.cells().len().is_multiple_of(2) => format!("{pattern}x")
                .parse()
                .is_ok_and(|pattern| observation.answers(&Case { pattern, r: *r }, oracle)),
            Self::EqualCountsMissed => observation.is_right(),
            Self::DrawsWin => {
                let Some(draws) = draws(observation.case, oracle) else { return false };
                // How many characters a draw leaves depends on the line of play, so only at R = 1 must all count.
                let most = IBig::from(expected + draws);
                let least = if *r == 1 { most.clone() } else { expected.clone().into() };
                (least..=most).contains(&actual)
            }
            Self::SignedOverflow => actual == IBig::from(low_bits as i32),
            Self::UnsignedOverflow => actual == IBig::from(low_bits),
            Self::TableOverflow => {
                // No table of a pattern with fewer holes has a number that needs 32 bits.
                let may_overflow = pattern.holes() >= 31;
                let error = actual - IBig::from(expected.clone());
                error.is_zero() || (may_overflow && error % (1i64 << 32) == 0)
            }
            Self::NotReduced(modulus) => {
                Count::try_from(actual).is_ok_and(|actual| Count::from(actual % modulus.get()) == *expected)
            }
        }
    }

    fn is_special_case_of(self, other: Self) -> bool {
        matches!(self, Self::SignedOverflow | Self::UnsignedOverflow) && other == Self::TableOverflow
    }
}

/// How many fillings are draws, unless that takes long to find out.
fn draws(case: &Case, oracle: &Oracle<CountWins>) -> Option<Count> {
    let pattern = case.pattern.as_pattern()?;
    if pattern.cells().len() > DRAW_CELLS {
        return None;
    }
    let tally = pattern.tally(&oracle.budget()).ok()?;
    let draws = tally.into_iter().find(|(outcome, _)| *outcome == Outcome::Draw);
    Some(draws.map_or(Count::ZERO, |(_, count)| count))
}

impl fmt::Display for CountMisreading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MoreThanR => "R off by one: a win needs at least R characters left, not more than R",
            Self::OneUnderR => "R off by one: wins with only R - 1 characters left are counted",
            Self::EqualCountsMissed => "equal counts missed: Ciel can also win a field with as many x as o",
            Self::DrawsWin => "draws counted as wins",
            Self::SignedOverflow | Self::UnsignedOverflow => "32-bit overflow: the count needs a wider type",
            Self::TableOverflow => {
                "32-bit overflow in a table: the answers are off by multiples of 2^32, so what is added up needs 64 bits too"
            }
            Self::NotReduced(_) => "the count is not reduced by the modulus",
        })
    }
}
