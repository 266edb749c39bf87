//! Cyclic products of polynomials by the number-theoretic transform, in vector registers.
//!
//! Block i of any layer is a polynomial modulo z^2h − w², where w is the i-th root. A layer splits it
//! into blocks 2i and 2i + 1, modulo z^h − w and z^h + w. The way back is the transpose, with the same
//! roots, and so negates the exponents. Inputs are stored backwards to make up for that.
//!
//! The prime q is below 2^30, so numbers may stay unreduced: below 4q on the way down, and below 2q
//! on the way back.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::lanes::{Factor, Lanes, high_product, reduced};
use crate::remove::count::modulus::{is_prime, power, word_inverse};
use crate::{Budget, Limit};

const PRIME_BOUND: u32 = 1 << 30;
/// A block of this size goes through all its layers at once, in the first cache.
const SMALL: usize = 1 << 11;
/// The budget is checked at each block of this size or more.
const CHECKED: usize = 1 << 16;

/// The tables for one prime.
pub(super) struct Transform {
    pub(super) prime: u32,
    /// 1 / `prime` modulo 2^32.
    inverse: u32,
    /// Roots of unity, with their exponents in bit-reversed order.
    roots: Vec<u32>,
    /// The [`Factor::quotient`] of each.
    quotients: Vec<u32>,
}

/// What happens to a block once it is split into single values.
#[derive(Clone, Copy)]
enum Then<'a> {
    /// It is multiplied by this and kept.
    Keep(Factor),
    /// It is multiplied by these values, and put together again.
    Multiply(&'a [u32]),
}

impl Transform {
    /// Whether there is a transform of `size`, a power of two, modulo `prime`.
    pub(super) fn exists(prime: u32, size: usize) -> bool {
        prime < PRIME_BOUND && prime as usize % size == 1
    }

    /// The primes for which it [exists](Self::exists), from the largest.
    pub(super) fn primes(size: usize) -> impl Iterator<Item = u32> {
        let candidates = (1..PRIME_BOUND).step_by(size).rev();
        candidates.filter(|&candidate| is_prime(candidate))
    }

    /// For every power of two from 32 to `size`, which must [exist](Self::exists).
    pub(super) fn new(prime: u32, size: usize) -> Self {
        let non_square = (2..).find(|&base| power(base, prime / 2, prime) != 1).expect("the prime is odd");
        let mut roots = Vec::with_capacity(size / 2);
        roots.push(1);
        while roots.len() < size / 2 {
            let next = Factor::new(power(non_square, prime / (4 * roots.len() as u32), prime), prime);
            roots.extend_from_within(..);
            let half = roots.len() / 2;
            roots[half..].iter_mut().for_each(|root| *root = next.times(*root, prime));
        }
        let quotients = roots.iter().map(|&root| Factor::new(root, prime).quotient).collect();
        Self { prime, inverse: word_inverse(prime) as u32, roots, quotients }
    }

    /// Overwrites `spectrum`, which is all zero, with the form of `poly` that [`multiply`](Self::multiply)
    /// takes at the same `level`. Coefficients are below 4 times the prime.
    pub(super) fn prepare(
        &self,
        level: Level,
        poly: &[u32],
        spectrum: &mut [u32],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let (size, prime) = (spectrum.len(), self.prime);
        (0..).zip(poly).for_each(|(at, &value)| spectrum[(size + 1 - at) & (size - 1)] = value);
        // The way back multiplies by the size, and Montgomery's product divides by 2^32.
        let scale = Factor::new(power(2, 32 - size.ilog2(), prime), prime);
        dispatch!(level, simd => self.run(simd, spectrum, 0, Then::Keep(scale), budget))
    }

    /// Sets `product` to `poly` times the polynomial of `spectrum`, modulo z^size − 1. Coefficients go
    /// in below 4 times the prime, and come out below twice the prime.
    pub(super) fn multiply(
        &self,
        level: Level,
        poly: &[u32],
        spectrum: &[u32],
        product: &mut [u32],
        budget: &Budget,
    ) -> Result<(), Limit> {
        dispatch!(level, simd => {
            let (zeros, backwards) = product.split_at_mut(spectrum.len() - poly.len());
            zeros.fill(0);
            backwards.iter_mut().zip(poly.iter().rev()).for_each(|(to, &from)| *to = from);
            self.run(simd, product, 0, Then::Multiply(spectrum), budget)
        })
    }

    /// Takes block `index` of its layer all the way down and, if asked, back.
    fn run<S: Simd>(
        &self,
        simd: S,
        block: &mut [u32],
        index: usize,
        then: Then<'_>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let size = block.len();
        if size >= CHECKED {
            budget.check()?;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let narrowest = if size > SMALL { size } else { 2 * S::u32s::LEN };
                let widths = (narrowest.ilog2()..=size.ilog2()).map(|bits| 1 << bits);
                for width in widths.clone().rev() {
                    self.layer::<S, true>(simd, block, index, width);
                }
                if size > SMALL {
                    for (half, index) in block.chunks_exact_mut(size / 2).zip(2 * index..) {
                        self.run(simd, half, index, then, budget)?;
                    }
                } else {
                    self.within_registers(simd, block, index, then);
                }
                if let Then::Multiply(_) = then {
                    for width in widths {
                        self.layer::<S, false>(simd, block, index, width);
                    }
                }
                Ok(())
            },
        )
    }

    /// Splits or joins each part of `width` values in block `index`.
    #[inline(always)]
    fn layer<S: Simd, const DOWN: bool>(&self, simd: S, block: &mut [u32], index: usize, width: usize) {
        let (lanes, prime) = (S::u32s::LEN, S::u32s::splat(simd, self.prime));
        let first = index * (block.len() >> width.ilog2());
        let roots = self.roots[first..].iter().zip(&self.quotients[first..]);
        for (part, (&value, &quotient)) in block.chunks_exact_mut(width).zip(roots) {
            let root = Factor { value, quotient }.splat(simd);
            let (low, high) = part.split_at_mut(width / 2);
            for (low, high) in low.chunks_exact_mut(lanes).zip(high.chunks_exact_mut(lanes)) {
                let pair = (S::u32s::from_slice(simd, low), S::u32s::from_slice(simd, high));
                let pair = butterfly::<S, DOWN>(pair, root, prime);
                pair.0.store_slice(low);
                pair.1.store_slice(high);
            }
        }
    }

    /// The layers whose blocks are narrower than a register, and what follows them.
    #[inline(always)]
    fn within_registers<S: Simd>(&self, simd: S, block: &mut [u32], index: usize, then: Then<'_>) {
        let prime = S::u32s::splat(simd, self.prime);
        self.narrow_layer::<S, true, 2>(simd, block, index);
        self.narrow_layer::<S, true, 4>(simd, block, index);
        self.narrow_layer::<S, true, 8>(simd, block, index);
        self.narrow_layer::<S, true, 16>(simd, block, index);
        let start = index * block.len();
        let vectors = block.chunks_exact_mut(S::u32s::LEN);
        let spectrum = match then {
            Then::Multiply(spectrum) => &spectrum[start..],
            Then::Keep(scale) => {
                for values in vectors {
                    let scaled = scale.splat(simd).times(S::u32s::from_slice(simd, values), prime);
                    reduced::<S>(scaled, prime).store_slice(values);
                }
                return;
            }
        };
        for (values, others) in vectors.zip(spectrum.chunks_exact(S::u32s::LEN)) {
            let (a, b) = (S::u32s::from_slice(simd, values), S::u32s::from_slice(simd, others));
            let excess = high_product::<S>(a * b * self.inverse, prime);
            (high_product::<S>(a, b) + prime - excess).store_slice(values);
        }
        self.narrow_layer::<S, false, 16>(simd, block, index);
        self.narrow_layer::<S, false, 8>(simd, block, index);
        self.narrow_layer::<S, false, 4>(simd, block, index);
        self.narrow_layer::<S, false, 2>(simd, block, index);
    }

    /// The layer at which two registers hold `PARTS` blocks, if they have room for that many.
    /// Interleaving them puts the low halves of the blocks in one and the high halves in the other.
    #[inline(always)]
    fn narrow_layer<S: Simd, const DOWN: bool, const PARTS: usize>(
        &self,
        simd: S,
        block: &mut [u32],
        index: usize,
    ) {
        let (lanes, prime) = (S::u32s::LEN, S::u32s::splat(simd, self.prime));
        if PARTS > lanes {
            return;
        }
        let first = index * (block.len() / (2 * lanes)) * PARTS;
        let roots = self.roots[first..].chunks_exact(PARTS).zip(self.quotients[first..].chunks_exact(PARTS));
        for (both, (values, quotients)) in block.chunks_exact_mut(2 * lanes).zip(roots) {
            let root = Lanes {
                value: S::u32s::from_fn(simd, |lane| values[lane % PARTS]),
                quotient: S::u32s::from_fn(simd, |lane| quotients[lane % PARTS]),
            };
            let (low, high) = both.split_at_mut(lanes);
            let pair = (S::u32s::from_slice(simd, low), S::u32s::from_slice(simd, high));
            let pair = if DOWN { pair.0.interleave(pair.1) } else { pair };
            let pair = butterfly::<S, DOWN>(pair, root, prime);
            let pair = if DOWN { pair } else { pair.0.deinterleave(pair.1) };
            pair.0.store_slice(low);
            pair.1.store_slice(high);
        }
    }
}

#[inline(always)]
fn butterfly<S: Simd, const DOWN: bool>(
    (low, high): (S::u32s, S::u32s),
    root: Lanes<S>,
    prime: S::u32s,
) -> (S::u32s, S::u32s) {
    let twice = prime + prime;
    if DOWN {
        let (low, high) = (reduced::<S>(low, twice), root.times(high, prime));
        (low + high, low + twice - high)
    } else {
        (reduced::<S>(low + high, twice), root.times(low + twice - high, prime))
    }
}
