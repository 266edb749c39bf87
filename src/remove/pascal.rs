//! Pascal's rule under a staircase, on numbers of many thousand bits.
//!
//! The rule only adds, so the numbers are cut into planes of one vector register each, and a plane
//! runs through all the steps on its own, in cache:
//!
//! ```text
//! plane 1            plane 0
//! … [16 | 48 bits]   [16 | 48 bits] … [16 | 48 bits]     one lane a limb; 16 spare bits
//! ```
//!
//! A pass makes 15 steps, which the spare bits absorb, on a dozen rows at a time in registers. The
//! next pass moves the spare bits one lane up, and keeps those of the top lane for the same pass of
//! the next plane. Threads take planes in turn and hand these carries round a ring.

use std::hint::black_box;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::Count;
use super::aligned::Aligned;
use crate::threads::in_parallel;
use crate::{Budget, Limit, Progress};

const STEPS: usize = 15;
const LIMB_BITS: usize = 48;
const LIMB: u64 = (1 << LIMB_BITS) - 1;
/// Rows that go through a pass together. They leave four of sixteen registers free.
const TILE: usize = 12;
/// A plane goes round the ring in this many messages for each thread. More would keep waking them.
const LEGS: usize = 8;
/// Passes between checks of the budget.
const CHECKED: usize = 16;
/// Below this many steps, starting threads costs more than it saves.
const THREADS_FROM: usize = 2_000;

/// Up to [`STEPS`] steps, with the carries from the plane below.
struct Pass<'a> {
    /// The ceiling after each step.
    ceilings: &'a [i32],
    /// The values of k that are under the ceiling and can still end high enough.
    rows: Range<usize>,
    /// One for each of `rows`, and a tile more, since the last tile may reach past them.
    carries: Vec<u16>,
    /// No row before this one has a carry.
    quiet: usize,
}

/// The number of paths that keep k ≤ `ceilings[j]` after each j steps and end with k ≥ `need`.
/// The ceilings start at 0, rise by 0 or 1, and end at `need` or above.
pub(super) fn paths_under(
    level: Level,
    ceilings: &[i32],
    need: usize,
    budget: &Budget,
) -> Result<Count, Limit> {
    let steps = ceilings.len() - 1;
    let spans: Vec<(&[i32], Range<usize>)> = (ceilings[1..].chunks(STEPS).enumerate())
        .map(|(pass, part)| {
            (part, (need + pass * STEPS).saturating_sub(steps)..part[part.len() - 1] as usize + 1)
        })
        .collect();
    let (shared, each) =
        memory(steps, spans.iter().map(|(_, rows)| rows.len()).sum(), ceilings[steps] as usize);
    let threads =
        budget.threads_that_fit(if steps < THREADS_FROM { 1 } else { steps / 400 }, shared, each)?;
    let ring = |threads: usize| {
        let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..threads).map(|_| channel()).unzip();
        let legs = spans.chunks(spans.len().div_ceil(LEGS * threads).max(CHECKED));
        for leg in legs.clone() {
            let pass = |(ceilings, rows): (_, Range<usize>)| Pass {
                ceilings,
                carries: vec![0; rows.len() + TILE],
                quiet: 0,
                rows,
            };
            let _ = senders[0].send(leg.iter().cloned().map(pass).collect());
        }
        senders.rotate_left(1);
        let (rows, legs) = (need..ceilings[steps] as usize + 1, legs.len());
        (receivers.into_iter().zip(senders).enumerate()).map(move |(first, (from, to))| Worker {
            first,
            threads,
            steps,
            legs,
            rows: rows.clone(),
            from,
            to,
            budget,
        })
    };
    in_parallel(threads, ring, |worker| dispatch!(level, simd => worker.run(simd))).into_iter().sum()
}

/// The bytes that [`paths_under`] needs on one thread, whatever the ceilings.
pub(super) fn most_memory(steps: usize) -> usize {
    let (shared, each) = memory(steps, (steps + STEPS).pow(2) / (2 * STEPS), steps);
    shared + each
}

/// The bytes that all threads share (ceilings, passes and carries), and those of each (a plane).
fn memory(steps: usize, carries: usize, top: usize) -> (usize, usize) {
    (16 * steps + 2 * carries, 64 * (top + 1 + TILE) + steps)
}

/// Computes the planes `first`, `first + threads`, and so on.
struct Worker<'a> {
    first: usize,
    threads: usize,
    steps: usize,
    legs: usize,
    /// The rows that count after the last step.
    rows: Range<usize>,
    from: Receiver<Vec<Pass<'a>>>,
    to: Sender<Vec<Pass<'a>>>,
    budget: &'a Budget,
}

impl Worker<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<Count, Limit> {
        let lanes = S::u64s::LEN;
        let planes = (self.steps + 1).div_ceil(lanes * LIMB_BITS);
        let (mut values, mut total) = (Aligned::zeros((self.rows.end + TILE) * lanes), Count::ZERO);
        for plane in (self.first..planes).step_by(self.threads) {
            values.fill(0);
            values[0] = u64::from(plane == 0);
            // Rows before `live` are still too small to reach into this plane.
            let mut live = if plane == 0 { 0 } else { usize::MAX };
            for _ in 0..self.legs {
                // The thread before this one leaves early only when the budget has run out.
                let mut leg =
                    self.from.recv().map_err(|_| self.budget.check().err().unwrap_or(Limit::Cancelled))?;
                for passes in leg.chunks_mut(CHECKED) {
                    self.budget.check()?;
                    for pass in passes {
                        pass.run(simd, &mut values, &mut live);
                    }
                }
                let _ = self.to.send(leg);
            }
            let ends = &mut values[self.rows.start * lanes..self.rows.end * lanes];
            for row in ends.chunks_exact_mut(lanes) {
                carried(simd, row).store_slice(row);
            }
            for lane in 0..lanes {
                let sum: u128 = ends.chunks_exact(lanes).map(|row| u128::from(row[lane])).sum();
                total += Count::from(sum) << ((plane * lanes + lane) * LIMB_BITS);
            }
            self.budget.report(Progress::Steps(plane + 1, planes));
        }
        Ok(total)
    }
}

impl Pass<'_> {
    /// Takes one plane through this pass.
    ///
    /// On entry, row k of `values` holds that plane's limbs of the number of paths with k letters `o`,
    /// for each k in `rows`, with their spare bits not yet moved. Rows before `live` and rows above the
    /// ceiling are zero. `carries` holds what this pass spilled out of the plane below.
    ///
    /// On return the same holds after the steps. The top lane's spare bits have changed places with
    /// `carries`, so those are ready for the plane above. The lowest rows are wrong, one for each step,
    /// as they lack what comes from under `rows`. They can no longer end high enough, so the next pass
    /// leaves them out.
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, values: &mut [u64], live: &mut usize) {
        let Range { start, end } = self.rows;
        let unseen = self.quiet.max(start)..end.min(*live);
        *live = unseen.into_iter().find(|&row| self.carries[row - start] != 0).unwrap_or(*live);
        self.quiet = (*live).clamp(start, end);

        let (lanes, zero) = (S::u64s::LEN, S::u64s::splat(simd, 0));
        let masks: [S::u64s; 2 * TILE] = std::array::from_fn(|row| if row < TILE { !zero } else { zero });
        // `below[t]` is the row under the tile after t steps.
        let mut below = [zero; STEPS];
        let tiles = (end - self.quiet).div_ceil(TILE);
        let values = values[self.quiet * lanes..][..tiles * TILE * lanes].chunks_exact_mut(TILE * lanes);
        let carries = &mut self.carries[self.quiet - start..].as_chunks_mut::<TILE>().0[..tiles];
        for (at, (rows, carries)) in values.zip(carries).enumerate() {
            let first = self.quiet + at * TILE;
            let mut tile = [zero; TILE];
            for row in 0..TILE {
                tile[row] = carried(simd, &rows[row * lanes..][..lanes]);
            }
            if self.ceilings.len() == STEPS && first + TILE <= self.ceilings[0] as usize + 1 {
                for below in &mut below {
                    step::<S>(&mut tile, below);
                }
            } else {
                for (below, &ceiling) in below.iter_mut().zip(self.ceilings) {
                    step::<S>(&mut tile, below);
                    let above = (first + TILE).saturating_sub(ceiling as usize + 1).min(TILE);
                    for (row, &mask) in tile.iter_mut().zip(&masks[above..above + TILE]) {
                        *row &= mask;
                    }
                }
            }
            for row in 0..TILE {
                tile[row].store_slice(&mut rows[row * lanes..][..lanes]);
            }
            // Through memory, this leaves the vector units free.
            let rows = &mut black_box(rows)[..TILE * lanes];
            for row in 0..TILE {
                let top = &mut rows[row * lanes + lanes - 1];
                let incoming = std::mem::replace(&mut carries[row], (*top >> LIMB_BITS) as u16);
                *top = *top & LIMB | u64::from(incoming) << LIMB_BITS;
            }
        }
    }
}

/// Pascal's rule, in additions that do not wait for each other. `below` is the row under the tile, and
/// is replaced with the row under the next tile.
#[inline(always)]
fn step<S: Simd>(tile: &mut [S::u64s; TILE], below: &mut S::u64s) {
    let under = std::mem::replace(below, tile[TILE - 1]);
    for row in (1..TILE).rev() {
        tile[row] += tile[row - 1];
    }
    tile[0] += under;
}

/// Moves each lane's spare bits to the next lane, and the top lane's to the bottom.
#[inline(always)]
fn carried<S: Simd>(simd: S, row: &[u64]) -> S::u64s {
    let value = S::u64s::from_slice(simd, row);
    (value & LIMB) + (value >> LIMB_BITS as u32).rotate_elements_right::<1>()
}
