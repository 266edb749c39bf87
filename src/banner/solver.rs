//! The banner game's questions, each answered by the cheapest means that settles it.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::book::{Book, Span};
use super::{Lifetime, Outcome, Partial, Placement, Player, SolveError, Strip, Threshold, nim};
use crate::{Budget, Limit};

/// The search takes positions with room for up to this many banners.
pub const MAX_SEARCH_MOVES: u64 = 1_000;
/// For N above 2, nim-values are computed for runs of up to this many cells, and for longer runs
/// with room for up to [`MAX_SEARCH_MOVES`] banners.
pub const MAX_NIM_CELLS: u64 = 1_000_000;

/// Solves banner games. It keeps its tables between calls, so use one solver for many cases.
///
/// Cost follows the number of moves, not of cells. A case that the fewest and most possible moves
/// decide takes linear time. Otherwise the tables are quadratic in the longest run, and the search
/// is exponential in the game's length: microseconds at 20 moves, seconds from about 100.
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
    /// By scaled width.
    books: BTreeMap<u64, Book>,
}

/// A position with as few cells as its game needs.
struct Scaled {
    width: u64,
    runs: SmallVec<[usize; 8]>,
    longest: usize,
}

impl Solver {
    /// A solver with empty tables.
    pub fn new() -> Self {
        Self::default()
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
        self.nim_sum(strip, placement.width(), longest, span, budget)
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
        let width = placement.width();
        let parity = u128::from(self.nim_sum(strip, width, longest, span, budget)? != 0);
        span =
            Span { low: span.low + ((span.low ^ parity) & 1), high: span.high - ((span.high ^ parity) & 1) };
        if span.settles(horizon) {
            return Ok(span);
        }
        let narrowed = if longest / width > MAX_SEARCH_MOVES {
            Err(Limit::Length)
        } else {
            let scaled = scale(strip.runs(), width, longest);
            let mut narrow = |solver: &mut Self| {
                let (book, memory) = solver.book(&scaled, budget)?;
                book.narrow(&scaled.runs, &mut span, horizon, memory, budget)
            };
            // What earlier cases have left in the tables must not crowd this one out.
            narrow(self).or_else(|limit| {
                if limit == Limit::Memory {
                    self.books.clear();
                    narrow(self)
                } else {
                    Err(limit)
                }
            })
        };
        narrowed.map_err(|limit| unfinished(limit, Some(Player::of_move(parity)), span))?;
        Ok(span)
    }

    fn nim_sum(
        &mut self,
        strip: &Strip,
        width: u64,
        longest: u64,
        span: Span,
        budget: &Budget,
    ) -> Result<u16, SolveError> {
        let scaled = if width == 2 {
            scale(strip.runs().map(nim::within_period), width, longest)
        } else if longest <= MAX_NIM_CELLS || longest / width <= MAX_SEARCH_MOVES {
            scale(strip.runs(), width, longest)
        } else {
            return Err(SolveError::RunTooLong(longest));
        };
        let (book, _) = self.book(&scaled, budget).map_err(|limit| unfinished(limit, None, span))?;
        Ok(scaled.runs.iter().fold(0, |sum, &run| sum ^ book.nims[run]))
    }

    /// The book for a position, with its nim-values, and how much memory the other books leave it.
    fn book(&mut self, scaled: &Scaled, budget: &Budget) -> Result<(&mut Book, usize), Limit> {
        let others = self.books.iter().filter(|&(&width, _)| width != scaled.width);
        let mut others: usize = others.map(|(_, book)| book.bytes()).sum();
        if others > budget.memory / 2 {
            self.books.retain(|&width, _| width == scaled.width);
            others = 0;
        }
        let book = self.books.entry(scaled.width).or_insert_with(|| Book::new(scaled.width as usize));
        nim::extend(&mut book.nims, scaled.width as usize, scaled.longest, budget)?;
        Ok((book, budget.memory - others))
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

/// A run with room for q banners that lacks d cells for one more has a game tree that depends only
/// on q and min(d, q + 1), at every width above q. So a wide banner can be replaced by a narrow one.
/// Rounding the new width up to a power of two lets more cases share a book.
fn scale(runs: impl Iterator<Item = u64>, width: u64, longest: u64) -> Scaled {
    let narrow = width.min((longest / width + 1).next_power_of_two());
    let shrink = |run: u64| {
        let next = run / width + 1;
        next * narrow - (width - run % width).min(next)
    };
    let runs: SmallVec<_> = runs
        .filter(|&run| run >= width)
        .map(|run| if narrow < width { shrink(run) } else { run } as usize)
        .collect();
    Scaled { width: narrow, longest: runs.iter().copied().max().unwrap_or(0), runs }
}

fn unfinished(limit: Limit, winner: Option<Player>, span: Span) -> SolveError {
    SolveError::Unfinished(Partial { limit, winner, at_least: span.low, at_most: span.high })
}
