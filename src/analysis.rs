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

/// A position that can be valued and played on, by two players who move in turn. A move is named by
/// a cell of the position that it is played in, counted from 1.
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

    /// The most moves that a [`best_line`](Self::best_line) from here may have. A game that can go on
    /// for ever needs such a limit.
    fn line_limit(&self) -> Option<usize> {
        None
    }

    /// Every legal move with the value that it leads to. Costs one [`value`](Self::value) a move.
    fn move_values(
        &self,
        solver: &mut Self::Solver,
        budget: &Budget,
    ) -> Result<Vec<(usize, Self::Value)>, Self::Error> {
        let mut values = Vec::new();
        for (cell, next) in successors(self, self.legal_moves()) {
            values.push((cell, next.value(solver, budget)?));
        }
        Ok(values)
    }

    /// A best move, or `None` once the game is over. Unless the game has a rule of its own, it is
    /// the first of the [`preferred_moves`](Self::preferred_moves) that keeps the value.
    fn best_move(&self, solver: &mut Self::Solver, budget: &Budget) -> Result<Option<usize>, Self::Error> {
        first_best_move(self, solver, budget)
    }

    /// The [`best_move`](Self::best_move) of each side in turn, until the game ends or the line has
    /// reached its [limit](Self::line_limit).
    fn best_line(&self, solver: &mut Self::Solver, budget: &Budget) -> Result<Vec<usize>, Self::Error> {
        let mut line = Vec::new();
        complete_best_line(self, &mut line, solver, budget)?;
        Ok(line)
    }
}

/// The first of the preferred moves that keeps the position's value.
pub(crate) fn first_best_move<P: Analysis>(
    position: &P,
    solver: &mut P::Solver,
    budget: &Budget,
) -> Result<Option<usize>, P::Error> {
    let value = position.value(solver, budget)?;
    for (cell, next) in successors(position, position.preferred_moves()) {
        if P::keeps(value, next.value(solver, budget)?) {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

/// Adds best moves to `line`, which holds legal moves from `start`, until it is a whole best line.
/// After an error, `line` still has the moves that were found.
pub(crate) fn complete_best_line<P: Analysis>(
    start: &P,
    line: &mut Vec<usize>,
    solver: &mut P::Solver,
    budget: &Budget,
) -> Result<(), P::Error> {
    let mut position = after_moves(start, line.iter().copied());
    let limit = start.line_limit();
    while limit.is_none_or(|limit| line.len() < limit) {
        let Some(cell) = position.best_move(solver, budget)? else { break };
        let Ok(next) = position.play(cell) else { break };
        line.push(cell);
        position = next;
    }
    Ok(())
}

/// The position after these moves, one after the other. An illegal one is passed over.
pub(crate) fn after_moves<P: Analysis>(start: &P, moves: impl IntoIterator<Item = usize>) -> P {
    let mut position = start.clone();
    for cell in moves {
        if let Ok(next) = position.play(cell) {
            position = next;
        }
    }
    position
}

/// Each of these legal moves, with the position that it leads to.
pub(crate) fn successors<P: Analysis>(position: &P, moves: Vec<usize>) -> impl Iterator<Item = (usize, P)> {
    moves.into_iter().filter_map(|cell| Some((cell, position.play(cell).ok()?)))
}
