//! What pictures are made of: colours, the outer element, and rows of tiles.

use std::fmt::{self, Write};

use maud::{Markup, html};

/// The side of a cell.
pub const CELL: usize = 32;

pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#5f6b7a";
pub const PAPER: &str = "#fff";
/// The two players. Shapes and letters tell them apart as well.
pub const SIDES: [&str; 2] = ["#1d5fb8", "#b4480b"];

/// Writes a picture around whatever `body` writes.
pub fn frame(
    f: &mut fmt::Formatter<'_>,
    (width, height): (usize, usize),
    title: &str,
    body: impl FnOnce(&mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let empty = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) }
            width=(width) height=(height) role="img"
            font-family="system-ui, sans-serif" font-size="14" fill=(INK) {
            title { (title) }
            rect width="100%" height="100%" fill=(PAPER) {}
        }
    };
    // The body may be large, so it is written straight out, before the closing tag.
    f.write_str(empty.0.trim_end_matches("</svg>"))?;
    body(f)?;
    f.write_str("</svg>")
}

/// The line around a tile.
#[derive(Clone, Copy)]
pub enum Border {
    Solid,
    Dashed,
}

/// Defines a tile: a rounded square, one cell in size, with `mark` drawn on it.
pub fn define_tile(id: &str, fill: &str, border: Border, mark: Markup) -> Markup {
    let dashes = match border {
        Border::Solid => None,
        Border::Dashed => Some(3),
    };
    html! {
        pattern id=(id) width=(CELL) height=(CELL) patternUnits="userSpaceOnUse" {
            rect x="1.5" y="1.5" width="29" height="29" rx="4"
                fill=(fill) stroke="#aab4c0" stroke-dasharray=[dashes] {}
            (mark)
        }
    }
}

/// Lays the tile `id` on every cell of the row whose look it is for. They all take one element: a
/// line as thick as a cell, which is painted with the tile and skips the other cells.
pub fn lay_tiles<L: Copy + PartialEq>(row: &[L], id: &str, is_for: impl Fn(L) -> bool) -> Markup {
    let mut line = String::new();
    for stretch in stretches(row).filter(|stretch| is_for(stretch.look)) {
        // Writing to a string cannot fail.
        let _ = write!(line, "M{} {}h{}", stretch.offset * CELL, CELL / 2, stretch.cells * CELL);
    }
    html! {
        @if !line.is_empty() {
            path d=(line) stroke={ "url(#" (id) ")" } stroke-width=(CELL) {}
        }
    }
}

/// Neighbouring cells that look the same.
pub struct Stretch<L> {
    /// The number of cells before it.
    pub offset: usize,
    pub cells: usize,
    pub look: L,
}

/// The row's stretches, from left to right.
pub fn stretches<L: Copy + PartialEq>(row: &[L]) -> impl Iterator<Item = Stretch<L>> {
    let mut offset = 0;
    row.chunk_by(L::eq).map(move |same| {
        let stretch = Stretch { offset, cells: same.len(), look: same[0] };
        offset += same.len();
        stretch
    })
}
