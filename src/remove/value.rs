//! The result of a field, in closed form. `docs/method-remove.md` has the proof.

use std::fmt;
use std::str::FromStr;

use super::field::{Field, mirrored};
use crate::UnknownName;

/// A player of RemoveGame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Owns `o` and moves first.
    Ciel,
    /// Owns `x`.
    Toastman,
}

impl Player {
    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Ciel => Self::Toastman,
            Self::Toastman => Self::Ciel,
        }
    }

    /// The player's character: `b'o'` or `b'x'`.
    pub fn symbol(self) -> u8 {
        match self {
            Self::Ciel => b'o',
            Self::Toastman => b'x',
        }
    }
}

/// The result of best play. The rules fix the winner's count only: the loser's count, and the
/// counts in a draw, depend on which best line is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Ciel wins with this many characters left.
    Ciel(usize),
    /// Both end with the same number.
    Draw,
    /// Toastman wins with this many characters left.
    Toastman(usize),
}

impl Outcome {
    /// The winner and how many characters they keep.
    pub fn winner(self) -> Option<(Player, usize)> {
        match self {
            Self::Ciel(left) => Some((Player::Ciel, left)),
            Self::Draw => None,
            Self::Toastman(left) => Some((Player::Toastman, left)),
        }
    }
}

impl Field {
    /// The result of best play with Ciel to move, in linear time.
    ///
    /// ```
    /// use stripwise::remove::{Field, Outcome};
    ///
    /// assert_eq!("oxoxx".parse::<Field>()?.outcome(), Outcome::Draw);
    /// # Ok::<(), stripwise::remove::FieldError>(())
    /// ```
    pub fn outcome(&self) -> Outcome {
        ciel_to_move(&self.cells).outcome
    }

    pub(super) fn assess(&self, mover: Player) -> Assessment {
        if mover == Player::Ciel {
            return ciel_to_move(&self.cells);
        }
        let mirror = ciel_to_move(&mirrored(&self.cells));
        let outcome = match mirror.outcome {
            Outcome::Ciel(left) => Outcome::Toastman(left),
            Outcome::Draw => Outcome::Draw,
            Outcome::Toastman(left) => Outcome::Ciel(left),
        };
        Assessment { outcome, ..mirror }
    }
}

/// A field's result with what decides it. Each pair has the mover's number first.
#[derive(Clone, Copy)]
pub(super) struct Assessment {
    pub outcome: Outcome,
    /// The players' characters.
    pub counts: [usize; 2],
    /// How many of the other's characters each player can delete.
    pub targets: [usize; 2],
}

impl Assessment {
    /// Whether one player wins whoever moves last.
    pub(super) fn is_safe_lead(self) -> bool {
        self.counts[0] > self.counts[1] || self.counts[0] + 1 < self.counts[1]
    }

    /// Without a safe lead, whether the mover makes the last move.
    pub(super) fn mover_finishes(self) -> bool {
        (1..=self.targets[1]).contains(&self.targets[0])
    }
}

fn ciel_to_move(cells: &[u8]) -> Assessment {
    let os = memchr::memchr_iter(b'o', cells).count();
    let xs = cells.len() - os;
    let lead = cells.iter().take_while(|&&cell| cell == b'o').count();
    let tail = cells.iter().rev().take_while(|&&cell| cell == b'x').count();
    let drawn = Assessment { outcome: Outcome::Draw, counts: [os, xs], targets: [xs - tail, os - lead] };
    let outcome = match (drawn.is_safe_lead(), os >= xs, drawn.mover_finishes()) {
        // The opening `o` are safe. Each later prefix gains one from the first move.
        (true, true, _) => Outcome::Ciel(lead + peak(cells[lead + 1..].iter(), b'o')),
        (true, false, _) => Outcome::Toastman(peak(cells.iter().rev(), b'x')),
        (false, true, true) => Outcome::Ciel(tail + 1),
        (false, false, false) => Outcome::Toastman(lead + 1),
        (false, ..) => Outcome::Draw,
    };
    Assessment { outcome, ..drawn }
}

/// The largest surplus of `symbol` over the other letter in any prefix, the empty one included.
fn peak<'a>(cells: impl Iterator<Item = &'a u8>, symbol: u8) -> usize {
    let (_, peak) = cells.fold((0isize, 0isize), |(height, peak), &cell| {
        let height = height + if cell == symbol { 1 } else { -1 };
        (height, peak.max(height))
    });
    peak.unsigned_abs()
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ciel => "Ciel",
            Self::Toastman => "Toastman",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some((winner, left)) => write!(f, "{winner} {left}"),
            None => f.write_str("Draw"),
        }
    }
}

impl FromStr for Player {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find(text, [Self::Ciel, Self::Toastman], "Ciel or Toastman")
    }
}

impl FromStr for Outcome {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let left = text.split_once(' ').and_then(|(_, left)| left.parse().ok()).unwrap_or(0);
        UnknownName::find(
            text,
            [Self::Ciel(left), Self::Draw, Self::Toastman(left)],
            "Ciel K, Toastman K or Draw",
        )
    }
}
