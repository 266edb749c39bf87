//! Draws cases that cover the bounds, and cases that are aimed at a kind of mistake.

use fastrand::Rng;

use crate::cases::{Aim, Band, BoundsError, Cases, Dials, Profile, between, magnitude, texts, within};
use crate::remove::case::Case;
use crate::remove::{Field, LongPattern, Outcome};
use crate::{Budget, Limit};

/// How large a case may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    max_cells: usize,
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

    /// `field` with `holes` of its inner cells hidden, or all of them.
    fn case(self, mut field: Vec<u8>, mut holes: usize, r: usize, rng: &mut Rng) -> Case {
        let last = field.len() - 1;
        for (left, cell) in (1..last).rev().zip(&mut field[1..last]) {
            if holes >= left || holes > 0 && between(1, left, rng) <= holes {
                (*cell, holes) = (b'?', holes - 1);
            }
        }
        let pattern = String::from_utf8_lossy(&field).parse().expect("a field's inner cells may be hidden");
        Case { pattern, r: r.clamp(1, self.max_cells) as u64 }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::CONTEST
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

/// How many characters Ciel wins with if every hole is `letter`, or 0.
fn kept(cells: &[u8], letter: u8) -> usize {
    let cells = cells.iter().map(|&cell| if cell == b'?' { letter } else { cell }).collect();
    match (Field { cells }).outcome() {
        Outcome::Ciel(left) => left,
        _ => 0,
    }
}

impl Aim for Bounds {
    type Case = Case;
    type Solver = ();

    const KINDS: usize = 14;
    const SETTINGS: usize = 6 * 5 * 5 * 7;

    fn largest(&self) -> usize {
        self.max_cells
    }

    fn aimed(
        &self,
        kind: usize,
        cells: usize,
        rng: &mut Rng,
        (): &mut (),
        _: &Budget,
    ) -> Result<Case, Limit> {
        let (half, even, odd) = (cells / 2, cells & !1, (cells - 1 + cells % 2).max(2));
        let (lead, spread) = (between(1, half.div_ceil(2), rng), between(0, half, rng));
        let (few, any) = (magnitude(4.max(cells / 8), rng) - 1, between(0, cells, rng));
        // Long patterns are there to test speed, which a few holes do not.
        let few = if cells > 1_000 && rng.bool() { any } else { few };
        // A field, how many of its cells to hide, and R if it is not to be at the field's edge.
        let (field, holes, r) = match kind {
            // Equal counts, where the opening and the closing run decide.
            0 => (field(even, half, lead, lead + between(0, 1, rng), rng), few, None),
            1 => (field(even, half, lead, lead, rng), half, None),
            // Equal counts in a game that is already over.
            2 => (field(even, half, half, half, rng), few, Some(between(1, half + 1, rng))),
            // A majority, at the edge of R.
            3 => (field(cells, half + 1 + spread / 2, 1, 1, rng), few, None),
            4 => (field(odd, half + 1, 1, 1, rng), any / 2, None),
            // An opening run that is just short of R, or just reaches it.
            5 => (field(cells, half + 1, lead, 1, rng), cells / 3, Some(lead + between(0, 1, rng))),
            // One `x` more: draws and narrow defeats, which must not count.
            6 => (field(odd, odd / 2, lead, lead + 1, rng), 2 * few, Some(1)),
            // The largest counts, for a small R and for any.
            7 => (field(cells, half, 1, 1, rng), cells, Some(between(1, cells.isqrt(), rng))),
            8 => (field(odd, half, 1, 1, rng), cells - few.min(cells), Some(between(1, half, rng))),
            9 => (field(cells, cells, 1, 1, rng), cells - any / 3, Some(between(half, cells, rng))),
            // The largest R.
            10 => (field(cells, cells, 1, 1, rng), any, Some(cells - between(0, 2, rng))),
            // A large majority, with R at its edge or anywhere in the upper half.
            11 => (field(cells, (cells + half + spread) / 2, 1, 1, rng), few, None),
            12 => (field(cells, half + spread, 1, 1, rng), any / 4, Some(between(half, cells, rng))),
            _ => (field(cells, half + spread / 3, 1, 1, rng), any, Some(between(1, half + 1, rng))),
        };
        let r = r.unwrap_or_else(|| kept(&field, b'o').max(1) + usize::from(rng.u8(..3) == 0));
        Ok(self.case(field, holes, r, rng))
    }

    fn spread(&self, mut dials: Dials, rng: &mut Rng) -> Case {
        let most = self.max_cells;
        let cells =
            dials.read([2, 3, magnitude(most, rng), between(2, most, rng), most - 1, most]).clamp(2, most);
        let os = dials.read([1, cells / 2, cells / 2 + 1, between(1, cells, rng), cells]);
        let holes = dials.read([0, 1, magnitude(cells, rng), between(0, cells, rng), cells]);
        let field = field(cells, os, 1, 1, rng);
        let (edge, any) = (kept(&field, b'o'), between(1, cells, rng));
        let r = dials.read([1, edge, any, cells - 1, cells, between(cells + 1, most, rng), most]);
        self.case(field, holes, r, rng)
    }

    fn profile(&self, Case { pattern, r }: &Case, (): &mut (), _: &Budget) -> Result<Profile, Limit> {
        let (cells, holes, r) = (pattern.cells().len(), pattern.holes(), *r as usize);
        let os = memchr::memchr_iter(b'o', pattern.cells()).count();
        let bands = vec![
            Band::of(cells, 2, self.max_cells),
            Band::of(holes, 0, cells - 2),
            Band::of(os, 1, cells - holes - 1),
            Band::of(r, 1, self.max_cells),
            // Ciel keeps at most all but one, and R may be the length or more.
            if r < cells { Band::of(r, 1, cells - 1) } else { Band::Past(1 + u8::from(r > cells)) },
        ];
        // Whether no filling counts, or some, or all.
        let outcome = b"ox".iter().copied().filter(|&letter| kept(pattern.cells(), letter) >= r).count();
        Ok(Profile { cells, bands, outcome: outcome as u8 })
    }

    fn every(self) -> impl Iterator<Item = Case> + Send {
        let patterns = (0..=self.max_cells - 2).flat_map(|inner| texts(b"?ox", inner));
        let patterns = patterns.filter_map(|inner| format!("o{inner}x").parse::<LongPattern>().ok());
        patterns.flat_map(move |pattern| {
            (1..=self.max_cells as u64).map(move |r| Case { pattern: pattern.clone(), r })
        })
    }
}
