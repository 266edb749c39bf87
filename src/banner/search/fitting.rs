//! Fits the ceilings' taxes to a position of many short runs.
//!
//! If a run's level is half a move too high, a thousand such runs have a ceiling that is 500 too high,
//! and no search can mend that. The built-in taxes cannot suit every run. But any taxes give a valid
//! ceiling, and for short runs it takes only microseconds to try some.

use fastrand::Rng;

use super::ceiling::LANES;
use super::long_runs::LongRuns;
use super::multiset::Multiset;
use super::mutation::{Mutation, copy_lane};
use crate::banner::span::Query;
use crate::{Budget, Limit};

/// How many schedules are tried in each lane.
const STEPS: usize = 2_000;
/// A step takes time quadratic in the longest run, so that has at most this many cells.
const MAX_CELLS: usize = 500;
/// With fewer runs there is too little to gain.
const MIN_RUNS: u64 = 8;

/// Whether the `lengths` are many and short enough.
pub(super) fn suits(lengths: &Multiset<usize>) -> bool {
    let runs: u64 = lengths.iter().map(|group| group.copies).sum();
    runs >= MIN_RUNS && lengths.iter().all(|group| group.run <= MAX_CELLS)
}

/// Narrows the span of `query` by ceilings, from the taxes of `trial` on. `nims` ends at the longest run.
///
/// Each lane climbs by itself: it keeps a random change unless that raises the sum of the levels.
pub(super) fn narrow(
    mut trial: LongRuns,
    lengths: &Multiset<usize>,
    nims: &[u16],
    query: &mut Query,
    memory: usize,
    budget: &Budget,
) -> Result<(), Limit> {
    // No δ has a bit that no nim-value has, so no step is spent on larger ones.
    let all_bits = nims.iter().fold(1, |bits, nim| bits | nim);
    trial.ceiling_taxes.by_delta.truncate(usize::from(all_bits) + 1);

    let mut rng = Rng::with_seed(1);
    let mut kept_taxes = trial.ceiling_taxes.clone();
    let mut kept_levels = [i128::MAX; LANES];
    for _ in 0..STEPS {
        trial.ceilings.clear();
        trial.narrow_by_ceilings(lengths, nims, query, memory, budget)?;
        if query.is_settled() {
            break;
        }
        let levels = lengths.levels(|length| *trial.ceilings[length].level());
        for lane in 0..LANES {
            if levels[lane] <= kept_levels[lane] {
                kept_levels[lane] = levels[lane];
                copy_lane(&trial.ceiling_taxes, lane, &mut kept_taxes, lane);
            } else {
                copy_lane(&kept_taxes, lane, &mut trial.ceiling_taxes, lane);
            }
            Mutation::OF_CEILINGS.apply(&mut trial.ceiling_taxes, lane, &mut rng);
        }
    }
    Ok(())
}
