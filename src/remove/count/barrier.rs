//! Counts the fillings whose running surplus of `o` over `x` reaches a given height.
//!
//! Make every hole an `o`, and mark the cells at which the surplus first reaches the height, the
//! height + 2, the height + 4, and so on. These are *gates* 0, 1, 2, …. An `x` in a hole takes 2 off
//! the surplus, so a filling reaches the height if it gets to some gate t with at most t such `x`.
//!
//! A filling is also a lattice path: after j holes, k of them are `o`. Among the paths that never
//! reach the height there is a highest, and the others are exactly those that stay under it. Its values
//! of k are the *ceilings*.

use smallvec::SmallVec;

use super::binomial::{self, AT_LEAST, CHOOSE, WORD_ROWS};
use super::number::Arithmetic;
use super::staircase::Staircase;
use crate::remove::Pattern;
use crate::remove::blocks::blocks;
use crate::{Budget, Limit};

/// A condition on a filling.
#[derive(Clone, Copy)]
pub(in crate::remove) struct Barrier {
    /// Some prefix has at least this many more `o` than `x`.
    pub height: usize,
    /// Whether the prefix of exactly `height` letters `o` is ruled out as that prefix.
    pub needs_an_x: bool,
    /// The whole field has at least this many `o`.
    pub os: usize,
}

impl Barrier {
    /// How many fillings meet the condition, for a pattern of up to [`WORD_ROWS`] holes.
    pub(super) fn count_in_word(self, pattern: &Pattern) -> u64 {
        let (holes, need) = (pattern.holes, self.os.saturating_sub(pattern.os));
        if need > holes {
            return 0;
        } else if self.height == 0 {
            return AT_LEAST[holes][need];
        }
        // The fillings are grouped by the first gate t that they pass, where they have exactly t `x`.
        let (mut passed, mut total) = (SmallVec::<[(usize, u64); WORD_ROWS + 1]>::new(), 0);
        self.gates(pattern, |gate| {
            let t = passed.len();
            let from = |(s, &(earlier, ways)): (usize, &(usize, u64))| ways * CHOOSE[gate - earlier][t - s];
            let first = CHOOSE[gate][t] - passed.iter().enumerate().map(from).sum::<u64>();
            passed.push((gate, first));
            total += first * AT_LEAST[holes - gate][(need + t).saturating_sub(gate)];
            t < gate.min(holes - need)
        });
        total
    }

    /// How many fillings meet the condition, for a pattern with a hole.
    pub(super) fn count<A: Arithmetic>(
        self,
        arithmetic: A,
        pattern: &Pattern,
        budget: &Budget,
    ) -> Result<A::Number, Limit> {
        let (holes, need) = (pattern.holes, self.os.saturating_sub(pattern.os));
        budget.threads_that_fit(1, size_of::<i32>() * holes, 0)?;
        let under = match self.ceilings(pattern) {
            Some(ceilings) if ceilings[holes] as usize == holes => return Ok(arithmetic.zero()),
            Some(ceilings) if ceilings[holes] as usize >= need => {
                match under_straight_line(arithmetic, &ceilings, need, budget)? {
                    Some(paths) => paths,
                    None => arithmetic.paths_under(&Staircase { ceilings: ceilings.into(), need }, budget)?,
                }
            }
            _ => arithmetic.zero(),
        };
        let mut total = binomial::at_least(arithmetic, holes, need, budget)?;
        total -= &under;
        Ok(total)
    }

    /// The cells of the highest filling that never reaches the height.
    pub(in crate::remove) fn highest_filling(self, pattern: &Pattern) -> Option<Vec<u8>> {
        let (ceilings, mut cells) = (self.ceilings(pattern)?, pattern.cells.to_vec());
        for (cell, pair) in cells.iter_mut().filter(|cell| **cell == b'?').zip(ceilings.windows(2)) {
            *cell = if pair[0] < pair[1] { b'o' } else { b'x' };
        }
        Some(cells)
    }

    /// The highest path that never reaches the height, as its k after 0, 1, 2, … holes.
    fn ceilings(self, pattern: &Pattern) -> Option<Vec<i32>> {
        // First, how many of the holes so far must be `x`.
        let (mut ceilings, mut xs) = (vec![0; pattern.holes + 1], 0);
        if self.height == 0 {
            return None;
        }
        self.gates(pattern, |gate| {
            xs += 1;
            ceilings[gate] = xs;
            true
        });
        xs = 0;
        for (holes, ceiling) in (0..).zip(&mut ceilings) {
            xs = xs.max(*ceiling);
            *ceiling = holes - xs;
        }
        // A path never falls, so each ceiling also holds before its hole.
        let mut lowest = i32::MAX;
        for ceiling in ceilings.iter_mut().rev() {
            lowest = lowest.min(*ceiling);
            *ceiling = lowest;
        }
        (lowest == 0).then_some(ceilings)
    }

    /// Tells `visit` the number of holes up to each gate, for as long as it returns true. The height
    /// is at least 1.
    #[inline(always)]
    fn gates(self, pattern: &Pattern, mut visit: impl FnMut(usize) -> bool) {
        // The surplus must rise by `gap` to reach the next gate.
        let (mut cells, mut gap, mut holes) = (&pattern.cells[..], self.height, 0);
        if self.needs_an_x && pattern.opening >= self.height {
            // The gate that is ruled out moves on by one cell, or further if that is an `x`.
            let (opening, rest) = cells.split_at(self.height + 1);
            (cells, gap, holes) = (rest, 1, opening.iter().filter(|&&cell| cell == b'?').count());
            if pattern.opening > self.height && !visit(holes) {
                return;
            }
        }
        for block in blocks(cells) {
            let (rises, mut gates) = (block.os | block.holes, 0);
            for start in (0..block.len).step_by(8) {
                let (found, change) = GATES[gap.min(GATES.len()) - 1][usize::from((rises >> start) as u8)];
                gates |= u64::from(found) << start;
                gap = gap.wrapping_add_signed(change.into());
            }
            while gates != 0 {
                if !visit(holes + (block.holes & (gates ^ (gates - 1))).count_ones() as usize) {
                    return;
                }
                gates &= gates - 1;
            }
            holes += block.holes.count_ones() as usize;
        }
    }
}

/// For each gap from 1 to 9 (or more), and each eight cells with a bit set where the surplus rises:
/// the cells that are gates, and the change in the gap.
static GATES: [[(u8, i8); 256]; 9] = {
    let mut table = [[(0, 0); 256]; 9];
    let mut entry = 0;
    while entry < 9 * 256 {
        let (row, rises) = (entry / 256, entry % 256);
        let (mut gates, mut change, mut cell) = (0, 0, 0);
        while cell < 8 {
            change += if rises >> cell & 1 == 1 { -1 } else { 1 };
            if row as i8 + 1 + change == 0 {
                (gates, change) = (gates | 1 << cell, change + 2);
            }
            cell += 1;
        }
        table[row][rises] = (gates, change);
        entry += 1;
    }
    table
};

/// The paths under ceilings that rise on every other step, as those over one run of `?` do, by the
/// reflection principle. `None` for any other staircase.
fn under_straight_line<A: Arithmetic>(
    arithmetic: A,
    ceilings: &[i32],
    need: usize,
    budget: &Budget,
) -> Result<Option<A::Number>, Limit> {
    let holes = ceilings.len() - 1;
    let top = ceilings[holes] as usize;
    let corner = 1 + ceilings.windows(2).take_while(|pair| pair[0] < pair[1]).count();
    // A path is under the line while it has at most `line` more `o` than `x`. Up to the first
    // corner the ceilings let it be all `o`, which `needs_an_x` allows for one step more.
    let fits = |line: usize, lift: usize| {
        (corner..=holes).all(|j| ceilings[j] as usize == ((j + line - lift) / 2).min(top))
    };
    // The ways to go on for `steps` from k = `start`, with `room` under the line.
    let go_on = |steps: usize, start: usize, room: usize| {
        let ends = need.saturating_sub(start)..=(top - start).min((steps + room) / 2).min(steps);
        let reflected = ends.clone().filter_map(|k| Some((steps, k.checked_sub(room + 1)?)));
        let mut paths = binomial::sum(arithmetic, ends.map(|k| (steps, k)), budget)?;
        paths -= &binomial::sum(arithmetic, reflected, budget)?;
        Ok(paths)
    };
    if fits(corner - 1, 0) {
        go_on(holes, 0, corner - 1).map(Some)
    } else if fits(corner - 1, 1) {
        // The one path that is above the line must step back onto it at the corner.
        let mut paths = go_on(holes - corner, corner - 1, 0)?;
        if let Some(line) = corner.checked_sub(2) {
            paths += &go_on(holes, 0, line)?;
        }
        Ok(Some(paths))
    } else {
        Ok(None)
    }
}
