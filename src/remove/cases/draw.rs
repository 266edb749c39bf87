//! The bounds on RemoveGame's cases, and the generator that draws within them.

use fastrand::Rng;

use super::corners::Corner;
use super::kinds::Kind;
use crate::cases::{BoundsError, Cases, Generator, Profile, SmallCases, texts, within};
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
    /// How many drawn cases `stress` tries by default, beside the small ones.
    pub const DRAWN: usize = 10_000;

    /// Patterns of up to `max_cells`, which is at least 2, and R up to the same number.
    pub fn new(max_cells: usize) -> Result<Self, BoundsError> {
        Ok(Self { max_cells: within("the most cells", max_cells, 2, Self::MAX_CELLS)? })
    }

    /// The set of `count` cases that has this seed.
    pub fn cases(self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<Case>, Limit> {
        Cases::new(self, seed, count, budget)
    }

    /// Every small case within the bounds.
    pub fn small_cases(self, budget: &Budget) -> Result<SmallCases<Case>, Limit> {
        Generator::small_cases(&self, budget)
    }

    /// Whether the patterns are there to test speed and arithmetic, more than the rules.
    pub(super) fn is_long(self) -> bool {
        self.max_cells > 1_000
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
    const DRAWN: usize = Self::DRAWN;

    fn corners(&self) -> Vec<Corner> {
        Corner::all(*self)
    }

    fn max_cells(&self) -> usize {
        self.max_cells
    }

    fn allows(&self, case: &Case) -> bool {
        case.pattern.cells().len() <= self.max_cells && case.r <= self.max_cells as u64
    }

    fn cells(case: &Case) -> usize {
        case.pattern.cells().len()
    }

    /// Most corners have the answer 0 or 1, which says little of a solution for long patterns.
    fn corner_cases(&self, count: usize) -> usize {
        if self.is_long() { count / 16 } else { count * 11 / 20 }
    }

    fn hard_cases(&self, count: usize, rng: &mut Rng) -> Vec<Case> {
        super::probes::cases(*self, count / 6, rng)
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
        Ok(super::profile::of(*self, case))
    }

    fn every_case(self) -> impl Iterator<Item = Case> + Send {
        let middles = (0..=self.max_cells - 2).flat_map(|length| texts(b"?ox", length));
        let patterns = middles.map(|middle| format!("o{middle}x"));
        patterns.flat_map(move |pattern| (1..=self.max_cells).map(move |r| self.case(pattern.as_bytes(), r)))
    }

    fn small_cases(&self, budget: &Budget) -> Result<SmallCases<Case>, Limit> {
        budget.check()?;
        Ok(super::small::cases(*self))
    }
}
