//! Lower bounds on waste that add over runs: the method page's floors.
//!
//! Each run is paired with a heap of Nim that cancels its nim-value, and the winner answers within
//! the pair. Moves in the run are taxed and moves in the heap are not. Eight schedules of taxes run
//! side by side, and the greatest bound counts.

use std::array::from_fn;

use super::taxes::{self, BARRED, MAX_TAX};
use crate::banner::span::Parity;

pub(super) const LANES: usize = 8;
pub(super) type Lanes = [i16; LANES];
/// Levels and taxes are in quarters of a wasted move.
pub(super) const UNIT: i16 = 4;
/// Nothing is barred, and δ = 1 has no tax, so that a spare move is a heap of 1.
pub(super) type Taxes = taxes::Taxes<1, LANES>;

/// Larger δ get no bonus. It would add little, and long runs' bonuses would not stay in the cache.
const BONUSES: usize = 64;

/// What one run adds to the bound. The default is for a run with one move or none.
#[derive(Clone)]
pub(super) struct Floor {
    /// ψ. With the loser to move, the waste is at least the sum of these in any lane.
    pub level: Lanes,
    /// By δ: how far the winner can raise the level by moving here, after tax, if at all. The last
    /// is 0, and stands for all larger δ.
    bonuses: Box<[[u8; LANES]]>,
}

impl Default for Floor {
    fn default() -> Self {
        Self { level: [0; LANES], bonuses: [[0; LANES]].into() }
    }
}

impl Floor {
    /// From a run's nim-value, its room and its moves, each given as its δ, its waste and the two
    /// runs that it leaves.
    pub(super) fn new<'a>(
        taxes: &Taxes,
        nim: u16,
        room: i32,
        moves: impl Iterator<Item = (u16, u8, [&'a Self; 2])>,
    ) -> Self {
        let (mut level, mut best) = ([BARRED; LANES], Vec::with_capacity(2 * usize::from(nim) + 16));
        for (delta, waste, [a, b]) in moves {
            let ([tax], at) = (taxes.on(delta), usize::from(delta));
            let after: Lanes = from_fn(|lane| UNIT * i16::from(waste) + a.level[lane] + b.level[lane]);
            if best.len() <= at {
                best.resize(at + 1, [-BARRED; LANES]);
            }
            best[at] = max(best[at], from_fn(|lane| after[lane] - tax[lane]));
            // The loser makes this move, and the winner answers it.
            let bonus = max(a.bonus(delta), b.bonus(delta));
            level = min(level, from_fn(|lane| after[lane] + tax[lane] + bonus[lane]));
        }
        // The loser lowers the heap, and the winner answers in the run.
        level = (0..nim).map(|lower| best[usize::from(nim ^ lower)]).fold(level, min);
        // Taxes cancel but for the moves in the heap. This keeps a poor schedule within its 16 bits.
        level = max(level, [-MAX_TAX.saturating_mul(nim.try_into().unwrap_or(i16::MAX)); LANES]);
        // With such a heap this is a real position, whose waste is a whole number of known parity.
        if nim < 2 {
            level = level.map(|level| UNIT * whole(level).up_to_parity_of(room + i32::from(nim)) as i16);
        }
        let bonus = |best: &Lanes| from_fn(|lane| (best[lane] - level[lane]).clamp(0, 255) as u8);
        Self { level, bonuses: best.iter().take(BONUSES).map(bonus).chain([[0; LANES]]).collect() }
    }

    #[inline(always)]
    pub(super) fn bonus(&self, delta: u16) -> Lanes {
        let bonus = &self.bonuses[usize::from(delta).min(self.bonuses.len() - 1)];
        from_fn(|lane| bonus[lane].into())
    }

    /// What it takes beside its own size.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.bonuses)
    }
}

#[inline(always)]
pub(super) fn max(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| a[lane].max(b[lane]))
}

#[inline(always)]
fn min(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| a[lane].min(b[lane]))
}

/// The least waste that a level allows.
#[inline(always)]
pub(super) fn whole(level: i16) -> i32 {
    i32::from((level.max(0) + UNIT - 1) / UNIT)
}

/// The least waste of the runs with these `floors` and total `levels`, whoever is to move.
pub(super) fn least_waste<'a>(
    taxes: &Taxes,
    nim: u16,
    levels: [i128; LANES],
    floors: impl Iterator<Item = &'a Floor>,
) -> u128 {
    // At nim-sum 0 there is neither a tax nor a bonus.
    let ([tax], bonus) = (taxes.on(nim), floors.map(|floor| floor.bonus(nim)).fold([0; LANES], max));
    let level = (0..LANES).map(|lane| levels[lane] + i128::from(tax[lane] + bonus[lane])).fold(0, i128::max);
    (level as u128).div_ceil(UNIT as u128)
}
