//! A position to play on: the strip with its moves marked, the controls and the best line.

use crate::{Budget, Standing};
use maud::{Markup, html};

use super::{Content, Query};
use crate::cli::failure::Failure;
use crate::cli::input::{Tokens, number};
use crate::cli::show::svg::{self, CELL};
use crate::cli::show::{Report, View, cells, width};

/// The strip is drawn in pieces of this many cells, so that it wraps on a narrow screen.
const PIECE: usize = 10;
/// How much of a long best line is drawn.
const LINE_MOVES: usize = 64;
/// The longest game that an address may hold.
const MOST_MOVES: usize = 5_000;

/// The addresses of the positions in one game.
struct Links {
    /// The game's own parameters, and `auto` if the engine answers each move.
    game: Query,
    moves: Vec<usize>,
}

impl Links {
    fn to(&self, moves: &[usize]) -> Query {
        self.game.with("moves", moves.iter().map(usize::to_string).collect::<Vec<_>>().join("-"))
    }

    fn after(&self, cell: usize) -> Query {
        self.to(&[&self.moves[..], &[cell]].concat())
    }

    fn is_auto(&self) -> bool {
        !self.game.get("auto").is_empty()
    }
}

fn href(query: &Query) -> String {
    format!("{query}#board")
}

/// The game from `start`, which the parameters in `names` describe, after the query's moves.
pub fn game<P: View>(start: P, names: &[&str], query: &Query, budget: &Budget) -> Result<Content, Failure> {
    let mut links = Links {
        game: query.only(names).with("auto", if query.get("auto").is_empty() { "" } else { "on" }),
        moves: Vec::new(),
    };
    let (mut position, mut last, mut solver) = (start, None, P::Solver::default());
    for word in Tokens::new(&query.get("moves").replace('-', " ")) {
        if links.moves.len() == MOST_MOVES {
            return Err(Failure::input(format_args!(
                "a game may have up to {MOST_MOVES} moves; start again"
            )));
        }
        let cell = number(0, "a move", word.text)?.try_into().unwrap_or(usize::MAX);
        let next = position.play(cell).map_err(|illegal| {
            Failure::input(format_args!("move {} is not legal: {illegal}", links.moves.len() + 1))
        })?;
        last = Some(std::mem::replace(&mut position, next));
        links.moves.push(cell);
    }
    if !query.get("reply").is_empty() {
        links.moves.extend(position.best_move(&mut solver, budget).map_err(Into::into)?);
        return Ok(Content::Redirect(href(&links.to(&links.moves))));
    }
    let report = Report::new(position, &mut solver, budget)?;
    let position = &report.position;
    Ok(Content::Shown(html! {
        section.card #board tabindex="-1" {
            h2.verdict { (P::verdict(report.value)) }
            p { (report.reason) }
            p.turn {
                @if let Some((before, &cell)) = last.zip(links.moves.last()) { "Move " (links.moves.len()) ": " (before.narrate(cell)) ". " }
                strong { @if report.moves.is_empty() { "The game is over." } @else { (position.mover()) " to move." } }
            }
            (strip(&report, &links))
            (controls(&report, &links))
            @if !report.moves.is_empty() {
                p.legend {
                    "Click a mark to play there. For " (position.mover()) ", " b.win { "W" } " wins, " b.even { "=" } " is level and " b.loss { "L" } " loses; "
                    (P::MEASURE) ". The best moves have a heavy outline."
                }
            }
        }
        @if !report.moves.is_empty() {
            section.card {
                h2 { "Best line" }
                div.scroll tabindex="0" role="group" aria-label="Best line" { (svg::line(&report, links.moves.len(), LINE_MOVES)?) }
            }
            section.card { h2 { (position.mover()) "'s moves" } (table(&report, &links)) }
        }
    }))
}

/// The class and the letter for a move's value.
fn mark(standing: Standing) -> (&'static str, &'static str) {
    match standing {
        Standing::Win => ("win", "W"),
        Standing::Even => ("even", "="),
        Standing::Loss => ("loss", "L"),
    }
}

fn play_link(links: &Links, cell: usize) -> String {
    href(&links.after(cell).with("reply", if links.is_auto() { "on" } else { "" }))
}

fn strip<P: View>(report: &Report<P>, links: &Links) -> Markup {
    let spans = report.position.spans(links.moves.last().copied().filter(|_| P::KEEPS_ITS_CELLS));
    let all = width(&spans);
    html! {
        div.strip {
            @for window in (0..all).step_by(PIECE).map(|start| start..all.min(start + PIECE)) {
                @let size = window.len() * CELL;
                svg viewBox={ (window.start * CELL) " -20 " (size) " 96" } width=(size) height="96" role="group" aria-label=(cells(window.start + 1..=window.end)) {
                    g aria-hidden="true" { (svg::ruler(window.clone())) (svg::row(&spans, &window)) }
                    @for &(cell, value) in report.moves.iter().filter(|(cell, _)| window.contains(&(cell - 1))) {
                        @let ((class, letter), x) = (mark(report.position.standing(value)), (cell - 1) * CELL);
                        @let is_best = P::keeps(report.value, value);
                        a.move.(class).best[is_best] href=(play_link(links, cell)) data-cell=(cell) {
                            title { "Cell " (cell) ": " (P::verdict(value)) @if is_best { " (best)" } }
                            rect.target x=(x) y="0" width=(CELL) height="72" {}
                            rect.mark x=(x + 2) y="36" width=(CELL - 4) height="34" rx="6" {}
                            @if let Some(measure) = P::measure(value) {
                                text x=(x + CELL / 2) y="52" { (letter) }
                                text.measure x=(x + CELL / 2) y="65" { (measure) }
                            } @else {
                                text x=(x + CELL / 2) y="58" { (letter) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn controls<P: View>(report: &Report<P>, links: &Links) -> Markup {
    let button = |id: &str, text: &str, to: Option<Query>| html! { a.button id=(id) href=[to.as_ref().map(href)] aria-disabled=[to.is_none().then_some("true")] { (text) } };
    let earlier = links.moves.split_last().map(|(_, earlier)| earlier);
    let toggled = links.to(&links.moves).with("auto", if links.is_auto() { "" } else { "on" });
    html! {
        p.controls {
            (button("engine", "Engine's move", report.line.first().map(|&cell| links.after(cell))))
            (button("back", "Step back", earlier.map(|earlier| links.to(earlier))))
            (button("restart", "Start again", earlier.map(|_| links.to(&[]))))
            (button("auto", if links.is_auto() { "Engine answers: on" } else { "Engine answers: off" }, Some(toggled)))
        }
    }
}

fn table<P: View>(report: &Report<P>, links: &Links) -> Markup {
    let mut groups: Vec<_> = report.groups().collect();
    groups.sort_by_key(|group| (report.position.standing(group.value), !group.is_best));
    html! {
        table {
            tr { th scope="col" { "Move" } th scope="col" { "Result" } }
            @for group in groups {
                @let (class, letter) = mark(report.position.standing(group.value));
                tr {
                    td { a href=(play_link(links, *group.cells.start())) { (P::group(group.cells)) } }
                    td { b.(class) { (letter) } " " (P::verdict(group.value)) @if group.is_best { " (best)" } }
                }
            }
        }
    }
}
