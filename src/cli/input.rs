//! Files and standard input as lines and cases. It never waits for more input than it is asked to.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::Failure;
use super::relay::{Stopper, relay};
use crate::read::{Located, ReadError, Reader};

/// Room for the longest case.
const LONGEST_LINE: usize = 50 << 20;
const BLOCK: usize = 1 << 17;

/// Whether the input may have more to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Open,
    Ended,
}

pub struct Lines {
    pub name: String,
    source: Box<dyn Read + Send>,
    is_terminal: bool,
    /// Whole lines that have arrived, and the offset of the first that has not been given out.
    arrived: String,
    next_start: usize,
    /// The start of a line that has not ended yet.
    partial: Vec<u8>,
    /// Whether the last line ended in CR, so that an LF after it is part of that ending.
    is_after_return: bool,
    lines_given: usize,
    /// Whether anything but white space has arrived.
    has_begun: bool,
}

impl Lines {
    pub fn new(name: impl Display, source: impl Read + Send + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            name: name.to_string(),
            source: Box::new(decoded),
            is_terminal: false,
            arrived: String::new(),
            next_start: 0,
            partial: Vec::new(),
            is_after_return: false,
            lines_given: 0,
            has_begun: false,
        }
    }

    pub fn stdin() -> Self {
        Self { is_terminal: io::stdin().is_terminal(), ..Self::new("standard input", io::stdin()) }
    }

    /// The file at `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let file = File::open(path).map_err(|error| Failure::file("read", path, &error))?;
        Ok(Self::new(path.display(), file))
    }

    /// Lets another thread end a wait for more input. It fails if the system has no thread to spare.
    pub fn make_stoppable(&mut self) -> io::Result<Stopper> {
        relay(&mut self.source, BLOCK)
    }

    /// The next line. It waits for it.
    pub fn line(&mut self) -> Result<Option<String>, Failure> {
        loop {
            if let Some(line) = self.arrived_line() {
                return Ok(Some(line.into()));
            }
            if self.wait()? == Flow::Ended {
                return Ok(None);
            }
        }
    }

    /// Waits for a case, and adds about `most` to `cases` if they have arrived. After an error,
    /// `cases` has those before the bad one.
    pub fn cases<T>(
        &mut self,
        reader: &mut Reader<T>,
        most: usize,
        cases: &mut Vec<Located<T>>,
    ) -> Result<Flow, Failure> {
        loop {
            self.arrived_cases(reader, most, cases).map_err(|error| self.failure(error))?;
            if !cases.is_empty() {
                return Ok(Flow::Open);
            }
            if self.wait()? == Flow::Ended {
                reader.end(cases).map_err(|error| self.failure(error))?;
                return Ok(Flow::Ended);
            }
        }
    }

    /// Gives each case to `each`, with its place.
    pub fn for_each<T>(
        mut self,
        mut reader: Reader<T>,
        mut each: impl FnMut(String, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut cases = Vec::new();
        loop {
            let flow = self.cases(&mut reader, 1, &mut cases);
            for Located { line, case } in cases.drain(..) {
                each(format!("{}, line {line}", self.name), case)?;
            }
            if flow? == Flow::Ended {
                return Ok(());
            }
        }
    }

    /// Reads cases from the lines that have arrived, without waiting for more.
    fn arrived_cases<T>(
        &mut self,
        reader: &mut Reader<T>,
        most: usize,
        cases: &mut Vec<Located<T>>,
    ) -> Result<(), ReadError> {
        while cases.len() < most {
            let Some(line) = self.arrived_line() else { break };
            reader.line(line, cases)?;
        }
        if cases.is_empty() {
            if self.is_terminal {
                reader.rule_out_title(cases)?;
            }
            reader.check_so_far()?;
        }
        Ok(())
    }

    /// The next line, if it has arrived.
    #[inline]
    fn arrived_line(&mut self) -> Option<&str> {
        let bytes = self.arrived.as_bytes();
        if self.is_after_return && self.next_start < bytes.len() {
            if bytes[self.next_start] == b'\n' {
                self.next_start += 1;
            }
            self.is_after_return = false;
        }
        let start = self.next_start;
        let end = start + memchr::memchr2(b'\n', b'\r', &bytes[start..])?;
        self.next_start = end + 1;
        self.is_after_return = bytes[end] == b'\r';
        self.lines_given += 1;
        Some(&self.arrived[start..end])
    }

    /// Once all the lines that have arrived are given out, waits for at least one more.
    fn wait(&mut self) -> Result<Flow, Failure> {
        // The buffer is used again as it is, so that most of it need not be zeroed.
        let mut buffer = std::mem::take(&mut self.arrived).into_bytes();
        let mut filled = self.partial.len();
        buffer.resize(filled + BLOCK, 0);
        buffer[..filled].copy_from_slice(&self.partial);
        self.partial.clear();

        let lines_end = loop {
            buffer.resize(filled + BLOCK, 0);
            let read = self.source.read(&mut buffer[filled..]);
            let count = read.map_err(|error| Failure::file("read", Path::new(&self.name), &error))?;
            if count == 0 {
                // A terminal would be asked for its end a second time.
                self.source = Box::new(io::empty());
                if filled > 0 {
                    buffer[filled] = b'\n';
                    filled += 1;
                }
                break filled;
            }
            let block_start = filled;
            filled += count;
            if !self.has_begun
                && let Some(advice) = advice_on_file_type(&buffer[..filled])
            {
                return Err(self.failure_in_next_line(advice));
            }
            if let Some(last_break) = memchr::memrchr2(b'\n', b'\r', &buffer[block_start..filled]) {
                break block_start + last_break + 1;
            }
            if filled > LONGEST_LINE {
                let problem =
                    "the line is longer than 50 MiB, which is the limit; give shorter cases, one a line";
                return Err(self.failure_in_next_line(problem));
            }
        };

        self.partial.extend_from_slice(&buffer[lines_end..filled]);
        buffer.truncate(lines_end);
        self.arrived = String::from_utf8(buffer)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        self.next_start = 0;
        self.has_begun = self.has_begun || !self.arrived.trim_start().is_empty();
        Ok(if lines_end == 0 { Flow::Ended } else { Flow::Open })
    }

    fn failure(&self, ReadError { line, column, message }: ReadError) -> Failure {
        match column {
            Some(column) => {
                Failure::input(format_args!("{}, line {line}, column {column}: {message}", self.name))
            }
            None => Failure::input(format_args!("{}, line {line}: {message}", self.name)),
        }
    }

    fn failure_in_next_line(&self, problem: &str) -> Failure {
        self.failure(ReadError::new(self.lines_given + 1, problem))
    }
}

/// What to do with a file whose first bytes show that it is not plain text.
fn advice_on_file_type(bytes: &[u8]) -> Option<&'static str> {
    const HTML_STARTS: [&[u8]; 4] = [b"<!doctype", b"<html", b"<!--", b"<head"];
    let start = bytes[..bytes.len().min(64)].trim_ascii_start().to_ascii_lowercase();
    if start.starts_with(b"pk\x03\x04") {
        Some(
            "this is a zip archive; unpack it and give the folder or, if it is a spreadsheet, save it as CSV",
        )
    } else if HTML_STARTS.iter().any(|tag| start.starts_with(tag)) {
        Some("this is HTML; open it in a browser, select all, and paste the text into a plain file")
    } else {
        None
    }
}
