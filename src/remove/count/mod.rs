//! The contest's task: how many fillings Ciel wins with enough characters left.
//!
//! A *hole* is a `?`. Ciel wins a filling either with equal counts of `o` and `x`, or with a majority
//! of `o`, and the two kinds are counted apart. `docs/method-remove.md` has the mathematics.
//!
//! ```text
//! Pattern::count, count_within and count_mod
//! ├─ Pattern::count_in_word              up to 63 holes: a u64, from tables of binomials
//! │  ├─ equal::wins                      equal counts: one binomial for each opening run of o
//! │  └─ Barrier::count_in_word           a majority: grouped by the first gate passed (gates.rs)
//! └─ Pattern::count_in                   more holes: Exact, or modulo a Prime (number.rs)
//!    ├─ equal::wins                      the same binomials, added up by binomial::sum
//!    └─ Barrier::count                   a majority:
//!       ├─ binomial::at_least            all the fillings that have one,
//!       ├─ Barrier::ceilings             less those that keep too few: the paths under this Staircase,
//!       ├─ reflection::paths_under       in closed form if it is straight,
//!       └─ Arithmetic::paths_under       and otherwise
//!          ├─ exact::paths_under         by Pascal's rule on long numbers, or from residues (basis.rs)
//!          └─ modular::paths_under       or, modulo a prime, by halving and polynomial products
//! ```
//!
//! With few holes, or without a suitable prime, `count_mod` takes the remainder of the exact count.
//! `tally/` counts the fillings of every result at once, and has a map of its own.

mod aligned;
mod barrier;
mod basis;
mod binomial;
mod equal;
mod exact;
mod gates;
mod meter;
mod modular;
mod modulus;
mod number;
mod reflection;
mod staircase;
mod tally;

pub(super) use self::barrier::Barrier;
use self::binomial::{Binomial, WORD_ROWS};
pub use self::modulus::{Modulus, ModulusError};
use self::number::{Arithmetic, Exact, Prime};
pub use self::tally::{MAX_TALLY_CELLS, TallyError};
use super::{Count, FieldError, LongPattern, Pattern};
use crate::{Budget, Limit};

/// With fewer holes, the exact count is the faster way to a count modulo a prime.
const MIN_HOLES_FOR_PRIME: usize = 1_500;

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
    /// With m holes this takes O(m² log² m) time: a fraction of a microsecond at 40 cells, and seconds at
    /// [`MAX_CELLS`](Self::MAX_CELLS).
    ///
    /// ```
    /// let pattern: stripwise::remove::Pattern = "ox?o?ox".parse()?;
    /// assert_eq!(pattern.count(3).to_string(), "3");
    /// # Ok::<(), stripwise::remove::FieldError>(())
    /// ```
    pub fn count(&self, r: u64) -> Count {
        const DEFAULT_BUDGET: Budget = Budget::new();
        self.count_within(r, &DEFAULT_BUDGET).expect("the longest pattern needs under 1 GiB")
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
        if let Some(limit) = LongPattern::limit_exceeded(self.cells.len(), modulus) {
            return Err(CountError::TooLong { limit });
        }
        if self.holes <= WORD_ROWS {
            return Ok(self.count_in_word(r) % modulus.get());
        }
        if self.holes >= MIN_HOLES_FOR_PRIME
            && let Some(prime) = modulus.small_prime()
            && prime as usize > self.cells.len()
        {
            return Ok(self.count_in(Prime(prime), r, budget)?.get());
        }
        Ok(self.count_in(Exact, r, budget)? % modulus.get())
    }

    /// The count for up to [`WORD_ROWS`] holes.
    pub(super) fn count_in_word(&self, r: u64) -> u64 {
        let r = self.clamped(r);
        let with_majority = self.majority_wins(r).count_in_word(self);
        let with_equal_counts: u64 = equal::wins(self, r).map(Binomial::in_word).sum();
        with_majority + with_equal_counts
    }

    /// The count for a pattern with at least one hole, in the given kind of number.
    fn count_in<A: Arithmetic>(&self, arithmetic: A, r: u64, budget: &Budget) -> Result<A::Number, Limit> {
        let r = self.clamped(r);
        let mut total = self.majority_wins(r).count(arithmetic, self, budget)?;
        total += &binomial::sum(arithmetic, equal::wins(self, r), budget)?;
        Ok(total)
    }

    /// An R with the same count, from 1 to one more than the pattern's length.
    fn clamped(&self, r: u64) -> usize {
        r.max(1).min(self.cells.len() as u64 + 1) as usize
    }

    /// The condition that a field has more `o` than `x`, and that Ciel keeps at least `r` of them.
    /// She saves one more than a prefix's surplus of `o`, provided that the prefix has an `x`.
    fn majority_wins(&self, r: usize) -> Barrier {
        Barrier { height: r - 1, needs_an_x: true, min_os: self.cells.len() / 2 + 1 }
    }
}

/// A level for each width of register that this processor has.
#[cfg(test)]
fn vector_levels() -> impl Iterator<Item = fearless_simd::Level> {
    use fearless_simd::Level;

    let levels = [Level::baseline(), Level::new()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(Level::new().as_avx2().map(Level::Avx2));
    levels
}
