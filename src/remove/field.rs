//! Text that is known to be a field or a pattern.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::Modulus;
use super::blocks::{Block, blocks};

/// A pattern of up to this many cells needs no allocation.
const INLINE: usize = 48;

/// A field: `o` and `x`, starting with `o` and ending with `x`. Parsing takes either letter case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub(super) cells: Vec<u8>,
}

/// A field in which any cell but the first and the last may be `?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) cells: SmallVec<[u8; INLINE]>,
    pub(super) os: usize,
    pub(super) holes: usize,
    /// How many cells come before the first `x`.
    pub(super) opening: usize,
    /// How many cells follow the last `o`.
    pub(super) closing: usize,
}

/// A pattern that may be too long for an exact count, and so is only counted modulo a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LongPattern(pub(super) Pattern);

/// Why text is not a field or a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FieldError {
    /// A character other than `o`, `x` and `?`.
    #[error("{symbol:?} is not a cell; use the letters o and x, and ? in a pattern")]
    Symbol {
        /// The character.
        symbol: char,
        /// Where it is, counted from 1.
        cell: usize,
    },
    /// A `?` in a field.
    #[error("a field cannot hold ?; put o or x there, or count the pattern's fillings instead")]
    Hole {
        /// Where it is, counted from 1.
        cell: usize,
    },
    /// The text is empty or does not start with `o`.
    #[error("the first cell must be o")]
    Start,
    /// The text does not end with `x`.
    #[error("the last cell must be x")]
    End {
        /// The last cell, counted from 1.
        cell: usize,
    },
    /// More cells than the type's `MAX_CELLS`.
    #[error("there are more than {limit} cells, which is the limit; use a shorter one")]
    TooLong {
        /// The limit that applies.
        limit: usize,
    },
    /// More cells than [`LongPattern::max_cells`], though another modulus would take them.
    #[error(
        "there are more than {limit} cells, which is the limit for this modulus; a longer pattern needs a \
         prime that is above its length and below 2^31, such as 998244353"
    )]
    TooLongForModulus {
        /// The limit that applies.
        limit: usize,
    },
}

impl FieldError {
    /// The cell at fault, counted from 1.
    pub fn cell(&self) -> Option<usize> {
        match *self {
            Self::Symbol { cell, .. } | Self::Hole { cell } | Self::End { cell } => Some(cell),
            Self::Start => Some(1),
            Self::TooLong { .. } | Self::TooLongForModulus { .. } => None,
        }
    }
}

impl Field {
    /// The longest field that parses.
    pub const MAX_CELLS: usize = 10_000_000;

    /// The cells, as `b'o'` and `b'x'`.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }
}

impl Pattern {
    /// The longest pattern that parses.
    pub const MAX_CELLS: usize = 100_000;

    /// The cells, as `b'o'`, `b'x'` and `b'?'`.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The number of `?`.
    pub fn holes(&self) -> usize {
        self.holes
    }

    /// The same game with the players swapped.
    pub(super) fn mirrored(&self) -> Self {
        Self {
            cells: mirrored(&self.cells).into(),
            os: self.cells.len() - self.os - self.holes,
            holes: self.holes,
            opening: self.closing,
            closing: self.opening,
        }
    }
}

impl LongPattern {
    /// The longest pattern that parses.
    pub const MAX_CELLS: usize = 10_000_000;

    /// The most cells that can be counted modulo `modulus`. That is [`Pattern::MAX_CELLS`], except
    /// that a prime below 2^31 also takes any smaller length up to [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn max_cells(modulus: Modulus) -> usize {
        modulus.small_prime().map_or(0, |prime| prime as usize - 1).clamp(Pattern::MAX_CELLS, Self::MAX_CELLS)
    }

    /// Parses a pattern, and refuses one that is too long to count modulo `modulus`.
    pub fn parse_for(text: &str, modulus: Modulus) -> Result<Self, FieldError> {
        let pattern: Self = text.parse()?;
        match Self::exceeded(text.len(), modulus) {
            Some(limit) => Err(FieldError::TooLongForModulus { limit }),
            None => Ok(pattern),
        }
    }

    /// The modulus's limit, if `cells` is past it.
    pub(super) fn exceeded(cells: usize, modulus: Modulus) -> Option<usize> {
        (cells > Pattern::MAX_CELLS).then(|| Self::max_cells(modulus)).filter(|&limit| cells > limit)
    }

    /// The cells, as `b'o'`, `b'x'` and `b'?'`.
    pub fn cells(&self) -> &[u8] {
        &self.0.cells
    }

    /// The number of `?`.
    pub fn holes(&self) -> usize {
        self.0.holes
    }

    /// The same pattern, if it has at most [`Pattern::MAX_CELLS`].
    pub fn as_pattern(&self) -> Option<&Pattern> {
        (self.0.cells.len() <= Pattern::MAX_CELLS).then_some(&self.0)
    }
}

impl From<Pattern> for LongPattern {
    fn from(pattern: Pattern) -> Self {
        Self(pattern)
    }
}

/// The cells read backwards with the letters swapped: the same game with the players swapped.
pub(super) fn mirrored(cells: &[u8]) -> Vec<u8> {
    cells.iter().rev().map(|&cell| if cell == b'?' { cell } else { cell ^ b'o' ^ b'x' }).collect()
}

#[inline]
fn parse(text: &str, limit: usize) -> Result<Pattern, FieldError> {
    if text.len() > limit {
        return Err(FieldError::TooLong { limit });
    }
    let (mut os, mut holes, mut opening, mut closing) = (0, 0, usize::MAX, 0);
    let mut done = 0;
    for Block { len, os: o, holes: hole, xs: x } in blocks(text.as_bytes()) {
        if ((o | hole | x).trailing_ones() as usize) < len {
            return parse_capitals(text);
        }
        (os, holes) = (os + o.count_ones() as usize, holes + hole.count_ones() as usize);
        opening = opening.min(if x == 0 { usize::MAX } else { done + x.trailing_zeros() as usize });
        closing = o.checked_ilog2().map_or(closing + len, |last| len - 1 - last as usize);
        done += len;
    }
    match text.as_bytes() {
        cells @ [b'o', .., b'x'] => {
            Ok(Pattern { cells: SmallVec::from_slice(cells), os, holes, opening, closing })
        }
        [b'o', ..] => Err(FieldError::End { cell: text.len() }),
        _ => Err(FieldError::Start),
    }
}

#[cold]
fn parse_capitals(text: &str) -> Result<Pattern, FieldError> {
    match text.char_indices().find(|&(_, symbol)| !matches!(symbol, 'o' | 'x' | '?' | 'O' | 'X')) {
        Some((at, symbol)) => Err(FieldError::Symbol { symbol, cell: at + 1 }),
        None => parse(&text.to_ascii_lowercase(), usize::MAX),
    }
}

impl FromStr for Field {
    type Err = FieldError;

    fn from_str(text: &str) -> Result<Self, FieldError> {
        let cells = parse(text, Self::MAX_CELLS)?.cells.into_vec();
        match memchr::memchr(b'?', &cells) {
            Some(at) => Err(FieldError::Hole { cell: at + 1 }),
            None => Ok(Self { cells }),
        }
    }
}

impl FromStr for Pattern {
    type Err = FieldError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, FieldError> {
        parse(text, Self::MAX_CELLS)
    }
}

impl FromStr for LongPattern {
    type Err = FieldError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, FieldError> {
        parse(text, Self::MAX_CELLS).map(Self)
    }
}

impl fmt::Display for LongPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.cells))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.cells))
    }
}
