//! From Python's arguments to the library's values. Each function takes the argument's name, for its errors.

use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use crate::errors::value_error;

/// From here on, one `float` stands for several whole numbers.
const FIRST_INEXACT_FLOAT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A whole number from 0 on: an `int`, anything that can be an index, or a number such as `2.0`.
pub fn whole(name: &str, object: &Bound<'_, PyAny>) -> PyResult<u64> {
    match object.extract() {
        Ok(number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => whole_float(name, object),
        Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => {
            let problem = if object.lt(0)? { "cannot be negative" } else { "is too large" };
            Err(value_error(format_args!("{name} {problem}")))
        }
        Err(error) => Err(error),
    }
}

fn whole_float(name: &str, object: &Bound<'_, PyAny>) -> PyResult<u64> {
    let Ok(float) = object.extract::<f64>() else {
        let kind = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("{name} must be a whole number, not {kind}")));
    };
    // A `Decimal` or a `Fraction` may have lost its last digits on the way to a `float`.
    let problem = if float.fract() != 0.0 || !object.eq(float)? {
        "must be a whole number"
    } else if float < 0.0 {
        "cannot be negative"
    } else if float >= FIRST_INEXACT_FLOAT {
        "may have been rounded; give it as an int"
    } else {
        return Ok(float as u64);
    };
    Err(value_error(format_args!("{name} is {object}, but it {problem}")))
}

/// A [`whole`] number that fits a smaller type.
pub fn narrow<T: TryFrom<u64>>(name: &str, object: &Bound<'_, PyAny>) -> PyResult<T> {
    T::try_from(whole(name, object)?).map_err(|_| value_error(format_args!("{name} is too large")))
}

/// A number of cases, which has the same limit as in the program.
pub fn case_count(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    Ok(narrow::<u32>("count", object)? as usize)
}

/// A limit in seconds. `None` and infinity set none.
pub fn time_limit(name: &str, seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        None | Some(f64::INFINITY) => Ok(None),
        Some(seconds) => match Duration::try_from_secs_f64(seconds) {
            Ok(limit) => Ok(Some(limit)),
            Err(_) => Err(value_error(format_args!("{name} must be a number of seconds, from 0 on"))),
        },
    }
}
