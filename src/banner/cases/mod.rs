//! The game's test cases: how they are drawn, how they shrink, and how the rules are misread.

mod draw;
mod effort;
#[cfg(feature = "judge")]
mod problem;

pub use draw::Bounds;
