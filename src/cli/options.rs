//! Options that mean the same in every command.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::Duration;

use clap::Args;

use crate::{Budget, judge};

/// What the program needs beside the solvers' tables.
const OVERHEAD: usize = 6 << 20;
/// No more threads run than the memory has this much for, which covers a stack and its buffers.
const THREAD_MEMORY: usize = 2 << 20;

#[derive(Args)]
#[command(next_help_heading = "Limits on stripwise's own solving")]
pub struct Limits {
    /// Give up on a case after this long; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Duration,
    /// The most memory to use, such as 256MiB or 4GiB
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = bytes)]
    memory: usize,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Limits {
    /// The bytes that all the solvers' tables may take together: at least a quarter of the memory.
    pub fn table_memory(&self) -> usize {
        self.memory - OVERHEAD.min(self.memory / 4 * 3)
    }

    /// How many threads to use.
    pub fn threads(&self) -> usize {
        static CORES: LazyLock<usize> = LazyLock::new(|| available_parallelism().map_or(1, NonZero::get));
        let wanted = match self.threads {
            Some(threads) => usize::from(threads),
            None => *CORES,
        };
        let affordable = self.table_memory() / THREAD_MEMORY;
        wanted.min(affordable).max(1)
    }

    /// The judge's default settings, with these limits on its own solving.
    pub fn for_judge(&self, seed: u64) -> judge::Options {
        let mut options = judge::Options::new(seed);
        options.budget = Budget::new().threads(self.threads()).memory(self.table_memory());
        if !self.timeout.is_zero() {
            options.solver_timeout = Some(self.timeout);
        }
        options
    }

    /// The budget for a case that starts now.
    pub fn budget(&self) -> Budget {
        self.timed(Budget::new().threads(self.threads()).memory(self.table_memory()))
    }

    /// `budget`, with the time limit for a case that starts now.
    pub fn timed(&self, budget: Budget) -> Budget {
        if self.timeout.is_zero() { budget } else { budget.timeout(self.timeout) }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 2 or 0.5")
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err("give at least 1MiB, with its unit, such as 256MiB or 4GiB"),
    }
}
