//! Arithmetic modulo a number below 2^31, in the 32-bit lanes of a vector register.

use fearless_simd::{Simd, prelude::*};

/// A number that is ready to multiply others without a division, by Shoup's method.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub value: u32,
    /// ⌊2^32 · `value` / the modulus⌋.
    pub quotient: u32,
}

/// A [`Factor`] in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    pub value: S::u32s,
    pub quotient: S::u32s,
}

impl Factor {
    /// For a `value` below the modulus.
    pub(super) fn new(value: u32, modulus: u32) -> Self {
        Self { value, quotient: ((u64::from(value) << 32) / u64::from(modulus)) as u32 }
    }

    /// The product with any number, below the modulus.
    #[inline(always)]
    pub(super) fn times(self, other: u32, modulus: u32) -> u32 {
        let multiple = ((u64::from(other) * u64::from(self.quotient)) >> 32) as u32;
        let product = other.wrapping_mul(self.value).wrapping_sub(multiple.wrapping_mul(modulus));
        product.min(product.wrapping_sub(modulus))
    }

    #[inline(always)]
    pub(super) fn splat<S: Simd>(self, simd: S) -> Lanes<S> {
        Lanes { value: S::u32s::splat(simd, self.value), quotient: S::u32s::splat(simd, self.quotient) }
    }
}

impl<S: Simd> Lanes<S> {
    /// The products with any numbers, below twice the modulus.
    #[inline(always)]
    pub(super) fn times(self, others: S::u32s, modulus: S::u32s) -> S::u32s {
        others * self.value - high_product::<S>(others, self.quotient) * modulus
    }
}

/// Brings numbers below twice the `bound` to below the bound. Where the subtraction wraps, its result
/// is the larger and is not taken.
#[inline(always)]
pub(super) fn reduced<S: Simd>(values: S::u32s, bound: S::u32s) -> S::u32s {
    values.min(values - bound)
}

/// The high 32 bits of each product.
#[inline(always)]
pub(super) fn high_product<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    const LOW: u64 = u32::MAX as u64;
    // Each 64-bit lane holds an even 32-bit lane in its low half, and an odd one in its high half.
    let a: S::u64s = a.bitcast();
    let b: S::u64s = b.bitcast();
    let even = (a & LOW) * (b & LOW);
    let odd = (a >> 32) * (b >> 32);
    ((even >> 32) | (odd & !LOW)).bitcast()
}
