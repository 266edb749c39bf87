//! Starts other people's programs, holds them to their limits, and leaves nothing of them running.

mod meter;
mod procfs;
mod scratch;
mod streams;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use meter::{Meter, RunLimits};
pub use scratch::{Scratch, java_heap};
pub use supervisor::{Exit, Supervisor};
