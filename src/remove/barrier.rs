//! Counts the fillings whose running surplus of `o` over `x` reaches a given height.
//!
//! Only the holes are choices, so a filling is a lattice path: after j holes, k of them are `o`.
//! Among the paths that never reach the height there is a highest, and the others are exactly
//! those that stay under it. Its values of k are the ceilings.

use smallvec::SmallVec;

use super::binomial::{self, AT_LEAST, CHOOSE, Cursor, WORD_ROWS};
use super::{Count, Pattern, pascal};
use crate::{Budget, Limit};

/// A condition on a filling.
#[derive(Clone, Copy)]
pub(super) struct Barrier {
    /// Some prefix has at least this many more `o` than `x`.
    pub height: usize,
    /// Whether the prefix of exactly `height` letters `o` is ruled out as that prefix.
    pub needs_an_x: bool,
    /// The whole field has at least this many `o`.
    pub os: usize,
}

/// A filling of the holes so far.
trait Path: Default {
    /// Fills one more hole with an `o`, if `is_hole`.
    fn extend(&mut self, is_hole: bool);
    /// Turns the latest `o` into an `x`, if `must`. Returns false if there is none to turn.
    fn lower(&mut self, must: bool) -> bool;
}

/// One bit a hole, set for an `o`, with the latest hole lowest. It works without branches.
impl Path for u64 {
    fn extend(&mut self, is_hole: bool) {
        *self = *self << u32::from(is_hole) | u64::from(is_hole);
    }

    fn lower(&mut self, must: bool) -> bool {
        let (lowered, failed) = self.overflowing_sub(must.into());
        *self &= lowered;
        !failed
    }
}

#[derive(Default)]
struct LongPath {
    holes: usize,
    /// The holes that are `o`, counted from 1.
    os: Vec<usize>,
}

impl Path for LongPath {
    fn extend(&mut self, is_hole: bool) {
        self.holes += usize::from(is_hole);
        self.os.extend(is_hole.then_some(self.holes));
    }

    fn lower(&mut self, must: bool) -> bool {
        !must || self.os.pop().is_some()
    }
}

impl Barrier {
    /// How many fillings meet the condition, for a pattern of up to [`WORD_ROWS`] holes.
    pub(super) fn count_in_word(self, pattern: &Pattern) -> u64 {
        let (holes, need) = (pattern.holes, self.os.saturating_sub(pattern.os));
        if need > holes {
            return 0;
        }
        self.highest(pattern).map_or(AT_LEAST[holes][need], |path| first_passages(path, holes, need))
    }

    /// How many fillings meet the condition.
    pub(super) fn count(self, pattern: &Pattern, budget: &Budget) -> Result<Count, Limit> {
        let (holes, need) = (pattern.holes, self.os.saturating_sub(pattern.os));
        if holes <= WORD_ROWS {
            return Ok(self.count_in_word(pattern).into());
        }
        let under = match self.highest(pattern) {
            Some(LongPath { os, .. }) if os.len() == holes => return Ok(Count::ZERO),
            Some(LongPath { os, .. }) if os.len() >= need => {
                let mut ceilings = vec![0; holes + 1];
                os.iter().for_each(|&hole| ceilings[hole] = 1);
                (1..=holes).for_each(|j| ceilings[j] += ceilings[j - 1]);
                under_straight_line(&ceilings, need)
                    .map_or_else(|| pascal::paths_under(&ceilings, need, budget), Ok)?
            }
            _ => Count::ZERO,
        };
        Ok(binomial::at_least(holes, need) - under)
    }

    /// The cells of the highest filling that never reaches the height.
    pub(super) fn highest_filling(self, pattern: &Pattern) -> Option<Vec<u8>> {
        let mut os = self.highest::<LongPath>(pattern)?.os.into_iter().peekable();
        let mut cells = pattern.cells.to_vec();
        for (hole, cell) in (1..).zip(cells.iter_mut().filter(|cell| **cell == b'?')) {
            *cell = os.next_if_eq(&hole).map_or(b'x', |_| b'o');
        }
        Some(cells)
    }

    /// The highest path that never reaches the height: every hole is an `o` until that would.
    fn highest<P: Path>(self, pattern: &Pattern) -> Option<P> {
        let exempt = if self.needs_an_x { self.height } else { usize::MAX };
        let (mut path, mut exists) = (P::default(), self.height > 0);
        // With every hole an `o`, the prefix is `excess` too high. Each `o` turned takes off two.
        let (mut excess, mut turned) = (1 - self.height as isize, 0);
        for (cells, &cell) in (1..).zip(pattern.cells.iter()) {
            path.extend(cell == b'?');
            excess += if cell == b'x' { -1 } else { 1 };
            let needed = (excess + isize::from(cells != exempt)) >> 1;
            exists &= path.lower(needed > turned);
            turned = turned.max(needed);
        }
        exists.then_some(path)
    }
}

/// The paths that rise above `highest` and end with k ≥ `need`, grouped by where they first do so.
/// That is always a hole at which `highest` has an `x`.
fn first_passages(highest: u64, holes: usize, need: usize) -> u64 {
    // For each such hole, its number and the paths that first rise there.
    let (mut corners, mut total) = (SmallVec::<[(usize, u64); WORD_ROWS + 1]>::new(), 0);
    let mut xs = !highest & ((1 << holes) - 1);
    while let Some(after) = xs.checked_ilog2() {
        xs ^= 1 << after;
        // A path that rises here has as many `x` as there are earlier corners.
        let (j, rank) = (holes - after as usize, corners.len());
        let from = |(earlier, &(j0, ways)): (usize, &(usize, u64))| ways * CHOOSE[j - j0][rank - earlier];
        let first = CHOOSE[j][rank] - corners.iter().enumerate().map(from).sum::<u64>();
        corners.push((j, first));
        total += first * AT_LEAST[holes - j][need.saturating_sub(j - rank)];
    }
    total
}

/// The paths under ceilings that rise on every other step, as those over one run of `?` do, by the
/// reflection principle. `None` for any other staircase.
fn under_straight_line(ceilings: &[i32], need: usize) -> Option<Count> {
    let holes = ceilings.len() - 1;
    let top = ceilings[holes] as usize;
    let corner = ceilings.windows(2).position(|pair| pair[0] == pair[1])? + 1;
    // A path is under the line while it has at most `line` more `o` than `x`. Up to the first
    // corner the ceilings let it be all `o`, which `needs_an_x` allows for one step more.
    let fits = |line: usize, lift: usize| {
        (corner..=holes).all(|j| ceilings[j] as usize == ((j + line - lift) / 2).min(top))
    };
    // The ways to go on for `steps` from k = `start`, with `room` under the line.
    let go_on = |steps: usize, start: usize, room: usize| -> Count {
        let (mut all, mut crossing, mut sum) = (Cursor::new(), Cursor::new(), Count::ZERO);
        for k in need.saturating_sub(start)..=(top - start).min((steps + room) / 2).min(steps) {
            sum += all.choose(steps, k);
            if k > room {
                sum -= crossing.choose(steps, k - room - 1);
            }
        }
        sum
    };
    if fits(corner - 1, 0) {
        Some(go_on(holes, 0, corner - 1))
    } else if fits(corner - 1, 1) {
        // The one path that is above the line must step back onto it at the corner.
        let others = corner.checked_sub(2).map_or(Count::ZERO, |line| go_on(holes, 0, line));
        Some(others + go_on(holes - corner, corner - 1, 0))
    } else {
        None
    }
}
