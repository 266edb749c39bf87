//! Finds a number from its residues, by the Chinese remainder theorem.
//!
//! The number is a sum with a term for each prime: a small multiple of the product of all the others.
//! Long products are slow, so the terms are first added up in batches that fit in two words.

use super::modulus::inverse;
use crate::remove::Count;
use crate::{Budget, Limit};

/// The product of so many primes fits in a `u128`, with bits to spare.
const BATCH_PRIMES: usize = 4;

/// What it takes to undo residues modulo some different primes, each below 2^30.
pub(super) struct Basis {
    /// The product of the primes.
    product: Count,
    batches: Vec<Batch>,
}

/// Up to [`BATCH_PRIMES`] primes.
struct Batch {
    terms: Vec<Term>,
    /// The product of the primes of all the other batches.
    others: Count,
}

struct Term {
    prime: u64,
    /// One over the product of all the other primes, modulo this one.
    inverse: u64,
    /// The product of the other primes of the batch.
    others: u128,
}

impl Basis {
    /// The memory that it takes for so many primes. Each batch has a number that is as long as all of them.
    pub(super) fn bytes(primes: usize) -> usize {
        primes.div_ceil(BATCH_PRIMES) * (primes * size_of::<u32>() + size_of::<Batch>())
    }

    pub(super) fn new(primes: &[u32], budget: &Budget) -> Result<Self, Limit> {
        let product: Count = primes.iter().map(|&prime| Count::from(prime)).product();
        let mut batches = Vec::new();
        for batch in primes.chunks(BATCH_PRIMES) {
            budget.check()?;
            let batch_product: u128 = batch.iter().map(|&prime| u128::from(prime)).product();
            let term = |&prime: &u32| Term {
                prime: prime.into(),
                inverse: inverse(&product / prime % prime, prime).into(),
                others: batch_product / u128::from(prime),
            };
            batches.push(Batch { terms: batch.iter().map(term).collect(), others: &product / batch_product });
        }
        Ok(Self { product, batches })
    }

    /// The number below the product of the primes that has these residues, in the primes' order.
    pub(super) fn number(&self, mut residues: impl Iterator<Item = u32>) -> Count {
        let mut sum = Count::ZERO;
        for batch in &self.batches {
            let mut batch_sum = 0;
            for (term, residue) in batch.terms.iter().zip(&mut residues) {
                let multiple = u64::from(residue) * term.inverse % term.prime;
                batch_sum += u128::from(multiple) * term.others;
            }
            sum += &batch.others * batch_sum;
        }
        sum % &self.product
    }
}
