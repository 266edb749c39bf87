//! What a game supplies in order to be shown: its words and its shapes.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::error::Error;
use super::look::Look;
use super::words::cells;
use crate::{Analysis, Budget, Standing};

/// A game's words and shapes. Every sentence is about the position that it is asked of.
pub trait View: Analysis<Value: Serialize + Debug, Error: Into<Error>> {
    /// How one of the game's cells is drawn.
    type Look: Look;

    /// The first player and the second.
    const PLAYERS: [&str; 2];
    /// What the symbols of a text drawing mean.
    const TEXT_LEGEND: &str;
    /// What the shapes of a picture mean.
    const PICTURE_LEGEND: &str;
    /// What the shapes on a page mean.
    const PAGE_LEGEND: &str = Self::PICTURE_LEGEND;
    /// What to type for a move, such as `the number of a cell to delete`.
    const MOVE: &str;
    /// What [`measure`](Self::measure) means.
    const MEASURE: &str;

    /// The player to move, as an index into [`PLAYERS`](Self::PLAYERS).
    fn side(&self) -> usize;

    /// The number that the coming move has in a list of moves.
    fn move_number(&self) -> usize;

    /// Whether there is nothing left to play for.
    fn is_over(&self) -> bool {
        self.legal_moves().is_empty()
    }

    /// The cells after these legal moves, with what the moves have changed picked out.
    fn looks(&self, moves: &[usize]) -> Vec<Self::Look>;

    /// A value as the contest would print it.
    fn outcome(value: Self::Value) -> String;

    /// The number that tells a better win from a worse one.
    fn measure(value: Self::Value) -> Option<usize>;

    /// A value in words.
    fn verdict(value: Self::Value) -> String;

    /// Why the position has its value, in a sentence or two.
    fn reason(&self, value: Self::Value) -> String;

    /// The [`reason`](Self::reason), followed by whatever else the solver can add to it.
    fn full_reason(
        &self,
        value: Self::Value,
        _solver: &mut Self::Solver,
        _budget: &Budget,
    ) -> Result<String, Self::Error> {
        Ok(self.reason(value))
    }

    /// What someone who has read the contest's statement should know about this position.
    fn note(&self) -> Option<String> {
        None
    }

    /// Neighbouring moves, such as `cells 2-5`.
    fn group(moves: RangeInclusive<usize>) -> String {
        cells(moves)
    }

    /// A legal move in words.
    fn narrate(&self, cell: usize) -> String;

    /// How the game has ended, for a position in which it [is over](Self::is_over).
    fn ending(&self) -> String;

    /// The name of the player to move.
    fn mover_name(&self) -> &'static str {
        Self::PLAYERS[self.side()]
    }

    /// If a move from here turns the value `had` into a worse one, `has`, a sentence that says so.
    fn mistake(&self, had: Self::Value, has: Self::Value) -> Option<String> {
        let harm = match (self.standing(had), self.standing(has)) {
            (before, after) if before == after && Self::keeps(had, has) => return None,
            (before, after) if before == after => "is not the best move",
            (Standing::Win, _) => "throws away the win",
            _ => "loses a game that could have been held",
        };
        Some(format!("That {harm}. Before: {}. After: {}.", Self::verdict(had), Self::verdict(has)))
    }
}
