//! What the pages of every game share: addresses, the frame, and a board to play on.

mod board;
pub mod frame;
mod game;
mod query;

pub use board::{Start, game};
pub use frame::{Content, Page};
pub use query::Query;
