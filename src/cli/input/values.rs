//! The values gathered for one case, each with the place where it stood.

use super::tokens::Token;
use super::{Fault, Format, Lines};
use crate::cli::failure::Failure;

pub const MOST_VALUES: usize = 5;

#[derive(Default)]
struct Value {
    text: String,
    line: usize,
    /// The number of characters before it in its line.
    indent: usize,
}

pub struct Values {
    format: Format,
    values: [Value; MOST_VALUES],
    filled: usize,
}

impl Values {
    pub fn new(format: Format) -> Self {
        Self { format, values: Default::default(), filled: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    pub fn has(&self, column: usize) -> bool {
        !self.values[column].text.is_empty()
    }

    pub fn subject(&self) -> &str {
        &self.values[0].text
    }

    pub fn first_missing(&self) -> Option<usize> {
        (0..self.format.columns.len()).find(|&column| !self.has(column))
    }

    /// The line on which the case starts.
    pub fn line(&self) -> usize {
        self.values.iter().filter(|value| !value.text.is_empty()).map(|value| value.line).min().unwrap_or(0)
    }

    /// `indent` is the number of characters before the token.
    pub fn set(&mut self, column: usize, token: Token, line: usize, indent: usize) {
        self.filled += usize::from(!self.has(column));
        let value = &mut self.values[column];
        token.text.clone_into(&mut value.text);
        (value.line, value.indent) = (line, indent);
    }

    pub fn clear(&mut self) {
        self.values.iter_mut().for_each(|value| value.text.clear());
        self.filled = 0;
    }

    /// Whether one of the values before the first missing one is bad.
    pub fn has_fault<T>(&self, parse: impl Fn(&[&str]) -> Result<T, Fault>) -> bool {
        self.has(0) && self.parsed(parse).is_err_and(|fault| Some(fault.column) < self.first_missing())
    }

    fn parsed<T>(&self, parse: impl Fn(&[&str]) -> Result<T, Fault>) -> Result<T, Fault> {
        parse(&self.values.each_ref().map(|value| value.text.as_str())[..self.format.columns.len()])
    }

    /// The case with its line, or its first fault. A missing value is a fault.
    pub fn finish<T>(
        &mut self,
        lines: &Lines,
        parse: impl Fn(&[&str]) -> Result<T, Fault>,
    ) -> Result<(usize, T), Failure> {
        match (self.parsed(parse), self.first_missing()) {
            (Ok(case), None) => {
                let line = self.line();
                self.clear();
                Ok((line, case))
            }
            (Err(Fault { column, cell, message }), missing)
                if missing.is_none_or(|missing| column < missing) =>
            {
                let Value { line, indent, .. } = self.values[column];
                Err(match cell {
                    Some(cell) => Failure::input(message).at(format_args!(
                        "{}, line {line}, column {}",
                        lines.name(),
                        indent + cell
                    )),
                    None => lines.failure(line, message),
                })
            }
            (_, missing) => {
                let name = self.format.columns[missing.unwrap_or(0)][0];
                Err(lines.failure(
                    self.line(),
                    format_args!("{name} is missing; a case is {}", self.format.usage()),
                ))
            }
        }
    }
}
