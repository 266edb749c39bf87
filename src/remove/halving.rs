//! Paths under a staircase, modulo a prime, in O(m log² m).
//!
//! The paths are kept as a polynomial: the coefficient of z^d counts those that are d under the
//! ceiling. A step multiplies it by 1 + z. Where the ceiling does not rise, the step is a *cut*: the
//! constant term is dropped, and the others move down.
//!
//! Over n steps with c cuts, the *far* paths, with d ≥ c, are never dropped. They cross by one product
//! with (1 + z)^n, which a spare thread can work out while the near ones go through the two halves.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::lanes::reduced;
use super::rows::{Rows, add, primes_for};
use crate::threads::in_parallel;
use crate::{Budget, Limit, Progress};

/// The steps that Pascal's rule takes faster than halving does, with one transform for a product.
const LEAF: usize = 256;
/// A product over fewer steps is not worth handing to another thread.
const SHARED_FROM: usize = 2_048;
/// At most one product waits for each halving, so more threads than this would be idle.
const MOST_THREADS: usize = 8;

/// The number of paths that keep k ≤ `ceilings[j]` after each j steps and end with k ≥ `need`, modulo
/// a prime below 2^31. The ceilings start at 0, rise by 0 or 1, and end at `need` or above.
pub(super) fn paths_under(
    level: Level,
    ceilings: &[i32],
    need: usize,
    prime: u32,
    budget: &Budget,
) -> Result<u64, Limit> {
    let steps = ceilings.len() - 1;
    // Up to eight stretches of this length come first, and then shorter ones.
    let longest = 1 << (steps / 4).max(4 * LEAF).ilog2();
    let transforms = primes_for(prime, longest).len();
    // The ceilings, three copies of the paths, and tables and products that halve at each depth.
    let shared = steps + 3 * (steps - need) + longest * (14 + 8 * transforms);
    let each = 2 * longest * (1 + transforms);
    let wanted = if longest < 4 * SHARED_FROM { 1 } else { MOST_THREADS };
    let budget = &budget.clone().threads(budget.threads_that_fit(wanted, 4 * shared, 4 * each)?);
    let rows = &Rows::new(level, prime, longest, budget)?;
    let leaf = LEAF * transforms.next_power_of_two();

    let (offer, offers) = channel();
    let offers = Mutex::new(offers);
    let walk = Walk { level, ceilings, need, prime, leaf, rows, offer, budget };
    let roles = |threads| std::iter::once(Some(walk)).chain((1..threads).map(|_| None));
    let totals = in_parallel(budget.threads, roles, |walk| match walk {
        Some(walk) => walk.total(longest),
        None => {
            help(&offers, rows);
            Ok(0)
        }
    });
    totals.into_iter().sum()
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

/// Takes far paths across until the walk is over. The walk reads any error from them.
fn help(offers: &Mutex<Receiver<Weak<Far>>>, rows: &Rows<'_>) {
    let next = || offers.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    for far in std::iter::from_fn(next).filter_map(|far| far.upgrade()) {
        let _ = far.cross(rows);
    }
}

struct Walk<'a> {
    level: Level,
    ceilings: &'a [i32],
    need: usize,
    prime: u32,
    /// The steps in a stretch that is not halved.
    leaf: usize,
    rows: &'a Rows<'a>,
    offer: Sender<Weak<Far>>,
    budget: &'a Budget,
}

impl Walk<'_> {
    fn total(self, longest: usize) -> Result<u64, Limit> {
        let steps = self.ceilings.len() - 1;
        let mut done = steps % self.leaf;
        let mut paths = dispatch!(self.level, simd => self.by_pascal(simd, &[1], 0, done));
        while done < steps {
            let stretch = longest.min(1 << (steps - done).ilog2());
            paths = self.advance(paths, done, stretch)?;
            done += stretch;
        }
        Ok(paths.iter().take(self.depth(steps)).map(|&ways| u64::from(ways)).sum::<u64>()
            % u64::from(self.prime))
    }

    /// After `done` steps, a path that is this far under the ceiling cannot end high enough.
    fn depth(&self, done: usize) -> usize {
        self.ceilings[done] as usize + (self.ceilings.len() - done) - self.need
    }

    /// What `paths` become in the `steps` after `from`, a power of two that is at least a leaf.
    fn advance(&self, mut paths: Vec<u32>, from: usize, steps: usize) -> Result<Vec<u32>, Limit> {
        if paths.is_empty() {
            return Ok(paths);
        }
        let cuts = steps - (self.ceilings[from + steps] - self.ceilings[from]) as usize;
        let far = (paths.len() > cuts)
            .then(|| Arc::new(Far { paths: paths.split_off(cuts), steps, across: OnceLock::new() }));
        if steps >= SHARED_FROM.min(self.ceilings.len() / 8) {
            self.budget.check()?;
            self.budget.report(Progress::Steps(from, self.ceilings.len() - 1));
        }
        if let Some(far) = far.as_ref().filter(|_| steps >= SHARED_FROM && self.budget.threads > 1) {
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
        paths.truncate(self.depth(from + steps));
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
        for pair in self.ceilings[from..=from + steps].windows(2) {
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
