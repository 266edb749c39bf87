//! The number of fillings for every result.

use super::barrier::Barrier;
use super::binomial::{Cursor, WORD_ROWS};
use super::equal::Middle;
use super::exact;
use super::number::Exact;
use crate::remove::{Count, Outcome, Pattern};
use crate::{Budget, Limit, Progress};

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

/// The fillings in which the winner keeps at least some number of characters.
struct AtLeast {
    /// All such wins of Ciel's.
    ciel: Count,
    /// Those of Toastman's in which he starts with at least two more characters than she does.
    toastman: Count,
}

impl Pattern {
    /// Each result that some filling gives, with its number of fillings, from Ciel's best result to
    /// Toastman's. Costs two [`count`](Self::count)s a cell.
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
        let at_least = self.wins_with_at_least(budget)?;
        let mut tally = Vec::new();
        for left in (1..cells).rev() {
            tally.push((Outcome::Ciel(left), &at_least[left].ciel - &at_least[left + 1].ciel));
        }
        let mut toastman = self.narrow_wins_of_toastman();
        for left in 1..cells {
            toastman[left] += &at_least[left].toastman - &at_least[left + 1].toastman;
        }

        let decided: Count = tally.iter().map(|(_, count)| count).chain(&toastman).sum();
        tally.push((Outcome::Draw, (Count::ONE << self.holes) - decided));
        for (left, count) in toastman.into_iter().enumerate() {
            tally.push((Outcome::Toastman(left), count));
        }
        tally.retain(|(_, count)| !count.is_zero());
        Ok(tally)
    }

    /// The wins with at least 0, 1, 2, … characters left, up to the pattern's length.
    fn wins_with_at_least(&self, budget: &Budget) -> Result<Vec<AtLeast>, Limit> {
        let cells = self.cells.len();
        // Four numbers a cell are held at the end, each with its place in a few lists.
        let shared_bytes = 4 * (cells + 1) * (self.holes / 7 + 160);
        let bytes_per_thread = exact::most_memory(self.holes);
        let wanted_threads = if self.holes <= WORD_ROWS { 1 } else { budget.threads };
        let threads = budget.threads_that_fit(wanted_threads, shared_bytes, bytes_per_thread)?;
        let budget = budget.clone().threads(threads);
        let one_thread = budget.quiet();

        let mirror = self.mirrored();
        budget.map(cells + 1, |left| {
            budget.report(Progress::Steps(left, cells));
            // In the mirror Toastman has the `o`. He moves second, so he keeps just his largest surplus.
            let barrier = Barrier { height: left, needs_an_x: false, min_os: cells.div_ceil(2) + 1 };
            let toastman = if self.holes <= WORD_ROWS {
                barrier.count_in_word(&mirror).into()
            } else {
                barrier.count(Exact, &mirror, &one_thread)?
            };
            let ciel = self.count_within(left as u64, &one_thread)?;
            Ok(AtLeast { ciel, toastman })
        })
    }

    /// Toastman's wins with one `x` more than there are `o`, by how many he keeps.
    ///
    /// He keeps one more than the lead. He wins unless there is a move to make and the tail is longer
    /// than the lead, which is a draw.
    fn narrow_wins_of_toastman(&self) -> Vec<Count> {
        let cells = self.cells.len();
        let mut wins = vec![Count::ZERO; cells];
        if cells.is_multiple_of(2) {
            return wins;
        }
        let os = cells / 2;
        let mut all = Middle::new(self, os);
        let mut all_cursor = Cursor::new(Exact);
        let mut drawn = Middle::new(self, os);
        let mut drawn_cursor = Cursor::new(Exact);
        for lead in 1..=os.min(self.longest_lead) {
            if let Some(fillings) = all.fillings(lead, 0) {
                wins[lead + 1] += all_cursor.move_to(fillings);
            }
            if lead == os {
                // Every `o` is in the lead, so nobody can move.
                break;
            }
            if let Some(fillings) = drawn.fillings(lead, lead + 1) {
                wins[lead + 1] -= drawn_cursor.move_to(fillings);
            }
        }
        wins
    }
}
