//! The heuristics behind move ordering, with every fitted number. They never decide an answer.
//!
//! `docs/method-banner.md` says how to fit them again.

use super::ceiling::{self, Ceiling};
use super::floor::{self, Floor};
use crate::banner::nim::RunMove;

/// The odds of a goal of 0 in a sum that has no weight and no headroom.
pub(super) const BASE_ODDS: f32 = 6.0;
/// What the odds gain for each unit by which the ceiling passes the goal.
pub(super) const HEADROOM_ODDS: f32 = 2.1;
/// What they lose for each unit of the goal.
pub(super) const GOAL_ODDS: f32 = 4.9;
/// A class's first weight has this for each unit of its mean floor,
const FLOOR_WEIGHT: f32 = 2.4;
/// this for each unit of its mean ceiling,
const CEILING_WEIGHT: f32 = 1.1;
/// and this for each unit of its room.
const ROOM_WEIGHT: f32 = 0.061;
/// How far a weight first moves for an error of 1.
pub(super) const LEARNING_RATE: f32 = 0.52;
/// How far it still moves after many errors.
pub(super) const LEAST_LEARNING_RATE: f32 = 0.16;

/// A split with these odds is tried before the loser's first move.
pub(super) const SPLIT_BEFORE_MOVES: f32 = -0.18;
/// A split of a reply with these odds is tried before the replies themselves.
pub(super) const SPLIT_BEFORE_REPLIES: f32 = 0.58;
/// A sum's splits are not even listed if its own odds are this far under what they need.
pub(super) const SPLIT_MARGIN: f32 = 3.7;

/// The logarithm of [`Hints::effort`] has this for each unit of a class's least ceiling,
const CEILING_EFFORT: f32 = 0.73;
/// this for each unit of its size,
const SIZE_EFFORT: f32 = 0.11;
/// this for each unit of its room,
const ROOM_EFFORT: f32 = -0.03;
/// and this for the run itself.
const RUN_EFFORT: f32 = -0.06;
/// A run's size is its room to this power, less a half.
const SIZE_POWER: f32 = 1.03;
/// The factor by which a wasteful move raises the effort.
const WASTE_EFFORT: f32 = 2.0;
/// What a reply's odds add to the logarithm of the effort of refuting it.
pub(super) const ODDS_EFFORT: f32 = 0.33;
/// A move's rank is divided by 1 plus this, times how far it leaves the floor under the goal.
pub(super) const SHORTFALL: f32 = 2.0;
/// A move's rank is multiplied by its count in the history table to this power.
pub(super) const HISTORY_POWER: f32 = -0.32;

/// [`Hints::replies`] is indexed by δ modulo this.
pub(super) const DELTAS: usize = 32;

/// The estimates for one class.
pub(super) struct Hints {
    /// What a run adds to the [odds](super::odds) before anything has been learnt.
    pub first_weight: f32,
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
        Self { first_weight: 0.0, effort: 1.0, factors: [].into(), replies: [0.0; DELTAS] }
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
        let least_ceiling = f32::from(least_ceiling) / f32::from(ceiling::UNIT);
        let size = room.powf(SIZE_POWER) - 0.5;
        let log_effort =
            CEILING_EFFORT * least_ceiling + SIZE_EFFORT * size + ROOM_EFFORT * room + RUN_EFFORT;

        let effort = f64::from(log_effort).exp();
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

        let mean_floor = mean(&floor.level) / f32::from(floor::UNIT);
        let mean_ceiling = mean(ceiling.level()) / f32::from(ceiling::UNIT);
        let first_weight = FLOOR_WEIGHT * mean_floor + CEILING_WEIGHT * mean_ceiling + ROOM_WEIGHT * room;
        Self { first_weight, effort, factors: factors.into(), replies }
    }
}

fn mean(levels: &[i16]) -> f32 {
    let total: i32 = levels.iter().copied().map(i32::from).sum();
    total as f32 / levels.len() as f32
}
