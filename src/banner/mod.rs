//! The disappearing-banner game.
//!
//! A [`Strip`] has empty cells (`0`) and blocked cells (`1`). Tina moves first, then Samuel, in
//! turn. A move covers N adjacent empty cells with a banner (the [`Placement`]), which stays up for
//! the next X turns (its [`Lifetime`]) and then vanishes. A player who cannot move loses. If there
//! is no first move, or best play never ends, the game is a tie.
//!
//! Once a banner has vanished nobody can lose, so the game is decided by its [`Threshold`]: the
//! number of moves that it takes with permanent banners when the winner hurries and the loser
//! stalls. A [`Solver`] finds it. `docs/method-banner.md` has the proofs.

#[cfg(feature = "aim")]
pub mod aim;
#[cfg(feature = "show")]
pub(crate) mod case;
#[cfg(feature = "show")]
mod form;
#[cfg(feature = "show")]
pub(crate) mod map;
mod nim;
#[cfg(feature = "show")]
pub(crate) mod page;
mod position;
mod rules;
mod search;
mod solver;
mod span;
mod strip;
mod value;
#[cfg(feature = "show")]
mod view;

pub use nim::MAX_NIM_CELLS;
pub use position::{Banner, IllegalMove, Position, Value};
pub use rules::{Fit, Lifetime, Placement, RulesError};
pub use search::MAX_SEARCH_MOVES;
pub use solver::Solver;
pub use strip::{Strip, StripError};
pub use value::{Outcome, Partial, Player, SolveError, Threshold};
