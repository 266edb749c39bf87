//! The library against literal solvers, published values and seeded properties.

#[cfg(feature = "aim")]
mod aim;
mod analysis;
mod banner;
#[cfg(feature = "judge")]
mod judge;
#[path = "../common/literal.rs"]
mod literal;
#[cfg(feature = "aim")]
#[path = "../mistakes/mod.rs"]
mod mistakes;
mod recurrences;
mod remove;
#[cfg(feature = "show")]
mod show;
mod tally;
