//! A task's result. Its tables and files are made when Python asks, both by the result's own `save`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bicorp::internal::{Cell, HeldTable, InMemory, Listener, tables_of};
use bicorp::{CorpusPair, Output, Result};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::call::{Arguments, Performed, plainly};
use crate::outcomes::Outcome;

type Save = dyn Fn(&Output) -> Result<()> + Send + Sync;

#[pyclass(frozen, module = "bicorp._native")]
pub struct Found(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    outcome: Arc<dyn Outcome>,
    /// What the command prints under `--json`.
    summary: Value,
    lines: Vec<String>,
    /// Each writes a further file, such as a model.
    further: Vec<Arc<Save>>,
    /// The fingerprint of its pair's documents.
    origin: Option<u128>,
}

#[derive(IntoPyObject)]
enum Plain {
    Text(String),
    Count(usize),
    Number(f64),
}

/// A table's file name, columns and rows.
type Table = (String, Vec<String>, Vec<Vec<Option<Plain>>>);

impl Contents {
    fn save(&self, output: &Output) -> Result<()> {
        self.further.iter().try_for_each(|save| save(output))?;
        self.outcome.save(output)
    }
}

impl Found {
    pub fn new(outcome: impl Outcome) -> Found {
        let (summary, lines) = (outcome.summary(), vec![outcome.headline()]);
        Found(Arc::new(Contents {
            outcome: Arc::new(outcome),
            summary,
            lines,
            further: Vec::new(),
            origin: None,
        }))
    }

    fn changed(mut self, change: impl FnOnce(&mut Contents)) -> Found {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Puts its summary under a key, after what was read.
    pub fn under(self, key: &str, pair: &CorpusPair) -> Found {
        self.changed(|own| own.summary = json!({"inputs": pair.inputs(), key: own.summary.take()}))
    }

    /// Adds to its summary.
    pub fn with(self, key: &str, value: impl Serialize) -> Found {
        self.changed(|own| own.summary[key] = json!(value))
    }

    pub fn noting(self, line: String) -> Found {
        self.changed(|own| own.lines.push(line))
    }

    /// Adds to its files.
    pub fn saving(self, save: impl Fn(&Output) -> Result<()> + Send + Sync + 'static) -> Found {
        self.changed(|own| own.further.push(Arc::new(save)))
    }

    /// Records the pair that it was found in, and adds to its files any words that an encoder linked there.
    pub fn of(self, pair: &CorpusPair) -> Found {
        let seeds = pair.seeds.clone();
        self.changed(|own| own.origin = Some(pair.origin)).saving(move |output| {
            seeds.iter().try_for_each(|seeds| seeds.save(output, "encoder-dictionary.tsv"))
        })
    }

    /// Locks a folder for results, in which none will replace one of the `inputs`.
    pub fn folder(folder: &Path, inputs: &[PathBuf]) -> Result<Output> {
        Output::create(folder)?.protecting_inputs(inputs.iter().map(PathBuf::as_path))
    }

    pub fn save_in(&self, output: &Output, listener: &dyn Listener) -> Result<()> {
        let others = match self.0.origin {
            Some(origin) => output.transaction(origin, |output| self.0.save(output))?,
            None => self.0.save(output).map(|()| Vec::new())?,
        };
        for name in output.renamed_results() {
            listener.warn(&format!("wrote {name}, so as not to replace an input"));
        }
        if !others.is_empty() {
            let (folder, names) = (output.folder().display(), others.join(", "));
            listener.warn(&format!("{folder} also holds results for other corpora: {names}"));
        }
        Ok(())
    }

    fn take<T: Send + 'static>(
        &self,
        py: Python<'_>,
        take: impl FnOnce(&Contents) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let own = Arc::clone(&self.0);
        plainly(py, move || take(&own))
    }
}

#[pymethods]
impl Found {
    /// Its summary as JSON, and in words.
    fn describe(&self) -> (String, String) {
        (self.0.summary.to_string(), self.0.lines.join("\n"))
    }

    fn tables(&self, py: Python<'_>) -> PyResult<Vec<Table>> {
        let table = |HeldTable { name, header, rows }| {
            (
                name,
                header,
                rows.into_iter().map(|row: Vec<Cell>| row.into_iter().map(plain).collect()).collect(),
            )
        };
        self.take(py, move |own| {
            Ok(tables_of(|output| own.outcome.save_tables(output))?.into_iter().map(table).collect())
        })
    }

    fn records(&self, py: Python<'_>) -> PyResult<String> {
        self.take(py, |own| Ok(own.outcome.records().to_string()))
    }

    /// A comparison's matrix across the corpora, or within one `side`: its height, its width and its 32-bit floats.
    fn matrix(&self, py: Python<'_>, side: Option<String>) -> PyResult<Option<(usize, usize, Vec<u8>)>> {
        self.take(py, |own| {
            Ok(own.outcome.matrix(side.map(|side| side.parse()).transpose()?)?.map(|matrix| {
                (
                    matrix.height(),
                    matrix.width(),
                    matrix.rows().flatten().flat_map(|value| value.to_ne_bytes()).collect(),
                )
            }))
        })
    }

    fn files(&self, py: Python<'_>) -> PyResult<BTreeMap<String, Vec<u8>>> {
        let memory = InMemory::default();
        self.take(py, move |own| own.save(&Output::in_memory(memory.clone())).map(|()| memory.results.take()))
    }

    /// Writes its files to the `output` of the arguments.
    fn save(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        let found = Found(Arc::clone(&self.0));
        arguments.find(py, |_, _| Ok(found))
    }
}

fn plain(cell: Cell) -> Option<Plain> {
    match cell {
        Cell::Text(text) | Cell::Passage(text) => Some(Plain::Text(text)),
        Cell::Count(count) => Some(Plain::Count(count)),
        Cell::Score(number) | Cell::Exact(number) => Some(Plain::Number(number.into())),
        Cell::Empty => None,
    }
}
