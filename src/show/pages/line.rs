//! The best line on a page, one row a move.

use maud::{Markup, html};

use crate::show::explanation::Explanation;
use crate::show::look::Look;
use crate::show::moves::Played;
use crate::show::view::View;
use crate::show::words::plural;

/// How many cells of a long line are drawn, in whole rows.
const MOST_CELLS: usize = 4_200;
/// This many rows are drawn however long they are.
const FEWEST_ROWS: usize = 4;
/// A row of more cells than this is drawn smaller.
const LONG_ROW: usize = 20;

/// The line's moves are numbered on from the `moves_made` that have led to its start.
pub fn best_line<P: View>(explanation: &Explanation<P>, moves_made: usize) -> Markup {
    let cells = explanation.position.looks(&[]).len();
    let rows = (MOST_CELLS / cells).max(FEWEST_ROWS);
    let left_out = explanation.line.len().saturating_sub(rows);
    html! {
        section.card #line {
            h2 { "Best line" }
            p.legend { "How the game goes on if both sides play their best." }
            ol.line.long[cells > LONG_ROW] start=(moves_made + 1) {
                @for played in explanation.steps().take(rows) { li { (row(&played)) } }
            }
            @if left_out > 0 { p { "The line goes on for " (plural(left_out, "more move")) "." } }
            p.ending { (explanation.ending()) }
            p.legend { (P::PAGE_LEGEND) }
        }
    }
}

fn row<P: View>(played: &Played<P>) -> Markup {
    html! {
        div {
            p { (played.narrate()) }
            div.row aria-hidden="true" {
                @for (cell, look) in (1..).zip(played.looks()) { (look.html(cell)) }
            }
        }
    }
}
