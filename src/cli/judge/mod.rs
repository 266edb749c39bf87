//! `stress` and `gen`. The judging itself is the library's. Here a solution is built and run for it.
//!
//! `stress.rs` has `source/` turn a file into an [`Executable`](executable::Executable), and hands the
//! judge a `runner.rs` for it. That runs each batch through `driver.rs` or `program.rs`, which start and
//! watch their processes with `process/`.

mod driver;
mod executable;
pub mod generate;
mod process;
mod program;
mod runner;
mod seed;
mod source;
pub mod stress;
