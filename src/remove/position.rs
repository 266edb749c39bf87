//! A field in mid-game.

use std::convert::Infallible;
use std::ops::Range;

use super::field::Field;
use super::value::{Outcome, Player};
use crate::{Analysis, Budget, MAX_POSITION_CELLS, Standing, TooLongToAnalyse};

/// Why a move cannot be played. Cells count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// There is no such cell. Holds the number of cells.
    #[error("the cells are numbered 1 to {0}")]
    NoSuchCell(usize),
    /// This cell holds one of the mover's own characters.
    #[error("cell {0} is your own, and a move deletes one of your opponent's")]
    OwnCharacter(usize),
    /// This cell lacks one of the mover's characters on one side.
    #[error("cell {0} needs one of your characters on each side of it")]
    NotEnclosed(usize),
}

/// A field and the player to move. A move is named by the cell that it deletes. See [`Analysis`];
/// a value takes linear time.
///
/// ```
/// use stripwise::remove::{Outcome, Position};
/// use stripwise::{Analysis, Budget};
///
/// let start = Position::new("oxoxox".parse()?)?;
/// let budget = Budget::new();
/// let moves = start.move_values(&mut (), &budget)?;
/// assert_eq!(moves, [(2, Outcome::Draw), (4, Outcome::Ciel(2))]);
/// assert_eq!(start.best_line(&mut (), &budget)?, [4, 3, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
        let first = memchr::memchr(self.mover.symbol(), &self.field.cells);
        let last = memchr::memrchr(self.mover.symbol(), &self.field.cells);
        match (first, last) {
            (Some(first), Some(last)) => first..last,
            _ => 0..0,
        }
    }
}

impl Analysis for Position {
    type Value = Outcome;
    type Solver = ();
    type Error = Infallible;
    type Illegal = IllegalMove;

    fn legal_moves(&self) -> Vec<usize> {
        let is_opponents = |&at: &usize| self.field.cells[at] != self.mover.symbol();
        self.enclosed().filter(is_opponents).map(|at| at + 1).collect()
    }

    /// From the left, but a player with a safe lead starts at their own end, as the proof does.
    fn preferred_moves(&self) -> Vec<usize> {
        let mut moves = self.legal_moves();
        if self.mover == Player::Toastman && self.field.assess(self.mover).is_safe_lead() {
            moves.reverse();
        }
        moves
    }

    fn play(&self, cell: usize) -> Result<Self, IllegalMove> {
        let cells = &self.field.cells;
        if !(1..=cells.len()).contains(&cell) {
            return Err(IllegalMove::NoSuchCell(cells.len()));
        }
        let at = cell - 1;
        if cells[at] == self.mover.symbol() {
            return Err(IllegalMove::OwnCharacter(cell));
        }
        if !self.enclosed().contains(&at) {
            return Err(IllegalMove::NotEnclosed(cell));
        }
        let field = Field { cells: [&cells[..at], &cells[at + 1..]].concat() };
        Ok(Self { field, mover: self.mover.opponent() })
    }

    fn value(&self, (): &mut (), _: &Budget) -> Result<Outcome, Infallible> {
        Ok(self.field.assess(self.mover).outcome)
    }

    /// The first of the preferred moves that keeps the value. If the very first does not, then those
    /// that do are the last ones, so halving finds it. "Best moves" in `docs/method-remove.md` says why.
    fn best_move(&self, (): &mut (), _: &Budget) -> Result<Option<usize>, Infallible> {
        let value = self.field.assess(self.mover).outcome;
        let keeps_value =
            |cell| self.play(cell).is_ok_and(|next| next.field.assess(next.mover).outcome == value);
        let moves = self.preferred_moves();
        let Some(&first) = moves.first() else { return Ok(None) };
        if keeps_value(first) {
            return Ok(Some(first));
        }
        let worse_moves = moves.partition_point(|&cell| !keeps_value(cell));
        Ok(Some(moves[worse_moves]))
    }

    fn standing(&self, value: Outcome) -> Standing {
        match value.winner() {
            Some((winner, _)) if winner == self.mover => Standing::Win,
            Some(_) => Standing::Loss,
            None => Standing::Even,
        }
    }
}
