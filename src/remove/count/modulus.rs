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
        let value = u32::try_from(self.0).ok().filter(|&value| value < 1 << 31)?;
        (2..=value.isqrt()).all(|factor| value % factor != 0).then_some(value)
    }
}

/// `base` to the power of `exponent`, modulo `modulus`.
pub(super) fn power(base: u32, exponent: u32, modulus: u32) -> u32 {
    let (base, modulus) = (u64::from(base), u64::from(modulus));
    let step = |result: u64, bit: u32| {
        let square = result * result % modulus;
        if exponent >> bit & 1 == 1 { square * base % modulus } else { square }
    };
    (0..u32::BITS - exponent.leading_zeros()).rev().fold(1, step) as u32
}

/// 1 / `odd` modulo 2^64. Each round of Newton's method doubles the correct bits, from 3.
pub(super) fn word_inverse(odd: u32) -> u64 {
    let odd = u64::from(odd);
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))))
}

impl FromStr for Modulus {
    type Err = ModulusError;

    fn from_str(text: &str) -> Result<Self, ModulusError> {
        text.parse().map_or(Err(ModulusError), Self::new)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
