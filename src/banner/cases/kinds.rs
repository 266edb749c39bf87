//! The kinds of case that are aimed at mistakes.

use fastrand::Rng;

use super::Bounds;
use super::effort::LONGEST_GAME;
use super::strips::{padded, single_moves, walled};
use crate::banner::case::Case;
use crate::banner::{Fit, Player, Solver};
use crate::cases::{between, magnitude, one_of};
use crate::{Budget, Limit};

/// How many strips are drawn in search of a game with the wanted threshold.
const TRIES: usize = 40;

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
    /// A few long runs, and who is to win them.
    LongRuns(Player, Turns),
    /// Runs that take up to three banners, and who is to win them.
    ShortRuns(Player, Turns),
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
        Self::NoFirstMove,
        Self::UnitWidth,
        Self::LongestGame,
        Self::WideBanners,
        Self::LongRuns(Player::Samuel, Turns::JustEnough),
        Self::LongRuns(Player::Tina, Turns::JustEnough),
        Self::LongRuns(Player::Samuel, Turns::JustTooFew),
        Self::LongRuns(Player::Tina, Turns::JustTooFew),
        Self::LongRuns(Player::Samuel, Turns::Most),
        Self::LongRuns(Player::Tina, Turns::Most),
        Self::ShortRuns(Player::Samuel, Turns::Close),
        Self::ShortRuns(Player::Tina, Turns::Close),
        Self::ManySingleMoves(Turns::JustTooFew),
        Self::ManySingleMoves(Turns::JustEnough),
        Self::FewSingleMoves(Turns::JustTooFew),
        Self::FewSingleMoves(Turns::JustEnough),
        Self::FewSingleMoves(Turns::Close),
        Self::FewSingleMoves(Turns::Most),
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
                bounds.case(&"0".repeat(cells), between(1, cells.min(3), rng), most_moves.max(20))
            }
            Self::WideBanners => {
                let strip = walled(cells, between(0, 3, rng), rng);
                let n = between(1, cells, rng).div_ceil(between(1, 3, rng));
                bounds.case(&strip, n, magnitude(bounds.max_x, rng))
            }
            Self::LongRuns(winner, turns) | Self::ShortRuns(winner, turns) => {
                let moves = if rng.bool() { most_moves } else { between(1, most_moves, rng) };
                let game = self.search(bounds, cells, moves, winner, rng, solver, budget)?;
                match game.threshold(solver, budget)? {
                    Some(threshold) => bounds.case(game.cells(), game.n(), turns.x(threshold, bounds, rng)),
                    None => game,
                }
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

    /// The best of some games of about `moves` moves: one that can be won within the bounds, by
    /// `winner`, and in fewer moves than there is room for. Counting banners gives that a wrong length.
    #[expect(clippy::too_many_arguments, reason = "they are unrelated")]
    fn search(
        self,
        bounds: Bounds,
        cells: usize,
        moves: usize,
        winner: Player,
        rng: &mut Rng,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Case, Limit> {
        let ideal = Merit { can_be_won: true, has_the_winner: true, waste: (moves / 6).min(3) };
        let mut best_game = bounds.case("1", 1, 1);
        let mut best_merit = None;
        for _ in 0..TRIES {
            let game = self.game(bounds, cells, moves, rng);
            let mut merit = Merit::default();
            if let Some(threshold) = game.threshold(solver, budget)? {
                merit.can_be_won = threshold <= bounds.max_x;
                merit.has_the_winner = Player::of_move(threshold as u128) == winner;
                merit.waste = ideal.waste.min(game.rooms().sum::<usize>() - threshold);
            }
            if merit == ideal {
                return Ok(game);
            }
            if Some(merit) > best_merit {
                best_game = game;
                best_merit = Some(merit);
            }
        }
        Ok(best_game)
    }

    /// A game of about `moves` moves, with X = 1.
    fn game(self, bounds: Bounds, cells: usize, moves: usize, rng: &mut Rng) -> Case {
        let widest = (cells / (moves + 1)).clamp(2, 40.max(cells / 8)).min(cells);
        let n = if rng.bool() { between(2.min(widest), widest, rng) } else { widest };
        let core = if bounds.fit == Fit::Exact {
            short_runs(&[n, n, n + 1, 2 * n], moves, rng)
        } else if matches!(self, Self::ShortRuns(..)) {
            short_runs(&[n, 2 * n - 1, 2 * n, 3 * n + 1], moves, rng)
        } else {
            let length = n * moves + between(0, n * (1 + moves / 4), rng);
            walled(length, between(0, 3, rng), rng)
        };
        bounds.case(&padded(&core, n, cells, rng), n, 1)
    }
}

/// What is wanted of a game, the most important first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    can_be_won: bool,
    has_the_winner: bool,
    waste: usize,
}

/// The largest N for which `runs` runs fit in `cells` cells, and at least 1.
fn widest(cells: usize, runs: usize) -> usize {
    ((cells + 1) / runs).max(2) - 1
}

/// Runs of these lengths, for a game of about `moves` moves.
fn short_runs(lengths: &[usize], moves: usize, rng: &mut Rng) -> String {
    let runs = moves.div_ceil(2) + between(0, moves / 2, rng);
    (0..runs).map(|_| "0".repeat(one_of(lengths, rng)) + "1").collect()
}
