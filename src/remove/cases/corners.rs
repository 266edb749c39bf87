//! Cases in the corners of the bounds, and on the edges between one outcome and the next.

use fastrand::Rng;

use super::Bounds;
use super::fields::{closing_run, field_with_ends, hide, kept, opening_run};
use crate::cases::{between, magnitude};
use crate::remove::case::Case;

/// A choice for each value of a case.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    length: Length,
    os: Os,
    holes: Holes,
    r: R,
}

#[derive(Clone, Copy)]
enum Length {
    Two,
    Three,
    Four,
    Any,
    NearlyMost,
    Most,
}

/// The `o` of the field, before any of its cells are hidden.
#[derive(Clone, Copy)]
enum Os {
    One,
    Half,
    /// Half, with long opening and closing runs.
    HalfAtTheEnds,
    BareMajority,
    Any,
    Most,
}

/// Which cells are hidden.
#[derive(Clone, Copy)]
enum Holes {
    None,
    Few,
    Any,
    /// Only some `o`, so that every other filling is worse for Ciel than the field.
    SomeOs,
    /// Only some `x`, so that every other filling is better.
    SomeXs,
    All,
}

#[derive(Clone, Copy)]
enum R {
    One,
    /// What Ciel keeps of the field, or one more.
    NearKept,
    /// The opening or the closing run of the field, or up to two more.
    NearAnEnd,
    NearHalf,
    Any,
    NearLength,
    Most,
}

impl Corner {
    pub(super) fn all(bounds: Bounds) -> Vec<Self> {
        // Long patterns take long to draw, and a set has few of their corners.
        if bounds.is_long() {
            return Self::product(
                &[Length::Two, Length::Most],
                &[Os::Half, Os::Most],
                &[Holes::None, Holes::Any, Holes::All],
                &[R::One, R::NearKept, R::Most],
            );
        }
        Self::product(
            &[Length::Two, Length::Three, Length::Four, Length::Any, Length::NearlyMost, Length::Most],
            &[Os::One, Os::Half, Os::HalfAtTheEnds, Os::BareMajority, Os::Any, Os::Most],
            &[Holes::None, Holes::Few, Holes::Any, Holes::SomeOs, Holes::SomeXs, Holes::All],
            &[R::One, R::NearKept, R::NearAnEnd, R::NearHalf, R::Any, R::NearLength, R::Most],
        )
    }

    fn product(lengths: &[Length], os_choices: &[Os], hole_choices: &[Holes], r_choices: &[R]) -> Vec<Self> {
        let mut corners = Vec::new();
        for &length in lengths {
            for &os in os_choices {
                for &holes in hole_choices {
                    corners.extend(r_choices.iter().map(|&r| Self { length, os, holes, r }));
                }
            }
        }
        corners
    }

    pub(super) fn draw(self, bounds: Bounds, rng: &mut Rng) -> Case {
        let cells = match self.length {
            Length::Two => 2,
            Length::Three => 3,
            Length::Four => 4,
            Length::Any => between(5, bounds.max_cells, rng),
            Length::NearlyMost => bounds.max_cells - 1,
            Length::Most => bounds.max_cells,
        };
        let cells = cells.clamp(2, bounds.max_cells);
        let mut pattern = self.os.field(cells, rng);
        let r = match self.r {
            R::One => 1,
            R::NearKept => kept(&pattern, b'o') + between(0, 1, rng),
            R::NearAnEnd if rng.bool() => opening_run(&pattern, b"o") + between(0, 2, rng),
            R::NearAnEnd => closing_run(&pattern, b"x") + between(0, 2, rng),
            R::NearHalf => cells / 2 + between(0, 3, rng) - 1,
            R::Any => between(1, cells, rng),
            R::NearLength => cells + between(0, 3, rng) - 2,
            R::Most => bounds.max_cells,
        };
        match self.holes {
            Holes::None => {}
            Holes::Few => hide(&mut pattern, b"ox", magnitude(cells / 4, rng), rng),
            Holes::Any => hide(&mut pattern, b"ox", between(0, cells, rng), rng),
            Holes::SomeOs => hide(&mut pattern, b"o", between(1, cells / 2, rng), rng),
            Holes::SomeXs => hide(&mut pattern, b"x", between(1, cells / 2, rng), rng),
            Holes::All => hide(&mut pattern, b"ox", cells, rng),
        }
        bounds.case(&pattern, r)
    }
}

impl Os {
    fn field(self, cells: usize, rng: &mut Rng) -> Vec<u8> {
        let half = cells / 2;
        let os = match self {
            Self::One => 1,
            Self::Half | Self::HalfAtTheEnds => half,
            Self::BareMajority => half + 1,
            Self::Any => between(1, cells, rng),
            Self::Most => cells,
        };
        if !matches!(self, Self::HalfAtTheEnds) {
            return field_with_ends(cells, os, 1, 1, rng);
        }
        let lead = between(1, half, rng);
        let tail = between(lead - 1, half, rng);
        field_with_ends(cells, os, lead, tail, rng)
    }
}
