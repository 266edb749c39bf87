//! From the library's errors to Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use stripwise::show::Error;

use crate::results::json;

pyo3::import_exception!(stripwise._results, LimitError);

pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// A `LimitError` for a limit, and a `ValueError` for bad input.
pub fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Stopped(unknown) => LimitError::new_err((unknown.to_string(), json(&unknown))),
        other => value_error(other),
    }
}
