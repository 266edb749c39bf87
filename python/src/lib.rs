//! The Python package's extension module. It only converts types: `python/stripwise` has the API.

mod arguments;
mod banner;
mod errors;
mod limits;
mod remove;
mod results;
mod stress;
mod strip;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the program, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| stripwise::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::banner::{
        banner_cases, banner_explain, banner_nim_value, banner_solve, banner_stress, banner_table,
        banner_threshold,
    };
    #[pymodule_export]
    use super::limits::set_limits;
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::remove::{
        remove_breakdown, remove_cases, remove_count, remove_explain, remove_solve, remove_stress,
        remove_tally,
    };
    #[pymodule_export]
    use super::results::Shown;
    #[pymodule_export]
    use super::stress::import_drivers;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
