//! Lets the library's judge run a Python callable. `python/stripwise/_solution.py` makes the calls.

use std::ffi::{CStr, CString};
use std::time::Duration;

use pyo3::prelude::*;
use stripwise::judge::{
    Batch, End, Entry, Isolation, Judge, Options, Outline, Problem, Run, Runner, block_on,
};
use stripwise::show::Error;

use crate::arguments::{case_count, time_limit, whole};
use crate::errors::{exception, value_error};
use crate::limits::within_limits;
use crate::results::json;

/// Imports the modules that the program uses on a Python file, so that a callable is treated alike.
#[pyfunction]
pub fn import_drivers(py: Python<'_>) -> PyResult<()> {
    import(py, c"stripwise_load", include_str!("../../drivers/python/stripwise_load.py"))?;
    import(py, c"stripwise_outline", include_str!("../../drivers/python/stripwise_outline.py"))
}

fn import(py: Python<'_>, name: &CStr, source: &str) -> PyResult<()> {
    PyModule::from_code(py, &CString::new(source)?, name, name)?;
    Ok(())
}

/// The arguments that `stress` has in both games.
#[derive(FromPyObject)]
pub struct Request<'py> {
    solution: Bound<'py, PyAny>,
    count: Option<Bound<'py, PyAny>>,
    seed: Bound<'py, PyAny>,
    time_limit: Option<f64>,
    timeout: Option<f64>,
}

/// The judgement's text, and its last report as JSON.
pub type Judged = (String, String);

impl Request<'_> {
    pub fn judge<P: Problem>(
        &self,
        new_judge: impl FnOnce(Options) -> Result<Judge<P>, Error> + Send,
    ) -> PyResult<Judged> {
        let mut options = self.options()?;
        let outline: Vec<u8> = self.solution.call_method0("outline")?.extract()?;
        let outline: Outline = serde_json::from_slice(&outline).map_err(value_error)?;
        let mut runner = CallableRunner { solution: self.solution.clone().unbind() };

        let judged = within_limits(self.solution.py(), self.timeout, |budget| {
            options.budget = budget.clone();
            Ok(block_on(new_judge(options)?.stress(&mut runner, &outline)))
        })?;
        match judged {
            Ok(judgement) => Ok((judgement.to_string(), json(judgement.summary()))),
            Err(Abort::Judge(error)) => Err(exception(error)),
            Err(Abort::Python(error)) => Err(error),
        }
    }

    fn options(&self) -> PyResult<Options> {
        let mut options = Options::new(whole("seed", &self.seed)?);
        options.function = self.solution.getattr("function_name")?.extract()?;
        options.time_limit = time_limit("time_limit", self.time_limit)?;
        if options.time_limit == Some(Duration::ZERO) {
            return Err(value_error("time_limit must be above 0, or None for no limit"));
        }
        if let Some(count) = &self.count {
            options.cases = Some(case_count(count)?);
            options.time_budget = None;
        }
        if options.cases == Some(0) {
            return Err(value_error("count must be at least 1"));
        }
        Ok(options)
    }
}

/// Why the judging has ended without a verdict.
enum Abort {
    Judge(Error),
    /// An exception that is not the solution's fault, such as `KeyboardInterrupt`.
    Python(PyErr),
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Self::Judge(error)
    }
}

struct CallableRunner {
    solution: Py<PyAny>,
}

impl CallableRunner {
    /// The runs of the batch's first inputs.
    fn call(&self, py: Python<'_>, batch: &Batch<'_>) -> PyResult<Vec<Run>> {
        let Entry::Function(index) = batch.entry else { unreachable!("the outline has no program") };
        let time_limit = batch.time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        let arguments = (index, json(&batch.inputs), time_limit, batch.time_slice.as_secs_f64());
        let runs = self.solution.call_method1(py, "run", arguments)?;
        serde_json::from_slice(runs.extract(py)?).map_err(value_error)
    }
}

impl Runner for CallableRunner {
    type Error = Abort;

    async fn run(&mut self, batch: &Batch<'_>) -> Result<Vec<Option<Run>>, Abort> {
        let mut runs = Vec::new();
        for mut run in Python::attach(|py| self.call(py, batch)).map_err(Abort::Python)? {
            if run.output.len() > Run::MAX_OUTPUT {
                run.end = End::Flooded;
            }
            runs.push(Some(run));
        }
        runs.resize(batch.inputs.len(), None);
        Ok(runs)
    }

    /// A callable lives in the user's process, and keeps whatever it remembers.
    fn isolations(&self, _entry: Entry) -> &[Isolation] {
        &[Isolation::Reused]
    }
}
