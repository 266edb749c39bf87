//! Every short pattern, and every pattern that is all holes, with each R that matters.

use super::Bounds;
use crate::cases::{SmallCases, texts};
use crate::remove::case::Case;

/// Every pattern of up to this many cells is tried.
const PATTERN_CELLS: usize = 8;
/// The pattern with only holes between its ends is tried up to this length.
const HOLES_CELLS: usize = 40;

/// Ciel keeps fewer characters than there are cells, so no R above the length tells more than the length.
pub(super) fn cases(bounds: Bounds) -> SmallCases<Case> {
    let pattern_cells = bounds.max_cells.min(PATTERN_CELLS);
    let holes_cells = bounds.max_cells.min(HOLES_CELLS);
    let mut cases = Vec::new();
    for cells in 2..=holes_cells {
        let symbols: &[u8] = if cells <= pattern_cells { b"ox?" } else { b"?" };
        for middle in texts(symbols, cells - 2) {
            let pattern = format!("o{middle}x");
            cases.extend((1..=cells).map(|r| bounds.case(pattern.as_bytes(), r)));
        }
    }
    let mut description = format!("every pattern of up to {pattern_cells} cells");
    if holes_cells > pattern_cells {
        description += &format!(" and every o?…?x of up to {holes_cells}");
    }
    description += ", with each R up to its length";
    SmallCases { cases, description }
}
