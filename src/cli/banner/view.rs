//! A strip's words and shapes.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::banner::{Fit, Outcome, Partial, Position, SolveError, Solver, Threshold, Value};
use crate::{Analysis, Budget};
use serde_json::json;

use crate::cli::show::{Look, Span, View, cells, plural, spans_of};

/// A tie's reason says who would win with longer-lived banners. Up to this many cells that is cheap.
const CHEAP_CELLS: usize = 200;
/// How long it may take on a longer strip.
const ASIDE: Duration = Duration::from_millis(25);

fn covered(position: &Position, cell: usize) -> String {
    cells(cell..=cell + position.placement().width() as usize - 1)
}

/// What a move needs, after the word "no".
fn room(position: &Position) -> String {
    let empty = plural(position.placement().width(), "empty cell");
    if position.placement().fit() == Fit::Exact {
        format!("run of exactly {empty}")
    } else {
        format!("run of {empty}")
    }
}

/// Who would win from here if banners stayed up for longer.
fn longer_lived(position: &Position, solver: &mut Solver, budget: &Budget) -> String {
    let time = if position.blocked().len() <= CHEAP_CELLS { Duration::MAX } else { ASIDE };
    match position.threshold(solver, &budget.clone().timeout(time)) {
        Ok(Some(Threshold { winner, moves })) => format!(" {winner} would win from X = {moves} on."),
        Err(SolveError::Unfinished(Partial { winner: Some(winner), at_most, .. })) => {
            format!(" {winner} would win if X were large enough, at the latest from X = {at_most} on.")
        }
        _ => String::new(),
    }
}

impl View for Position {
    const PLAYERS: [&str; 2] = ["Tina", "Samuel"];
    const TEXT_LEGEND: &str = ". is empty, # is blocked, Tt is Tina's banner, Ss is Samuel's";
    const PICTURE_LEGEND: &str =
        "T is Tina's banner and S Samuel's; its number and bar show the turns it has left.";
    const MOVE: &str = "the number of your banner's leftmost cell";
    const MEASURE: &str = "the number is the game's last move, and a banner starts at its mark";
    const KEEPS_ITS_CELLS: bool = true;

    fn side(&self) -> usize {
        self.mover() as usize
    }

    fn spans(&self, last: Option<usize>) -> Vec<Span> {
        let mut spans =
            spans_of(self.blocked().map(|blocked| if blocked { Look::Blocked } else { Look::Empty }));
        spans.extend(self.banners().map(|banner| {
            let (side, life) = (banner.owner as usize, banner.turns_left.zip(self.lifetime().get()));
            let look =
                Look::Banner { side, initial: ['T', 'S'][side], life, is_new: last == Some(banner.cell) };
            Span { start: banner.cell - 1, cells: self.placement().width() as usize, look }
        }));
        spans
    }

    fn outcome(value: Value) -> String {
        value.outcome.to_string()
    }

    fn measure(value: Value) -> Option<usize> {
        value.last_move
    }

    fn verdict(value: Value) -> String {
        match (value.outcome, value.last_move) {
            (Outcome::Tie, _) => "Tie".into(),
            (winner, Some(last)) => format!("{winner} wins on move {last}"),
            (winner, None) => format!("{winner} wins"),
        }
    }

    fn details(value: Value) -> serde_json::Value {
        json!({ "last_move": value.last_move })
    }

    fn reason(&self, value: Value, solver: &mut Solver, budget: &Budget) -> String {
        if self.legal_moves().is_empty() || self.endless_move().is_some() {
            return self.ending();
        }
        let Outcome::Win(winner) = value.outcome else {
            let vanishes = self.lifetime().get().unwrap_or_default() + 1;
            return format!(
                "Play never ends: neither side can force a win before the first banner vanishes after move {vanishes}, \
                 and from then on the mover can always refill the place just freed.{}",
                longer_lived(self, solver, budget)
            );
        };
        let when = value.last_move.map_or("in the end".into(), |last| format!("after move {last}"));
        let banners = match self.lifetime().get() {
            Some(turns) => format!(
                "The first banner is up until move {} has been made, so none vanishes in time.",
                turns + 1
            ),
            None => "No banner ever vanishes.".into(),
        };
        format!(
            "{winner} can play so that {when} there is no {} left for {}. {banners}",
            room(self),
            winner.opponent()
        )
    }

    fn group(moves: RangeInclusive<usize>) -> String {
        format!("start at {}", cells(moves).replace("cells", "any of"))
    }

    fn narrate(&self, cell: usize) -> String {
        let mut words = format!("{} covers {}", self.mover(), covered(self, cell));
        if let Some(oldest) = self.banners().next().filter(|oldest| oldest.turns_left == Some(1)) {
            words += &format!("; {}'s banner on {} vanishes", oldest.owner, covered(self, oldest.cell));
        }
        words
    }

    fn ending(&self) -> String {
        if self.endless_move().is_some() {
            "Each move now frees a place for the next, so play repeats for ever: a tie.".into()
        } else if self.moves_made() == 0 {
            format!("There is no {}, so Tina has no first move. That is a tie, whatever X is.", room(self))
        } else {
            format!("There is no {} for {}, so {} wins.", room(self), self.mover(), self.mover().opponent())
        }
    }
}
