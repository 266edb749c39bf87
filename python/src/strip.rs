//! A strip, from its text or from the lengths of its runs.

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{
    PyByteArray, PyBytes, PyFrozenSet, PyList, PyMapping, PyMemoryView, PySet, PyString, PyTuple,
};
use stripwise::banner::Strip;

use crate::arguments::whole;
use crate::errors::{exception, value_error};

/// As many as a strip's text may have cells.
const MAX_RUNS: usize = Strip::MAX_CELLS;
/// An error spells out a strip of up to this many items.
const MAX_QUOTED_ITEMS: usize = 40;

pub fn read(object: &Bound<'_, PyAny>) -> PyResult<Strip> {
    if let Ok(text) = object.cast::<PyString>() {
        return text.to_cow()?.parse().map_err(exception);
    }
    check_type(object)?;
    let runs = runs(object)?;
    if runs.len() > 1 && runs.iter().all(|&run| run <= 1) {
        return Err(cells_or_runs(runs));
    }
    Strip::from_runs(runs).map_err(exception)
}

/// Refuses what can be iterated over, but would not give the runs that were meant.
fn check_type(object: &Bound<'_, PyAny>) -> PyResult<()> {
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        return Ok(());
    }
    if object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>()
        || object.is_instance_of::<PyMemoryView>()
    {
        return Err(value_error("the strip is bytes; decode it first"));
    }
    let is_set = object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>();
    // A DataFrame gives its columns' labels, as a mapping gives its keys.
    if is_set || object.is_instance_of::<PyMapping>() || object.hasattr("columns")? {
        return Err(wrong_type(object));
    }
    Ok(())
}

fn runs(object: &Bound<'_, PyAny>) -> PyResult<Vec<u64>> {
    let py = object.py();
    let items = match object.try_iter() {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => return Err(wrong_type(object)),
        items => items?,
    };
    let known_length = match object.len() {
        Ok(length) if length <= MAX_RUNS => length,
        Ok(_) => return Err(too_many_runs()),
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => return Err(too_many_runs()),
        // A generator has no length, and may have no end.
        Err(error) if error.is_instance_of::<PyTypeError>(py) => 0,
        Err(error) => return Err(error),
    };
    let mut runs = Vec::with_capacity(known_length);
    for item in items {
        if runs.len() == MAX_RUNS {
            return Err(too_many_runs());
        }
        runs.push(whole("a run", &item?)?);
        if runs.len() % 4096 == 0 {
            py.check_signals()?;
        }
    }
    Ok(runs)
}

fn wrong_type(object: &Bound<'_, PyAny>) -> PyErr {
    match object.get_type().name() {
        Ok(kind) => PyTypeError::new_err(format!("the strip must be a str or a list of runs, not {kind}")),
        Err(error) => error,
    }
}

fn too_many_runs() -> PyErr {
    value_error(format_args!("the strip has more than {MAX_RUNS} runs, which is the limit"))
}

/// The error for several items that are all 0 or 1.
fn cells_or_runs(items: Vec<u64>) -> PyErr {
    let advice = if items.len() <= MAX_QUOTED_ITEMS {
        let cells: String = items.iter().map(u64::to_string).collect();
        let runs = Strip::from_runs(items).expect("there are runs, and they are short");
        format!(r#""{cells}" for cells, or "{runs}" for runs"#)
    } else {
        r#""".join(map(str, cells)) for cells, or "1".join("0" * run for run in runs) for runs"#.into()
    };
    value_error(format_args!(
        "the strip's items are all 0 or 1, so they may be cells or the lengths of runs; give {advice}"
    ))
}
