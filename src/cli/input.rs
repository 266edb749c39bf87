//! Files and standard input as lines and cases. It never waits for more input than it is asked to.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::Failure;
use crate::read::{Found, ReadError, Reader};

/// Room for the longest case.
const LONGEST_LINE: usize = 50 << 20;
const BLOCK: usize = 1 << 17;

pub struct Lines {
    pub name: String,
    source: Box<dyn Read + Send>,
    is_typed: bool,
    /// Whole lines that have arrived, and how much of them has been given out.
    text: String,
    at: usize,
    /// The start of a line that has not ended yet.
    partial: Vec<u8>,
    after_return: bool,
    given: usize,
    /// Whether anything but white space has been given out.
    has_begun: bool,
}

impl Lines {
    pub fn new(name: impl Display, source: impl Read + Send + 'static) -> Self {
        let source =
            Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source));
        let (text, partial) = Default::default();
        Self {
            name: name.to_string(),
            source,
            is_typed: false,
            text,
            at: 0,
            partial,
            after_return: false,
            given: 0,
            has_begun: false,
        }
    }

    pub fn stdin() -> Self {
        Self { is_typed: io::stdin().is_terminal(), ..Self::new("standard input", io::stdin()) }
    }

    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        Ok(Self::new(path.display(), File::open(path).map_err(|error| Failure::file("read", path, &error))?))
    }

    /// The next line, if it has arrived.
    #[inline]
    pub fn arrived(&mut self) -> Option<&str> {
        if self.after_return && self.at < self.text.len() {
            self.at += usize::from(self.text.as_bytes()[self.at] == b'\n');
            self.after_return = false;
        }
        let start = self.at;
        let end = start + memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[start..])?;
        (self.at, self.after_return) = (end + 1, self.text.as_bytes()[end] == b'\r');
        self.given += 1;
        Some(&self.text[start..end])
    }

    /// Once all that has arrived is given out, waits for more. Returns false at the end.
    pub fn wait(&mut self) -> Result<bool, Failure> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        let mut filled = self.partial.len();
        bytes.splice(..filled.min(bytes.len()), self.partial.drain(..));
        let whole = loop {
            bytes.resize(filled + BLOCK, 0);
            let count = self
                .source
                .read(&mut bytes[filled..])
                .map_err(|error| Failure::file("read", Path::new(&self.name), &error))?;
            let end =
                memchr::memrchr2(b'\n', b'\r', &bytes[filled..filled + count]).map(|end| filled + end + 1);
            if count == 0 {
                // A terminal would be asked for its end a second time.
                self.source = Box::new(io::empty());
                bytes[filled] = b'\n';
                filled += usize::from(filled > 0);
                break filled;
            }
            filled += count;
            if let Some(problem) = self.problem(&bytes[..filled], end.is_some()) {
                return Err(self.failure(ReadError::new(self.given + 1, problem)));
            }
            if let Some(end) = end {
                break end;
            }
        };
        self.partial.extend_from_slice(&bytes[whole..filled]);
        bytes.truncate(whole);
        self.text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        (self.at, self.has_begun) = (0, self.has_begun || !self.text.trim_start().is_empty());
        Ok(whole > 0)
    }

    /// Why the input cannot hold cases, going by the bytes that come next.
    fn problem(&self, bytes: &[u8], ends_line: bool) -> Option<&'static str> {
        let start = bytes[..bytes.len().min(64)].trim_ascii_start().to_ascii_lowercase();
        if !self.has_begun && start.starts_with(b"pk\x03\x04") {
            Some(
                "this is a zip archive; unpack it and give the folder or, if it is a spreadsheet, save it as CSV",
            )
        } else if !self.has_begun
            && [&b"<!doctype"[..], b"<html", b"<!--", b"<head"].iter().any(|tag| start.starts_with(tag))
        {
            Some("this is HTML; open it in a browser, select all, and paste the text into a plain file")
        } else {
            (!ends_line && bytes.len() > LONGEST_LINE).then_some(
                "the line is longer than 50 MiB, which is the limit; give shorter cases, one a line",
            )
        }
    }

    /// The next line. It waits for it.
    pub fn line(&mut self) -> Result<Option<String>, Failure> {
        loop {
            if let Some(line) = self.arrived() {
                return Ok(Some(line.into()));
            }
            if !self.wait()? {
                return Ok(None);
            }
        }
    }

    fn failure(&self, ReadError { line, column, message }: ReadError) -> Failure {
        let column = column.map_or_else(String::new, |column| format!(", column {column}"));
        Failure::input(format_args!("{}, line {line}{column}: {message}", self.name))
    }

    /// Waits for a case, and takes about `most` if they have arrived. Returns false at the end.
    /// The cases before a bad one are in `found` too.
    pub fn cases<T>(
        &mut self,
        reader: &mut Reader<T>,
        most: usize,
        found: &mut Found<T>,
    ) -> Result<bool, Failure> {
        loop {
            while found.len() < most
                && let Some(line) = self.arrived()
            {
                reader.line(line, found).map_err(|error| self.failure(error))?;
            }
            if found.is_empty() {
                reader.pause(self.is_typed, found).map_err(|error| self.failure(error))?;
            }
            if !found.is_empty() {
                return Ok(true);
            }
            if !self.wait()? {
                return reader.end(found).map(|()| false).map_err(|error| self.failure(error));
            }
        }
    }

    /// Gives each case to `each`, with its place.
    pub fn for_each<T>(
        mut self,
        mut reader: Reader<T>,
        mut each: impl FnMut(String, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut found = Found::new();
        loop {
            let goes_on = self.cases(&mut reader, 1, &mut found);
            found.drain(..).try_for_each(|(line, case)| each(format!("{}, line {line}", self.name), case))?;
            if !goes_on? {
                return Ok(());
            }
        }
    }
}
