//! Bounds on a threshold, and the parity that the nim-sum gives them.

use std::ops::{Add, BitAnd, BitXor, Sub};

/// The threshold lies between these, inclusive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub low: u128,
    pub high: u128,
}

impl Span {
    /// Whether it settles the question: the threshold itself, or how it compares with a horizon.
    pub(super) fn settles(self, horizon: Option<u128>) -> bool {
        self.low == self.high || horizon.is_some_and(|horizon| !(self.low..self.high).contains(&horizon))
    }

    /// Takes in a new lower bound. Both ends have the threshold's parity, and keep it.
    pub(super) fn at_least(&mut self, moves: u128) {
        self.low = self.low.max(moves.up_to_parity_of(self.low));
    }

    /// Takes in a new upper bound, likewise.
    pub(super) fn at_most(&mut self, moves: u128) {
        self.high = self.high.min(moves.down_to_parity_of(self.high));
    }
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
