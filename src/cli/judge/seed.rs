//! The option that picks a set of cases.

use clap::Args;

#[derive(Args)]
pub struct Seed {
    /// Use the same cases as the run that had this seed [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

impl Seed {
    /// A new seed is short enough to type again.
    pub fn or_new(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000))
    }
}
