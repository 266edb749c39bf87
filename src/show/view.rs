//! What a game supplies in order to be shown: its words and its shapes.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::error::Error;
use super::words::cells;
use crate::read::number;
use crate::{Analysis, Budget, Standing};

/// The longest list of moves that is taken.
const MOST_MOVES: usize = 5_000;

/// A game's words and shapes. Every sentence is about the position that it is asked of.
pub trait View: Analysis<Value: Serialize + Debug, Error: Into<Error>> {
    /// The first player and the second.
    const PLAYERS: [&str; 2];
    /// What the symbols of a text drawing mean.
    const TEXT_LEGEND: &str;
    /// What the shapes of a picture mean.
    const PICTURE_LEGEND: &str;
    /// The number that names a move.
    const MOVE: &str;
    /// What [`measure`](Self::measure) means.
    const MEASURE: &str;

    /// The player to move, as an index into [`PLAYERS`](Self::PLAYERS).
    fn side(&self) -> usize;

    /// How many moves the game's words take to have been made.
    fn made(&self) -> usize {
        0
    }

    /// How many cells a move acts on, from the one that names it.
    fn reach(&self) -> usize {
        1
    }

    /// The cells after these legal moves, with what the moves have changed picked out.
    fn looks(&self, moves: &[usize]) -> Vec<Look>;

    /// A value as the contest would print it.
    fn outcome(value: Self::Value) -> String;

    /// The number that goes with a win.
    fn measure(value: Self::Value) -> Option<usize>;

    /// A value in words.
    fn verdict(value: Self::Value) -> String;

    /// Why the position has its value, in a sentence or two.
    fn reason(&self, value: Self::Value) -> String;

    /// A sentence to follow the reason, if there is one, which may take more work.
    fn aside(&self, _: Self::Value, _: &mut Self::Solver, _: &Budget) -> Result<Option<String>, Self::Error> {
        Ok(None)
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

    /// How a game ends that has reached this position and is over or endless.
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

/// Plays moves such as `4-3` up to the first bad one. `each` gets a move's position and its cell.
pub fn play_moves<P: View>(
    position: &mut P,
    text: &str,
    mut each: impl FnMut(P, usize),
) -> Result<(), String> {
    for (made, word) in text.split(['-', ',', ' ']).filter(|word| !word.is_empty()).enumerate() {
        if made == MOST_MOVES {
            return Err(format!("a game may have up to {MOST_MOVES} moves"));
        }
        let illegal = |why: String| format!("move {} is not legal: {why}", made + 1);
        let cell = number(0, "its cell", word)
            .map_err(|fault| illegal(fault.message))?
            .try_into()
            .unwrap_or(usize::MAX);
        let next = position.play(cell).map_err(|why| illegal(why.to_string()))?;
        each(std::mem::replace(position, next), cell);
    }
    Ok(())
}

/// How a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// A ring, in the first player's colour.
    Ring,
    /// A cross, in the second player's.
    Cross,
    /// Dashed, where a cell has been taken out. It has no number.
    Gone,
    /// Nothing.
    Plain,
    /// Dashed, where a bar has been taken off.
    Cleared,
    /// Shaded.
    Hatched,
    /// Part of a bar that lies over neighbouring cells.
    Bar {
        /// The bar's first cell, counted from 1.
        start: usize,
        /// Whose colour it has.
        side: usize,
        /// The letter on it.
        initial: char,
        /// How much of its life is left, out of how much.
        gauge: Option<(u64, u64)>,
        /// Whether it is picked out.
        is_new: bool,
    },
}

/// Each stretch of equal looks, as the number of cells before it, its length and its look.
pub fn stretches(looks: &[Look]) -> impl Iterator<Item = (usize, usize, Look)> {
    looks
        .chunk_by(Look::eq)
        .scan(0, |start, same| Some((std::mem::replace(start, *start + same.len()), same.len(), same[0])))
}
