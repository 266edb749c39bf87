//! Positions and lines as SVG. Files and the explorer's pages share these drawings.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use maud::{Markup, html};

use super::{Look, Report, Span, View, width};
use crate::cli::failure::Failure;

/// The side of a cell.
pub const CELL: usize = 32;
const ROW: usize = CELL + 8;
/// The most banners in one picture, which is then about 50 MB.
const MOST_BANNERS: usize = 200_000;

pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#5f6b7a";
/// The two players. Shapes and letters tell them apart as well.
pub const SIDES: [&str; 2] = ["#1d5fb8", "#b4480b"];

/// The looks that are drawn by tiling one cell, with their ids.
const TILES: [(Look, &str); 5] = [
    (Look::Empty, "empty"),
    (Look::Blocked, "blocked"),
    (Look::Ring, "ring"),
    (Look::Cross, "cross"),
    (Look::Gone, "gone"),
];

/// The tiles. A document needs them once.
pub fn definitions() -> Markup {
    html! {
        defs {
            @for (look, id) in TILES {
                pattern id=(id) width=(CELL) height=(CELL) patternUnits="userSpaceOnUse" {
                    @let fill = if look == Look::Blocked { "#52606d" } else { "#fff" };
                    rect x="1.5" y="1.5" width="29" height="29" rx="4" fill=(fill) stroke="#aab4c0" stroke-dasharray=[(look == Look::Gone).then_some(3)] {}
                    @match look {
                        Look::Ring => circle cx="16" cy="16" r="7.5" fill="none" stroke=(SIDES[0]) stroke-width="3" {},
                        Look::Cross => path d="M9 9l14 14M23 9L9 23" stroke=(SIDES[1]) stroke-width="3" stroke-linecap="round" {},
                        Look::Blocked => path d="M4 16L16 4M4 28L28 4M16 28l12-12" stroke="#9aa5b1" {},
                        Look::Gone => path d="M11 16h10" stroke=(FAINT) stroke-width="2" {},
                        _ => {},
                    }
                }
            }
        }
    }
}

/// A picture that stands alone or in a page.
pub fn picture(width: usize, height: usize, title: &str, body: &Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img" font-family="system-ui, sans-serif" font-size="14" fill=(INK) {
            title { (title) }
            rect width="100%" height="100%" fill="#fff" {}
            (body)
        }
    }
}

pub fn save(path: &Path, picture: &Markup) -> Result<(), Failure> {
    std::fs::write(path, &picture.0).map_err(|error| Failure::file("write", path, &error))
}

/// The spans that reach into `window`, in a row one cell high whose corner is the origin.
pub fn row(spans: &[Span], window: &Range<usize>) -> Markup {
    let shown =
        || spans.iter().filter(|span| span.start < window.end && window.start < span.start + span.cells);
    let outline = |look: Look| {
        shown().filter(|span| span.look == look).fold(String::new(), |mut path, span| {
            let _ = write!(path, "M{} 16h{}", span.start * CELL, span.cells * CELL);
            path
        })
    };
    html! {
        @for (look, id) in TILES {
            @let path = outline(look);
            @if !path.is_empty() { path d=(path) stroke={ "url(#" (id) ")" } stroke-width=(CELL) {} }
        }
        @for span in shown() { (banner(span, window)) }
    }
}

/// A banner shows its age twice: as the turns it has left, and as a bar that shrinks.
fn banner(span: &Span, window: &Range<usize>) -> Markup {
    let Look::Banner { side, initial, life, is_new } = span.look else { return html! {} };
    let (x, width) = (span.start * CELL + 1, span.cells * CELL - 2);
    let middle = (span.start.max(window.start) + (span.start + span.cells).min(window.end)) * CELL / 2;
    let left = life.map(|(left, _)| left).filter(|&left| left < 100u64.saturating_pow(span.cells as u32));
    html! {
        rect x=(x) y="1" width=(width) height="30" rx="4" fill=(SIDES[side]) stroke=[is_new.then_some(INK)] stroke-width=[is_new.then_some(3)] {}
        text x=(middle) y="19" text-anchor="middle" fill="#fff" font-weight="600" font-size="13" { (initial) @if let Some(left) = left { (left) } }
        @if let Some((left, all)) = life {
            path d={ "M" (x + 4) " 25h" (((width - 8) as u128 * u128::from(left)).div_ceil(all.into())) } stroke="#fff" stroke-width="2" {}
        }
    }
}

/// The numbers of the cells in `window`, above the origin.
pub fn ruler(window: Range<usize>) -> Markup {
    html! {
        g font-size="11" fill=(FAINT) text-anchor="middle" {
            @for at in window { text x=(at * CELL + CELL / 2) y="-5" { (at + 1) } }
        }
    }
}

/// The best line, one row a move, numbered on from `made` and cut after `most` moves.
pub fn line<P: View>(report: &Report<P>, made: usize, most: usize) -> Result<Markup, Failure> {
    let start = report.position.spans(None);
    let window = 0..width(&start);
    let (mut rows, mut banners) =
        (vec![(row(&start, &window), format!("{} to move", report.position.mover()))], 0);
    for step in report.steps().take(most) {
        let spans = step.after.spans(Some(step.cell));
        banners += spans.iter().filter(|span| matches!(span.look, Look::Banner { .. })).count();
        if banners > MOST_BANNERS {
            return Err(Failure::input(format_args!(
                "the picture would hold more than {MOST_BANNERS} banners; use a shorter game, or no --svg"
            )));
        }
        rows.push((row(&spans, &window), step.before.narrate(step.cell)));
    }
    let ending = match report.line.len().saturating_sub(most) {
        0 => report.ending(),
        more => format!("The line goes on for {}.", super::plural(more as u64, "more move")),
    };
    let (title, left, top) = (P::verdict(report.value), 56, 68);
    let (beside, bottom) = (window.end * CELL + 12, top + rows.len() * ROW);
    // Text cannot be measured here, so each character gets a generous width.
    let captions = rows.iter().map(|(_, caption)| left + beside + 8 * caption.len());
    let width = captions.chain([16 + 8 * ending.len(), 16 + 7 * P::PICTURE_LEGEND.len()]).max().unwrap_or(0);
    let body = html! {
        (definitions())
        text x="16" y="32" font-size="18" font-weight="600" { (title) }
        g transform={ "translate(" (left) " " (top) ")" } { (ruler(window)) }
        @for (number, (cells, caption)) in rows.iter().enumerate() {
            g transform={ "translate(" (left) " " (top + number * ROW) ")" } {
                @if number > 0 { text x="-10" y="21" text-anchor="end" fill=(FAINT) { (made + number) } }
                (cells)
                text x=(beside) y="21" { (caption) }
            }
        }
        text x="16" y=(bottom + 18) { (ending) }
        text x="16" y=(bottom + 40) font-size="12" fill=(FAINT) { (P::PICTURE_LEGEND) }
    };
    Ok(picture(width, bottom + 56, &format!("Best line: {title}"), &body))
}
