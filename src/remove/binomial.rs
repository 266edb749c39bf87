//! Binomial coefficients: tables up to one machine word, and a cursor beyond.

use super::Count;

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
pub(super) struct Cursor {
    letters: [u64; 2],
    ways: Count,
}

impl Cursor {
    pub(super) fn new() -> Self {
        Self { letters: [0, 0], ways: Count::ONE }
    }

    /// C(n, k) for k ≤ n, in one pass over the number for every few steps moved.
    pub(super) fn choose(&mut self, n: usize, k: usize) -> &Count {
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
                        self.scale(times, over);
                        (up, down)
                    }
                };
            }
        }
        self.scale(times, over);
        &self.ways
    }

    /// Exact, since the result is again a binomial coefficient.
    fn scale(&mut self, times: u64, over: u64) {
        self.ways *= times;
        self.ways /= over;
    }
}

/// C(n, k) + C(n, k + 1) + … + C(n, n), summed outwards from the middle of the row.
pub(super) fn at_least(n: usize, k: usize) -> Count {
    if k > n {
        return Count::ZERO;
    }
    if 2 * k <= n {
        return (Count::ONE << n) - at_least(n, n + 1 - k);
    }
    let mut cursor = Cursor::new();
    let mut half = Count::ONE << n;
    if n.is_multiple_of(2) {
        half -= cursor.choose(n, n / 2);
    }
    (n / 2 + 1..k).fold(half >> 1, |rest, below| rest - cursor.choose(n, below))
}
