//! The case that is being read: its values so far, each with the place where it stood.

use std::fmt::Display;

use super::Located;
use super::error::ReadError;
use super::format::{Fault, Format, MOST_COLUMNS, Named, Parse, SUBJECT, quoted};
use super::words::words;

#[derive(Default)]
struct Value {
    /// Empty until the value is given.
    text: String,
    line: usize,
    /// The number of characters before it in its line, if that is known.
    indent: Option<usize>,
}

pub struct Draft<'a, T> {
    pub format: Format,
    pub parse: Parse<'a, T>,
    /// The line that is being read.
    pub line: usize,
    /// What a label has named, until its value comes.
    pub label: Option<Named>,
    /// Whether a labelled answer is passed over, although the format has no column for it.
    pub skips_answer: bool,
    values: [Value; MOST_COLUMNS],
    filled: usize,
}

impl<'a, T> Draft<'a, T> {
    pub fn new(format: Format, parse: Parse<'a, T>) -> Self {
        Self {
            format,
            parse,
            line: 0,
            label: None,
            skips_answer: false,
            values: Default::default(),
            filled: 0,
        }
    }

    /// How many values have been given.
    pub fn filled(&self) -> usize {
        self.filled
    }

    /// Whether nothing has been given, not even a label.
    pub fn is_empty(&self) -> bool {
        self.filled == 0 && self.label.is_none()
    }

    pub fn is_complete(&self) -> bool {
        self.filled == self.format.columns.len()
    }

    pub fn has(&self, column: usize) -> bool {
        !self.values[column].text.is_empty()
    }

    pub fn first_missing(&self) -> Option<usize> {
        (0..self.format.columns.len()).find(|&column| !self.has(column))
    }

    /// The values by column. Those that have not been given are empty.
    pub fn texts(&self) -> [&str; MOST_COLUMNS] {
        self.values.each_ref().map(|value| value.text.as_str())
    }

    /// Gives a value to a column that has none.
    pub fn set(&mut self, column: usize, text: &str, indent: Option<usize>) {
        debug_assert!(!self.has(column) && !text.is_empty());
        let value = &mut self.values[column];
        value.text.push_str(text);
        value.line = self.line;
        value.indent = indent;
        self.filled += 1;
    }

    /// Sets a column from a cell, which must hold one word or none.
    pub fn set_from_cell(&mut self, column: usize, cell: &str) -> Result<(), ReadError> {
        let name = self.format.name(column);
        if self.has(column) {
            return Err(self.error(format_args!("{name} is given twice")));
        }
        let mut words = words(cell);
        let Some(first) = words.next() else { return Ok(()) };
        let Some(second) = words.next() else {
            self.set(column, first.text, None);
            return Ok(());
        };
        let problem = if second.gap.trim().is_empty() {
            "has a space in it"
        } else if column == SUBJECT {
            "is more than one value"
        } else {
            "is more than one value; write numbers in digits only"
        };
        Err(self.error(format_args!("{name} is {}, which {problem}", quoted(cell.trim()))))
    }

    pub fn clear(&mut self) {
        for value in &mut self.values {
            value.text.clear();
        }
        self.filled = 0;
        self.label = None;
    }

    /// Validates the case, and leaves the draft empty for the next one.
    pub fn finish(&mut self) -> Result<Located<T>, ReadError> {
        if !self.is_complete() {
            return Err(self.incomplete());
        }
        let case = self.validate().map_err(|fault| self.locate(fault))?;
        let line = self.first_line();
        self.clear();
        Ok(Located { line, case })
    }

    /// Fails if one of the values before the first missing one is bad.
    pub fn check_so_far(&self) -> Result<(), ReadError> {
        let first_missing = self.first_missing().unwrap_or(self.format.columns.len());
        match self.validate() {
            Err(fault) if fault.column < first_missing => Err(self.locate(fault)),
            _ => Ok(()),
        }
    }

    /// An error in the current line.
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::new(self.line, message)
    }

    /// The error for values that do not make up a case. An earlier bad value is reported instead,
    /// since it is the likelier cause.
    pub fn malformed(&self, problem: impl Display) -> ReadError {
        self.malformed_at(self.line, problem)
    }

    /// The error for a case that ends before it has all its values.
    pub fn incomplete(&self) -> ReadError {
        let missing = self.format.name(self.first_missing().unwrap_or(SUBJECT));
        self.malformed_at(self.first_line(), format_args!("{missing} is missing"))
    }

    fn malformed_at(&self, line: usize, problem: impl Display) -> ReadError {
        match self.check_so_far() {
            Err(earlier) => earlier,
            Ok(()) => ReadError::new(line, self.format.with_usage(problem)),
        }
    }

    fn validate(&self) -> Result<T, Fault> {
        (self.parse)(&self.texts()[..self.format.columns.len()])
    }

    fn first_line(&self) -> usize {
        let given = self.values.iter().filter(|value| !value.text.is_empty());
        given.map(|value| value.line).min().unwrap_or(self.line)
    }

    /// Puts a fault at the place where its value stood.
    fn locate(&self, fault: Fault) -> ReadError {
        let value = &self.values[fault.column];
        let column = match (value.indent, fault.cell) {
            (Some(indent), Some(cell)) => Some(indent + cell),
            _ => None,
        };
        let message = if value.text.starts_with('#') {
            format!(
                "{} is not a value; if a spreadsheet wrote it, correct that cell, and if it is a comment, \
                 start it with one # and a space",
                quoted(&value.text)
            )
        } else {
            fault.message
        };
        ReadError { line: value.line, column, message }
    }
}
