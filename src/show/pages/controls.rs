//! A board's buttons, whose turn it is, and the choice of a side.

use maud::{Markup, html};

use super::game::{Chooser, Game};
use crate::show::explanation::Explanation;
use crate::show::view::View;

/// The buttons are fixed to the window, so that no move shifts them.
pub fn controls<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    let after_best_move = explanation.line.first().map(|best| game.link_after(best.cell, Chooser::Engine));
    html! {
        div.controls role="group" aria-label="Controls" {
            (button("engine", "Engine's move", after_best_move))
            (button("back", "Step back", game.link_back()))
            (button("restart", "Start again", game.link_to_start()))
        }
    }
}

/// A button without an address is shown as disabled.
fn button(id: &str, text: &str, address: Option<String>) -> Markup {
    match address {
        Some(address) => html! { a.button id=(id) href=(address) { (text) } },
        None => html! { a.button id=(id) role="link" aria-disabled="true" { (text) } },
    }
}

/// Whose turn it is, beside the links that choose a side.
pub fn status<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    html! {
        div.status {
            p.turn {
                @if let Some(user) = game.user { "You are " (player::<P>(user)) ". " }
                (turn(game, explanation))
            }
            div.sides role="group" aria-label="You play" {
                span aria-hidden="true" { "You play" }
                (side_link(game, None))
                (side_link(game, Some(0)))
                (side_link(game, Some(1)))
            }
        }
    }
}

fn turn<P: View>(game: &Game<P>, explanation: &Explanation<P>) -> Markup {
    html! {
        @if explanation.moves.is_empty() {
            "The game is over."
        } @else if game.is_engines_turn() {
            "The engine has proved no move best. Choose one for " (game.position.mover_name()) "."
        } @else if game.is_users_turn() {
            "Your move."
        } @else {
            (player::<P>(game.position.side())) " to move."
        }
    }
}

/// A player's name, in their colour.
fn player<P: View>(side: usize) -> Markup {
    html! { span.{ "side" (side) } { (P::PLAYERS[side]) } }
}

fn side_link<P: View>(game: &Game<P>, user: Option<usize>) -> Markup {
    let text = user.map_or("Both sides", |side| P::PLAYERS[side]);
    let id = user.map_or("both", |side| P::PLAYERS[side]).to_lowercase();
    let is_chosen = user == game.user;
    html! {
        a id={ "as-" (id) } href=(game.link_as(user)) aria-current=[is_chosen.then_some("true")] { (text) }
    }
}
