//! A field in mid-game.

use std::convert::Infallible;
use std::ops::Range;

use super::{Field, Outcome, Player};
use crate::{Analysis, Budget, IllegalMove, MAX_POSITION_CELLS, Standing, TooLongToAnalyse};

/// A field and the player to move. See [`Analysis`]; a value takes linear time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    field: Field,
    mover: Player,
}

impl Position {
    /// The start of a game, with Ciel to move.
    pub fn new(field: Field) -> Result<Self, TooLongToAnalyse> {
        if field.cells.len() > MAX_POSITION_CELLS {
            return Err(TooLongToAnalyse);
        }
        Ok(Self { field, mover: Player::Ciel })
    }

    /// The characters that are left.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The indices from the mover's first character to their last.
    fn enclosed(&self) -> Range<usize> {
        let (cells, own) = (&self.field.cells, self.mover.symbol());
        memchr::memchr(own, cells).unwrap_or(0)..memchr::memrchr(own, cells).unwrap_or(0)
    }
}

impl Analysis for Position {
    type Value = Outcome;
    type Solver = ();
    type Error = Infallible;

    fn legal_moves(&self) -> Vec<usize> {
        let theirs = |&at: &usize| self.field.cells[at] != self.mover.symbol();
        self.enclosed().filter(theirs).map(|at| at + 1).collect()
    }

    fn play(&self, cell: usize) -> Result<Self, IllegalMove> {
        let (cells, at) = (&self.field.cells, cell.wrapping_sub(1));
        match cells.get(at) {
            None => Err(IllegalMove::NoSuchCell(cells.len())),
            Some(&symbol) if symbol == self.mover.symbol() => Err(IllegalMove::OwnCharacter(cell)),
            Some(_) if !self.enclosed().contains(&at) => Err(IllegalMove::NotEnclosed(cell)),
            Some(_) => {
                let field = Field { cells: [&cells[..at], &cells[cell..]].concat() };
                Ok(Self { field, mover: self.mover.opponent() })
            }
        }
    }

    fn value(&self, (): &mut (), _: &Budget) -> Result<Outcome, Infallible> {
        Ok(self.field.outcome_with(self.mover))
    }

    fn standing(&self, value: Outcome) -> Standing {
        match value.winner() {
            Some((winner, _)) if winner == self.mover => Standing::Win,
            Some(_) => Standing::Loss,
            None => Standing::Even,
        }
    }
}
