//! The cases of a file, a saved page or a folder, with their answers or without.

use std::io::Cursor;
use std::path::Path;

use super::folder;
use crate::cli::failure::Failure;
use crate::cli::input::Lines;
use crate::judge::Problem;
use crate::read::{ANSWER, Fault, Format, Reader, quoted};

/// An answer file holds answers alone.
const ANSWERS: Format = Format { columns: &[ANSWER], unused: &[], symbols: "", is_answer: None };

/// A case as it was given.
pub struct Given<C> {
    pub case: C,
    /// Its values as they were written.
    pub values: Vec<String>,
}

fn given<P: Problem>(problem: &P, values: &[&str]) -> Result<Given<P::Case>, Fault> {
    Ok(Given { case: problem.parse(values)?, values: values.iter().map(|&value| value.into()).collect() })
}

fn answer<P: Problem>(column: usize, text: &str) -> Result<String, Fault> {
    P::read_answer(text).map(|answer| answer.to_string()).map_err(|problem| {
        Fault::new(column, format_args!("the answer is {}, but it {problem}", quoted(text)))
    })
}

fn answered<P: Problem>(
    problem: &P,
    lines: Lines,
    mut found: impl FnMut(String, Given<P::Case>, String) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let parse = |values: &[&str]| {
        let (case, claimed) = values.split_at(P::FORMAT.columns.len());
        Ok((given(problem, case)?, answer::<P>(case.len(), claimed[0])?))
    };
    lines
        .for_each(Reader::new(P::WITH_ANSWER, &parse), |place, (given, claimed)| found(place, given, claimed))
}

fn unanswered<P: Problem>(
    problem: &P,
    lines: Lines,
    found: impl FnMut(String, Given<P::Case>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    lines.for_each(Reader::new(P::FORMAT, &|values| given(problem, values)), found)
}

/// Gives each case to `found`, with its place and the answer that came with it.
pub fn read_claims<P: Problem>(
    problem: &P,
    path: &Path,
    mut found: impl FnMut(String, Given<P::Case>, String) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if !path.is_dir() {
        return answered(problem, Lines::open(path)?, found);
    }
    for (input, partner) in folder::tests(path)? {
        let lacking = |what: &str| Failure::input(what).at(input.display());
        let partner = partner.ok_or_else(|| lacking("there is no .out or .ans file for it"))?;
        let (mut answers, parse) = (Vec::new(), |values: &[&str]| answer::<P>(0, values[0]));
        Lines::open(&partner)?.for_each(Reader::bare(ANSWERS, &parse), |_, claimed| {
            answers.push(claimed);
            Ok(())
        })?;
        let uneven = || lacking(&format!("{} must have one answer for each case", partner.display()));
        let (is_empty, mut answers) = (answers.is_empty(), answers.into_iter());
        unanswered(problem, Lines::open(&input)?, |place, given| {
            found(place, given, answers.next().ok_or_else(uneven)?)
        })?;
        if is_empty || answers.next().is_some() {
            return Err(if is_empty { lacking("there is no case in it") } else { uneven() });
        }
    }
    Ok(())
}

/// Gives each case to `found`, with its place. Answers may come with the cases, and are not used.
pub fn read_cases<P: Problem>(
    problem: &P,
    path: &Path,
    mut found: impl FnMut(String, Given<P::Case>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if path.is_dir() {
        return folder::tests(path)?
            .iter()
            .try_for_each(|(input, _)| unanswered(problem, Lines::open(input)?, &mut found));
    }
    let (mut lines, mut text) = (Lines::open(path)?, String::new());
    while let Some(line) = lines.line()? {
        text.extend([&line, "\n"]);
    }
    let again = || Lines::new(&lines.name, Cursor::new(text.clone()));
    // The first case shows whether there are answers.
    let mut has_answers = false;
    let read = answered(problem, again(), |place, given, _| {
        has_answers = true;
        found(place, given)
    });
    if has_answers { read } else { unanswered(problem, again(), found) }
}
