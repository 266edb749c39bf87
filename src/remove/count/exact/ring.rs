//! Takes every plane through every pass, on a ring of threads.
//!
//! With n threads, thread i computes the planes i, i + n, i + 2n, and so on. The passes hold the
//! carries, and travel round the ring in batches. So a thread can start on its plane as soon as the
//! plane below has been through the first batch.

use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::limbs::{LIMB_BITS, Plane};
use super::pass::{Pass, TILE_ROWS, carried, passes};
use crate::Limit;
use crate::remove::count::aligned::Aligned;
use crate::remove::count::meter::Meter;
use crate::remove::count::staircase::Staircase;
use crate::threads::in_parallel;

/// The passes go round in this many batches for each thread. More would keep waking the threads.
const BATCHES_PER_THREAD: usize = 8;
/// The passes between checks of the budget.
const PASSES_PER_CHECK: usize = 16;

/// Pascal's rule from the first step of a staircase to its last.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub stairs: &'a Staircase<'a>,
    /// So many neighbouring ends are added up into each number of the result.
    pub ends_per_sum: usize,
    pub meter: &'a Meter<'a>,
}

impl<'a> Walk<'a> {
    /// The number of paths for each k that they may end at, from the lowest, as planes in order.
    pub(super) fn run(self, level: Level, threads: usize) -> Result<Vec<Plane>, Limit> {
        let shares = in_parallel(
            threads,
            |started| self.ring(started),
            |worker| dispatch!(level, simd => worker.run(simd)),
        );
        let mut planes = Vec::new();
        for share in shares {
            planes.extend(share?);
        }
        planes.sort_by_key(|plane| plane.index);
        Ok(planes)
    }

    /// One worker for each thread. All the passes are waiting for the first worker.
    fn ring(self, threads: usize) -> Vec<Worker<'a>> {
        let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..threads).map(|_| channel()).unzip();
        let mut passes = passes(self.stairs);
        let batch_size = passes.len().div_ceil(BATCHES_PER_THREAD * threads).max(PASSES_PER_CHECK);
        let batches = passes.len().div_ceil(batch_size);
        for _ in 0..batches {
            let batch = passes.by_ref().take(batch_size).collect();
            senders[0].send(batch).expect("the receiver is still here");
        }

        // Each worker sends to the one after it, and the last to the first.
        senders.rotate_left(1);
        let mut workers = Vec::with_capacity(threads);
        for (first_plane, (from_previous, to_next)) in receivers.into_iter().zip(senders).enumerate() {
            workers.push(Worker { walk: self, first_plane, threads, batches, from_previous, to_next });
        }
        workers
    }

    /// Makes the plane with this index from its rows after the last step, of which the first
    /// `zero_rows` are zero.
    #[inline(always)]
    fn ends<S: Simd>(self, simd: S, index: usize, values: &[u64], zero_rows: usize) -> Plane {
        let lanes = S::u64s::LEN;
        let min_end = self.stairs.min_end;
        let rows = self.stairs.above(self.stairs.steps());
        let zeros = (zero_rows.clamp(min_end, rows) - min_end) / self.ends_per_sum;
        let first_stored = min_end + zeros * self.ends_per_sum;
        let groups = values[first_stored * lanes..rows * lanes].chunks(self.ends_per_sum * lanes);
        let mut limbs = Vec::with_capacity(groups.len() * lanes);
        for group in groups {
            let mut sum = S::u64s::splat(simd, 0);
            for row in group.chunks_exact(lanes) {
                sum += carried(simd, row);
            }
            limbs.extend_from_slice(sum.as_slice());
        }
        Plane { index, lanes, zeros, limbs }
    }
}

/// One thread's place in the ring.
struct Worker<'a> {
    walk: Walk<'a>,
    first_plane: usize,
    threads: usize,
    /// The batches that one plane goes through.
    batches: usize,
    from_previous: Receiver<Vec<Pass<'a>>>,
    to_next: Sender<Vec<Pass<'a>>>,
}

impl<'a> Worker<'a> {
    /// Computes the planes `first_plane`, `first_plane + threads`, and so on.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<Vec<Plane>, Limit> {
        let Walk { stairs, meter, .. } = self.walk;
        let lanes = S::u64s::LEN;
        let steps = stairs.steps();
        let rows = stairs.above(steps);
        // No row ever has more than 2^steps paths.
        let all_planes = (steps + 1).div_ceil(lanes * LIMB_BITS);

        let mut values = Aligned::zeros((rows + TILE_ROWS) * lanes);
        let mut planes = Vec::new();
        for index in (self.first_plane..all_planes).step_by(self.threads) {
            values.fill(0);
            // So many of the first rows are still too small to reach into this plane.
            let mut zero_rows = rows;
            if index == 0 {
                // One path starts at each k up to the first ceiling.
                for row in 0..stairs.above(0) {
                    values[row * lanes] = 1;
                }
                zero_rows = 0;
            }
            for _ in 0..self.batches {
                let mut batch = self.receive()?;
                for passes in batch.chunks_mut(PASSES_PER_CHECK) {
                    meter.budget.check()?;
                    for pass in passes {
                        pass.run(simd, &mut values, &mut zero_rows);
                    }
                }
                // This fails only if the next worker has stopped or has no plane left.
                let _ = self.to_next.send(batch);
            }
            planes.push(self.walk.ends(simd, index, &values, zero_rows));
            meter.add(steps / all_planes);
        }
        Ok(planes)
    }

    /// Waits for the next batch of passes.
    fn receive(&self) -> Result<Vec<Pass<'a>>, Limit> {
        if let Ok(batch) = self.from_previous.recv() {
            return Ok(batch);
        }
        // The worker before this one leaves early only when the budget has run out.
        self.walk.meter.budget.check()?;
        Err(Limit::Cancelled)
    }
}
