//! A best line as an SVG picture.

use std::fmt::{self, Display};

use maud::{Markup, html};

use super::error::Error;
use super::explanation::Explanation;
use super::look::Look;
use super::svg::{self, CELL, FAINT};
use super::view::View;

/// The most pieces in one picture, which is then about 50 MB.
const MOST_PIECES: usize = 200_000;

/// The space to the left of the title and the legend.
const MARGIN: usize = 16;
/// The corner of the first row. Move numbers stand to its left, and the title and cell numbers above.
const ROWS_LEFT: usize = 56;
const ROWS_TOP: usize = 68;
const ROW_HEIGHT: usize = CELL + 8;
/// The space between a row and its caption.
const CAPTION_GAP: usize = 12;
/// The space under the rows, for the ending and the legend.
const FOOT_HEIGHT: usize = 56;
/// Text cannot be measured here, so each character gets a generous width.
const CHARACTER_WIDTH: usize = 8;
const LEGEND_CHARACTER_WIDTH: usize = 7;

/// An explanation's best line, one row a move. It displays as SVG, a row at a time.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a, P: View> {
    explanation: &'a Explanation<P>,
}

impl<P: View> Explanation<P> {
    /// The best line as a picture, unless that would hold more than 200,000 pieces.
    pub fn picture(&self) -> Result<Picture<'_, P>, Error> {
        let pieces: usize = self.steps().map(|played| P::Look::svg_pieces(&played.looks())).sum();
        if pieces > MOST_PIECES {
            return Err(Error::input(format_args!(
                "the picture would hold more than {MOST_PIECES} pieces; use a shorter game"
            )));
        }
        Ok(Picture { explanation: self })
    }
}

impl<P: View> Display for Picture<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explanation = self.explanation;
        let verdict = explanation.verdict();
        let ending = explanation.ending();
        let start = explanation.position.looks(&[]);
        let opening = format!("{} to move", explanation.position.mover_name());

        let captions = explanation.steps().map(|played| played.narrate().len());
        let longest_caption = captions.fold(opening.len(), usize::max);
        let caption_left = start.len() * CELL + CAPTION_GAP;
        let rows_width = ROWS_LEFT + caption_left + CHARACTER_WIDTH * longest_caption;
        let ending_width = MARGIN + CHARACTER_WIDTH * ending.len();
        let legend_width = MARGIN + LEGEND_CHARACTER_WIDTH * P::PICTURE_LEGEND.len();
        let width = rows_width.max(ending_width).max(legend_width);
        let rows_bottom = ROWS_TOP + (explanation.line.len() + 1) * ROW_HEIGHT;

        svg::frame(f, (width, rows_bottom + FOOT_HEIGHT), &format!("Best line: {verdict}"), |f| {
            let around_the_rows = html! {
                defs { (P::Look::svg_definitions()) }
                text x=(MARGIN) y="32" font-size="18" font-weight="600" { (verdict) }
                (cell_numbers(start.len()))
                text x=(MARGIN) y=(rows_bottom + 18) { (ending) }
                text x=(MARGIN) y=(rows_bottom + 40) font-size="12" fill=(FAINT) { (P::PICTURE_LEGEND) }
            };
            f.write_str(&around_the_rows.0)?;
            let first = Row { looks: start, move_number: None, caption: opening };
            f.write_str(&first.draw(ROWS_TOP, caption_left).0)?;
            for (index, played) in explanation.steps().enumerate() {
                let move_number = Some(explanation.position.move_number() + index);
                let row = Row { looks: played.looks(), move_number, caption: played.narrate() };
                f.write_str(&row.draw(ROWS_TOP + (index + 1) * ROW_HEIGHT, caption_left).0)?;
            }
            Ok(())
        })
    }
}

fn cell_numbers(cells: usize) -> Markup {
    html! {
        g transform=(moved_to(ROWS_TOP)) font-size="11" fill=(FAINT) text-anchor="middle" {
            @for at in 0..cells {
                text x=(at * CELL + CELL / 2) y="-5" { (at + 1) }
            }
        }
    }
}

/// The transform that puts the origin at the corner of a row.
fn moved_to(top: usize) -> String {
    format!("translate({ROWS_LEFT} {top})")
}

struct Row<L> {
    looks: Vec<L>,
    /// The first row shows the start, and has none.
    move_number: Option<usize>,
    caption: String,
}

impl<L: Look> Row<L> {
    fn draw(&self, top: usize, caption_left: usize) -> Markup {
        html! {
            g transform=(moved_to(top)) {
                @if let Some(number) = self.move_number {
                    text x="-10" y="21" text-anchor="end" fill=(FAINT) { (number) }
                }
                (L::svg_row(&self.looks))
                text x=(caption_left) y="21" { (self.caption) }
            }
        }
    }
}
