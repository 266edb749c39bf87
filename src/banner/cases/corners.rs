//! Cases in the corners of the bounds, and where any case lies within them.

use fastrand::Rng;

use super::Bounds;
use super::effort::{LONGEST_GAME, limit};
use super::strips::{padded, single_moves, walled};
use crate::banner::case::Case;
use crate::banner::{Outcome, Player, Solver};
use crate::cases::{Band, Profile, between, magnitude};
use crate::{Budget, Limit};

/// A choice for each value of a case.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    length: Length,
    width: Width,
    turns: Turns,
    layout: Layout,
}

/// T.
#[derive(Clone, Copy)]
enum Length {
    One,
    Two,
    Short,
    Any,
    Most,
}

/// N.
#[derive(Clone, Copy)]
enum Width {
    One,
    Two,
    Narrow,
    Any,
    Half,
    NearlyWhole,
    Whole,
}

/// X.
#[derive(Clone, Copy)]
enum Turns {
    One,
    Any,
    Most,
}

/// The strip. Where runs are counted, each takes one banner.
#[derive(Clone, Copy)]
enum Layout {
    NoRun,
    OneRun,
    TwoRuns,
    AnyRuns,
    /// One run fewer than the next.
    NearlyLongestWin,
    /// As many runs as a game can have and still be won.
    LongestWin,
    MostRuns,
    AllBlocked,
    AllEmpty,
    OneWall,
    AnyWalls,
    /// The shortest run that always lasts two moves.
    TwoMoveRun,
}

impl Corner {
    pub(super) fn all() -> Vec<Self> {
        let widths = [
            Width::One,
            Width::Two,
            Width::Narrow,
            Width::Any,
            Width::Half,
            Width::NearlyWhole,
            Width::Whole,
        ];
        let mut corners = Vec::new();
        for length in [Length::One, Length::Two, Length::Short, Length::Any, Length::Most] {
            for width in widths {
                for turns in [Turns::One, Turns::Any, Turns::Most] {
                    for layout in Layout::ALL {
                        corners.push(Self { length, width, turns, layout });
                    }
                }
            }
        }
        corners
    }

    pub(super) fn draw(self, bounds: Bounds, rng: &mut Rng) -> Case {
        let cells = match self.length {
            Length::One => 1,
            Length::Two => bounds.max_cells.min(2),
            Length::Short => magnitude(bounds.max_cells, rng),
            Length::Any => between(1, bounds.max_cells, rng),
            Length::Most => bounds.max_cells,
        };
        let n = match self.width {
            Width::One => 1,
            Width::Two => 2,
            Width::Narrow => magnitude(cells, rng),
            Width::Any => between(1, cells, rng),
            Width::Half => cells / 2,
            Width::NearlyWhole => cells - 1,
            Width::Whole => cells,
        };
        let n = n.clamp(1, cells);
        let x = match self.turns {
            Turns::One => 1,
            Turns::Any => between(1, bounds.max_x, rng),
            Turns::Most => bounds.max_x,
        };
        let strip = self.layout.draw(bounds, cells, n, rng);
        let case = bounds.case(&strip, n, x);
        if case.is_short(LONGEST_GAME / 2) {
            return case;
        }
        // A long game is only quick to solve as a tie.
        let room: usize = case.rooms().sum();
        bounds.case(&strip, n, x.min(room / 2 - 1))
    }
}

impl Layout {
    const ALL: [Self; 12] = [
        Self::NoRun,
        Self::OneRun,
        Self::TwoRuns,
        Self::AnyRuns,
        Self::NearlyLongestWin,
        Self::LongestWin,
        Self::MostRuns,
        Self::AllBlocked,
        Self::AllEmpty,
        Self::OneWall,
        Self::AnyWalls,
        Self::TwoMoveRun,
    ];

    fn draw(self, bounds: Bounds, cells: usize, n: usize, rng: &mut Rng) -> String {
        let most_runs = (cells + 1) / (n + 1);
        let longest_win = bounds.max_x.min(most_runs);
        let runs = match self {
            Self::NoRun => 0,
            Self::OneRun => 1,
            Self::TwoRuns => 2,
            Self::AnyRuns => between(1, cells / n, rng),
            Self::NearlyLongestWin => longest_win - 1,
            Self::LongestWin => longest_win,
            Self::MostRuns => most_runs,
            Self::AllBlocked => return "1".repeat(cells),
            Self::AllEmpty => return "0".repeat(cells),
            Self::OneWall => return walled(cells, 1, rng),
            Self::AnyWalls => return walled(cells, magnitude(2 * cells, rng), rng),
            Self::TwoMoveRun => return padded(&"0".repeat(3 * n - 1), n, cells, rng),
        };
        single_moves(cells, n, runs, bounds.fit, rng)
    }
}

pub(super) fn profile(
    bounds: Bounds,
    case: &Case,
    solver: &mut Solver,
    budget: &Budget,
) -> Result<Profile, Limit> {
    let cells = case.cells().len();
    let blocked = memchr::memchr_iter(b'1', case.cells().as_bytes()).count();
    let playable_runs = case.strip.runs().filter(|&run| case.placement.room_in(run) > 0).count();
    let longest_win = bounds.max_x.min(bounds.max_cells.div_ceil(2));
    let bands = vec![
        Band::of(cells, 1, bounds.max_cells),
        Band::of(case.n(), 1, cells),
        Band::of(case.x(), 1, bounds.max_x),
        Band::of(blocked, 0, cells),
        Band::of(playable_runs, 1, longest_win),
    ];
    let ending = match solver.solve(&case.strip, case.placement, case.lifetime, budget).map_err(limit)? {
        Outcome::Win(Player::Tina) => Ending::Tina,
        Outcome::Win(Player::Samuel) => Ending::Samuel,
        Outcome::Tie if playable_runs > 0 => Ending::EndlessPlay,
        Outcome::Tie => Ending::NoFirstMove,
    };
    Ok(Profile { bands, outcome: ending as usize })
}

enum Ending {
    Tina,
    Samuel,
    EndlessPlay,
    NoFirstMove,
}
