//! Bounds on a threshold and on a waste, and the parity that the nim-sum gives them.

use std::ops::{Add, BitAnd, BitXor, Sub};

/// The threshold lies between these, inclusive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub low: u128,
    pub high: u128,
}

impl Span {
    /// Takes in a new lower bound. Both ends have the threshold's parity, and keep it.
    pub(super) fn at_least(&mut self, moves: u128) {
        self.low = self.low.max(moves.up_to_parity_of(self.low));
    }

    /// Takes in a new upper bound, likewise.
    pub(super) fn at_most(&mut self, moves: u128) {
        self.high = self.high.min(moves.down_to_parity_of(self.high));
    }

    /// Takes in both bounds of a game that lasts `slowest` moves less its `waste`.
    pub(super) fn allow_for(&mut self, slowest: u128, waste: WasteRange<u128>) {
        self.at_least(slowest.saturating_sub(waste.high));
        self.at_most(slowest - waste.low);
    }
}

/// What is asked about a threshold, and what is known of it so far.
pub(super) struct Query {
    pub span: Span,
    /// With a horizon, the question is only whether the threshold is at most that. Without one, it
    /// is the threshold itself.
    pub horizon: Option<u128>,
}

impl Query {
    pub(super) fn is_settled(&self) -> bool {
        let Span { low, high } = self.span;
        match self.horizon {
            Some(horizon) => high <= horizon || horizon < low,
            None => low == high,
        }
    }
}

/// The waste of best play lies between these, inclusive.
#[derive(Clone, Copy, Debug)]
pub(super) struct WasteRange<T> {
    pub low: T,
    pub high: T,
}

/// The nim-sum fixes the parity of a threshold and of a waste, so a bound on one can move inwards.
pub(super) trait Parity:
    Copy + From<u8> + Add<Output = Self> + Sub<Output = Self> + BitAnd<Output = Self> + BitXor<Output = Self>
{
    fn up_to_parity_of(self, other: Self) -> Self {
        self + ((self ^ other) & 1.into())
    }

    fn down_to_parity_of(self, other: Self) -> Self {
        self - ((self ^ other) & 1.into())
    }
}

impl Parity for i32 {}
impl Parity for u128 {}
