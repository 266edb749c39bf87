//! The banner game as people see it: its explanations and its pages.

pub(crate) mod exercise;
mod form;
mod look;
pub(crate) mod map;
pub(crate) mod page;
mod view;

pub use look::Look;
