//! The game's test cases: how they are drawn, how they shrink, and how the rules are misread.

mod corners;
mod draw;
mod effort;
mod games;
mod kinds;
mod mined;
#[cfg(feature = "judge")]
mod misreadings;
#[cfg(feature = "judge")]
mod problem;
#[cfg(feature = "judge")]
mod shrink;
mod small;
mod strips;

pub use draw::Bounds;
#[cfg(feature = "judge")]
pub use problem::judge;
