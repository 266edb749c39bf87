//! A position to play on: the verdict, the strip with its moves marked, and the best line.

use maud::{Markup, html};

use super::frame::{Content, alert, terminal};
use super::game::Game;
use super::query::Query;
use crate::show::explanation::{Explanation, Move};
use crate::show::text;
use crate::show::view::{Look, View};
use crate::show::words::{capital, plural};
use crate::{Budget, Standing};

/// How many cells of a long best line are drawn, in whole rows.
const LINE_CELLS: usize = 4_200;
/// Up to this many cells the verdict stands under the strip, where it cannot shift it.
const SHORT_CELLS: usize = 28;

/// What a game's page says about the position that it starts from.
pub struct Start<P> {
    pub position: P,
    pub address: Query,
    /// The case in a few words.
    pub name: String,
    /// The command that explains it.
    pub command: String,
    /// What follows the reason, before any move has been made.
    pub remark: Markup,
}

/// The game from `start`, after the query's moves.
pub fn game<P: View>(start: Start<P>, query: &Query, budget: &Budget) -> Content {
    let (game, mut solver) = (Game::new(start.position, start.address, query), P::Solver::default());
    if let Some(fault) = &game.fault {
        let back = game.link(&game.moves, game.user);
        return Content::Refused(alert(
            &html! { p { (fault) "." } p { a.button #legal href=(back) { "Go to the last legal position" } } },
        ));
    }
    let explanation = Explanation::new(game.position.clone(), &mut solver, budget);
    if let Some(step) =
        explanation.line.first().filter(|_| game.is_engines_turn() || !query.get("reply").is_empty())
    {
        return Content::Redirect(game.after(step.cell));
    }
    // The latest values first, as the budget may not reach to them all.
    let earlier = game.latest.iter().rev().map(|(before, _)| before.value(&mut solver, budget).ok());
    let mut values: Vec<_> = [explanation.value.clone().ok()].into_iter().chain(earlier).collect();
    values.reverse();
    let told = |((before, cell), pair): (&(P, usize), &[Option<P::Value>])| {
        let who = game.user.map(|user| if user == before.side() { " (you)" } else { " (engine)" });
        let mistake = pair[0].zip(pair[1]).and_then(|(had, has)| before.mistake(had, has));
        html! { (before.narrate(*cell)) span.faint { (who.unwrap_or_default()) } "." @if let Some(mistake) = mistake { " " em.mistake { (mistake) } } }
    };
    let history: Vec<Markup> = game.latest.iter().zip(values.windows(2)).map(told).collect();
    let list = |from: usize| html! { ol.history start=(game.moves.len() - history.len() + from + 1) { @for told in &history[from..] { li { (told) } } } };

    let made = game.moves.len();
    let verdict = html! {
        h2.verdict { (explanation.verdict()) }
        p { (explanation.reason) }
        @if let Some(limit) = explanation.stopped {
            @let moves = if made > 0 { format!(" --moves {}", Game::<P>::listed(&game.moves)) } else { String::new() };
            @let words = format!("{}, so only what has been proved is shown. A terminal can take longer:", capital(limit));
            div.note { (terminal(&words, &format!("{}{moves} --timeout 0", start.command))) }
        }
    };
    let body = html! {
        @if made == 0 {
            section.card #answer { p.asked { (start.name) } (verdict) @if let Some(note) = &explanation.note { p.note { (note) } } (start.remark) }
        }
        div #board tabindex="-1" {
            (controls(&game, &explanation))
            section.card {
                (sides(&game, &explanation))
                div #latest { @if made > 0 { (list(history.len().saturating_sub(2))) } @else if !explanation.moves.is_empty() { p.faint { "Click a marked cell to play there." } } }
                @let is_long = game.position.looks(&[]).len() > SHORT_CELLS;
                @if made > 0 && is_long { (verdict) }
                (strip(&game, &explanation))
                @if made > 0 && !is_long { (verdict) }
                (legend(&explanation))
            }
            div.columns {
                @if !explanation.moves.is_empty() { section.card { h2 { (game.position.mover_name()) "'s moves" } (table(&game, &explanation)) } }
                @if made > 0 { section.card #history { h2 { "Moves so far" } (list(0)) } }
            }
            @if !explanation.moves.is_empty() { section.card #line { h2 { "Best line" } (line(&explanation, made)) } }
        }
    };
    Content::Shown(
        if made > 0 { format!("{}, after {}", start.name, plural(made, "move")) } else { start.name },
        body,
    )
}

/// They are fixed to the window, so that no move shifts them.
fn controls<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let button = |id: &str, text: &str, to: Option<String>| {
        html! { a.button id=(id) role=[to.is_none().then_some("link")] aria-disabled=[to.is_none().then_some("true")] href=[to] { (text) } }
    };
    html! {
        div.controls role="group" aria-label="Controls" {
            (button("engine", "Engine's move", explanation.line.first().map(|step| game.after(step.cell))))
            (button("back", "Step back", game.back()))
            (button("restart", "Start again", game.back().map(|_| game.link(&[], game.user))))
        }
    }
}

fn sides<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let (mover, choices) = (
        game.position.mover_name(),
        [("Both sides", None), (P::PLAYERS[0], Some(0)), (P::PLAYERS[1], Some(1))],
    );
    html! {
        div.status {
            p.turn {
                @if let Some(user) = game.user { "You are " span.{ "side" (user) } { (P::PLAYERS[user]) } ". " }
                @if explanation.moves.is_empty() { "The game is over." }
                @else if game.is_engines_turn() { "The engine has proved no move best. Choose one for " (mover) "." }
                @else if game.user.is_some() { "Your move." }
                @else { span.{ "side" (game.position.side()) } { (mover) } " to move." }
            }
            div.sides role="group" aria-label="You play" {
                span aria-hidden="true" { "You play" }
                @for (name, user) in choices {
                    a id={ "as-" (user.map_or("both".into(), |_| name.to_lowercase())) } href=(game.link(&game.moves, user)) aria-current=[(user == game.user).then_some("true")] { (name) }
                }
            }
        }
    }
}

/// The class and the letter for a move's value.
fn mark<P: View>(position: &P, known: &Move<P>) -> (&'static str, &'static str) {
    match known.value.as_ref().map(|&value| position.standing(value)) {
        Ok(Standing::Win) => ("win", "W"),
        Ok(Standing::Even) => ("even", "="),
        Ok(Standing::Loss) => ("loss", "L"),
        Err(_) => ("open", "?"),
    }
}

fn tile(looks: &[Look], at: usize) -> Markup {
    let Look::Bar { start, side, initial, gauge, is_new } = looks[at] else {
        let class = match looks[at] {
            Look::Ring => Some("ring"),
            Look::Cross => Some("cross"),
            Look::Gone | Look::Cleared => Some("dashed"),
            Look::Hatched => Some("hatched"),
            _ => None,
        };
        return html! { i class=[class] {} };
    };
    let (is_first, is_last) = (start == at + 1, looks.get(at + 1) != Some(&looks[at]));
    let left = gauge.map(|(left, _)| left).filter(|&left| left < 1_000);
    html! { i.bar.{ "side" (side) }.first[is_first].last[is_last].new[is_new] { @if is_first { (initial) @if let Some(left) = left { span { (left) } } } } }
}

fn strip<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let latest = &game.latest[game.latest.len().saturating_sub(2)..];
    let cells: Vec<usize> = latest.iter().map(|&(_, cell)| cell).collect();
    let looks = latest.first().map_or(&game.position, |(before, _)| before).looks(&cells);
    let numbers = looks.iter().scan(0, |number, &look| {
        *number += usize::from(look != Look::Gone);
        Some((look != Look::Gone).then_some(*number))
    });
    let mut moves = explanation.moves.iter().peekable();
    html! {
        p.spoken { "The cells are " (text::row(&game.position.looks(&[]))) " (" (P::TEXT_LEGEND) ")." }
        div.strip style={ "--reach:" (game.position.reach()) } {
            @for (at, number) in numbers.enumerate() {
                @let face = html! { small { @if let Some(number) = number { (number) } } (tile(&looks, at)) };
                @if let Some(known) = moves.next_if(|known| Some(known.cell) == number) {
                    @let (class, letter) = mark(&game.position, known);
                    @let name = format!("Cell {}: {}{}", known.cell, known.verdict(), if known.is_best { " (best)" } else { "" });
                    a.move.(class).best[known.is_best] href=(game.after(known.cell)) data-cell=(known.cell) title=(name) aria-label=(name) {
                        (face)
                        b { (letter) @if let Some(measure) = known.value.clone().ok().and_then(P::measure) { sub { (measure) } } }
                    }
                } @else {
                    span aria-hidden="true" { (face) }
                }
            }
        }
    }
}

fn legend<P: View>(explanation: &Explanation<P>) -> Markup {
    html! {
        p.legend {
            (P::PICTURE_LEGEND)
            @if !explanation.moves.is_empty() {
                " Each move has a mark: for " (explanation.position.mover_name()) ", "
                b.win { "W" } " wins, " b.even { "=" } " is level and " b.loss { "L" } " loses"
                @if explanation.stopped.is_some() { ", and " b.open { "?" } " is not known" }
                "; beside it is " (P::MEASURE) ". The best moves are filled in."
            }
        }
    }
}

fn table<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let mut groups: Vec<_> = explanation.groups().collect();
    groups.sort_by_key(|(_, first)| {
        (
            first.value.is_err(),
            first.value.as_ref().ok().map(|&value| game.position.standing(value)),
            !first.is_best,
        )
    });
    html! {
        div.scroll {
            table {
                tr { th scope="col" { "Move" } th scope="col" { "With best play after it" } }
                @for (cells, first) in groups {
                    @let (class, letter) = mark(&game.position, first);
                    tr {
                        td { a href=(game.after(first.cell)) { (P::group(cells)) } }
                        td { b.(class).best[first.is_best] { (letter) } " " (first.verdict()) @if first.is_best { " (best)" } }
                    }
                }
            }
        }
    }
}

fn line<P: View>(explanation: &Explanation<P>, made: usize) -> Markup {
    let cells = explanation.position.looks(&[]).len();
    let shown = (LINE_CELLS / cells).max(4);
    html! {
        p.legend { "How the game goes on if both sides play their best." }
        ol.line.long[cells > 20] start=(made + 1) {
            @for (before, cell) in explanation.steps().take(shown) {
                @let looks = before.looks(&[cell]);
                li { div { p { (before.narrate(cell)) } div.row aria-hidden="true" { @for at in 0..looks.len() { (tile(&looks, at)) } } } }
            }
        }
        @if explanation.line.len() > shown { p { "The line goes on for " (plural(explanation.line.len() - shown, "more move")) "." } }
        p.ending { (explanation.ending()) }
        p.legend { (P::PICTURE_LEGEND) }
    }
}
