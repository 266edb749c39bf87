//! A banner game in mid-play, with banners that age and vanish.

use std::collections::VecDeque;
use std::iter::{once, repeat_n};

use super::solver::measure;
use super::{Fit, Lifetime, Outcome, Placement, Player, SolveError, Solver, Strip, Threshold};
use crate::{Analysis, Budget, MAX_POSITION_CELLS, Standing, TooLongToAnalyse};

/// A win comes with its length if the strip has at most this many empty cells,
const TIMED_CELLS: u64 = 200;
/// or room for at most this many banners. Longer games take too long to time move by move.
const TIMED_MOVES: u128 = 50;

/// Why a move cannot be played. Cells count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// There is no such cell. Holds the number of cells.
    #[error("the cells are numbered 1 to {0}")]
    NoSuchCell(usize),
    /// The banner would stick out of the strip.
    #[error("the banner would run past the end of the strip")]
    PastTheEnd,
    /// The banner would lie on this blocked cell.
    #[error("cell {0} is blocked")]
    Blocked(usize),
    /// The banner would overlap another on this cell.
    #[error("cell {0} is under a banner")]
    Covered(usize),
    /// With exact fit, the run is longer than the banner.
    #[error("with exact fit, a banner must fill a whole run of empty cells")]
    NotExact,
}

/// A banner that is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Banner {
    /// Its leftmost cell, counted from 1.
    pub cell: usize,
    /// Who placed it.
    pub owner: Player,
    /// For how many more turns it stays up, the coming one included. `None` if it is permanent.
    pub turns_left: Option<u64>,
}

/// The result of a game under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// Who wins.
    pub outcome: Outcome,
    /// The number of the game's last move, if the winner hurries and the loser stalls. It is `None`
    /// for a tie, and while there are more than 200 empty cells and room for more than 50 banners.
    pub last_move: Option<usize>,
}

/// A strip and the moves made on it. A move is named by its banner's leftmost cell.
/// See [`Analysis`]; a value costs one [`Solver`] question or two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    placement: Placement,
    lifetime: Lifetime,
    cells: Vec<Cell>,
    /// The leftmost cells of the banners that are up, oldest first.
    up: VecDeque<usize>,
    /// Where the banner was that vanished last.
    vanished: Option<usize>,
    moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Cell {
    Empty,
    Blocked,
    Covered,
}

impl Position {
    /// The start of a game, with Tina to move.
    pub fn new(strip: &Strip, placement: Placement, lifetime: Lifetime) -> Result<Self, TooLongToAnalyse> {
        if strip.cells() > MAX_POSITION_CELLS as u128 {
            return Err(TooLongToAnalyse);
        }
        let mut cells: Vec<Cell> = strip
            .gaps()
            .flat_map(|gap| repeat_n(Cell::Empty, gap as usize).chain(once(Cell::Blocked)))
            .collect();
        cells.pop();
        Ok(Self { placement, lifetime, cells, up: VecDeque::new(), vanished: None, moves: 0 })
    }

    /// The width and the fit.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// X.
    pub fn lifetime(&self) -> Lifetime {
        self.lifetime
    }

    /// For each cell, whether it is blocked.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = bool> {
        self.cells.iter().map(|&cell| cell == Cell::Blocked)
    }

    /// The banners that are up, oldest first.
    pub fn banners(&self) -> impl Iterator<Item = Banner> {
        (self.moves - self.up.len() + 1..).zip(&self.up).map(|(placed, &cell)| Banner {
            cell,
            owner: Player::of_move(placed as u128),
            turns_left: self.lifetime.get().map(|turns| turns - (self.moves - placed) as u64),
        })
    }

    /// How many moves have been made.
    pub fn moves_made(&self) -> usize {
        self.moves
    }

    /// The player to move.
    pub fn mover(&self) -> Player {
        Player::of_move(self.moves as u128 + 1)
    }

    /// Who would win, and on which move, if no banner vanished from now on. `None` if there is no
    /// first move.
    pub fn threshold(&self, solver: &mut Solver, budget: &Budget) -> Result<Option<Threshold>, SolveError> {
        let rest = solver
            .threshold(&self.strip(), self.placement, budget)
            .map_err(|error| self.since_start(error))?;
        Ok(Threshold::of(self.moves as u128 + rest.map_or(0, |rest| rest.moves)))
    }

    /// Whether the game is short enough for its length to be worked out.
    pub(super) fn is_timed(&self) -> bool {
        let strip = self.strip();
        measure(&strip, self.placement).0.high <= TIMED_MOVES || strip.runs().sum::<u64>() <= TIMED_CELLS
    }

    /// Who would win if no banner vanished from now on, and by which move at the latest.
    #[cfg(feature = "show")]
    pub(super) fn eventual_win(
        &self,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<(Player, u128), SolveError> {
        let strip = self.strip();
        let nim =
            solver.nim_value(&strip, self.placement, budget).map_err(|error| self.since_start(error))?;
        let winner = if nim == 0 { self.mover().opponent() } else { self.mover() };
        let last = self.moves as u128 + measure(&strip, self.placement).0.high;
        Ok((winner, last - u128::from(Player::of_move(last) != winner)))
    }

    /// The solver takes whoever is to move for Tina.
    fn seated(&self, player: Player) -> Player {
        if self.mover() == Player::Tina { player } else { player.opponent() }
    }

    /// The solver counts moves from this position.
    fn since_start(&self, mut error: SolveError) -> SolveError {
        if let SolveError::Unfinished(known) = &mut error {
            known.winner = known.winner.map(|winner| self.seated(winner));
            known.at_least += self.moves as u128;
            known.at_most += self.moves as u128;
        }
        error
    }

    /// The strip as it is now, with the banners as blocked cells.
    fn strip(&self) -> Strip {
        Strip::of_gaps(self.gaps().map(|gap| gap as u64).collect())
    }

    fn gaps(&self) -> impl Iterator<Item = usize> {
        self.cells.split(|&cell| cell != Cell::Empty).map(<[Cell]>::len)
    }

    /// N, or more than the strip has.
    fn width(&self) -> usize {
        self.placement.width().min(self.cells.len() as u64 + 1) as usize
    }
}

impl Analysis for Position {
    type Value = Value;
    type Solver = Solver;
    type Error = SolveError;
    type Illegal = IllegalMove;

    fn legal_moves(&self) -> Vec<usize> {
        let (mut moves, mut start) = (Vec::new(), 1);
        for gap in self.gaps() {
            if self.placement.moves_in(gap as u64).1 > 0 {
                moves.extend(start..=start + gap - self.width());
            }
            start += gap + 1;
        }
        moves
    }

    fn play(&self, cell: usize) -> Result<Self, IllegalMove> {
        if !(1..=self.cells.len()).contains(&cell) {
            return Err(IllegalMove::NoSuchCell(self.cells.len()));
        }
        let under = |cell: usize| cell - 1..cell - 1 + self.width();
        for at in under(cell) {
            match self.cells.get(at) {
                None => return Err(IllegalMove::PastTheEnd),
                Some(Cell::Blocked) => return Err(IllegalMove::Blocked(at + 1)),
                Some(Cell::Covered) => return Err(IllegalMove::Covered(at + 1)),
                Some(Cell::Empty) => {}
            }
        }
        let neighbours = [cell.wrapping_sub(2), under(cell).end].map(|at| self.cells.get(at));
        if self.placement.fit() == Fit::Exact && neighbours.contains(&Some(&Cell::Empty)) {
            return Err(IllegalMove::NotExact);
        }
        let mut next = Self { moves: self.moves + 1, ..self.clone() };
        next.cells[under(cell)].fill(Cell::Covered);
        next.up.push_back(cell);
        if next.up.len() as u128 > self.lifetime.horizon()
            && let Some(oldest) = next.up.pop_front()
        {
            next.cells[under(oldest)].fill(Cell::Empty);
            next.vanished = Some(oldest);
        }
        Ok(next)
    }

    fn value(&self, solver: &mut Solver, budget: &Budget) -> Result<Value, SolveError> {
        const TIE: Value = Value { outcome: Outcome::Tie, last_move: None };
        if self.vanished.is_some() {
            return Ok(TIE);
        }
        let (strip, made) = (self.strip(), self.moves as u128);
        if measure(&strip, self.placement).0.high > 0 {
            let winner = solver.winner_within(&strip, self.placement, self.lifetime.horizon() - made, budget);
            let Some(winner) = winner.map_err(|error| self.since_start(error))? else { return Ok(TIE) };
            if !self.is_timed() {
                return Ok(Value { outcome: Outcome::Win(self.seated(winner)), last_move: None });
            }
        }
        let timed = |Threshold { winner, moves }| Value {
            outcome: Outcome::Win(winner),
            last_move: Some(moves as usize),
        };
        Ok(self.threshold(solver, budget)?.map_or(TIE, timed))
    }

    fn standing(&self, value: Value) -> Standing {
        match value.outcome {
            Outcome::Win(winner) if winner == self.mover() => Standing::Win,
            Outcome::Win(_) => Standing::Loss,
            Outcome::Tie => Standing::Even,
        }
    }

    fn keeps(before: Value, after: Value) -> bool {
        before.outcome == after.outcome && (before.last_move.is_none() || before.last_move == after.last_move)
    }

    fn endless_move(&self) -> Option<usize> {
        self.vanished
    }

    /// From move X on, X banners are up, and refilling makes them repeat every X + 1 moves.
    fn repeats_within(&self) -> Option<usize> {
        let turns = usize::try_from(self.lifetime.get()?).ok().filter(|&turns| turns < self.cells.len())?;
        Some(turns.saturating_sub(self.moves) + (turns + 1) * (2 - turns % 2))
    }
}
