//! Strips that are aimed at the mistakes which solutions make. Uniform ones are nearly all ties.

use std::fmt;

use crate::Budget;
use crate::banner::{Fit, Placement, Solver};
use clap::Args;
use fastrand::Rng;

use super::arguments::Reading;
use super::jobs::Solve;
use crate::cli::judge::{Tests, cuts, smaller};

/// Aimed games have about this many moves at most, which keeps them quick to solve.
const LONGEST_GAME: usize = 45;
/// How many strips are drawn in search of one with the wanted threshold.
const TRIES: usize = 40;

#[derive(Args)]
pub struct Bounds {
    /// The longest strip
    #[arg(long, value_name = "CELLS", default_value = "200", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    max_cells: u32,
    /// The largest X
    #[arg(long, value_name = "TURNS", default_value = "20", value_parser = clap::value_parser!(u32).range(1..))]
    max_x: u32,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone)]
pub struct Test {
    strip: String,
    n: usize,
    x: usize,
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.strip, self.strip.len(), self.n, self.x)
    }
}

/// How many banners a strip has room for.
fn room(strip: &str, n: usize) -> usize {
    strip.split('1').map(|run| run.len() / n).sum()
}

/// Whether a threshold is cheap. Beyond the contest's 200 cells only long runs make it dear, and
/// those of an aimed game have room for about a quarter more banners than it has moves.
fn is_quick(strip: &str, n: usize) -> bool {
    let long_runs = strip.split('1').map(|run| run.len() / n).filter(|&room| room > 3);
    n == 1 || strip.len() <= 200 || long_runs.sum::<usize>() <= LONGEST_GAME * 4 / 3
}

/// `core` somewhere in a strip of `cells`, whose other runs are too short to play in.
fn padded(core: &str, n: usize, cells: usize, rng: &mut Rng) -> String {
    let core = &core[..core.len().min(cells)];
    let before = if rng.bool() {
        rng.usize(0..=cells - core.len())
    } else {
        rng.choice([0, cells - core.len()]).unwrap_or(0)
    };
    let mut filler = |cells: usize| {
        let runs = std::iter::repeat_with(|| format!("1{}", "0".repeat(rng.usize(0..n))));
        runs.flat_map(String::into_bytes).take(cells).map(char::from).collect::<String>()
    };
    filler(before)
        .chars()
        .rev()
        .chain(core.chars())
        .chain(filler(cells - before - core.len()).chars())
        .collect()
}

impl Bounds {
    /// The threshold, or 0 if there is no first move or the game is too long to search quickly.
    fn threshold(&self, strip: &str, n: usize, solver: &mut Solver) -> usize {
        let mut find = || {
            let placement = Placement::new(n as u64).ok()?.with_fit(self.reading.fit);
            solver.threshold(&strip.parse().ok()?, placement, &Budget::new()).ok()?
        };
        if is_quick(strip, n) { find().map_or(0, |threshold| threshold.moves as usize) } else { 0 }
    }

    /// A strip and a width for a game of about `moves` moves, in a few long runs or many short ones.
    fn game(&self, cells: usize, moves: usize, is_broken: bool, rng: &mut Rng) -> (String, usize) {
        let widest = (cells / (moves + 1)).clamp(2, 40).min(cells);
        let n = if rng.bool() { rng.usize(2.min(widest)..=widest) } else { widest };
        let core: String = if is_broken || self.reading.fit == Fit::Exact {
            let lengths = if self.reading.fit == Fit::Exact {
                [n, n, n + 1, 2 * n]
            } else {
                [n, 2 * n - 1, 2 * n, 3 * n + 1]
            };
            (0..moves.div_ceil(2) + rng.usize(0..=moves / 2))
                .map(|_| "0".repeat(lengths[rng.usize(..4)]) + "1")
                .collect()
        } else {
            let length = n * moves + rng.usize(0..=n * (1 + moves / 4));
            let walls: Vec<usize> = (0..rng.usize(0..4)).map(|_| rng.usize(..length)).collect();
            (0..length).map(|at| if walls.contains(&at) { '1' } else { '0' }).collect()
        };
        (padded(&core, n, cells, rng), n)
    }
}

impl Tests for Bounds {
    type Job = Solve;
    type Test = Test;

    const KINDS: usize = 12;

    fn job(&self) -> Solve {
        Solve(self.reading.fit)
    }

    fn largest(&self) -> usize {
        self.max_cells as usize
    }

    fn aimed(&self, kind: usize, cells: usize, rng: &mut Rng, solver: &mut Solver) -> Test {
        let max_x = self.max_x as usize;
        let longest = max_x.min(cells / 2).clamp(1, LONGEST_GAME);
        let (strip, n, x) = match kind {
            // No first move.
            0 => {
                let n = rng.usize(1..=cells);
                (padded("", n, cells, rng), n, rng.usize(1..=max_x))
            }
            // N = 1, where only the number of empty cells counts.
            1 => {
                let empty = rng.usize(1..=cells.min(max_x + 1));
                (padded(&"0".repeat(empty), 1, cells, rng), 1, empty - rng.usize(0..2))
            }
            // The widest banners, and the longest games.
            2 => ("0".repeat(cells), cells.div_ceil(rng.usize(1..5)), rng.usize(1..4)),
            3 => ("0".repeat(cells), rng.usize(1..=cells.min(3)), max_x.min(longest.max(20))),
            // Each winner with X at the threshold, just under it and at its largest.
            _ => {
                let (parity, is_broken) = (kind % 2, kind >= 10);
                let moves = if rng.bool() { longest } else { rng.usize(longest.div_ceil(3)..=longest) };
                let mut best = (0, String::new(), 1, 0);
                for _ in 0..TRIES {
                    let (strip, n) = self.game(cells, moves, is_broken, rng);
                    let threshold = self.threshold(&strip, n, solver);
                    // Where the winner saves two moves or more, counting banners gives a wrong length.
                    let saved = if kind < 8 { (room(&strip, n) - threshold).min(3) } else { 3 };
                    let fits = (1..=max_x).contains(&threshold);
                    let score = 1 + 8 * usize::from(fits) + 4 * usize::from(threshold % 2 == parity) + saved;
                    if score > best.0 {
                        best = (score, strip, n, threshold);
                    }
                    if score == 16 {
                        break;
                    }
                }
                let (_, strip, n, threshold) = best;
                let x = match kind {
                    4 | 5 => threshold,
                    6 | 7 => threshold.saturating_sub(1),
                    8 | 9 => max_x,
                    _ => threshold + rng.usize(0..2) - threshold.min(1),
                };
                (strip, n, x)
            }
        };
        Test { strip, n, x: x.clamp(1, max_x) }
    }

    fn simpler(&self, Test { strip, n, x }: &Test, solver: &mut Solver) -> Vec<Test> {
        let (n, x) = (*n, *x);
        // Each run keeps its room, and lacks as many cells for one more banner as it can.
        let narrowed = |to: usize| {
            let runs = strip
                .split('1')
                .map(|run| "0".repeat((run.len() / n + 1) * to - (n - run.len() % n).min(to)));
            (runs.collect::<Vec<_>>().join("1"), to)
        };
        let playable = strip.split('1').filter(|run| run.len() >= n).collect::<Vec<_>>().join("1");
        let narrower = smaller(n as u64).flat_map(|to| [narrowed(to as usize), (strip.clone(), to as usize)]);
        let shorter = cuts(strip, 0..strip.len()).map(|cut| (cut, n));
        let one_less = (0..strip.len())
            .step_by(n.max(strip.len() / 64))
            .filter(|at| at + n < strip.len())
            .map(|at| ([&strip[..at], &strip[at + n..]].concat(), n));

        let (before, mut simpler) = (self.threshold(strip, n, solver), Vec::new());
        for (cut, to) in [(playable, n)].into_iter().chain(narrower).chain(shorter).chain(one_less) {
            // Any game uses at least half its room, so a smaller X is a tie without a search.
            let is_cheap = |x: usize| is_quick(&cut, to) || 2 * x < room(&cut, to);
            if !cut.is_empty() && to <= cut.len() && (cut.len(), to) < (strip.len(), n) {
                // X keeps its distance from the threshold, or else its value.
                let moved = (x + self.threshold(&cut, to, solver))
                    .saturating_sub(before)
                    .clamp(1, self.max_x as usize);
                simpler.extend([moved, x].into_iter().filter(|&x| is_cheap(x)).map(|x| Test {
                    strip: cut.clone(),
                    n: to,
                    x,
                }));
            }
        }
        simpler.extend(smaller(x as u64).map(|x| Test { strip: strip.clone(), n, x: x as usize }));
        simpler
    }

    fn why(&self, Test { strip, n, x }: &Test) -> String {
        format!(
            "stripwise banner explain {strip} -n {n} -x {x}{}",
            if self.reading.fit == Fit::Exact { " --fit exact" } else { "" }
        )
    }
}
