//! Judging other people's solutions. Written once for both games.
//!
//! A case travels as its line of input. A game supplies [`Tests`], and a language is data in `source/`.

mod cases;
pub mod generate;
mod oracle;
mod report;
mod run;
mod search;
mod solution;
mod source;
mod statement;
pub mod stress;
mod trial;

pub use cases::{Tests, cuts, smaller};
pub use oracle::{Misreading, Seen};
pub use statement::Statement;
