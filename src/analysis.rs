//! The tablebase view of a game: the value of a position, of each move, and a best line.

use crate::Budget;

/// The most cells that a position under analysis may have.
pub const MAX_POSITION_CELLS: usize = 2_000;

/// A field or strip of more than [`MAX_POSITION_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("more than {MAX_POSITION_CELLS} cells are too many to draw and analyse move by move; use `solve`")]
pub struct TooLongToAnalyse;

/// A value as the player to move sees it, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The mover wins.
    Win,
    /// A draw or a tie.
    Even,
    /// The opponent wins.
    Loss,
}

/// Why a move cannot be played. Cells count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// There is no such cell. Holds the number of cells.
    #[error("the cells are numbered 1 to {0}")]
    NoSuchCell(usize),
    /// RemoveGame: this cell holds one of the mover's own characters.
    #[error("cell {0} is your own, and a move deletes one of your opponent's")]
    OwnCharacter(usize),
    /// RemoveGame: this cell lacks one of the mover's characters on one side.
    #[error("cell {0} needs one of your characters on each side of it")]
    NotEnclosed(usize),
    /// Banner game: the banner would stick out of the strip.
    #[error("the banner would run past the end of the strip")]
    PastTheEnd,
    /// Banner game: the banner would lie on this blocked cell.
    #[error("cell {0} is blocked")]
    Blocked(usize),
    /// Banner game: the banner would overlap another on this cell.
    #[error("cell {0} is under a banner")]
    Covered(usize),
    /// Banner game with exact fit: the run is longer than the banner.
    #[error("with exact fit, a banner must fill a whole run of empty cells")]
    NotExact,
}

/// A position that can be valued and played on. A move is named by a cell of the position that it
/// is played in, counted from 1: the character deleted, or a banner's leftmost cell.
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
pub trait Analysis: Clone {
    /// The result of the whole game under best play from here.
    type Value: Copy + PartialEq;
    /// Tables that make later questions cheaper.
    type Solver: Default;
    /// Why a value could not be found.
    type Error: std::error::Error;

    /// The legal moves, in increasing order. There are none once the game is over.
    fn legal_moves(&self) -> Vec<usize>;

    /// The position after a move.
    fn play(&self, cell: usize) -> Result<Self, IllegalMove>;

    /// The result under best play.
    fn value(&self, solver: &mut Self::Solver, budget: &Budget) -> Result<Self::Value, Self::Error>;

    /// What `value` means for the player to move here.
    fn standing(&self, value: Self::Value) -> Standing;

    /// Whether a move that leads to `after` is a best move in a position worth `before`.
    fn keeps(before: Self::Value, after: Self::Value) -> bool {
        before == after
    }

    /// If the game can no longer end, a move that is sure to keep it going.
    fn endless_move(&self) -> Option<usize> {
        None
    }

    /// If the game can go on for ever, after how many more moves an endless best line is back at
    /// an earlier position with the same player to move.
    fn repeats_within(&self) -> Option<usize> {
        None
    }

    /// Every legal move with the value that it leads to. Costs one [`value`](Self::value) a move.
    fn move_values(
        &self,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Vec<(usize, Self::Value)>, Self::Error> {
        successors(self).map(|(cell, next)| Ok((cell, next.value(solver, budget)?))).collect()
    }

    /// The leftmost best move, or the [`endless_move`](Self::endless_move) if there is one.
    fn best_move(&self, solver: &mut Self::Solver, budget: &Budget) -> Result<Option<usize>, Self::Error> {
        if let Some(cell) = self.endless_move() {
            return Ok(Some(cell));
        }
        let value = self.value(solver, budget)?;
        for (cell, next) in successors(self) {
            if Self::keeps(value, next.value(solver, budget)?) {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// The [`best_move`](Self::best_move) of each side in turn, until the game ends or repeats.
    fn best_line(&self, solver: &mut Self::Solver, budget: &Budget) -> Result<Vec<usize>, Self::Error> {
        let (mut position, mut line) = (self.clone(), Vec::new());
        while Some(line.len()) != self.repeats_within()
            && let Some(cell) = position.best_move(solver, budget)?
            && let Ok(next) = position.play(cell)
        {
            line.push(cell);
            position = next;
        }
        Ok(line)
    }
}

fn successors<P: Analysis>(position: &P) -> impl Iterator<Item = (usize, P)> {
    let moves = position.legal_moves().into_iter();
    moves.filter_map(|cell| Some((cell, position.play(cell).ok()?)))
}
