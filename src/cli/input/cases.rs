//! Gathers the words of a stream into cases. It never skips or guesses one.

use super::header::Header;
use super::tokens::{Token, Tokens};
use super::values::{MOST_VALUES, Values};
use super::{Fault, Format, Lines, Next, preamble, quoted};
use crate::cli::failure::Failure;

pub struct Cases {
    lines: Lines,
    format: Format,
    line: String,
    /// How much of `line` has been read, in bytes and in characters.
    read: (usize, usize),
    values: Values,
    /// The column that a label has named for the next word, or `Some(None)` for an unused one.
    label: Option<Option<usize>>,
    header: Option<Header>,
    started: bool,
    /// The number of cases that the input announces, and the line that does so.
    announced: Option<(u64, usize)>,
    found: u64,
}

impl Cases {
    pub fn new(lines: Lines, format: Format) -> Self {
        let (line, values) = (String::new(), Values::new(format));
        Self {
            lines,
            format,
            line,
            read: (0, 0),
            values,
            label: None,
            header: None,
            started: false,
            announced: None,
            found: 0,
        }
    }

    /// For input whose first number is never the number of cases.
    pub fn bare(lines: Lines, format: Format) -> Self {
        Self { started: true, ..Self::new(lines, format) }
    }

    /// The next case and its line. Unless `wait` is set, it takes only input that has arrived.
    pub fn next<T>(
        &mut self,
        wait: bool,
        parse: impl Fn(&[&str]) -> Result<T, Fault>,
    ) -> Result<Next<(usize, T)>, Failure> {
        if !std::mem::replace(&mut self.started, true) {
            self.preamble()?;
        }
        let case = loop {
            let is_gathered = self.gather()?
                // A slip should not wait for the rest of its case to be typed.
                || (self.lines.is_drained() && self.values.has_fault(&parse))
                || match self.lines.next(wait, &mut self.line)? {
                    Next::Ready(()) => match self.tidy_line(&parse) {
                        Some(case) => break case,
                        None => self.starts_line(&parse)?,
                    },
                    Next::NotYet => return Ok(Next::NotYet),
                    Next::End if self.values.is_empty() => return self.end(),
                    Next::End => true,
                };
            if is_gathered {
                break self.values.finish(&self.lines, &parse)?;
            }
        };
        self.found += 1;
        match self.announced {
            Some((count, line)) if self.found > count => Err(self.lines.failure(
                case.0,
                format_args!(
                    "this is case {}, but line {line} gives the number of cases as {count}",
                    self.found
                ),
            )),
            _ => Ok(Next::Ready(case)),
        }
    }

    fn end<T>(&self) -> Result<Next<T>, Failure> {
        match (self.announced, self.label) {
            (Some((count, line)), _) if count != self.found => Err(self.lines.failure(
                line,
                format_args!("this gives the number of cases as {count}, but the input has {}", self.found),
            )),
            (_, Some(_)) => Err(self.lines.failure(self.lines.number(), "the last label has no value")),
            _ => Ok(Next::End),
        }
    }

    /// A shortcut for the usual line: one valid case, with single spaces between its values.
    fn tidy_line<T>(&mut self, parse: impl Fn(&[&str]) -> Result<T, Fault>) -> Option<(usize, T)> {
        if !self.values.is_empty() || self.header.is_some() || self.label.is_some() {
            return None;
        }
        let (mut words, mut rest) = ([""; MOST_VALUES], &self.line[..]);
        for word in words[1..self.format.columns.len()].iter_mut().rev() {
            let space = rest.bytes().rposition(|byte| byte == b' ')?;
            (rest, *word) = (&rest[..space], &rest[space + 1..]);
        }
        words[0] = rest;
        let case = parse(&words[..self.format.columns.len()]).ok()?;
        self.read.0 = self.line.len();
        Some((self.lines.number(), case))
    }

    /// Looks at a new line as a whole. Returns whether `values` has got all that it is going to.
    fn starts_line<T>(&mut self, parse: impl Fn(&[&str]) -> Result<T, Fault>) -> Result<bool, Failure> {
        let (line, number) = (&self.line, self.lines.number());
        self.read = (0, 0);
        if !self.values.is_empty() {
            // A line that is a whole case does not finish the one before it.
            let words: Vec<&str> =
                Tokens::new(line).map(|token| token.text).take(self.format.columns.len() + 1).collect();
            return Ok(words.len() == self.format.columns.len() && parse(&words).is_ok());
        }
        if self.header.is_none()
            && line.bytes().next().is_some_and(|byte| self.format.symbols.as_bytes().contains(&byte))
        {
            return Ok(false);
        }
        let refuse = |message: &str| Err(self.lines.failure(number, message));
        if let Some(header) = Header::parse(line, &self.format) {
            self.header = header.unless_plain();
        } else if is_blank(line) {
            match &self.header {
                None if Header::is_in_comment(line, &self.format) => {
                    return refuse(
                        "this comment names the values in another order; remove its # to make it the header",
                    );
                }
                Some(header) if header.may_hide_row(line, &self.format) => {
                    return refuse("this may be a row or a comment; remove its #, or put a space after it");
                }
                _ => {}
            }
        } else if let Some(header) = &self.header {
            for (column, token) in header.row(line).map_err(|message| self.lines.failure(number, message))? {
                self.values.set(column, token, number, line[..token.start].chars().count());
            }
            if self.values.is_empty() {
                return refuse(&format!("the row has no case; a case is {}", self.format.usage()));
            }
        } else if let Some(fault) = Header::fault(line, &self.format) {
            return refuse(&fault);
        } else {
            return Ok(false);
        }
        self.read.0 = line.len();
        Ok(!self.values.is_empty())
    }

    /// Takes words from the line. Returns whether `values` has got all that it is going to.
    fn gather(&mut self) -> Result<bool, Failure> {
        let (line, number) = (&self.line, self.lines.number());
        if self.read.0 == line.len() {
            return Ok(false);
        }
        let mut tokens = Tokens::within(line, self.read.0..line.len());
        while let Some(token) = tokens.next() {
            let gap = &line[self.read.0..token.end()];
            let length = if gap.is_ascii() { gap.len() } else { gap.chars().count() };
            let indent = self.read.1 + gap[..token.start - self.read.0].len();
            self.read = (token.end(), self.read.1 + length);
            if token.is_label {
                let column = self.format.column(token.text);
                if column.is_some_and(|column| self.values.has(column)) {
                    return Ok(true);
                }
                if column.is_some() || self.format.is_unused(token.text) {
                    self.label = Some(column);
                } else if !token.text.eq_ignore_ascii_case("input") {
                    return Err(self.lines.failure(
                        number,
                        format_args!(
                            "{} is not one of the labels {}",
                            quoted(token.text),
                            self.format.usage()
                        ),
                    ));
                }
            } else if let Some(column) = self.label.take().unwrap_or(self.values.first_missing()) {
                self.values.set(column, token, number, indent);
                if self.values.first_missing().is_none() {
                    return match self.stray(tokens) {
                        Some(stray) if self.format.is_subject(self.values.subject()) => {
                            Err(self.lines.failure(
                                number,
                                format_args!(
                                    "{} is one value too many; a case is {}",
                                    quoted(stray.text),
                                    self.format.usage()
                                ),
                            ))
                        }
                        _ => Ok(true),
                    };
                }
            }
        }
        self.read.0 = line.len();
        Ok(false)
    }

    /// The word after a case, if it cannot be the start of another.
    fn stray<'a>(&self, mut rest: Tokens<'a>) -> Option<Token<'a>> {
        let word = rest.next().filter(|word| !word.is_label)?;
        let is_small_number = word.text.len() <= 3 && word.text.parse::<u16>().is_ok();
        (!self.format.is_subject(word.text) || (is_small_number && rest.next().is_none())).then_some(word)
    }

    /// Passes over a title that has a header under it, or else reads the number of cases.
    fn preamble(&mut self) -> Result<(), Failure> {
        if let Some((at, header)) = preamble::header(&mut self.lines, &self.format)? {
            self.header = header.unless_plain();
            return self.skip(at + 1);
        }
        while self
            .lines
            .peek(0)?
            .is_some_and(|line| is_blank(line) && !Header::is_in_comment(line, &self.format))
        {
            self.skip(1)?;
        }
        if let Some(count) = preamble::count(&mut self.lines, &self.format)? {
            self.skip(1)?;
            let end = Tokens::new(&self.line).next().map_or(0, |token| token.end());
            (self.read, self.announced) = ((end, end), Some((count, self.lines.number())));
        }
        Ok(())
    }

    fn skip(&mut self, lines: usize) -> Result<(), Failure> {
        for _ in 0..lines {
            self.lines.next(true, &mut self.line)?;
        }
        self.read.0 = self.line.len();
        Ok(())
    }
}

/// Whether a line has no words, or only the rule under a table's header.
fn is_blank(line: &str) -> bool {
    Tokens::new(line).all(|token| token.text.len() > 2 && token.text.bytes().all(|byte| byte == b'-'))
}
