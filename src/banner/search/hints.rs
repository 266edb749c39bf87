//! Guesses that order the search and never decide it, with every fitted number.
//!
//! `docs/method-banner.md` says how to fit them again.

use std::array::from_fn;

/// A class's weight is the sum of these, times its likely waste, its size and its room.
struct Weights {
    waste: f32,
    size: f32,
    room: f32,
    constant: f32,
}

const PROMISE: Weights = Weights { waste: 0.55, size: -0.09, room: 0.1, constant: 0.0 };
const DANGER: Weights = Weights { waste: 0.65, size: 0.16, room: -0.12, constant: 0.2 };
/// A run's size is its room to this power, less a half.
const SIZE_POWER: f32 = 1.1;
/// What a reply gains in rank for each unit by which its ceiling passes the goal.
pub(super) const HEADROOM: f32 = 0.3;
/// The promise that a split gains for each unit of room in its smaller part.
pub(super) const SPLIT_RELIEF: f32 = 0.09;
/// The promise that a reply must have to spare for its splits to go before other replies.
pub(super) const SPLIT_MARGIN: f32 = 0.4;
/// A move's rank is multiplied by its number of refutations to this power.
pub(super) const HISTORY_POWER: f32 = -0.3;

/// `replies` is indexed by δ modulo this.
pub(super) const DELTAS: usize = 32;

#[derive(Default)]
pub(super) struct Hints {
    /// The likely waste, less a penalty for size: what the winner looks for.
    pub promise: f32,
    /// The logarithm of the likely size of a refutation: what the loser avoids.
    danger: f32,
    /// For each move, the factor by which it changes that size.
    pub factors: Box<[f32]>,
    /// The sum of `factors` for each δ.
    pub replies: [f32; DELTAS],
}

impl Hints {
    pub(super) fn of_spare() -> Self {
        Self { factors: [1.0].into(), replies: from_fn(|delta| f32::from(delta == 1)), ..Self::default() }
    }

    /// From a run's length in banners, its likely waste, and each move's δ, waste and two parts.
    pub(super) fn new<'a>(
        room: f32,
        waste: f32,
        moves: impl Iterator<Item = (u16, u8, [&'a Self; 2])>,
    ) -> Self {
        let size = room.powf(SIZE_POWER) - 0.5;
        let weigh = |by: Weights| by.waste * waste + by.size * size + by.room * room + by.constant;
        let (danger, mut replies) = (weigh(DANGER), [0.0; DELTAS]);
        let factors = moves.map(|(delta, waste, [a, b])| {
            let factor = (a.danger + b.danger - danger + DANGER.waste * f32::from(waste)).exp();
            replies[usize::from(delta) % DELTAS] += factor;
            factor
        });
        Self { promise: weigh(PROMISE), danger, factors: factors.collect(), replies }
    }
}
