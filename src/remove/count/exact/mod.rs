//! Pascal's rule under a staircase, on numbers of many thousand bits.
//!
//! Row k holds the number of paths that are at k. A step adds each row to the one above, and clears
//! the rows above the ceiling. The rule only adds, so the work can be cut up to stay in cache:
//!
//! - `limbs.rs` cuts the numbers into *planes*, each one vector register wide. A plane runs through
//!   all the steps on its own, and needs only the carries from the plane below.
//! - `pass.rs` takes one plane through 15 steps, which need no carrying in between.
//! - `ring.rs` takes every plane through every pass. Threads take planes in turn, and hand the carries
//!   round a ring.
//! - This file chooses between one such walk and two that meet in the middle.
//!
//! Where that would take too long or too much memory, `residues.rs` counts modulo many primes instead.

mod limbs;
mod pass;
mod residues;
mod ring;

use fearless_simd::Level;

use self::limbs::number;
use self::pass::TILE_ROWS;
use self::ring::Walk;
use super::meter::Meter;
use super::staircase::Staircase;
use crate::remove::Count;
use crate::{Budget, Limit};

/// Below this many steps, starting threads costs more than it saves.
const MIN_STEPS_FOR_THREADS: usize = 2_000;
/// Beyond that, one thread is worth starting for every so many steps.
const STEPS_PER_THREAD: usize = 400;
/// Below this many steps, the products that join two halves cost more than the halves save.
const MIN_STEPS_FOR_HALVES: usize = 5_000;
/// Residues take about as long as adding this many bits, times the square of the steps.
const COST_OF_RESIDUES: u64 = 2_000;
/// The products between checks of the budget.
const PRODUCTS_PER_CHECK: usize = 16;
/// This many limbs can be added up within the spare bits.
const MAX_SUMMED_LIMBS: usize = 1 << 15;

/// The number of paths, for a staircase whose first ceiling is 0.
pub(super) fn paths_under(level: Level, stairs: &Staircase<'_>, budget: &Budget) -> Result<Count, Limit> {
    let steps = stairs.steps();
    let wanted_threads = if steps < MIN_STEPS_FOR_THREADS { 1 } else { steps / STEPS_PER_THREAD };
    let memory = Memory::of_walk(steps, pass::total_rows(stairs));
    let meter = Meter::new(steps, budget);

    if steps < MIN_STEPS_FOR_HALVES {
        let threads = budget.threads_that_fit(wanted_threads, memory.shared, memory.per_thread)?;
        return walk_the_whole_way(level, stairs, threads, &meter);
    }

    // Two halves have numbers half as long, but must keep them all until they meet.
    let kept = stairs.width(steps - steps / 2) * bytes_at_each_meeting_place(steps);
    let halves_are_faster = bits_added_by_halves(stairs) < COST_OF_RESIDUES * (steps as u64).pow(2);
    match budget.threads_that_fit(wanted_threads, memory.shared + kept, memory.per_thread) {
        Ok(threads) if halves_are_faster => meet_in_the_middle(level, stairs, threads, &meter),
        _ => residues::paths_under(level, stairs, budget),
    }
}

/// Each step adds up a number for each k, which has a bit for each step from the nearer end.
fn bits_added_by_halves(stairs: &Staircase<'_>) -> u64 {
    let steps = stairs.steps();
    let mut total = 0;
    for done in 0..steps {
        let bits = done.min(steps - done);
        total += bits as u64 * stairs.width(done) as u64;
    }
    total
}

/// Walks from the start to the end, and adds up the paths that arrive.
fn walk_the_whole_way(
    level: Level,
    stairs: &Staircase<'_>,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<Count, Limit> {
    // So all the ends make one sum.
    const { assert!(MIN_STEPS_FOR_HALVES <= MAX_SUMMED_LIMBS) };
    let planes = Walk { stairs, ends_per_sum: MAX_SUMMED_LIMBS, meter }.run(level, threads)?;
    Ok(number(&planes, 0))
}

/// Walks in from both ends. At each place in the middle, the ways to get there are multiplied by the
/// ways to go on.
fn meet_in_the_middle(
    level: Level,
    stairs: &Staircase<'_>,
    threads: usize,
    meter: &Meter<'_>,
) -> Result<Count, Limit> {
    let budget = meter.budget.clone().threads(threads);
    let halves = stairs.halves(stairs.steps() / 2);
    let threads_of_half = [(threads / 2).max(1), threads.div_ceil(2)];
    let planes = budget.map(2, |half| {
        Walk { stairs: &halves[half], ends_per_sum: 1, meter }.run(level, threads_of_half[half])
    })?;

    let width = halves[0].width(halves[0].steps());
    let sums = budget.map(width.div_ceil(PRODUCTS_PER_CHECK), |batch| {
        let mut sum = Count::ZERO;
        for place in (batch * PRODUCTS_PER_CHECK..width).take(PRODUCTS_PER_CHECK) {
            sum += number(&planes[0], place) * number(&planes[1], place);
        }
        Ok(sum)
    })?;
    Ok(sums.into_iter().sum())
}

fn bytes_at_each_meeting_place(steps: usize) -> usize {
    // The two numbers have up to `steps` bits between them, and 48 bits take 8 bytes.
    let limbs = steps / 6;
    // A sum of products has as many bits, and there is one for every 16 places.
    let share_of_a_sum = steps / 100;
    let padding = 160;
    limbs + share_of_a_sum + padding
}

/// The bytes that a walk needs.
struct Memory {
    /// The ceilings, the passes and their carries.
    shared: usize,
    /// One plane of every row.
    per_thread: usize,
}

impl Memory {
    fn of_walk(steps: usize, carries: usize) -> Self {
        /// A step's ceiling, and its share of a pass.
        const STEP_BYTES: usize = 20;
        /// The widest register, and a little for the sums of the ends.
        const ROW_BYTES: usize = 66;
        let rows = steps + 1 + TILE_ROWS;
        Self { shared: STEP_BYTES * steps + size_of::<u16>() * carries, per_thread: ROW_BYTES * rows }
    }
}
