//! Nim-values of runs with permanent banners: the octal games 0.07, 0.007, and so on.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use crate::{Budget, Limit, Progress};

/// For N above 2, nim-values are computed for runs of up to this many cells, and for longer runs
/// with room for up to [`MAX_SEARCH_MOVES`](super::MAX_SEARCH_MOVES) banners.
pub const MAX_NIM_CELLS: u64 = 1_000_000;

/// At N = 2 the values repeat with this period from [`PERIODIC_FROM`] cells on (Guy and Smith).
const PERIOD: u64 = 34;
const PERIODIC_FROM: u64 = 53;
/// The longest run that [`within_period`] gives.
pub(super) const LONGEST_WITHIN_PERIOD: u64 = PERIODIC_FROM + PERIOD - 1;

/// A run's first moves, and a fifth of all, are marked one by one.
const MARKED: usize = 2_048;
/// The other moves are scanned in blocks of this many.
const BLOCK: usize = 256;
/// Marking one move takes about as long as scanning this many.
const SCANS_PER_MARK: usize = 32;
/// The clock is looked at after runs of this many cells in all.
const CHECKED_CELLS: usize = 1 << 19;
/// The tables take this many bytes for each cell of the longest run: a value, and a move's nim-sum.
const BYTES_PER_CELL: usize = 5;

/// At N = 2, a short run with the same nim-value.
pub(super) fn within_period(run: u64) -> u64 {
    if run < PERIODIC_FROM { run } else { PERIODIC_FROM + (run - PERIODIC_FROM) % PERIOD }
}

/// A move in a run.
#[derive(Clone, Copy)]
pub(super) struct RunMove<T> {
    /// How the nim-value changes, by xor.
    pub delta: u16,
    /// How much room it takes away, beside that of its own banner.
    pub waste: u8,
    /// The two runs that it leaves, as their lengths or as what is known of them.
    pub parts: [T; 2],
}

impl<T> RunMove<T> {
    /// The same move, with each part replaced by what `of` gives for it.
    #[inline(always)]
    pub(super) fn map<U>(self, of: impl Fn(T) -> U) -> RunMove<U> {
        let [a, b] = self.parts;
        RunMove { delta: self.delta, waste: self.waste, parts: [of(a), of(b)] }
    }
}

/// The moves in a run of `length` cells, without their mirror images.
#[inline]
pub(super) fn moves(nims: &[u16], width: usize, length: usize) -> impl Iterator<Item = RunMove<usize>> {
    let slack = length % width;
    // This follows `left % width`, without a division for each move.
    let mut left_slack = 0;
    (0..(length + 2).saturating_sub(width) / 2).map(move |left| {
        let right = length - width - left;
        // A move wastes if it strands more cells on its left than the run has to spare.
        let waste = u8::from(left_slack > slack);
        left_slack = if left_slack + 1 < width { left_slack + 1 } else { 0 };
        RunMove { delta: nims[length] ^ nims[left] ^ nims[right], waste, parts: [left, right] }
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
    if BYTES_PER_CELL * longest > memory {
        return Err(Limit::Memory);
    }
    values.reserve_exact(longest + 1 - values.len());
    dispatch!(Level::new(), simd => extend_with(simd, values, width, longest, budget))
}

/// A run's value is the least that no move reaches.
#[inline(always)]
fn extend_with<S: Simd>(
    simd: S,
    values: &mut Vec<u16>,
    width: usize,
    longest: usize,
    budget: &Budget,
) -> Result<(), Limit> {
    // The nim-sum that each move leaves, and for each value whether a move is known to leave it.
    let mut options = Vec::new();
    let mut reached = Vec::new();
    let mut unchecked = 0;
    for run in values.len()..=longest {
        unchecked += run;
        if unchecked >= CHECKED_CELLS {
            unchecked = 0;
            budget.check()?;
            // The work is quadratic, so a step is a square of 1,024 cells a side.
            budget.report(Progress::Steps((run / 1024).pow(2), longest.div_ceil(1024).pow(2)));
        }
        // A move leaves `parts[i]` and `parts[len - 1 - i]`. Reading past the middle is harmless.
        let parts = &values[..(run + 1).saturating_sub(width)];
        options.resize(parts.len().div_ceil(2).next_multiple_of(BLOCK).min(parts.len()), 0);
        let largest = list_options(simd, parts, &mut options);
        reached.clear();
        reached.resize(usize::from(largest) + 2, false);
        values.push(least_unreached(simd, &options, &mut reached)?);
    }
    Ok(())
}

/// The least value that is not among `options`. `reached` has a `false` for each value up to that.
///
/// The first options are marked in `reached`, and cover nearly all smaller values. Each one left is scanned
/// for with vector compares. The longer the scans take, the more options are marked.
#[inline(always)]
fn least_unreached<S: Simd>(simd: S, options: &[u16], reached: &mut [bool]) -> Result<u16, Limit> {
    let mut unmarked = options;
    let mut to_mark = MARKED + options.len() / 5;
    let mut value: u16 = 0;
    loop {
        let whole_blocks = to_mark / BLOCK * BLOCK;
        let (next, rest) = unmarked.split_at(whole_blocks.min(unmarked.len()));
        for &option in next {
            reached[usize::from(option)] = true;
        }
        unmarked = rest;
        to_mark -= whole_blocks;

        while reached[usize::from(value)] {
            value = value.checked_add(1).ok_or(Limit::Length)?;
        }
        let Some(scanned) = scan_for(simd, unmarked, value) else { return Ok(value) };
        reached[usize::from(value)] = true;
        to_mark += scanned / SCANS_PER_MARK;
    }
}

/// Fills `options` with the xor of the parts that are equally far from the two ends. Returns the largest.
#[inline(always)]
fn list_options<S: Simd>(simd: S, parts: &[u16], options: &mut [u16]) -> u16 {
    let lanes = S::u16s::LEN;
    let in_whole_registers = options.len() / lanes * lanes;
    let mut largest_by_lane = S::u16s::splat(simd, 0);
    for at in (0..in_whole_registers).step_by(lanes) {
        let lefts = S::u16s::from_slice(simd, &parts[at..at + lanes]);
        let rights = S::u16s::from_slice(simd, &parts[parts.len() - at - lanes..][..lanes]);
        let sums = lefts ^ rights.reverse();
        sums.store_slice(&mut options[at..at + lanes]);
        largest_by_lane = largest_by_lane.max(sums);
    }
    let mut largest = largest_by_lane.reduce_max();
    for at in in_whole_registers..options.len() {
        options[at] = parts[at] ^ parts[parts.len() - 1 - at];
        largest = largest.max(options[at]);
    }
    largest
}

/// How many of the `options` had to be scanned to find `value`, if it is there. They are a whole number of blocks.
#[inline(always)]
fn scan_for<S: Simd>(simd: S, options: &[u16], value: u16) -> Option<usize> {
    for (index, block) in options.chunks_exact(BLOCK).enumerate() {
        // The xor with `value` is 0 just where they are equal.
        let mut nearest = S::u16s::splat(simd, u16::MAX);
        for lanes in block.chunks_exact(S::u16s::LEN) {
            nearest = nearest.min(S::u16s::from_slice(simd, lanes) ^ value);
        }
        if nearest.simd_eq(0).any_true() {
            return Some((index + 1) * BLOCK);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each value occurs once, so the scans are long, and marking has to catch up.
    #[test]
    fn rare_values_are_found_by_scans_and_by_further_marks() {
        const OPTIONS: u16 = 64 * BLOCK as u16;
        let mut rng = fastrand::Rng::with_seed(1);
        for missing in [0, 1, 700, OPTIONS - 1, OPTIONS] {
            let mut options: Vec<u16> = (0..=OPTIONS).filter(|&value| value != missing).collect();
            rng.shuffle(&mut options);
            let mut reached = vec![false; options.len() + 2];
            let least = dispatch!(Level::new(), simd => least_unreached(simd, &options, &mut reached));
            assert_eq!(least, Ok(missing));

            // No scan looks above the missing value, so only marking reaches these.
            let last_marked =
                options.iter().rposition(|&value| value > missing && reached[usize::from(value)]);
            match missing {
                0 => assert!(last_marked < Some(options.len() / 2)),
                700 => assert!(last_marked > Some(options.len() / 2)),
                _ => {}
            }
        }
    }
}
