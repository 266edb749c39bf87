//! Counts the fillings whose running surplus of `o` over `x` reaches a given height.
//!
//! Only the holes are choices, so a filling is a lattice path: after j holes, k of them are `o`.
//! The fixed letters bend the height into a staircase of ceilings on k.

use smallvec::{SmallVec, smallvec};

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

/// Entry j is the largest k with which a path can still avoid the height. They rise by 0 or 1.
type Ceilings = SmallVec<[i32; WORD_ROWS + 1]>;

impl Barrier {
    /// How many fillings meet the condition.
    pub(super) fn count(self, pattern: &Pattern, budget: &Budget) -> Result<Count, Limit> {
        let (holes, need) = (pattern.holes, self.os.saturating_sub(pattern.os));
        if need > holes {
            return Ok(Count::ZERO);
        }
        let ceilings = self.ceilings(pattern);
        if holes <= WORD_ROWS {
            return Ok(first_passages(&ceilings, need).into());
        }
        if ceilings[holes] == holes as i32 {
            return Ok(Count::ZERO);
        }
        let under = if ceilings[0] < 0 || ceilings[holes] < need as i32 {
            Count::ZERO
        } else if let Some(under) = under_straight_line(&ceilings, need) {
            under
        } else {
            pascal::paths_under(&ceilings, need, budget)?
        };
        Ok(binomial::at_least(holes, need) - under)
    }

    fn ceilings(self, pattern: &Pattern) -> Ceilings {
        let mut ceilings: Ceilings = smallvec![0; pattern.holes + 1];
        let slots = &mut ceilings[..];
        let exempt = if self.needs_an_x { self.height } else { usize::MAX };
        // `room` is how far below the height a prefix stays when every hole in it is an `x`.
        let mut room = self.height as i32 - 1 + pattern.cells.len() as i32 - 2 * pattern.os as i32;
        let (mut least, mut holes) = (i32::MAX, pattern.holes);
        for (at, &cell) in pattern.cells.iter().enumerate().rev() {
            least = least.min(room + i32::from(at + 1 == exempt));
            slots[holes] = least >> 1;
            holes -= usize::from(cell == b'?');
            room += if cell == b'o' { 1 } else { -1 };
        }
        let mut reachable = 0;
        for ceiling in slots {
            *ceiling = reachable.min(*ceiling);
            reachable = *ceiling + 1;
        }
        ceilings
    }
}

/// The paths that break a ceiling and end with k ≥ `need`, grouped by where they first break one.
/// That can only be at a corner: just above a ceiling that has not risen.
fn first_passages(ceilings: &[i32], need: usize) -> u64 {
    let holes = ceilings.len() - 1;
    if ceilings[0] < 0 {
        return AT_LEAST[holes][need];
    }
    let (mut corners, mut found) = ([(0u8, 0u8); WORD_ROWS + 1], 0);
    for (j, pair) in ceilings.windows(2).enumerate() {
        corners[found] = (j as u8 + 1, pair[1] as u8 + 1);
        found += usize::from(pair[0] == pair[1]);
    }
    let (mut first, mut total) = ([0u64; WORD_ROWS + 1], 0);
    for (at, &(j, k)) in corners[..found].iter().enumerate() {
        let from =
            |(&(j0, k0), ways): (&(u8, u8), &u64)| ways * CHOOSE[usize::from(j - j0)][usize::from(k - k0)];
        let earlier: u64 = corners[..at].iter().zip(&first).map(from).sum();
        let (j, k) = (usize::from(j), usize::from(k));
        first[at] = CHOOSE[j][k] - earlier;
        total += first[at] * AT_LEAST[holes - j][need.saturating_sub(k)];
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
