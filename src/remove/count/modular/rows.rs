//! Products with a row of Pascal's triangle, (1 + z)^n, modulo a prime below 2^31.
//!
//! Only powers of two serve as n, so each row is transformed once and then used many times.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::lanes::{Factor, reduced};
use super::transform::Transform;
use crate::remove::count::aligned::Aligned;
use crate::remove::count::modulus::inverse;
use crate::{Budget, Limit};

/// Any other prime borrows the transforms of these, whose sizes reach 2^23. Their product is above
/// 2^89, and so above any sum of 2^22 products of numbers below 2^31.
const BORROWED_PRIMES: [u32; 3] = [998_244_353, 897_581_057, 880_803_841];
/// This many coefficients or fewer are multiplied one by one.
const FEW_COEFFICIENTS: usize = 4;
/// So is any polynomial by a row before this one, for which there is no transform.
const FIRST_TRANSFORMED_ROW: usize = 16;

/// The rows up to some n. Each is made when a thread first needs it.
pub(super) struct Rows<'a> {
    level: Level,
    prime: u32,
    digits: Vec<Digit>,
    /// For n = 1, 2, 4, and so on.
    rows: Vec<Row>,
    budget: &'a Budget,
}

/// One of the primes that a product is made modulo.
///
/// Garner's method puts a coefficient together from its remainders modulo p, q and r. It writes the
/// coefficient as a + bp + cpq, and finds the *digits* a, b and c in turn.
struct Digit {
    transform: Transform,
    /// The inverses of the earlier primes, modulo this one.
    inverses: Vec<Factor>,
    /// The product of the earlier primes, modulo the prime of the count.
    weight: Factor,
}

impl Digit {
    /// For the prime `own`, which follows the `earlier` ones, in a count modulo `prime`.
    fn new(own: u32, earlier: &[u32], prime: u32, transform_size: usize) -> Self {
        let product: u64 = earlier.iter().map(|&other| u64::from(other)).product();
        Self {
            transform: Transform::new(own, transform_size),
            inverses: earlier.iter().map(|&other| Factor::new(inverse(other, own), own)).collect(),
            weight: Factor::new((product % u64::from(prime)) as u32, prime),
        }
    }
}

/// (1 + z)^n for one n.
#[derive(Default)]
struct Row {
    coefficients: OnceLock<Result<Vec<u32>, Limit>>,
    /// Its transform for each digit.
    spectra: OnceLock<Result<Vec<Aligned<u32>>, Limit>>,
}

/// The primes whose transforms multiply by rows up to `longest`.
pub(super) fn transform_primes(prime: u32, longest: usize) -> Vec<u32> {
    if Transform::exists(prime, 2 * longest) { vec![prime] } else { BORROWED_PRIMES.to_vec() }
}

impl<'a> Rows<'a> {
    /// `longest` is a power of two from 16 to 2^22, and `primes` are its [`transform_primes`].
    pub(super) fn new(
        level: Level,
        prime: u32,
        primes: &[u32],
        longest: usize,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let digits = budget
            .map(primes.len(), |index| Ok(Digit::new(primes[index], &primes[..index], prime, 2 * longest)))?;
        let rows = (0..=longest.ilog2()).map(|_| Row::default()).collect();
        Ok(Self { level, prime, digits, rows, budget })
    }

    /// `poly` times (1 + z)^n, for a power of two n. Coefficients go in and come out below the prime.
    pub(super) fn times(&self, poly: &[u32], n: usize) -> Result<Vec<u32>, Limit> {
        let mut product = vec![0; poly.len().next_multiple_of(n) + n];
        // The product of one piece modulo each digit's prime. The buffers serve every piece.
        let mut remainders = Vec::new();
        // A piece of n coefficients has a product of 2n, which is the size of the row's transform.
        for (index, piece) in poly.chunks(n).enumerate() {
            if index > 0 {
                self.budget.check()?;
            }
            let sums = &mut product[index * n..][..2 * n];
            if piece.len() <= FEW_COEFFICIENTS || n < FIRST_TRANSFORMED_ROW {
                self.add_product_directly(piece, self.coefficients(n)?, sums);
                continue;
            }
            remainders.resize_with(self.digits.len(), || Aligned::zeros(2 * n));
            for ((digit, spectrum), remainder) in
                self.digits.iter().zip(self.spectra(n)?).zip(&mut remainders)
            {
                digit.transform.multiply(self.level, piece, spectrum, remainder, self.budget)?;
            }
            dispatch!(self.level, simd => self.add_from_remainders(simd, &mut remainders, sums));
        }
        product.truncate(poly.len() + n);
        Ok(product)
    }

    /// Adds `poly` times `row` to `sums`, one coefficient of `poly` at a time.
    fn add_product_directly(&self, poly: &[u32], row: &[u32], sums: &mut [u32]) {
        let prime = self.prime;
        for (degree, &coefficient) in poly.iter().enumerate() {
            let factor = Factor::new(coefficient, prime);
            let terms = row.iter().map(|&binomial| factor.times(binomial, prime));
            dispatch!(self.level, _ => add(&mut sums[degree..], terms, prime));
        }
    }

    /// The coefficients of (1 + z)^n, which is the square of the row for n / 2.
    fn coefficients(&self, n: usize) -> Result<&[u32], Limit> {
        let coefficients = self.rows[n.ilog2() as usize].coefficients.get_or_init(|| match n {
            1 => Ok(vec![1, 1]),
            _ => self.times(self.coefficients(n / 2)?, n / 2),
        });
        coefficients.as_deref().map_err(|&limit| limit)
    }

    /// The transform of (1 + z)^n for each digit.
    fn spectra(&self, n: usize) -> Result<&[Aligned<u32>], Limit> {
        let spectra = self.rows[n.ilog2() as usize].spectra.get_or_init(|| {
            let mut spectra = Vec::new();
            for digit in &self.digits {
                let mut spectrum = Aligned::zeros(2 * n);
                digit.transform.prepare(self.level, self.coefficients(n)?, &mut spectrum, self.budget)?;
                spectra.push(spectrum);
            }
            Ok(spectra)
        });
        spectra.as_deref().map_err(|&limit| limit)
    }

    /// Adds to `sums` the numbers that have these `remainders`, which are overwritten with their digits.
    #[inline(always)]
    fn add_from_remainders<S: Simd>(&self, simd: S, remainders: &mut [Aligned<u32>], sums: &mut [u32]) {
        let lanes = S::u32s::LEN;
        let prime = S::u32s::splat(simd, self.prime);
        for (index, digit) in self.digits.iter().enumerate() {
            let (earlier_digits, rest) = remainders.split_at_mut(index);
            let values = &mut rest[0];
            let own_prime = S::u32s::splat(simd, digit.transform.prime);

            // Take off each earlier digit, and divide by its prime. What is left is this digit.
            for (earlier, inverse) in earlier_digits.iter().zip(&digit.inverses) {
                for (value, earlier) in values.chunks_exact_mut(lanes).zip(earlier.chunks_exact(lanes)) {
                    // Adding the prime twice keeps the difference from going below zero.
                    let raised = S::u32s::from_slice(simd, value) + own_prime + own_prime;
                    let difference = raised - S::u32s::from_slice(simd, earlier);
                    inverse.splat(simd).times(difference, own_prime).store_slice(value);
                }
            }

            // Keep the digit for the later ones, and add it to the sums with its weight.
            for (value, sum) in values.chunks_exact_mut(lanes).zip(sums.chunks_exact_mut(lanes)) {
                let found = reduced::<S>(S::u32s::from_slice(simd, value), own_prime);
                found.store_slice(value);
                let term = reduced::<S>(digit.weight.splat(simd).times(found, prime), prime);
                reduced::<S>(S::u32s::from_slice(simd, sum) + term, prime).store_slice(sum);
            }
        }
    }
}

/// Adds `terms` to the first of `sums`. All are below the prime.
#[inline(always)]
pub(super) fn add(sums: &mut [u32], terms: impl Iterator<Item = u32>, prime: u32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        let total = *sum + term;
        *sum = total.min(total.wrapping_sub(prime));
    }
}
