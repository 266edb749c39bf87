//! Seeded sets of test cases, aimed at the mistakes that solutions make.
//!
//! Each game has a [`Generator`]. A set is first planned (`plan.rs`), and then drawn a few cases at a
//! time (`set.rs`). It has three parts: cases that cover the corners of the bounds (`cover.rs`), the
//! game's hardest cases, and a series in which its kinds of case take turns, from tiny ones up to the
//! largest. Apart from any set, a generator also lists all the [`SmallCases`].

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
    type Case: Clone + Hash + Send + Sync;
    /// What a thread keeps from one case to the next.
    type Solver: Default;
    /// A kind of case, which is aimed at a kind of mistake.
    type Kind: Copy + Send + Sync;
    /// For each value of a case, whether it is at an extreme or somewhere between.
    type Corner: Copy + Send + Sync;

    /// The kinds that take turns in a set.
    const KINDS: &[Self::Kind];
    /// How many drawn cases the judge's default run has.
    const DRAWN: usize;

    /// Together, these reach every corner of the bounds.
    fn corners(&self) -> Vec<Self::Corner>;

    /// The most cells that a case may have.
    fn max_cells(&self) -> usize;

    /// Whether a case is within the bounds.
    fn allows(&self, case: &Self::Case) -> bool;

    /// How many cells this case has.
    fn cells(case: &Self::Case) -> usize;

    /// The most cases of a set of `count` that may go to covering the corners.
    fn corner_cases(&self, count: usize) -> usize;

    /// The most telling cases that are known, for a set of `count`. With the corners, they do not fill it.
    fn hard_cases(&self, count: usize, rng: &mut Rng) -> Vec<Self::Case>;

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

    /// How many cases there are within the bounds, or `most` if there are more.
    fn count_up_to(self, most: usize, budget: &Budget) -> Result<usize, Limit> {
        let mut count = 0;
        for _ in self.every_case().take(most) {
            if count % 4_096 == 0 {
                budget.check()?;
            }
            count += 1;
        }
        Ok(count)
    }

    /// Every small case within the bounds.
    fn small_cases(&self, budget: &Budget) -> Result<SmallCases<Self::Case>, Limit>;
}

/// Every small case within some bounds. They need no seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallCases<C> {
    /// The cases, all different, the smallest first.
    pub cases: Vec<C>,
    /// Which cases they are, in words such as `every pattern of up to 8 cells with each R`.
    pub description: String,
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
