//! A position to play on: the verdict, the cells with their moves marked, and the best line.

use maud::{Markup, html};

use super::controls::{controls, status};
use super::frame::{Content, alert, terminal};
use super::game::{Chooser, Game};
use super::history::History;
use super::line::best_line;
use super::move_values::{legend, strip, table};
use super::query::Query;
use crate::show::explanation::Explanation;
use crate::show::moves::move_list;
use crate::show::view::View;
use crate::show::words::{capital, plural};
use crate::{Budget, Standing};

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
    /// Any CSS variables that the game's own style sheet needs for this case.
    pub variables: Option<String>,
}

/// The game from `start`, after the query's moves. If the engine is to move, this leads on to the
/// address after its move.
pub fn board<P: View>(start: &Start<P>, query: &Query, budget: &Budget) -> Content {
    let game = Game::new(start.position.clone(), start.address.clone(), query);
    if let Some(fault) = &game.fault {
        return Content::Refused(alert(&html! {
            p { (fault) "." }
            p { a.button #legal href=(game.link_as(game.user)) { "Go to the last legal position" } }
        }));
    }
    let mut solver = P::Solver::default();
    let explanation = Explanation::new(game.position.clone(), &mut solver, budget);
    let engine_moves = game.is_engines_turn() || query.get("reply").is_some();
    if engine_moves && let Some(best) = explanation.line.first() {
        return Content::Redirect(game.link_after(best.cell, Chooser::Engine));
    }
    let history = History::new(&game, &explanation, &mut solver, budget);
    let board = Board { start, game, explanation, history };
    Content::Shown { name: board.name(), body: board.body() }
}

struct Board<'a, P: View> {
    start: &'a Start<P>,
    game: Game<P>,
    explanation: Explanation<P>,
    history: History,
}

impl<P: View> Board<'_, P> {
    fn has_begun(&self) -> bool {
        !self.game.moves.is_empty()
    }

    fn has_legal_moves(&self) -> bool {
        !self.explanation.moves.is_empty()
    }

    fn name(&self) -> String {
        if self.has_begun() {
            format!("{}, after {}", self.start.name, plural(self.game.moves.len(), "move"))
        } else {
            self.start.name.clone()
        }
    }

    fn body(&self) -> Markup {
        html! {
            div #board tabindex="-1" style=[&self.start.variables] {
                (controls(&self.game, &self.explanation))
                (self.playing_card())
                div.columns {
                    @if self.has_legal_moves() { (table(&self.game, &self.explanation)) }
                    @if self.has_begun() { (self.history.card()) }
                }
                @if self.has_legal_moves() { (best_line(&self.explanation, self.game.moves.len())) }
            }
        }
    }

    /// It has the same parts before and after a move, so that the strip keeps its place.
    fn playing_card(&self) -> Markup {
        html! {
            section.card #answer {
                p.asked { (self.name()) }
                h2.verdict { (self.explanation.verdict()) }
                // Under a long strip, the reason would be too far from the verdict.
                @if self.game.is_long { (self.reason()) }
                (status(&self.game, &self.explanation))
                div {
                    (strip(&self.game, &self.explanation))
                    (self.latest())
                }
                @if !self.game.is_long { (self.reason()) }
                (legend(&self.explanation))
            }
        }
    }

    /// What has just happened. It stays in the window for as long as the strip does.
    fn latest(&self) -> Markup {
        html! {
            @if self.has_begun() {
                div #latest {
                    (self.history.last_two())
                    @if let Some(result) = self.users_result() { p.result { (result) } }
                }
            } @else if self.has_legal_moves() {
                p.faint { "Click a marked cell to play there." }
            }
        }
    }

    /// How the game has ended for the user, if it has and they play one side.
    fn users_result(&self) -> Option<&'static str> {
        if self.game.user.is_none() || !self.game.position.is_over() {
            return None;
        }
        let value = self.explanation.value.as_ref().ok()?;
        let movers_standing = self.game.position.standing(*value);
        Some(match (movers_standing, self.game.is_users_turn()) {
            (Standing::Win, true) | (Standing::Loss, false) => "You win.",
            (Standing::Win, false) | (Standing::Loss, true) => "You lose.",
            (Standing::Even, _) => "Nobody wins.",
        })
    }

    fn reason(&self) -> Markup {
        html! {
            p { (self.explanation.reason) }
            @if let Some(limit) = self.explanation.stopped {
                // The command holds the whole case, and unfolded it could push the strip out of view.
                details.note {
                    summary { (capital(limit)) ", so only what has been proved is shown." }
                    (terminal("A terminal can take longer:", &self.command_without_timeout()))
                }
            }
            @if let Some(note) = &self.explanation.note { p.note { (note) } }
            @if !self.has_begun() { div.remark { (self.start.remark) } }
        }
    }

    fn command_without_timeout(&self) -> String {
        let mut command = self.start.command.clone();
        if self.has_begun() {
            command += &format!(" --moves {}", move_list(&self.game.moves));
        }
        command + " --timeout 0"
    }
}
