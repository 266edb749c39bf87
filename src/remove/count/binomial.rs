//! Binomial coefficients: tables up to one machine word, and a cursor beyond.

use super::number::{Arithmetic, Ratio};
use crate::{Budget, Limit};

/// The largest n for which every sum of C(n, k) fits in a `u64`.
pub(super) const WORD_ROWS: usize = 63;
/// A cursor scales its number this often between checks of the budget.
const SCALINGS_PER_CHECK: usize = 256;

type Triangle = [[u64; WORD_ROWS + 2]; WORD_ROWS + 1];

/// `CHOOSE[n][k]` is C(n, k).
pub(super) static CHOOSE: Triangle = triangle(1);
/// `AT_LEAST[n][k]` is C(n, k) + C(n, k + 1) + … + C(n, n).
pub(super) static AT_LEAST: Triangle = triangle(2);

/// Pascal's rule, from a first column that holds the powers of `base`.
const fn triangle(base: u64) -> Triangle {
    let mut rows = [[0; WORD_ROWS + 2]; WORD_ROWS + 1];
    let mut n = 0;
    while n <= WORD_ROWS {
        rows[n][0] = base.pow(n as u32);
        let mut k = 1;
        while k <= n {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
}

/// C(n, k) for some k ≤ n, not yet worked out.
#[derive(Clone, Copy)]
pub(super) struct Binomial {
    pub n: usize,
    pub k: usize,
}

impl Binomial {
    /// Its value, for n up to [`WORD_ROWS`].
    pub(super) fn in_word(self) -> u64 {
        CHOOSE[self.n][self.k]
    }
}

/// Works out each binomial from the one before, which is cheap if they are near each other.
///
/// C(n, k) is the number of ways to arrange k of one letter and n − k of another. Adding or removing
/// one letter multiplies that by a ratio of small numbers.
pub(super) struct Cursor<'a, A: Arithmetic> {
    arithmetic: A,
    budget: &'a Budget,
    /// How many there are of each letter: k and n − k.
    letters: [u64; 2],
    ways: A::Number,
    /// How often `ways` has been scaled.
    scalings: usize,
}

impl<'a, A: Arithmetic> Cursor<'a, A> {
    /// Starts at C(0, 0).
    pub(super) fn new(arithmetic: A, budget: &'a Budget) -> Self {
        Self { arithmetic, budget, letters: [0, 0], ways: arithmetic.power_of_two(0), scalings: 0 }
    }

    /// Moves to a binomial, and gives its value.
    pub(super) fn move_to(&mut self, Binomial { n, k }: Binomial) -> Result<&A::Number, Limit> {
        // Scaling a long number is slow, so the ratios are gathered for as long as they fit in words.
        let mut gathered = Ratio::ONE;
        for (letter, goal) in [k as u64, (n - k) as u64].into_iter().enumerate() {
            while self.letters[letter] != goal {
                let ratio = self.step_towards(letter, goal);
                if let Some(product) = gathered.checked_mul(ratio) {
                    gathered = product;
                } else {
                    self.scale(gathered)?;
                    gathered = ratio;
                }
            }
        }
        self.scale(gathered)?;
        Ok(&self.ways)
    }

    #[inline(always)]
    fn scale(&mut self, ratio: Ratio) -> Result<(), Limit> {
        self.arithmetic.scale(&mut self.ways, ratio);
        self.scalings += 1;
        if self.scalings.is_multiple_of(SCALINGS_PER_CHECK) {
            self.budget.check()?;
        }
        Ok(())
    }

    /// Adds or removes one of a letter, and gives the ratio by which that changes the binomial.
    #[inline(always)]
    fn step_towards(&mut self, letter: usize, goal: u64) -> Ratio {
        let own = self.letters[letter];
        let all = self.letters[0] + self.letters[1];
        if own < goal {
            self.letters[letter] = own + 1;
            Ratio { numerator: all + 1, denominator: own + 1 }
        } else {
            self.letters[letter] = own - 1;
            Ratio { numerator: own, denominator: all }
        }
    }
}

/// The sum of `terms`, each of which is near the one before.
pub(super) fn sum<A: Arithmetic>(
    arithmetic: A,
    terms: impl Iterator<Item = Binomial>,
    budget: &Budget,
) -> Result<A::Number, Limit> {
    let mut cursor = Cursor::new(arithmetic, budget);
    let mut sum = arithmetic.zero();
    for term in terms {
        sum += cursor.move_to(term)?;
    }
    Ok(sum)
}

/// C(n, k) + C(n, k + 1) + … + C(n, n), for n ≥ 1.
pub(super) fn at_least<A: Arithmetic>(
    arithmetic: A,
    n: usize,
    k: usize,
    budget: &Budget,
) -> Result<A::Number, Limit> {
    if k > n {
        return Ok(arithmetic.zero());
    }
    let mut total = arithmetic.power_of_two(n);
    if 2 * k <= n {
        // The terms before k mirror those from n + 1 − k on.
        total -= &at_least(arithmetic, n, n + 1 - k, budget)?;
        return Ok(total);
    }
    // The row is symmetric, so the terms past its middle are half of all but the middle one.
    if n.is_multiple_of(2) {
        total -= Cursor::new(arithmetic, budget).move_to(Binomial { n, k: n / 2 })?;
    }
    arithmetic.scale(&mut total, Ratio::HALF);
    let before_k = (n / 2 + 1..k).map(|k| Binomial { n, k });
    total -= &sum(arithmetic, before_k, budget)?;
    Ok(total)
}
