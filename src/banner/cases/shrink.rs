//! How a failing case is made simpler.

use crate::Budget;
use crate::banner::Solver;
use crate::banner::case::Case;
use crate::judge::{cuts, smaller};

/// A strip and N.
struct Game {
    cells: String,
    n: usize,
}

/// Smaller X, of which there are few to try, and then smaller games. All are quick to solve.
pub(super) fn simpler(case: &Case, max_x: usize, budget: Budget) -> impl Iterator<Item = Case> + use<> {
    let x = case.x();
    let fit = case.placement.fit();
    let mut solver = Solver::new();
    let mut threshold = move |case: &Case| case.threshold(&mut solver, &budget).ok().flatten().unwrap_or(0);
    let old_threshold = threshold(case);

    // A mistake often shows only near the threshold. So X first keeps its distance from it, and then its value.
    let smaller_games = smaller_games(case).flat_map(move |Game { cells, n }| {
        let same_x = Case::from_cells(&cells, n, x, fit);
        let moved_x = (x + threshold(&same_x)).saturating_sub(old_threshold).clamp(1, max_x);
        [Case::from_cells(&cells, n, moved_x, fit), same_x]
    });
    let original = case.clone();
    let smaller_xs = smaller(x).map(move |x| Case::from_cells(original.cells(), original.n(), x, fit));
    smaller_xs.chain(smaller_games).filter(Case::is_quick)
}

/// Games with fewer cells, or with as many and a smaller N.
fn smaller_games(case: &Case) -> impl Iterator<Item = Game> + use<> {
    let strip = case.cells().to_owned();
    let length = strip.len();
    let n = case.n();

    let playable_runs: Vec<&str> = strip.split('1').filter(|run| run.len() >= n).collect();
    let only_playable = Game { cells: playable_runs.join("1"), n };
    let original = case.clone();
    let narrower =
        smaller(n).flat_map(move |n| [narrowed(&original, n), Game { cells: original.cells().into(), n }]);
    let shorter = cuts(strip.clone(), 0..length).chain(with_one_banner_less(strip, n));

    let games =
        [only_playable].into_iter().chain(narrower).chain(shorter.map(move |cells| Game { cells, n }));
    games.filter(move |game| game.n <= game.cells.len() && (game.cells.len(), game.n) < (length, n))
}

/// The game with a smaller N, in which each run has the room that it had.
fn narrowed(case: &Case, n: usize) -> Game {
    let narrowed_run = |run: &str| "0".repeat(case.placement.narrowed(run.len() as u64, n as u64) as usize);
    let runs: Vec<String> = case.cells().split('1').map(narrowed_run).collect();
    Game { cells: runs.join("1"), n }
}

/// The strip with N cells cut out, at up to 64 places.
fn with_one_banner_less(strip: String, n: usize) -> impl Iterator<Item = String> {
    let starts = (0..strip.len().saturating_sub(n)).step_by(n.max(strip.len() / 64));
    starts.map(move |start| [&strip[..start], &strip[start + n..]].concat())
}
