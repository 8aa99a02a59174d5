//! One call into the library: its keywords, its threads, its warnings, and its end on Ctrl-C.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bicorp::internal::{HeldInputs, Listener, Warnings};
use bicorp::{Error, Output, Progress, Result};
use bicorp_cli::StageBar;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::dictionary::Dictionary;
use crate::found::Found;
use crate::interruptible::interruptible;
use crate::keywords::Keyword;
use crate::models::{LabelModel, MiningModel, ParaphraseModel};

const MAX_THREADS: usize = 1024;

/// What was made, and the warnings.
pub type Performed<T> = PyResult<(T, Vec<String>)>;

/// `bicorp._arguments.Arguments`. A keyword that names an input may name one of the `held` values.
#[derive(Default, FromPyObject)]
pub struct Arguments<'py> {
    keywords: BTreeMap<String, Keyword>,
    held: BTreeMap<PathBuf, Held<'py>>,
    /// The files and folders that no result may replace or go into.
    inputs: Vec<PathBuf>,
}

/// What Python may give in the place of a file.
#[derive(FromPyObject)]
pub enum Held<'py> {
    File(Bound<'py, PyBytes>),
    Dictionary(Bound<'py, Dictionary>),
    MiningModel(Bound<'py, MiningModel>),
    LabelModel(Bound<'py, LabelModel>),
    ParaphraseModel(Bound<'py, ParaphraseModel>),
}

#[derive(Default)]
pub struct Call {
    pub keywords: BTreeMap<String, Keyword>,
    pub held: HeldInputs,
    /// What `model` stands for, if it is no path.
    pub mining_model: Option<bicorp::MiningModel>,
    pub label_model: Option<Arc<bicorp::LabelModel>>,
    pub paraphrase_model: Option<Arc<bicorp::ParaphraseModel>>,
    pub reader_warnings: Warnings,
    warnings: Mutex<Vec<String>>,
    bar: StageBar,
}

impl Arguments<'_> {
    pub fn has(&self, name: &str) -> bool {
        self.keywords.contains_key(name)
    }

    pub fn with_defaults(mut self, defaults: &BTreeMap<String, Keyword>) -> Self {
        self.keywords = defaults.clone().into_iter().chain(self.keywords).collect();
        self
    }

    /// Does `work` on threads of its own, since a forked process would lack those of the global pool.
    pub fn perform<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Call) -> Result<T> + Send + 'static,
    ) -> Performed<T> {
        let mut call = Call { keywords: self.keywords, ..Call::default() };
        for (name, value) in self.held {
            match value {
                Held::File(bytes) => _ = call.held.files.insert(name, bytes.as_bytes().into()),
                Held::Dictionary(dictionary) => {
                    _ = call.held.dictionaries.insert(name, dictionary.get().0.clone())
                }
                Held::MiningModel(model) => call.mining_model = Some(model.get().0.clone()),
                Held::LabelModel(model) => call.label_model = Some(model.get().0.clone()),
                Held::ParaphraseModel(model) => call.paraphrase_model = Some(model.get().0.clone()),
            }
        }
        interruptible(py, |stop| {
            call.bar = StageBar::new(call.switch("quiet")?, stop);
            let threads = call.whole("threads")?;
            if let Some(threads) = threads.filter(|threads| !(1..=MAX_THREADS).contains(threads)) {
                return Err(Error::option("threads", threads, format!("from 1 to {MAX_THREADS}")).into());
            }
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build()?;
            let made = pool.install(|| work(&call))?;
            let later = call.warnings.into_inner().unwrap_or_default();
            Ok((made, [call.reader_warnings.take(), later].concat()))
        })
    }

    /// The same for a task that has a result. Any `output` is locked before the work, and gets the files after it.
    pub fn find(
        mut self,
        py: Python<'_>,
        task: impl FnOnce(&Call, Option<&Output>) -> Result<Found> + Send + 'static,
    ) -> Performed<Found> {
        let inputs = std::mem::take(&mut self.inputs);
        self.perform(py, move |call| {
            let output = call.path("output")?.map(|folder| Found::folder(&folder, &inputs)).transpose()?;
            let found = task(call, output.as_ref())?;
            let Some(output) = output else { return Ok(found) };
            call.begin("Writing", 0);
            found.save_in(&output, call)?;
            Ok(found.noting(format!("Results are in {}", output.folder().display())))
        })
    }
}

/// Does work that takes no keywords and warns of nothing.
pub fn plainly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    Ok(Arguments::default().perform(py, |_| work())?.0)
}

impl Progress for Call {
    fn begin(&self, stage: &str, steps: usize) {
        self.bar.begin(stage, steps);
    }

    fn advance(&self, steps: usize) {
        self.bar.advance(steps);
    }
}

impl Listener for Call {
    fn warn(&self, message: &str) {
        self.warnings.lock().iter_mut().for_each(|warnings| warnings.push(message.into()));
    }
}
