//! A banner game in mid-play, with banners that age and vanish.

use std::collections::VecDeque;
use std::iter::repeat_n;
use std::ops::Range;

use super::solver::{measure, unfinished};
use super::{Fit, Lifetime, Outcome, Placement, Player, SolveError, Solver, Strip, Threshold};
use crate::analysis::first_best_move;
use crate::{Analysis, Budget, MAX_POSITION_CELLS, Standing, TooLongToAnalyse};

/// The length of a game is worked out if the strip has at most this many empty cells.
const SHORT_GAME_CELLS: u64 = 200;
/// It is also worked out if there is room for at most this many banners. For longer games, doing so
/// after every move would take too long.
const SHORT_GAME_MOVES: u128 = 50;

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

impl Value {
    const TIE: Self = Self { outcome: Outcome::Tie, last_move: None };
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
        let mut cells = Vec::new();
        for gap in strip.gaps() {
            cells.extend(repeat_n(Cell::Empty, gap as usize));
            cells.push(Cell::Blocked);
        }
        // Blocked cells stand between the gaps, so there is none after the last.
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
        // They were placed by the latest moves, one each.
        let move_numbers = self.moves - self.up.len() + 1..;
        move_numbers.zip(&self.up).map(|(placed_on, &cell)| {
            let age = (self.moves - placed_on) as u64;
            let turns_left = self.lifetime.get().map(|turns| turns - age);
            Banner { cell, owner: Player::of_move(placed_on as u128), turns_left }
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

    /// Once a banner has vanished, the move that refills the place last freed. It is always legal,
    /// so the game can no longer end.
    pub fn endless_move(&self) -> Option<usize> {
        self.vanished
    }

    /// After how many more moves a best line that never ends is back at an earlier position, with
    /// the same player to move. `None` if the strip is full before any banner can vanish.
    pub fn repeats_within(&self) -> Option<usize> {
        let turns = usize::try_from(self.lifetime.get()?).ok()?;
        if turns >= self.cells.len() {
            return None;
        }
        // From move X on, X banners are up, and refilling makes them repeat every X + 1 moves. If
        // that number is odd, it takes twice as long for the same player to be on the move.
        let lead_in = turns.saturating_sub(self.moves);
        let period = if turns % 2 == 1 { turns + 1 } else { 2 * (turns + 1) };
        Some(lead_in + period)
    }

    /// Who would win, and on which move, if no banner vanished from now on. `None` if there is no
    /// first move.
    pub fn threshold(&self, solver: &mut Solver, budget: &Budget) -> Result<Option<Threshold>, SolveError> {
        let rest = solver.threshold(&self.strip(), self.placement, budget);
        let rest = rest.map_err(|error| self.since_start(error))?;
        let moves_left = rest.map_or(0, |rest| rest.moves);
        Ok(Threshold::of(self.moves as u128 + moves_left))
    }

    /// Whether the game is short enough for its length to be worked out.
    pub(super) fn is_short(&self) -> bool {
        let strip = self.strip();
        self.room(&strip) <= SHORT_GAME_MOVES || strip.runs().sum::<u64>() <= SHORT_GAME_CELLS
    }

    /// Who would win if no banner vanished from now on, and a move by which they would have won. It
    /// needs no search, unlike the exact [`threshold`](Self::threshold).
    #[cfg(feature = "show")]
    pub(super) fn latest_threshold(
        &self,
        solver: &mut Solver,
        budget: &Budget,
    ) -> Result<Threshold, SolveError> {
        let strip = self.strip();
        let nim_value = solver.nim_value(&strip, self.placement, budget);
        let nim_value = nim_value.map_err(|error| self.since_start(error))?;
        let winner = if nim_value == 0 { self.mover().opponent() } else { self.mover() };
        // The winner makes the last move.
        let longest = self.moves as u128 + self.room(&strip);
        let moves = if Player::of_move(longest) == winner { longest } else { longest - 1 };
        Ok(Threshold { winner, moves })
    }

    /// The player whom the solver means. It calls whoever is to move Tina.
    fn actual_player(&self, solvers_name: Player) -> Player {
        if self.mover() == Player::Tina { solvers_name } else { solvers_name.opponent() }
    }

    /// Restates a solver's error for the whole game. The solver counts moves from this position.
    fn since_start(&self, mut error: SolveError) -> SolveError {
        if let SolveError::Unfinished(known) = &mut error {
            known.winner = known.winner.map(|winner| self.actual_player(winner));
            known.at_least += self.moves as u128;
            known.at_most += self.moves as u128;
        }
        error
    }

    /// The strip as it is now, with the banners as blocked cells.
    fn strip(&self) -> Strip {
        Strip::of_gaps(self.gaps().map(|gap| gap as u64).collect())
    }

    /// The numbers of empty cells between those that are not empty, zeros included.
    fn gaps(&self) -> impl Iterator<Item = usize> {
        self.cells.split(|&cell| cell != Cell::Empty).map(<[Cell]>::len)
    }

    /// The most banners that fit on `strip` at once.
    fn room(&self, strip: &Strip) -> u128 {
        measure(strip.runs(), self.placement).span.high
    }

    /// N as a `usize`. Every N that is too wide for the strip is cut to one cell more than it has.
    pub(super) fn width(&self) -> usize {
        self.placement.width().min(self.cells.len() as u64 + 1) as usize
    }

    /// The indices under a banner whose leftmost cell is `cell`, counted from 1.
    pub(super) fn under(&self, cell: usize) -> Range<usize> {
        cell - 1..cell - 1 + self.width()
    }

    fn check_move(&self, cell: usize) -> Result<(), IllegalMove> {
        if !(1..=self.cells.len()).contains(&cell) {
            return Err(IllegalMove::NoSuchCell(self.cells.len()));
        }
        let under = self.under(cell);
        for at in under.clone() {
            match self.cells.get(at) {
                None => return Err(IllegalMove::PastTheEnd),
                Some(Cell::Blocked) => return Err(IllegalMove::Blocked(at + 1)),
                Some(Cell::Covered) => return Err(IllegalMove::Covered(at + 1)),
                Some(Cell::Empty) => {}
            }
        }
        let is_empty_before = self.cells[..under.start].last() == Some(&Cell::Empty);
        let is_empty_after = self.cells.get(under.end) == Some(&Cell::Empty);
        if self.placement.fit() == Fit::Exact && (is_empty_before || is_empty_after) {
            return Err(IllegalMove::NotExact);
        }
        Ok(())
    }

    fn take_down_oldest(&mut self) {
        if let Some(oldest) = self.up.pop_front() {
            let freed = self.under(oldest);
            self.cells[freed].fill(Cell::Empty);
            self.vanished = Some(oldest);
        }
    }
}

impl Analysis for Position {
    type Value = Value;
    type Solver = Solver;
    type Error = SolveError;
    type Illegal = IllegalMove;

    fn legal_moves(&self) -> Vec<usize> {
        let mut moves = Vec::new();
        let mut first_cell = 1;
        for gap in self.gaps() {
            if self.placement.room_in(gap as u64) > 0 {
                moves.extend(first_cell..=first_cell + gap - self.width());
            }
            first_cell += gap + 1;
        }
        moves
    }

    fn play(&self, cell: usize) -> Result<Self, IllegalMove> {
        self.check_move(cell)?;
        let mut next = self.clone();
        next.moves += 1;
        next.cells[self.under(cell)].fill(Cell::Covered);
        next.up.push_back(cell);
        if next.up.len() as u128 > self.lifetime.horizon() {
            next.take_down_oldest();
        }
        Ok(next)
    }

    fn value(&self, solver: &mut Solver, budget: &Budget) -> Result<Value, SolveError> {
        if self.endless_move().is_some() {
            return Ok(Value::TIE);
        }
        // Whether anyone wins in time is the cheaper question, so it comes before the game's length.
        let strip = self.strip();
        if self.room(&strip) > 0 {
            let moves_left = self.lifetime.horizon() - self.moves as u128;
            let winner = solver.winner_within(&strip, self.placement, moves_left, budget);
            let Some(winner) = winner.map_err(|error| self.since_start(error))? else {
                return Ok(Value::TIE);
            };
            if !self.is_short() {
                return Ok(Value { outcome: Outcome::Win(self.actual_player(winner)), last_move: None });
            }
        }
        Ok(match self.threshold(solver, budget)? {
            Some(Threshold { winner, moves }) => {
                Value { outcome: Outcome::Win(winner), last_move: Some(moves as usize) }
            }
            None => Value::TIE,
        })
    }

    fn standing(&self, value: Value) -> Standing {
        match value.outcome {
            Outcome::Win(winner) if winner == self.mover() => Standing::Win,
            Outcome::Win(_) => Standing::Loss,
            Outcome::Tie => Standing::Even,
        }
    }

    /// A move keeps the outcome, and the game's length too if that is known.
    fn keeps(before: Value, after: Value) -> bool {
        before.outcome == after.outcome && (before.last_move.is_none() || before.last_move == after.last_move)
    }

    /// An endless line is followed until it [repeats](Position::repeats_within).
    fn line_limit(&self) -> Option<usize> {
        self.repeats_within()
    }

    /// The [`endless_move`](Position::endless_move) if there is one, or else the leftmost best move.
    fn best_move(&self, solver: &mut Solver, budget: &Budget) -> Result<Option<usize>, SolveError> {
        if let Some(refill) = self.endless_move() {
            return Ok(Some(refill));
        }
        // The solver answers easy questions without a look at the budget, and a long line asks thousands.
        if !self.is_short()
            && let Err(limit) = budget.check()
        {
            let span = measure(self.strip().runs(), self.placement).span;
            return Err(self.since_start(unfinished(limit, None, span)));
        }
        first_best_move(self, solver, budget)
    }
}
