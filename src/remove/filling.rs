//! The fields that a pattern stands for.

use std::iter::successors;

use super::count::Barrier;
use super::field::mirrored;
use super::{Field, Outcome, Pattern};

/// A letter that a cell is to have, if it is a hole.
struct Pin {
    cell: usize,
    letter: u8,
}

/// Which of the holes become `o`.
#[derive(Clone, Copy)]
enum Packing {
    Earliest,
    Latest,
}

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
        successors(Some(Field { cells: first }), |field| self.filling_after(field))
    }

    /// The next filling in dictionary order. The holes count in binary, with `o` for 0 and `x` for 1.
    fn filling_after(&self, field: &Field) -> Option<Field> {
        let mut next = field.clone();
        for (cell, &in_pattern) in next.cells.iter_mut().zip(&self.cells).rev() {
            if in_pattern != b'?' {
                continue;
            }
            if *cell == b'o' {
                *cell = b'x';
                return Some(next);
            }
            *cell = b'o';
        }
        None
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
        // If any filling has the result, one of two extremes has it. See `docs/method-remove.md`.
        let extremes = match outcome {
            Outcome::Ciel(left) | Outcome::Toastman(left) if left == 0 || left >= self.cells.len() => {
                return None;
            }
            Outcome::Ciel(left) => self.extremes_for_ciel(left),
            Outcome::Toastman(left) => self.extremes_for_toastman(left),
            Outcome::Draw => self.extremes_for_a_draw(),
        };
        for cells in extremes.into_iter().flatten() {
            let field = Field { cells };
            if field.outcome() == outcome {
                return Some(field);
            }
        }
        None
    }

    /// The likeliest fillings for Ciel to keep `left`: with a majority, and with equal counts.
    fn extremes_for_ciel(&self, left: usize) -> [Option<Vec<u8>>; 2] {
        let keeps_more = Barrier { height: left, needs_an_x: true, min_os: 0 };
        // With equal counts she keeps one more than the closing `x`.
        let last_o = self.cells.len() - left;
        let tail = (last_o + 1..self.cells.len()).map(|cell| Pin { cell, letter: b'x' });
        let pins = tail.chain([Pin { cell: last_o, letter: b'o' }]);
        [keeps_more.highest_filling(self), self.balanced(pins, Packing::Latest)]
    }

    /// The likeliest fillings for Toastman to keep `left`: at least two characters ahead, and just one.
    fn extremes_for_toastman(&self, left: usize) -> [Option<Vec<u8>>; 2] {
        let keeps_more = Barrier { height: left + 1, needs_an_x: false, min_os: 0 };
        let in_the_mirror = keeps_more.highest_filling(&self.mirrored());
        // From one ahead he keeps one more than the opening `o`.
        let first_x = left - 1;
        let lead = (0..first_x).map(|cell| Pin { cell, letter: b'o' });
        let pins = lead.chain([Pin { cell: first_x, letter: b'x' }]);
        [in_the_mirror.map(|cells| mirrored(&cells)), self.balanced(pins, Packing::Latest)]
    }

    /// The likeliest fillings for a draw: the one with the longest opening and closing runs, and the one
    /// in which the run that must be the shorter is cut short.
    fn extremes_for_a_draw(&self) -> [Option<Vec<u8>>; 2] {
        let pin = if self.cells.len().is_multiple_of(2) {
            memchr::memrchr(b'?', &self.cells).map(|last_hole| Pin { cell: last_hole, letter: b'o' })
        } else {
            memchr::memchr(b'?', &self.cells).map(|first_hole| Pin { cell: first_hole, letter: b'x' })
        };
        [self.balanced([], Packing::Earliest), self.balanced(pin, Packing::Earliest)]
    }

    /// A filling with these pins in which half the cells, rounded down, are `o`, if there is one.
    fn balanced(&self, pins: impl IntoIterator<Item = Pin>, packing: Packing) -> Option<Vec<u8>> {
        let mut cells = self.cells.to_vec();
        let mut os = self.os;
        let mut holes = self.holes;
        for Pin { cell, letter } in pins {
            if cells[cell] == b'?' {
                cells[cell] = letter;
                os += usize::from(letter == b'o');
                holes -= 1;
            }
        }
        let missing_os = (cells.len() / 2).checked_sub(os)?;
        let missing_xs = holes.checked_sub(missing_os)?;
        let holes_with_o = match packing {
            Packing::Earliest => 0..missing_os,
            Packing::Latest => missing_xs..holes,
        };
        for (index, hole) in cells.iter_mut().filter(|cell| **cell == b'?').enumerate() {
            *hole = if holes_with_o.contains(&index) { b'o' } else { b'x' };
        }
        Some(cells)
    }
}
