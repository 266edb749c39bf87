//! The number that a count is reduced by.

use std::fmt;
use std::str::FromStr;

/// A modulus for counts, from 2 to 10^18.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modulus(u64);

/// Why a number or text is not a [`Modulus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a modulus is a whole number from 2 to 10^18, in digits, such as 1000000007")]
#[non_exhaustive]
pub struct ModulusError;

impl Modulus {
    /// The largest modulus.
    pub const MAX: u64 = 10u64.pow(18);

    /// Takes 2 to [`MAX`](Self::MAX).
    pub const fn new(value: u64) -> Result<Self, ModulusError> {
        if 2 <= value && value <= Self::MAX { Ok(Self(value)) } else { Err(ModulusError) }
    }

    /// The number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The number, if it is a prime below 2^31.
    pub(in crate::remove) fn small_prime(self) -> Option<u32> {
        if self.0 < 1 << 31 && is_prime(self.0 as u32) { Some(self.0 as u32) } else { None }
    }
}

/// This is exact: the test has fixed bases, which no composite of 32 bits passes.
pub(super) fn is_prime(number: u32) -> bool {
    primal_check::miller_rabin(number.into())
}

/// `base` to the power of `exponent`, modulo `modulus`.
pub(super) fn power(base: u32, exponent: u32, modulus: u32) -> u32 {
    let modulus = u64::from(modulus);
    let bits = u32::BITS - exponent.leading_zeros();
    let mut result = 1;
    for bit in (0..bits).rev() {
        result = result * result % modulus;
        if exponent >> bit & 1 == 1 {
            result = result * u64::from(base) % modulus;
        }
    }
    result as u32
}

/// 1 / `number` modulo a prime that does not divide it, by Fermat's little theorem.
pub(super) fn inverse(number: u32, prime: u32) -> u32 {
    power(number, prime - 2, prime)
}

/// 1 / `odd` modulo 2^64. Each round of Newton's method doubles the correct bits, from 3.
pub(super) fn word_inverse(odd: u32) -> u64 {
    let odd = u64::from(odd);
    let mut inverse = odd;
    for _ in 0..5 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}

impl FromStr for Modulus {
    type Err = ModulusError;

    fn from_str(text: &str) -> Result<Self, ModulusError> {
        let value = text.parse().map_err(|_| ModulusError)?;
        Self::new(value)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
