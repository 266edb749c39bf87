//! `gen`: aimed cases, printed or written as a test set.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::cases::{Seed, Tests, first, lines};
use super::oracle::Oracle;
use super::statement::Layout;
use crate::Monitor;
use crate::cli::failure::{Failure, Status, note};
use crate::cli::options::Limits;
use crate::cli::{output, watch};
use crate::question::Question;
use crate::show::words::plural;

const SET: u32 = 100;

#[derive(Args)]
#[group(id = "generate")]
pub struct Options {
    /// How many cases to make [default: 1, or 100 with --dir]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    cases: Option<u32>,
    #[command(flatten)]
    seed: Seed,
    /// How the cases are laid out. A counted layout puts 10 into each file
    #[arg(long, default_value = "line")]
    layout: Layout,
    /// Write NAME.in and NAME.out files into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Name the answers NAME.ans, as Kattis does
    #[arg(long, requires = "dir")]
    ans: bool,
    /// Overwrite files that exist
    #[arg(long, requires = "dir")]
    force: bool,
    #[command(flatten)]
    limits: Limits,
}

/// The files of a test set.
struct Folder<'a> {
    dir: &'a Path,
    tests: usize,
    /// The answers' extension, and the one that is not used.
    ends: [&'static str; 2],
}

pub fn run<T: Tests>(tests: &T, options: &Options) -> Result<Status, Failure> {
    let (seed, layout) = (options.seed.or_new(), options.layout);
    let count = options.cases.unwrap_or(if options.dir.is_some() { SET } else { 1 }) as usize;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut generate = |monitor: &Monitor| -> Result<(), Failure> {
        let oracle = Oracle::new(tests.job(), &options.limits, monitor);
        let cases = tests.cases(seed, count, &oracle.untimed())?;
        let total = cases.total();
        if total < count {
            note(format_args!("the bounds allow only {}", plural(total, "case")));
        }
        let Some(dir) = &options.dir else {
            out.write_all(layout.head(total).as_bytes())?;
            return lines(cases, 1)
                .try_for_each(|case| Ok(out.write_all(layout.case(&case?, T::STATEMENT).as_bytes())?));
        };
        let ends = if options.ans { ["ans", "out"] } else { ["out", "ans"] };
        let folder = Folder { dir, tests: total.div_ceil(layout.together()), ends };
        folder.prepare(options.force)?;
        folder
            .fill(lines(cases, layout.together()), &oracle, |cases| layout.file(cases, T::STATEMENT))
            .inspect_err(|_| note(format_args!("the set in {} is not complete", dir.display())))?;
        folder.mention_stale();
        let files = if layout.together() > 1 {
            format!(" in {}", plural(folder.tests, "file"))
        } else {
            String::new()
        };
        Ok(writeln!(out, "Wrote {}{files} to {} (seed {seed})", plural(total, "case"), dir.display())?)
    };
    // Printed cases show their own progress, and a signal may end them at once.
    if options.dir.is_some() { watch::monitored(|_| None, generate) } else { generate(&Monitor::new()) }?;
    out.flush()?;
    Ok(Status::Done)
}

impl Folder<'_> {
    fn path(&self, index: usize, end: &str) -> PathBuf {
        let digits = self.tests.to_string().len().max(3);
        self.dir.join(format!("{:0digits$}.{end}", index + 1))
    }

    fn prepare(&self, force: bool) -> Result<(), Failure> {
        let existing = |ends: &[&str]| {
            let mut paths =
                (0..self.tests).flat_map(|index| ends.iter().map(move |end| self.path(index, end)));
            paths.find(|path| path.symlink_metadata().is_ok())
        };
        if let Some(path) = existing(&self.ends[1..]) {
            return Err(Failure::input(format_args!(
                "{} would not match its new case, so nothing was written; choose another --dir",
                path.display()
            )));
        }
        if !force && let Some(path) = existing(&["in", self.ends[0]]) {
            return Err(Failure::input(format_args!(
                "{} exists, so nothing was written; choose another --dir, or add --force",
                path.display()
            )));
        }
        fs::create_dir_all(self.dir).map_err(|error| Failure::file("create", self.dir, &error))
    }

    /// Writes a test for each item of `tests`.
    fn fill<J: Question>(
        &self,
        tests: impl Iterator<Item = Result<String, Failure>>,
        oracle: &Oracle<J>,
        input: impl Fn(&str) -> String + Sync,
    ) -> Result<(), Failure> {
        let write = |index: usize, cases: &str, solver: &mut _| {
            let answers = oracle.answers(cases, solver)?;
            output::save(&self.path(index, "in"), input(cases))?;
            output::save(&self.path(index, self.ends[0]), answers + "\n").map(|()| None::<()>)
        };
        first(tests, oracle.limits.threads(), write).map(drop)
    }

    /// Names the numbered tests that are there but not of this set. They are the user's to delete.
    fn mention_stale(&self) {
        let is_stale = |path: &PathBuf| {
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse::<usize>().ok());
            let end = path
                .extension()
                .and_then(|end| end.to_str())
                .filter(|end| ["in", "out", "ans"].contains(end));
            number.zip(end).is_some_and(|(number, end)| {
                !(1..=self.tests).contains(&number) || *path != self.path(number - 1, end)
            })
        };
        let entries = self.dir.read_dir().into_iter().flatten().flatten();
        let mut stale: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_stale).collect();
        stale.sort();
        let names = match &stale[..] {
            [] => return,
            [only] => only.display().to_string(),
            [first, .., last] => format!("{} to {}", first.display(), last.display()),
        };
        note(format_args!("kept {} of an earlier set: {names}", plural(stale.len(), "stale file")));
    }
}
