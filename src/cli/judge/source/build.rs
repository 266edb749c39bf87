//! The folder that a source file is built in, and the tools that run there.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::tool::describe_failure;
use super::{Source, Toolchain};
use crate::cli::failure::Failure;
use crate::cli::judge::executable::{Origin, Words};
use crate::cli::judge::process::{RunLimits, Scratch, Supervisor};
use crate::judge::{End, Outline, Run};

/// How much of a compiler's complaint is shown.
const ERROR_LINES: usize = 40;
/// How long a script's top level may take while its outline is made. It gets no input there.
const LOAD_TIME: Duration = Duration::from_secs(5);

/// A command line from words of any kind, such as text and paths.
macro_rules! words {
    ($($word:expr),* $(,)?) => {
        vec![$(std::ffi::OsString::from($word)),*]
    };
}
pub(super) use words;

pub(super) struct Build<'a> {
    pub source: &'a Source,
    /// The language's compiler or interpreter.
    pub tool: &'a [OsString],
    pub memory_limit: Option<u64>,
    scratch: Scratch,
    supervisor: &'a Supervisor,
}

impl<'a> Build<'a> {
    pub fn new(toolchain: &'a Toolchain, memory_limit: Option<u64>) -> Result<Self, Failure> {
        let Toolchain { source, supervisor, command } = toolchain;
        let scratch = Scratch::new().map_err(|error| Scratch::failure(&error))?;
        Ok(Self { source, tool: command, memory_limit, scratch, supervisor })
    }

    pub fn into_origin(self) -> Origin {
        Origin { path: self.source.path.clone(), _build: self.scratch.into_folder() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), Failure> {
        self.scratch.create(name, text)?;
        Ok(())
    }

    pub fn create_folder(&self, name: &str) -> Result<(), Failure> {
        fs::create_dir_all(self.path(name)).map_err(|error| Scratch::failure(&error))
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), Failure> {
        fs::rename(self.path(from), self.path(to)).map_err(|error| Scratch::failure(&error))
    }

    pub fn read(&self, name: &str) -> Option<String> {
        self.scratch.read(name)
    }

    /// Runs the compiler with these arguments. Returns its complaint if it fails.
    pub fn compile(&self, arguments: &[OsString]) -> Result<Result<(), String>, Failure> {
        let mut command = self.command(self.tool);
        command.args(arguments);
        let run = self.run(command, RunLimits { time: None, memory: None })?;
        if run.end == End::Clean {
            return Ok(Ok(()));
        }
        let complaint = format!("{}{}", run.errors, run.output);
        if complaint.trim().is_empty() {
            return Ok(Err(format!("the compiler {}", describe_failure(&run))));
        }
        Ok(Err(complaint))
    }

    /// Makes the attempts in turn, until one compiles. If none does, the first one's complaint is the error.
    ///
    /// `copy` is the name that the compiler knows the source by.
    pub fn first_that_compiles<A, T>(
        &self,
        copy: &str,
        attempts: impl IntoIterator<Item = A>,
        mut attempt: impl FnMut(A) -> Result<Result<T, String>, Failure>,
    ) -> Result<T, Failure> {
        let mut first_complaint = None;
        for choice in attempts {
            match attempt(choice)? {
                Ok(built) => return Ok(built),
                Err(complaint) => first_complaint.get_or_insert(complaint),
            };
        }
        let path = self.source.path.display().to_string();
        let complaint = first_complaint.unwrap_or_default().replace(&format!("{copy}:"), &format!("{path}:"));
        let lines: Vec<&str> = complaint.trim_end().lines().take(ERROR_LINES).collect();
        Err(Failure::input(format_args!("{path} does not compile:\n{}", lines.join("\n"))))
    }

    /// A command that works in this folder.
    pub fn command(&self, words: &[OsString]) -> Command {
        let mut command = self.scratch.command(words, None);
        self.scratch.confine(&mut command);
        command
    }

    /// Runs a command that loads the solution, and so runs some of its code.
    pub fn load(&self, command: Command) -> Result<Run, Failure> {
        self.run(command, RunLimits { time: Some(LOAD_TIME), memory: self.memory_limit })
    }

    /// Has a driver write the outline. Returns the reason if it writes none.
    pub fn outline(&self, words: &Words) -> Result<Result<Outline, String>, Failure> {
        let run = self.load(self.command(words))?;
        let outline = self.read("outline.json").and_then(|json| serde_json::from_str(&json).ok());
        Ok(outline.ok_or_else(|| load_failure(&run)))
    }

    /// A script that does not get through its top level can still be a program.
    pub fn script_outline(&self, words: &Words) -> Result<Outline, Failure> {
        Ok(self
            .outline(words)?
            .unwrap_or_else(|load_errors| Outline { load_errors, ..Outline::of_program() }))
    }

    fn run(&self, command: Command, limits: RunLimits) -> Result<Run, Failure> {
        self.supervisor.run(command, Some(&self.source.path), "", limits, &self.scratch)
    }
}

/// Why a run that was to load the solution has given no outline.
pub(super) fn load_failure(run: &Run) -> String {
    format!("its top level {}", describe_failure(run))
}
