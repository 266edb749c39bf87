//! The banner game's questions, each answered by the cheapest means that settles it.

use std::collections::BTreeMap;
use std::fmt;

use super::nim::{self, MAX_NIM_CELLS};
use super::search::{Config, Engine, MAX_BOUNDED_CELLS, MAX_SEARCH_MOVES, waste_at_width_2};
use super::span::{Parity, Query, Span};
use super::{Fit, Lifetime, Outcome, Partial, Placement, Player, SolveError, Strip, Threshold};
use crate::{Budget, Limit};

/// Solves banner games. It keeps its tables between calls, so use one solver for many cases.
///
/// Cost follows the number of moves, not of cells. A case that the fewest and most possible moves
/// decide takes linear time. Otherwise the tables are quadratic in the longest run, and the search
/// is exponential in the game's length: microseconds at 20 moves, seconds from about 150.
///
/// ```
/// use stripwise::Budget;
/// use stripwise::banner::{Placement, Player, Solver, Strip, Threshold};
///
/// let strip = Strip::from_runs(vec![200])?;
/// let placement = Placement::new(3)?;
/// let threshold = Solver::new().threshold(&strip, placement, &Budget::new())?;
/// assert_eq!(threshold, Some(Threshold { winner: Player::Tina, moves: 61 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    /// By the width that their [`Twins`] are played at.
    engines: BTreeMap<u64, Engine>,
    /// What the engines take in all. To add it up for each case would slow small cases down.
    bytes: usize,
    config: Config,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with empty tables.
    pub fn new() -> Self {
        Self::default()
    }

    #[cfg(test)]
    pub(super) fn with_config(config: Config) -> Self {
        Self { config, ..Self::default() }
    }

    #[cfg(test)]
    pub(super) fn engine(&self, width: u64) -> &Engine {
        &self.engines[&width]
    }

    /// The result of best play.
    pub fn solve(
        &mut self,
        strip: &Strip,
        placement: Placement,
        lifetime: Lifetime,
        budget: &Budget,
    ) -> Result<Outcome, SolveError> {
        let winner = self.winner_within(strip, placement, lifetime.horizon(), budget)?;
        Ok(winner.map_or(Outcome::Tie, Outcome::Win))
    }

    /// Who wins from which X on, or `None` if there is no first move.
    pub fn threshold(
        &mut self,
        strip: &Strip,
        placement: Placement,
        budget: &Budget,
    ) -> Result<Option<Threshold>, SolveError> {
        Ok(Threshold::of(self.settle(strip, placement, None, budget)?.high))
    }

    /// The strip's nim-value with permanent banners. Quadratic in the longest run for N above 2.
    pub fn nim_value(
        &mut self,
        strip: &Strip,
        placement: Placement,
        budget: &Budget,
    ) -> Result<u16, SolveError> {
        let size = measure_within(strip, placement, budget)?;
        let length_is_fixed =
            placement.width() == 1 || placement.fit() == Fit::Exact || size.longest < placement.width();
        if length_is_fixed {
            return Ok((size.span.high % 2) as u16);
        }
        self.nim_sum(strip, placement, size, budget)
    }

    /// Who makes the last move, if the threshold is from 1 to `horizon`.
    pub(super) fn winner_within(
        &mut self,
        strip: &Strip,
        placement: Placement,
        horizon: u128,
        budget: &Budget,
    ) -> Result<Option<Player>, SolveError> {
        let moves = self.settle(strip, placement, Some(horizon), budget)?.high;
        if (1..=horizon).contains(&moves) { Ok(Some(Player::of_move(moves))) } else { Ok(None) }
    }

    /// Bounds that settle the [`Query`] with this `horizon`. Unless they exceed the horizon, they have
    /// the threshold's parity.
    fn settle(
        &mut self,
        strip: &Strip,
        placement: Placement,
        horizon: Option<u128>,
        budget: &Budget,
    ) -> Result<Span, SolveError> {
        let size = measure_within(strip, placement, budget)?;
        let Span { low: fewest, high: room } = size.span;
        if fewest == room || horizon.is_some_and(|horizon| horizon < fewest) {
            return Ok(size.span);
        }

        // The first player wins, in an odd number of moves, just if the nim-sum is not 0.
        let parity = u128::from(self.nim_sum(strip, placement, size, budget)? != 0);
        let span = Span { low: fewest.up_to_parity_of(parity), high: room.down_to_parity_of(parity) };
        let mut query = Query { span, horizon };
        let winner = Some(Player::of_move(parity));
        if placement.width() == 2 {
            let waste = strip.with_runs(budget, |runs| waste_at_width_2(runs));
            query.span.allow_for(room, waste.map_err(|limit| unfinished(limit, winner, span))?);
        }
        if query.is_settled() {
            return Ok(query.span);
        }

        match self.search(strip, Twins::new(placement, size.longest), &mut query, budget) {
            Ok(()) => Ok(query.span),
            Err(limit) => Err(unfinished(limit, winner, query.span)),
        }
    }

    fn search(
        &mut self,
        strip: &Strip,
        twins: Twins,
        query: &mut Query,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let can_be_searched = twins.longest / twins.placement.width() <= MAX_SEARCH_MOVES;
        let can_be_bounded = twins.longest <= MAX_BOUNDED_CELLS as u64;
        if !can_be_searched && !can_be_bounded {
            return Err(Limit::Length);
        }
        self.with_engine(twins, budget, |engine, memory| {
            engine.narrow(strip.runs().map(|run| twins.of(run)), query, memory, budget)
        })
    }

    fn nim_sum(
        &mut self,
        strip: &Strip,
        placement: Placement,
        size: Size,
        budget: &Budget,
    ) -> Result<u16, SolveError> {
        let width = placement.width();
        if width > 2 && size.longest > MAX_NIM_CELLS && size.longest / width > MAX_SEARCH_MOVES {
            return Err(SolveError::RunTooLong(size.longest));
        }
        let is_periodic = width == 2;
        let longest = if is_periodic { size.longest.min(nim::LONGEST_WITHIN_PERIOD) } else { size.longest };
        let twins = Twins::new(placement, longest);
        let nim_sum = self.with_engine(twins, budget, |engine, _| {
            strip.with_runs(budget, |runs| {
                let mut sum = 0;
                for run in runs {
                    let run = if is_periodic { nim::within_period(run) } else { run };
                    sum ^= engine.nims[twins.of(run)];
                }
                sum
            })
        });
        nim_sum.map_err(|limit| unfinished(limit, None, size.span))
    }

    /// Gives `work` the engine that has the nim-values of the `twins`, and the bytes that it may take.
    fn with_engine<T>(
        &mut self,
        twins: Twins,
        budget: &Budget,
        mut work: impl FnMut(&mut Engine, usize) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let mut attempt = |solver: &mut Self| {
            let other_bytes = solver.make_room_for(twins.width, budget.memory);
            let memory = budget.memory - other_bytes;
            let new_engine = || Engine::new(twins.width as usize, solver.config);
            let engine = solver.engines.entry(twins.width).or_insert_with(new_engine);
            let extended = engine.extend_nims(twins.of(twins.longest), memory, budget);
            let result = extended.and_then(|()| work(engine, memory));
            solver.bytes = other_bytes + engine.bytes();
            result
        };
        match attempt(self) {
            // What earlier cases have left in the tables must not crowd this one out.
            Err(Limit::Memory) => {
                self.engines.clear();
                self.bytes = 0;
                attempt(self)
            }
            result => result,
        }
    }

    /// Drops the engines of other widths if they take more than half of `memory`. Returns what they then take.
    fn make_room_for(&mut self, width: u64, memory: usize) -> usize {
        let taken = self.bytes - self.engines.get(&width).map_or(0, Engine::bytes);
        if taken <= memory / 2 {
            return taken;
        }
        self.engines.retain(|&other, _| other == width);
        0
    }
}

/// Replaces the runs of a case by shorter ones that play the same game with narrower banners.
#[derive(Clone, Copy)]
struct Twins {
    placement: Placement,
    /// The longest run that is to be replaced.
    longest: u64,
    /// The width that the twins are played at.
    width: u64,
}

impl Twins {
    fn new(placement: Placement, longest: u64) -> Self {
        // Any width above the longest run's room will do. Powers of two let more cases share an engine.
        let wide_enough = (longest / placement.width() + 1).next_power_of_two();
        Self { placement, longest, width: placement.width().min(wide_enough) }
    }

    fn of(self, run: u64) -> usize {
        let is_narrower = self.width < self.placement.width();
        let twin = if is_narrower { self.placement.narrowed(run, self.width) } else { run };
        twin as usize
    }
}

/// What one pass over a strip tells, with no tables.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// Bounds on the threshold, of either parity. The upper one is the strip's room.
    pub span: Span,
    /// The cells of the longest run.
    pub longest: u64,
}

/// [`measure`], under the budget. If that is spent first, only the strip's length bounds the threshold.
fn measure_within(strip: &Strip, placement: Placement, budget: &Budget) -> Result<Size, SolveError> {
    let size = strip.with_runs(budget, |runs| measure(runs, placement));
    let by_length = || Span { low: 0, high: strip.cells() / u128::from(placement.width()) };
    size.map_err(|limit| unfinished(limit, None, by_length()))
}

pub(super) fn measure(runs: impl Iterator<Item = u64>, placement: Placement) -> Size {
    let mut fewest_moves = 0;
    let mut stalled_moves = 0;
    let mut total_room = 0;
    let mut longest = 0;
    for run in runs {
        longest = run.max(longest);
        if run < placement.width() {
            // Most runs of a random strip are too short, and this spares them two divisions.
            continue;
        }
        let room = placement.room_in(run);
        fewest_moves += u128::from(placement.fewest_moves_in(run));
        // The loser can hold the waste to about a quarter of the room.
        stalled_moves += u128::from(room - (room + 2) / 4);
        total_room += u128::from(room);
    }
    Size { span: Span { low: fewest_moves.max(stalled_moves), high: total_room }, longest }
}

pub(super) fn unfinished(limit: Limit, winner: Option<Player>, span: Span) -> SolveError {
    SolveError::Unfinished(Partial { limit, winner, at_least: span.low, at_most: span.high })
}
