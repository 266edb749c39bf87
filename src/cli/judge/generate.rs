//! `gen`: random cases, printed or written as a test set.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Budget;
use clap::Args;

use super::{Seed, Tests, expected, nth};
use crate::cli::failure::{Failure, Status};

const SET: u32 = 100;

#[derive(Args)]
#[group(id = "generate")]
pub struct Options {
    /// How many cases to make [default: 1, or 100 with --dir]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: Option<u32>,
    #[command(flatten)]
    seed: Seed,
    /// Write NAME.in and NAME.out files into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Name the answers NAME.ans, as Kattis does
    #[arg(long, requires = "dir")]
    ans: bool,
    /// Overwrite files that exist
    #[arg(long, requires = "dir")]
    force: bool,
}

pub fn run<C: Tests>(cases: &C, options: &Options) -> Result<Status, Failure> {
    let seed = options.seed.or_new();
    let count = options.cases.unwrap_or(if options.dir.is_some() { SET } else { 1 }) as usize;
    let (mut solver, mut out) = (Default::default(), BufWriter::new(io::stdout().lock()));
    if let Some(dir) = &options.dir {
        let digits = count.to_string().len().max(3);
        let path = |index: usize, end: &str| dir.join(format!("{:0digits$}.{end}", index + 1));
        let (ours, other) = if options.ans { ("ans", "out") } else { ("out", "ans") };
        let paths = |index: usize| [path(index, "in"), path(index, ours)];
        if let Some(stale) = (0..count).map(|index| path(index, other)).find(|path| path.exists()) {
            return Err(Failure::input(format_args!(
                "{} would not match its new case, so nothing was written; choose another --dir",
                stale.display()
            )));
        }
        if !options.force
            && let Some(path) = (0..count).flat_map(paths).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Failure::input(format_args!(
                "{} exists, so nothing was written; choose another --dir, or add --force",
                path.display()
            )));
        }
        fs::create_dir_all(dir).map_err(|error| Failure::file("create", dir, &error))?;
        for index in 0..count {
            let test = nth(cases, seed, index, count, &mut solver);
            let answer = expected(&cases.job(), &test, &mut solver, &Budget::new())?;
            for (path, text) in paths(index).iter().zip([test.to_string(), answer]) {
                write(path, &text, options.force).map_err(|error| Failure::file("write", path, &error))?;
            }
        }
        writeln!(
            out,
            "Wrote {} to {} (seed {seed})",
            crate::show::words::plural(count as u64, "case"),
            dir.display()
        )?;
    } else if count == 1 {
        // A lone case comes from anywhere in a set but its tiny start.
        let index = fastrand::Rng::with_seed(seed).u32(SET / 5..SET);
        writeln!(out, "{}", nth(cases, seed, index as usize, SET as usize, &mut solver))?;
    } else {
        (0..count).try_for_each(|index| writeln!(out, "{}", nth(cases, seed, index, count, &mut solver)))?;
    }
    out.flush()?;
    Ok(Status::Done)
}

/// Writes one line. If that fails it leaves no cut-off file, which would pass for a test.
fn write(path: &Path, line: &str, force: bool) -> io::Result<()> {
    let mut file =
        OpenOptions::new().write(true).create(true).truncate(true).create_new(!force).open(path)?;
    file.write_all(format!("{line}\n").as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}
