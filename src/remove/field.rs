//! Text that is known to be a field or a pattern.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::Modulus;
use super::blocks::blocks;

/// A pattern of up to this many cells needs no allocation.
const INLINE_CELLS: usize = 48;

/// A field: `o` and `x`, starting with `o` and ending with `x`. Parsing takes either letter case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub(super) cells: Vec<u8>,
}

/// A field in which any cell but the first and the last may be `?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) cells: SmallVec<[u8; INLINE_CELLS]>,
    /// How many cells are `o`.
    pub(super) os: usize,
    /// How many cells are `?`.
    pub(super) holes: usize,
    /// The most `o` that a filling can open with: the cells before the first `x`.
    pub(super) longest_lead: usize,
    /// The most `x` that a filling can close with: the cells after the last `o`.
    pub(super) longest_tail: usize,
}

/// A pattern of any length up to its own limit. It is counted modulo a number, or exactly through
/// [`as_pattern`](Self::as_pattern) if it is short enough.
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
            longest_lead: self.longest_tail,
            longest_tail: self.longest_lead,
        }
    }
}

impl LongPattern {
    /// The longest pattern that parses.
    pub const MAX_CELLS: usize = 10_000_000;

    /// The most cells that can be counted modulo `modulus`. That is [`Pattern::MAX_CELLS`], except
    /// that a prime below 2^31 also takes any smaller length up to [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn max_cells(modulus: Modulus) -> usize {
        match modulus.small_prime() {
            Some(prime) => (prime as usize - 1).clamp(Pattern::MAX_CELLS, Self::MAX_CELLS),
            None => Pattern::MAX_CELLS,
        }
    }

    /// Parses a pattern, and refuses one that is too long to count modulo `modulus`.
    pub fn parse_for(text: &str, modulus: Modulus) -> Result<Self, FieldError> {
        let pattern: Self = text.parse()?;
        match Self::limit_exceeded(text.len(), modulus) {
            Some(limit) => Err(FieldError::TooLongForModulus { limit }),
            None => Ok(pattern),
        }
    }

    /// The modulus's limit, if `cells` is past it.
    pub(super) fn limit_exceeded(cells: usize, modulus: Modulus) -> Option<usize> {
        // Every modulus takes this many, which spares short patterns the test for a prime.
        if cells <= Pattern::MAX_CELLS {
            return None;
        }
        let limit = Self::max_cells(modulus);
        if cells > limit { Some(limit) } else { None }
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
        if self.0.cells.len() <= Pattern::MAX_CELLS { Some(&self.0) } else { None }
    }
}

impl From<Pattern> for LongPattern {
    fn from(pattern: Pattern) -> Self {
        Self(pattern)
    }
}

/// The cells read backwards with the letters swapped: the same game with the players swapped.
pub(super) fn mirrored(cells: &[u8]) -> Vec<u8> {
    cells.iter().rev().map(|&cell| if cell == b'?' { cell } else { other_letter(cell) }).collect()
}

/// `x` for `o`, and `o` for `x`.
fn other_letter(letter: u8) -> u8 {
    letter ^ b'o' ^ b'x'
}

/// Checks and measures a pattern of up to `limit` cells, in one pass.
#[inline]
fn parse(text: &str, limit: usize) -> Result<Pattern, FieldError> {
    if text.len() > limit {
        return Err(FieldError::TooLong { limit });
    }
    let mut os = 0;
    let mut holes = 0;
    let mut longest_lead = text.len();
    let mut longest_tail = 0;
    let mut done = 0;
    for block in blocks(text.as_bytes()) {
        let valid_cells = (block.os | block.holes | block.xs).trailing_ones() as usize;
        if valid_cells < block.len {
            return parse_capitals(text, limit);
        }
        os += block.os.count_ones() as usize;
        holes += block.holes.count_ones() as usize;
        if block.xs != 0 {
            let first_x = block.xs.trailing_zeros() as usize;
            longest_lead = longest_lead.min(done + first_x);
        }
        longest_tail = match block.os.checked_ilog2() {
            Some(last_o) => block.len - 1 - last_o as usize,
            None => longest_tail + block.len,
        };
        done += block.len;
    }
    match text.as_bytes() {
        cells @ [b'o', .., b'x'] => {
            Ok(Pattern { cells: SmallVec::from_slice(cells), os, holes, longest_lead, longest_tail })
        }
        [b'o', ..] => Err(FieldError::End { cell: text.len() }),
        _ => Err(FieldError::Start),
    }
}

/// [`parse`] for text that holds something other than `o`, `x` and `?`. Only `O` and `X` are allowed.
#[cold]
fn parse_capitals(text: &str, limit: usize) -> Result<Pattern, FieldError> {
    match text.char_indices().find(|&(_, symbol)| !matches!(symbol, 'o' | 'x' | '?' | 'O' | 'X')) {
        Some((at, symbol)) => Err(FieldError::Symbol { symbol, cell: at + 1 }),
        None => parse(&text.to_ascii_lowercase(), limit),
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
