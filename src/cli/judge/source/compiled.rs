//! The languages whose solutions are always whole programs.

use super::build::{Build, words};
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Executable, Words};

pub(super) struct Compiler {
    /// The name of the source's copy.
    copy: &'static str,
    /// Commands that make `solution.exe`, to be tried until one succeeds. `FOLDER` is the source's own.
    commands: &'static [&'static str],
}

pub(super) const C: Compiler = Compiler {
    copy: "source.c",
    commands: &["gcc -std=gnu11 -O2 -w -DONLINE_JUDGE -iquote FOLDER -o solution.exe source.c -lm"],
};

pub(super) const GO: Compiler =
    Compiler { copy: "source.go", commands: &["go build -o solution.exe source.go"] };

pub(super) const RUST: Compiler = Compiler {
    copy: "source.rs",
    commands: &[
        "rustc --edition=2021 -O -Awarnings -o solution.exe source.rs",
        "rustc --edition=2024 -O -Awarnings -o solution.exe source.rs",
    ],
};

impl Compiler {
    pub(super) fn build(&self, build: &Build) -> Result<Executable, Failure> {
        build.write(self.copy, &build.source.text)?;
        build.first_that_compiles(self.copy, self.commands, |command| {
            let word = |word: &str| if word == "FOLDER" { build.source.folder().into() } else { word.into() };
            build.compile(&command.split(' ').map(word).collect::<Words>())
        })?;
        Ok(Executable::of_command(words![build.path("solution.exe")]))
    }
}
