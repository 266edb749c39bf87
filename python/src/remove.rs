//! RemoveGame's functions.

use pyo3::prelude::*;
use stripwise::Budget;
use stripwise::remove::aim::Bounds;
use stripwise::remove::{Breakdown, Count, Field, LongPattern, Modulus, Pattern, Position, Tally};
use stripwise::show::{Error, Explanation};

use crate::convert::{Int, Shown, Whole, bad, raised};
use crate::limits::within;

/// Up to this many cells, counting is quicker than giving up the GIL.
const BRIEF_CELLS: usize = 64;

fn modulus(number: Option<Whole>) -> PyResult<Option<Modulus>> {
    number.map(|Whole(number)| Modulus::new(number)).transpose().map_err(bad)
}

fn count(pattern: &str, r: u64, modulus: Option<Modulus>, budget: &Budget) -> Result<Int, Error> {
    Ok(Int(match modulus {
        Some(modulus) => {
            Count::from(LongPattern::parse_for(pattern, modulus)?.count_mod(r, modulus, budget)?)
        }
        None => pattern.parse::<Pattern>()?.count_within(r, budget)?,
    }))
}

#[pyfunction]
pub fn remove_count(
    py: Python<'_>,
    pattern: &str,
    r: Whole,
    modulo: Option<Whole>,
    timeout: Option<f64>,
) -> PyResult<Int> {
    let modulus = modulus(modulo)?;
    if pattern.len() <= BRIEF_CELLS {
        return count(pattern, r.0, modulus, &Budget::new()).map_err(raised);
    }
    within(py, timeout, |budget| count(pattern, r.0, modulus, budget))
}

#[pyfunction]
pub fn remove_solve(field: &str) -> PyResult<String> {
    Ok(field.parse::<Field>().map_err(raised)?.outcome().to_string())
}

#[pyfunction]
pub fn remove_tally(
    py: Python<'_>,
    pattern: &str,
    timeout: Option<f64>,
) -> PyResult<(Vec<(String, Int)>, Shown)> {
    within(py, timeout, |budget| {
        let tally = Tally::new(&pattern.parse()?, budget)?;
        let rows = tally.rows.iter().map(|row| (row.outcome.to_string(), Int(row.count.clone())));
        Ok((rows.collect(), Shown::new(tally, |tally| Ok(Some(tally.picture().to_string())))))
    })
}

#[pyfunction]
pub fn remove_explain(py: Python<'_>, field: &str, timeout: Option<f64>) -> PyResult<Shown> {
    within(py, timeout, |budget| {
        Ok(Shown::of_game(Explanation::new(Position::new(field.parse()?)?, &mut (), budget)))
    })
}

#[pyfunction]
pub fn remove_breakdown(
    py: Python<'_>,
    pattern: &str,
    r: Whole,
    timeout: Option<f64>,
) -> PyResult<(Int, Shown)> {
    within(py, timeout, |budget| {
        let breakdown = Breakdown::new(&pattern.parse()?, r.0, budget)?;
        let draw =
            |breakdown: &Breakdown| Ok(breakdown.results.as_ref().map(|tally| tally.picture().to_string()));
        Ok((Int(breakdown.count.clone()), Shown::new(breakdown, draw)))
    })
}

#[pyfunction]
pub fn remove_cases(
    py: Python<'_>,
    cases: Whole,
    seed: Whole,
    max_cells: Whole,
    modulo: Option<Whole>,
    timeout: Option<f64>,
) -> PyResult<Vec<(String, u64, Int)>> {
    let (bounds, modulus) = (Bounds::new(max_cells.size()).map_err(bad)?, modulus(modulo)?);
    within(py, timeout, |budget| {
        let mut answered = Vec::new();
        for case in bounds.cases(seed.0, cases.size(), budget)? {
            let (pattern, r) = case.map(|case| (case.pattern.to_string(), case.r))?;
            let answer = count(&pattern, r, modulus, budget)?;
            answered.push((pattern, r, answer));
        }
        Ok(answered)
    })
}
