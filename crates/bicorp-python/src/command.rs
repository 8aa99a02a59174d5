//! The commands, for the `bicorp` script and for the functions whose tasks no object has.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use bicorp_cli::{Transcript, Value};
use pyo3::prelude::*;

use crate::call::Held;
use crate::interruptible::interruptible;

/// The summary as JSON and as text, the warnings, and the files.
type Printed = (String, String, Vec<String>, BTreeMap<String, Vec<u8>>);

/// Runs a command line on the terminal, and gives its exit status.
#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| bicorp_cli::main(arguments))
}

/// Runs a command, which takes each of the `held` values where it would take a file of that name.
#[pyfunction]
#[pyo3(signature = (arguments, *held))]
pub fn call(py: Python<'_>, arguments: Vec<OsString>, held: Vec<(PathBuf, Held<'_>)>) -> PyResult<Printed> {
    let value = |held| match held {
        Held::File(bytes) => Some(Value::File(bytes.as_bytes().into())),
        Held::Dictionary(dictionary) => Some(Value::Dictionary(dictionary.get().0.clone())),
        Held::MiningModel(model) => Some(Value::MiningModel(model.get().0.clone())),
        Held::LabelModel(_) | Held::ParaphraseModel(_) => None,
    };
    let values = held.into_iter().filter_map(|(name, held)| Some((name, value(held)?))).collect();
    let Transcript { json, text, warnings, files } =
        interruptible(py, |stop| bicorp_cli::call(arguments, values, stop))?;
    Ok((json, text, warnings, files))
}
