//! RemoveGame (TopCoder problem 11487).
//!
//! A [`Field`] is a string of `o` (Ciel's) and `x` (Toastman's) that starts with `o` and ends with
//! `x`. Ciel moves first. A move deletes one of the opponent's characters that has one of the
//! mover's somewhere on each side. When the mover cannot move, whoever has more characters wins.
//! Each player prefers a win to a draw, wins with as many characters as possible, and in defeat
//! leaves the winner as few as possible.
//!
//! A [`Pattern`] may also hold `?`. It stands for every field that filling them in gives. A
//! [`LongPattern`] may have millions of cells, and is counted modulo a prime.

mod blocks;
pub(crate) mod case;
#[cfg(feature = "aim")]
mod cases;
mod count;
mod field;
mod filling;
mod position;
#[cfg(feature = "show")]
pub(crate) mod question;
#[cfg(feature = "show")]
pub(crate) mod show;
mod value;

#[cfg(feature = "judge")]
pub use cases::judge;
pub use count::{CountError, MAX_TALLY_CELLS, Modulus, ModulusError, TallyError};
/// An exact number of fillings, of any size.
pub use dashu_int::UBig as Count;
pub use field::{Field, FieldError, LongPattern, Pattern};
pub use position::{IllegalMove, Position};
#[cfg(feature = "show")]
pub use show::{Breakdown, Filling, Look, Row, Tally};
pub use value::{Outcome, Player};

/// Test cases for the count, [aimed](crate::aim) at the mistakes that solutions make.
///
/// ```
/// use stripwise::Budget;
/// use stripwise::remove::aim::Bounds;
///
/// for case in Bounds::CONTEST.cases(1, 100, &Budget::new())? {
///     let case = case?;
///     let pattern = case.pattern.as_pattern().expect("40 cells can be counted exactly");
///     println!("{case} {}", pattern.count(case.r));
/// }
/// # Ok::<(), stripwise::Limit>(())
/// ```
#[cfg(feature = "aim")]
pub mod aim {
    pub use super::case::Case;
    pub use super::cases::Bounds;
}
