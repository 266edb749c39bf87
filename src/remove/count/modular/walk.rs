//! One walk along a staircase, by halving.
//!
//! A list of `paths` is the polynomial of the [parent module](super): `paths[d]` counts those that are
//! d under the ceiling.

use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock, Weak};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::lanes::reduced;
use super::rows::{Rows, add};
use crate::Limit;
use crate::remove::count::meter::Meter;
use crate::remove::count::staircase::Staircase;

/// Each stretch of this length checks the budget and reports progress. No leaf is longer.
pub(super) const STEPS_PER_CHECK: usize = 1_024;
/// A product over fewer steps is not worth handing to another thread.
pub(super) const MIN_SHARED_STEPS: usize = 4_096;

/// What the two walks of a count have in common.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub level: Level,
    pub prime: u32,
    /// The steps in a *leaf*: a stretch that is not halved. A power of two.
    pub leaf: usize,
    /// The most steps that one product takes paths across. A power of two.
    pub longest_stretch: usize,
    pub rows: &'a Rows<'a>,
    pub meter: &'a Meter<'a>,
}

/// The far paths of one stretch. Whichever thread comes to them first takes them across.
pub(super) struct FarPaths {
    paths: Vec<u32>,
    steps: usize,
    across: OnceLock<Result<Vec<u32>, Limit>>,
}

impl FarPaths {
    /// What they become by the end of the stretch. Waits if another thread is working that out.
    pub(super) fn cross(&self, rows: &Rows<'_>) -> Result<&[u32], Limit> {
        let across = self.across.get_or_init(|| rows.times(&self.paths, self.steps));
        across.as_deref().map_err(|&limit| limit)
    }
}

/// A walk from the first step of a staircase to its last.
pub(super) struct Walk<'a> {
    pub plan: Plan<'a>,
    /// It starts with one path, or its steps are a whole number of leaves.
    pub stairs: &'a Staircase<'a>,
    /// Where far paths are offered to spare threads.
    pub helpers: Sender<Weak<FarPaths>>,
}

impl Walk<'_> {
    /// The paths after the last step.
    pub(super) fn run(self) -> Result<Vec<u32>, Limit> {
        let steps = self.stairs.steps();
        let mut paths = vec![1; self.stairs.width(0)];
        // The steps that make no whole leaf come first.
        let mut done = steps % self.plan.leaf;
        if done > 0 {
            paths = dispatch!(self.plan.level, simd => self.by_pascal(simd, &paths, 0, done));
        }
        while done < steps {
            // Short stretches come first, while there are few paths to take across them.
            let lowest_bit = 1 << (steps - done).trailing_zeros();
            let stretch = self.plan.longest_stretch.min(lowest_bit);
            paths = self.advance(paths, done, stretch)?;
            done += stretch;
        }
        paths.truncate(self.stairs.width(steps));
        Ok(paths)
    }

    /// What `paths` become in the `steps` after `from`, a power of two that is at least a leaf.
    fn advance(&self, paths: Vec<u32>, from: usize, steps: usize) -> Result<Vec<u32>, Limit> {
        if paths.is_empty() {
            return Ok(paths);
        }
        if steps == STEPS_PER_CHECK {
            self.plan.meter.budget.check()?;
            self.plan.meter.add(steps);
        }
        let rises = self.stairs.ceiling(from + steps) - self.stairs.ceiling(from);
        let cuts = steps - rises;
        let mut near = paths;
        let far = if near.len() > cuts { Some(self.offer(near.split_off(cuts), steps)) } else { None };

        let mut paths = if steps == self.plan.leaf {
            dispatch!(self.plan.level, simd => self.by_pascal(simd, &near, from, steps))
        } else {
            let half = steps / 2;
            let halfway = self.advance(near, from, half)?;
            self.advance(halfway, from + half, half)?
        };
        if let Some(far) = far {
            self.add_paths(&mut paths, far.cross(self.plan.rows)?);
        }
        // Paths under the floor can no longer end high enough.
        paths.truncate(self.stairs.width(from + steps));
        Ok(paths)
    }

    /// Sets far paths aside, and lets a spare thread start on them if that is worthwhile.
    fn offer(&self, paths: Vec<u32>, steps: usize) -> Arc<FarPaths> {
        let far = Arc::new(FarPaths { paths, steps, across: OnceLock::new() });
        if steps >= MIN_SHARED_STEPS && self.plan.meter.budget.threads > 1 {
            // If no thread takes up the offer, this walk does the work itself.
            let _ = self.helpers.send(Arc::downgrade(&far));
        }
        far
    }

    /// Adds `more` to `paths`, which grows if it is the shorter.
    fn add_paths(&self, paths: &mut Vec<u32>, more: &[u32]) {
        let (overlap, beyond) = more.split_at(paths.len().min(more.len()));
        dispatch!(self.plan.level, _ => add(paths, overlap.iter().copied(), self.plan.prime));
        paths.reserve_exact(beyond.len());
        paths.extend_from_slice(beyond);
    }

    /// Pascal's rule for up to a leaf of steps. There is one path, or no more `paths` than cuts, so
    /// that at most `steps + 1` distances are ever in use.
    ///
    /// The distances lie in a ring that runs down each lane of the registers in turn, so a step only
    /// adds whole registers. A cut clears the first place of the ring and moves its start on.
    ///
    /// ```text
    ///              at first      after a cut
    /// register 0   0  3  6       8  2  5
    /// register 1   1  4  7       0  3  6
    /// register 2   2  5  8       1  4  7
    /// ```
    #[inline(always)]
    fn by_pascal<S: Simd>(&self, simd: S, paths: &[u32], from: usize, steps: usize) -> Vec<u32> {
        let lanes = S::u32s::LEN;
        let prime = S::u32s::splat(simd, self.plan.prime);
        let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);

        let registers = (steps + 2).div_ceil(lanes);
        let mut ring = vec![S::u32s::splat(simd, 0); registers];
        for (lane, column) in paths.chunks(registers).enumerate() {
            for (register, &ways) in ring.iter_mut().zip(column) {
                register[lane] = ways;
            }
        }

        let mut start_register = 0;
        let mut start_lane = 0;
        let mut distances = paths.len();
        for step in self.stairs.ceilings[from..=from + steps].windows(2) {
            // Multiply by 1 + z: each place gains what the place before it held.
            let mut before = ring[registers - 1].rotate_elements_right::<1>();
            for register in &mut ring {
                let held = *register;
                *register = reduced::<S>(held + before, prime);
                before = held;
            }

            // Cuts are too irregular to predict, so they are made without a branch.
            let is_cut = step[0] == step[1];
            let kept_bits = if is_cut { 0 } else { u32::MAX };
            let first = ring[start_register];
            ring[start_register] = lane_numbers.simd_eq(start_lane as u32).select(first & kept_bits, first);
            start_register += usize::from(is_cut);
            distances += usize::from(!is_cut);
            if start_register == registers {
                start_register = 0;
                start_lane += 1;
            }
        }

        let mut paths = Vec::with_capacity(lanes * registers);
        for lane in 0..lanes {
            paths.extend(ring.iter().map(|register| register[lane]));
        }
        paths.rotate_left(start_lane * registers + start_register);
        paths.truncate(distances);
        paths
    }
}
