//! `check`: compares the answers in a file, a saved page or a folder with the exact ones.

mod cases;
mod folder;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

pub use cases::{Given, read_cases};

use super::failure::{Failure, Status};
use super::options::Limits;
use super::{output, watch};
use crate::judge::Problem;
use crate::show::words::shortened;

const FORMS: &str = "`check` takes rows that end in the answer, a folder of .in and .out files, or this \
                     game's problem page with `Returns:` or `Output:` before each answer.";

#[derive(Args)]
#[group(id = "check")]
pub struct Options {
    /// Rows with the answer as a last column, a saved problem page, or a folder of tests
    file: PathBuf,
    /// Print each disagreement, and then the total, as one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Disagreement {
    place: String,
    input: String,
    expected: String,
    actual: String,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Total {
    cases: u64,
    agree: u64,
    unknown: u64,
    other_fit_agrees: bool,
}

struct Checker<'a, P: Problem> {
    problem: &'a P,
    options: &'a Options,
    solver: P::Solver,
    total: Total,
    /// The other reading of the rules, while every answer so far fits it.
    other: Option<(P, &'static str)>,
}

pub fn run<P: Problem>(problem: &P, options: &Options) -> Result<Status, Failure> {
    let (solver, total) = Default::default();
    let mut checker = Checker { problem, options, solver, total, other: problem.other_reading() };
    let checked = cases::read_claims(problem, &options.file, |place, given, claimed| {
        checker.compare(place, &given, claimed)
    });
    match checked.and_then(|()| checker.finish()) {
        // A reader that leaves early must not turn a disagreement into success.
        Err(failure) if failure.status() == Status::Done && checker.total.agree < checker.total.cases => {
            Ok(Status::Wrong)
        }
        Err(Failure::Input(message)) if checker.total.cases == 0 => {
            Err(Failure::Input(format!("{message}\n{FORMS}")))
        }
        result => result,
    }
}

impl<P: Problem> Checker<'_, P> {
    fn compare(&mut self, place: String, given: &Given<P::Case>, actual: String) -> Result<(), Failure> {
        let values: Vec<&str> = given.values.iter().map(String::as_str).collect();
        let mut solve = |problem: &P, case: &P::Case| {
            watch::solving(self.options.limits.budget(), |budget| {
                Ok(problem.answer(case, &mut self.solver, budget)?.to_string())
            })
        };
        self.other.take_if(|(other, _)| {
            !other.parse(&values).is_ok_and(|case| solve(other, &case).is_ok_and(|answer| answer == actual))
        });
        let exact = solve(self.problem, &given.case);
        self.total.cases += 1;
        match exact {
            Ok(expected) if expected == actual => self.total.agree += 1,
            Ok(expected) if self.options.json => {
                output::json_line(
                    &mut io::stdout(),
                    &Disagreement { place, input: values.join(" "), expected, actual },
                )?;
            }
            Ok(expected) => {
                let input: Vec<String> = values.iter().map(|value| shortened(value, 60)).collect();
                let (exact, claimed) = (shortened(&expected, 60), shortened(&actual, 60));
                let unseen = if exact == claimed { " (they differ in the digits left out)" } else { "" };
                writeln!(io::stdout(), "{place}: {} is {exact}, not {claimed}{unseen}", input.join(" "))?;
            }
            Err(failure) => {
                failure.go_on(Some(place))?;
                self.total.unknown += 1;
            }
        }
        Ok(())
    }

    fn finish(&self) -> Result<Status, Failure> {
        let Total { cases, agree, unknown, .. } = self.total;
        if cases == 0 {
            return Err(Failure::input("there is no case with an answer in the input"));
        }
        let differ = cases - agree - unknown;
        let other = self.other.as_ref().filter(|_| differ > 0).map(|(_, option)| option);
        let mut out = io::stdout().lock();
        if self.options.json {
            output::json_line(&mut out, &Total { other_fit_agrees: other.is_some(), ..self.total })?;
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
