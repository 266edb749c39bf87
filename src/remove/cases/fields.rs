//! Random fields, and the patterns that hide some of their cells.

use fastrand::Rng;

use crate::cases::between;
use crate::remove::{Field, Outcome};

/// A field with this many `o`. The number is cut down to what fits.
pub(super) fn field(cells: usize, os: usize, rng: &mut Rng) -> Vec<u8> {
    field_with_ends(cells, os, 1, 1, rng)
}

/// Likewise, with at least `lead` opening `o` and at least `tail` closing `x`.
pub(super) fn field_with_ends(cells: usize, os: usize, lead: usize, tail: usize, rng: &mut Rng) -> Vec<u8> {
    let os = os.clamp(1, cells - 1);
    let lead = lead.clamp(1, os);
    let tail = tail.clamp(1, cells - os);
    let mut field = vec![b'o'; os];
    field.resize(cells, b'x');
    rng.shuffle(&mut field[lead..cells - tail]);
    field
}

/// Hides `holes` of the inner cells that hold one of `letters`, or all of those.
pub(super) fn hide(field: &mut [u8], letters: &[u8], mut holes: usize, rng: &mut Rng) {
    let last = field.len() - 1;
    let inner = &mut field[1..last];
    let mut candidates = inner.iter().filter(|cell| letters.contains(cell)).count();
    for cell in inner.iter_mut().filter(|cell| letters.contains(cell)) {
        if holes == 0 {
            return;
        }
        if between(1, candidates, rng) <= holes {
            *cell = b'?';
            holes -= 1;
        }
        candidates -= 1;
    }
}

/// How many cells at the start hold one of `symbols`.
pub(super) fn opening_run(pattern: &[u8], symbols: &[u8]) -> usize {
    pattern.iter().take_while(|cell| symbols.contains(cell)).count()
}

/// How many cells at the end hold one of `symbols`.
pub(super) fn closing_run(pattern: &[u8], symbols: &[u8]) -> usize {
    pattern.iter().rev().take_while(|cell| symbols.contains(cell)).count()
}

/// How many characters Ciel wins with if every hole is `letter`, or 0 if she does not win.
pub(super) fn kept(pattern: &[u8], letter: u8) -> usize {
    let cells = pattern.iter().map(|&cell| if cell == b'?' { letter } else { cell }).collect();
    match (Field { cells }).outcome() {
        Outcome::Ciel(left) => left,
        Outcome::Draw | Outcome::Toastman(_) => 0,
    }
}
