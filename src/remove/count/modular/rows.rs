//! Products with a row of Pascal's triangle, (1 + z)^n, modulo a prime below 2^31.
//!
//! Only powers of two serve as n, so each row is transformed once and then used many times.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::lanes::{Factor, reduced};
use super::transform::Transform;
use crate::remove::count::aligned::Aligned;
use crate::remove::count::modulus::power;
use crate::{Budget, Limit};

/// Any other prime borrows the transforms of these, whose sizes reach 2^23. Their product is above
/// 2^89, and so above any sum of 2^22 products of numbers below 2^31.
const BORROWED: [u32; 3] = [998_244_353, 897_581_057, 880_803_841];
/// This many coefficients or fewer are multiplied one by one.
const FEW: usize = 4;

/// The rows up to some n. Each is made when a thread first needs it.
pub(super) struct Rows<'a> {
    level: Level,
    prime: u32,
    digits: Vec<Digit>,
    /// For n = 1, 2, 4, and so on.
    rows: Vec<Row>,
    budget: &'a Budget,
}

/// A product is put together by Garner's method, from one digit for each transform's prime.
struct Digit {
    transform: Transform,
    /// The inverses of the earlier primes, modulo this one.
    inverses: Vec<Factor>,
    /// The product of the earlier primes, modulo the prime of the count.
    weight: Factor,
}

#[derive(Default)]
struct Row {
    coefficients: OnceLock<Result<Vec<u32>, Limit>>,
    /// One for each digit.
    spectra: OnceLock<Result<Vec<Aligned<u32>>, Limit>>,
}

/// The primes whose transforms multiply by rows up to `longest`.
pub(super) fn primes_for(prime: u32, longest: usize) -> Vec<u32> {
    if Transform::exists(prime, 2 * longest) { vec![prime] } else { BORROWED.to_vec() }
}

impl<'a> Rows<'a> {
    /// `longest` is a power of two from 16 to 2^22.
    pub(super) fn new(level: Level, prime: u32, longest: usize, budget: &'a Budget) -> Result<Self, Limit> {
        let primes = primes_for(prime, longest);
        let digits = budget.map(primes.len(), |at| {
            let (own, earlier) = (primes[at], primes[..at].iter());
            let weight = earlier.clone().map(|&other| u64::from(other)).product::<u64>() % u64::from(prime);
            Ok(Digit {
                transform: Transform::new(own, 2 * longest),
                inverses: earlier.map(|&other| Factor::new(power(other, own - 2, own), own)).collect(),
                weight: Factor::new(weight as u32, prime),
            })
        })?;
        let rows = (0..=longest.ilog2()).map(|_| Row::default()).collect();
        Ok(Self { level, prime, digits, rows, budget })
    }

    /// `poly` times (1 + z)^n, for a power of two n. Coefficients go in and come out below the prime.
    pub(super) fn times(&self, poly: &[u32], n: usize) -> Result<Vec<u32>, Limit> {
        let (level, prime) = (self.level, self.prime);
        let (mut product, mut parts) = (vec![0; poly.len().next_multiple_of(n) + n], Vec::new());
        for (piece, start) in poly.chunks(n).zip((0..).step_by(n)) {
            if start > 0 {
                self.budget.check()?;
            }
            let sums = &mut product[start..start + 2 * n];
            if piece.len() <= FEW || n < 16 {
                let row = self.coefficients(n)?;
                for (at, &value) in piece.iter().enumerate() {
                    let factor = Factor::new(value, prime);
                    let terms = row.iter().map(|&ways| factor.times(ways, prime));
                    dispatch!(level, _ => add(&mut sums[at..], terms, prime));
                }
                continue;
            }
            parts.resize_with(self.digits.len(), || Aligned::zeros(2 * n));
            for ((digit, spectrum), part) in self.digits.iter().zip(self.spectra(n)?).zip(&mut parts) {
                digit.transform.multiply(level, piece, spectrum, part, self.budget)?;
            }
            dispatch!(level, simd => self.add_digits(simd, &mut parts, sums));
        }
        product.truncate(poly.len() + n);
        Ok(product)
    }

    fn coefficients(&self, n: usize) -> Result<&[u32], Limit> {
        let square = || if n == 1 { Ok(vec![1, 1]) } else { self.times(self.coefficients(n / 2)?, n / 2) };
        self.rows[n.ilog2() as usize].coefficients.get_or_init(square).as_deref().map_err(|&limit| limit)
    }

    fn spectra(&self, n: usize) -> Result<&[Aligned<u32>], Limit> {
        let prepare = |digit: &Digit| {
            let mut spectrum = Aligned::zeros(2 * n);
            digit.transform.prepare(self.level, self.coefficients(n)?, &mut spectrum, self.budget)?;
            Ok(spectrum)
        };
        let spectra = &self.rows[n.ilog2() as usize].spectra;
        spectra.get_or_init(|| self.digits.iter().map(prepare).collect()).as_deref().map_err(|&limit| limit)
    }

    /// Adds to `sums` the numbers that have the remainders in `parts`, which become their digits.
    #[inline(always)]
    fn add_digits<S: Simd>(&self, simd: S, parts: &mut [Aligned<u32>], sums: &mut [u32]) {
        let (lanes, prime) = (S::u32s::LEN, S::u32s::splat(simd, self.prime));
        for (at, digit) in self.digits.iter().enumerate() {
            let (earlier, rest) = parts.split_at_mut(at);
            let own = S::u32s::splat(simd, digit.transform.prime);
            for (known, inverse) in earlier.iter().zip(&digit.inverses) {
                for (part, known) in rest[0].chunks_exact_mut(lanes).zip(known.chunks_exact(lanes)) {
                    let left = S::u32s::from_slice(simd, part) + own + own - S::u32s::from_slice(simd, known);
                    inverse.splat(simd).times(left, own).store_slice(part);
                }
            }
            for (part, sum) in rest[0].chunks_exact_mut(lanes).zip(sums.chunks_exact_mut(lanes)) {
                let value = reduced::<S>(S::u32s::from_slice(simd, part), own);
                value.store_slice(part);
                let term = reduced::<S>(digit.weight.splat(simd).times(value, prime), prime);
                reduced::<S>(S::u32s::from_slice(simd, sum) + term, prime).store_slice(sum);
            }
        }
    }
}

/// Adds `terms` to the first of `sums`. All are below the prime.
#[inline(always)]
pub(super) fn add(sums: &mut [u32], terms: impl Iterator<Item = u32>, prime: u32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = (*sum + term).min((*sum + term).wrapping_sub(prime));
    }
}
