//! Tells the cases that are quick to solve from those that would take a long search.

use crate::banner::case::Case;
use crate::banner::{Fit, SolveError, Solver};
use crate::{Budget, Limit};

/// Test cases have about this many moves at most, which keeps them quick to solve.
pub(super) const LONGEST_GAME: usize = 45;

impl Case {
    /// How many banners each run has room for.
    pub(super) fn rooms(&self) -> impl Iterator<Item = usize> {
        self.strip.runs().map(|run| (run / self.placement.width()) as usize)
    }

    /// Whether the threshold is as cheap as that of a game of `moves` moves.
    ///
    /// Beyond the contest's 200 cells only long runs make it dear. Such runs have room for up to a
    /// third more banners than the game has moves.
    pub(super) fn is_short(&self, moves: usize) -> bool {
        if self.n() == 1 || self.placement.fit() == Fit::Exact || self.cells().len() <= 200 {
            return true;
        }
        let room_in_long_runs: usize = self.rooms().filter(|&room| room > 3).sum();
        room_in_long_runs <= moves * 4 / 3
    }

    /// Whether the outcome is cheap. A game uses at least half its room, so a smaller X needs no search.
    pub(crate) fn is_quick(&self) -> bool {
        self.is_short(LONGEST_GAME) || self.x() < self.rooms().sum::<usize>() / 2
    }

    /// The threshold, unless there is no first move or the game is too long to search quickly.
    pub(crate) fn threshold(&self, solver: &mut Solver, budget: &Budget) -> Result<Option<usize>, Limit> {
        if !self.is_short(LONGEST_GAME) {
            return Ok(None);
        }
        let threshold = solver.threshold(&self.strip, self.placement, budget).map_err(limit)?;
        Ok(threshold.map(|threshold| threshold.moves as usize))
    }
}

/// What kept a test case from being solved.
pub(super) fn limit(error: SolveError) -> Limit {
    match error {
        SolveError::Unfinished(partial) => partial.limit,
        SolveError::RunTooLong(_) => Limit::Length,
    }
}
