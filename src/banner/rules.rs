//! Where a banner may go, and how long it stays.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use crate::UnknownName;

/// Which runs of empty cells can take a banner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fit {
    /// Any N adjacent empty cells, as the written rules say.
    #[default]
    Any,
    /// Only a whole run of exactly N cells. This reading gives the two published sample answers.
    Exact,
}

/// A banner's width N, and its [`Fit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    width: NonZero<u64>,
    fit: Fit,
}

/// X: for how many turns a banner stays up after the turn that places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lifetime(Option<NonZero<u64>>);

/// N or X is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// N is zero.
    #[error("N must be at least 1")]
    Width,
    /// X is zero.
    #[error("X must be at least 1, or forever")]
    Lifetime,
}

impl Placement {
    /// Banners of `width` cells, with [`Fit::Any`].
    pub fn new(width: u64) -> Result<Self, RulesError> {
        Ok(Self { width: NonZero::new(width).ok_or(RulesError::Width)?, fit: Fit::Any })
    }

    /// The same width with another fit.
    #[must_use]
    pub fn with_fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// N.
    pub fn width(self) -> u64 {
        self.width.get()
    }

    /// The fit.
    pub fn fit(self) -> Fit {
        self.fit
    }

    /// The run's twin at a smaller `width`. It has the same room, and it lacks as many cells for one
    /// more banner, up to the most that can matter. At any `width` above its room it is the same game.
    ///
    /// At N = 100, for example, 298 cells are 2 short of three banners. At width 4 that is 10 cells.
    pub(crate) fn narrowed(self, run: u64, width: u64) -> u64 {
        let banners = run / self.width() + 1;
        let lacking = self.width() - run % self.width();
        banners * width - lacking.min(banners).min(width)
    }

    /// A run's *room*: the most banners that fit in it at once.
    pub(crate) fn room_in(self, run: u64) -> u64 {
        match self.fit {
            Fit::Exact => u64::from(run == self.width()),
            Fit::Any => run / self.width(),
        }
    }

    /// The fewest permanent banners that leave no place for another in a run.
    pub(crate) fn fewest_moves_in(self, run: u64) -> u64 {
        let width = self.width();
        match self.fit {
            Fit::Exact => self.room_in(run),
            Fit::Any => (run + width - 1) / (2 * width - 1),
        }
    }
}

impl Fit {
    /// The other reading of the rules.
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Any => Self::Exact,
            Self::Exact => Self::Any,
        }
    }
}

impl Lifetime {
    /// Banners that never vanish: Dawson's Kayles at N = 2, Treblecross at N = 3.
    pub const FOREVER: Self = Self(None);

    /// Banners that stay up for this many turns. A turn is one player's move.
    pub fn turns(turns: u64) -> Result<Self, RulesError> {
        let turns = NonZero::new(turns).ok_or(RulesError::Lifetime)?;
        Ok(Self(Some(turns)))
    }

    /// X, or `None` for [`FOREVER`](Self::FOREVER).
    pub fn get(self) -> Option<u64> {
        self.0.map(NonZero::get)
    }

    /// The longest game that can still be lost.
    pub(super) fn horizon(self) -> u128 {
        self.get().map_or(u128::MAX, u128::from)
    }
}

impl fmt::Display for Lifetime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(turns) => turns.fmt(f),
            None => f.pad("forever"),
        }
    }
}

impl FromStr for Lifetime {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let candidate = match text.parse() {
            Ok(turns) => Self(Some(turns)),
            Err(_) => Self::FOREVER,
        };
        // The text must be how the value is displayed, which refuses `+5` and `05` too.
        UnknownName::find(text, [candidate], "a number from 1 on, or forever")
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Any => "any",
            Self::Exact => "exact",
        })
    }
}

impl FromStr for Fit {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find(text, [Self::Any, Self::Exact], "any or exact")
    }
}
