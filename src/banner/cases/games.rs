//! Draws games of about a given length, until one has the wanted winner.

use fastrand::Rng;

use super::Bounds;
use super::strips::{joined, padded, walled};
use crate::banner::{Fit, Player, Solver};
use crate::cases::{between, magnitude, one_of};
use crate::{Budget, Limit};

/// How many games are drawn at most.
const TRIES: usize = 20;

/// What a game's runs are like.
#[derive(Clone, Copy)]
pub(crate) enum Runs {
    /// Up to four.
    Long,
    /// Of every order of magnitude. The strip is no longer than they need.
    Mixed,
    /// Each takes up to three banners.
    Short,
}

pub(super) struct Wanted {
    pub runs: Runs,
    pub winner: Player,
    /// About how long the game is to last.
    pub moves: usize,
    pub cells: usize,
}

pub(super) struct Game {
    pub strip: String,
    pub n: usize,
    /// It has none if there is no first move, or if it is too long to search quickly.
    pub threshold: Option<usize>,
}

impl Wanted {
    /// A game that the wanted player wins within the bounds, or else the last one tried.
    pub fn search(
        &self,
        bounds: Bounds,
        rng: &mut Rng,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Game, Limit> {
        let is_wanted = |moves: usize| moves <= bounds.max_x && Player::of_move(moves as u128) == self.winner;
        let mut tries = 0;
        loop {
            tries += 1;
            let n = self.width(rng);
            let core = self.core(n, bounds.fit, rng);
            let core = &core[..core.len().min(self.cells)];
            let threshold = bounds.case(core, n, 1).threshold(solver, budget)?;
            if tries == TRIES || threshold.is_some_and(is_wanted) {
                let cells = if matches!(self.runs, Runs::Mixed) { core.len() } else { self.cells };
                return Ok(Game { strip: padded(core, n, cells, rng), n, threshold });
            }
        }
    }

    /// The widest banner that leaves room for the moves, or any narrower one but 1.
    fn width(&self, rng: &mut Rng) -> usize {
        let widest = (self.cells / (self.moves + 1)).clamp(2, 40.max(self.cells / 8)).min(self.cells);
        if rng.u8(..3) == 0 { widest } else { between(2.min(widest), widest, rng) }
    }

    /// The runs, at least `n` cells in all.
    fn core(&self, n: usize, fit: Fit, rng: &mut Rng) -> String {
        // Some room is wasted.
        let room = self.moves + between(0, self.moves / 4, rng);
        match (fit, self.runs) {
            (Fit::Exact, _) => self.short_runs(&[n, n, n + 1, 2 * n], rng),
            (Fit::Any, Runs::Short) => self.short_runs(&[n, 2 * n - 1, 2 * n, 3 * n - 1, 3 * n + 1], rng),
            (Fit::Any, Runs::Long) => walled(n * room + between(0, n, rng), between(0, 3, rng), rng),
            (Fit::Any, Runs::Mixed) => mixed_runs(room, n, rng),
        }
    }

    fn short_runs(&self, lengths: &[usize], rng: &mut Rng) -> String {
        let count = between(self.moves.div_ceil(2), self.moves, rng);
        let runs: Vec<usize> = (0..count).map(|_| one_of(lengths, rng)).collect();
        joined(&runs)
    }
}

/// Runs that have room for `room` banners together. Some come twice.
fn mixed_runs(mut room: usize, n: usize, rng: &mut Rng) -> String {
    let mut runs = Vec::new();
    while room > 0 {
        let banners = magnitude(room, rng);
        let run = banners * n + between(0, n - 1, rng);
        let copies = if 2 * banners <= room && rng.u8(..4) == 0 { 2 } else { 1 };
        runs.extend(std::iter::repeat_n(run, copies));
        room -= copies * banners;
    }
    rng.shuffle(&mut runs);
    joined(&runs)
}
