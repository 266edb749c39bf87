//! The common ways to get the banner game's rules wrong.

use std::fmt;

use crate::banner::case::Case;
use crate::banner::question::SolveGame;
use crate::banner::{Fit, Lifetime, Outcome, Player};
use crate::judge::{Misreading, Observation, Oracle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameMisreading {
    VanishEarly,
    VanishLate,
    /// Banners stay up for 2X turns, or for this many more.
    Rounds {
        extra_turns: i64,
    },
    NeverVanish,
    OtherFit(Fit),
    NoFirstMoveLoses,
}

impl GameMisreading {
    pub(super) fn all(fit: Fit) -> Vec<Self> {
        vec![
            Self::VanishEarly,
            Self::VanishLate,
            Self::Rounds { extra_turns: -1 },
            Self::Rounds { extra_turns: 0 },
            Self::Rounds { extra_turns: 1 },
            Self::NeverVanish,
            Self::OtherFit(fit.other()),
            Self::NoFirstMoveLoses,
        ]
    }
}

impl Misreading<SolveGame> for GameMisreading {
    fn explains(self, observation: &Observation<SolveGame>, oracle: &mut Oracle<SolveGame>) -> bool {
        let case = observation.case;
        let x = case.x() as u64;
        let turns = match self {
            Self::VanishEarly => x - 1,
            Self::VanishLate => x.saturating_add(1),
            Self::Rounds { extra_turns } => x.saturating_mul(2).saturating_add_signed(extra_turns),
            Self::NeverVanish => u64::MAX,
            Self::OtherFit(fit) => {
                let other = Case { placement: case.placement.with_fit(fit), ..case.clone() };
                return other.is_quick() && observation.answers(&other, oracle);
            }
            Self::NoFirstMoveLoses if has_first_move(case) => return observation.is_right(),
            Self::NoFirstMoveLoses => return observation.actual == Player::Samuel.to_string(),
        };
        let Ok(lifetime) = Lifetime::turns(turns) else {
            // Banners that vanish at once never end a game.
            return observation.actual == Outcome::Tie.to_string();
        };
        let other = Case { lifetime, ..case.clone() };
        // With time for every move, the nim-sum decides without a search.
        let is_quick = turns >= case.cells().len() as u64 || other.is_quick();
        is_quick && observation.answers(&other, oracle)
    }
}

fn has_first_move(case: &Case) -> bool {
    case.strip.runs().any(|run| case.placement.room_in(run) > 0)
}

impl fmt::Display for GameMisreading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::VanishEarly => "X off by one: banners vanish a turn too early",
            Self::VanishLate => "X off by one: banners stay up a turn too long",
            Self::Rounds { .. } => "X counted in rounds: a turn is one player's move",
            Self::NeverVanish => "banners never vanish: X is not used",
            Self::OtherFit(Fit::Exact) => {
                "exact fit: banners go only on runs of exactly N cells, which --fit exact asks for"
            }
            Self::OtherFit(Fit::Any) => {
                "any fit: banners also go on runs of more than N cells, which --fit any allows"
            }
            Self::NoFirstMoveLoses => "no first move taken for a loss: it is a tie",
        })
    }
}
