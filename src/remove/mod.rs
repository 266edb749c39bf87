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

#[cfg(feature = "aim")]
pub mod aim;
mod aligned;
mod barrier;
mod binomial;
mod blocks;
#[cfg(feature = "show")]
mod breakdown;
#[cfg(feature = "show")]
pub(crate) mod case;
mod count;
mod field;
mod filling;
mod halving;
mod lanes;
mod limbs;
mod modulus;
mod number;
#[cfg(feature = "show")]
pub(crate) mod page;
mod pascal;
mod position;
mod rows;
mod staircase;
mod tally;
mod transform;
mod value;
#[cfg(feature = "show")]
mod view;

#[cfg(feature = "show")]
pub use breakdown::{Breakdown, Filling, Row, Tally};
pub use count::CountError;
/// An exact number of fillings, of any size.
pub use dashu_int::UBig as Count;
pub use field::{Field, FieldError, LongPattern, Pattern};
pub use modulus::{Modulus, ModulusError};
pub use position::{IllegalMove, Position};
pub use tally::{MAX_TALLY_CELLS, TallyError};
pub use value::{Outcome, Player};
