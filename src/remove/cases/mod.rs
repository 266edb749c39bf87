//! The game's test cases: how they are drawn, how they shrink, and how the rules are misread.

mod draw;

pub use draw::{Bounds, Case};
