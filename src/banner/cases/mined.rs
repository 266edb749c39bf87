//! Cases whose best lines are hard to find, or whose length is hard to guess.
//!
//! `mined.txt` holds what the example `mine_positions` prints. It has no answers.

use fastrand::Rng;

use super::Bounds;
use super::strips::{joined, padded};
use crate::banner::Fit;
use crate::banner::case::Case;
use crate::cases::between;

const MINED: &str = include_str!("mined.txt");

/// The first `most` that are within the bounds. The runs come in any order, and some strips are padded.
pub(super) fn cases(bounds: Bounds, most: usize, rng: &mut Rng) -> Vec<Case> {
    // With exact fit, nobody has a choice that matters.
    if bounds.fit == Fit::Exact {
        return Vec::new();
    }
    let mut cases = Vec::new();
    for line in MINED.lines().filter(|line| !line.starts_with('#')) {
        if cases.len() == most {
            break;
        }
        let mut numbers: Vec<usize> =
            line.split(' ').map(|number| number.parse().expect("a mined case is numbers")).collect();
        let [n, x, runs @ ..] = numbers.as_mut_slice() else { unreachable!("a mined case has N and X") };
        rng.shuffle(runs);
        let core = joined(runs);
        if core.len() > bounds.max_cells || *x > bounds.max_x {
            continue;
        }
        let longest = if rng.u8(..4) == 0 { bounds.max_cells.min(2 * core.len()) } else { core.len() };
        let cells = between(core.len(), longest, rng);
        cases.push(bounds.case(&padded(&core, *n, cells, rng), *n, *x));
    }
    cases
}
