//! The contest's task: how many fillings Ciel wins with enough characters left.

mod aligned;
mod barrier;
mod binomial;
mod exact;
mod modular;
mod modulus;
mod number;
mod staircase;
mod tally;

use std::ops::Range;

pub(super) use self::barrier::Barrier;
use self::binomial::{CHOOSE, WORD_ROWS};
pub use self::modulus::{Modulus, ModulusError};
use self::number::{Arithmetic, Exact, Prime};
pub use self::tally::{MAX_TALLY_CELLS, TallyError};
use super::{Count, FieldError, LongPattern, Pattern};
use crate::{Budget, Limit};

/// With fewer holes, the exact count is the faster way to a count modulo a prime.
const PRIMES_FROM: usize = 1_500;

/// Why there is no count modulo a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The pattern has more cells than [`LongPattern::max_cells`].
    #[error("{}", FieldError::TooLongForModulus { limit: *.limit })]
    TooLong {
        /// The limit for the modulus.
        limit: usize,
    },
    /// The budget ran out.
    #[error(transparent)]
    Unfinished(#[from] Limit),
}

impl LongPattern {
    /// [`Pattern::count_mod`], for up to [`max_cells`](Self::max_cells).
    pub fn count_mod(&self, r: u64, modulus: Modulus, budget: &Budget) -> Result<u64, CountError> {
        self.0.count_mod(r, modulus, budget)
    }
}

impl Pattern {
    /// The number of ways to fill in the `?` so that Ciel wins with at least `r` characters left.
    ///
    /// With m holes this takes O(m²) additions of m-bit numbers: a fraction of a microsecond at 40
    /// cells, and seconds at [`MAX_CELLS`](Self::MAX_CELLS).
    ///
    /// ```
    /// let pattern: stripwise::remove::Pattern = "ox?o?ox".parse()?;
    /// assert_eq!(pattern.count(3).to_string(), "3");
    /// # Ok::<(), stripwise::remove::FieldError>(())
    /// ```
    pub fn count(&self, r: u64) -> Count {
        const ROOMY: Budget = Budget::new();
        self.count_within(r, &ROOMY).expect("the longest pattern needs under 1 GiB")
    }

    /// [`count`](Self::count), with the budget's threads and under its limits.
    pub fn count_within(&self, r: u64, budget: &Budget) -> Result<Count, Limit> {
        if self.holes <= WORD_ROWS {
            Ok(self.count_in_word(r).into())
        } else {
            self.count_in(Exact, r, budget)
        }
    }

    /// [`count_within`](Self::count_within), modulo a number.
    ///
    /// ```
    /// use stripwise::Budget;
    /// use stripwise::remove::{Modulus, Pattern};
    ///
    /// let pattern: Pattern = "o????x".parse()?;
    /// assert_eq!(pattern.count_mod(1, Modulus::new(5)?, &Budget::new())?, pattern.count(1) % 5u64);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_mod(&self, r: u64, modulus: Modulus, budget: &Budget) -> Result<u64, CountError> {
        if let Some(limit) = LongPattern::exceeded(self.cells.len(), modulus) {
            return Err(CountError::TooLong { limit });
        }
        if self.holes <= WORD_ROWS {
            return Ok(self.count_in_word(r) % modulus.get());
        }
        let prime = (self.holes >= PRIMES_FROM).then(|| modulus.small_prime()).flatten();
        Ok(match prime.filter(|&prime| prime as usize > self.cells.len()) {
            Some(prime) => self.count_in(Prime(prime), r, budget)?.get(),
            None => self.count_in(Exact, r, budget)? % modulus.get(),
        })
    }

    /// The count for up to [`WORD_ROWS`] holes.
    pub(super) fn count_in_word(&self, r: u64) -> u64 {
        let majority = self.majority(r);
        majority.count_in_word(self)
            + self.level_wins(majority.height).map(|(n, k)| CHOOSE[n][k]).sum::<u64>()
    }

    fn count_in<A: Arithmetic>(&self, arithmetic: A, r: u64, budget: &Budget) -> Result<A::Number, Limit> {
        let majority = self.majority(r);
        let mut total = majority.count(arithmetic, self, budget)?;
        total += &binomial::sum(arithmetic, self.level_wins(majority.height), budget)?;
        Ok(total)
    }

    /// The fields with more `o` than `x` in which Ciel keeps at least `r`.
    fn majority(&self, r: u64) -> Barrier {
        let cells = self.cells.len();
        Barrier {
            height: r.saturating_sub(1).min(cells as u64) as usize,
            needs_an_x: true,
            os: cells / 2 + 1,
        }
    }

    /// The fields with equal counts and at least `tail` closing `x` that Ciel wins, as the (n, k) of
    /// a sum of binomials. She wins if the game is not over and there are at least as many closing
    /// `x` as opening `o`.
    fn level_wins(&self, tail: usize) -> impl Iterator<Item = (usize, usize)> {
        let half = self.cells.len() / 2;
        // How long the opening and the closing run may be.
        let reach = self.closing.min(half - 1) * usize::from(self.cells.len().is_multiple_of(2));
        let leads = 1..if tail <= reach { reach.min(self.opening) + 1 } else { 0 };
        let mut middle = Middle::new(self, half);
        leads.filter_map(move |lead| middle.between(lead, lead.max(tail)))
    }
}

/// What lies between the opening `o` and the closing `x` of the fillings with a given number of `o`.
pub(super) struct Middle<'a> {
    cells: &'a [u8],
    span: Range<usize>,
    holes: usize,
    /// How many of the holes in `span` must become `o`, before counting the opening.
    wanted: isize,
    /// Whether a fixed `o` has been passed at the right end.
    spoilt: bool,
}

impl<'a> Middle<'a> {
    pub(super) fn new(pattern: &'a Pattern, os: usize) -> Self {
        let (cells, wanted) = (&pattern.cells, os as isize - pattern.os as isize);
        Self { cells, span: 0..cells.len(), holes: pattern.holes, wanted, spoilt: false }
    }

    /// The (n, k) for which C(n, k) fillings have exactly `lead` opening `o` and at least `tail`
    /// closing `x`, or `None` if no filling does.
    ///
    /// The first `lead` cells must hold no `x`, `lead + tail` must be less than the length, and
    /// neither may shrink from one call to the next.
    pub(super) fn between(&mut self, lead: usize, tail: usize) -> Option<(usize, usize)> {
        for &cell in &self.cells[self.span.start..=lead] {
            self.holes -= usize::from(cell == b'?');
            self.wanted += isize::from(cell == b'o');
        }
        for &cell in &self.cells[self.cells.len() - tail..self.span.end] {
            self.holes -= usize::from(cell == b'?');
            self.spoilt |= cell == b'o';
        }
        self.span = lead + 1..self.cells.len() - tail;
        let k = usize::try_from(self.wanted - lead as isize).ok()?;
        (!self.spoilt && self.cells[lead] != b'o' && k <= self.holes).then_some((self.holes, k))
    }
}
