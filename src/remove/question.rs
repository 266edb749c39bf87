//! RemoveGame's cases as text.

use super::count::CountError;
use super::count::TallyError;
use super::field::FieldError;
use crate::read::{ANSWER, Column, Fault, Format};
use crate::show::Error;

const PATTERN: Column = &["PATTERN", "field", "s"];
const R: Column = &["R"];

pub const COUNT: Format = Format { columns: &[PATTERN, R], unused: &[], symbols: "ox?OX", is_answer: None };
pub const SOLVE: Format = Format { columns: &[&["FIELD", "pattern", "s"]], unused: &[R], ..COUNT };
pub const ANSWERED: Format =
    Format { columns: &[PATTERN, R, ANSWER], is_answer: Some(|word| spelled(word).is_ok()), ..COUNT };

/// The count that `text` stands for, as it is printed, or what is wrong with it.
pub fn spelled(text: &str) -> Result<String, String> {
    let digits = text.strip_suffix(".0").unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("must be a count in digits".into());
    }
    Ok(digits[digits.find(|digit| digit != '0').unwrap_or(digits.len() - 1)..].into())
}

impl From<FieldError> for Fault {
    fn from(error: FieldError) -> Self {
        Self { cell: error.cell(), ..Self::new(0, error) }
    }
}

impl From<FieldError> for Error {
    fn from(error: FieldError) -> Self {
        Fault::from(error).into()
    }
}

impl From<TallyError> for Error {
    fn from(error: TallyError) -> Self {
        if let TallyError::Unfinished(limit) = error { limit.into() } else { Self::input(error) }
    }
}

impl From<CountError> for Error {
    fn from(error: CountError) -> Self {
        if let CountError::Unfinished(limit) = error { limit.into() } else { Self::input(error) }
    }
}
