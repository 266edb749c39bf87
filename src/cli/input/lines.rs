//! A stream of numbered lines, which never waits for more input than it is asked to.

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Next;
use crate::cli::failure::Failure;

/// Room for the longest strip and the rest of its case.
const LONGEST_LINE: usize = 50 << 20;

pub struct Lines {
    name: String,
    source: BufReader<Box<dyn Read + Send>>,
    /// Lines that have been peeked at.
    ahead: VecDeque<String>,
    /// The start of a line that has not ended yet.
    partial: Vec<u8>,
    after_return: bool,
    ended: bool,
    number: usize,
    pub(super) is_typed: bool,
}

impl Lines {
    pub fn new(name: impl Display, source: impl Read + Send + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let source = BufReader::with_capacity(1 << 17, Box::new(decoded) as Box<dyn Read + Send>);
        let (ahead, partial) = Default::default();
        Self {
            name: name.to_string(),
            source,
            ahead,
            partial,
            after_return: false,
            ended: false,
            number: 0,
            is_typed: false,
        }
    }

    pub fn stdin() -> Self {
        Self { is_typed: io::stdin().is_terminal(), ..Self::new("standard input", io::stdin()) }
    }

    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let file = File::open(path).map_err(|error| Failure::file("read", path, &error))?;
        Ok(Self::new(path.display(), file))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line that [`next`](Self::next) gave last, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether all the input that has arrived has been read.
    pub(super) fn is_drained(&self) -> bool {
        self.ahead.is_empty() && self.source.buffer().len() <= usize::from(self.after_return)
    }

    pub fn failure(&self, line: usize, message: impl Display) -> Failure {
        Failure::input(message).at(format_args!("{}, line {line}", self.name))
    }

    /// Replaces `line` with the next one.
    pub fn next(&mut self, wait: bool, line: &mut String) -> Result<Next<()>, Failure> {
        let next = match self.ahead.pop_front() {
            Some(peeked) => {
                *line = peeked;
                Next::Ready(())
            }
            None => self.read(wait, line)?,
        };
        self.number += usize::from(matches!(next, Next::Ready(())));
        Ok(next)
    }

    /// The line that comes after `skipped` others. It waits for it.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&str>, Failure> {
        let mut line = String::new();
        while self.ahead.len() <= skipped && matches!(self.read(true, &mut line)?, Next::Ready(())) {
            self.ahead.push_back(std::mem::take(&mut line));
        }
        Ok(self.ahead.get(skipped).map(String::as_str))
    }

    fn read(&mut self, wait: bool, line: &mut String) -> Result<Next<()>, Failure> {
        loop {
            if self.ended {
                return Ok(Next::End);
            }
            if !wait && self.source.buffer().is_empty() {
                return Ok(Next::NotYet);
            }
            let bytes = self
                .source
                .fill_buf()
                .map_err(|error| Failure::file("read", Path::new(&self.name), &error))?;
            if std::mem::take(&mut self.after_return) && bytes.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            self.partial.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.ended = bytes.is_empty();
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.source.consume(used);
            if self.partial.len() > LONGEST_LINE {
                let message =
                    "the line is longer than 50 MiB, which is the limit; give shorter cases, one a line";
                return Err(self.failure(self.number + self.ahead.len() + 1, message));
            }
            if end.is_some() || (self.ended && !self.partial.is_empty()) {
                // The two buffers swap, so that no line is allocated.
                let bytes = std::mem::replace(&mut self.partial, std::mem::take(line).into_bytes());
                self.partial.clear();
                *line = if bytes.is_ascii() {
                    String::from_utf8(bytes).unwrap_or_default()
                } else {
                    plain(&bytes)
                };
                return Ok(Next::Ready(()));
            }
        }
    }
}

/// The text with typographic spaces and quotes as ASCII ones, character for character.
fn plain(bytes: &[u8]) -> String {
    let plain = |symbol: char| match symbol {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => '"',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if symbol.is_whitespace() && !symbol.is_ascii() => ' ',
        _ => symbol,
    };
    String::from_utf8_lossy(bytes).chars().map(plain).collect()
}
