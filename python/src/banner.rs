//! The banner game's functions.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use stripwise::Budget;
use stripwise::banner::aim::Bounds;
use stripwise::banner::{self, Fit, Lifetime, MAX_NIM_CELLS, Outcome, Placement, Position, Solver, Strip};
use stripwise::show::{Error, Explanation};

use crate::arguments::{case_count, narrow, whole};
use crate::errors::{exception, value_error};
use crate::limits::{lock, within_limits};
use crate::results::Shown;
use crate::stress::{Judged, Request};
use crate::strip;

/// The tables are kept between calls. A call that finds them in use starts its own.
static SOLVER: Mutex<Option<Solver>> = Mutex::new(None);

fn with_solver<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(&mut Solver, &Budget) -> Result<T, Error> + Send,
) -> PyResult<T> {
    within_limits(py, timeout, |budget| {
        let mut solver = lock(&SOLVER).take().unwrap_or_default();
        let result = work(&mut solver, budget);
        *lock(&SOLVER) = Some(solver);
        result
    })
}

fn read_fit(fit: &str) -> PyResult<Fit> {
    fit.parse().map_err(|error| value_error(format_args!("fit {error}")))
}

fn placement(n: &Bound<'_, PyAny>, fit: &str) -> PyResult<Placement> {
    let placement = Placement::new(whole("n", n)?).map_err(value_error)?;
    Ok(placement.with_fit(read_fit(fit)?))
}

fn lifetime(x: &Bound<'_, PyAny>) -> PyResult<Lifetime> {
    // `True` is read as a word, since it could mean "forever" as well as 1.
    if x.is_instance_of::<PyString>() || x.is_instance_of::<PyBool>() {
        return x.str()?.to_cow()?.parse().map_err(|error| value_error(format_args!("x {error}")));
    }
    match whole("x", x) {
        Ok(turns) => Lifetime::turns(turns).map_err(value_error),
        Err(error) => {
            let problem = error.value(x.py());
            Err(value_error(format_args!(r#"{problem}; for banners that never vanish, give "forever""#)))
        }
    }
}

fn bounds(max_cells: &Bound<'_, PyAny>, max_x: &Bound<'_, PyAny>, fit: &str) -> PyResult<Bounds> {
    let bounds =
        Bounds::new(narrow("max_cells", max_cells)?, narrow("max_x", max_x)?).map_err(value_error)?;
    Ok(bounds.with_fit(read_fit(fit)?))
}

#[pyfunction]
pub fn banner_solve(
    py: Python<'_>,
    strip: &Bound<'_, PyAny>,
    n: &Bound<'_, PyAny>,
    x: &Bound<'_, PyAny>,
    fit: &str,
    timeout: Option<f64>,
) -> PyResult<String> {
    let strip = strip::read(strip)?;
    let placement = placement(n, fit)?;
    let lifetime = lifetime(x)?;
    with_solver(py, timeout, |solver, budget| {
        Ok(solver.solve(&strip, placement, lifetime, budget)?.to_string())
    })
}

#[pyfunction]
pub fn banner_threshold(
    py: Python<'_>,
    strip: &Bound<'_, PyAny>,
    n: &Bound<'_, PyAny>,
    fit: &str,
    timeout: Option<f64>,
) -> PyResult<String> {
    let strip = strip::read(strip)?;
    let placement = placement(n, fit)?;
    with_solver(py, timeout, |solver, budget| match solver.threshold(&strip, placement, budget)? {
        Some(threshold) => Ok(threshold.to_string()),
        None => Ok(Outcome::Tie.to_string()),
    })
}

#[pyfunction]
pub fn banner_nim_value(
    py: Python<'_>,
    strip: &Bound<'_, PyAny>,
    n: &Bound<'_, PyAny>,
    fit: &str,
    timeout: Option<f64>,
) -> PyResult<u16> {
    let strip = strip::read(strip)?;
    let placement = placement(n, fit)?;
    with_solver(py, timeout, |solver, budget| Ok(solver.nim_value(&strip, placement, budget)?))
}

#[pyfunction]
pub fn banner_explain(
    py: Python<'_>,
    strip: &Bound<'_, PyAny>,
    n: &Bound<'_, PyAny>,
    x: &Bound<'_, PyAny>,
    fit: &str,
    timeout: Option<f64>,
) -> PyResult<Shown> {
    let position =
        Position::new(&strip::read(strip)?, placement(n, fit)?, lifetime(x)?).map_err(exception)?;
    with_solver(py, timeout, |solver, budget| Ok(Shown::of_game(Explanation::new(position, solver, budget))))
}

/// An empty strip's cells, nim-value, outcome and threshold. The last is left out if X is given.
type Row = (u64, u16, String, Option<u128>);

#[pyfunction]
pub fn banner_table(
    py: Python<'_>,
    n: &Bound<'_, PyAny>,
    up_to: &Bound<'_, PyAny>,
    x: Option<&Bound<'_, PyAny>>,
    fit: &str,
    timeout: Option<f64>,
) -> PyResult<Vec<Row>> {
    let placement = placement(n, fit)?;
    let lifetime = x.map(lifetime).transpose()?;
    let up_to = whole("up_to", up_to)?;
    if up_to > MAX_NIM_CELLS {
        return Err(value_error(format_args!("up_to is {up_to}, but the limit is {MAX_NIM_CELLS}")));
    }
    with_solver(py, timeout, |solver, budget| {
        let mut rows = Vec::new();
        for cells in 0..=up_to {
            let strip = Strip::from_runs(vec![cells])?;
            let nim = solver.nim_value(&strip, placement, budget)?;
            let (outcome, threshold) = match lifetime {
                Some(lifetime) => (solver.solve(&strip, placement, lifetime, budget)?, None),
                None => match solver.threshold(&strip, placement, budget)? {
                    Some(threshold) => (Outcome::Win(threshold.winner), Some(threshold.moves)),
                    None => (Outcome::Tie, None),
                },
            };
            rows.push((cells, nim, outcome.to_string(), threshold));
        }
        Ok(rows)
    })
}

/// s, N, X and the answer.
type AnsweredCase = (String, u64, Option<u64>, String);

#[pyfunction]
pub fn banner_cases(
    py: Python<'_>,
    count: &Bound<'_, PyAny>,
    seed: &Bound<'_, PyAny>,
    max_cells: &Bound<'_, PyAny>,
    max_x: &Bound<'_, PyAny>,
    fit: &str,
    timeout: Option<f64>,
) -> PyResult<Vec<AnsweredCase>> {
    let count = case_count(count)?;
    let seed = whole("seed", seed)?;
    let bounds = bounds(max_cells, max_x, fit)?;
    with_solver(py, timeout, |solver, budget| {
        let mut answered = Vec::new();
        for case in bounds.cases(seed, count, budget)? {
            let case = case?;
            let strip = case.strip();
            let placement = case.placement();
            let lifetime = case.lifetime();
            let answer = solver.solve(&strip, placement, lifetime, budget)?;
            answered.push((strip.to_string(), placement.width(), lifetime.get(), answer.to_string()));
        }
        Ok(answered)
    })
}

#[pyfunction]
pub fn banner_stress(
    request: Request<'_>,
    max_cells: &Bound<'_, PyAny>,
    max_x: &Bound<'_, PyAny>,
    fit: &str,
) -> PyResult<Judged> {
    let bounds = bounds(max_cells, max_x, fit)?;
    request.judge(|options| Ok(banner::judge(bounds, options)))
}
