//! Nim-values of runs with permanent banners: the octal games 0.07, 0.007, and so on.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use crate::{Budget, Limit, Progress};

/// At N = 2 the values repeat with this period from [`PERIODIC_FROM`] cells on (Guy and Smith).
const PERIOD: u64 = 34;
const PERIODIC_FROM: u64 = 53;

/// How many splits of a run are marked one by one before the values still missing are looked for.
const MARKED: usize = 2_048;

/// At N = 2, a short run with the same nim-value.
pub(super) fn within_period(run: u64) -> u64 {
    run.checked_sub(PERIODIC_FROM).map_or(run, |beyond| PERIODIC_FROM + beyond % PERIOD)
}

/// Extends `values`, the nim-values of runs from 0 cells on, to `longest` cells, in O(longest²).
pub(super) fn extend(
    values: &mut Vec<u16>,
    width: usize,
    longest: usize,
    budget: &Budget,
) -> Result<(), Limit> {
    if values.len() > longest {
        return Ok(());
    }
    if 2 * longest > budget.memory {
        return Err(Limit::Memory);
    }
    values.reserve(longest + 1 - values.len());
    dispatch!(Level::new(), simd => extend_with(simd, values, width, longest, budget))
}

/// A run's value is the least that no move reaches. The first splits reach nearly all smaller
/// values. Each one left is searched for with vector compares, which stop at its first occurrence.
#[inline(always)]
fn extend_with<S: Simd>(
    simd: S,
    values: &mut Vec<u16>,
    width: usize,
    longest: usize,
    budget: &Budget,
) -> Result<(), Limit> {
    let mut all = values.iter().fold(0, |all, value| all | value);
    let mut reached: Vec<bool> = Vec::new();
    for run in values.len()..=longest {
        if run % 1024 == 1023 {
            budget.check()?;
            budget.report(Progress::Steps(run * (run / 1024), longest * (longest / 1024 + 1)));
        }
        // A move leaves `parts[i]` and `parts[len - 1 - i]`.
        let parts = &values[..(run + 1).saturating_sub(width)];
        let marked = parts.len().div_ceil(2).min(MARKED);
        reached.clear();
        reached.resize(usize::from(all) + 2, false);
        for (left, right) in parts[..marked].iter().zip(parts.iter().rev()) {
            reached[usize::from(left ^ right)] = true;
        }
        let mut value = 0;
        while reached[value] || (marked == MARKED && reaches(simd, parts, value as u16)) {
            value += 1;
            if value > usize::from(u16::MAX) {
                return Err(Limit::Length);
            }
        }
        values.push(value as u16);
        all |= value as u16;
    }
    Ok(())
}

/// Whether a split past the first [`MARKED`] has this value. Reading beyond the middle is harmless.
#[inline(always)]
fn reaches<S: Simd>(simd: S, parts: &[u16], value: u16) -> bool {
    let (lanes, block) = (S::u16s::LEN, 4 * S::u16s::LEN);
    let half = parts.len().div_ceil(2).next_multiple_of(block);
    let lefts = parts[MARKED..half].chunks_exact(block);
    for (left, right) in lefts.zip(parts[..parts.len() - MARKED].rchunks_exact(block)) {
        let mut found = S::mask16s::splat(simd, false);
        for (left, right) in left.chunks_exact(lanes).zip(right.rchunks_exact(lanes)) {
            let split = S::u16s::from_slice(simd, left) ^ S::u16s::from_slice(simd, right).reverse();
            found |= split.simd_eq(value);
        }
        if found.any_true() {
            return true;
        }
    }
    false
}
