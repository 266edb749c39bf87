//! Chooses what to judge in a source file. Nothing here is a guess: each candidate is run on three
//! tiny samples, and what stays unclear is an error.
//!
//! 1. What a contest would call comes first: the statement's method, or the public methods of `Solution`.
//! 2. Otherwise a function that another solution calls is a helper, and one that returns no answers is
//!    no solution. All that are left are judged.
//! 3. If it is unclear how to run the file, or nothing in it gives answers, there is no verdict.

mod arguments;
mod call;
mod function;
mod program;
mod samples;

pub(super) use call::Call;

use super::Judge;
use super::outline::{Entry, Function, Outline};
use super::problem::{Problem, value_names};
use super::runner::Runner;
use crate::show::Error;

/// The class that LeetCode and similar sites call.
const SOLUTION_CLASS: &str = "Solution";

/// What is to be judged.
pub(super) struct Choice {
    /// There is at least one.
    pub calls: Vec<Call>,
    /// The other candidates, each with the reason.
    pub passed_over: Vec<String>,
}

/// What the samples have shown of a candidate.
enum Finding {
    /// It is a solution, right or wrong, unless it is another's helper.
    Solution { call: Call, passes_samples: bool },
    /// It is none, for a reason that follows its name, such as `returned "True"`.
    NoSolution(String),
    /// It may be one, but it is unclear how to run it.
    Unclear(String),
}

struct Candidate {
    entry: Entry,
    finding: Finding,
}

pub(super) async fn solutions<P: Problem, R: Runner>(
    judge: &Judge<P>,
    runner: &mut R,
    outline: &Outline,
) -> Result<Choice, R::Error> {
    let mut candidates = Vec::new();
    for group in groups::<P>(judge, outline) {
        for entry in group {
            let finding = match entry {
                Entry::Function(index) => function::examine(judge, runner, outline, index).await?,
                Entry::Program(_) => program::examine(judge, runner, outline, entry).await?,
            };
            candidates.push(Candidate { entry, finding });
        }
        // Only a `main` that is a mere demo leaves the way open to the next group.
        let is_demo = |candidate: &Candidate| {
            matches!(candidate, Candidate { entry: Entry::Program(_), finding: Finding::NoSolution(_) })
        };
        if !candidates.iter().all(is_demo) {
            break;
        }
    }
    Ok(decide(judge, outline, candidates)?)
}

/// The entries that could take a case, in groups. A later group counts only if the earlier ones are empty.
fn groups<P: Problem>(judge: &Judge<P>, outline: &Outline) -> Vec<Vec<Entry>> {
    let functions_where = |is_wanted: &dyn Fn(&Function) -> bool| -> Vec<Entry> {
        let indexed = outline.functions.iter().enumerate();
        let wanted =
            indexed.filter(|(_, function)| is_wanted(function) && arguments::takes_a_case::<P>(function));
        wanted.map(|(index, _)| Entry::Function(index)).collect()
    };
    let programs = (0..outline.programs.len()).map(Entry::Program);
    if let Some(name) = &judge.options.function {
        let is_named = |function: &Function| function.name == *name || function.path() == *name;
        return vec![
            functions_where(&|function| is_named(function) && !function.is_private),
            functions_where(&is_named),
        ];
    }
    if judge.options.layout.is_some() {
        return vec![programs.collect()];
    }

    let is_in_solution = |scope: &[String]| scope.last().is_some_and(|class| class == SOLUTION_CLASS);
    let statements_method =
        functions_where(&|function| !function.is_private && P::STATEMENT.method == Some(&function.name));
    let mut solution_class =
        functions_where(&|function| !function.is_private && is_in_solution(&function.scope));
    for (index, program) in outline.programs.iter().enumerate() {
        if is_in_solution(&program.scope) {
            solution_class.push(Entry::Program(index));
        }
    }
    let mut others = functions_where(&|_| true);
    others.extend(programs);
    others.retain(|entry| !solution_class.contains(entry));
    vec![statements_method, solution_class, others]
}

fn decide<P: Problem>(
    judge: &Judge<P>,
    outline: &Outline,
    candidates: Vec<Candidate>,
) -> Result<Choice, Error> {
    let is_solution = |candidate: &&Candidate| matches!(candidate.finding, Finding::Solution { .. });
    let solutions: Vec<Entry> =
        candidates.iter().filter(is_solution).map(|candidate| candidate.entry).collect();
    // Two that call each other are both kept.
    let is_helper = |entry: Entry| {
        solutions.iter().any(|&other| outline.calls(other, entry) && !outline.calls(entry, other))
    };

    let mut calls = Vec::new();
    let mut all_pass_samples = true;
    let mut tried = Vec::new();
    let mut passed_over = Vec::new();
    let mut has_unclear_function = false;
    let mut has_unclear_program = false;
    for Candidate { entry, finding } in candidates {
        let name = outline.name(entry);
        match finding {
            _ if is_helper(entry) => {}
            Finding::Solution { call, passes_samples } => {
                all_pass_samples &= passes_samples;
                let result = if passes_samples { "answered the samples" } else { "failed a sample" };
                tried.push(format!("{} {result}", call.name));
                calls.push(call);
            }
            Finding::NoSolution(reason) => {
                tried.push(format!("{name} {reason}"));
                if matches!(entry, Entry::Function(_)) {
                    passed_over.push(format!("{name}, which {}", first_line(&reason)));
                }
            }
            Finding::Unclear(reason) => {
                match entry {
                    Entry::Function(_) => has_unclear_function = true,
                    Entry::Program(_) => has_unclear_program = true,
                }
                tried.push(format!("{name} {reason}"));
                passed_over.push(format!("{name}, which {}", first_line(&reason)));
            }
        }
    }
    // A program that cannot be run may be the real solution. Then a function that fails is only its helper.
    let is_unclear = has_unclear_function || (has_unclear_program && !all_pass_samples);
    if calls.is_empty() || is_unclear {
        return Err(refusal(judge, outline, &tried));
    }
    Ok(Choice { calls, passed_over })
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_end_matches(':')
}

/// Says that there is nothing to judge, and what was tried.
fn refusal<P: Problem>(judge: &Judge<P>, outline: &Outline, tried: &[String]) -> Error {
    let function = format!("that takes ({}) and returns the answer", value_names::<P>().join(", "));
    let has_only_programs = outline.functions.is_empty() && !outline.programs.is_empty();
    let mut message = if let Some(name) = &judge.options.function {
        format!("there is no function {name} {function}")
    } else if has_only_programs || judge.options.layout.is_some() {
        "there is no verdict, as the program gave no answers".into()
    } else {
        format!(
            "there is no verdict, as it is unclear what to run: a solution is a function {function}, or a \
             program that reads a case and prints the answer"
        )
    };
    for line in tried {
        message += &format!("\n  {}", line.replace('\n', "\n    "));
    }
    if !outline.load_errors.is_empty() {
        message += &format!(
            "\n  loading the file failed:\n    {}",
            outline.load_errors.trim_end().replace('\n', "\n    ")
        );
    }
    Error::Input(message)
}
