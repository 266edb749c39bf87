//! The number of fillings for every result.

use super::Middle;
use super::barrier::Barrier;
use super::binomial::{Cursor, WORD_ROWS};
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
        // Toastman's clear wins are Ciel's barrier seen in the mirror, without the first move.
        let mirror = self.mirrored();
        // Four numbers a cell are held at the end, each with its place in a few lists.
        let held = 4 * (cells + 1) * (self.holes / 7 + 160);
        let each = exact::most_memory(self.holes);
        let wanted = if self.holes <= WORD_ROWS { 1 } else { usize::MAX };
        let budget = &budget.clone().threads(budget.threads_that_fit(wanted, held, each)?);
        let quiet = budget.quiet();
        let at_least = budget.map(cells + 1, |left| {
            budget.report(Progress::Steps(left, cells));
            let clear = Barrier { height: left, needs_an_x: false, os: cells.div_ceil(2) + 1 };
            let toastman = match self.holes {
                ..=WORD_ROWS => clear.count_in_word(&mirror).into(),
                _ => clear.count(Exact, &mirror, &quiet)?,
            };
            Ok((self.count_within(left as u64, &quiet)?, toastman))
        })?;

        let mut toastman = self.narrow_defeats();
        let mut tally = Vec::new();
        for left in (1..cells).rev() {
            tally.push((Outcome::Ciel(left), &at_least[left].0 - &at_least[left + 1].0));
            toastman[left] += &at_least[left].1 - &at_least[left + 1].1;
        }
        let decided: Count = tally.iter().map(|(_, count)| count).chain(&toastman).sum();
        tally.push((Outcome::Draw, (Count::ONE << self.holes) - decided));
        tally.extend(toastman.into_iter().enumerate().map(|(left, count)| (Outcome::Toastman(left), count)));
        tally.retain(|(_, count)| !count.is_zero());
        Ok(tally)
    }

    /// Toastman's wins with one `x` more than there are `o`, by how many he keeps. He wins if the
    /// game is over or there are at least as many opening `o` as closing `x`.
    fn narrow_defeats(&self) -> Vec<Count> {
        let (cells, os) = (self.cells.len(), self.cells.len() / 2);
        let mut wins = vec![Count::ZERO; cells];
        if cells.is_multiple_of(2) {
            return wins;
        }
        let (mut all, mut drawn) = (Middle::new(self, os), Middle::new(self, os));
        let (mut plus, mut minus) = (Cursor::new(Exact), Cursor::new(Exact));
        for lead in 1..=os.min(self.opening) {
            if let Some((n, k)) = all.between(lead, 0) {
                wins[lead + 1] += plus.choose(n, k);
            }
            if lead < os
                && let Some((n, k)) = drawn.between(lead, lead + 1)
            {
                wins[lead + 1] -= minus.choose(n, k);
            }
        }
        wins
    }
}
