//! The library against literal solvers, published values and seeded properties.

mod analysis;
mod banner;
#[path = "../common/literal.rs"]
mod literal;
mod remove;
