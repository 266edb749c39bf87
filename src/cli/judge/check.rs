//! `check`: compares the answers in a file, a saved page or a folder with the exact ones.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Judged;
use crate::cli::failure::{Failure, Status, note};
use crate::cli::input::{self, Cases, Fault, Format, Lines, Next, quoted};
use crate::cli::job::Job;
use crate::cli::options::Limits;
use crate::cli::watch;

const FORMS: &str = "`check` takes rows that end in the answer, a folder of .in and .out files, or this \
                     game's problem page with `Returns:` or `Output:` before each answer.";

/// An answer file holds answers alone.
const ANSWERS: Format = Format { columns: &[input::ANSWER], unused: &[], symbols: "" };

#[derive(Args)]
#[group(id = "check")]
pub struct Options {
    /// Rows with the answer as a last column, a saved problem page, or a folder of .in and .out files
    file: PathBuf,
    /// Print each disagreement, and then the total, as one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

/// A case, and its values as they were written.
type Written<J> = (<J as Job>::Case, Vec<String>);
/// A case with the answer that came with it.
type Claim<J> = (Written<J>, String);

struct Checker<'a, J: Judged> {
    job: &'a J,
    options: &'a Options,
    solver: J::Solver,
    cases: u64,
    agree: u64,
    unknown: u64,
    /// The other reading of the rules, while every answer so far fits it.
    other: Option<(J, &'static str)>,
}

pub fn run<J: Judged>(job: &J, options: &Options) -> Result<Status, Failure> {
    let (solver, other) = (J::Solver::default(), job.other_reading());
    let mut checker = Checker { job, options, solver, cases: 0, agree: 0, unknown: 0, other };
    let checked =
        if options.file.is_dir() { checker.folder(&options.file) } else { checker.file(&options.file) };
    match checked.and_then(|()| checker.total()) {
        // A reader that leaves early must not turn a disagreement into success.
        Err(failure) if failure.status() == Status::Done && checker.agree < checker.cases => {
            Ok(Status::Wrong)
        }
        Err(Failure::Input(message)) if checker.cases == 0 => {
            Err(Failure::Input(format!("{message}\n{FORMS}")))
        }
        result => result,
    }
}

impl<J: Judged> Checker<'_, J> {
    fn written(job: &J, values: &[&str]) -> Result<Written<J>, Fault> {
        Ok((job.parse(values)?, values.iter().map(|&value| value.into()).collect()))
    }

    fn claim(job: &J, values: &[&str]) -> Result<Claim<J>, Fault> {
        let (case, answer) = values.split_at(J::FORMAT.columns.len());
        Ok((Self::written(job, case)?, Self::answer(case.len(), answer[0])?))
    }

    fn answer(column: usize, text: &str) -> Result<String, Fault> {
        J::spelled(text).map_err(|problem| {
            Fault::new(column, format_args!("the answer is {}, but it {problem}", quoted(text)))
        })
    }

    fn file(&mut self, path: &Path) -> Result<(), Failure> {
        let (mut lines, job) = (Lines::open(path)?, self.job);
        let name = lines.name().to_owned();
        let (claim, is_page) = (|values: &[&str]| Self::claim(job, values), input::is_page(&mut lines)?);
        let mut compare = |line: usize, claim: Claim<J>| self.compare(&format!("{name}, line {line}"), claim);
        if is_page {
            return input::examples(lines, J::WITH_ANSWER, claim, |word| J::spelled(word).is_ok(), compare);
        }
        let mut cases = Cases::new(lines, J::WITH_ANSWER);
        while let Next::Ready((line, claim)) = cases.next(true, claim)? {
            compare(line, claim)?;
        }
        Ok(())
    }

    fn folder(&mut self, folder: &Path) -> Result<(), Failure> {
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(|error| Failure::file("read", folder, &error))?;
        paths.sort();
        for path in paths {
            if path.is_dir() && !path.is_symlink() {
                self.folder(&path)?;
            } else if path.extension().is_some_and(|end| end == "in") {
                self.pair(&path)?;
            }
        }
        Ok(())
    }

    fn pair(&mut self, path: &Path) -> Result<(), Failure> {
        let lacking = |what: &str| Failure::input(what).at(path.display());
        let partner = match ["out", "ans"]
            .map(|end| Some(path.with_extension(end)).filter(|partner| partner.exists()))
        {
            [Some(partner), None] | [None, Some(partner)] => partner,
            [None, None] => return Err(lacking("there is no .out or .ans file beside it")),
            _ => return Err(lacking("there is both an .out and an .ans file beside it; keep one")),
        };
        let mut cases = Cases::new(Lines::open(path)?, J::FORMAT);
        let (mut answers, before) = (Cases::bare(Lines::open(&partner)?, ANSWERS), self.cases);
        loop {
            let case = cases.next(true, |values| Self::written(self.job, values))?;
            match (case, answers.next(true, |values| Self::answer(0, values[0]))?) {
                (Next::Ready((line, written)), Next::Ready((_, answer))) => {
                    self.compare(&format!("{}, line {line}", path.display()), (written, answer))?
                }
                (Next::End, Next::End) if self.cases > before => return Ok(()),
                (Next::End, Next::End) => return Err(lacking("there is no case in it")),
                _ => {
                    return Err(lacking(&format!(
                        "{} must have one answer for each case",
                        partner.display()
                    )));
                }
            }
        }
    }

    fn compare(&mut self, place: &str, ((case, values), claimed): Claim<J>) -> Result<(), Failure> {
        let values: Vec<&str> = values.iter().map(String::as_str).collect();
        let mut solve = |job: &J, case: &J::Case| {
            watch::if_long(self.options.limits.budget(), |budget| {
                Ok(job.answer(case, &mut self.solver, budget)?.to_string())
            })
        };
        self.other.take_if(|(other, _)| {
            !other.parse(&values).is_ok_and(|case| solve(other, &case).is_ok_and(|answer| answer == claimed))
        });
        let exact = solve(self.job, &case);
        self.cases += 1;
        match exact {
            Ok(exact) if exact == claimed => self.agree += 1,
            Ok(exact) if self.options.json => {
                writeln!(
                    io::stdout(),
                    "{}",
                    json!({ "place": place, "input": values.join(" "), "expected": exact, "actual": claimed })
                )?;
            }
            Ok(exact) => writeln!(io::stdout(), "{place}: {} is {exact}, not {claimed}", values.join(" "))?,
            Err(failure) if failure.status() == Status::Unknown => {
                self.unknown += 1;
                note(format_args!("{place}: {failure}"));
            }
            Err(failure) => return Err(failure.at(place)),
        }
        Ok(())
    }

    fn total(&self) -> Result<Status, Failure> {
        let Self { cases, agree, unknown, .. } = *self;
        if cases == 0 {
            return Err(Failure::input("there is no case with an answer in the input"));
        }
        let differ = cases - agree - unknown;
        let other = self.other.as_ref().filter(|_| differ > 0).map(|(_, option)| option);
        let mut out = io::stdout().lock();
        if self.options.json {
            writeln!(
                out,
                "{}",
                json!({ "cases": cases, "agree": agree, "unknown": unknown, "other_fit_agrees": other.is_some() })
            )?;
        } else {
            writeln!(
                out,
                "{agree} of {cases} agree{}",
                if unknown > 0 { format!(", {unknown} unknown") } else { String::new() }
            )?;
            if let Some(option) = other {
                writeln!(out, "All the answers fit the other reading of the rules: try {option}")?;
            }
        }
        Ok(match (differ, unknown) {
            (0, 0) => Status::Done,
            (0, _) => Status::Unknown,
            _ => Status::Wrong,
        })
    }
}
