//! The languages whose solutions are always whole programs.

use super::Language;
use super::build::{Build, words};
use super::cpp::LINK_OPTIONS;
use super::tool::Tool;
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Executable, Words};

pub(super) const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tool: Tool { variable: Some("CC"), commands: &["gcc", "clang"], own_path: None },
    specimen: "#include <stdio.h>\nint main(void) { puts(\"42\"); return 0; }\n",
    build: build_c,
};

pub(super) const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    tool: Tool { variable: None, commands: &["go"], own_path: None },
    specimen: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(42) }\n",
    build: build_go,
};

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tool: Tool { variable: None, commands: &["rustc"], own_path: None },
    specimen: "fn main() { println!(\"42\"); }\n",
    build: build_rust,
};

fn build_c(build: &Build) -> Result<Executable, Failure> {
    let mut arguments = words!["-std=gnu11", "-O2", "-w", "-DONLINE_JUDGE", "-iquote", &build.source.folder];
    arguments.extend(words!["-o", "solution.exe", "source.c", "-lm"]);
    arguments.extend(LINK_OPTIONS.iter().map(Into::into));
    compile(build, "source.c", [arguments])
}

fn build_go(build: &Build) -> Result<Executable, Failure> {
    compile(build, "source.go", [words!["build", "-o", "solution.exe", "source.go"]])
}

fn build_rust(build: &Build) -> Result<Executable, Failure> {
    let arguments =
        |edition| words!["--edition", edition, "-O", "-Awarnings", "-o", "solution.exe", "source.rs"];
    compile(build, "source.rs", ["2021", "2024"].map(arguments))
}

/// Copies the source to `copy`, and tries the compiler with each list of arguments until it makes `solution.exe`.
fn compile(
    build: &Build,
    copy: &str,
    attempts: impl IntoIterator<Item = Words>,
) -> Result<Executable, Failure> {
    build.write(copy, &build.source.text)?;
    build.first_that_compiles(copy, attempts, |arguments| build.compile(&arguments))?;
    Ok(Executable::of_command(words![build.path("solution.exe")]))
}
