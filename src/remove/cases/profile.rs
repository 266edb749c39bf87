//! Where a case lies within the bounds, and which edges it is near.

use std::ops::RangeInclusive;

use dashu_int::ops::BitTest;

use super::Bounds;
use super::fields::{closing_run, kept, opening_run};
use crate::cases::{Band, Profile};
use crate::remove::case::Case;

/// Which fillings count.
enum Counted {
    None,
    /// Only fillings with as many `o` as `x`.
    EqualCounts,
    /// Only fillings with more `o`.
    Majorities,
    /// Some of each kind.
    Both,
    All,
}

pub(super) fn of(bounds: Bounds, case: &Case) -> Profile {
    let pattern = case.pattern.cells();
    let cells = pattern.len();
    let half = cells / 2;
    let holes = case.pattern.holes();
    let os = memchr::memchr_iter(b'o', pattern).count();
    let xs = cells - holes - os;
    let r = case.r as usize;
    let shortest_lead = opening_run(pattern, b"o");
    let longest_tail = closing_run(pattern, b"x?");
    let least_kept = kept(pattern, b'x');
    let most_kept = kept(pattern, b'o');
    let os_if_equal = os_with_winning_ends(pattern, r);
    let bands = vec![
        Band::of(cells, 2, bounds.max_cells),
        Band::of(holes, 0, cells - 2),
        Band::of(r, 1, bounds.max_cells),
        Band::against(r, bounds.max_cells),
        size_of_answer(bounds, case),
        Band::against(2 * os, cells),
        Band::against(2 * xs, cells),
        Band::against(shortest_lead, longest_tail),
        Band::against(shortest_lead + 1, half),
        Band::against(r, cells),
        Band::against(r, half),
        Band::against(r, shortest_lead),
        Band::against(r, longest_tail + 1),
        Band::against(r, least_kept),
        Band::against(r, most_kept),
        os_if_equal.as_ref().map_or(Band::Absent, |os| Band::against(*os.start(), half)),
        os_if_equal.as_ref().map_or(Band::Absent, |os| Band::against(*os.end(), half)),
    ];
    let has_majority_win = 2 * (os + holes) > cells && most_kept >= r;
    let has_equal_win = os_if_equal.is_some_and(|os| os.contains(&half));
    let counted = match (has_majority_win, has_equal_win) {
        _ if least_kept >= r => Counted::All,
        (false, false) => Counted::None,
        (false, true) => Counted::EqualCounts,
        (true, false) => Counted::Majorities,
        (true, true) => Counted::Both,
    };
    Profile { bands, outcome: counted as usize }
}

/// The answer's number of bits. Long patterns are not counted for this.
fn size_of_answer(bounds: Bounds, case: &Case) -> Band {
    match case.pattern.as_pattern() {
        Some(pattern) if !bounds.is_long() => {
            Band::of(pattern.count(case.r).bit_len(), 0, bounds.max_cells - 2)
        }
        _ => Band::Absent,
    }
}

/// How many `o` a filling can have if its ends are those that win with `r` at equal counts. If any
/// filling wins so, then one with the shortest lead does.
fn os_with_winning_ends(pattern: &[u8], r: usize) -> Option<RangeInclusive<usize>> {
    let lead = opening_run(pattern, b"o");
    let tail = lead.max(r - 1);
    if pattern.len() % 2 == 1 || tail >= pattern.len() / 2 || tail > closing_run(pattern, b"x?") {
        return None;
    }
    let middle = &pattern[lead + 1..pattern.len() - tail];
    let count = |symbol: u8| memchr::memchr_iter(symbol, middle).count();
    let fewest = lead + count(b'o');
    Some(fewest..=fewest + count(b'?'))
}
