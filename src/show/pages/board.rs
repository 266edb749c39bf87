//! A position to play on: the verdict, the cells with their moves marked, and the best line.

use maud::{Markup, html};

use super::controls::{controls, status};
use super::frame::{Content, alert, terminal};
use super::game::Game;
use super::history::History;
use super::line::best_line;
use super::move_values::{legend, strip, table};
use super::query::Query;
use crate::Budget;
use crate::show::explanation::Explanation;
use crate::show::moves::move_list;
use crate::show::view::View;
use crate::show::words::{capital, plural};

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
        return Content::Redirect(game.link_after(best.cell));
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
            @if !self.has_begun() { (self.answer_card()) }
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

    /// The contest's answer, which is the value of the start.
    fn answer_card(&self) -> Markup {
        html! {
            section.card #answer {
                p.asked { (self.start.name) }
                (self.verdict())
                @if let Some(note) = &self.explanation.note { p.note { (note) } }
                (self.start.remark)
            }
        }
    }

    fn playing_card(&self) -> Markup {
        let is_long = self.game.position.looks(&[]).len() > SHORT_CELLS;
        html! {
            section.card {
                (status(&self.game, &self.explanation))
                div #latest {
                    @if self.has_begun() {
                        (self.history.last_two())
                    } @else if self.has_legal_moves() {
                        p.faint { "Click a marked cell to play there." }
                    }
                }
                @if self.has_begun() && is_long { (self.verdict()) }
                (strip(&self.game, &self.explanation))
                @if self.has_begun() && !is_long { (self.verdict()) }
                (legend(&self.explanation))
            }
        }
    }

    fn verdict(&self) -> Markup {
        html! {
            h2.verdict { (self.explanation.verdict()) }
            p { (self.explanation.reason) }
            @if let Some(limit) = self.explanation.stopped {
                @let words = format!(
                    "{}, so only what has been proved is shown. A terminal can take longer:",
                    capital(limit)
                );
                div.note { (terminal(&words, &self.command_without_timeout())) }
            }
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
