//! The longest even pattern, with holes everywhere but in one cell.
//!
//! Such a pattern has fillings with nearly every lead, tail and height. So its count is wrong if a
//! solution misjudges any of them, or overlooks the one letter.

use fastrand::Rng;

use super::Bounds;
use crate::cases::{between, magnitude};
use crate::remove::case::Case;

/// Where the letter is, counted from its own end of the pattern.
#[derive(Clone, Copy)]
enum Depth {
    /// Just short of the middle, where it ends the longest opening or closing run.
    Deepest,
    /// Next to the end, where it ends them all.
    Shallowest,
    InnerQuarter,
    OuterQuarter,
}

/// Up to `most` of them. The letter is an `x` in the first half, or an `o` in the second.
pub(super) fn cases(bounds: Bounds, most: usize, rng: &mut Rng) -> Vec<Case> {
    let half = bounds.max_cells / 2;
    if half < 4 {
        return Vec::new();
    }
    let mut cases = Vec::new();
    // With a small R, the tail is as long as the lead. With a large one, it is longer.
    for r_range in [1..=magnitude(half / 4, rng), half * 3 / 4..=half] {
        for depth in [Depth::Deepest, Depth::Shallowest, Depth::InnerQuarter, Depth::OuterQuarter] {
            for letter in [b'o', b'x'] {
                if cases.len() == most {
                    return cases;
                }
                let r = between(*r_range.start(), *r_range.end(), rng);
                cases.push(bounds.case(&pattern(half, letter, depth, rng), r));
            }
        }
    }
    cases
}

fn pattern(half: usize, letter: u8, depth: Depth, rng: &mut Rng) -> Vec<u8> {
    let last = 2 * half - 1;
    let mut pattern = vec![b'?'; 2 * half];
    pattern[0] = b'o';
    pattern[last] = b'x';
    let depth = match depth {
        Depth::Deepest => half - 2,
        Depth::Shallowest => 1,
        Depth::InnerQuarter => between(half / 2, half - 1, rng),
        Depth::OuterQuarter => between(2, half / 2, rng),
    };
    let at = if letter == b'x' { depth } else { last - depth };
    pattern[at] = letter;
    pattern
}
