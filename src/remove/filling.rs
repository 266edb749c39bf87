//! The fields that a pattern stands for.

use std::iter::successors;

use super::count::Barrier;
use super::field::mirrored;
use super::{Field, Outcome, Pattern};

impl Pattern {
    /// All 2^[`holes`](Self::holes) fillings, in dictionary order: `o` comes before `x`.
    ///
    /// ```
    /// let pattern: stripwise::remove::Pattern = "o??x".parse()?;
    /// let fillings: Vec<String> = pattern.fillings().map(|field| field.to_string()).collect();
    /// assert_eq!(fillings, ["ooox", "ooxx", "oxox", "oxxx"]);
    /// # Ok::<(), stripwise::remove::FieldError>(())
    /// ```
    pub fn fillings(&self) -> impl Iterator<Item = Field> {
        let first = self.cells.iter().map(|&cell| if cell == b'?' { b'o' } else { cell }).collect();
        successors(Some(Field { cells: first }), |field| {
            let mut next = field.clone();
            for (cell, _) in next.cells.iter_mut().zip(&self.cells).rev().filter(|&(_, &was)| was == b'?') {
                *cell ^= b'o' ^ b'x';
                if *cell == b'x' {
                    return Some(next);
                }
            }
            None
        })
    }

    /// A filling with this result, if there is one, in linear time.
    ///
    /// ```
    /// use stripwise::remove::{Outcome, Pattern};
    ///
    /// let pattern: Pattern = "o??x".parse()?;
    /// assert_eq!(pattern.filling_with(Outcome::Ciel(2)), Some("oxox".parse()?));
    /// assert_eq!(pattern.filling_with(Outcome::Ciel(1)), None);
    /// # Ok::<(), stripwise::remove::FieldError>(())
    /// ```
    pub fn filling_with(&self, outcome: Outcome) -> Option<Field> {
        let cells = self.cells.len();
        // If any filling has the result, one of these extremes has it. See `docs/method-remove.md`.
        let extremes = match outcome {
            Outcome::Ciel(left) | Outcome::Toastman(left) if left == 0 || left >= cells => return None,
            Outcome::Ciel(left) => [
                Barrier { height: left, needs_an_x: true, os: 0 }.highest_filling(self),
                self.balanced((cells - left..cells).map(|at| (at, at == cells - left)), true),
            ],
            Outcome::Toastman(left) => [
                (Barrier { height: left + 1, needs_an_x: false, os: 0 }.highest_filling(&self.mirrored()))
                    .map(|cells| mirrored(&cells)),
                self.balanced((0..left).map(|at| (at, at + 1 < left)), true),
            ],
            Outcome::Draw => {
                let pin = if cells.is_multiple_of(2) {
                    memchr::memrchr(b'?', &self.cells).map(|last| (last, true))
                } else {
                    memchr::memchr(b'?', &self.cells).map(|first| (first, false))
                };
                [self.balanced(None, false), self.balanced(pin, false)]
            }
        };
        extremes.into_iter().flatten().map(|cells| Field { cells }).find(|field| field.outcome() == outcome)
    }

    /// A filling in which half the cells, rounded down, are `o`. Each pin gives a cell and whether it
    /// is an `o`, should it be a hole. The other `o` take the earliest holes, or the `latest`.
    fn balanced(&self, pins: impl IntoIterator<Item = (usize, bool)>, latest: bool) -> Option<Vec<u8>> {
        let letter = |is_o| if is_o { b'o' } else { b'x' };
        let (mut cells, mut os, mut holes) = (self.cells.to_vec(), self.os, self.holes);
        for (at, is_o) in pins.into_iter().filter(|&(at, _)| self.cells[at] == b'?') {
            cells[at] = letter(is_o);
            (os, holes) = (os + usize::from(is_o), holes - 1);
        }
        let wanted = (cells.len() / 2).checked_sub(os)?;
        let spare = holes.checked_sub(wanted)?;
        for (rank, cell) in cells.iter_mut().filter(|cell| **cell == b'?').enumerate() {
            *cell = letter(if latest { rank >= spare } else { rank < wanted });
        }
        Some(cells)
    }
}
