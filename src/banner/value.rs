//! Results of the banner game, whole and partly known.

use std::fmt;
use std::str::FromStr;

use super::{Lifetime, MAX_NIM_CELLS, MAX_SEARCH_MOVES};
use crate::{Limit, UnknownName};

/// A player of the banner game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first.
    Tina,
    /// Moves second.
    Samuel,
}

impl Player {
    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Tina => Self::Samuel,
            Self::Samuel => Self::Tina,
        }
    }

    /// Who makes the move with this number, counted from 1.
    pub(super) fn of_move(number: u128) -> Self {
        if number % 2 == 1 { Self::Tina } else { Self::Samuel }
    }
}

/// The result of best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player leaves the other without a move.
    Win(Player),
    /// There is no first move, or the game never ends.
    Tie,
}

/// Who wins if banners stay up long enough, and the least X that is long enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Threshold {
    /// The winner for every X of at least `moves`.
    pub winner: Player,
    /// The length of the game when the winner hurries and the loser stalls.
    pub moves: u128,
}

impl Threshold {
    /// `None` for a game without moves.
    pub(super) fn of(moves: u128) -> Option<Self> {
        if moves == 0 { None } else { Some(Self { winner: Player::of_move(moves), moves }) }
    }

    /// The result for one X.
    pub fn outcome(self, lifetime: Lifetime) -> Outcome {
        if self.moves <= lifetime.horizon() { Outcome::Win(self.winner) } else { Outcome::Tie }
    }
}

/// What had been proved when a limit stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partial {
    /// What stopped it.
    pub limit: Limit,
    /// Who wins if X is large enough.
    pub winner: Option<Player>,
    /// The threshold is at least this.
    pub at_least: u128,
    /// The threshold is at most this.
    pub at_most: u128,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The answer needs the nim-value of a run that is past [`MAX_NIM_CELLS`].
    #[error(
        "this needs the nim-value of a run of {0} cells; for N above 2 a run may have up to \
         {MAX_NIM_CELLS} cells, or room for up to {MAX_SEARCH_MOVES} banners"
    )]
    RunTooLong(u64),
    /// A limit stopped the work.
    #[error("{}. {}", .0.limit, .0)]
    Unfinished(Partial),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tina => "Tina",
            Self::Samuel => "Samuel",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner) => winner.fmt(f),
            Self::Tie => f.pad("Tie"),
        }
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.winner, self.moves)
    }
}

impl fmt::Display for Partial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins if X is large enough; the")?,
            None => f.write_str("The")?,
        }
        write!(f, " threshold is between {} and {}", self.at_least, self.at_most)
    }
}

impl FromStr for Player {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find(text, [Self::Tina, Self::Samuel], "Tina or Samuel")
    }
}

impl FromStr for Outcome {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find(
            text,
            [Self::Win(Player::Tina), Self::Win(Player::Samuel), Self::Tie],
            "Tina, Samuel or Tie",
        )
    }
}
