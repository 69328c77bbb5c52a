//! The native half of the Python package. `python/slidewise` is the other half, and documents the
//! functions. Puzzles cross between them as text, records as JSON, and arrays as bytes.

mod error;

mod engine;
mod request;

mod worker;

mod bulk;
mod grading;
mod heuristic;
mod levels;
mod puzzles;
mod search;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::bulk::{distances, estimates, neighbours};
    #[pymodule_export]
    use crate::grading::{grade, hints};
    #[pymodule_export]
    use crate::heuristic::check_heuristic;
    #[pymodule_export]
    use crate::levels::generate;
    #[pymodule_export]
    use crate::puzzles::{catalogue, cells, picture, positions, read};
    #[pymodule_export]
    use crate::request::Request;
    #[pymodule_export]
    use crate::search::{
        all_solutions, compare, corner, count_solutions, explore, hint, is_solvable, scramble,
        search_tree, shorten, solve, trace, verify,
    };
    use pyo3::prelude::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `slidewise` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<std::ffi::OsString>) -> PyResult<u8> {
        crate::error::detached(py, || Ok(slidewise_cli::run(arguments.into_iter())))
    }
}
