//! Which of a file's functions a C++ or Java function calls, going by names and numbers of arguments.

use super::definitions::{Definition, Definitions, closing};
use super::tokens::Token;

/// After these words a name is used, and not declared.
const NOT_TYPES: [&str; 5] = ["return", "new", "else", "case", "do"];

/// What stands for a function in the outline. Overloads with as many parameters share it.
pub(super) fn id(name: &str, parameters: usize) -> String {
    format!("{name}/{parameters}")
}

/// The ids of the functions that `caller` calls or hands on.
pub(super) fn uses(caller: &Definition, definitions: &Definitions) -> Vec<String> {
    let mut variables = declared_variables(caller.body);
    for parameter in &caller.parameters {
        variables.extend(parameter.last().map(|name| name.text));
    }
    let mut ids = Vec::new();
    for (at, token) in caller.body.iter().enumerate() {
        let arguments = argument_count(caller.body, at);
        if arguments.is_none() && variables.contains(&token.text) {
            continue;
        }
        for callee in &definitions.functions {
            // Whoever names a class may start its `run` on a thread.
            let may_run = callee.name.text == "run" && callee.scope.last() == Some(&token.text);
            let is_named =
                callee.name.text == token.text && arguments.is_none_or(|count| takes(callee, count));
            if may_run || is_named {
                ids.push(id(callee.name.text, callee.parameters.len()));
            }
        }
    }
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// The names that follow a type, or a comma in a declaration such as `int a = 0, b = 0`.
fn declared_variables<'a>(body: &[Token<'a>]) -> Vec<&'a str> {
    let mut variables = Vec::new();
    for window in body.windows(3) {
        let [before, name, after] = window else { continue };
        let follows_type =
            (before.is_name() && !NOT_TYPES.contains(&before.text)) || [">", "]"].contains(&before.text);
        if name.is_name() && (follows_type && after.text != "(" || after.text == "=") {
            variables.push(name.text);
        }
    }
    variables
}

/// How many arguments follow the token at `at`, if it is called.
fn argument_count(body: &[Token], at: usize) -> Option<usize> {
    if body.get(at + 1)?.text != "(" {
        return None;
    }
    let end = closing(body, at + 1);
    let mut count = usize::from(end > at + 2);
    let mut inner = at + 2;
    while inner < end {
        match body[inner].text {
            "(" | "[" | "{" => inner = closing(body, inner),
            "," => count += 1,
            _ => {}
        }
        inner += 1;
    }
    Some(count)
}

fn takes(callee: &Definition, arguments: usize) -> bool {
    let has_default = |parameter: &&&[Token]| parameter.iter().any(|token| token.text == "=");
    let optional = callee.parameters.iter().filter(has_default).count();
    (callee.parameters.len() - optional..=callee.parameters.len()).contains(&arguments)
}
