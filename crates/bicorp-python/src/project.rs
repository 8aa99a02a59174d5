//! An open project. Decisions, actions, documents and searches cross as JSON.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bicorp::internal::AddJob;
use bicorp::{AddOptions, Both, Decision, Error, Output, Result, SearchOptions};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::call::{Arguments, Performed, plainly};
use crate::found::Found;
use crate::options::set;

/// What the history says of the actions made here.
const ORIGIN: &str = "python";

#[pyclass(frozen, module = "bicorp._native")]
pub struct Project(Shared);

#[derive(Clone)]
struct Shared(Arc<Mutex<bicorp::Project>>);

impl Shared {
    /// Work that was interrupted has rolled its transaction back.
    fn lock(&self) -> MutexGuard<'_, bicorp::Project> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Project {
    fn with<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&bicorp::Project) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let project = self.0.clone();
        plainly(py, move || work(&project.lock()))
    }

    fn json<T: Serialize>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&bicorp::Project) -> Result<T> + Send + 'static,
    ) -> PyResult<String> {
        self.with(py, |project| Ok(json!(read(project)?).to_string()))
    }
}

#[pymethods]
impl Project {
    #[new]
    fn open(py: Python<'_>, folder: PathBuf) -> PyResult<Project> {
        plainly(py, || Ok(Project(Shared(Arc::new(Mutex::new(bicorp::Project::open(folder)?))))))
    }

    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.json(py, |project| {
            Ok(json!({"languages": project.languages()?, "warnings": project.warnings()?}))
        })
    }

    fn revision(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, bicorp::Project::revision)
    }

    /// The result that holds a table, if the project has it.
    fn found(&self, py: Python<'_>, table: String) -> PyResult<Option<Found>> {
        self.with(py, move |project| {
            Ok(match &*table {
                "sentences" => project.mining()?.map(Found::new),
                "documents" => project.alignment()?.map(Found::new),
                "terms" => project.glossary()?.map(Found::new),
                "topics" | "clusters" => project.clustering()?.map(Found::new),
                "bitext" => project.bitext()?.map(Found::new),
                _ => None,
            })
        })
    }

    fn search(&self, py: Python<'_>, arguments: Arguments, query: String) -> Performed<String> {
        let project = self.0.clone();
        arguments.perform(py, move |call| {
            let mut options = SearchOptions::default();
            (options.side, options.translation) =
                (call.text("side")?.map(|side| side.parse()).transpose()?, call.text("translation")?);
            set(&mut options.limit, call.whole("limit")?);
            set(&mut options.translations, call.whole("translations")?);
            set(&mut options.pair_offset, call.whole("pair_offset")?);
            set(&mut options.use_offset, call.whole("use_offset")?);
            Ok(json!(project.lock().search(&query, &options)?).to_string())
        })
    }

    /// Gives what it did.
    fn add(&self, py: Python<'_>, arguments: Arguments) -> Performed<String> {
        let project = self.0.clone();
        arguments.perform(py, move |call| {
            let (project, reading) = (project.lock(), call.reading()?);
            let paths = Both::new("source", "target").map(|side| call.path(side)).transpose()?;
            let inputs: Vec<_> = [&paths.source, &paths.target]
                .into_iter()
                .flatten()
                .filter(|path| !reading.held.files.contains_key(*path))
                .cloned()
                .collect();
            let output = Found::folder(project.folder(), &inputs)?;
            let mut options = AddOptions::default();
            options.remove = Both::new(call.texts("remove_source")?, call.texts("remove_target")?);
            options.replace_numbered = call.switch("replace_numbered")?;
            let job = AddJob {
                paths: paths.as_ref().map(Option::as_deref),
                reading,
                options,
                refit: call.switch("refit")?,
            };
            let (addition, _) = job.run(&project, &output, call)?;
            Ok(json!(addition).to_string())
        })
    }

    fn save(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        self.with(py, |project| project.save(&Output::create(folder)?))
    }

    fn document(&self, py: Python<'_>, side: String, id: String) -> PyResult<String> {
        self.json(py, move |project| project.document(side.parse()?, &id))
    }

    fn corpus(&self, py: Python<'_>, side: String) -> PyResult<String> {
        self.json(py, move |project| Ok(project.corpus(side.parse()?)?.documents))
    }

    /// Makes some decisions and withdraws others, and gives the action's number.
    fn revise(&self, py: Python<'_>, decided: String, withdrawn: String) -> PyResult<u64> {
        self.with(py, move |project| project.revise(&decisions(&decided)?, &decisions(&withdrawn)?, ORIGIN))
    }

    fn decide(&self, py: Python<'_>, arguments: Arguments) -> Performed<u64> {
        let project = self.0.clone();
        arguments.perform(py, move |call| project.lock().decide(&call.decisions()?, ORIGIN))
    }

    fn undo(&self, py: Python<'_>, action: Option<u64>) -> PyResult<String> {
        self.json(py, move |project| project.undo(action, ORIGIN))
    }

    fn decisions(&self, py: Python<'_>) -> PyResult<String> {
        self.json(py, bicorp::Project::decisions)
    }

    fn history(&self, py: Python<'_>) -> PyResult<String> {
        self.json(py, |project| project.history(0, u32::MAX as usize))
    }
}

fn decisions(json: &str) -> Result<Vec<Decision>> {
    serde_json::from_str(json)
        .map_err(|_| Error::option("the kind", "unknown", "`term`, `sentence` or `document`"))
}
