//! The contest's task: how many fillings Ciel wins with enough characters left.

use std::ops::Range;

use super::barrier::Barrier;
use super::binomial::{CHOOSE, Cursor, WORD_ROWS};
use super::{Count, Pattern};
use crate::{Budget, Limit};

impl Pattern {
    /// The number of ways to fill in the `?` so that Ciel wins with at least `r` characters left.
    ///
    /// With m holes this takes O(m²) additions of m-bit numbers: a fraction of a microsecond at 40
    /// cells, and seconds at [`MAX_CELLS`](Self::MAX_CELLS).
    ///
    /// ```
    /// let pattern: stripwise::remove::Pattern = "ox?o?ox".parse()?;
    /// assert_eq!(pattern.count(3).to_string(), "3");
    /// # Ok::<(), stripwise::remove::FieldError>(())
    /// ```
    pub fn count(&self, r: u64) -> Count {
        const UNLIMITED: Budget = Budget::unlimited();
        self.count_within(r, &UNLIMITED).expect("an unlimited budget never runs out")
    }

    /// [`count`](Self::count), with the budget's threads and under its limits.
    pub fn count_within(&self, r: u64, budget: &Budget) -> Result<Count, Limit> {
        let cells = self.cells.len();
        if r >= cells as u64 {
            return Ok(Count::ZERO);
        }
        let height = (r as usize).saturating_sub(1);
        let majorities = Barrier { height, needs_an_x: true, os: cells / 2 + 1 }.count(self, budget)?;
        Ok(majorities + self.level_wins(height))
    }

    /// Fields with equal counts that Ciel wins, with at least `tail` closing `x`. She wins them if
    /// the game is not over and there are at least as many closing `x` as opening `o`.
    fn level_wins(&self, tail: usize) -> Count {
        let half = self.cells.len() / 2;
        if !self.cells.len().is_multiple_of(2) || tail >= half {
            return Count::ZERO;
        }
        let mut middle = Middle::new(self, half);
        let leads = (1..half).take_while(|&lead| self.cells[lead - 1] != b'x');
        let terms = leads.filter_map(|lead| middle.between(lead, lead.max(tail)));
        if self.holes <= WORD_ROWS {
            return terms.map(|(n, k)| CHOOSE[n][k]).sum::<u64>().into();
        }
        let mut cursor = Cursor::new();
        terms.fold(Count::ZERO, |sum, (n, k)| sum + cursor.choose(n, k))
    }
}

/// What lies between the opening `o` and the closing `x` of the fillings with a given number of `o`.
pub(super) struct Middle<'a> {
    cells: &'a [u8],
    span: Range<usize>,
    holes: usize,
    /// How many of the holes in `span` must become `o`, before counting the opening.
    wanted: isize,
    /// Whether a fixed `o` has been passed at the right end.
    spoilt: bool,
}

impl<'a> Middle<'a> {
    pub(super) fn new(pattern: &'a Pattern, os: usize) -> Self {
        let (cells, wanted) = (&pattern.cells, os as isize - pattern.os as isize);
        Self { cells, span: 0..cells.len(), holes: pattern.holes, wanted, spoilt: false }
    }

    /// The (n, k) for which C(n, k) fillings have exactly `lead` opening `o` and at least `tail`
    /// closing `x`, or `None` if no filling does.
    ///
    /// The first `lead` cells must hold no `x`, `lead + tail` must be less than the length, and
    /// neither may shrink from one call to the next.
    pub(super) fn between(&mut self, lead: usize, tail: usize) -> Option<(usize, usize)> {
        for &cell in &self.cells[self.span.start..=lead] {
            self.holes -= usize::from(cell == b'?');
            self.wanted += isize::from(cell == b'o');
        }
        for &cell in &self.cells[self.cells.len() - tail..self.span.end] {
            self.holes -= usize::from(cell == b'?');
            self.spoilt |= cell == b'o';
        }
        self.span = lead + 1..self.cells.len() - tail;
        let k = usize::try_from(self.wanted - lead as isize).ok()?;
        (!self.spoilt && self.cells[lead] != b'o' && k <= self.holes).then_some((self.holes, k))
    }
}
