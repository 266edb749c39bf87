//! C++. The preprocessor says what the code is, and overload resolution which functions take a case.
//!
//! The preprocessed source is compiled with `drivers/cpp/calls.h` and a table of its functions after it.
//! The one executable then serves as the program and as the driver.

mod preprocessed;
mod table;

use self::preprocessed::Preprocessed;
use super::build::{Build, load_failure, words};
use super::definitions::{Definition, Definitions};
use super::tokens::{Token, tokens};
use super::tool::Tool;
use super::{Language, calls};
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Driver, Executable, Words};
use crate::judge::{Function, Isolation, Outline, Parameter, Program};

pub(super) const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: Tool { variable: Some("CXX"), commands: &["g++", "clang++"], own_path: None },
    specimen: "#include <iostream>\n#include <string>\nint answer(std::string, int) { return 42; }\n\
               int main() { std::cout << answer(\"\", 0); }\n",
    build,
};

/// Windows fixes a program's stack when it is linked. It would also load MinGW's libraries from the first
/// folder on the path that has them, which may be another compiler's.
pub(super) const LINK_OPTIONS: &[&str] =
    if cfg!(windows) { &["-static", "-Wl,--stack=268435456"] } else { &[] };

const COPY: &str = "source.cpp";
/// What LeetCode puts before a class `Solution`.
const LEETCODE_PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";
/// The newest first, by the names that old compilers know too.
const STANDARDS: [Standard; 3] = [
    Standard { name: "C++20", option: "-std=gnu++2a" },
    Standard { name: "C++17", option: "-std=gnu++1z" },
    OLD_STANDARD,
];
/// Its headers take fewer names from a solution.
const OLD_STANDARD: Standard = Standard { name: "C++14", option: "-std=gnu++1y" };
/// A fresh copy is a fork. So is a restored one, where the driver cannot find the globals.
const ISOLATIONS: &[Isolation] = if cfg!(unix) {
    &[Isolation::Reused, Isolation::Restored, Isolation::Fresh, Isolation::NewProcess]
} else {
    &[Isolation::Reused, Isolation::NewProcess]
};

#[derive(Clone, Copy, PartialEq)]
struct Standard {
    name: &'static str,
    option: &'static str,
}

/// One way to compile the source.
struct Dialect {
    standard: Standard,
    has_prelude: bool,
}

fn build(build: &Build) -> Result<Executable, Failure> {
    build.write(COPY, &build.source.text)?;
    build.write("prelude.h", LEETCODE_PRELUDE)?;
    build.write("entry.h", table::ENTRY_HEADER)?;
    build.write("runtime.cpp", include_str!("../../../../../drivers/cpp/runtime.cpp"))?;
    build.create_folder("include/bits")?;
    build.write("include/bits/stdc++.h", include_str!("../../../../../drivers/cpp/all_headers.h"))?;
    let mut outline = compile_in_some_dialect(build)?;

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

/// Makes `solution.exe`, and returns every function that it may be able to call.
fn compile_in_some_dialect(build: &Build) -> Result<Outline, Failure> {
    let newest = newest_standard(build)?;
    let mut dialects = Vec::new();
    // The file's own names may clash with the prelude's, so it is also tried without.
    if tokens(&build.source.text).iter().any(|token| token.text == "Solution") {
        dialects.push(Dialect { standard: newest, has_prelude: true });
    }
    dialects.push(Dialect { standard: newest, has_prelude: false });
    if newest != OLD_STANDARD {
        dialects.push(Dialect { standard: OLD_STANDARD, has_prelude: false });
    }
    match build.first_that_compiles(COPY, dialects, |dialect| compile(build, &dialect)) {
        Err(Failure::Input(message)) if newest != STANDARDS[0] => Err(Failure::input(format_args!(
            "{message}\n{} knows no standard after {}. If the file needs one, set CXX to a newer compiler.",
            build.tool[0].display(),
            newest.name
        ))),
        other => other,
    }
}

/// The newest standard that the compiler takes.
fn newest_standard(build: &Build) -> Result<Standard, Failure> {
    build.write("empty.cpp", "")?;
    let mut complaint = String::new();
    for standard in STANDARDS {
        let preprocess: Words = words![standard.option, "-E", "empty.cpp"];
        match build.compile(&preprocess)? {
            Ok(()) => return Ok(standard),
            Err(latest) => complaint = latest,
        }
    }
    Err(Failure::input(complaint.trim_end()))
}

/// Makes `solution.exe`. Returns its outline, or the compiler's complaint.
fn compile(build: &Build, dialect: &Dialect) -> Result<Result<Outline, String>, Failure> {
    // GCC takes sloppy code with `-fpermissive`, and Clang with `-Wno-everything`.
    let options = words![dialect.standard.option, "-O2", "-w", "-fpermissive", "-Wno-everything"];
    let mut preprocess = words!["-E", "-DONLINE_JUDGE", "-o", "source.ii", COPY];
    preprocess.extend(words!["-iquote", &build.source.folder, "-idirafter", "include"]);
    if dialect.has_prelude {
        preprocess.extend(words!["-include", "prelude.h"]);
    }
    if let Err(complaint) = build.compile(&[options.clone(), preprocess].concat())? {
        return Ok(Err(complaint));
    }

    let whole = build.read("source.ii").unwrap_or_default();
    let preprocessed = Preprocessed::new(&whole, COPY);
    let tokens = tokens(&preprocessed.code);
    let definitions = Definitions::of(&tokens);
    let is_candidate = |definition: &Definition| {
        preprocessed.is_in_main_file(definition.name.offset) && table::can_name(definition, &definitions)
    };
    let table = table::write(&definitions, is_candidate, whole.contains("basic_string<char"));
    let outline = outline(&definitions);
    build.write("solution.ii", &(whole + &table))?;
    let mut link = words!["-o", "solution.exe", "solution.ii", "runtime.cpp"];
    link.extend(LINK_OPTIONS.iter().map(Into::into));
    Ok(build.compile(&[options, link].concat())?.map(|()| outline))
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
