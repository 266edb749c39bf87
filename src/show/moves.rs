//! Moves that have been played, and lists of them such as `4-3`.

use super::view::View;
use crate::read::number;

/// The longest list of moves that is taken.
const MOST_MOVES: usize = 5_000;

/// A legal move, with the position that it was made in.
pub struct Played<P> {
    pub before: P,
    pub cell: usize,
}

impl<P: View> Played<P> {
    /// Makes the move in `position`, which stays as it is if the move is illegal.
    pub fn on(position: &mut P, cell: usize) -> Result<Self, P::Illegal> {
        let after = position.play(cell)?;
        let before = std::mem::replace(position, after);
        Ok(Self { before, cell })
    }

    /// The cells after the move, with what it has changed picked out.
    pub fn looks(&self) -> Vec<P::Look> {
        self.before.looks(&[self.cell])
    }

    /// The move in words.
    pub fn narrate(&self) -> String {
        self.before.narrate(self.cell)
    }
}

/// Plays a list of moves up to its first bad one, and hands each to `record`. An error says what is
/// wrong with the bad move.
pub fn play_moves<P: View>(
    position: &mut P,
    list: &str,
    mut record: impl FnMut(Played<P>),
) -> Result<(), String> {
    let words = list.split(['-', ',', ' ']).filter(|word| !word.is_empty());
    for (move_number, word) in (1..).zip(words) {
        if move_number > MOST_MOVES {
            return Err(format!("a game may have up to {MOST_MOVES} moves"));
        }
        match play_word(position, word) {
            Ok(played) => record(played),
            Err(why) => return Err(format!("move {move_number} is not legal: {why}")),
        }
    }
    Ok(())
}

fn play_word<P: View>(position: &mut P, word: &str) -> Result<Played<P>, String> {
    let cell = number(0, "its cell", word).map_err(|fault| fault.message)?;
    // A number that is too large for this machine is past the last cell, as the largest one is.
    let cell = cell.min(usize::MAX as u64) as usize;
    Played::on(position, cell).map_err(|illegal| illegal.to_string())
}

/// Moves as [`play_moves`] reads them.
pub fn move_list(cells: &[usize]) -> String {
    let words: Vec<String> = cells.iter().map(usize::to_string).collect();
    words.join("-")
}
