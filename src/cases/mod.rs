//! Seeded sets of test cases, aimed at the mistakes that solutions make.
//!
//! Each game has a [`Generator`]. A set is first planned (`plan.rs`), and then drawn a few cases at a
//! time (`set.rs`). Part of it covers the corners of the bounds (`cover.rs`). The rest takes turns
//! between the game's kinds of case, from tiny ones up to the largest.

mod cover;
mod plan;
mod random;
mod set;
mod texts;

use std::hash::Hash;

use fastrand::Rng;

pub(crate) use cover::{Band, Profile};
pub(crate) use random::{between, magnitude, one_of};
pub use set::Cases;
pub(crate) use texts::texts;

use crate::{Budget, Limit};

/// Draws a game's cases within some bounds.
pub(crate) trait Generator: Copy + Send + Sync + 'static {
    type Case: Hash + Send;
    /// What a thread keeps from one case to the next.
    type Solver: Default;
    /// A kind of case, which is aimed at a kind of mistake.
    type Kind: Copy + Send + Sync;
    /// For each value of a case, whether it is at an extreme or somewhere between.
    type Corner: Copy + Send + Sync;

    /// The kinds that take turns in a set.
    const KINDS: &[Self::Kind];

    /// Together, these reach every corner of the bounds.
    fn corners() -> Vec<Self::Corner>;

    /// The most cells that a case may have.
    fn max_cells(&self) -> usize;

    /// A case of this kind, with up to `cells` cells.
    fn draw_kind(
        &self,
        kind: Self::Kind,
        cells: usize,
        rng: &mut Rng,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Self::Case, Limit>;

    /// A case in this corner.
    fn draw_corner(&self, corner: Self::Corner, rng: &mut Rng) -> Self::Case;

    /// Where a case lies within the bounds.
    fn profile(
        &self,
        case: &Self::Case,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Profile, Limit>;

    /// Every case within the bounds, the smallest first.
    fn every_case(self) -> impl Iterator<Item = Self::Case> + Send;
}

/// A bound on test cases is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} must be from {least} to {most}")]
pub struct BoundsError {
    name: &'static str,
    least: usize,
    most: usize,
}

/// `value`, if it is from `least` to `most`.
pub(crate) fn within(
    name: &'static str,
    value: usize,
    least: usize,
    most: usize,
) -> Result<usize, BoundsError> {
    if (least..=most).contains(&value) { Ok(value) } else { Err(BoundsError { name, least, most }) }
}
