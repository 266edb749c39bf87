//! What the pages of every game share: addresses, the frame, and a board to play on.

mod board;
mod controls;
pub mod form;
pub mod frame;
mod game;
mod history;
mod line;
mod move_values;
pub mod practice;
mod query;

pub use board::{Start, board};
pub use frame::{Content, Page};
pub use query::Query;
