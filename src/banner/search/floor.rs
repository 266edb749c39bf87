//! Lower bounds on waste that add over runs: the method page's floors.
//!
//! Each run is paired with a heap of Nim that cancels its nim-value, and the winner answers within
//! the pair. Moves in the run are taxed and moves in the heap are not. Eight schedules of taxes run
//! side by side, one in each vector lane, and the greatest bound counts.

use std::array::from_fn;

use super::multiset::Multiset;
use super::taxes::{self, BARRED, MAX_TAX};
use crate::banner::nim::RunMove;
use crate::banner::span::Parity;

pub(super) const LANES: usize = 8;
pub(super) type Lanes = [i16; LANES];
/// Levels and taxes are in quarters of a wasted move.
pub(super) const UNIT: i16 = 4;
/// There is one stage. Nothing is barred, and δ = 1 has no tax, so that a spare move is a heap of 1.
pub(super) type Taxes = taxes::Taxes<1, LANES>;

/// Larger δ get no bonus. It would add little, and long runs' bonuses would not stay in the cache.
const BONUSES: usize = 64;

/// What one run adds to the bound. The default is for a run with one move or none.
#[derive(Clone)]
pub(super) struct Floor {
    /// The method page's ψ. With the loser to move, the waste is at least the sum of the runs'
    /// levels, in every lane.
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
    /// The floor of the run that has this nim-value, this room and these moves.
    pub(super) fn new<'a>(
        taxes: &Taxes,
        nim: u16,
        room: i32,
        moves: impl Iterator<Item = RunMove<&'a Self>>,
    ) -> Self {
        // The level is the least that any move of the loser's comes to, once it is answered.
        let mut level = [BARRED; LANES];
        // By δ, the taxed value of the winner's best move.
        let mut winners_best = Vec::with_capacity(2 * usize::from(nim) + 16);
        for RunMove { delta, waste, parts: [a, b] } in moves {
            let [tax] = taxes.on(delta);
            let value: Lanes = from_fn(|lane| UNIT * i16::from(waste) + a.level[lane] + b.level[lane]);

            // The winner may make this move.
            let at = usize::from(delta);
            if winners_best.len() <= at {
                winners_best.resize(at + 1, [-BARRED; LANES]);
            }
            winners_best[at] = max(winners_best[at], from_fn(|lane| value[lane] - tax[lane]));

            // So may the loser, and the winner then answers in one of its parts or in the heap.
            let bonus = max(a.bonus(delta), b.bonus(delta));
            level = min(level, from_fn(|lane| value[lane] + tax[lane] + bonus[lane]));
        }
        // The loser may also lower the heap, and the winner then answers in the run.
        for lowered in 0..nim {
            level = min(level, winners_best[usize::from(nim ^ lowered)]);
        }
        let level = raised(level, nim, room);

        let bonus = |best: &Lanes| from_fn(|lane| (best[lane] - level[lane]).clamp(0, 255) as u8);
        let bonuses = winners_best.iter().take(BONUSES).map(bonus);
        Self { level, bonuses: bonuses.chain([[0; LANES]]).collect() }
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

/// Raises a run's level by what is known without looking at its moves.
fn raised(level: Lanes, nim: u16, room: i32) -> Lanes {
    // Taxes cancel but for the moves in the heap. This keeps a poor schedule within its 16 bits.
    let heap_moves = i16::try_from(nim).unwrap_or(i16::MAX);
    let level = max(level, [-MAX_TAX.saturating_mul(heap_moves); LANES]);
    if nim >= 2 {
        return level;
    }
    // With a heap of 0 or 1 this is a real position, whose waste is a whole number of known parity.
    level.map(|level| UNIT * waste_of(level).up_to_parity_of(room + i32::from(nim)) as i16)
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
pub(super) fn waste_of(level: i16) -> i32 {
    i32::from((level.max(0) + UNIT - 1) / UNIT)
}

/// The least waste of `runs`, whose nim-sum is `nim`, whoever is to move.
pub(super) fn least_waste<'a, T: Copy + Ord>(
    taxes: &Taxes,
    runs: &Multiset<T>,
    nim: u16,
    floor_of: impl Fn(T) -> &'a Floor,
) -> u128 {
    let levels = runs.levels(|run| floor_of(run).level);
    // At nim-sum 0 there is neither a tax nor a bonus.
    let [tax] = taxes.on(nim);
    let bonus = runs.iter().map(|group| floor_of(group.run).bonus(nim)).fold([0; LANES], max);
    let bounds = (0..LANES).map(|lane| levels[lane] + i128::from(tax[lane] + bonus[lane]));
    (bounds.fold(0, i128::max) as u128).div_ceil(UNIT as u128)
}
