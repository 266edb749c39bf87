//! RemoveGame as people see it: its explanations and its page.

mod breakdown;
pub(crate) mod page;
mod view;

pub use breakdown::{Breakdown, Filling, Row, Tally};
