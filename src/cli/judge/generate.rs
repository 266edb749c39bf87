//! `gen`: drawn cases, printed or written as a test set.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::seed::Seed;
use crate::cases::Cases;
use crate::cli::failure::{Failure, Status, note};
use crate::cli::options::Limits;
use crate::cli::{output, watch};
use crate::judge::{self, Judge, Layout, Oracle, Problem};
use crate::show::words::plural;

/// How many cases a folder gets by default.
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

impl Options {
    /// The settings for the library's judge, whose cases these are.
    pub fn for_judge(&self) -> judge::Options {
        self.limits.for_judge(self.seed.or_new())
    }
}

pub fn run<P: Problem>(mut judge: Judge<P>, options: &Options) -> Result<Status, Failure> {
    match &options.dir {
        // Printed cases show their own progress, and a signal may end them at once.
        None => print(&judge, options)?,
        Some(dir) => watch::monitored(
            |_| None,
            |monitor| {
                judge.options.budget = judge.options.budget.clone().monitor(monitor);
                write_set(&judge, dir, options)
            },
        )?,
    }
    Ok(Status::Done)
}

fn draw<P: Problem>(judge: &Judge<P>, count: u32) -> Result<Cases<P::Case>, Failure> {
    let cases = judge.draw(count as usize)?;
    if cases.total() < count as usize {
        note(format_args!("the bounds allow only {}", plural(cases.total(), "case")));
    }
    Ok(cases)
}

fn print<P: Problem>(judge: &Judge<P>, options: &Options) -> Result<(), Failure> {
    let cases = draw(judge, options.cases.unwrap_or(1))?;
    let mut out = BufWriter::new(io::stdout().lock());
    out.write_all(options.layout.head(cases.total()).as_bytes())?;
    for case in cases {
        out.write_all(options.layout.case::<P>(&case?).as_bytes())?;
    }
    Ok(out.flush()?)
}

fn write_set<P: Problem>(judge: &Judge<P>, dir: &Path, options: &Options) -> Result<(), Failure> {
    let cases = draw(judge, options.cases.unwrap_or(SET))?;
    let total = cases.total();
    let layout = options.layout;
    let folder = Folder {
        dir,
        tests: total.div_ceil(layout.cases_per_file()),
        answer_extension: if options.ans { "ans" } else { "out" },
    };
    folder.prepare(options.force)?;
    if let Err(failure) = folder.fill(cases, layout, &mut Oracle::new(judge)) {
        note(format_args!("the set in {} is not complete", dir.display()));
        return Err(failure);
    }
    folder.mention_stale_files();

    let mut written = plural(total, "case");
    if layout.is_counted() {
        written += &format!(" in {}", plural(folder.tests, "file"));
    }
    Ok(writeln!(io::stdout(), "Wrote {written} to {} (seed {})", dir.display(), judge.options.seed)?)
}

/// The files of a test set.
struct Folder<'a> {
    dir: &'a Path,
    tests: usize,
    answer_extension: &'static str,
}

impl Folder<'_> {
    /// Tests are numbered from 1.
    fn path(&self, number: usize, extension: &str) -> PathBuf {
        let digits = self.tests.to_string().len().max(3);
        self.dir.join(format!("{number:0digits$}.{extension}"))
    }

    /// The first file with one of these extensions that is there already, under a name of this set.
    fn existing(&self, extensions: &[&str]) -> Option<PathBuf> {
        let mut paths =
            (1..=self.tests).flat_map(|number| extensions.iter().map(move |end| self.path(number, end)));
        paths.find(|path| path.symlink_metadata().is_ok())
    }

    fn prepare(&self, force: bool) -> Result<(), Failure> {
        let other_extension = if self.answer_extension == "ans" { "out" } else { "ans" };
        if let Some(path) = self.existing(&[other_extension]) {
            return Err(Failure::input(format_args!(
                "{} would not match its new case, so nothing was written; choose another --dir",
                path.display()
            )));
        }
        if !force && let Some(path) = self.existing(&["in", self.answer_extension]) {
            return Err(Failure::input(format_args!(
                "{} exists, so nothing was written; choose another --dir, or add --force",
                path.display()
            )));
        }
        fs::create_dir_all(self.dir).map_err(|error| Failure::file("create", self.dir, &error))
    }

    fn fill<P: Problem>(
        &self,
        mut cases: Cases<P::Case>,
        layout: Layout,
        oracle: &mut Oracle<P>,
    ) -> Result<(), Failure> {
        for number in 1..=self.tests {
            let test = cases.by_ref().take(layout.cases_per_file()).collect::<Result<Vec<_>, _>>()?;
            let answers: String = oracle.answers(&test)?.iter().map(|answer| format!("{answer}\n")).collect();
            output::save(&self.path(number, "in"), layout.file::<P>(&test))?;
            output::save(&self.path(number, self.answer_extension), answers)?;
        }
        Ok(())
    }

    /// Names the numbered tests that are there but not of this set. They are the user's to delete.
    fn mention_stale_files(&self) {
        let entries = self.dir.read_dir().into_iter().flatten().flatten();
        let mut stale: Vec<PathBuf> =
            entries.map(|entry| entry.path()).filter(|path| self.is_stale(path)).collect();
        stale.sort();
        let names = match stale.as_slice() {
            [] => return,
            [only] => only.display().to_string(),
            [first, .., last] => format!("{} to {}", first.display(), last.display()),
        };
        note(format_args!("kept {} of an earlier set: {names}", plural(stale.len(), "stale file")));
    }

    fn is_stale(&self, path: &Path) -> bool {
        let number = path.file_stem().and_then(|stem| stem.to_str()?.parse::<usize>().ok());
        let extension = path.extension().and_then(|extension| extension.to_str());
        match (number, extension) {
            (Some(number), Some(extension @ ("in" | "out" | "ans"))) => {
                !(1..=self.tests).contains(&number) || path != self.path(number, extension)
            }
            _ => false,
        }
    }
}
