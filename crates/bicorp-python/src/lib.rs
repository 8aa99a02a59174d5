//! `bicorp._native`: runs the commands inside Python, without the GIL and open to Ctrl-C.

mod errors;
mod interruptible;

use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    use crate::errors::exception;
    use crate::interruptible::interruptible;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line on the terminal, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| bicorp_cli::main(arguments))
    }

    /// Runs a command line, and gives its summary as JSON and as text, and its warnings.
    #[pyfunction]
    fn call(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<(String, String, Vec<String>)> {
        let transcript = interruptible(py, |stop| bicorp_cli::call(arguments, Default::default(), stop))?
            .map_err(exception)?;
        Ok((transcript.json, transcript.text, transcript.warnings))
    }
}
