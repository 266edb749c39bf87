//! RemoveGame as people see it: its explanations and its page.

mod breakdown;
mod chart;
pub(crate) mod exercise;
mod look;
pub(crate) mod page;
mod tables;
mod tally;
mod view;

pub use breakdown::{Breakdown, Filling};
pub use look::Look;
pub use tally::{Row, Tally};
