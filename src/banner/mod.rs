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

pub(crate) mod case;
#[cfg(feature = "aim")]
mod cases;
mod nim;
mod position;
#[cfg(feature = "show")]
pub(crate) mod question;
mod rules;
mod search;
#[cfg(feature = "show")]
pub(crate) mod show;
mod solver;
mod span;
mod strip;
mod value;

#[cfg(feature = "judge")]
pub use cases::judge;
pub use nim::MAX_NIM_CELLS;
pub use position::{Banner, IllegalMove, Position, Value};
pub use rules::{Fit, Lifetime, Placement, RulesError};
pub use search::MAX_SEARCH_MOVES;
#[cfg(any(test, feature = "tune"))]
#[doc(hidden)]
pub use search::tuner;
#[cfg(feature = "show")]
pub use show::Look;
pub use solver::Solver;
pub use strip::{Strip, StripError};
pub use value::{Outcome, Partial, Player, SolveError, Threshold};

/// Test cases for the outcome, [aimed](crate::aim) at the mistakes that solutions make. Uniformly
/// random strips are nearly all ties.
///
/// ```
/// use stripwise::Budget;
/// use stripwise::banner::Solver;
/// use stripwise::banner::aim::Bounds;
///
/// let mut solver = Solver::new();
/// let budget = Budget::new();
/// for case in Bounds::CONTEST.cases(1, 100, &budget)? {
///     let case = case?;
///     println!("{case} {}", solver.solve(&case.strip(), case.placement(), case.lifetime(), &budget)?);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "aim")]
pub mod aim {
    pub use super::case::Case;
    pub use super::cases::Bounds;
}
