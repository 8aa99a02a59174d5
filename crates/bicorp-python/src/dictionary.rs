//! A dictionary, read once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp::Output;
use bicorp::internal::{Listener, read_dictionaries};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Arguments, Performed, plainly};

#[pyclass(frozen, module = "bicorp._native")]
pub struct Dictionary(pub Arc<bicorp::Dictionary>);

impl Dictionary {
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        take: impl FnOnce(&bicorp::Dictionary) -> bicorp::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let dictionary = Arc::clone(&self.0);
        plainly(py, move || take(&dictionary))
    }
}

#[pymethods]
impl Dictionary {
    #[staticmethod]
    fn read(py: Python<'_>, arguments: Arguments) -> Performed<Dictionary> {
        arguments.perform(py, |call| {
            let reading = call.reading()?;
            let parts = read_dictionaries(&call.paths("dictionary")?, &reading, call)?;
            parts.iter().for_each(|part| call.warn_of(&part.warnings()));
            Ok(Dictionary(Arc::new(bicorp::Dictionary::merge(parts, reading.languages.as_ref())?)))
        })
    }

    /// Its size and make-up, as JSON.
    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |dictionary| Ok(json!(dictionary.info()).to_string()))
    }

    fn entries(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |dictionary| Ok(json!(dictionary.entries()).to_string()))
    }

    fn lookup(&self, py: Python<'_>, text: String) -> PyResult<String> {
        self.with(py, move |dictionary| Ok(json!(dictionary.lookup(&text)).to_string()))
    }

    /// `file` is an absolute path.
    fn save(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        self.with(py, move |dictionary| {
            let output = Output::unlocked(file.parent().unwrap_or(Path::new(".")))?;
            dictionary.save(&output, &file.file_name().unwrap_or_default().to_string_lossy())
        })
    }
}
