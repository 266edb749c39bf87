//! The game's test cases: how they are drawn, how they shrink, and how the rules are misread.

mod corners;
mod draw;
mod fields;
mod kinds;
#[cfg(feature = "judge")]
mod misreadings;
mod probes;
#[cfg(feature = "judge")]
mod problem;
mod profile;
#[cfg(feature = "judge")]
mod shrink;
mod small;

pub use draw::Bounds;
#[cfg(feature = "judge")]
pub use problem::judge;
