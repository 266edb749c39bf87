//! Cases in the corners of the bounds, and where any case lies within them.

use fastrand::Rng;

use super::Bounds;
use super::fields::{field, hide, kept};
use crate::cases::{Band, Profile, between, magnitude};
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
    Short,
    Any,
    NearlyMost,
    Most,
}

#[derive(Clone, Copy)]
enum Os {
    One,
    Half,
    BareMajority,
    Any,
    Most,
}

#[derive(Clone, Copy)]
enum Holes {
    None,
    One,
    Few,
    Any,
    All,
}

#[derive(Clone, Copy)]
enum R {
    One,
    /// What Ciel keeps of the field before its cells are hidden.
    Kept,
    Any,
    UnderLength,
    AtLength,
    AboveLength,
    Most,
}

impl Corner {
    pub(super) fn all() -> Vec<Self> {
        let mut corners = Vec::new();
        for length in
            [Length::Two, Length::Three, Length::Short, Length::Any, Length::NearlyMost, Length::Most]
        {
            for os in [Os::One, Os::Half, Os::BareMajority, Os::Any, Os::Most] {
                for holes in [Holes::None, Holes::One, Holes::Few, Holes::Any, Holes::All] {
                    for r in [R::One, R::Kept, R::Any, R::UnderLength, R::AtLength, R::AboveLength, R::Most] {
                        corners.push(Self { length, os, holes, r });
                    }
                }
            }
        }
        corners
    }

    pub(super) fn draw(self, bounds: Bounds, rng: &mut Rng) -> Case {
        let most = bounds.max_cells;
        let cells = match self.length {
            Length::Two => 2,
            Length::Three => 3,
            Length::Short => magnitude(most, rng),
            Length::Any => between(2, most, rng),
            Length::NearlyMost => most - 1,
            Length::Most => most,
        };
        let cells = cells.clamp(2, most);
        let os = match self.os {
            Os::One => 1,
            Os::Half => cells / 2,
            Os::BareMajority => cells / 2 + 1,
            Os::Any => between(1, cells, rng),
            Os::Most => cells,
        };
        let holes = match self.holes {
            Holes::None => 0,
            Holes::One => 1,
            Holes::Few => magnitude(cells, rng),
            Holes::Any => between(0, cells, rng),
            Holes::All => cells,
        };
        let mut pattern = field(cells, os, rng);
        let r = match self.r {
            R::One => 1,
            R::Kept => kept(&pattern, b'o'),
            R::Any => between(1, cells, rng),
            R::UnderLength => cells - 1,
            R::AtLength => cells,
            R::AboveLength => between(cells + 1, most, rng),
            R::Most => most,
        };
        hide(&mut pattern, holes, rng);
        bounds.case(&pattern, r)
    }
}

pub(super) fn profile(bounds: Bounds, case: &Case) -> Profile {
    let pattern = case.pattern.cells();
    let cells = pattern.len();
    let holes = case.pattern.holes();
    let os = memchr::memchr_iter(b'o', pattern).count();
    let r = case.r as usize;
    // Ciel keeps at most all but one.
    let r_against_length = match r.checked_sub(cells) {
        None => Band::of(r, 1, cells - 1),
        Some(0) => Band::JustPast,
        Some(_) => Band::FarPast,
    };
    let bands = vec![
        Band::of(cells, 2, bounds.max_cells),
        Band::of(holes, 0, cells - 2),
        Band::of(os, 1, cells - holes - 1),
        Band::of(r, 1, bounds.max_cells),
        r_against_length,
    ];
    let outcome = if kept(pattern, b'x') >= r {
        "every filling counts"
    } else if kept(pattern, b'o') >= r {
        "some fillings count"
    } else {
        "no filling counts"
    };
    Profile { cells, bands, outcome }
}
