//! What is wrong with an input, and where.

use std::fmt::Display;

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
