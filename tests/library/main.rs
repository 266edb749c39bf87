//! The library against literal solvers, published values and seeded properties.

#[cfg(feature = "aim")]
mod aim;
mod analysis;
mod banner;
#[path = "../common/literal.rs"]
mod literal;
mod remove;
#[cfg(feature = "show")]
mod show;
