//! A tally as a bar chart in SVG. Lengths are in pixels.

use std::fmt::{self, Display};

use maud::{Markup, html};

use super::tally::{Row, Tally, number_of_fillings};
use crate::show::svg::{self, FAINT, SIDES};

const WIDTH: usize = 520;
const TITLE_HEIGHT: usize = 36;
const ROW_HEIGHT: usize = 24;
const BOTTOM_MARGIN: usize = 8;
const LONGEST_BAR: f64 = 260.0;

impl Tally {
    /// A bar chart, which displays as SVG.
    pub fn picture(&self) -> impl Display {
        Chart(self)
    }
}

struct Chart<'a>(&'a Tally);

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(tally) = self;
        let title = format!("{}, by result", number_of_fillings(tally.holes));
        let height = TITLE_HEIGHT + ROW_HEIGHT * tally.rows.len() + BOTTOM_MARGIN;
        svg::frame(f, (WIDTH, height), &title, |f| {
            let heading = html! { text x="8" y="22" font-size="16" font-weight="600" { (title) } };
            f.write_str(&heading.0)?;
            for (index, row) in tally.rows.iter().enumerate() {
                f.write_str(&bar(row, TITLE_HEIGHT + ROW_HEIGHT * index).0)?;
            }
            Ok(())
        })
    }
}

/// One result's name, bar and share.
fn bar(row: &Row, top: usize) -> Markup {
    let length = (LONGEST_BAR * row.bar).ceil().max(1.0);
    let baseline = top + 14;
    let fill = match row.outcome.winner() {
        Some((winner, _)) => SIDES[winner as usize],
        None => FAINT,
    };
    html! {
        g {
            title { (row.outcome) ": " (row.count) }
            text x="120" y=(baseline) text-anchor="end" { (row.outcome) }
            rect x="128" y=(top) width=(length) height="18" rx="2" fill=(fill) {}
            text x=(134.0 + length) y=(baseline) fill=(FAINT) {
                (row.percent())
                @if row.counts == Some(true) { ", counts" }
            }
        }
    }
}
