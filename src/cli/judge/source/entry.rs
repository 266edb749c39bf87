//! Where to enter a source file: at its start, as a program, or at the function that answers.

use super::language::Language;
use super::outline::{Function, Outline, Parameter};
use crate::cli::judge::statement::Statement;

pub enum Entry<'a> {
    /// With its `main`, in a language that has one.
    Program(Option<&'a Function>),
    /// With the index of the case's value for each of its arguments.
    Function(&'a Function, Vec<usize>),
}

/// Such as `Solution.winner`.
pub fn path(function: &Function) -> String {
    [&function.scopes[..], std::slice::from_ref(&function.name)].concat().join(".")
}

/// Which value each parameter takes, if they fit the statement. Numbers go by their names if all have
/// the statement's, and otherwise by their places.
fn order(parameters: &[Parameter], statement: &Statement) -> Option<Vec<usize>> {
    let all = statement.values.len();
    let required = parameters.iter().filter(|parameter| !parameter.has_default).count();
    let parameters = &parameters[..required.max(all).min(parameters.len())];
    let named: Vec<usize> =
        parameters.iter().map(|parameter| statement.place_of(&parameter.name).unwrap_or(0)).collect();
    let text = parameters.iter().position(|parameter| parameter.is_text == Some(true)).unwrap_or(0);
    let placed = (0..parameters.len()).map(|at| if at == text { 0 } else { at + usize::from(at < text) });
    let fits = |order: &Vec<usize>| {
        let times = |value: usize| order.iter().filter(|&&at| at == value).count();
        let suits =
            |(parameter, &at): (&Parameter, &usize)| parameter.is_text.is_none_or(|is| is == (at == 0));
        (0..all).all(|value| times(value) == 1 || times(value) == 0 && statement.optional == Some(value))
            && parameters.iter().zip(order).all(suits)
    };
    [Some(named), (parameters.len() == all).then(|| placed.collect())].into_iter().flatten().find(fits)
}

/// The functions that could take a case, each with its [`order`].
pub fn fitting<'a>(outline: &'a Outline, statement: &Statement) -> Vec<(&'a Function, Vec<usize>)> {
    let is_constructor = |function: &Function| {
        function.name.starts_with("__") || function.scopes.last() == Some(&function.name)
    };
    (outline.functions.iter())
        .filter(|function| !function.is_void && !is_constructor(function))
        .filter_map(|function| Some((function, order(&function.parameters, statement)?)))
        .collect()
}

fn is_in_solution(function: &Function) -> bool {
    function.scopes.last().is_some_and(|class| class == "Solution")
}

/// The function that answers, if one does. `wanted` is the user's choice.
fn function<'a>(
    outline: &'a Outline,
    statement: &Statement,
    wanted: Option<&str>,
) -> Result<Option<Entry<'a>>, String> {
    let mut fitting = fitting(outline, statement);
    fitting.retain(|(function, _)| {
        wanted.is_none_or(|wanted| wanted == function.name || wanted == path(function))
    });
    let named = |function: &Function| {
        function.parameters.iter().filter(|parameter| statement.place_of(&parameter.name).is_some()).count()
    };
    let callers: Vec<&Function> =
        fitting.iter().map(|&(function, _)| function).filter(|function| outline.returns(function)).collect();
    // Each test that some of them pass rules the others out.
    let tests: [&dyn Fn(&Function) -> bool; 5] = [
        &|function| statement.method == Some(&function.name),
        &|function| outline.returns(function),
        &is_in_solution,
        // One that is called is a helper, unless it takes the whole case by name: then its caller may be a test.
        &|function| {
            named(function) == statement.values.len()
                || !callers
                    .iter()
                    .any(|other| other.name != function.name && outline.reaches(other, function))
        },
        &|function| {
            function.parameters.iter().any(|parameter| statement.place_of(&parameter.name) == Some(0))
        },
    ];
    for test in tests {
        if fitting.iter().any(|(function, _)| test(function)) {
            fitting.retain(|(function, _)| test(function));
        }
    }
    // Of two definitions with one name, the later holds.
    fitting.reverse();
    fitting.dedup_by_key(|(function, _)| path(function));
    if fitting.len() > 1 {
        let names: Vec<String> = fitting.iter().rev().map(|(function, _)| path(function)).collect();
        return Err(format!("several functions fit: {}; choose one with --function NAME", names.join(", ")));
    }
    Ok(fitting.pop().map(|(function, order)| Entry::Function(function, order)))
}

/// The ways in, the likeliest first. A file that reads standard input is a program, as it would be on a
/// judge. If it also has a class that a judge would call, that is the second way.
pub fn entries<'a>(
    outline: &'a Outline,
    language: &Language,
    statement: &Statement,
    wanted: Option<&str>,
    is_program: bool,
) -> Result<Vec<Entry<'a>>, String> {
    let main = outline.functions.iter().find(|function| function.name == "main");
    let (program, reads) = (Entry::Program(main), outline.has(language.syntax.reading));
    let can_start = main.is_some() || !language.needs_main;
    let (found, takes) =
        (function(outline, statement, wanted), statement.names().collect::<Vec<_>>().join(", "));
    let is_called =
        |function: &Function| statement.method == Some(&function.name) || is_in_solution(function);
    match (found, wanted) {
        (found, Some(name)) => {
            Ok(vec![found?.ok_or(format!("there is no function {name} that takes ({takes}) and returns the answer"))?])
        }
        _ if is_program => Ok(vec![program]),
        (Ok(Some(entry @ Entry::Function(function, _))), _) if reads && can_start && is_called(function) => {
            Ok(vec![program, entry])
        }
        _ if reads && can_start => Ok(vec![program]),
        (Ok(None), _) if can_start && (main.is_some() || outline.functions.is_empty()) => Ok(vec![program]),
        (found, _) => Ok(vec![found?.ok_or(format!(
            "there is neither a function that takes ({takes}) and returns the answer, nor a program that reads standard input"
        ))?]),
    }
}
