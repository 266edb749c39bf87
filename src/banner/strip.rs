//! A strip of empty and blocked cells.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::iter::{Chain, Once, once};
use std::str::FromStr;

use crate::{Budget, Limit};

/// The gaps that are read between checks of the budget.
const GAPS_PER_CHECK: usize = 1 << 18;

/// A strip. Parse it from `0` (empty) and `1` (blocked), or give its runs of empty cells.
///
/// ```
/// use stripwise::banner::Strip;
///
/// let strip: Strip = "0011000".parse()?;
/// assert!(strip.runs().eq([2, 3]));
/// assert_eq!(Strip::from_runs(vec![2, 3])?.cells(), 6);
/// # Ok::<(), stripwise::banner::StripError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strip(Form);

#[derive(Clone, Debug)]
enum Form {
    Text(Box<str>),
    Runs(Vec<u64>),
}

/// Why there is no strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StripError {
    /// A character other than `0` and `1`.
    #[error("{symbol:?} is not a cell; use 0 for an empty cell and 1 for a blocked one")]
    Symbol {
        /// The character.
        symbol: char,
        /// Where it is, counted from 1.
        cell: usize,
    },
    /// No cells, or no runs.
    #[error("the strip is empty; give at least one cell")]
    Empty,
    /// More than [`Strip::MAX_CELLS`].
    #[error("there are more than {} cells, which is the limit; give the strip by its runs", Strip::MAX_CELLS)]
    TooLong,
    /// A run of more than [`Strip::MAX_RUN`].
    #[error("a run has more than 10^18 cells, which is the limit")]
    RunTooLong,
}

impl Strip {
    /// The longest strip that parses from text.
    pub const MAX_CELLS: usize = 50_000_000;
    /// The longest run that [`from_runs`](Self::from_runs) takes.
    pub const MAX_RUN: u64 = 1_000_000_000_000_000_000;

    /// Runs of empty cells with one blocked cell between neighbours.
    pub fn from_runs(runs: Vec<u64>) -> Result<Self, StripError> {
        match runs.iter().max() {
            None => Err(StripError::Empty),
            Some(&longest) if longest > Self::MAX_RUN => Err(StripError::RunTooLong),
            Some(_) => Ok(Self::of_gaps(runs)),
        }
    }

    /// A *gap* is a run that may have no cells. There must be at least one gap,
    /// and none past [`MAX_RUN`](Self::MAX_RUN).
    pub(super) fn of_gaps(gaps: Vec<u64>) -> Self {
        Self(Form::Runs(gaps))
    }

    /// The number of cells, T.
    pub fn cells(&self) -> u128 {
        match &self.0 {
            Form::Text(text) => text.len() as u128,
            Form::Runs(runs) => runs.iter().map(|&run| u128::from(run) + 1).sum::<u128>() - 1,
        }
    }

    /// The text that it was parsed from, unless it was given by its runs.
    pub(super) fn text(&self) -> Option<&str> {
        match &self.0 {
            Form::Text(text) => Some(text),
            Form::Runs(_) => None,
        }
    }

    /// The lengths of the runs of empty cells, from left to right.
    pub fn runs(&self) -> impl Iterator<Item = u64> {
        self.gaps().filter(|&gap| gap > 0)
    }

    /// What `work` makes of the [runs](Self::runs), of which there may be millions. If the budget is
    /// spent on the way, they end early and its result is thrown away.
    #[inline]
    pub(super) fn with_runs<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&mut CheckedRuns<'_>) -> T,
    ) -> Result<T, Limit> {
        let mut runs = CheckedRuns { gaps: self.gaps(), budget, gaps_read: 0, status: Ok(()) };
        let result = work(&mut runs);
        runs.status?;
        Ok(result)
    }

    /// The number of empty cells before each blocked cell, and before the end.
    pub(super) fn gaps(&self) -> Gaps<'_> {
        match &self.0 {
            Form::Text(text) => Gaps::Text {
                ends: memchr::memchr_iter(b'1', text.as_bytes()).chain(once(text.len())),
                start: 0,
            },
            Form::Runs(runs) => Gaps::Runs(runs.iter()),
        }
    }
}

/// See [`Strip::with_runs`].
pub(super) struct CheckedRuns<'a> {
    gaps: Gaps<'a>,
    budget: &'a Budget,
    gaps_read: usize,
    status: Result<(), Limit>,
}

impl Iterator for CheckedRuns<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        for gap in &mut self.gaps {
            self.gaps_read += 1;
            if self.gaps_read.is_multiple_of(GAPS_PER_CHECK)
                && let Err(limit) = self.budget.check()
            {
                self.status = Err(limit);
                return None;
            }
            if gap > 0 {
                return Some(gap);
            }
        }
        None
    }
}

/// See [`Strip::gaps`].
pub(super) enum Gaps<'a> {
    /// The indices at which the gaps end, and the one at which the next gap starts.
    Text {
        ends: Chain<memchr::Memchr<'a>, Once<usize>>,
        start: usize,
    },
    Runs(std::slice::Iter<'a, u64>),
}

impl Iterator for Gaps<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        match self {
            Self::Text { ends, start } => {
                let end = ends.next()?;
                let gap = end - *start;
                *start = end + 1;
                Some(gap as u64)
            }
            Self::Runs(runs) => runs.next().copied(),
        }
    }
}

impl FromStr for Strip {
    type Err = StripError;

    fn from_str(text: &str) -> Result<Self, StripError> {
        if text.is_empty() {
            return Err(StripError::Empty);
        }
        if text.len() > Self::MAX_CELLS {
            return Err(StripError::TooLong);
        }
        // Only the lowest bit tells `1` from `0`. Without an early exit this loop becomes vector code.
        let differing_bits = text.bytes().fold(0, |bits, cell| bits | (cell ^ b'0'));
        if differing_bits > 1
            && let Some((at, symbol)) = text.char_indices().find(|(_, symbol)| !matches!(symbol, '0' | '1'))
        {
            return Err(StripError::Symbol { symbol, cell: at + 1 });
        }
        Ok(Self(Form::Text(text.into())))
    }
}

/// As `0` and `1`, however long that is.
impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, gap) in self.gaps().enumerate() {
            if at > 0 {
                f.write_char('1')?;
            }
            for _ in 0..gap {
                f.write_char('0')?;
            }
        }
        Ok(())
    }
}

/// Strips are equal if their cells are, however they were given.
impl PartialEq for Strip {
    fn eq(&self, other: &Self) -> bool {
        self.gaps().eq(other.gaps())
    }
}

impl Eq for Strip {}

impl Hash for Strip {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for gap in self.gaps() {
            gap.hash(state);
        }
    }
}
