//! The cases of a file, a saved page or a folder, with their answers or without.

use std::collections::VecDeque;
use std::io::Cursor;
use std::path::Path;

use super::folder::{self, Test};
use crate::cli::failure::Failure;
use crate::cli::input::Lines;
use crate::judge::{GivenCase, Problem};
use crate::read::{ANSWER, Fault, Format, Reader, quoted};

/// An answer file holds answers alone.
const ANSWERS: Format = Format { columns: &[ANSWER], unused: &[], symbols: "", is_answer: None };

/// A case as it was given.
pub struct Given<C> {
    pub case: C,
    /// Its values as they were written.
    pub values: Vec<String>,
}

/// Gives each case to `each`, with its place and the answer that came with it.
pub fn read_claims<P: Problem>(
    problem: &P,
    path: &Path,
    mut each: impl FnMut(String, Given<P::Case>, P::Answer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if !path.is_dir() {
        return read_answered(problem, Lines::open(path)?, each);
    }
    for test in folder::tests(path)? {
        read_test(problem, &test, &mut each)?;
    }
    Ok(())
}

/// All the cases, each with its answer if it has one.
pub fn read_cases<P: Problem>(problem: &P, path: &Path) -> Result<Vec<GivenCase<P>>, Failure> {
    let mut cases = Vec::new();
    let mut keep = |place, given: Given<P::Case>, claimed| {
        cases.push(GivenCase { place, case: given.case, claimed });
        Ok(())
    };
    if !path.is_dir() {
        read_file(problem, path, keep)?;
        return Ok(cases);
    }
    for test in folder::tests(path)? {
        match test.answer {
            Some(_) => read_test(problem, &test, |place, given, answer| keep(place, given, Some(answer)))?,
            None => {
                read_unanswered(problem, Lines::open(&test.input)?, |place, given| keep(place, given, None))?
            }
        }
    }
    Ok(cases)
}

/// For a file whose cases all have their answers, or all lack them.
fn read_file<P: Problem>(
    problem: &P,
    path: &Path,
    mut each: impl FnMut(String, Given<P::Case>, Option<P::Answer>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    // The text may be needed twice, and standard input can be read only once.
    let mut lines = Lines::open(path)?;
    let mut text = String::new();
    while let Some(line) = lines.line()? {
        text += &line;
        text.push('\n');
    }
    let from_start = || Lines::new(&lines.name, Cursor::new(text.clone()));

    // The first case shows whether there are answers.
    let mut has_answers = false;
    let result = read_answered(problem, from_start(), |place, given, answer| {
        has_answers = true;
        each(place, given, Some(answer))
    });
    if has_answers {
        result
    } else {
        read_unanswered(problem, from_start(), |place, given| each(place, given, None))
    }
}

/// Pairs the cases of a test's input with the answers in its answer file.
fn read_test<P: Problem>(
    problem: &P,
    test: &Test,
    mut each: impl FnMut(String, Given<P::Case>, P::Answer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let refusal = |problem: &str| Failure::input(problem).at(test.input.display());
    let Some(answer_file) = &test.answer else {
        return Err(refusal("there is no .out or .ans file for it"));
    };
    let mut answers = VecDeque::new();
    let parse = |values: &[&str]| parse_answer::<P>(0, values[0]);
    Lines::open(answer_file)?.for_each(Reader::for_list(ANSWERS, &parse), |_, answer| {
        answers.push_back(answer);
        Ok(())
    })?;

    let uneven = || refusal(&format!("{} must have one answer for each case", answer_file.display()));
    let mut cases = 0;
    read_unanswered(problem, Lines::open(&test.input)?, |place, given| {
        cases += 1;
        let answer = answers.pop_front().ok_or_else(uneven)?;
        each(place, given, answer)
    })?;
    if !answers.is_empty() {
        return Err(uneven());
    }
    if cases == 0 {
        return Err(refusal("there is no case in it"));
    }
    Ok(())
}

fn read_answered<P: Problem>(
    problem: &P,
    lines: Lines,
    mut each: impl FnMut(String, Given<P::Case>, P::Answer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let answer_column = P::FORMAT.columns.len();
    let parse = |values: &[&str]| {
        let given = parse_case(problem, &values[..answer_column])?;
        let answer = parse_answer::<P>(answer_column, values[answer_column])?;
        Ok((given, answer))
    };
    lines.for_each(Reader::new(P::WITH_ANSWER, &parse), |place, (given, answer)| each(place, given, answer))
}

fn read_unanswered<P: Problem>(
    problem: &P,
    lines: Lines,
    each: impl FnMut(String, Given<P::Case>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    lines.for_each(Reader::new(P::FORMAT, &|values| parse_case(problem, values)), each)
}

fn parse_case<P: Problem>(problem: &P, values: &[&str]) -> Result<Given<P::Case>, Fault> {
    Ok(Given { case: problem.parse(values)?, values: values.iter().map(|&value| value.into()).collect() })
}

fn parse_answer<P: Problem>(column: usize, text: &str) -> Result<P::Answer, Fault> {
    P::read_answer(text).map_err(|problem| {
        Fault::new(column, format_args!("the answer is {}, but it {problem}", quoted(text)))
    })
}
