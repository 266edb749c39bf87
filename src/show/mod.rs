//! Positions as people see them: an [`Explanation`] as data, and its text, JSON, SVG and pages.
//!
//! ```
//! use stripwise::Budget;
//! use stripwise::remove::Position;
//! use stripwise::show::Explanation;
//!
//! let explanation = Explanation::new(Position::new("oxoxox".parse()?)?, &mut (), &Budget::new());
//! assert!(explanation.to_string().starts_with("Ciel 2\nBoth have 3"));
//! assert!(explanation.picture()?.to_string().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The types implement `serde::Serialize`, which gives the program's JSON.

mod error;
mod explanation;
mod look;
mod moves;
pub(crate) mod pages;
mod picture;
pub(crate) mod svg;
pub(crate) mod text;
mod view;
pub(crate) mod words;

pub use error::{Error, Proved, Unknown};
pub use explanation::{Explanation, Move, Step};
pub use look::Look;
pub(crate) use moves::play_moves;
pub use picture::Picture;
pub use view::View;
