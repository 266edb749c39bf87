//! Judges a solution.

mod problem;

pub use problem::Problem;
