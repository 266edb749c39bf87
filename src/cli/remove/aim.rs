//! Patterns that are aimed at the mistakes which solutions make.

use std::fmt;

use crate::remove::{Field, Outcome, Pattern};
use clap::Args;
use fastrand::Rng;

use super::jobs::Count;
use crate::cli::judge::{Tests, cuts, smaller};

#[derive(Args)]
pub struct Bounds {
    /// The longest pattern, and the largest R
    #[arg(long, value_name = "CELLS", default_value = "40", value_parser = clap::value_parser!(u32).range(2..=Pattern::MAX_CELLS as i64))]
    max_cells: u32,
}

#[derive(Clone)]
pub struct Test {
    pattern: String,
    r: u64,
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pattern, self.r)
    }
}

/// A field with this many `o`, of which at least `lead` open it, and at least `tail` closing `x`.
/// The numbers are cut down to what fits.
fn field(cells: usize, os: usize, lead: usize, tail: usize, rng: &mut Rng) -> Vec<u8> {
    let os = os.clamp(1, cells - 1);
    let mut field = [vec![b'o'; os], vec![b'x'; cells - os]].concat();
    rng.shuffle(&mut field[lead.clamp(1, os)..cells - tail.clamp(1, cells - os)]);
    field
}

/// How many characters Ciel wins with, or 1.
fn edge(field: &[u8]) -> usize {
    match String::from_utf8_lossy(field).parse().as_ref().map(Field::outcome) {
        Ok(Outcome::Ciel(left)) => left,
        _ => 1,
    }
}

impl Tests for Bounds {
    type Job = Count;
    type Test = Test;

    const KINDS: usize = 11;

    fn job(&self) -> Count {
        Count(None)
    }

    fn largest(&self) -> usize {
        self.max_cells as usize
    }

    fn aimed(&self, kind: usize, cells: usize, rng: &mut Rng, (): &mut ()) -> Test {
        let (half, even, odd) = (cells / 2, cells & !1, (cells - 1 + cells % 2).max(2));
        let (lead, spread, few) = (rng.usize(1..=half.div_ceil(2)), rng.usize(0..=half), 2.0 / cells as f64);
        // A field, the share of its inner cells to hide, and R if it is not to be at the field's edge.
        let (mut field, hidden, r) = match kind {
            // Equal counts, where the opening and the closing run decide.
            0 => (field(even, half, lead, lead + rng.usize(0..2), rng), few, None),
            1 => (field(even, half, lead, lead, rng), 0.5, None),
            // Equal counts in a game that is already over.
            2 => (field(even, half, half, half, rng), few, Some(rng.usize(1..=half + 1))),
            // A majority, at the edge of R.
            3 => (field(cells, half + 1 + spread / 2, 1, 1, rng), few, None),
            4 => (field(odd, half + 1, 1, 1, rng), 0.4, None),
            // An opening run that is just short of R, or just reaches it.
            5 => (field(cells, half + 1, lead, 1, rng), 0.3, Some(lead + rng.usize(0..2))),
            // One `x` more: draws and narrow defeats, which must not count.
            6 => (field(odd, odd / 2, lead, lead + 1, rng), 2.0 * few, Some(1)),
            // The largest counts.
            7 => (field(cells, half, 1, 1, rng), 1.0, Some(rng.usize(1..=cells.isqrt()))),
            8 => (
                field(cells - usize::from(cells > 2 && rng.bool()), half, 1, 1, rng),
                0.95,
                Some(rng.usize(1..=half)),
            ),
            // The largest R.
            9 => (field(cells, cells, 1, 1, rng), rng.f64(), Some(cells - rng.usize(0..cells.min(3)))),
            _ => (field(cells, half + spread / 3, 1, 1, rng), rng.f64(), Some(rng.usize(1..=half + 1))),
        };
        let r = r.unwrap_or_else(|| edge(&field) + usize::from(rng.u8(..3) == 0));
        let last = field.len() - 1;
        field[1..last].iter_mut().filter(|_| rng.f64() < hidden).for_each(|cell| *cell = b'?');
        Test { pattern: String::from_utf8_lossy(&field).into(), r: r.min(self.largest()) as u64 }
    }

    fn simpler(&self, Test { pattern, r }: &Test, (): &mut ()) -> Vec<Test> {
        let (test, inner) = (|pattern: String, r: u64| Test { pattern, r }, 1..pattern.len() - 1);
        let put = |at: usize, letter: &str| [&pattern[..at], letter, &pattern[at + 1..]].concat();
        let holes = pattern.match_indices('?').take(256).flat_map(|(at, _)| [put(at, "o"), put(at, "x")]);
        // In a short pattern, two cuts at once can keep equal counts equal.
        let once = || cuts(pattern, inner.clone());
        let twice = once().filter(|cut| cut.len() + 1 == pattern.len() && cut.len() < 16);
        let shorter = once().chain(twice.flat_map(|cut| cuts(&cut, 1..cut.len() - 1).collect::<Vec<_>>()));
        let scaled = |cut: String| {
            [(r * cut.len() as u64).div_ceil(pattern.len() as u64), *r, (r - 1).max(1)]
                .map(|r| test(cut.clone(), r))
        };
        let same_length =
            smaller(*r).map(|r| test(pattern.clone(), r)).chain(holes.map(|filled| test(filled, *r)));
        shorter.flat_map(scaled).chain(same_length).collect()
    }

    fn why(&self, Test { pattern, .. }: &Test) -> String {
        format!("stripwise remove {} '{pattern}'", if pattern.contains('?') { "tally" } else { "explain" })
    }
}
