//! The banner game in the explorer: a strip to play, and the map of outcomes.

use crate::banner::{Fit, Lifetime, Outcome, Placement, Position, Solver, Strip};
use crate::{Budget, MAX_POSITION_CELLS};
use maud::{Markup, html};

use super::jobs;
use crate::cli::explorer::{self, Content, Example, Page, Query};
use crate::cli::failure::Failure;
use crate::cli::input::{Fault, number};

pub const PAGE: Page = Page { path: "/banner", title: "Banner game", form, content };
pub const MAP_PAGE: Page = Page { path: "/map", title: "Banner map", form: map_form, content: map };

const EXAMPLES: [Example; 5] = [
    ("first published sample", "/banner?s=0011000&n=2&x=1"),
    ("second published sample", "/banner?s=0000011111&n=3&x=1"),
    ("a win for Samuel", "/banner?s=000000000&n=2&x=4"),
    ("just in time", "/banner?s=00000000000001000000000000&n=3&x=6"),
    ("Dawson's Kayles", "/banner?cells=30&n=2&x=forever"),
];
const MAP_EXAMPLES: [Example; 3] = [("N = 2", "/map?n=2"), ("N = 3", "/map?n=3"), ("N = 7", "/map?n=7")];

/// The map's columns are X from 1 to this, the contest's bound.
const MAP_TURNS: u64 = 20;
const MAP_ROWS: usize = 200;

fn placement(query: &Query) -> Result<Placement, Failure> {
    let fit = if query.get("fit").is_empty() {
        Fit::Any
    } else {
        jobs::fit(query.get("fit")).map_err(Failure::input)?
    };
    Ok(jobs::placement(query.get("n"), fit)?)
}

/// The strip is `s`, or `cells` empty cells, which keeps the map's many links short.
fn strip_text(query: &Query) -> Result<String, Fault> {
    if query.get("cells").is_empty() {
        return Ok(query.get("s").into());
    }
    Ok("0".repeat(number(0, "the length", query.get("cells"))?.min(MAX_POSITION_CELLS as u64 + 1) as usize))
}

fn fit_choice(query: &Query) -> Markup {
    html! {
        label {
            "Fit"
            select name="fit" { option { "any" } option selected[jobs::fit(query.get("fit")) == Ok(Fit::Exact)] { "exact" } }
        }
    }
}

fn form(query: &Query) -> Markup {
    html! {
        p.lead {
            "Tina and Samuel take turns to cover N adjacent empty cells with a banner, which stays up for the next X turns. "
            "Whoever cannot move loses. With exact fit, a banner must fill a whole run."
        }
        form action=(PAGE.path) {
            (explorer::input(&query.with("s", strip_text(query).unwrap_or_default()), "s", "Strip of 0 (empty) and 1 (blocked)", "0011000", true))
            (explorer::input(query, "n", "Width N", "2", false))
            (explorer::input(query, "x", "Turns X", "1", false))
            (fit_choice(query))
            button { "Show" }
        }
        (explorer::examples(&EXAMPLES))
        @if let Ok(placement) = placement(query) {
            p.examples { a href=(Query::parse(MAP_PAGE.path).with("n", placement.width()).with("fit", query.get("fit"))) { "Map of outcomes for N = " (placement.width()) } }
        }
    }
}

fn content(query: &Query, budget: &Budget) -> Result<Content, Failure> {
    let text = strip_text(query)?;
    if text.is_empty() && query.get("n").is_empty() {
        return Ok(Content::Shown(html! {}));
    }
    let strip: Strip = text.parse().map_err(Fault::from)?;
    let start = Position::new(&strip, placement(query)?, jobs::lifetime(query.get("x"))?)?;
    explorer::game(
        start,
        &[if query.get("cells").is_empty() { "s" } else { "cells" }, "n", "x", "fit"],
        query,
        budget,
    )
}

fn map_form(query: &Query) -> Markup {
    html! {
        p.lead { "Who wins on an empty strip, by its length and by X." }
        form action=(MAP_PAGE.path) { (explorer::input(query, "n", "Width N", "2", false)) (fit_choice(query)) button { "Show" } }
        (explorer::examples(&MAP_EXAMPLES))
    }
}

fn map(query: &Query, budget: &Budget) -> Result<Content, Failure> {
    let placement = placement(&if query.get("n").is_empty() { query.with("n", 2) } else { query.clone() })?;
    let width = placement.width();
    if width > MAX_POSITION_CELLS as u64 {
        return Err(Failure::input(format_args!("the map takes N up to {MAX_POSITION_CELLS}")));
    }
    // From 25 banners' room on, nearly everything is a tie.
    let lengths = ((width - 1).max(1)..=(MAX_POSITION_CELLS as u64).min(25 * width)).take(MAP_ROWS);
    let (mut solver, mut rows) = (Solver::new(), Vec::new());
    for cells in lengths {
        rows.push((
            cells,
            solver.threshold(&Strip::from_runs(vec![cells]).map_err(Fault::from)?, placement, budget)?,
        ));
    }
    let fit = if placement.fit() == Fit::Exact { "&fit=exact" } else { "" };
    Ok(Content::Shown(html! {
        section.card {
            h2 { "N = " (width) }
            p.legend { "Rows are lengths and columns are X. T is a win for Tina, S for Samuel, and a dot a tie. Click one to open it." }
            table.map {
                thead { tr { th {} @for turns in 1..=MAP_TURNS { th scope="col" { (turns) } } } }
                @for (cells, threshold) in rows {
                    tr {
                        th scope="row" { (cells) }
                        @for lifetime in (1..=MAP_TURNS).flat_map(Lifetime::turns) {
                            @let outcome = threshold.map_or(Outcome::Tie, |threshold| threshold.outcome(lifetime));
                            @let letter = if let Outcome::Win(winner) = outcome { Some(["T", "S"][winner as usize]) } else { None };
                            td { a class=[letter] href={ (PAGE.path) "?cells=" (cells) "&n=" (width) "&x=" (lifetime) (fit) } aria-label=(outcome) { (letter.unwrap_or("·")) } }
                        }
                    }
                }
            }
        }
    }))
}
