//! The result of a field, in closed form. `docs/method-remove.md` has the proof.

use std::fmt;

use super::field::{Field, mirrored};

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
        ciel_to_move(&self.cells)
    }

    pub(super) fn outcome_with(&self, mover: Player) -> Outcome {
        if mover == Player::Ciel {
            return self.outcome();
        }
        match ciel_to_move(&mirrored(&self.cells)) {
            Outcome::Ciel(left) => Outcome::Toastman(left),
            Outcome::Draw => Outcome::Draw,
            Outcome::Toastman(left) => Outcome::Ciel(left),
        }
    }
}

fn ciel_to_move(cells: &[u8]) -> Outcome {
    let os = memchr::memchr_iter(b'o', cells).count();
    let xs = cells.len() - os;
    let lead = cells.iter().take_while(|&&cell| cell == b'o').count();
    let tail = cells.iter().rev().take_while(|&&cell| cell == b'x').count();
    let over = lead == os;
    if os > xs {
        // The opening `o` are safe. Each later prefix gains one from the first move.
        Outcome::Ciel(lead + peak(cells[lead + 1..].iter(), b'o'))
    } else if os == xs {
        if !over && lead <= tail { Outcome::Ciel(tail + 1) } else { Outcome::Draw }
    } else if os + 1 == xs {
        if !over && lead < tail { Outcome::Draw } else { Outcome::Toastman(lead + 1) }
    } else {
        Outcome::Toastman(peak(cells.iter().rev(), b'x'))
    }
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
