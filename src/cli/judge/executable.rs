//! A solution that is ready to run: what it offers the judge, and the commands that run it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::judge::{Entry, Isolation, Outline};

/// A program and its arguments.
pub type Words = Vec<OsString>;

pub struct Executable {
    pub outline: Outline,
    /// For each of the outline's programs, the command that runs it on its standard streams.
    pub programs: Vec<Words>,
    /// What runs many inputs in one process, if the language has such a thing.
    pub driver: Option<Driver>,
    /// Where it comes from, unless it is the user's own command.
    pub origin: Option<Origin>,
}

/// A source file, and the folder that it was built in.
pub struct Origin {
    pub path: PathBuf,
    pub _build: TempDir,
}

/// A language's driver. `drivers/README.md` says how it is spoken to.
pub struct Driver {
    pub words: Words,
    /// Whether it takes the mode and the target from its environment, and not as two more arguments.
    pub reads_environment: bool,
    /// What it calls each of the outline's functions.
    pub function_targets: Vec<String>,
    /// The same for the programs, if it runs those too.
    pub program_targets: Vec<String>,
    /// The ways in which a function can be run, the cheapest first.
    pub function_isolations: &'static [Isolation],
    pub program_isolations: &'static [Isolation],
}

impl Executable {
    /// A program that takes a process for each input.
    pub fn of_command(words: Words) -> Self {
        Self { outline: Outline::of_program(), programs: vec![words], driver: None, origin: None }
    }

    /// The file that it was built from, unless it is the user's own command.
    pub fn source(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    pub fn isolations(&self, entry: Entry) -> &'static [Isolation] {
        match (&self.driver, entry) {
            (Some(driver), Entry::Function(_)) => driver.function_isolations,
            (Some(driver), Entry::Program(_)) => driver.program_isolations,
            (None, _) => &[Isolation::NewProcess],
        }
    }
}

impl Driver {
    pub fn target(&self, entry: Entry) -> &str {
        match entry {
            Entry::Function(index) => &self.function_targets[index],
            Entry::Program(index) => &self.program_targets[index],
        }
    }
}
