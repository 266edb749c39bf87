//! The bounds on RemoveGame's cases, and the generator that draws within them.

use fastrand::Rng;

use super::corners::Corner;
use super::kinds::Kind;
use crate::cases::{BoundsError, Cases, Generator, Profile, texts, within};
use crate::remove::case::Case;
use crate::{Budget, Limit};

/// How large a case may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub(super) max_cells: usize,
}

impl Bounds {
    /// The contest's: 40 cells, and R up to 40.
    pub const CONTEST: Self = Self { max_cells: 40 };
    /// The most cells that bounds may allow.
    pub const MAX_CELLS: usize = 1_000_000;

    /// Patterns of up to `max_cells`, which is at least 2, and R up to the same number.
    pub fn new(max_cells: usize) -> Result<Self, BoundsError> {
        Ok(Self { max_cells: within("the most cells", max_cells, 2, Self::MAX_CELLS)? })
    }

    /// The set of `count` cases that has this seed.
    pub fn cases(self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<Case>, Limit> {
        Cases::new(self, seed, count, budget)
    }

    /// The case with this valid pattern, and with R brought within the bounds.
    pub(super) fn case(self, pattern: &[u8], r: usize) -> Case {
        let pattern = String::from_utf8_lossy(pattern).parse().expect("a test case has a valid pattern");
        Case { pattern, r: r.clamp(1, self.max_cells) as u64 }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::CONTEST
    }
}

impl Generator for Bounds {
    type Case = Case;
    type Solver = ();
    type Kind = Kind;
    type Corner = Corner;

    const KINDS: &[Kind] = Kind::ALL;

    fn corners() -> Vec<Corner> {
        Corner::all()
    }

    fn max_cells(&self) -> usize {
        self.max_cells
    }

    fn draw_kind(
        &self,
        kind: Kind,
        cells: usize,
        rng: &mut Rng,
        _: &mut (),
        _: &Budget,
    ) -> Result<Case, Limit> {
        Ok(kind.draw(*self, cells, rng))
    }

    fn draw_corner(&self, corner: Corner, rng: &mut Rng) -> Case {
        corner.draw(*self, rng)
    }

    fn profile(&self, case: &Case, _: &mut (), _: &Budget) -> Result<Profile, Limit> {
        Ok(super::corners::profile(*self, case))
    }

    fn every_case(self) -> impl Iterator<Item = Case> + Send {
        let middles = (0..=self.max_cells - 2).flat_map(|length| texts(b"?ox", length));
        let patterns = middles.map(|middle| format!("o{middle}x"));
        patterns.flat_map(move |pattern| (1..=self.max_cells).map(move |r| self.case(pattern.as_bytes(), r)))
    }
}
