//! The tablebase view of a game: the value of a position, of each move, and a best line.

use crate::Budget;

/// The most cells that a position under analysis may have.
pub const MAX_POSITION_CELLS: usize = 2_000;

/// A field or strip of more than [`MAX_POSITION_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("more than {MAX_POSITION_CELLS} cells are too many to draw and analyse move by move")]
pub struct TooLongToAnalyse;

/// A value as the player to move sees it, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    /// The mover wins.
    Win,
    /// A draw or a tie.
    Even,
    /// The opponent wins.
    Loss,
}

/// A position that can be valued and played on. A move is named by a cell of the position that it
/// is played in, counted from 1.
pub trait Analysis: Clone {
    /// The result of the whole game under best play from here.
    type Value: Copy + PartialEq;
    /// Tables that make later questions cheaper.
    type Solver: Default;
    /// Why a value could not be found.
    type Error: std::error::Error;
    /// Why a move cannot be played.
    type Illegal: std::error::Error;

    /// The legal moves, in increasing order. There are none once the game is over.
    fn legal_moves(&self) -> Vec<usize>;

    /// The legal moves in the order in which a tie between best moves is broken.
    fn preferred_moves(&self) -> Vec<usize> {
        self.legal_moves()
    }

    /// The position after a move.
    fn play(&self, cell: usize) -> Result<Self, Self::Illegal>;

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
        successors(self, self.legal_moves())
            .map(|(cell, next)| Ok((cell, next.value(solver, budget)?)))
            .collect()
    }

    /// The first best move of the [`preferred_moves`](Self::preferred_moves), or
    /// the [`endless_move`](Self::endless_move) if there is one.
    fn best_move(&self, solver: &mut Self::Solver, budget: &Budget) -> Result<Option<usize>, Self::Error> {
        if let Some(cell) = self.endless_move() {
            return Ok(Some(cell));
        }
        let value = self.value(solver, budget)?;
        for (cell, next) in successors(self, self.preferred_moves()) {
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

fn successors<P: Analysis>(position: &P, moves: Vec<usize>) -> impl Iterator<Item = (usize, P)> {
    moves.into_iter().filter_map(|cell| Some((cell, position.play(cell).ok()?)))
}
