//! RemoveGame's functions.

use pyo3::prelude::*;
use stripwise::Budget;
use stripwise::remove::aim::Bounds;
use stripwise::remove::{self, Breakdown, Count, Field, LongPattern, Modulus, Pattern, Position, Tally};
use stripwise::show::{Error, Explanation};

use crate::arguments::{case_count, narrow, whole};
use crate::errors::{exception, value_error};
use crate::limits::within_limits;
use crate::results::{Int, Shown};
use crate::stress::{Judged, Request};

/// Up to this many cells, counting is quicker than giving up the GIL.
const BRIEF_CELLS: usize = 64;

fn read_modulus(modulus: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Modulus>> {
    let Some(modulus) = modulus else { return Ok(None) };
    let modulus = Modulus::new(whole("mod", modulus)?).map_err(value_error)?;
    Ok(Some(modulus))
}

fn bounds(max_cells: &Bound<'_, PyAny>) -> PyResult<Bounds> {
    Bounds::new(narrow("max_cells", max_cells)?).map_err(value_error)
}

fn count_wins(pattern: &str, r: u64, modulus: Option<Modulus>, budget: &Budget) -> Result<Int, Error> {
    let count = match modulus {
        Some(modulus) => {
            let pattern = LongPattern::parse_for(pattern, modulus)?;
            Count::from(pattern.count_mod(r, modulus, budget)?)
        }
        None => pattern.parse::<Pattern>()?.count_within(r, budget)?,
    };
    Ok(Int(count))
}

#[pyfunction]
pub fn remove_count(
    py: Python<'_>,
    pattern: &str,
    r: &Bound<'_, PyAny>,
    modulus: Option<&Bound<'_, PyAny>>,
    timeout: Option<f64>,
) -> PyResult<Int> {
    let r = whole("r", r)?;
    let modulus = read_modulus(modulus)?;
    if pattern.len() <= BRIEF_CELLS {
        return count_wins(pattern, r, modulus, &Budget::new()).map_err(exception);
    }
    within_limits(py, timeout, |budget| count_wins(pattern, r, modulus, budget))
}

#[pyfunction]
pub fn remove_solve(field: &str) -> PyResult<String> {
    let field: Field = field.parse().map_err(exception)?;
    Ok(field.outcome().to_string())
}

#[pyfunction]
pub fn remove_tally(
    py: Python<'_>,
    pattern: &str,
    timeout: Option<f64>,
) -> PyResult<(Vec<(String, Int)>, Shown)> {
    within_limits(py, timeout, |budget| {
        let tally = Tally::new(&pattern.parse()?, budget)?;
        let rows = tally.rows.iter().map(|row| (row.outcome.to_string(), Int(row.count.clone()))).collect();
        let shown = Shown::new(tally, |tally| Ok(Some(tally.picture().to_string())));
        Ok((rows, shown))
    })
}

#[pyfunction]
pub fn remove_explain(py: Python<'_>, field: &str, timeout: Option<f64>) -> PyResult<Shown> {
    within_limits(py, timeout, |budget| {
        let position = Position::new(field.parse()?)?;
        Ok(Shown::of_game(Explanation::new(position, &mut (), budget)))
    })
}

#[pyfunction]
pub fn remove_breakdown(
    py: Python<'_>,
    pattern: &str,
    r: &Bound<'_, PyAny>,
    timeout: Option<f64>,
) -> PyResult<(Int, Shown)> {
    let r = whole("r", r)?;
    within_limits(py, timeout, |budget| {
        let breakdown = Breakdown::new(&pattern.parse()?, r, budget)?;
        let count = Int(breakdown.count.clone());
        let shown = Shown::new(breakdown, |breakdown| match &breakdown.results {
            Some(tally) => Ok(Some(tally.picture().to_string())),
            None => Ok(None),
        });
        Ok((count, shown))
    })
}

/// The pattern, R and the answer.
type AnsweredCase = (String, u64, Int);

#[pyfunction]
pub fn remove_cases(
    py: Python<'_>,
    count: &Bound<'_, PyAny>,
    seed: &Bound<'_, PyAny>,
    max_cells: &Bound<'_, PyAny>,
    modulus: Option<&Bound<'_, PyAny>>,
    timeout: Option<f64>,
) -> PyResult<Vec<AnsweredCase>> {
    let count = case_count(count)?;
    let seed = whole("seed", seed)?;
    let bounds = bounds(max_cells)?;
    let modulus = read_modulus(modulus)?;
    within_limits(py, timeout, |budget| {
        let mut answered = Vec::new();
        for case in bounds.cases(seed, count, budget)? {
            let case = case?;
            let pattern = case.pattern.to_string();
            let answer = count_wins(&pattern, case.r, modulus, budget)?;
            answered.push((pattern, case.r, answer));
        }
        Ok(answered)
    })
}

#[pyfunction]
pub fn remove_stress(
    request: Request<'_>,
    max_cells: &Bound<'_, PyAny>,
    modulus: Option<&Bound<'_, PyAny>>,
) -> PyResult<Judged> {
    let bounds = bounds(max_cells)?;
    let modulus = read_modulus(modulus)?;
    request.judge(|options| remove::judge(bounds, modulus, options))
}
