//! The kinds of case that are aimed at mistakes. Nearly all of them have many fillings that count.

use fastrand::Rng;

use super::Bounds;
use super::fields::{closing_run, field, field_with_ends, hide, kept, opening_run};
use crate::cases::{between, magnitude};
use crate::remove::case::Case;

/// A kind of case. Each is a field with some of its cells hidden.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// Equal counts, where the opening and the closing run decide.
    EqualCounts,
    /// The same with those runs hidden, so that they may have any length.
    EqualCountsOpenEnds,
    /// Equal counts in a game that is already over.
    AlreadyOver,
    /// More `o` than `x`.
    Majority,
    /// One `o` more than `x`.
    BareMajority,
    /// A majority that Ciel only reaches near the end.
    LateMajority,
    /// An opening run that is just short of R, or just reaches it.
    OpeningRun,
    /// One `x` more than `o`: draws and narrow defeats, which must not count.
    BareMinority,
    /// Nothing but holes and a small R, which gives the largest counts.
    AllHoles,
    /// Nearly all holes, and an R of up to half the length.
    MostlyHoles,
    /// Holes and `o`, and an R above half the length.
    LargeR,
    /// Any number of holes, and an R of up to half the length.
    Ordinary,
}

impl Kind {
    pub(super) const ALL: &[Self] = &[
        Self::EqualCounts,
        Self::Majority,
        Self::AllHoles,
        Self::AlreadyOver,
        Self::BareMajority,
        Self::LargeR,
        Self::EqualCountsOpenEnds,
        Self::OpeningRun,
        Self::MostlyHoles,
        Self::BareMinority,
        Self::LateMajority,
        Self::Ordinary,
    ];

    pub(super) fn draw(self, bounds: Bounds, cells: usize, rng: &mut Rng) -> Case {
        let mut pattern = self.field(cells, rng);
        let mut r = self.r(&pattern, rng);
        let mut holes = self.holes(cells, rng);
        if bounds.is_long() {
            // A few holes do not test speed.
            holes = holes.max(if rng.bool() { between(cells / 2, cells, rng) } else { 12 });
        }
        if matches!(self, Self::EqualCountsOpenEnds) {
            open_ends(&mut pattern);
        }
        hide(&mut pattern, b"ox", holes, rng);
        if bounds.is_long() {
            // One `x` in a hole costs Ciel up to two characters, so more than one filling is left.
            r = r.min(kept(&pattern, b'o').saturating_sub(2));
        }
        bounds.case(&pattern, r)
    }

    fn field(self, cells: usize, rng: &mut Rng) -> Vec<u8> {
        let half = cells / 2;
        let even = 2 * half;
        let odd = (cells - 1 + cells % 2).max(2);
        let lead = magnitude(half, rng);
        let surplus = between(0, half, rng);
        match self {
            Self::EqualCounts => field_with_ends(even, half, lead, lead + between(0, 1, rng), rng),
            Self::EqualCountsOpenEnds => field_with_ends(even, half, lead, between(lead, half, rng), rng),
            Self::AlreadyOver => field_with_ends(even, half, half, half, rng),
            Self::Majority => field(cells, half + 1 + surplus, rng),
            Self::BareMajority => field(odd, half + 1, rng),
            Self::LateMajority => {
                let mut field = field_with_ends(cells, half + lead, half, 1, rng);
                field[1..cells - 1].reverse();
                field
            }
            Self::OpeningRun => field_with_ends(cells, half + 1, lead, 1, rng),
            Self::BareMinority => field_with_ends(odd, odd / 2, lead, lead + 1, rng),
            Self::AllHoles => field(cells, half, rng),
            Self::MostlyHoles => field(cells - between(0, 1, rng).min(cells - 2), half, rng),
            Self::LargeR => field(cells, cells, rng),
            Self::Ordinary => field(cells, half + surplus / 3, rng),
        }
    }

    fn r(self, field: &[u8], rng: &mut Rng) -> usize {
        let cells = field.len();
        match self {
            Self::EqualCounts | Self::Majority | Self::BareMajority | Self::LateMajority => {
                // What Ciel keeps, and one time in three one more.
                kept(field, b'o').max(1) + usize::from(rng.u8(..3) == 0)
            }
            Self::EqualCountsOpenEnds => between(1, closing_run(field, b"x") + 1, rng),
            Self::OpeningRun => opening_run(field, b"o") + between(0, 1, rng),
            Self::BareMinority => 1,
            Self::AllHoles => magnitude(cells.isqrt(), rng),
            Self::AlreadyOver | Self::MostlyHoles | Self::Ordinary => between(1, cells / 2 + 1, rng),
            Self::LargeR => between(cells / 2, cells - 1, rng),
        }
    }

    fn holes(self, cells: usize, rng: &mut Rng) -> usize {
        let any = between(0, cells, rng);
        let few = magnitude(4.max(cells / 8), rng);
        match self {
            Self::Majority | Self::BareMinority => 2 * few,
            Self::EqualCounts | Self::EqualCountsOpenEnds | Self::BareMajority | Self::LateMajority => {
                any / 2
            }
            Self::OpeningRun => cells / 3,
            Self::AlreadyOver | Self::Ordinary => any,
            Self::LargeR => cells - any / 3,
            Self::MostlyHoles => cells.saturating_sub(2 + few),
            Self::AllHoles => cells,
        }
    }
}

/// Hides the opening and the closing run, but for the first and the last cell.
fn open_ends(field: &mut [u8]) {
    let last = field.len() - 1;
    let lead = opening_run(field, b"o");
    let tail = closing_run(field, b"x");
    field[1..lead].fill(b'?');
    field[last + 1 - tail..last].fill(b'?');
}
