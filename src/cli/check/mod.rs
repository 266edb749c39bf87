//! `check`: compares the answers in a file, a saved page or a folder with the exact ones.

mod cases;
mod folder;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use cases::Given;
pub use cases::read_cases;

use super::failure::{Failure, Status};
use super::options::Limits;
use super::{output, watch};
use crate::judge::Problem;
use crate::show::words::shortened;

const FORMS: &str = "`check` takes rows that end in the answer, a folder of .in and .out files, or this \
                     game's problem page with `Returns:` or `Output:` before each answer.";

/// A longer value is shortened in a line of text.
const LONGEST_VALUE: usize = 60;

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

/// The same problem under the other reading of its rules.
struct OtherReading<P> {
    problem: P,
    /// The option that selects it.
    option: &'static str,
}

struct Checker<'a, P: Problem> {
    problem: &'a P,
    options: &'a Options,
    solver: P::Solver,
    total: Total,
    /// It is kept for as long as every answer fits it.
    other_reading: Option<OtherReading<P>>,
}

pub fn run<P: Problem>(problem: &P, options: &Options) -> Result<Status, Failure> {
    let mut checker = Checker {
        problem,
        options,
        solver: P::Solver::default(),
        total: Total::default(),
        other_reading: problem.other_reading().map(|(problem, option)| OtherReading { problem, option }),
    };
    let checked = cases::read_claims(problem, &options.file, |place, given, claimed| {
        checker.compare(place, &given, &claimed)
    });
    match checked.and_then(|()| checker.print_total()) {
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
    fn compare(&mut self, place: String, given: &Given<P::Case>, claimed: &P::Answer) -> Result<(), Failure> {
        if let Some(other) = self.other_reading.take() {
            let fits = self.fits(&other.problem, &given.case, claimed);
            if fits {
                self.other_reading = Some(other);
            }
        }
        self.total.cases += 1;
        match self.solve(self.problem, &given.case) {
            Ok(exact) if exact == *claimed => self.total.agree += 1,
            Ok(exact) => self.print_disagreement(place, given, &exact, claimed)?,
            Err(failure) => {
                failure.go_on(place)?;
                self.total.unknown += 1;
            }
        }
        Ok(())
    }

    /// Whether `claimed` is the answer under another reading of the rules.
    fn fits(&mut self, reading: &P, case: &P::Case, claimed: &P::Answer) -> bool {
        self.solve(reading, &reading.reread(case)).is_ok_and(|exact| exact == *claimed)
    }

    fn solve(&mut self, problem: &P, case: &P::Case) -> Result<P::Answer, Failure> {
        watch::solving(self.options.limits.budget(), |budget| {
            Ok(problem.answer(case, &mut self.solver, budget)?)
        })
    }

    fn print_disagreement(
        &self,
        place: String,
        given: &Given<P::Case>,
        exact: &P::Answer,
        claimed: &P::Answer,
    ) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.options.json {
            let input = given.values.join(" ");
            let disagreement =
                Disagreement { place, input, expected: exact.to_string(), actual: claimed.to_string() };
            return output::json_line(&mut out, &disagreement);
        }
        let input: Vec<String> = given.values.iter().map(|value| shortened(value, LONGEST_VALUE)).collect();
        let exact = shortened(&exact.to_string(), LONGEST_VALUE);
        let claimed = shortened(&claimed.to_string(), LONGEST_VALUE);
        let remark = if exact == claimed { " (they differ in the digits left out)" } else { "" };
        writeln!(out, "{place}: {} is {exact}, not {claimed}{remark}", input.join(" "))
    }

    fn print_total(&self) -> Result<Status, Failure> {
        let Total { cases, agree, unknown, .. } = self.total;
        if cases == 0 {
            return Err(Failure::input("there is no case with an answer in the input"));
        }
        let differ = cases - agree - unknown;
        let better_reading = if differ > 0 { self.other_reading.as_ref() } else { None };
        let mut out = io::stdout().lock();
        if self.options.json {
            output::json_line(&mut out, &Total { other_fit_agrees: better_reading.is_some(), ..self.total })?;
        } else {
            write!(out, "{agree} of {cases} agree")?;
            if unknown > 0 {
                write!(out, ", {unknown} unknown")?;
            }
            writeln!(out)?;
            if let Some(OtherReading { option, .. }) = better_reading {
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
