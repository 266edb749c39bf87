//! The banner game's functions.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use stripwise::Budget;
use stripwise::banner::aim::Bounds;
use stripwise::banner::{Fit, Lifetime, Outcome, Placement, Position, Solver, Strip};
use stripwise::show::{Error, Explanation};

use crate::convert::{Shown, Whole, bad, raised};
use crate::limits::{lock, within};

/// The tables are kept between calls. A call that finds them in use starts its own.
static SOLVER: Mutex<Option<Solver>> = Mutex::new(None);

fn solving<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(&mut Solver, &Budget) -> Result<T, Error> + Send,
) -> PyResult<T> {
    within(py, timeout, |budget| {
        let mut solver = lock(&SOLVER).take().unwrap_or_default();
        let result = work(&mut solver, budget);
        *lock(&SOLVER) = Some(solver);
        result
    })
}

fn fit(text: &str) -> PyResult<Fit> {
    text.parse().map_err(|error| bad(format_args!("fit {error}")))
}

fn lifetime(text: &str) -> PyResult<Lifetime> {
    text.parse().map_err(|error| bad(format_args!("x {error}")))
}

/// A strip as text or as the lengths of its runs, N, and the fit.
pub struct Layout(Strip, Placement);

impl FromPyObject<'_, '_> for Layout {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (strip, Whole(width), name): (Bound<'_, PyAny>, Whole, String) = object.extract()?;
        let strip = match strip.extract::<String>() {
            Ok(text) => text.parse(),
            Err(_) if strip.is_instance_of::<PyBytes>() || strip.is_instance_of::<PyByteArray>() => {
                return Err(bad("the strip is bytes; decode it first"));
            }
            Err(_) => Strip::from_runs(strip.extract::<Vec<Whole>>()?.into_iter().map(|run| run.0).collect()),
        };
        Ok(Self(strip.map_err(raised)?, Placement::new(width).map_err(bad)?.with_fit(fit(&name)?)))
    }
}

#[pyfunction]
pub fn banner_solve(py: Python<'_>, layout: Layout, x: &str, timeout: Option<f64>) -> PyResult<String> {
    let lifetime = lifetime(x)?;
    solving(py, timeout, |solver, budget| {
        Ok(solver.solve(&layout.0, layout.1, lifetime, budget)?.to_string())
    })
}

#[pyfunction]
pub fn banner_threshold(py: Python<'_>, layout: Layout, timeout: Option<f64>) -> PyResult<String> {
    let threshold =
        solving(py, timeout, |solver, budget| Ok(solver.threshold(&layout.0, layout.1, budget)?))?;
    Ok(threshold.map_or_else(|| Outcome::Tie.to_string(), |threshold| threshold.to_string()))
}

#[pyfunction]
pub fn banner_nim_value(py: Python<'_>, layout: Layout, timeout: Option<f64>) -> PyResult<u16> {
    solving(py, timeout, |solver, budget| Ok(solver.nim_value(&layout.0, layout.1, budget)?))
}

#[pyfunction]
pub fn banner_explain(py: Python<'_>, layout: Layout, x: &str, timeout: Option<f64>) -> PyResult<Shown> {
    let position = Position::new(&layout.0, layout.1, lifetime(x)?).map_err(raised)?;
    solving(py, timeout, |solver, budget| Ok(Shown::of_game(Explanation::new(position, solver, budget))))
}

/// s, N, X and the answer.
type Answered = (String, u64, Option<u64>, String);

#[pyfunction]
pub fn banner_cases(
    py: Python<'_>,
    cases: Whole,
    seed: Whole,
    most: (Whole, Whole),
    reading: &str,
    timeout: Option<f64>,
) -> PyResult<Vec<Answered>> {
    let bounds =
        Bounds::new(most.0.size(), most.1.0.try_into().map_err(bad)?).map_err(bad)?.with_fit(fit(reading)?);
    solving(py, timeout, |solver, budget| {
        let mut answered = Vec::new();
        for case in bounds.cases(seed.0, cases.size(), budget)? {
            let (strip, placement, lifetime) =
                case.map(|case| (case.strip(), case.placement(), case.lifetime()))?;
            let answer = solver.solve(&strip, placement, lifetime, budget)?;
            answered.push((strip.to_string(), placement.width(), lifetime.get(), answer.to_string()));
        }
        Ok(answered)
    })
}
