//! The number of fillings for every result.
//!
//! A win is *narrow* if the last move decides it: Ciel's from equal counts, and Toastman's from one
//! ahead. Any other win is *wide*. "Tallies" in `docs/method-remove.md` has the mathematics.
//!
//! ```text
//! Pattern::tally
//! ├─ narrow_wins                  two binomials for each result
//! ├─ Pattern::wide_wins_in_words  up to 63 holes: differences of counts for neighbouring R
//! └─ meeting::wide_wins           more holes: two halves that meet in the middle,
//!    ├─ Peaks                     each counted by its highest surplus (peaks.rs, walk.rs),
//!    └─ Moduli                    modulo many small primes (primes.rs)
//! ```

mod meeting;
mod peaks;
mod primes;
mod walk;

use fearless_simd::Level;

use super::barrier::Barrier;
use super::binomial::{Cursor, WORD_ROWS};
use super::equal::Middle;
use super::number::Exact;
use crate::remove::{Count, Outcome, Pattern};
use crate::{Budget, Limit};

/// The longest pattern that [`Pattern::tally`] takes.
pub const MAX_TALLY_CELLS: usize = 5_000;

/// Why there is no tally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TallyError {
    /// The pattern has more than [`MAX_TALLY_CELLS`].
    #[error(
        "a tally takes at most {MAX_TALLY_CELLS} cells; a longer pattern can be counted for one R at a time"
    )]
    TooLong,
    /// The budget ran out.
    #[error(transparent)]
    Unfinished(#[from] Limit),
}

/// Each player's wins, by how many characters the winner keeps.
#[derive(Debug, PartialEq)]
struct Wins<T> {
    ciel: Vec<T>,
    toastman: Vec<T>,
}

impl Pattern {
    /// Each result that some filling gives, with its number of fillings, from Ciel's best result to
    /// Toastman's.
    ///
    /// With m holes this takes O(m³) additions for each of m / 26 primes: microseconds at 40 cells, and
    /// seconds at [`MAX_TALLY_CELLS`].
    ///
    /// ```
    /// use stripwise::Budget;
    /// use stripwise::remove::{Count, Outcome, Pattern};
    ///
    /// let tally = "o?x".parse::<Pattern>()?.tally(&Budget::new())?;
    /// assert_eq!(tally, [(Outcome::Ciel(2), Count::ONE), (Outcome::Toastman(2), Count::ONE)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(&self, budget: &Budget) -> Result<Vec<(Outcome, Count)>, TallyError> {
        let cells = self.cells.len();
        if cells > MAX_TALLY_CELLS {
            return Err(TallyError::TooLong);
        }
        budget.check()?;
        let mirror = self.mirrored();
        let Wins { mut ciel, mut toastman } = if self.holes <= WORD_ROWS {
            self.wide_wins_in_words(&mirror)
        } else {
            meeting::wide_wins(Level::new(), self, budget)?
        };
        ciel.resize(cells, Count::ZERO);
        toastman.resize(cells, Count::ZERO);
        if cells.is_multiple_of(2) {
            add_narrow_wins(&mirror, &mut ciel, budget)?;
        } else {
            add_narrow_wins(self, &mut toastman, budget)?;
        }

        let decided: Count = ciel.iter().chain(&toastman).sum();
        let mut tally = Vec::with_capacity(2 * cells + 1);
        for (left, count) in ciel.into_iter().enumerate().rev() {
            tally.push((Outcome::Ciel(left), count));
        }
        tally.push((Outcome::Draw, (Count::ONE << self.holes) - decided));
        for (left, count) in toastman.into_iter().enumerate() {
            tally.push((Outcome::Toastman(left), count));
        }
        tally.retain(|(_, count)| !count.is_zero());
        Ok(tally)
    }

    /// The wide wins for up to [`WORD_ROWS`] holes.
    fn wide_wins_in_words(&self, mirror: &Self) -> Wins<Count> {
        let cells = self.cells.len();
        let mut ciel = Vec::with_capacity(cells + 1);
        let mut toastman = Vec::with_capacity(cells + 1);
        for left in 0..=cells {
            ciel.push(self.majority_wins(left.max(1)).count_in_word(self));
            // In the mirror Toastman has the `o`. He moves second, so he keeps just his largest surplus.
            let barrier = Barrier { height: left, needs_an_x: false, min_os: cells.div_ceil(2) + 1 };
            toastman.push(barrier.count_in_word(mirror));
        }
        Wins { ciel: differences(&ciel), toastman: differences(&toastman) }
    }
}

/// The wins with exactly 0, 1, 2, … characters left, from those with at least so many.
fn differences(at_least: &[u64]) -> Vec<Count> {
    at_least.windows(2).map(|pair| Count::from(pair[0] - pair[1])).collect()
}

/// Adds the narrow wins of the player with the `x` to `wins`. That is Toastman if the length is odd.
/// If it is even, `pattern` is the mirror, and the wins are Ciel's.
///
/// The winner keeps one more than the lead. If the tail is longer than the lead, the game is drawn.
fn add_narrow_wins(pattern: &Pattern, wins: &mut [Count], budget: &Budget) -> Result<(), Limit> {
    let cells = pattern.cells.len();
    let os = cells / 2;
    let mut all = Middle::new(pattern, os);
    let mut all_cursor = Cursor::new(Exact, budget);
    let mut drawn = Middle::new(pattern, os);
    let mut drawn_cursor = Cursor::new(Exact, budget);
    // With every `o` in the lead nobody can move, which is a draw if the counts are equal.
    let max_lead = pattern.longest_lead.min((cells - 1) / 2);
    for lead in 1..=max_lead {
        if let Some(fillings) = all.fillings(lead, 0) {
            wins[lead + 1] += all_cursor.move_to(fillings)?;
        }
        if lead == os {
            // Nobody can move, and Toastman is ahead.
            break;
        }
        if let Some(fillings) = drawn.fillings(lead, lead + 1) {
            wins[lead + 1] -= drawn_cursor.move_to(fillings)?;
        }
    }
    Ok(())
}
