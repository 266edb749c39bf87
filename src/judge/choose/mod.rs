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
use crate::show::words::shortened;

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
    Solution(Call),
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

/// The entries that could take a case, in groups. A later group counts only if the earlier ones are
/// empty, or hold nothing but demos.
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

/// Sets the helpers aside, and takes the solutions that are left if nothing is unclear.
fn decide<P: Problem>(
    judge: &Judge<P>,
    outline: &Outline,
    candidates: Vec<Candidate>,
) -> Result<Choice, Error> {
    let mut passed_over = Vec::new();
    let candidates = without_helpers(outline, candidates, &mut passed_over);
    if !is_clear(&candidates) {
        return Err(refusal(judge, outline, &candidates));
    }
    let mut calls = Vec::new();
    for Candidate { entry, finding } in candidates {
        match (finding, entry) {
            (Finding::Solution(call), _) => calls.push(call),
            // A demo is not worth a mention.
            (Finding::NoSolution(_), Entry::Program(_)) => {}
            (Finding::NoSolution(reason) | Finding::Unclear(reason), _) => {
                passed_over.push(format!("{}, which {}", outline.name(entry), first_line(&reason)));
            }
        }
    }
    Ok(Choice { calls, passed_over })
}

/// The candidates that no solution calls. A helper that gives answers itself is named in `passed_over`.
fn without_helpers(
    outline: &Outline,
    mut candidates: Vec<Candidate>,
    passed_over: &mut Vec<String>,
) -> Vec<Candidate> {
    let is_solution = |candidate: &Candidate| matches!(candidate.finding, Finding::Solution(_));
    let solutions: Vec<Entry> =
        candidates.iter().filter(|candidate| is_solution(candidate)).map(|solution| solution.entry).collect();
    candidates.retain(|candidate| {
        let entry = candidate.entry;
        // Two that call each other are both kept.
        let uses_it = |other: &&Entry| outline.calls(**other, entry) && !outline.calls(entry, **other);
        let Some(&caller) = solutions.iter().find(uses_it) else { return true };
        if is_solution(candidate) {
            passed_over.push(format!(
                "{}, which is a helper of {}",
                outline.name(entry),
                outline.name(caller)
            ));
        }
        false
    });
    candidates
}

/// Whether there is a solution, and no doubt about what else would have to be judged.
fn is_clear(candidates: &[Candidate]) -> bool {
    let mut has_solution = false;
    let mut all_pass_samples = true;
    let mut has_unclear_program = false;
    for Candidate { entry, finding } in candidates {
        match (finding, entry) {
            (Finding::Solution(call), _) => {
                has_solution = true;
                all_pass_samples &= call.passes_samples;
            }
            (Finding::Unclear(_), Entry::Function(_)) => return false,
            (Finding::Unclear(_), Entry::Program(_)) => has_unclear_program = true,
            (Finding::NoSolution(_), _) => {}
        }
    }
    // A program that cannot be run may be the real solution. Then a function that fails is only its helper.
    has_solution && (all_pass_samples || !has_unclear_program)
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_end_matches(':')
}

/// Says that there is nothing to judge, and what was tried.
fn refusal<P: Problem>(judge: &Judge<P>, outline: &Outline, candidates: &[Candidate]) -> Error {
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
    for Candidate { entry, finding } in candidates {
        let line = match finding {
            Finding::Solution(call) if call.passes_samples => {
                format!("{} got three tiny cases right", call.name)
            }
            Finding::Solution(call) => format!("{} got one of three tiny cases wrong", call.name),
            Finding::NoSolution(reason) | Finding::Unclear(reason) => {
                format!("{} {reason}", outline.name(*entry))
            }
        };
        message += &format!("\n  {}", line.replace('\n', "\n    "));
    }
    if candidates.is_empty() && !outline.functions.is_empty() {
        let mut names: Vec<String> = outline.functions.iter().map(Function::path).collect();
        names.sort();
        names.dedup();
        message += &format!("\n  the file has only {}", shortened(&names.join(", "), 200));
    }
    if !outline.load_errors.is_empty() {
        message += &format!(
            "\n  loading the file failed:\n    {}",
            outline.load_errors.trim_end().replace('\n', "\n    ")
        );
    }
    Error::Input(message)
}
