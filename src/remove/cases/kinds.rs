//! The kinds of case that are aimed at mistakes.

use fastrand::Rng;

use super::Bounds;
use super::fields::{field, field_with_ends, hide, kept};
use crate::cases::{between, magnitude};
use crate::remove::case::Case;

/// A kind of case. Each is a field with some of its cells hidden.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// Equal counts, where the opening and the closing run decide.
    EqualCounts,
    /// The same with half the cells hidden.
    EqualCountsHidden,
    /// Equal counts in a game that is already over.
    AlreadyOver,
    /// More `o` than `x`.
    Majority,
    /// One `o` more than `x`.
    BareMajority,
    /// Far more `o` than `x`.
    LargeMajority,
    /// An opening run that is just short of R, or just reaches it.
    OpeningRun,
    /// One `x` more than `o`: draws and narrow defeats, which must not count.
    BareMinority,
    /// Nothing but holes and a small R, which gives the largest counts.
    AllHoles,
    /// Nearly all holes, and an R of up to half the length.
    MostlyHoles,
    /// Holes and `o`, and an R above half the length.
    MostlyHolesLargeR,
    /// Few holes, and an R above half the length.
    LargeR,
    /// An R within 2 of the length.
    LargestR,
    /// Any number of holes, and an R of up to half the length.
    Ordinary,
}

impl Kind {
    pub(super) const ALL: &[Self] = &[
        Self::EqualCounts,
        Self::EqualCountsHidden,
        Self::AlreadyOver,
        Self::Majority,
        Self::BareMajority,
        Self::OpeningRun,
        Self::BareMinority,
        Self::AllHoles,
        Self::MostlyHoles,
        Self::MostlyHolesLargeR,
        Self::LargestR,
        Self::LargeMajority,
        Self::LargeR,
        Self::Ordinary,
    ];

    pub(super) fn draw(self, bounds: Bounds, cells: usize, rng: &mut Rng) -> Case {
        let mut pattern = self.field(cells, rng);
        let r = self.r(&pattern, rng);
        let holes = self.holes(cells, rng);
        hide(&mut pattern, holes, rng);
        bounds.case(&pattern, r)
    }

    fn field(self, cells: usize, rng: &mut Rng) -> Vec<u8> {
        let half = cells / 2;
        let even = 2 * half;
        let odd = (cells - 1 + cells % 2).max(2);
        let lead = between(1, half.div_ceil(2), rng);
        let surplus = between(0, half, rng);
        match self {
            Self::EqualCounts => field_with_ends(even, half, lead, lead + between(0, 1, rng), rng),
            Self::EqualCountsHidden => field_with_ends(even, half, lead, lead, rng),
            Self::AlreadyOver => field_with_ends(even, half, half, half, rng),
            Self::Majority => field(cells, half + 1 + surplus / 2, rng),
            Self::BareMajority => field(odd, half + 1, rng),
            Self::LargeMajority => field(cells, (cells + half + surplus) / 2, rng),
            Self::OpeningRun => field_with_ends(cells, half + 1, lead, 1, rng),
            Self::BareMinority => field_with_ends(odd, odd / 2, lead, lead + 1, rng),
            Self::AllHoles => field(cells, half, rng),
            Self::MostlyHoles => field(odd, half, rng),
            Self::MostlyHolesLargeR | Self::LargestR => field(cells, cells, rng),
            Self::LargeR => field(cells, half + surplus, rng),
            Self::Ordinary => field(cells, half + surplus / 3, rng),
        }
    }

    fn r(self, field: &[u8], rng: &mut Rng) -> usize {
        let cells = field.len();
        match self {
            Self::EqualCounts
            | Self::EqualCountsHidden
            | Self::Majority
            | Self::BareMajority
            | Self::LargeMajority => {
                // What Ciel keeps, and one time in three one more.
                kept(field, b'o').max(1) + usize::from(rng.u8(..3) == 0)
            }
            Self::OpeningRun => field.iter().take_while(|&&cell| cell == b'o').count() + between(0, 1, rng),
            Self::BareMinority => 1,
            Self::AllHoles => between(1, cells.isqrt(), rng),
            Self::AlreadyOver | Self::MostlyHoles | Self::Ordinary => between(1, cells / 2 + 1, rng),
            Self::MostlyHolesLargeR | Self::LargeR => between(cells / 2, cells, rng),
            Self::LargestR => cells - between(0, 2, rng),
        }
    }

    fn holes(self, cells: usize, rng: &mut Rng) -> usize {
        let any = between(0, cells, rng);
        // Long patterns are there to test speed, which a few holes do not.
        let few = if cells > 1_000 && rng.bool() { any } else { magnitude(4.max(cells / 8), rng) - 1 };
        match self {
            Self::EqualCounts | Self::AlreadyOver | Self::Majority | Self::LargeMajority => few,
            Self::BareMinority => 2 * few,
            Self::LargeR => any / 4,
            Self::BareMajority => any / 2,
            Self::LargestR | Self::Ordinary => any,
            Self::OpeningRun => cells / 3,
            Self::EqualCountsHidden => cells / 2,
            Self::MostlyHolesLargeR => cells - any / 3,
            Self::MostlyHoles => cells.saturating_sub(few),
            Self::AllHoles => cells,
        }
    }
}
