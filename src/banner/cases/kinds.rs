//! The kinds of case that are aimed at mistakes.

use fastrand::Rng;

use super::Bounds;
use super::effort::LONGEST_GAME;
use super::games::{Runs, Wanted};
use super::strips::{padded, single_moves, walled};
use crate::banner::case::Case;
use crate::banner::{Player, Solver};
use crate::cases::{between, magnitude};
use crate::{Budget, Limit};

/// A kind of case.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    NoFirstMove,
    /// N = 1, where only the number of empty cells counts.
    UnitWidth,
    /// Narrow banners on an empty strip.
    LongestGame,
    /// Wide banners, on an empty strip or between a few blocked cells.
    WideBanners,
    /// A game that takes a search, and who is to win it.
    Game(Runs, Player, Turns),
    /// Many runs that take one banner each.
    ManySingleMoves(Turns),
    /// A few wide runs that take one banner each.
    FewSingleMoves(Turns),
}

/// X, as against the threshold.
#[derive(Clone, Copy)]
pub(crate) enum Turns {
    JustTooFew,
    JustEnough,
    /// Either of those.
    Close,
    Most,
}

impl Turns {
    fn x(self, threshold: usize, bounds: Bounds, rng: &mut Rng) -> usize {
        match self {
            Self::JustTooFew => threshold.saturating_sub(1),
            Self::JustEnough => threshold,
            Self::Close => threshold.saturating_sub(between(0, 1, rng)),
            Self::Most => bounds.max_x,
        }
    }
}

impl Kind {
    pub(super) const ALL: &[Self] = &[
        Self::Game(Runs::Long, Player::Samuel, Turns::JustEnough),
        Self::UnitWidth,
        Self::Game(Runs::Mixed, Player::Tina, Turns::JustTooFew),
        Self::ManySingleMoves(Turns::JustEnough),
        Self::Game(Runs::Short, Player::Samuel, Turns::Close),
        Self::WideBanners,
        Self::Game(Runs::Long, Player::Tina, Turns::JustEnough),
        Self::FewSingleMoves(Turns::Close),
        Self::Game(Runs::Mixed, Player::Samuel, Turns::JustTooFew),
        Self::LongestGame,
        Self::Game(Runs::Long, Player::Tina, Turns::JustTooFew),
        Self::Game(Runs::Mixed, Player::Samuel, Turns::JustEnough),
        Self::NoFirstMove,
        Self::Game(Runs::Short, Player::Tina, Turns::Close),
        Self::Game(Runs::Long, Player::Samuel, Turns::JustTooFew),
        Self::ManySingleMoves(Turns::JustTooFew),
        Self::Game(Runs::Mixed, Player::Tina, Turns::JustEnough),
        Self::Game(Runs::Long, Player::Samuel, Turns::Most),
        Self::Game(Runs::Mixed, Player::Tina, Turns::Most),
    ];

    pub(super) fn draw(
        self,
        bounds: Bounds,
        cells: usize,
        rng: &mut Rng,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Case, Limit> {
        let most_moves = bounds.max_x.min(cells / 2).clamp(1, LONGEST_GAME);
        Ok(match self {
            Self::NoFirstMove => {
                let n = between(1, cells, rng);
                bounds.case(&padded("", n, cells, rng), n, between(1, bounds.max_x, rng))
            }
            Self::UnitWidth => {
                let empty = between(1, cells.min(bounds.max_x.saturating_add(1)), rng);
                let strip = padded(&"0".repeat(empty), 1, cells, rng);
                bounds.case(&strip, 1, Turns::Close.x(empty, bounds, rng))
            }
            Self::LongestGame => {
                let x = most_moves.max(Bounds::CONTEST.max_x);
                bounds.case(&"0".repeat(cells), between(1, cells.min(3), rng), x)
            }
            Self::WideBanners => {
                let strip = walled(cells, between(0, 3, rng), rng);
                let n = between(1, cells, rng).div_ceil(between(1, 3, rng));
                bounds.case(&strip, n, magnitude(bounds.max_x, rng))
            }
            Self::Game(runs, winner, turns) => {
                let moves = if rng.bool() { most_moves } else { between(1, most_moves, rng) };
                let game = Wanted { runs, winner, moves, cells }.search(bounds, rng, solver, budget)?;
                let x = turns.x(game.threshold.unwrap_or(1), bounds, rng);
                bounds.case(&game.strip, game.n, x)
            }
            Self::ManySingleMoves(turns) => {
                let runs = most_moves - between(0, most_moves / 6, rng);
                let n = between(1, widest(cells, runs), rng);
                bounds.case(&single_moves(cells, n, runs, bounds.fit, rng), n, turns.x(runs, bounds, rng))
            }
            Self::FewSingleMoves(turns) => {
                let runs = 1 + magnitude(3, rng);
                let n = between(widest(cells, runs).div_ceil(2), widest(cells, runs), rng);
                bounds.case(&single_moves(cells, n, runs, bounds.fit, rng), n, turns.x(runs, bounds, rng))
            }
        })
    }
}

/// The largest N for which `runs` runs fit in `cells` cells, and at least 1.
fn widest(cells: usize, runs: usize) -> usize {
    ((cells + 1) / runs).max(2) - 1
}
