//! Tunes the taxes behind the banner game's bounds, and prints a new `src/banner/search/taxes.txt`.
//! With widths as its arguments, it prints only their blocks.
//!
//! ```sh
//! cargo run --release --no-default-features --features tune --example tune_taxes > taxes.txt
//! ```

use std::process::ExitCode;

use stripwise::banner::tuner::{TARGETS, preamble};

fn main() -> ExitCode {
    let mut targets = Vec::new();
    for argument in std::env::args().skip(1) {
        let Some(&target) = TARGETS.iter().find(|target| target.width.to_string() == argument) else {
            let widths = TARGETS.map(|target| target.width);
            eprintln!("error: {argument:?} is not a width that has taxes of its own; those are {widths:?}");
            return ExitCode::FAILURE;
        };
        targets.push(target);
    }
    if targets.is_empty() {
        print!("{}", preamble());
        targets.extend(TARGETS);
    }
    for target in targets {
        eprintln!("Tuning N = {}", target.width);
        print!("{}", target.tune());
    }
    ExitCode::SUCCESS
}
