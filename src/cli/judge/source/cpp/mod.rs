//! C++. The preprocessor says what the code is, and overload resolution which functions take a case.
//!
//! The preprocessed source is compiled with `drivers/cpp/calls.h` and a table of its functions after it.
//! The one executable then serves as the program and as the driver.

mod preprocessed;
mod table;

use self::preprocessed::Preprocessed;
use super::build::{Build, load_failure, words};
use super::calls;
use super::definitions::{Definition, Definitions};
use super::tokens::{Token, tokens};
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Driver, Executable, Words};
use crate::judge::{Function, Isolation, Outline, Parameter, Program};

const COPY: &str = "source.cpp";
/// What LeetCode puts before a class `Solution`.
const LEETCODE_PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";
const NEW_STANDARD: &str = "-std=gnu++2a";
/// Its headers take fewer names from a solution.
const OLD_STANDARD: &str = "-std=gnu++14";
/// A fresh copy is a fork. So is a restored one, where the driver cannot find the globals.
const ISOLATIONS: &[Isolation] = if cfg!(unix) {
    &[Isolation::Reused, Isolation::Restored, Isolation::Fresh, Isolation::NewProcess]
} else {
    &[Isolation::Reused, Isolation::NewProcess]
};

/// One way to compile the source.
struct Dialect {
    standard: &'static str,
    has_prelude: bool,
}

pub(super) fn build(build: &Build) -> Result<Executable, Failure> {
    build.write(COPY, &build.source.text)?;
    build.write("prelude.h", LEETCODE_PRELUDE)?;
    build.write("entry.h", table::ENTRY_HEADER)?;
    build.write("runtime.cpp", include_str!("../../../../../drivers/cpp/runtime.cpp"))?;
    let mut dialects = vec![
        Dialect { standard: NEW_STANDARD, has_prelude: false },
        Dialect { standard: OLD_STANDARD, has_prelude: false },
    ];
    // The file's own names may clash with the prelude's, so it is also tried without.
    if tokens(&build.source.text).iter().any(|token| token.text == "Solution") {
        dialects.insert(0, Dialect { standard: NEW_STANDARD, has_prelude: true });
    }
    let mut outline = build.first_that_compiles(COPY, dialects, |dialect| compile(build, &dialect))?;

    let words = words![build.path("solution.exe")];
    keep_what_takes_a_case(build, &words, &mut outline)?;
    let driver = Driver {
        words: words.clone(),
        reads_environment: true,
        function_targets: (0..outline.functions.len()).map(|index| index.to_string()).collect(),
        program_targets: Vec::new(),
        function_isolations: ISOLATIONS,
        program_isolations: &[Isolation::NewProcess],
    };
    Ok(Executable { outline, programs: vec![words], driver: Some(driver), origin: None })
}

/// Makes `solution.exe`. Returns every function that it may be able to call, or the compiler's complaint.
fn compile(build: &Build, dialect: &Dialect) -> Result<Result<Outline, String>, Failure> {
    let compiler = words!["g++", dialect.standard, "-O2", "-w", "-fpermissive"];
    let mut preprocess =
        words!["-E", "-DONLINE_JUDGE", "-iquote", build.source.folder(), "-o", "source.ii", COPY];
    if dialect.has_prelude {
        preprocess.extend(words!["-include", "prelude.h"]);
    }
    if let Err(complaint) = build.compile(&[compiler.clone(), preprocess].concat())? {
        return Ok(Err(complaint));
    }

    let whole = build.read("source.ii").unwrap_or_default();
    let preprocessed = Preprocessed::new(&whole, COPY);
    let tokens = tokens(&preprocessed.code);
    let definitions = Definitions::of(&tokens);
    let is_candidate = |definition: &Definition| {
        preprocessed.is_in_main_file(definition.name.offset) && table::can_name(definition, &definitions)
    };
    let table = table::write(&definitions, is_candidate, whole.contains("basic_string"));
    let outline = outline(&definitions);
    build.write("solution.ii", &(whole + &table))?;
    let link = words!["-o", "solution.exe", "solution.ii", "runtime.cpp"];
    Ok(build.compile(&[compiler, link].concat())?.map(|()| outline))
}

/// Its functions are in the order of the table.
fn outline(definitions: &Definitions) -> Outline {
    let mut outline = Outline::default();
    for definition in &definitions.functions {
        if table::is_main(definition) {
            outline.programs =
                vec![Program { scope: Vec::new(), uses: calls::uses(definition, definitions) }];
        }
        outline.functions.push(Function {
            scope: definition.scope.iter().map(|&name| name.into()).collect(),
            name: definition.name.text.into(),
            id: calls::id(definition.name.text, definition.parameters.len()),
            uses: calls::uses(definition, definitions),
            parameters: Some(definition.parameters.iter().map(|tokens| parameter(tokens)).collect()),
            // A private method does not compile as a call from outside.
            is_private: false,
        });
    }
    outline
}

/// The name is the last word before any default, unless that is all there is of the type.
fn parameter(tokens: &[Token]) -> Parameter {
    let declaration = tokens.split(|token| token.text == "=" || token.text == "[").next().unwrap_or_default();
    let name = match declaration {
        [_, .., last] if last.is_name() => last.text,
        _ => "",
    };
    Parameter { name: name.into(), is_text: None, is_optional: tokens.iter().any(|token| token.text == "=") }
}

/// Asks the executable which calls have compiled, and where each takes the text.
fn keep_what_takes_a_case(build: &Build, words: &Words, outline: &mut Outline) -> Result<(), Failure> {
    let mut command = build.command(words);
    command.env("STRIPWISE_MODE", "outline");
    let run = build.load(command)?;
    let places = build.read("text-places").unwrap_or_else(|| {
        outline.load_errors = load_failure(&run);
        String::new()
    });
    let mut places = places.lines().map(|place| place.parse::<usize>().ok());
    let mut callable = Vec::new();
    for function in &mut outline.functions {
        let text_place = places.next().flatten();
        // Overloads with as many parameters all come down to the one call that overload resolution picks.
        let call = (function.path(), function.parameters.as_ref().map(Vec::len));
        match (text_place, &mut function.parameters) {
            (Some(text_place), Some(parameters)) if !callable.contains(&call) => {
                for (place, parameter) in parameters.iter_mut().enumerate() {
                    parameter.is_text = Some(place == text_place);
                }
                callable.push(call);
            }
            _ => function.parameters = None,
        }
    }
    Ok(())
}
