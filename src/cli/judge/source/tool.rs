//! Finds a language's compiler or interpreter.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::Source;
use super::build::words;
use crate::cli::failure::Failure;
use crate::cli::judge::executable::Words;
use crate::cli::judge::process::{RunLimits, Scratch, Supervisor};
use crate::judge::{End, Run};

pub(super) struct Tool {
    /// The environment variable that may hold the command to use.
    pub variable: Option<&'static str>,
    /// The commands to look for otherwise, in this order.
    pub commands: &'static [&'static str],
    /// For an interpreter, the arguments that make it print its own path.
    pub own_path: Option<&'static [&'static str]>,
}

impl Tool {
    /// The command that runs it from any folder.
    pub fn find(&self, source: &Source, supervisor: &Supervisor) -> Result<Words, Failure> {
        let mut commands: Vec<String> = self.commands.iter().map(|&command| command.into()).collect();
        let mut advice = String::from("Install it, or give a command after `--`.");
        if let Some(variable) = self.variable
            && let Ok(chosen) = env::var(variable)
            && !chosen.trim().is_empty()
        {
            commands = vec![chosen];
            advice = format!("Correct {variable}, or unset it.");
        }

        let mut reasons = String::new();
        for command in &commands {
            match self.try_command(command, source, supervisor)? {
                Ok(words) => return Ok(words),
                Err(reason) => reasons += &format!("  {command} {reason}\n"),
            }
        }
        Err(Failure::input(format_args!(
            "{} needs {}, which cannot be run:\n{reasons}{advice}",
            source.path.display(),
            commands[0]
        )))
    }

    /// Returns the reason if the command will not do.
    fn try_command(
        &self,
        command: &str,
        source: &Source,
        supervisor: &Supervisor,
    ) -> Result<Result<Words, String>, Failure> {
        let Some(words) = resolve(command) else { return Ok(Err("is not found".into())) };
        let Some(arguments) = self.own_path else { return Ok(Ok(words)) };

        // The command may be a stub that only offers to install the interpreter. Or it may be a version
        // manager's script, which is slow, and which goes by a file such as `.python-version`.
        let scratch = Scratch::new().map_err(|error| Scratch::failure(&error))?;
        let mut question = scratch.command(&words, None);
        question.args(arguments).current_dir(&source.folder);
        let limits = RunLimits { time: None, memory: None };
        let run = match supervisor.run(question, Some(&source.path), "", limits, &scratch) {
            Err(Failure::Input(message)) => return Ok(Err(format!("does not start: {message}"))),
            other => other?,
        };
        let path = run.output.trim_end().lines().next_back().unwrap_or_default();
        if run.end == End::Clean && Path::new(path).is_file() {
            Ok(Ok(words![path]))
        } else {
            Ok(Err(describe_failure(&run)))
        }
    }
}

/// A command with its program as an absolute path. The text is a program, or one and its options.
fn resolve(command: &str) -> Option<Words> {
    if let Some(program) = find_program(command) {
        return Some(words![program]);
    }
    let mut parts = command.split_whitespace();
    let mut words = words![find_program(parts.next()?)?];
    words.extend(parts.map(Into::into));
    Some(words)
}

pub(super) fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let path = which::which(name).ok()?;
    std::path::absolute(path).ok()
}

/// How a run has ended that did not do its job, with the last line that it printed on standard error.
pub(super) fn describe_failure(run: &Run) -> String {
    let how = match &run.end {
        End::Clean => "exited",
        End::Crashed(how) => how,
        End::OutOfTime | End::Idle => "did not end",
        End::OutOfMemory(_) => "ran out of memory",
        End::Flooded => "printed more than 1 MiB",
    };
    match run.errors.trim_end().lines().next_back() {
        Some(last_line) => format!("{how}: {last_line}"),
        None => how.into(),
    }
}
