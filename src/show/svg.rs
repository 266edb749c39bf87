//! A best line as an SVG picture.

use std::fmt::{self, Display, Write};

use maud::{Markup, html};

use super::error::Error;
use super::explanation::Explanation;
use super::view::{Look, View, stretches};

/// The side of a cell.
const CELL: usize = 32;
const ROW: usize = CELL + 8;
/// The most bars in one picture, which is then about 50 MB.
const MOST_BARS: usize = 200_000;

const INK: &str = "#1f2933";
pub const FAINT: &str = "#5f6b7a";
/// The two players. Shapes and letters tell them apart as well.
pub const SIDES: [&str; 2] = ["#1d5fb8", "#b4480b"];

/// The looks that are drawn by tiling one cell, with their ids.
const TILES: [(Look, &str); 6] = [
    (Look::Plain, "plain"),
    (Look::Cleared, "cleared"),
    (Look::Hatched, "hatched"),
    (Look::Ring, "ring"),
    (Look::Cross, "cross"),
    (Look::Gone, "gone"),
];

/// The tiles. A document needs them once.
fn definitions() -> Markup {
    html! {
        defs {
            @for (look, id) in TILES {
                pattern id=(id) width=(CELL) height=(CELL) patternUnits="userSpaceOnUse" {
                    @let fill = if look == Look::Hatched { "#52606d" } else { "#fff" };
                    rect x="1.5" y="1.5" width="29" height="29" rx="4" fill=(fill) stroke="#aab4c0" stroke-dasharray=[matches!(look, Look::Gone | Look::Cleared).then_some(3)] {}
                    @match look {
                        Look::Ring => circle cx="16" cy="16" r="7.5" fill="none" stroke=(SIDES[0]) stroke-width="3" {},
                        Look::Cross => path d="M9 9l14 14M23 9L9 23" stroke=(SIDES[1]) stroke-width="3" stroke-linecap="round" {},
                        Look::Hatched => path d="M4 16L16 4M4 28L28 4M16 28l12-12" stroke="#9aa5b1" {},
                        Look::Gone => path d="M11 16h10" stroke=(FAINT) stroke-width="2" {},
                        _ => {},
                    }
                }
            }
        }
    }
}

/// Writes a picture around whatever `body` writes.
pub fn frame(
    f: &mut fmt::Formatter<'_>,
    (width, height): (usize, usize),
    title: &str,
    body: impl FnOnce(&mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let empty = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img" font-family="system-ui, sans-serif" font-size="14" fill=(INK) {
            title { (title) }
            rect width="100%" height="100%" fill="#fff" {}
        }
    };
    f.write_str(empty.0.trim_end_matches("</svg>"))?;
    body(f)?;
    f.write_str("</svg>")
}

/// A row one cell high, whose corner is the origin.
fn row(looks: &[Look]) -> Markup {
    let outline = |tile: Look| {
        stretches(looks).filter(|&(.., look)| look == tile).fold(
            String::new(),
            |mut path, (start, cells, _)| {
                let _ = write!(path, "M{} 16h{}", start * CELL, cells * CELL);
                path
            },
        )
    };
    html! {
        @for (look, id) in TILES {
            @let path = outline(look);
            @if !path.is_empty() { path d=(path) stroke={ "url(#" (id) ")" } stroke-width=(CELL) {} }
        }
        @for (start, cells, look) in stretches(looks) { (bar(start, cells, look)) }
    }
}

/// A bar shows its gauge twice: as a number, and as a line that shrinks.
fn bar(start: usize, cells: usize, look: Look) -> Markup {
    let Look::Bar { side, initial, gauge, is_new, .. } = look else { return html! {} };
    let (x, width) = (start * CELL + 1, cells * CELL - 2);
    let left = gauge.map(|(left, _)| left).filter(|&left| left < 100u64.saturating_pow(cells as u32));
    html! {
        rect x=(x) y="1" width=(width) height="30" rx="4" fill=(SIDES[side]) stroke=[is_new.then_some(INK)] stroke-width=[is_new.then_some(3)] {}
        text x=(x + width / 2) y="19" text-anchor="middle" fill="#fff" font-weight="600" font-size="13" { (initial) @if let Some(left) = left { (left) } }
        @if let Some((left, all)) = gauge {
            path d={ "M" (x + 4) " 25h" (((width - 8) as u128 * u128::from(left)).div_ceil(all.into())) } stroke="#fff" stroke-width="2" {}
        }
    }
}

/// An explanation's best line, one row a move. It displays as SVG, a row at a time.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a, P: View>(&'a Explanation<P>);

impl<P: View> Explanation<P> {
    /// The best line as a picture, unless that would hold more than 200,000 bars.
    pub fn picture(&self) -> Result<Picture<'_, P>, Error> {
        let bars = |(before, cell): (P, usize)| {
            stretches(&before.looks(&[cell])).filter(|(.., look)| matches!(look, Look::Bar { .. })).count()
        };
        if self.steps().map(bars).sum::<usize>() > MOST_BARS {
            return Err(Error::input(format_args!(
                "the picture would hold more than {MOST_BARS} pieces; use a shorter game"
            )));
        }
        Ok(Picture(self))
    }
}

impl<P: View> Display for Picture<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, title, ending) = (self.0, self.0.verdict(), self.0.ending());
        let (start, opening) = (line.position.looks(&[]), format!("{} to move", line.position.mover_name()));
        let (left, top, beside) = (56, 68, start.len() * CELL + 12);
        let bottom = top + (line.line.len() + 1) * ROW;
        // Text cannot be measured here, so each character gets a generous width.
        let caption =
            line.steps().map(|(before, cell)| before.narrate(cell).len()).fold(opening.len(), usize::max);
        let width =
            (left + beside + 8 * caption).max(16 + 8 * ending.len()).max(16 + 7 * P::PICTURE_LEGEND.len());
        frame(f, (width, bottom + 56), &format!("Best line: {title}"), |f| {
            let around = html! {
                (definitions())
                text x="16" y="32" font-size="18" font-weight="600" { (title) }
                g transform={ "translate(" (left) " " (top) ")" } font-size="11" fill=(FAINT) text-anchor="middle" {
                    @for at in 0..start.len() { text x=(at * CELL + CELL / 2) y="-5" { (at + 1) } }
                }
                text x="16" y=(bottom + 18) { (ending) }
                text x="16" y=(bottom + 40) font-size="12" fill=(FAINT) { (P::PICTURE_LEGEND) }
            };
            f.write_str(&around.0)?;
            let moves = line.steps().map(|(before, cell)| (before.looks(&[cell]), before.narrate(cell)));
            [(start, opening)].into_iter().chain(moves).enumerate().try_for_each(|(number, (looks, caption))| {
                let drawn = html! {
                    g transform={ "translate(" (left) " " (top + number * ROW) ")" } {
                        @if number > 0 { text x="-10" y="21" text-anchor="end" fill=(FAINT) { (line.position.made() + number) } }
                        (row(&looks))
                        text x=(beside) y="21" { (caption) }
                    }
                };
                f.write_str(&drawn.0)
            })
        })
    }
}
