//! The bounds on the banner game's cases, and the generator that draws within them.

use fastrand::Rng;

use super::corners::Corner;
use super::kinds::Kind;
use crate::banner::case::Case;
use crate::banner::{Fit, Solver};
use crate::cases::{BoundsError, Cases, Generator, Profile, SmallCases, texts, within};
use crate::{Budget, Limit};

/// How large a case may be, and by which reading of the rules it is to be hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub(super) max_cells: usize,
    pub(super) max_x: usize,
    pub(super) fit: Fit,
}

impl Bounds {
    /// The contest's: 200 cells, and X up to 20.
    pub const CONTEST: Self = Self { max_cells: 200, max_x: 20, fit: Fit::Any };
    /// The most cells that bounds may allow.
    pub const MAX_CELLS: usize = 100_000;
    /// How many drawn cases `stress` tries by default, beside the small ones.
    pub const DRAWN: usize = 1_600;

    /// Strips of up to `max_cells`, N up to the strip's length, and X up to `max_x`.
    pub fn new(max_cells: usize, max_x: u32) -> Result<Self, BoundsError> {
        Ok(Self {
            max_cells: within("the most cells", max_cells, 1, Self::MAX_CELLS)?,
            max_x: within("the largest X", max_x as usize, 1, u32::MAX as usize)?,
            fit: Fit::Any,
        })
    }

    /// The same bounds with another fit.
    #[must_use]
    pub fn with_fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// The set of `count` cases that has this seed.
    pub fn cases(self, seed: u64, count: usize, budget: &Budget) -> Result<Cases<Case>, Limit> {
        Cases::new(self, seed, count, budget)
    }

    /// Every small case within the bounds.
    pub fn small_cases(self, budget: &Budget) -> Result<SmallCases<Case>, Limit> {
        Generator::small_cases(&self, budget)
    }

    /// The case with this valid strip and N, and with X brought within the bounds.
    pub(super) fn case(self, strip: &str, n: usize, x: usize) -> Case {
        Case::from_cells(strip, n, x.clamp(1, self.max_x), self.fit)
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::CONTEST
    }
}

impl Generator for Bounds {
    type Case = Case;
    type Solver = Solver;
    type Kind = Kind;
    type Corner = Corner;

    const KINDS: &[Kind] = Kind::ALL;
    const DRAWN: usize = Self::DRAWN;

    fn corners(&self) -> Vec<Corner> {
        Corner::all()
    }

    fn max_cells(&self) -> usize {
        self.max_cells
    }

    fn allows(&self, case: &Case) -> bool {
        case.cells().len() <= self.max_cells && case.x() <= self.max_x
    }

    fn cells(case: &Case) -> usize {
        case.cells().len()
    }

    fn corner_cases(&self, count: usize) -> usize {
        count * 3 / 10
    }

    fn hard_cases(&self, count: usize, rng: &mut Rng) -> Vec<Case> {
        // They were mined within the contest's bounds, and wider bounds need room for larger cases.
        let is_wider = self.max_cells > Self::CONTEST.max_cells || self.max_x > Self::CONTEST.max_x;
        super::mined::cases(*self, if is_wider { count / 3 } else { count / 2 }, rng)
    }

    fn draw_kind(
        &self,
        kind: Kind,
        cells: usize,
        rng: &mut Rng,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Case, Limit> {
        kind.draw(*self, cells, rng, solver, budget)
    }

    fn draw_corner(&self, corner: Corner, rng: &mut Rng) -> Case {
        corner.draw(*self, rng)
    }

    fn profile(&self, case: &Case, solver: &mut Solver, budget: &Budget) -> Result<Profile, Limit> {
        super::corners::profile(*self, case, solver, budget)
    }

    fn every_case(self) -> impl Iterator<Item = Case> + Send {
        let strips = (1..=self.max_cells).flat_map(|cells| texts(b"01", cells));
        let games = strips.flat_map(|strip| (1..=strip.len()).map(move |n| (strip.clone(), n)));
        games.flat_map(move |(strip, n)| (1..=self.max_x).map(move |x| self.case(&strip, n, x)))
    }

    fn small_cases(&self, budget: &Budget) -> Result<SmallCases<Case>, Limit> {
        super::small::cases(*self, budget)
    }
}
