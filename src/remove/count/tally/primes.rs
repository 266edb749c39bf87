//! Numbers as their residues modulo small primes, with one prime in each lane of a vector register.
//!
//! A residue is *reduced* if it is below 2^26 + 2^18, which leaves it a little above its prime at
//! worst. A lane has room for the sum of 63 reduced residues.

use std::sync::LazyLock;

use fearless_simd::{Simd, prelude::*};

use super::MAX_TALLY_CELLS;

/// The primes lie just under 2^26.
const PRIME_BITS: u32 = 26;
/// They are all within this distance of it.
const WINDOW: usize = 1 << 12;

/// The primes in the window, from the largest.
static PRIMES: LazyLock<Vec<u32>> = LazyLock::new(sieve);

fn sieve() -> Vec<u32> {
    let top = 1usize << PRIME_BITS;
    // The entry at d is about the number `top - d`.
    let mut is_composite = [false; WINDOW];
    for factor in 2..=top.isqrt() {
        for distance in (top % factor..WINDOW).step_by(factor) {
            is_composite[distance] = true;
        }
    }
    (0..WINDOW).filter(|&distance| !is_composite[distance]).map(|distance| (top - distance) as u32).collect()
}

/// Primes whose product is above the number of fillings of so many holes.
pub(super) fn primes_for(holes: usize) -> &'static [u32] {
    // All the primes together fall short of their powers of two by less than one bit.
    &PRIMES[..(holes + 1).div_ceil(PRIME_BITS as usize)]
}

/// Arithmetic modulo one register's worth of primes.
#[derive(Clone, Copy)]
pub(super) struct Moduli<S: Simd> {
    simd: S,
    primes: S::u32s,
}

impl<S: Simd> Moduli<S> {
    /// If the `primes` are too few to fill a register, the spare lanes repeat them.
    #[inline(always)]
    pub(super) fn new(simd: S, primes: &[u32]) -> Self {
        Self { simd, primes: S::u32s::from_fn(simd, |lane| primes[lane % primes.len()]) }
    }

    #[inline(always)]
    pub(super) fn zero(self) -> S::u32s {
        S::u32s::splat(self.simd, 0)
    }

    #[inline(always)]
    pub(super) fn one(self) -> S::u32s {
        S::u32s::splat(self.simd, 1)
    }

    /// Reduces any residues. Each 2^26 in them, of which there are at most 63, becomes 2^26 less the
    /// prime, which is below 2^12.
    #[inline(always)]
    pub(super) fn reduce(self, residues: S::u32s) -> S::u32s {
        residues - (residues >> PRIME_BITS) * self.primes
    }

    /// `a` − `b`. They and the result are reduced.
    #[inline(always)]
    pub(super) fn difference(self, a: S::u32s, b: S::u32s) -> S::u32s {
        self.reduce(a + self.primes + self.primes - b)
    }

    /// Adds `terms` to the first of `sums`. All are reduced, before and after.
    #[inline(always)]
    pub(super) fn add_to(self, sums: &mut [S::u32s], terms: &[S::u32s]) {
        for (sum, &term) in sums.iter_mut().zip(terms) {
            *sum = self.reduce(*sum + term);
        }
    }

    /// The sum of the products of `a` and `b`, as far as the shorter goes. They and the result are
    /// reduced, and there is at most one product for each `x` that half a pattern can have.
    #[inline(always)]
    pub(super) fn dot_product(self, a: &[S::u32s], b: &[S::u32s]) -> S::u32s {
        // A 64-bit lane has room for 4,000 products.
        const { assert!(MAX_TALLY_CELLS / 2 < 4_000) };
        const LOW: u64 = u32::MAX as u64;
        // Each 64-bit lane holds an even 32-bit lane in its low half, and an odd one in its high half.
        let mut even = S::u64s::splat(self.simd, 0);
        let mut odd = even;
        for (&a, &b) in a.iter().zip(b) {
            let a: S::u64s = a.bitcast();
            let b: S::u64s = b.bitcast();
            even += (a & LOW) * (b & LOW);
            odd += (a >> 32) * (b >> 32);
        }
        let sums = [even, odd];
        S::u32s::from_fn(self.simd, |lane| (sums[lane % 2][lane / 2] % u64::from(self.primes[lane])) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remove::Modulus;

    #[test]
    fn the_primes_are_enough_for_every_number_of_holes() {
        for holes in 0..=MAX_TALLY_CELLS {
            let bits: f64 = primes_for(holes).iter().map(|&prime| f64::from(prime).log2()).sum();
            assert!(bits > holes as f64 + 0.5, "{holes}");
        }
        for &prime in primes_for(MAX_TALLY_CELLS) {
            assert_eq!(Modulus::new(prime.into()).unwrap().small_prime(), Some(prime));
        }
    }
}
