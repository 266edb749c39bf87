//! The two kinds of number that long counts are made in: exact, and modulo a prime.

use std::ops::{AddAssign, SubAssign};

use fearless_simd::Level;

use super::modulus::{inverse, power, word_inverse};
use super::staircase::Staircase;
use super::{exact, modular};
use crate::remove::Count;
use crate::{Budget, Limit};

/// A kind of number.
pub(super) trait Arithmetic: Copy {
    type Number: for<'a> AddAssign<&'a Self::Number> + for<'a> SubAssign<&'a Self::Number>;

    fn zero(self) -> Self::Number;

    fn power_of_two(self, exponent: usize) -> Self::Number;

    /// Multiplies by `ratio`, which must give a whole number. No prime factor of its denominator is
    /// above the pattern's length.
    fn scale(self, number: &mut Self::Number, ratio: Ratio);

    /// The number of paths, for a staircase whose first ceiling is 0.
    fn paths_under(self, stairs: &Staircase<'_>, budget: &Budget) -> Result<Self::Number, Limit>;
}

/// A fraction of two words.
#[derive(Clone, Copy)]
pub(super) struct Ratio {
    pub numerator: u64,
    pub denominator: u64,
}

impl Ratio {
    pub(super) const ONE: Self = Self { numerator: 1, denominator: 1 };
    pub(super) const HALF: Self = Self { numerator: 1, denominator: 2 };

    /// The product, unless it overflows.
    pub(super) fn checked_mul(self, other: Self) -> Option<Self> {
        Some(Self {
            numerator: self.numerator.checked_mul(other.numerator)?,
            denominator: self.denominator.checked_mul(other.denominator)?,
        })
    }
}

/// Whole numbers of any size.
#[derive(Clone, Copy)]
pub(super) struct Exact;

impl Arithmetic for Exact {
    type Number = Count;

    fn zero(self) -> Count {
        Count::ZERO
    }

    fn power_of_two(self, exponent: usize) -> Count {
        Count::ONE << exponent
    }

    fn scale(self, number: &mut Count, ratio: Ratio) {
        *number *= ratio.numerator;
        *number /= ratio.denominator;
    }

    fn paths_under(self, stairs: &Staircase<'_>, budget: &Budget) -> Result<Count, Limit> {
        exact::paths_under(Level::new(), stairs, budget)
    }
}

/// Numbers modulo a prime that is above the pattern's length and below 2^31.
#[derive(Clone, Copy)]
pub(super) struct Prime(pub u32);

/// A number modulo a prime, as a fraction, so that only [`get`](Self::get) needs an inverse.
pub(super) struct Residue {
    numerator: u64,
    denominator: u64,
    prime: u64,
    /// 1 / `prime` modulo 2^64.
    prime_inverse: u64,
}

impl Prime {
    /// For a `number` below the prime.
    fn residue(self, number: u64) -> Residue {
        Residue {
            numerator: number,
            denominator: 1,
            prime: self.0.into(),
            prime_inverse: word_inverse(self.0),
        }
    }
}

impl Residue {
    /// The number, from 0 to the prime less 1.
    pub(super) fn get(&self) -> u64 {
        let reciprocal = inverse(self.denominator as u32, self.prime as u32);
        self.numerator * u64::from(reciprocal) % self.prime
    }

    /// Becomes this fraction, whose parts are below 2^64 times the prime. Reducing them divides both
    /// by 2^64, which cancels.
    fn set(&mut self, numerator: u128, denominator: u128) {
        self.numerator = self.montgomery_reduce(numerator);
        self.denominator = self.montgomery_reduce(denominator);
    }

    /// `number` / 2^64 modulo the prime, without a division.
    fn montgomery_reduce(&self, number: u128) -> u64 {
        // This multiple of the prime has the same low word as `number`.
        let multiple = u128::from((number as u64).wrapping_mul(self.prime_inverse)) * u128::from(self.prime);
        let difference = ((number >> 64) as u64).wrapping_sub((multiple >> 64) as u64);
        // If that has wrapped below zero, adding the prime makes it smaller.
        difference.min(difference.wrapping_add(self.prime))
    }
}

impl AddAssign<&Self> for Residue {
    fn add_assign(&mut self, other: &Self) {
        let numerator = self.numerator * other.denominator + other.numerator * self.denominator;
        let denominator = self.denominator * other.denominator;
        self.set(numerator.into(), denominator.into());
    }
}

impl SubAssign<&Self> for Residue {
    fn sub_assign(&mut self, other: &Self) {
        let negated = Self { numerator: other.prime - other.numerator, ..*other };
        *self += &negated;
    }
}

impl Arithmetic for Prime {
    type Number = Residue;

    fn zero(self) -> Residue {
        self.residue(0)
    }

    fn power_of_two(self, exponent: usize) -> Residue {
        self.residue(power(2, exponent as u32, self.0).into())
    }

    fn scale(self, number: &mut Residue, ratio: Ratio) {
        let numerator = u128::from(number.numerator) * u128::from(ratio.numerator);
        let denominator = u128::from(number.denominator) * u128::from(ratio.denominator);
        number.set(numerator, denominator);
    }

    fn paths_under(self, stairs: &Staircase<'_>, budget: &Budget) -> Result<Residue, Limit> {
        let paths = modular::paths_under(Level::new(), stairs, self.0, budget)?;
        Ok(self.residue(paths))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remove::count::vector_levels;

    /// Under the ceilings 0, 0, 1, 1, 2, … the paths that end on the last are a Catalan number.
    #[test]
    fn every_vector_width_counts_alike() {
        const HALF: usize = 2_600;
        let stairs = Staircase { ceilings: (0..=2 * HALF as i32).map(|j| j / 2).collect(), min_end: HALF };
        let catalan = (1..=HALF).fold(Count::ONE, |last, n| last * (4 * n - 2) / (n + 1));
        let budget = Budget::new().threads(2);
        for level in vector_levels() {
            assert_eq!(exact::paths_under(level, &stairs, &budget), Ok(catalan.clone()));
            for prime in [998_244_353, i32::MAX as u32] {
                let paths = modular::paths_under(level, &stairs, prime, &budget);
                assert_eq!(paths, Ok(&catalan % u64::from(prime)));
            }
        }
    }
}
