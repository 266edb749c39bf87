//! The heuristics behind move ordering, with every fitted number. They never decide an answer.
//!
//! `docs/method-banner.md` says how to fit them again.

use super::ceiling::{self, Ceiling};
use super::floor::{self, Floor};
use crate::banner::nim::RunMove;

/// A linear estimate from a class's ceiling, floor, size and room.
struct Weights {
    ceiling: f32,
    floor: f32,
    size: f32,
    room: f32,
    constant: f32,
}

/// For [`Hints::promise`].
const PROMISE: Weights = Weights { ceiling: 0.45, floor: 0.3, size: -0.09, room: 0.1, constant: 0.0 };
/// For the logarithm of [`Hints::effort`].
const EFFORT: Weights = Weights { ceiling: 0.85, floor: 0.0, size: 0.16, room: -0.17, constant: 0.2 };
/// The factor by which a wasteful move raises the effort.
const WASTE_EFFORT: f32 = 1.9;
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
/// A move's rank is multiplied by its count in the history table to this power.
pub(super) const HISTORY_POWER: f32 = -0.45;

/// [`Hints::replies`] is indexed by δ modulo this.
pub(super) const DELTAS: usize = 32;

/// The estimates for one class.
pub(super) struct Hints {
    /// The likely waste, less a penalty for size. The winner tries first the moves that keep it high.
    pub promise: f32,
    /// The factor by which this run is likely to multiply the nodes that it takes to prove a goal out
    /// of reach. The loser tries first the moves that keep the product low.
    effort: f64,
    /// For each move, the factor by which it changes that product.
    pub factors: Box<[f32]>,
    /// For each δ, the sum of its moves' `factors`: the effort of refuting all such replies.
    pub replies: [f32; DELTAS],
}

impl Hints {
    pub(super) fn of_nothing() -> Self {
        Self { promise: 0.0, effort: 1.0, factors: [].into(), replies: [0.0; DELTAS] }
    }

    pub(super) fn of_spare() -> Self {
        let mut replies = [0.0; DELTAS];
        replies[1] = 1.0;
        Self { factors: [1.0].into(), replies, ..Self::of_nothing() }
    }

    /// `room` is the run's length in banners, not rounded.
    pub(super) fn new<'a>(
        room: f32,
        ceiling: &Ceiling,
        floor: &Floor,
        moves: impl Iterator<Item = RunMove<&'a Self>>,
    ) -> Self {
        let least_ceiling = ceiling.level().iter().copied().fold(i16::MAX, i16::min);
        let ceiling = f32::from(least_ceiling) / f32::from(ceiling::UNIT);
        let greatest_floor = floor.level.into_iter().fold(0, i16::max);
        let floor = f32::from(greatest_floor) / f32::from(floor::UNIT);
        let size = room.powf(SIZE_POWER) - 0.5;
        let estimate = |by: Weights| {
            by.ceiling * ceiling + by.floor * floor + by.size * size + by.room * room + by.constant
        };

        let effort = f64::from(estimate(EFFORT)).exp();
        let scale_without_waste = 1.0 / effort;
        let scale_with_waste = f64::from(WASTE_EFFORT) / effort;
        let mut factors = Vec::with_capacity(moves.size_hint().0);
        let mut replies = [0.0; DELTAS];
        for RunMove { delta, waste, parts: [a, b] } in moves {
            let scale = if waste > 0 { scale_with_waste } else { scale_without_waste };
            let factor = (a.effort * b.effort * scale) as f32;
            factors.push(factor);
            replies[usize::from(delta) % DELTAS] += factor;
        }
        Self { promise: estimate(PROMISE), effort, factors: factors.into(), replies }
    }
}
