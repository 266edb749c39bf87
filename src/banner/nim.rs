//! Nim-values of runs with permanent banners: the octal games 0.07, 0.007, and so on.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use crate::{Budget, Limit, Progress};

/// For N above 2, nim-values are computed for runs of up to this many cells, and for longer runs
/// with room for up to [`MAX_SEARCH_MOVES`](super::MAX_SEARCH_MOVES) banners.
pub const MAX_NIM_CELLS: u64 = 1_000_000;

/// At N = 2 the values repeat with this period from [`PERIODIC_FROM`] cells on (Guy and Smith).
const PERIOD: u64 = 34;
const PERIODIC_FROM: u64 = 53;
pub(super) const LONGEST_WITHIN_PERIOD: u64 = PERIODIC_FROM + PERIOD - 1;

/// A run's first splits, and a fifth of all, are marked one by one.
const MARKED: usize = 2_048;
/// The other splits are scanned in blocks of this many.
const BLOCK: usize = 256;
/// The clock is looked at after runs of this many cells in all.
const CHECKED_CELLS: usize = 1 << 19;

/// At N = 2, a short run with the same nim-value.
pub(super) fn within_period(run: u64) -> u64 {
    run.checked_sub(PERIODIC_FROM).map_or(run, |beyond| PERIODIC_FROM + beyond % PERIOD)
}

/// The moves in a run of `length` cells, each as its δ, its waste and the two lengths that it leaves.
#[inline]
pub(super) fn moves(
    nims: &[u16],
    width: usize,
    length: usize,
) -> impl Iterator<Item = (u16, u8, [usize; 2])> {
    let (slack, mut over) = (length % width, 0);
    (0..(length + 2).saturating_sub(width) / 2).map(move |left| {
        let (right, waste) = (length - width - left, u8::from(over > slack));
        // How far `left` is over a multiple of the width.
        over = if over + 1 < width { over + 1 } else { 0 };
        (nims[length] ^ nims[left] ^ nims[right], waste, [left, right])
    })
}

/// Extends `values`, the nim-values of runs from 0 cells on, to `longest` cells, in O(longest²)
/// and at most `memory` bytes.
pub(super) fn extend(
    values: &mut Vec<u16>,
    width: usize,
    longest: usize,
    memory: usize,
    budget: &Budget,
) -> Result<(), Limit> {
    if values.len() > longest {
        return Ok(());
    }
    if 5 * longest > memory {
        return Err(Limit::Memory);
    }
    values.reserve_exact(longest + 1 - values.len());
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
    let (mut reached, mut splits, mut unchecked) = (Vec::new(), Vec::new(), 0);
    for run in values.len()..=longest {
        unchecked += run;
        if unchecked >= CHECKED_CELLS {
            unchecked = 0;
            budget.check()?;
            budget.report(Progress::Steps(run / 1024 * (run / 1024), longest.div_ceil(1024).pow(2)));
        }
        // A move leaves `parts[i]` and `parts[len - 1 - i]`. Reading past the middle is harmless.
        let parts = &values[..(run + 1).saturating_sub(width)];
        splits.resize(parts.len().div_ceil(2).next_multiple_of(BLOCK).min(parts.len()), 0);
        let mut all = 0;
        for ((split, left), right) in splits.iter_mut().zip(parts).zip(parts.iter().rev()) {
            *split = left ^ right;
            all |= *split;
        }
        let (first, others) =
            splits.split_at(splits.len().min((MARKED + splits.len() / 5).next_multiple_of(BLOCK)));
        reached.clear();
        reached.resize(usize::from(all) + 2, false);
        first.iter().for_each(|&split| reached[usize::from(split)] = true);
        let mut value = 0;
        while reached[usize::from(value)] || contains(simd, others, value) {
            value = value.checked_add(1).ok_or(Limit::Length)?;
        }
        values.push(value);
    }
    Ok(())
}

/// `splits` is a whole number of blocks.
#[inline(always)]
fn contains<S: Simd>(simd: S, splits: &[u16], value: u16) -> bool {
    for block in splits.chunks_exact(BLOCK) {
        let mut nearest = S::u16s::splat(simd, u16::MAX);
        for lanes in block.chunks_exact(S::u16s::LEN) {
            nearest = nearest.min(S::u16s::from_slice(simd, lanes) ^ value);
        }
        if nearest.simd_eq(0).any_true() {
            return true;
        }
    }
    false
}
