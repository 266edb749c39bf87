//! The inner loop of an exact count: 15 steps of Pascal's rule on one plane.
//!
//! A step at most doubles a limb, so its 16 spare bits absorb 15 steps. The rows take those steps a
//! *tile* of twelve at a time, in registers. The next pass begins by moving each limb's spare bits one
//! lane up. Those of the top lane belong to the plane above, and wait in the pass until it comes.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use super::limbs::{LIMB_BITS, LIMB_MASK};
use crate::remove::count::staircase::Staircase;

const STEPS_PER_PASS: usize = 15;
/// The rows that go through a pass together. They leave four of sixteen registers free.
pub(super) const TILE_ROWS: usize = 12;

/// Up to [`STEPS_PER_PASS`] steps, with the carries from the plane below.
pub(super) struct Pass<'a> {
    /// The ceiling after each step.
    ceilings: &'a [i32],
    /// The values of k that are under the ceiling and can still end high enough.
    rows: Range<usize>,
    /// One for each of `rows`, and a tile more, since the last tile may reach past them.
    carries: Vec<u16>,
    /// No row before this one has a carry.
    carries_from: usize,
}

/// The passes that make up a staircase, in order and with no carries yet.
pub(super) fn passes<'a>(stairs: &'a Staircase<'_>) -> impl ExactSizeIterator<Item = Pass<'a>> {
    stairs.ceilings[1..].chunks(STEPS_PER_PASS).enumerate().map(|(index, ceilings)| {
        let rows = rows_of_pass(stairs, index * STEPS_PER_PASS);
        let carries = vec![0; rows.len() + TILE_ROWS];
        Pass { ceilings, carries_from: rows.start, rows, carries }
    })
}

/// The rows of all the passes together. Each takes one carry.
pub(super) fn total_rows(stairs: &Staircase<'_>) -> usize {
    (0..stairs.steps()).step_by(STEPS_PER_PASS).map(|done| rows_of_pass(stairs, done).len()).sum()
}

/// The rows that matter in the pass that starts after `done` steps.
fn rows_of_pass(stairs: &Staircase<'_>, done: usize) -> Range<usize> {
    let last_step = stairs.steps().min(done + STEPS_PER_PASS);
    stairs.floor(done)..stairs.above(last_step)
}

impl Pass<'_> {
    /// Takes one plane through this pass.
    ///
    /// On entry, row k of `values` holds that plane's limbs of the number of paths with k letters `o`,
    /// for each k in `rows`, with their spare bits not yet moved. The first `zero_rows` rows, and those
    /// above the ceiling, are zero. `carries` holds what this pass spilled out of the plane below.
    ///
    /// On return the same holds after the steps. The top lane's spare bits have changed places with
    /// `carries`, so those are ready for the plane above. The lowest rows are wrong, one for each step,
    /// as they lack what comes from under `rows`. They can no longer end high enough, so the next pass
    /// leaves them out.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, values: &mut [u64], zero_rows: &mut usize) {
        // Rows that are zero and get no carry stay zero, and are skipped.
        if let Some(row) = self.first_carry_before(*zero_rows) {
            *zero_rows = row;
        }
        let first_row = (*zero_rows).clamp(self.rows.start, self.rows.end);
        self.carries_from = first_row;

        let lanes = S::u64s::LEN;
        let tiles = (self.rows.end - first_row).div_ceil(TILE_ROWS);
        let values =
            values[first_row * lanes..][..tiles * TILE_ROWS * lanes].chunks_exact_mut(TILE_ROWS * lanes);
        let (carries, _) = self.carries[first_row - self.rows.start..].as_chunks_mut::<TILE_ROWS>();

        let zero = S::u64s::splat(simd, 0);
        // The masks from `masks[n]` on keep all but the top n rows of a tile.
        let masks: [S::u64s; 2 * TILE_ROWS] =
            std::array::from_fn(|row| if row < TILE_ROWS { !zero } else { zero });
        // `below[t]` is the row under the tile after t steps.
        let mut below = [zero; STEPS_PER_PASS];
        for (index, (rows, carries)) in values.zip(&mut carries[..tiles]).enumerate() {
            let tile_end = first_row + (index + 1) * TILE_ROWS;
            let mut tile = [zero; TILE_ROWS];
            for row in 0..TILE_ROWS {
                tile[row] = carried(simd, &rows[row * lanes..][..lanes]);
            }
            if self.ceilings.len() == STEPS_PER_PASS && tile_end <= self.ceilings[0] as usize + 1 {
                // Most tiles make all the steps, and are under the ceiling throughout.
                for below in &mut below {
                    step::<S>(&mut tile, below);
                }
            } else {
                for (below, &ceiling) in below.iter_mut().zip(self.ceilings) {
                    step::<S>(&mut tile, below);
                    let too_high = tile_end.saturating_sub(ceiling as usize + 1).min(TILE_ROWS);
                    for (row, &mask) in tile.iter_mut().zip(&masks[too_high..too_high + TILE_ROWS]) {
                        *row &= mask;
                    }
                }
            }
            for row in 0..TILE_ROWS {
                tile[row].store_slice(&mut rows[row * lanes..][..lanes]);
            }

            // Swap the spare bits of each row's top lane with its carry, which `carried` will move to the
            // bottom lane. `black_box` makes this go through memory, and so leaves the vector units free.
            // As a function of its own, it compiles to slower code.
            let rows = &mut black_box(rows)[..TILE_ROWS * lanes];
            for row in 0..TILE_ROWS {
                let top = &mut rows[row * lanes + lanes - 1];
                let incoming = std::mem::replace(&mut carries[row], (*top >> LIMB_BITS) as u16);
                *top = (*top & LIMB_MASK) | (u64::from(incoming) << LIMB_BITS);
            }
        }
    }

    /// The first row before `end` that gets a carry from the plane below.
    #[inline(always)]
    fn first_carry_before(&self, end: usize) -> Option<usize> {
        (self.carries_from..end.min(self.rows.end)).find(|&row| self.carries[row - self.rows.start] != 0)
    }
}

/// Pascal's rule, in additions that do not wait for each other. `below` is the row under the tile, and
/// is replaced with the row under the next tile.
#[inline(always)]
fn step<S: Simd>(tile: &mut [S::u64s; TILE_ROWS], below: &mut S::u64s) {
    let under = std::mem::replace(below, tile[TILE_ROWS - 1]);
    for row in (1..TILE_ROWS).rev() {
        tile[row] += tile[row - 1];
    }
    tile[0] += under;
}

/// Moves each lane's spare bits to the next lane, and the top lane's to the bottom.
#[inline(always)]
pub(super) fn carried<S: Simd>(simd: S, row: &[u64]) -> S::u64s {
    let value = S::u64s::from_slice(simd, row);
    (value & LIMB_MASK) + (value >> LIMB_BITS as u32).rotate_elements_right::<1>()
}
