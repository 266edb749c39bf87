//! Binomial coefficients: tables up to one machine word, and a cursor beyond.

use super::number::Arithmetic;
use crate::{Budget, Limit};

/// The largest n for which every sum of C(n, k) fits in a `u64`.
pub(super) const WORD_ROWS: usize = 63;

type Triangle = [[u64; WORD_ROWS + 2]; WORD_ROWS + 1];

/// `CHOOSE[n][k]` is C(n, k).
pub(super) static CHOOSE: Triangle = triangle(false);
/// `AT_LEAST[n][k]` is C(n, k) + C(n, k + 1) + … + C(n, n).
pub(super) static AT_LEAST: Triangle = triangle(true);

const fn triangle(summed: bool) -> Triangle {
    let mut rows = [[0; WORD_ROWS + 2]; WORD_ROWS + 1];
    let mut n = 0;
    while n <= WORD_ROWS {
        rows[n][0] = if summed { 1 << n } else { 1 };
        let mut k = 1;
        while k <= n {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
}

/// The number of ways to arrange some `o` and some `x`. Moving it to nearby numbers is cheap.
pub(super) struct Cursor<A: Arithmetic> {
    arithmetic: A,
    letters: [u64; 2],
    ways: A::Number,
}

impl<A: Arithmetic> Cursor<A> {
    pub(super) fn new(arithmetic: A) -> Self {
        Self { arithmetic, letters: [0, 0], ways: arithmetic.power_of_two(0) }
    }

    /// C(n, k) for k ≤ n, in one pass over the number for every few steps moved.
    pub(super) fn choose(&mut self, n: usize, k: usize) -> &A::Number {
        let (mut times, mut over) = (1u64, 1u64);
        for (side, goal) in [k as u64, (n - k) as u64].into_iter().enumerate() {
            while self.letters[side] != goal {
                let (own, all) = (self.letters[side], self.letters[0] + self.letters[1]);
                let (step, up, down) =
                    if own < goal { (own + 1, all + 1, own + 1) } else { (own - 1, own, all) };
                self.letters[side] = step;
                (times, over) = match (times.checked_mul(up), over.checked_mul(down)) {
                    (Some(times), Some(over)) => (times, over),
                    _ => {
                        self.arithmetic.scale(&mut self.ways, times, over);
                        (up, down)
                    }
                };
            }
        }
        self.arithmetic.scale(&mut self.ways, times, over);
        &self.ways
    }
}

/// The sum of C(n, k) over `terms`, each of which is near the one before.
pub(super) fn sum<A: Arithmetic>(
    arithmetic: A,
    terms: impl Iterator<Item = (usize, usize)>,
    budget: &Budget,
) -> Result<A::Number, Limit> {
    let (mut cursor, mut sum) = (Cursor::new(arithmetic), arithmetic.zero());
    for (done, (n, k)) in (1usize..).zip(terms) {
        sum += cursor.choose(n, k);
        if done.is_multiple_of(256) {
            budget.check()?;
        }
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
        total -= &at_least(arithmetic, n, n + 1 - k, budget)?;
        return Ok(total);
    }
    // The row is symmetric, so the sum is known from its middle on.
    if n.is_multiple_of(2) {
        total -= Cursor::new(arithmetic).choose(n, n / 2);
    }
    arithmetic.scale(&mut total, 1, 2);
    total -= &sum(arithmetic, (n / 2 + 1..k).map(|below| (n, below)), budget)?;
    Ok(total)
}
