//! The game's test cases: how they are drawn, how they shrink, and how the rules are misread.

mod corners;
mod draw;
mod fields;
mod kinds;
#[cfg(feature = "judge")]
mod problem;

pub use draw::Bounds;
