//! Paths under a staircase, modulo a prime, in O(m log² m).
//!
//! The paths are kept as a polynomial: the coefficient of z^d counts those that are d under the
//! ceiling. A step multiplies it by 1 + z. Where the ceiling does not rise, the step is a *cut*: the
//! constant term is dropped, and the others move down.
//!
//! Over n steps with c cuts, the *far* paths, with d ≥ c, are never dropped. They cross by one product
//! with (1 + z)^n, which a spare thread can work out while the near ones go through the two halves.
//!
//! One walk starts from each end of the staircase, so two threads hardly need each other.

mod lanes;
mod rows;
mod transform;

use std::iter::from_fn;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use self::lanes::reduced;
use self::rows::{Rows, add, primes_for};
use super::staircase::{Meter, Staircase};
use crate::threads::{in_parallel, lock};
use crate::{Budget, Limit};

/// The steps that Pascal's rule takes faster than halving does, with one transform for a product.
const LEAF: usize = 256;
/// A product over fewer steps is not worth handing to another thread.
const SHARED_FROM: usize = 4_096;
/// More threads than this would wait for the two walks.
const MOST_THREADS: usize = 8;

/// The number of paths modulo a prime below 2^31, for a staircase whose first ceiling is 0.
pub(super) fn paths_under(
    level: Level,
    stairs: &Staircase<'_>,
    prime: u32,
    budget: &Budget,
) -> Result<u64, Limit> {
    let steps = stairs.steps();
    // Each walk has up to eight stretches of this length, and some shorter ones.
    let longest = 1 << (steps / 8).max(4 * LEAF).ilog2();
    let transforms = primes_for(prime, longest).len();
    let widest = stairs.above(steps).min(steps + 1 - stairs.need);
    // In words: ceilings, tables, and the paths of the walk that is done. A thread may have three
    // copies of another walk's, and products that halve at each depth.
    let shared = steps + steps / 2 + longest * (2 + 6 * transforms) + 4 * widest;
    let each = longest * (12 + 2 * transforms) + widest;
    let wanted = if longest < SHARED_FROM { 1 } else { MOST_THREADS };
    let budget = &budget.clone().threads(budget.threads_that_fit(wanted, 4 * shared, 4 * each)?);
    let rows = &Rows::new(level, prime, longest, budget)?;
    let leaf = LEAF * transforms.next_power_of_two();

    let halves = stairs.halves((steps + leaf) / (2 * leaf) * leaf);
    let meter = &Meter::new(stairs, budget);
    let (offer, offers) = channel();
    let walk = |stairs, offer| Walk { level, stairs, prime, leaf, rows, offer, meter };
    let walks = Mutex::new(vec![walk(&halves[0], offer.clone()), walk(&halves[1], offer)]);
    let offers = Mutex::new(offers);
    let work = |_| {
        let ends: Vec<_> = from_fn(|| lock(&walks).pop()).map(|walk| walk.ends(longest)).collect();
        // Offers stop when both walks are over. They read any error from their far paths.
        for far in from_fn(|| lock(&offers).recv().ok()).filter_map(|far| far.upgrade()) {
            let _ = far.cross(rows);
        }
        ends
    };
    let ends = in_parallel(budget.threads, |threads| 0..threads, work);
    let ends: Vec<Vec<u32>> = ends.into_iter().flatten().collect::<Result<_, _>>()?;
    let products = ends[0].iter().zip(&ends[1]).map(|(&a, &b)| u128::from(u64::from(a) * u64::from(b)));
    Ok((products.sum::<u128>() % u128::from(prime)) as u64)
}

/// The far paths of one stretch. Whichever thread comes to them first takes them across.
struct Far {
    paths: Vec<u32>,
    steps: usize,
    across: OnceLock<Result<Vec<u32>, Limit>>,
}

impl Far {
    fn cross(&self, rows: &Rows<'_>) -> Result<&[u32], Limit> {
        self.across.get_or_init(|| rows.times(&self.paths, self.steps)).as_deref().map_err(|&limit| limit)
    }
}

struct Walk<'a> {
    level: Level,
    stairs: &'a Staircase<'a>,
    prime: u32,
    /// The steps in a stretch that is not halved.
    leaf: usize,
    rows: &'a Rows<'a>,
    offer: Sender<Weak<Far>>,
    meter: &'a Meter<'a>,
}

impl Walk<'_> {
    /// The paths after the last step. There is one at the start, or the steps are whole leaves.
    fn ends(self, longest: usize) -> Result<Vec<u32>, Limit> {
        let steps = self.stairs.steps();
        let (mut paths, mut done) = (vec![1; self.stairs.width(0)], steps % self.leaf);
        if done > 0 {
            paths = dispatch!(self.level, simd => self.by_pascal(simd, &paths, 0, done));
        }
        while done < steps {
            // Short stretches come first, while there are few paths to take across them.
            let stretch = longest.min(1 << (steps - done).trailing_zeros());
            paths = self.advance(paths, done, stretch)?;
            done += stretch;
        }
        paths.truncate(self.stairs.width(steps));
        Ok(paths)
    }

    /// What `paths` become in the `steps` after `from`, a power of two that is at least a leaf.
    fn advance(&self, mut paths: Vec<u32>, from: usize, steps: usize) -> Result<Vec<u32>, Limit> {
        if paths.is_empty() {
            return Ok(paths);
        }
        let cuts = steps - (self.stairs.above(from + steps) - self.stairs.above(from));
        let far = (paths.len() > cuts)
            .then(|| Arc::new(Far { paths: paths.split_off(cuts), steps, across: OnceLock::new() }));
        if steps == 4 * LEAF {
            self.meter.budget.check()?;
            self.meter.add(steps);
        }
        if let Some(far) = far.as_ref().filter(|_| steps >= SHARED_FROM && self.meter.budget.threads > 1) {
            let _ = self.offer.send(Arc::downgrade(far));
        }
        let mut paths = if steps == self.leaf {
            dispatch!(self.level, simd => self.by_pascal(simd, &paths, from, steps))
        } else {
            self.advance(self.advance(paths, from, steps / 2)?, from + steps / 2, steps / 2)?
        };
        if let Some(far) = far {
            let across = far.cross(self.rows)?;
            let shared = paths.len().min(across.len());
            dispatch!(self.level, _ => add(&mut paths, across.iter().copied(), self.prime));
            paths.reserve_exact(across.len() - shared);
            paths.extend_from_slice(&across[shared..]);
        }
        paths.truncate(self.stairs.width(from + steps));
        Ok(paths)
    }

    /// Pascal's rule for up to a leaf of steps. There is one path, or no more `paths` than cuts, so
    /// that at most `steps + 1` distances are ever in use.
    ///
    /// They lie in a ring that runs down each lane of the registers in turn, so a step only adds whole
    /// registers. A cut clears the first place of the ring and moves its start on.
    #[inline(always)]
    fn by_pascal<S: Simd>(&self, simd: S, paths: &[u32], from: usize, steps: usize) -> Vec<u32> {
        let (lanes, zero) = (S::u32s::LEN, S::u32s::splat(simd, 0));
        let (prime, numbers) = (S::u32s::splat(simd, self.prime), S::u32s::from_fn(simd, |lane| lane as u32));
        let height = (steps + 2).div_ceil(lanes);
        let mut ring = vec![zero; height];
        for (lane, column) in paths.chunks(height).enumerate() {
            ring.iter_mut().zip(column).for_each(|(register, &ways)| register[lane] = ways);
        }
        let (mut row, mut lane, mut used) = (0, 0, paths.len());
        for pair in self.stairs.ceilings[from..=from + steps].windows(2) {
            let mut above = ring[height - 1].rotate_elements_right::<1>();
            for register in &mut ring {
                *register = reduced::<S>(*register + std::mem::replace(&mut above, *register), prime);
            }
            let is_cut = pair[0] == pair[1];
            let cleared = numbers.simd_eq(if is_cut { lane as u32 } else { u32::MAX });
            ring[row] = cleared.select(zero, ring[row]);
            (row, used) = (row + usize::from(is_cut), used + usize::from(!is_cut));
            if row == height {
                (row, lane) = (0, lane + 1);
            }
        }
        let mut paths = Vec::with_capacity(lanes * height);
        (0..lanes).for_each(|lane| paths.extend(ring.iter().map(|register| register[lane])));
        paths.rotate_left(lane * height + row);
        paths.truncate(used);
        paths
    }
}
