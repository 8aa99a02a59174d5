//! The ranker of translations, fitted once.

use std::sync::Arc;

use bicorp::Progress;
use bicorp::internal::CONTEXT_WIDTH;
use pyo3::prelude::*;
use rayon::prelude::*;
use serde_json::json;

use crate::call::{Arguments, Performed};
use crate::found::Found;
use crate::outcomes::Cited;

#[pyclass(frozen, module = "bicorp._native")]
pub struct TermRanker(pub Arc<bicorp::TermRanker>);

#[pymethods]
impl TermRanker {
    fn held_out(&self) -> String {
        json!(self.0.held_out()).to_string()
    }

    /// Each term's entry, as JSON.
    fn translate(&self, py: Python<'_>, arguments: Arguments, terms: Vec<String>) -> Performed<String> {
        let ranker = Arc::clone(&self.0);
        arguments.perform(py, move |call| {
            let entries = terms.par_iter().inspect(|_| call.advance(1)).map(|term| ranker.translate(term));
            Ok(json!(entries.collect::<Vec<_>>()).to_string())
        })
    }

    fn concordance(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        let ranker = Arc::clone(&self.0);
        arguments.find(py, move |call, _| {
            let lines = ranker.concordance(&call.text("term")?.unwrap_or_default(), &call.concordance()?)?;
            Ok(Found::new(Cited(lines, call.whole("width")?.unwrap_or(CONTEXT_WIDTH))))
        })
    }
}
