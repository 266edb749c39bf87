//! The values gathered for one case, each with the place where it stood.

use std::fmt::Display;

use super::format::{Fault, Format, Parse, quoted};
use super::words::words;

pub const MOST_VALUES: usize = 5;

/// Cases, each with the line on which it starts.
pub type Found<T> = Vec<(usize, T)>;

/// Why the input cannot be read. Lines and columns count from 1.
#[derive(Debug)]
pub struct ReadError {
    pub line: usize,
    pub column: Option<usize>,
    pub message: String,
}

impl ReadError {
    pub fn new(line: usize, message: impl Display) -> Self {
        Self { line, column: None, message: message.to_string() }
    }
}

#[derive(Default)]
struct Value {
    text: String,
    line: usize,
    /// The number of characters before it in its line, if that is known.
    indent: Option<usize>,
}

pub struct Case<'a, T> {
    pub format: Format,
    pub parse: Parse<'a, T>,
    /// The line that is being read.
    pub line: usize,
    /// The column that a label has named for the next word, or `Some(None)` for an unused one.
    pub label: Option<Option<usize>>,
    values: [Value; MOST_VALUES],
    filled: usize,
}

impl<'a, T> Case<'a, T> {
    pub fn new(format: Format, parse: Parse<'a, T>) -> Self {
        Self { format, parse, line: 0, label: None, values: Default::default(), filled: 0 }
    }

    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::new(self.line, message)
    }

    pub fn filled(&self) -> usize {
        self.filled
    }

    pub fn has(&self, column: usize) -> bool {
        !self.values[column].text.is_empty()
    }

    pub fn first_missing(&self) -> Option<usize> {
        (0..self.format.columns.len()).find(|&column| !self.has(column))
    }

    pub fn set(&mut self, column: usize, text: &str, indent: Option<usize>) {
        self.filled += usize::from(!self.has(column));
        let value = &mut self.values[column];
        text.clone_into(&mut value.text);
        (value.line, value.indent) = (self.line, indent);
    }

    /// Sets a column from a cell, which holds one word or none.
    pub fn set_cell(&mut self, column: usize, cell: &str) -> Result<(), ReadError> {
        let (mut words, name) = (words(cell), self.format.columns[column][0]);
        let problem = match (words.next(), words.next()) {
            (None, _) => return Ok(()),
            (Some(word), None) => {
                self.set(column, word.text, None);
                return Ok(());
            }
            (_, Some(second)) if second.gap.trim().is_empty() => "has a space in it",
            _ if column == 0 => "is more than one value",
            _ => "is more than one value; write numbers in digits only",
        };
        Err(self.error(format_args!("{name} is {}, which {problem}", quoted(cell.trim()))))
    }

    pub fn clear(&mut self) {
        self.values.iter_mut().for_each(|value| value.text.clear());
        (self.filled, self.label) = (0, None);
    }

    pub fn texts(&self) -> [&str; MOST_VALUES] {
        self.values.each_ref().map(|value| &*value.text)
    }

    fn parsed(&self) -> Result<T, Fault> {
        (self.parse)(&self.texts()[..self.format.columns.len()])
    }

    fn first_line(&self) -> usize {
        let given = self.values.iter().filter(|value| !value.text.is_empty());
        given.map(|value| value.line).min().unwrap_or(self.line)
    }

    fn placed(&self, Fault { column, cell, message }: Fault) -> ReadError {
        let Value { line, indent, ref text } = self.values[column];
        let message = if text.starts_with('#') {
            format!("{text} is a spreadsheet's error; correct that cell")
        } else {
            message
        };
        ReadError { line, column: indent.zip(cell).map(|(indent, cell)| indent + cell), message }
    }

    /// Fails if one of the values before the first missing one is bad.
    pub fn check_so_far(&self) -> Result<(), ReadError> {
        match self.has(0).then(|| self.parsed()) {
            Some(Err(fault)) if self.first_missing().is_none_or(|gap| fault.column < gap) => {
                Err(self.placed(fault))
            }
            _ => Ok(()),
        }
    }

    /// The first fault in the values so far, or else `problem`.
    pub fn refuse(&self, line: usize, problem: impl Display) -> ReadError {
        self.check_so_far().err().unwrap_or_else(|| ReadError::new(line, self.format.usage(problem)))
    }

    /// The case with its line. A missing value is an error.
    pub fn finish(&mut self) -> Result<(usize, T), ReadError> {
        if let Some(column) = self.first_missing() {
            return Err(
                self.refuse(self.first_line(), format_args!("{} is missing", self.format.columns[column][0]))
            );
        }
        let case = (self.first_line(), self.parsed().map_err(|fault| self.placed(fault))?);
        self.clear();
        Ok(case)
    }

    /// Fails if a case has been started.
    pub fn end(&mut self) -> Result<(), ReadError> {
        if self.filled > 0 || self.label.is_some() { self.finish().map(drop) } else { Ok(()) }
    }

    /// Whether some neighbouring words of `text`, labels apart, are a whole case.
    pub fn is_in(&self, text: &str) -> bool {
        let values: Vec<&str> =
            text.split('#').flat_map(words).filter(|word| !word.is_label).map(|word| word.text).collect();
        let is_case = |values: &[&str]| self.format.is_subject(values[0]) && (self.parse)(values).is_ok();
        values.windows(self.format.columns.len()).any(is_case)
    }
}
