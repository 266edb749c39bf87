//! Random strips.

use fastrand::Rng;

use crate::banner::Fit;
use crate::cases::{between, one_of};

/// Empty cells, of which up to `walls` are then blocked.
pub(super) fn walled(cells: usize, walls: usize, rng: &mut Rng) -> String {
    let mut strip = vec!['0'; cells];
    for _ in 0..walls {
        strip[between(0, cells - 1, rng)] = '1';
    }
    strip.into_iter().collect()
}

/// `core` somewhere in a strip of `cells`, whose other runs are too short for a banner of `n`.
pub(super) fn padded(core: &str, n: usize, cells: usize, rng: &mut Rng) -> String {
    let core = &core[..core.len().min(cells)];
    let spare = cells - core.len();
    let before = if rng.bool() { between(0, spare, rng) } else { one_of(&[0, spare], rng) };
    let mut strip: String = filler(before, n, rng).chars().rev().collect();
    strip += core;
    strip += &filler(spare - before, n, rng);
    strip
}

/// Cells that start with a blocked one and have no room for a banner of `n`.
fn filler(cells: usize, n: usize, rng: &mut Rng) -> String {
    let mut filler = String::with_capacity(cells + n);
    while filler.len() < cells {
        filler.push('1');
        filler.extend(std::iter::repeat_n('0', between(0, n - 1, rng)));
    }
    filler.truncate(cells);
    filler
}

/// A strip with `count` runs that take one banner each, or as many as fit.
pub(super) fn single_moves(cells: usize, n: usize, count: usize, fit: Fit, rng: &mut Rng) -> String {
    let count = count.min((cells + 1) / (n + 1));
    let spare = cells + 1 - count * (n + 1);
    let slack = match fit {
        Fit::Any => (spare / count.max(1)).min(n - 1),
        Fit::Exact => 0,
    };
    let runs: Vec<String> = (0..count).map(|_| "0".repeat(n + between(0, slack, rng))).collect();
    // For a banner of 1, the padding is all blocked.
    let padding_width = one_of(&[n, 1], rng);
    padded(&runs.join("1"), padding_width, cells, rng)
}

/// Runs of these lengths, with one blocked cell between neighbours.
pub(super) fn joined(runs: &[usize]) -> String {
    let runs: Vec<String> = runs.iter().map(|&run| "0".repeat(run)).collect();
    runs.join("1")
}
