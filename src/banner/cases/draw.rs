//! Draws cases that cover the bounds, and cases that are aimed at a kind of mistake.

use fastrand::Rng;

use super::effort::{LONGEST_GAME, limit};
use crate::banner::case::Case;
use crate::banner::{Fit, Outcome, Solver};
use crate::cases::{Aim, Band, BoundsError, Cases, Dials, Profile, between, magnitude, texts, within};
use crate::{Budget, Limit};

/// How many strips are drawn in search of one with the wanted threshold.
const TRIES: usize = 40;

/// How large a case may be, and by which reading of the rules it is to be hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    max_cells: usize,
    max_x: usize,
    fit: Fit,
}

impl Bounds {
    /// The contest's: 200 cells, and X up to 20.
    pub const CONTEST: Self = Self { max_cells: 200, max_x: 20, fit: Fit::Any };
    /// The most cells that bounds may allow.
    pub const MAX_CELLS: usize = 100_000;

    /// Strips of up to `max_cells`, N up to the strip's length, and X up to `max_x`.
    pub fn new(max_cells: usize, max_x: u32) -> Result<Self, BoundsError> {
        Ok(Self {
            max_cells: within("the most cells", max_cells, 1, Self::MAX_CELLS)?,
            max_x: within("the largest X", max_x as usize, 1, u32::MAX as usize)?,
            fit: Fit::Any,
        })
    }

    /// The same bounds with another fit.
    #[must_use]
    pub fn with_fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// The set of `count` cases that has this seed.
    pub fn cases(self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<Case>, Limit> {
        Cases::new(self, seed, count, budget)
    }

    fn case(self, strip: String, n: usize, x: usize) -> Case {
        Case::from_cells(&strip, n, x.clamp(1, self.max_x), self.fit)
    }

    /// A game of about `moves` moves, in a few long runs or many short ones.
    fn game(self, cells: usize, moves: usize, is_broken: bool, rng: &mut Rng) -> Case {
        let widest = (cells / (moves + 1)).clamp(2, 40.max(cells / 8)).min(cells);
        let n = if rng.bool() { between(2.min(widest), widest, rng) } else { widest };
        let core: String = if is_broken || self.fit == Fit::Exact {
            let lengths =
                if self.fit == Fit::Exact { [n, n, n + 1, 2 * n] } else { [n, 2 * n - 1, 2 * n, 3 * n + 1] };
            (0..moves.div_ceil(2) + between(0, moves / 2, rng))
                .map(|_| "0".repeat(lengths[between(0, 3, rng)]) + "1")
                .collect()
        } else {
            let length = n * moves + between(0, n * (1 + moves / 4), rng);
            walled(length, between(0, 3, rng), rng)
        };
        self.case(padded(&core, n, cells, rng), n, 1)
    }

    /// A strip with `count` runs that take one banner each, or as many as fit.
    fn pieces(self, cells: usize, n: usize, count: usize, rng: &mut Rng) -> String {
        let count = count.min((cells + 1) / (n + 1));
        let spare = if self.fit == Fit::Exact { 0 } else { (cells + 1 - count * (n + 1)) / count.max(1) };
        let runs: Vec<String> =
            (0..count).map(|_| "0".repeat(n + between(0, spare.min(n - 1), rng))).collect();
        padded(&runs.join("1"), if rng.bool() { n } else { 1 }, cells, rng)
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::CONTEST
    }
}

/// Empty cells, of which up to `walls` are then blocked.
fn walled(cells: usize, walls: usize, rng: &mut Rng) -> String {
    let mut strip = vec!['0'; cells];
    (0..walls).for_each(|_| strip[between(0, cells - 1, rng)] = '1');
    strip.into_iter().collect()
}

/// `core` somewhere in a strip of `cells`, whose other runs are too short for a banner of `n`.
fn padded(core: &str, n: usize, cells: usize, rng: &mut Rng) -> String {
    let core = &core[..core.len().min(cells)];
    let spare = cells - core.len();
    let before = if rng.bool() { between(0, spare, rng) } else { spare * between(0, 1, rng) };
    let mut filler = |cells: usize| {
        let mut filler = String::new();
        while filler.len() < cells {
            filler.extend(['1'].into_iter().chain(std::iter::repeat_n('0', between(0, n - 1, rng))));
        }
        filler.truncate(cells);
        filler
    };
    [&filler(before).chars().rev().collect::<String>(), core, &filler(spare - before)].concat()
}

impl Aim for Bounds {
    type Case = Case;
    type Solver = Solver;

    const KINDS: usize = 18;
    const SETTINGS: usize = 5 * 7 * 3 * 12;

    fn largest(&self) -> usize {
        self.max_cells
    }

    fn aimed(
        &self,
        kind: usize,
        cells: usize,
        rng: &mut Rng,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Case, Limit> {
        let (max_x, any) = (self.max_x, between(1, cells, rng));
        let longest = max_x.min(cells / 2).clamp(1, LONGEST_GAME);
        let (strip, n, x) = match kind {
            // No first move.
            0 => (padded("", any, cells, rng), any, between(1, max_x, rng)),
            // N = 1, where only the number of empty cells counts.
            1 => {
                let empty = between(1, cells.min(max_x.saturating_add(1)), rng);
                (padded(&"0".repeat(empty), 1, cells, rng), 1, empty - between(0, 1, rng))
            }
            // The longest games.
            2 => ("0".repeat(cells), between(1, cells.min(3), rng), max_x.min(longest.max(20))),
            // Wide banners, on an empty strip or between a few blocked cells.
            3 => (
                walled(cells, between(0, 3, rng), rng),
                any.div_ceil(between(1, 3, rng)),
                magnitude(max_x, rng),
            ),
            // Many runs, or a few wide ones, with X at their number, just under it or at its largest.
            12.. => {
                let count =
                    if kind < 14 { longest - between(0, longest / 6, rng) } else { 1 + magnitude(3, rng) };
                let widest = ((cells + 1) / count).max(2) - 1;
                let n = between(if kind < 14 { 1 } else { widest.div_ceil(2) }, widest, rng);
                let x =
                    [count - 1, count, max_x][if kind.is_multiple_of(2) { 0 } else { between(1, 2, rng) }];
                (self.pieces(cells, n, count, rng), n, x)
            }
            // Each winner with X at the threshold, just under it and at its largest.
            _ => {
                let (parity, is_broken) = (kind % 2, kind >= 10);
                let moves = if rng.bool() { longest } else { between(1, longest, rng) };
                let mut best = (0, self.case("1".into(), 1, 1), 0);
                for _ in 0..TRIES {
                    let game = self.game(cells, moves, is_broken, rng);
                    let threshold = game.threshold(solver, budget)?.unwrap_or(0);
                    // Where the winner saves two moves or more, counting banners gives a wrong length.
                    let saved = if kind < 8 { game.rooms().sum::<usize>() - threshold } else { 3 };
                    let wanted = (moves / 6).min(3);
                    let fits = (1..=max_x).contains(&threshold);
                    let score = 1
                        + 8 * usize::from(fits)
                        + 4 * usize::from(threshold % 2 == parity)
                        + saved.min(wanted);
                    if score > best.0 {
                        best = (score, game, threshold);
                    }
                    if score == 13 + wanted {
                        break;
                    }
                }
                let (_, game, threshold) = best;
                let x = match kind {
                    4 | 5 => threshold,
                    6 | 7 => threshold.saturating_sub(1),
                    8 | 9 if threshold > 0 => max_x,
                    _ => threshold.saturating_sub(between(0, 1, rng)),
                };
                (game.cells().to_owned(), game.n(), x)
            }
        };
        Ok(self.case(strip, n, x))
    }

    fn spread(&self, mut dials: Dials, rng: &mut Rng) -> Case {
        let (most, max_x) = (self.max_cells, self.max_x);
        let cells = dials.read([1, 2, magnitude(most, rng), between(1, most, rng), most]).min(most);
        let (small, any) = (magnitude(cells, rng), between(1, cells, rng));
        let n = dials.read([1, 2, small, any, cells / 2, cells - 1, cells]).clamp(1, cells);
        let x = dials.read([1, between(1, max_x, rng), max_x]);
        // As many runs as a game can have and still be decided, or any other number.
        let (decided, any) = (max_x.min((cells + 1) / (n + 1)), between(1, cells / n, rng));
        let runs = [0, 1, 2, any, decided - 1, decided, cells];
        let strip = match dials.read([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]) {
            7 => "1".repeat(cells),
            8 => "0".repeat(cells),
            9 => walled(cells, 1, rng),
            10 => walled(cells, magnitude(2 * cells, rng), rng),
            // The shortest run that lasts two moves.
            11 => padded(&"0".repeat(3 * n - 1), n, cells, rng),
            at => self.pieces(cells, n, runs[at], rng),
        };
        let case = self.case(strip, n, x);
        if case.is_short(LONGEST_GAME / 2) {
            return case;
        }
        // A long game is only quick to solve as a tie.
        Case::from_cells(case.cells(), n, x.min(case.rooms().sum::<usize>() / 2 - 1), self.fit)
    }

    fn profile(&self, case: &Case, solver: &mut Solver, budget: &Budget) -> Result<Profile, Limit> {
        let (cells, strip, placement) = (case.cells().len(), case.strip(), case.placement());
        let runs = strip.runs().filter(|&run| placement.moves_in(run).1 > 0).count();
        let bands = vec![
            Band::of(cells, 1, self.max_cells),
            Band::of(case.n(), 1, cells),
            Band::of(case.x(), 1, self.max_x),
            Band::of(case.cells().matches('1').count(), 0, cells),
            Band::of(runs, 1, self.max_x.min(self.max_cells.div_ceil(2))),
        ];
        let outcome = match solver.solve(&strip, placement, case.lifetime(), budget).map_err(limit)? {
            Outcome::Win(winner) => winner as u8,
            Outcome::Tie => 2 + u8::from(runs > 0),
        };
        Ok(Profile { cells, bands, outcome })
    }

    fn every(self) -> impl Iterator<Item = Case> + Send {
        let strips = (1..=self.max_cells).flat_map(|cells| texts(b"01", cells));
        let games = strips.flat_map(|strip| (1..=strip.len()).map(move |n| (strip.clone(), n)));
        games.flat_map(move |(strip, n)| (1..=self.max_x).map(move |x| self.case(strip.clone(), n, x)))
    }
}
