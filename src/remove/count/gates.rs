//! Finds the cells at which a filling can first reach a [`Barrier`]'s height.
//!
//! Make every hole an `o`, and mark the cells at which the surplus of `o` over `x` first reaches the
//! height, the height + 2, the height + 4, and so on. These are *gates* 0, 1, 2, …. An `x` in a hole takes
//! 2 off the surplus, so a filling reaches the height if it gets to some gate t with at most t such `x`.
//!
//! ```text
//! pattern   o x ? ? ? x ? ? ? ? x
//! surplus   1 0 1 2 3 2 3 4 5 6 5
//! gates           0       1   2       for a height of 2
//! ```

use std::ops::ControlFlow;

use super::barrier::Barrier;
use crate::remove::Pattern;
use crate::remove::blocks::blocks;

/// Calls `visit` for each gate in turn, with the number of holes up to and including its cell, until
/// it breaks. The barrier's height is at least 1.
#[inline(always)]
pub(super) fn for_each_gate(
    barrier: Barrier,
    pattern: &Pattern,
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) {
    let mut cells = &pattern.cells[..];
    // How far the surplus must still rise to reach the next gate.
    let mut gap = barrier.height;
    let mut holes = 0;

    if barrier.needs_an_x && pattern.longest_lead >= barrier.height {
        // The first `height` cells reach the height without an `x`, which is ruled out. If the next
        // cell can be an `o`, it is gate 0 instead. Either way, it leaves the surplus 1 short of a gate.
        let (start, rest) = cells.split_at(barrier.height + 1);
        cells = rest;
        gap = 1;
        holes = start.iter().filter(|&&cell| cell == b'?').count();
        if pattern.longest_lead > barrier.height {
            let ControlFlow::Continue(()) = visit(holes) else { return };
        }
    }

    for block in blocks(cells) {
        // Like the block's own masks, these two have a bit for each cell.
        let rises = block.os | block.holes;
        let mut gates = 0;
        for start in (0..block.len).step_by(8) {
            let scan = SCANS[gap.min(FAR_GAP) - 1][usize::from((rises >> start) as u8)];
            gates |= u64::from(scan.gates) << start;
            gap = gap.wrapping_add_signed(scan.gap_change.into());
        }
        while gates != 0 {
            let up_to_first_gate = gates ^ (gates - 1);
            let holes_in_block = (block.holes & up_to_first_gate).count_ones() as usize;
            let ControlFlow::Continue(()) = visit(holes + holes_in_block) else { return };
            // This clears the lowest bit.
            gates &= gates - 1;
        }
        holes += block.holes.count_ones() as usize;
    }
}

/// What eight cells hold.
#[derive(Clone, Copy)]
struct Scan {
    /// A bit for each cell that is a gate.
    gates: u8,
    /// The gap after them, less the gap before.
    gap_change: i8,
}

/// Eight cells cannot close a gap of this much, so all larger gaps scan alike.
const FAR_GAP: usize = 9;

/// `SCANS[gap - 1][rises]` is [`scan`]`(gap, rises)`.
static SCANS: [[Scan; 256]; FAR_GAP] = {
    let mut table = [[Scan { gates: 0, gap_change: 0 }; 256]; FAR_GAP];
    let mut gap = 1;
    while gap <= FAR_GAP {
        let mut rises = 0;
        while rises < 256 {
            table[gap - 1][rises] = scan(gap as i8, rises as u8);
            rises += 1;
        }
        gap += 1;
    }
    table
};

/// Goes through eight cells. `rises` has a bit for each that is not an `x`.
const fn scan(first_gap: i8, rises: u8) -> Scan {
    let mut gap = first_gap;
    let mut gates = 0;
    let mut cell = 0;
    while cell < 8 {
        gap += if rises >> cell & 1 == 1 { -1 } else { 1 };
        if gap == 0 {
            gates |= 1 << cell;
            gap = 2;
        }
        cell += 1;
    }
    Scan { gates, gap_change: gap - first_gap }
}
