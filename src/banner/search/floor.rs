//! Lower bounds on waste that add over runs: the method page's floors.
//!
//! Each run is paired with a heap of Nim that cancels its nim-value, and the winner answers within
//! the pair. Moves in the run are taxed and moves in the heap are not. Eight schedules of taxes run
//! side by side, one in each vector lane, and the greatest bound counts.

use std::array::from_fn;

use super::multiset::Multiset;
use super::taxes::{self, BARRED, MAX_TAX};
use crate::banner::nim::{self, RunMove};
use crate::banner::span::Parity;

pub(super) const LANES: usize = 8;
pub(super) type Lanes = [i16; LANES];
/// Levels and taxes are in quarters of a wasted move.
pub(super) const UNIT: i16 = 4;
/// There is one stage. Nothing is barred, and δ = 1 has no tax, so that a spare move is a heap of 1.
pub(super) type Taxes = taxes::Taxes<1, LANES>;

/// What one run adds to the bound, in each of `SCHEDULES` lanes. The default is for a run with one move
/// or none.
#[derive(Clone)]
pub(super) struct Floor<const SCHEDULES: usize = LANES> {
    /// The method page's ψ. With the loser to move, the waste is at least the sum of the runs'
    /// levels, in every lane.
    pub level: [i16; SCHEDULES],
    /// By δ: how far the winner can raise the level by moving here, after tax, if at all. The last
    /// is 0, and stands for all larger δ.
    bonuses: Box<[[u8; SCHEDULES]]>,
}

impl<const SCHEDULES: usize> Default for Floor<SCHEDULES> {
    fn default() -> Self {
        Self { level: [0; SCHEDULES], bonuses: [[0; SCHEDULES]].into() }
    }
}

impl<const SCHEDULES: usize> Floor<SCHEDULES> {
    /// Larger δ get no bonus. With many schedules, long runs' bonuses would not stay in the cache.
    const BONUSES: usize = if SCHEDULES == 1 { usize::MAX } else { 64 };

    /// The floor of the run that has this nim-value, this room and these moves.
    pub(super) fn new<'a>(
        taxes: &taxes::Taxes<1, SCHEDULES>,
        nim: u16,
        room: i32,
        moves: impl Iterator<Item = RunMove<&'a Self>>,
    ) -> Self {
        // The level is the least that any move of the loser's comes to, once it is answered.
        let mut level = [BARRED; SCHEDULES];
        // By δ, the taxed value of the winner's best move.
        let mut winners_best = Vec::with_capacity(2 * usize::from(nim) + 16);
        for RunMove { delta, waste, parts: [a, b] } in moves {
            let [tax] = taxes.on(delta);
            let value: [i16; SCHEDULES] =
                from_fn(|lane| UNIT * i16::from(waste) + a.level[lane] + b.level[lane]);

            // The winner may make this move.
            let at = usize::from(delta);
            if winners_best.len() <= at {
                winners_best.resize(at + 1, [-BARRED; SCHEDULES]);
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
        let level = level.map(|level| raised(level, nim, room));

        let bonus = |best: &[i16; SCHEDULES]| from_fn(|lane| (best[lane] - level[lane]).clamp(0, 255) as u8);
        let bonuses = winners_best.iter().take(Self::BONUSES).map(bonus);
        Self { level, bonuses: bonuses.chain([[0; SCHEDULES]]).collect() }
    }

    /// The floor of a run of `length` cells, from the `shorter` runs' floors by length.
    pub(super) fn of_length(
        taxes: &taxes::Taxes<1, SCHEDULES>,
        nims: &[u16],
        width: usize,
        length: usize,
        shorter: &[Self],
    ) -> Self {
        if length < width {
            return Self::default();
        }
        let moves = nim::moves(nims, width, length).map(|played| played.map(|part| &shorter[part]));
        Self::new(taxes, nims[length], (length / width) as i32, moves)
    }

    #[inline(always)]
    pub(super) fn bonus(&self, delta: u16) -> [i16; SCHEDULES] {
        let bonus = &self.bonuses[usize::from(delta).min(self.bonuses.len() - 1)];
        from_fn(|lane| bonus[lane].into())
    }

    /// What it takes beside its own size.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.bonuses)
    }
}

impl Floor<1> {
    /// Takes in a proof that the level is too low. The run has this nim-value and this room.
    pub(super) fn raise(&mut self, nim: u16, room: i32) {
        let [level] = &mut self.level;
        let rise = raised(*level + 1, nim, room) - *level;
        *level += rise;
        for [bonus] in &mut self.bonuses {
            *bonus = bonus.saturating_sub(rise as u8);
        }
    }
}

/// Raises a run's level by what is known without looking at its moves.
fn raised(level: i16, nim: u16, room: i32) -> i16 {
    // Taxes cancel but for the moves in the heap. This keeps a poor schedule within its 16 bits.
    let heap_moves = i16::try_from(nim).unwrap_or(i16::MAX);
    let level = level.max(-MAX_TAX.saturating_mul(heap_moves));
    if nim >= 2 {
        return level;
    }
    // With a heap of 0 or 1 this is a real position, whose waste is a whole number of known parity.
    UNIT * waste_of(level).up_to_parity_of(room + i32::from(nim)) as i16
}

#[inline(always)]
pub(super) fn max<const SCHEDULES: usize>(a: [i16; SCHEDULES], b: [i16; SCHEDULES]) -> [i16; SCHEDULES] {
    from_fn(|lane| a[lane].max(b[lane]))
}

#[inline(always)]
fn min<const SCHEDULES: usize>(a: [i16; SCHEDULES], b: [i16; SCHEDULES]) -> [i16; SCHEDULES] {
    from_fn(|lane| a[lane].min(b[lane]))
}

/// The least waste that a level allows.
#[inline(always)]
pub(super) fn waste_of(level: i16) -> i32 {
    i32::from((level.max(0) + UNIT - 1) / UNIT)
}

/// The least waste of `runs`, whose nim-sum is `nim`, whoever is to move.
pub(super) fn least_waste<'a, T: Copy + Ord, const SCHEDULES: usize>(
    taxes: &taxes::Taxes<1, SCHEDULES>,
    runs: &Multiset<T>,
    nim: u16,
    floor_of: impl Fn(T) -> &'a Floor<SCHEDULES>,
) -> u128 {
    let levels = runs.levels(|run| floor_of(run).level);
    // At nim-sum 0 there is neither a tax nor a bonus.
    let [tax] = taxes.on(nim);
    let bonus = runs.iter().map(|group| floor_of(group.run).bonus(nim)).fold([0; SCHEDULES], max);
    let bounds = (0..SCHEDULES).map(|lane| levels[lane] + i128::from(tax[lane] + bonus[lane]));
    (bounds.fold(0, i128::max) as u128).div_ceil(UNIT as u128)
}
