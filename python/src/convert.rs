//! Numbers, errors and explanations, between Python and Rust.

use std::fmt::Display;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use serde::Serialize;
use stripwise::remove::Count;
use stripwise::show::{Error, Explanation, View};

pyo3::import_exception!(stripwise._results, LimitError);

pub fn bad(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn raised(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Stopped(unknown) => LimitError::new_err((unknown.to_string(), json(&unknown))),
        other => bad(other),
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are strings")
}

/// An `int` from 0 on. One that is out of range is bad input like any other.
pub struct Whole(pub u64);

impl Whole {
    pub fn size(&self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().map(Self).map_err(|error| {
            if error.is_instance_of::<PyOverflowError>(object.py()) {
                bad(format_args!("{} is negative or too large", *object))
            } else {
                error
            }
        })
    }
}

/// A count as an `int` of any size.
pub struct Int(pub Count);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match u64::try_from(&self.0) {
            Ok(word) => Ok(PyInt::new(py, word).into_any()),
            Err(_) => py
                .get_type::<PyInt>()
                .call_method1("from_bytes", (PyBytes::new(py, &self.0.to_le_bytes()), "little")),
        }
    }
}

type Draw = Box<dyn Fn() -> Result<Option<String>, Error> + Send + Sync>;

/// Something that the library has explained. Its picture is drawn on demand.
#[pyclass(frozen, module = "stripwise._native")]
pub struct Shown {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    draw: Draw,
}

impl Shown {
    pub fn new<T: Serialize + Display + Send + Sync + 'static>(
        value: T,
        draw: fn(&T) -> Result<Option<String>, Error>,
    ) -> Self {
        Self { json: json(&value), text: value.to_string(), draw: Box::new(move || draw(&value)) }
    }

    pub fn of_game<P: View<Value: Send + Sync> + Send + Sync + 'static>(explanation: Explanation<P>) -> Self {
        Self::new(explanation, |explanation| Ok(Some(explanation.picture()?.to_string())))
    }
}

#[pymethods]
impl Shown {
    fn svg(&self, py: Python<'_>) -> PyResult<Option<String>> {
        py.detach(|| (self.draw)()).map_err(raised)
    }
}
