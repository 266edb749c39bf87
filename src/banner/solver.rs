//! The banner game's questions, each answered by the cheapest means that settles it.

use std::collections::BTreeMap;
use std::fmt;

use super::nim::{self, MAX_NIM_CELLS};
use super::search::{Book, MAX_BOUNDED_CELLS, MAX_SEARCH_MOVES, Switches, waste_at_width_2};
use super::span::{Parity, Span};
use super::{Lifetime, Outcome, Partial, Placement, Player, SolveError, Strip, Threshold};
use crate::{Budget, Limit};

/// Solves banner games. It keeps its tables between calls, so use one solver for many cases.
///
/// Cost follows the number of moves, not of cells. A case that the fewest and most possible moves
/// decide takes linear time. Otherwise the tables are quadratic in the longest run, and the search
/// is exponential in the game's length: microseconds at 20 moves, seconds from about 130.
///
/// ```
/// use stripwise::Budget;
/// use stripwise::banner::{Placement, Player, Solver, Strip, Threshold};
///
/// let (strip, placement) = (Strip::from_runs(vec![200])?, Placement::new(3)?);
/// let threshold = Solver::new().threshold(&strip, placement, &Budget::new())?;
/// assert_eq!(threshold, Some(Threshold { winner: Player::Tina, moves: 61 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    /// By narrowed width.
    books: BTreeMap<u64, Book>,
    switches: Switches,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes: usize = self.books.values().map(Book::bytes).sum();
        f.debug_struct("Solver").field("bytes", &bytes).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with empty tables.
    pub fn new() -> Self {
        Self::default()
    }

    #[cfg(test)]
    pub(super) fn with_switches(switches: Switches) -> Self {
        Self { books: BTreeMap::new(), switches }
    }

    /// The result of best play.
    pub fn solve(
        &mut self,
        strip: &Strip,
        placement: Placement,
        lifetime: Lifetime,
        budget: &Budget,
    ) -> Result<Outcome, SolveError> {
        Ok(self
            .winner_within(strip, placement, lifetime.horizon(), budget)?
            .map_or(Outcome::Tie, Outcome::Win))
    }

    /// Who wins from which X on, or `None` if there is no first move.
    pub fn threshold(
        &mut self,
        strip: &Strip,
        placement: Placement,
        budget: &Budget,
    ) -> Result<Option<Threshold>, SolveError> {
        Ok(Threshold::of(self.span(strip, placement, None, budget)?.high))
    }

    /// The strip's nim-value with permanent banners. Quadratic in the longest run for N above 2.
    pub fn nim_value(
        &mut self,
        strip: &Strip,
        placement: Placement,
        budget: &Budget,
    ) -> Result<u16, SolveError> {
        let (span, longest) = measure(strip, placement);
        if placement.width() == 1 || placement.fit() == super::Fit::Exact || longest < placement.width() {
            return Ok((span.high % 2) as u16);
        }
        self.nim_sum(strip, placement, longest, span, budget)
    }

    /// Who makes the last move, if the threshold is from 1 to `horizon`.
    pub(super) fn winner_within(
        &mut self,
        strip: &Strip,
        placement: Placement,
        horizon: u128,
        budget: &Budget,
    ) -> Result<Option<Player>, SolveError> {
        let moves = self.span(strip, placement, Some(horizon), budget)?.high;
        Ok((1..=horizon).contains(&moves).then(|| Player::of_move(moves)))
    }

    /// Bounds that settle the question. Unless they exceed `horizon`, they have the right parity.
    fn span(
        &mut self,
        strip: &Strip,
        placement: Placement,
        horizon: Option<u128>,
        budget: &Budget,
    ) -> Result<Span, SolveError> {
        let (mut span, longest) = measure(strip, placement);
        if span.low == span.high || horizon.is_some_and(|horizon| horizon < span.low) {
            return Ok(span);
        }
        let parity = u128::from(self.nim_sum(strip, placement, longest, span, budget)? != 0);
        let room = span.high;
        span = Span { low: span.low.up_to_parity_of(parity), high: room.down_to_parity_of(parity) };
        if placement.width() == 2 {
            let (least, most) = waste_at_width_2(strip.runs());
            span.at_least(room.saturating_sub(most));
            span.at_most(room - least);
        }
        if span.settles(horizon) {
            return Ok(span);
        }
        let narrowed = if longest / placement.width() > MAX_SEARCH_MOVES && longest > MAX_BOUNDED_CELLS as u64
        {
            Err(Limit::Length)
        } else {
            self.with_book(placement, longest, budget, |book, twin, memory| {
                book.narrow(strip.runs().map(twin), twin(longest), &mut span, horizon, memory, budget)
            })
        };
        narrowed.map_err(|limit| unfinished(limit, Some(Player::of_move(parity)), span))?;
        Ok(span)
    }

    fn nim_sum(
        &mut self,
        strip: &Strip,
        placement: Placement,
        longest: u64,
        span: Span,
        budget: &Budget,
    ) -> Result<u16, SolveError> {
        let width = placement.width();
        if width > 2 && longest > MAX_NIM_CELLS && longest / width > MAX_SEARCH_MOVES {
            return Err(SolveError::RunTooLong(longest));
        }
        let (runs, longest) = match width {
            2 => (nim::within_period as fn(u64) -> u64, longest.min(nim::LONGEST_WITHIN_PERIOD)),
            _ => (std::convert::identity as _, longest),
        };
        self.with_book(placement, longest, budget, |book, twin, _| {
            Ok(strip.runs().fold(0, |sum, run| sum ^ book.nims[twin(runs(run))]))
        })
        .map_err(|limit| unfinished(limit, None, span))
    }

    /// Gives `work` the book for runs of up to `longest` cells with their nim-values, a function
    /// from a run to its twin at the book's width, and the memory that the other books leave.
    fn with_book<T>(
        &mut self,
        placement: Placement,
        longest: u64,
        budget: &Budget,
        mut work: impl FnMut(&mut Book, &dyn Fn(u64) -> usize, usize) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        // Any width above the longest run's room will do. Powers of two let more cases share a book.
        let width = placement.width().min((longest / placement.width() + 1).next_power_of_two());
        let twin =
            |run| if width < placement.width() { placement.narrowed(run, width) } else { run } as usize;
        let mut attempt = |books: &mut BTreeMap<u64, Book>| {
            let others = books.iter().filter(|&(&other, _)| other != width);
            let mut others: usize = others.map(|(_, book)| book.bytes()).sum();
            if others > budget.memory / 2 {
                books.retain(|&other, _| other == width);
                others = 0;
            }
            let book = books.entry(width).or_insert_with(|| Book::new(width as usize, self.switches));
            book.extend_nims(twin(longest), budget.memory - others, budget)?;
            work(book, &twin, budget.memory - others)
        };
        match attempt(&mut self.books) {
            // What earlier cases have left in the tables must not crowd this one out.
            Err(Limit::Memory) => {
                self.books.clear();
                attempt(&mut self.books)
            }
            result => result,
        }
    }
}

/// Bounds on the threshold that need no tables, and the longest run.
pub(super) fn measure(strip: &Strip, placement: Placement) -> (Span, u64) {
    let (mut fewest, mut stalled, mut most, mut longest) = (0, 0, 0, 0);
    for run in strip.runs() {
        let (least, room) = placement.moves_in(run);
        fewest += u128::from(least);
        // The loser can hold the waste to about a quarter of the room.
        stalled += u128::from(room - (room + 2) / 4);
        most += u128::from(room);
        longest = run.max(longest);
    }
    (Span { low: fewest.max(stalled), high: most }, longest)
}

fn unfinished(limit: Limit, winner: Option<Player>, span: Span) -> SolveError {
    SolveError::Unfinished(Partial { limit, winner, at_least: span.low, at_most: span.high })
}
