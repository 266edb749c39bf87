//! A process's standard streams. They are files, which never block, so one thread can watch a run.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::Command;

use super::scratch::{ANSWER_FILE, Scratch};
use crate::cli::failure::Failure;
use crate::judge::Run;

const MAX_OUTPUT: u64 = Run::MAX_OUTPUT as u64;
/// How much of the end of standard error is kept. It holds the longest trace that Java prints.
const KEPT_ERRORS: u64 = 1 << 18;

pub struct Streams<'a> {
    scratch: &'a Scratch,
    pub input: File,
    /// Standard error, whose position the process shares with us.
    errors: File,
    /// The end of what standard error held when it was last emptied.
    earlier_errors: Vec<u8>,
}

/// Opens a new file that a process is to print to.
fn open_for_printing(path: &Path) -> io::Result<File> {
    // Windows gives an appending handle no right to write, and Cygwin's and MSYS2's programs need that.
    File::options().write(true).append(cfg!(unix)).create(true).truncate(cfg!(windows)).open(path)
}

impl<'a> Streams<'a> {
    pub(super) fn new(scratch: &'a Scratch, input: &str) -> Result<Self, Failure> {
        for name in ["output", "errors", ANSWER_FILE] {
            // It fails if there is no such file.
            let _ = fs::remove_file(scratch.path(name));
        }
        Ok(Self {
            scratch,
            input: scratch.create("input", input)?,
            errors: open_for_printing(&scratch.path("errors")).map_err(|error| Scratch::failure(&error))?,
            earlier_errors: Vec::new(),
        })
    }

    /// Makes these the command's standard streams.
    pub fn connect(&self, command: &mut Command) -> Result<(), Failure> {
        let connect = |command: &mut Command| {
            command.stdin(self.input.try_clone()?);
            command.stdout(open_for_printing(&self.scratch.path("output"))?);
            command.stderr(self.errors.try_clone()?);
            Ok(())
        };
        connect(command).map_err(|error| Scratch::failure(&error))
    }

    fn length(&self, name: &str) -> u64 {
        fs::metadata(self.scratch.path(name)).map_or(0, |metadata| metadata.len())
    }

    /// The file whose text counts as the output. Beside an answer file, a program may print what it likes.
    fn output_file(&self) -> &'static str {
        if self.length(ANSWER_FILE) > 0 { ANSWER_FILE } else { "output" }
    }

    /// Whether there is too much output. It also keeps standard error from filling the disk.
    pub(super) fn is_flooded(&mut self) -> Result<bool, Failure> {
        if self.length("errors") > 16 * KEPT_ERRORS {
            self.empty_errors().map_err(|error| Scratch::failure(&error))?;
        }
        Ok(self.length("output").max(self.length(ANSWER_FILE)) > MAX_OUTPUT)
    }

    fn empty_errors(&mut self) -> io::Result<()> {
        self.earlier_errors = self.end_of_errors()?;
        self.errors.rewind()?;
        self.errors.set_len(0)
    }

    pub fn output(&self) -> Result<String, Failure> {
        let mut bytes = Vec::new();
        let file = File::open(self.scratch.path(self.output_file()));
        file.and_then(|file| file.take(MAX_OUTPUT).read_to_end(&mut bytes))
            .map_err(|error| Scratch::failure(&error))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Without the line in which a JVM repeats the options that it was given.
    pub fn errors(&self) -> Result<String, Failure> {
        let latest = self.end_of_errors().map_err(|error| Scratch::failure(&error))?;
        let bytes = [self.earlier_errors.as_slice(), &latest].concat();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.split_inclusive('\n');
        Ok(lines.filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS")).collect())
    }

    fn end_of_errors(&self) -> io::Result<Vec<u8>> {
        let mut file = File::open(self.scratch.path("errors"))?;
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(KEPT_ERRORS)))?;
        let mut bytes = Vec::new();
        file.take(2 * KEPT_ERRORS).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
