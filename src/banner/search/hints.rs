//! Guesses that order the search and never decide it, with every fitted number.
//!
//! `docs/method-banner.md` says how to fit them again.

use std::array::from_fn;

use super::ceiling::{self, Ceiling};
use super::floor::{self, Floor};

/// A class's weight is the sum of these, times its ceiling, its floor, its size and its room.
struct Weights {
    ceiling: f32,
    floor: f32,
    size: f32,
    room: f32,
    constant: f32,
}

const PROMISE: Weights = Weights { ceiling: 0.45, floor: 0.3, size: -0.09, room: 0.1, constant: 0.0 };
/// For the logarithm.
const DANGER: Weights = Weights { ceiling: 0.85, floor: 0.0, size: 0.16, room: -0.17, constant: 0.2 };
/// The factor by which a wasteful move raises the danger.
const WASTE_DANGER: f32 = 1.9;
/// A run's size is its room to this power, less a half.
const SIZE_POWER: f32 = 1.1;
/// What a reply gains in rank for each unit by which its ceiling passes the goal.
pub(super) const HEADROOM: f32 = 0.3;
/// The promise that a split gains for each unit of room in its smaller part.
pub(super) const SPLIT_RELIEF: f32 = 0.09;
/// The promise that a reply must have to spare for its splits to go before other replies.
pub(super) const SPLIT_MARGIN: f32 = 0.4;
/// A move's rank is divided by 1 plus this, times how far it leaves the floor under the goal.
pub(super) const SHORTFALL: f32 = 1.0;
/// A move's rank is multiplied by its number of refutations to this power.
pub(super) const HISTORY_POWER: f32 = -0.45;

/// `replies` is indexed by δ modulo this.
pub(super) const DELTAS: usize = 32;

pub(super) struct Hints {
    /// The likely waste, less a penalty for size: what the winner looks for.
    pub promise: f32,
    /// The likely size of a refutation, as a factor: what the loser avoids.
    danger: f64,
    /// For each move, the factor by which it changes that size.
    pub factors: Box<[f32]>,
    /// The sum of `factors` for each δ.
    pub replies: [f32; DELTAS],
}

impl Hints {
    pub(super) fn of_nothing() -> Self {
        Self { promise: 0.0, danger: 1.0, factors: [].into(), replies: [0.0; DELTAS] }
    }

    pub(super) fn of_spare() -> Self {
        Self { factors: [1.0].into(), replies: from_fn(|delta| f32::from(delta == 1)), ..Self::of_nothing() }
    }

    /// From a run's length in banners, its bounds, and each move's δ, waste and two parts.
    pub(super) fn new<'a>(
        room: f32,
        ceiling: &Ceiling,
        floor: &Floor,
        moves: impl Iterator<Item = (u16, u8, [&'a Self; 2])>,
    ) -> Self {
        let ceiling =
            f32::from(ceiling.level().iter().copied().fold(i16::MAX, i16::min)) / f32::from(ceiling::UNIT);
        let floor = f32::from(floor.level.into_iter().fold(0, i16::max)) / f32::from(floor::UNIT);
        let size = room.powf(SIZE_POWER) - 0.5;
        let weigh = |by: Weights| {
            by.ceiling * ceiling + by.floor * floor + by.size * size + by.room * room + by.constant
        };
        let (danger, mut replies) = (f64::from(weigh(DANGER)).exp(), [0.0; DELTAS]);
        let scale = [1.0, f64::from(WASTE_DANGER)].map(|wasted| wasted / danger);
        let factors = moves.map(|(delta, waste, [a, b])| {
            let factor = (a.danger * b.danger * scale[usize::from(waste > 0)]) as f32;
            replies[usize::from(delta) % DELTAS] += factor;
            factor
        });
        Self { promise: weigh(PROMISE), danger, factors: factors.collect(), replies }
    }
}
