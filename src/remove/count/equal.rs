//! The fillings in which the last move decides, because the counts of `o` and `x` are equal or one apart.
//!
//! Their result depends only on the *lead*, which is the number of opening `o`, and the *tail*, which
//! is the number of closing `x`. Once both are fixed, the holes in between are one binomial.
//!
//! ```text
//! o o o  x  ? o ? x ? ?  x x x
//! lead      middle       tail
//! ```

use std::ops::Range;

use super::binomial::Binomial;
use crate::remove::Pattern;

/// Binomials that add up to the fillings with equal counts that Ciel wins with at least `r` ≥ 1 left.
///
/// She wins if the tail is at least as long as the lead, and then keeps one more than the tail.
pub(super) fn wins(pattern: &Pattern, r: usize) -> impl Iterator<Item = Binomial> {
    let half = pattern.cells.len() / 2;
    let min_tail = r - 1;
    // With a tail of half the cells, nobody could move and the game would be drawn.
    let max_tail = pattern.longest_tail.min(half - 1);
    let can_win = pattern.cells.len().is_multiple_of(2) && min_tail <= max_tail;
    let max_lead = if can_win { pattern.longest_lead.min(max_tail) } else { 0 };
    let mut middle = Middle::new(pattern, half);
    (1..max_lead + 1).filter_map(move |lead| middle.fillings(lead, lead.max(min_tail)))
}

/// The cells between the lead and the tail. It narrows as they grow, so each cell is read once.
pub(super) struct Middle<'a> {
    cells: &'a [u8],
    /// How many `o` a whole filling must have.
    total_os: usize,
    span: Range<usize>,
    /// The holes in `span`.
    holes: usize,
    /// The pattern's own `o` from the start of `span` on.
    os: usize,
    /// Whether the tail has reached an `o` of the pattern, which no filling can make an `x`.
    tail_has_an_o: bool,
}

impl<'a> Middle<'a> {
    /// For the fillings that have exactly `total_os` letters `o`.
    pub(super) fn new(pattern: &'a Pattern, total_os: usize) -> Self {
        Self {
            cells: &pattern.cells,
            total_os,
            span: 0..pattern.cells.len(),
            holes: pattern.holes,
            os: pattern.os,
            tail_has_an_o: false,
        }
    }

    /// How many fillings have exactly `lead` opening `o` and at least `tail` closing `x`, or `None` if
    /// no filling does.
    ///
    /// The first `lead` cells must hold no `x`, `lead + tail` must be less than the length, and
    /// neither may shrink from one call to the next.
    pub(super) fn fillings(&mut self, lead: usize, tail: usize) -> Option<Binomial> {
        self.narrow_to(lead + 1..self.cells.len() - tail);
        // The cell after the lead must be an `x`.
        if self.tail_has_an_o || self.cells[lead] == b'o' {
            return None;
        }
        let missing_os = self.total_os.checked_sub(lead + self.os)?;
        if missing_os > self.holes {
            return None;
        }
        Some(Binomial { n: self.holes, k: missing_os })
    }

    #[inline]
    fn narrow_to(&mut self, span: Range<usize>) {
        for &cell in &self.cells[self.span.start..span.start] {
            self.holes -= usize::from(cell == b'?');
            self.os -= usize::from(cell == b'o');
        }
        for &cell in &self.cells[span.end..self.span.end] {
            self.holes -= usize::from(cell == b'?');
            self.tail_has_an_o |= cell == b'o';
        }
        self.span = span;
    }
}
