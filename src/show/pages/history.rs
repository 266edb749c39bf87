//! The moves so far in words, with the mistakes pointed out.

use maud::{Markup, html};

use super::game::{Chooser, Game};
use crate::Budget;
use crate::show::explanation::Explanation;
use crate::show::moves::Played;
use crate::show::view::View;

pub struct History {
    /// One for each of the game's recent moves, oldest first.
    entries: Vec<Markup>,
    /// The number of the first entry's move.
    first_number: usize,
}

impl History {
    /// `explanation` is that of the game's present position.
    pub fn new<P: View>(
        game: &Game<P>,
        explanation: &Explanation<P>,
        solver: &mut P::Solver,
        budget: &Budget,
    ) -> Self {
        let mut entries = Vec::new();
        let mut value_after = explanation.value.as_ref().ok().copied();
        // The latest moves are valued first, as the budget may not reach to them all.
        for (played, &chooser) in game.recent.iter().rev().zip(game.choosers.iter().rev()) {
            let value_before = played.before.value(solver, budget).ok();
            let mistake = match (value_before, value_after) {
                (Some(had), Some(has)) => played.before.mistake(had, has),
                _ => None,
            };
            entries.push(entry(played, chooser, mistake));
            value_after = value_before;
        }
        entries.reverse();
        Self { first_number: game.moves.len() - entries.len() + 1, entries }
    }

    /// Each side's last move.
    pub fn last_two(&self) -> Markup {
        self.list_from(self.entries.len().saturating_sub(2))
    }

    pub fn card(&self) -> Markup {
        html! {
            section.card #history {
                h2 { "Moves so far" }
                (self.list_from(0))
            }
        }
    }

    fn list_from(&self, first: usize) -> Markup {
        html! {
            ol.history start=(self.first_number + first) {
                @for entry in &self.entries[first..] { li { (entry) } }
            }
        }
    }
}

fn entry<P: View>(played: &Played<P>, chooser: Chooser, mistake: Option<String>) -> Markup {
    let who = match chooser {
        Chooser::User => " (you)",
        Chooser::Engine => " (engine)",
        Chooser::Unrecorded => "",
    };
    html! {
        (played.narrate()) span.faint { (who) } "."
        @if let Some(mistake) = mistake { " " em.mistake { (mistake) } }
    }
}
