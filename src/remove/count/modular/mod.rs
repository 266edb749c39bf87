//! Paths under a staircase of m steps, modulo a prime, in O(m log² m).
//!
//! The paths are kept as a polynomial: the coefficient of z^d counts those that are d under the
//! ceiling. A step multiplies it by 1 + z. Where the ceiling does not rise, the step is a *cut*: the
//! constant term is dropped, and the others move down.
//!
//! Over n steps with c cuts, the *far* paths, with d ≥ c, are never dropped. They cross by one product
//! with (1 + z)^n, which a spare thread can work out while the *near* ones go through the two halves.
//!
//! - This file starts one walk from each end of the staircase, and joins them in the middle.
//! - `walk.rs` does the halving.
//! - `rows.rs` multiplies by (1 + z)^n, with the number-theoretic transform of `transform.rs`.
//! - `lanes.rs` has their vector arithmetic.

mod lanes;
mod rows;
mod transform;
mod walk;

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, Weak};

use fearless_simd::Level;

use self::rows::{Rows, transform_primes};
use self::transform::Transform;
use self::walk::{FarPaths, MIN_SHARED_STEPS, Plan, STEPS_PER_CHECK, Walk};
use super::meter::Meter;
use super::staircase::Staircase;
use crate::threads::{in_parallel, lock};
use crate::{Budget, Limit};

/// The steps that Pascal's rule takes faster than halving does, with one transform for a product.
const LEAF_STEPS: usize = 256;
/// More threads than this would wait for the two walks.
const MAX_THREADS: usize = 8;

/// The number of paths modulo a prime below 2^31, for a staircase whose first ceiling is 0.
pub(super) fn paths_under(
    level: Level,
    stairs: &Staircase<'_>,
    prime: u32,
    budget: &Budget,
) -> Result<u64, Limit> {
    let steps = stairs.steps();
    let longest_stretch = longest_stretch(steps);
    let transform_primes = transform_primes(prime, longest_stretch);
    let transforms = transform_primes.len();
    let leaf = LEAF_STEPS * transforms.next_power_of_two();

    let wanted_threads = if longest_stretch < MIN_SHARED_STEPS { 1 } else { MAX_THREADS };
    let memory = Memory::of(stairs, transforms);
    let threads = budget.threads_that_fit(wanted_threads, memory.shared, memory.per_thread)?;
    let budget = &budget.clone().threads(threads);
    let rows = &Rows::new(level, prime, &transform_primes, longest_stretch, budget)?;
    let meter = &Meter::new(steps, budget);
    let plan = Plan { level, prime, leaf, longest_stretch, rows, meter };

    // The way back is the whole number of leaves that is nearest to half the steps.
    let leaves_back = (steps + leaf) / (2 * leaf);
    let ends = walk_both(plan, &stairs.halves(leaves_back * leaf), threads)?;

    // At each place in the middle, the ways to get there are multiplied by the ways to go on.
    let mut paths = 0;
    for (&one_way, &other_way) in ends[0].iter().zip(&ends[1]) {
        paths += u128::from(u64::from(one_way) * u64::from(other_way));
    }
    Ok((paths % u128::from(prime)) as u64)
}

/// The primes that borrow no transform for a staircase of so many steps, from the largest.
pub(super) fn primes_with_own_transform(steps: usize) -> impl Iterator<Item = u32> {
    Transform::primes(2 * longest_stretch(steps))
}

/// The memory that one thread needs for a count modulo such a prime.
pub(super) fn bytes_with_own_transform(stairs: &Staircase<'_>) -> usize {
    let memory = Memory::of(stairs, 1);
    memory.shared + memory.per_thread
}

/// Each walk has up to eight stretches of this length, and some shorter ones.
fn longest_stretch(steps: usize) -> usize {
    1 << (steps / 8).max(STEPS_PER_CHECK).ilog2()
}

/// The bytes that a count needs.
struct Memory {
    /// The ceilings, the tables and the paths of the walk that is done. One thread may also have three
    /// copies of the other walk's paths.
    shared: usize,
    /// Its own paths, and products that halve at each depth.
    per_thread: usize,
}

impl Memory {
    fn of(stairs: &Staircase<'_>, transforms: usize) -> Self {
        const WORD: usize = size_of::<u32>();
        let steps = stairs.steps();
        let stretch = longest_stretch(steps);
        let widest = stairs.above(steps).min(steps + 1 - stairs.min_end);
        Self {
            shared: WORD * (steps + steps / 2 + stretch * (2 + 6 * transforms) + 4 * widest),
            per_thread: WORD * (stretch * (12 + 2 * transforms) + widest),
        }
    }
}

/// The paths at the end of each half, in either order. Threads that have no half to walk take far
/// paths across for those that do.
fn walk_both(plan: Plan<'_>, halves: &[Staircase<'_>; 2], threads: usize) -> Result<Vec<Vec<u32>>, Limit> {
    let (helpers, offers) = channel();
    let offers = Mutex::new(offers);
    let walks = Mutex::new(vec![
        Walk { plan, stairs: &halves[0], helpers: helpers.clone() },
        Walk { plan, stairs: &halves[1], helpers },
    ]);
    let work = |_thread| {
        let mut ends = Vec::new();
        loop {
            // Unlike `while let`, this releases the lock before the walk starts.
            let Some(walk) = lock(&walks).pop() else { break };
            ends.push(walk.run());
        }
        help(&offers, plan);
        ends
    };
    in_parallel(threads, |started| 0..started, work).into_iter().flatten().collect()
}

/// Takes across the far paths that the walks offer, until both walks are over.
fn help(offers: &Mutex<Receiver<Weak<FarPaths>>>, plan: Plan<'_>) {
    loop {
        let Ok(offer) = lock(offers).recv() else { return };
        plan.meter.budget.poll();
        // The walk may have done this itself and moved on.
        if let Some(far) = offer.upgrade() {
            // The walk reads the result from `far`, and so hears of any error.
            let _ = far.cross(plan.rows);
        }
    }
}
