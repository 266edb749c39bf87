//! Exact solvers for two games on a strip.
//!
//! [`remove`] is TopCoder's RemoveGame. It values a field and counts the fillings of a pattern
//! that Ciel wins:
//!
//! ```
//! use stripwise::remove::{Count, Field, Outcome, Pattern};
//!
//! let field: Field = "oxxxxoooox".parse()?;
//! assert_eq!(field.outcome(), Outcome::Ciel(2));
//!
//! let pattern: Pattern = "o??x".parse()?;
//! assert_eq!(pattern.count(2), Count::from(2u8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`banner`] is the disappearing-banner game. Long games need a search, which runs within a
//! [`Budget`]:
//!
//! ```
//! use stripwise::Budget;
//! use stripwise::banner::{Lifetime, Outcome, Placement, Player, Solver, Strip};
//!
//! let strip: Strip = "00100".parse()?;
//! let placement = Placement::new(2)?;
//! let lifetime = Lifetime::turns(2)?;
//! let outcome = Solver::new().solve(&strip, placement, lifetime, &Budget::new())?;
//! assert_eq!(outcome, Outcome::Win(Player::Samuel));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Both games implement [`Analysis`]: the value of every move and a best line, from any position.
//! The library does no I/O, and it returns an exact answer or an error, never an estimate.
//!
//! | Feature | Adds |
//! |---|---|
//! | `show` | The modules `show` and `explorer`: explanations as data, text, SVG and pages |
//! | `aim` | The module `aim`: test cases aimed at the mistakes that solutions make |
//! | `judge` | Both, and the module `judge`, which finds the case that breaks someone's solution |
//! | `cli`, the default | All of those, and the program |

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "the program uses the rest"))]

mod analysis;
pub mod banner;
mod budget;
#[cfg(feature = "aim")]
mod cases;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "show")]
pub mod explorer;
#[cfg(feature = "judge")]
pub mod judge;
mod name;
#[cfg(feature = "show")]
mod question;
#[cfg(feature = "show")]
mod read;
pub mod remove;
#[cfg(feature = "show")]
pub mod show;
mod threads;

// Unit tests share the literal solvers, which name this crate.
#[cfg(test)]
extern crate self as stripwise;
#[cfg(test)]
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../tests/common/literal.rs"]
mod literal;

pub use analysis::{Analysis, MAX_POSITION_CELLS, Standing, TooLongToAnalyse};
pub use budget::{Budget, Limit, Monitor, Progress};
pub use name::UnknownName;

/// Seeded sets of test cases, aimed at the mistakes that solutions make. Each game's module `aim` has
/// the bounds that a set is drawn within.
#[cfg(feature = "aim")]
pub mod aim {
    pub use super::cases::{BoundsError, Cases, SmallCases};
}
