//! A temporary folder in which one process at a time runs, and the environment that it gets.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use tempfile::TempDir;

use super::streams::Streams;
use crate::cli::failure::Failure;
use crate::judge::{End, Run};

/// The file that `$OUTPUT_PATH` names. HackerRank's templates write their answer there.
pub(super) const ANSWER_FILE: &str = "answer";

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        TempDir::with_prefix("stripwise-").map(Self)
    }

    /// For any trouble with a temporary folder or its files.
    pub fn failure(error: &io::Error) -> Failure {
        Failure::file("use a temporary folder in", &env::temp_dir(), error)
    }

    /// Keeps the folder for as long as the result lives.
    pub fn into_folder(self) -> TempDir {
        self.0
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a new file, and opens it for reading. Nothing that is left of an earlier run can write to it.
    pub fn create(&self, name: &str, text: &str) -> Result<File, Failure> {
        let path = self.path(name);
        // It fails if there is no such file yet.
        let _ = fs::remove_file(&path);
        fs::write(&path, text).and_then(|()| File::open(&path)).map_err(|error| Self::failure(&error))
    }

    /// A file's text, if a process has written it.
    pub fn read(&self, name: &str) -> Option<String> {
        let bytes = fs::read(self.path(name)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn new_streams(&self, input: &str) -> Result<Streams<'_>, Failure> {
        Streams::new(self, input)
    }

    /// A command with the environment that contest judges give.
    pub fn command(&self, words: &[OsString], memory_limit: Option<u64>) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.env("OUTPUT_PATH", self.path(ANSWER_FILE));
        command.env("PYTHONINTMAXSTRDIGITS", "0");
        command.env("PYTHONIOENCODING", "utf-8");
        if let Some(bytes) = memory_limit {
            // Options of the user's own override these.
            let own = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
            command.env(
                "JAVA_TOOL_OPTIONS",
                format!("-XX:ErgoHeapSizeLimit={} -XX:NewRatio=8 {own}", java_heap(bytes)),
            );
        }
        command
    }

    /// Makes a command work in this folder, so that it leaves nothing elsewhere.
    pub fn confine(&self, command: &mut Command) {
        command.current_dir(self.0.path());
        for variable in ["TMPDIR", "TMP", "TEMP"] {
            command.env(variable, self.0.path());
        }
    }

    /// Tells the failures of a language's runtime from those of the solution in `source`.
    pub fn interpret(&self, mut run: Run, source: Option<&Path>) -> Result<Run, Failure> {
        let has_crashed = matches!(run.end, End::Crashed(_));
        if has_crashed && let (Some(source), Some(reason)) = (source, self.read("unrunnable")) {
            return Err(Failure::input(format_args!("{} {}", source.display(), reason.trim_end())));
        }
        // If the heap runs out in another thread, a JVM still exits with code 0.
        if (has_crashed || run.output.is_empty()) && run.errors.contains("java.lang.OutOfMemoryError") {
            run.end = End::OutOfMemory(None);
        }
        Ok(run)
    }
}

/// A JVM holds garbage until its heap is full, so the heap is limited instead of the process. This is
/// the heap whose old generation has `bytes`, beside a young one of an eighth of that.
pub fn java_heap(bytes: u64) -> u64 {
    (bytes.clamp(8 << 20, 1 << 40) / 8 * 9).next_multiple_of(2 << 20)
}
