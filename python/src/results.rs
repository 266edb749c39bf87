//! From the library's results to Python's objects.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyTuple, PyType};
use serde::Serialize;
use stripwise::remove::Count;
use stripwise::show::{Error, Explanation, View};

use crate::errors::exception;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("all keys are strings")
}

/// A count as an `int` of any size.
pub struct Int(pub Count);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Ok(word) = u64::try_from(&self.0) {
            return Ok(PyInt::new(py, word).into_any());
        }
        let bytes = PyBytes::new(py, &self.0.to_le_bytes());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

/// A picture as SVG, or `None` if there is nothing to draw. One that would be too large is an error.
type Svg = Result<Option<String>, Error>;

/// Something that the library has explained. Its picture is drawn on demand.
#[pyclass(frozen, module = "stripwise._native")]
pub struct Shown {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    draw: Box<dyn Fn() -> Svg + Send + Sync>,
}

impl Shown {
    pub fn new<T: Serialize + Display + Send + Sync + 'static>(value: T, draw: fn(&T) -> Svg) -> Self {
        Self { json: json(&value), text: value.to_string(), draw: Box::new(move || draw(&value)) }
    }

    pub fn of_game<P: View<Value: Send + Sync> + Send + Sync + 'static>(explanation: Explanation<P>) -> Self {
        Self::new(explanation, |explanation| Ok(Some(explanation.picture()?.to_string())))
    }
}

#[pymethods]
impl Shown {
    fn svg(&self, py: Python<'_>) -> PyResult<Option<String>> {
        py.detach(&self.draw).map_err(exception)
    }

    /// A pickle cannot hold the library's value, so it holds the picture, or the reason that there is none.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let (svg, refusal) = match py.detach(&self.draw) {
            Ok(svg) => (svg, None),
            Err(error) => (None, Some(error.to_string())),
        };
        let arguments = (&self.json, &self.text, svg, refusal).into_pyobject(py)?;
        Ok((py.get_type::<Self>(), arguments))
    }

    #[new]
    fn unpickle(json: String, text: String, svg: Option<String>, refusal: Option<String>) -> Self {
        let picture = match refusal {
            Some(reason) => Err(Error::Input(reason)),
            None => Ok(svg),
        };
        Self { json, text, draw: Box::new(move || picture.clone()) }
    }
}
