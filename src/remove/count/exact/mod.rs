//! Pascal's rule under a staircase, on numbers of many thousand bits.
//!
//! The rule only adds, so each plane of limbs runs through all the steps on its own, in cache. A pass
//! makes 15 steps, which the spare bits absorb, on a dozen rows at a time in registers. The next pass
//! moves the spare bits one lane up, and those of the top lane wait for the next plane. Threads take
//! planes in turn and hand these carries round a ring.

mod limbs;

use std::hint::black_box;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use self::limbs::{LIMB_BITS, Plane, number};
use super::aligned::Aligned;
use super::staircase::{Meter, Staircase};
use crate::remove::Count;
use crate::threads::in_parallel;
use crate::{Budget, Limit};

const STEPS: usize = 15;
const LIMB: u64 = (1 << LIMB_BITS) - 1;
/// Rows that go through a pass together. They leave four of sixteen registers free.
const TILE: usize = 12;
/// A plane goes round the ring in this many messages for each thread. More would keep waking them.
const LEGS: usize = 8;
/// Passes, or products, between checks of the budget.
const CHECKED: usize = 16;
/// Below this many steps, starting threads costs more than it saves.
const THREADS_FROM: usize = 2_000;
/// The same for the products that join two halves.
const HALVES_FROM: usize = 5_000;
/// This many limbs can be added up within the spare bits.
const SUMMED: usize = 1 << 15;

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

/// The number of paths, for a staircase whose first ceiling is 0.
pub(super) fn paths_under(level: Level, stairs: &Staircase<'_>, budget: &Budget) -> Result<Count, Limit> {
    let steps = stairs.steps();
    let (shared, each) = memory(steps, spans(stairs).map(|(_, rows)| rows.len()).sum());
    let wanted = if steps < THREADS_FROM { 1 } else { steps / 400 };
    let meter = &Meter::new(stairs, budget);
    // Two halves that meet have numbers half as long, but must keep them all until then. That is
    // 8 bytes for 48 bits, and a sum of products for every few.
    let width = stairs.width(steps - steps / 2);
    let kept = width * (steps / 6 + steps / 100 + 160);
    let threads = match budget.threads_that_fit(wanted, shared + kept, each) {
        Ok(threads) if steps >= HALVES_FROM => threads,
        _ => {
            let threads = budget.threads_that_fit(wanted, shared, each)?;
            let planes = ends(level, stairs, SUMMED, threads, meter)?;
            return Ok((0..stairs.width(steps).div_ceil(SUMMED)).map(|at| number(&planes, at)).sum());
        }
    };
    let (halves, budget) = (stairs.halves(steps / 2), &budget.clone().threads(threads));
    let planes = budget.map(2, |half| ends(level, &halves[half], 1, ((threads + half) / 2).max(1), meter))?;
    let meet = |at| number(&planes[0], at) * number(&planes[1], at);
    let sum = |batch| Ok((batch * CHECKED..width).take(CHECKED).map(meet).sum::<Count>());
    Ok(budget.map(width.div_ceil(CHECKED), sum)?.into_iter().sum())
}

/// The bytes that [`paths_under`] needs on one thread, whatever the ceilings.
pub(super) fn most_memory(steps: usize) -> usize {
    let (shared, each) = memory(steps, (steps + STEPS).pow(2) / (2 * STEPS));
    shared + each
}

/// The bytes that all threads share (ceilings, passes and carries), and those of each (a plane).
fn memory(steps: usize, carries: usize) -> (usize, usize) {
    (20 * steps + 2 * carries, 66 * (steps + 1 + TILE))
}

/// The ceilings and the rows of each pass.
fn spans<'a>(stairs: &'a Staircase<'_>) -> impl ExactSizeIterator<Item = (&'a [i32], Range<usize>)> {
    let span = |(pass, part): (usize, &'a [i32])| {
        (part, stairs.floor(pass * STEPS)..stairs.above(pass * STEPS + part.len()))
    };
    stairs.ceilings[1..].chunks(STEPS).enumerate().map(span)
}

/// The number of paths for each k that they may end at, summed in groups of `group`.
fn ends(
    level: Level,
    stairs: &Staircase<'_>,
    group: usize,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<Vec<Plane>, Limit> {
    let ring = |threads: usize| {
        let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..threads).map(|_| channel()).unzip();
        let pass = |(ceilings, rows): (_, Range<usize>)| Pass {
            ceilings,
            carries: vec![0; rows.len() + TILE],
            quiet: 0,
            rows,
        };
        let mut passes = spans(stairs).map(pass);
        let leg = passes.len().div_ceil(LEGS * threads).max(CHECKED);
        let legs = passes.len().div_ceil(leg);
        for _ in 0..legs {
            let _ = senders[0].send(passes.by_ref().take(leg).collect());
        }
        senders.rotate_left(1);
        let worker =
            move |(first, (from, to))| Worker { first, threads, stairs, group, legs, from, to, meter };
        receivers.into_iter().zip(senders).enumerate().map(worker)
    };
    let mut planes = Vec::new();
    for share in in_parallel(threads, ring, |worker| dispatch!(level, simd => worker.run(simd))) {
        planes.extend(share?);
    }
    planes.sort_by_key(|plane| plane.index);
    Ok(planes)
}

/// Computes the planes `first`, `first + threads`, and so on.
struct Worker<'a> {
    first: usize,
    threads: usize,
    stairs: &'a Staircase<'a>,
    group: usize,
    legs: usize,
    from: Receiver<Vec<Pass<'a>>>,
    to: Sender<Vec<Pass<'a>>>,
    meter: &'a Meter<'a>,
}

impl Worker<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<Vec<Plane>, Limit> {
        let (lanes, stairs, steps) = (S::u64s::LEN, self.stairs, self.stairs.steps());
        // No row ever has more than 2^steps paths.
        let count = (steps + 1).div_ceil(lanes * LIMB_BITS);
        let (mut values, mut planes) = (Aligned::zeros((stairs.above(steps) + TILE) * lanes), Vec::new());
        for index in (self.first..count).step_by(self.threads) {
            values.fill(0);
            (0..stairs.above(0)).for_each(|row| values[row * lanes] = u64::from(index == 0));
            // Rows before `live` are still too small to reach into this plane.
            let mut live = if index == 0 { 0 } else { usize::MAX };
            for _ in 0..self.legs {
                // The thread before this one leaves early only when the budget has run out.
                let stopped = |_| self.meter.budget.check().err().unwrap_or(Limit::Cancelled);
                let mut leg = self.from.recv().map_err(stopped)?;
                for passes in leg.chunks_mut(CHECKED) {
                    self.meter.budget.check()?;
                    for pass in passes {
                        pass.run(simd, &mut values, &mut live);
                    }
                }
                let _ = self.to.send(leg);
            }
            let zeros = (live.clamp(stairs.need, stairs.above(steps)) - stairs.need) / self.group;
            let ends = &values[(stairs.need + zeros * self.group) * lanes..stairs.above(steps) * lanes];
            let mut limbs = Vec::with_capacity(ends.len().div_ceil(self.group).next_multiple_of(lanes));
            for group in ends.chunks(self.group * lanes) {
                let mut sum = S::u64s::splat(simd, 0);
                for row in group.chunks_exact(lanes) {
                    sum += carried(simd, row);
                }
                limbs.extend_from_slice(sum.as_slice());
            }
            planes.push(Plane { index, lanes, zeros, limbs });
            self.meter.add(steps / count);
        }
        Ok(planes)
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
