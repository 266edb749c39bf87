//! The two kinds of number that long counts are made in: exact, and modulo a prime.

use std::ops::{AddAssign, SubAssign};

use fearless_simd::Level;

use super::modulus::{power, word_inverse};
use super::staircase::Staircase;
use super::{exact, modular};
use crate::remove::Count;
use crate::{Budget, Limit};

/// A kind of number.
pub(super) trait Arithmetic: Copy {
    type Number: for<'a> AddAssign<&'a Self::Number> + for<'a> SubAssign<&'a Self::Number>;

    fn zero(self) -> Self::Number;

    fn power_of_two(self, exponent: usize) -> Self::Number;

    /// Multiplies by `times / over`, which must give a whole number. No prime factor of `over` is
    /// above the pattern's length.
    fn scale(self, number: &mut Self::Number, times: u64, over: u64);

    /// The number of paths, for a staircase whose first ceiling is 0.
    fn paths_under(self, stairs: &Staircase<'_>, budget: &Budget) -> Result<Self::Number, Limit>;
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

    fn scale(self, number: &mut Count, times: u64, over: u64) {
        *number *= times;
        *number /= over;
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
    top: u64,
    bottom: u64,
    prime: u64,
    /// 1 / `prime` modulo 2^64.
    inverse: u64,
}

impl Prime {
    fn whole(self, top: u64) -> Residue {
        Residue { top, bottom: 1, prime: self.0.into(), inverse: word_inverse(self.0) }
    }
}

impl Residue {
    pub(super) fn get(&self) -> u64 {
        let prime = self.prime as u32;
        self.top * u64::from(power(self.bottom as u32, prime - 2, prime)) % self.prime
    }

    /// Becomes `top / bottom`, both below 2^64 times the prime. Montgomery's reduction needs no
    /// division, and the factor that it brings in cancels.
    fn set(&mut self, top: u128, bottom: u128) {
        [self.top, self.bottom] = [top, bottom].map(|number| {
            let multiple = u128::from((number as u64).wrapping_mul(self.inverse)) * u128::from(self.prime);
            let rest = ((number >> 64) as u64).wrapping_sub((multiple >> 64) as u64);
            rest.min(rest.wrapping_add(self.prime))
        });
    }
}

impl AddAssign<&Self> for Residue {
    fn add_assign(&mut self, other: &Self) {
        let top = self.top * other.bottom + other.top * self.bottom;
        self.set(top.into(), (self.bottom * other.bottom).into());
    }
}

impl SubAssign<&Self> for Residue {
    fn sub_assign(&mut self, other: &Self) {
        *self += &Self { top: other.prime - other.top, ..*other };
    }
}

impl Arithmetic for Prime {
    type Number = Residue;

    fn zero(self) -> Residue {
        self.whole(0)
    }

    fn power_of_two(self, exponent: usize) -> Residue {
        self.whole(power(2, exponent as u32, self.0).into())
    }

    fn scale(self, number: &mut Residue, times: u64, over: u64) {
        number.set(u128::from(number.top) * u128::from(times), u128::from(number.bottom) * u128::from(over));
    }

    fn paths_under(self, stairs: &Staircase<'_>, budget: &Budget) -> Result<Residue, Limit> {
        modular::paths_under(Level::new(), stairs, self.0, budget).map(|paths| self.whole(paths))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Under the ceilings 0, 0, 1, 1, 2, … the paths that end on the last are a Catalan number.
    #[test]
    fn every_vector_width_counts_alike() {
        const HALF: usize = 2_600;
        let stairs = Staircase { ceilings: (0..=2 * HALF as i32).map(|j| j / 2).collect(), need: HALF };
        let catalan = (1..=HALF).fold(Count::ONE, |last, n| last * (4 * n - 2) / (n + 1));
        let budget = Budget::new().threads(2);
        let levels = [Level::baseline(), Level::new()].into_iter();
        #[cfg(target_arch = "x86_64")]
        let levels = levels.chain(Level::new().as_avx2().map(Level::Avx2));
        for level in levels {
            assert_eq!(exact::paths_under(level, &stairs, &budget), Ok(catalan.clone()));
            for prime in [998_244_353, i32::MAX as u32] {
                let paths = modular::paths_under(level, &stairs, prime, &budget);
                assert_eq!(paths, Ok(&catalan % u64::from(prime)));
            }
        }
    }
}
