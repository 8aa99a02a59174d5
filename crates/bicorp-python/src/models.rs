//! The models that are saved. Each `describe` gives the chief facts as JSON.

use std::path::PathBuf;
use std::sync::Arc;

use bicorp::internal::{Listener, read_labelled_pairs, read_sentence_pairs};
use bicorp::{
    Both, Error, Output, Paraphrases, Result, WordNet, mine_paraphrases, read_corpus, read_wordnet,
    score_paraphrases,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Arguments, Call, Performed, plainly};
use crate::found::Found;

#[pyclass(frozen, module = "bicorp._native")]
pub struct MiningModel(pub bicorp::MiningModel);

#[pymethods]
impl MiningModel {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<MiningModel> {
        plainly(py, || Ok(MiningModel(bicorp::MiningModel::load(path)?)))
    }

    fn save(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        let model = self.0.clone();
        plainly(py, move || model.save(&Output::unlocked(folder)?))
    }

    fn describe(&self) -> String {
        let Both { source, target } = self.0.languages();
        json!({"languages": [source, target], "training_pairs": self.0.training_pairs()}).to_string()
    }
}

#[pyclass(frozen, module = "bicorp._native")]
pub struct LabelModel(pub Arc<bicorp::LabelModel>);

#[pymethods]
impl LabelModel {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<LabelModel> {
        plainly(py, || Ok(LabelModel(Arc::new(bicorp::LabelModel::load(path)?))))
    }

    fn save(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        let model = self.0.clone();
        plainly(py, move || model.save(&Output::unlocked(folder)?))
    }

    fn describe(&self) -> String {
        json!({"labels": json!(*self.0)["labels"]}).to_string()
    }
}

#[pyclass(frozen, module = "bicorp._native")]
pub struct ParaphraseModel(pub Arc<bicorp::ParaphraseModel>);

#[pymethods]
impl ParaphraseModel {
    #[staticmethod]
    fn fit(py: Python<'_>, arguments: Arguments) -> Performed<ParaphraseModel> {
        arguments.perform(py, |call| train(call, wordnet(call)?.as_ref()).map(ParaphraseModel))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<ParaphraseModel> {
        plainly(py, || Ok(ParaphraseModel(Arc::new(bicorp::ParaphraseModel::load(path)?))))
    }

    fn save(&self, py: Python<'_>, folder: PathBuf) -> PyResult<()> {
        let model = self.0.clone();
        plainly(py, move || model.save(&Output::unlocked(folder)?))
    }

    fn describe(&self) -> String {
        json!(self.0.training()).to_string()
    }
}

/// Labels a `source` corpus, and any `target`, by a `model`.
#[pyfunction]
pub fn label(py: Python<'_>, arguments: Arguments) -> Performed<Found> {
    arguments.find(py, |call, _| {
        call.exclude("model", &["save_model", "method", "alpha", "encoder", "vectors"])?;
        let load = || bicorp::LabelModel::load(call.required_path("model")?).map(Arc::new);
        let model = call.label_model.clone().map_or_else(load, Ok)?;
        let labels = |side| call.path(side)?.map_or(Ok(Vec::new()), |path| model.apply(call.corpus(&path)?));
        Both::new("source", "target").map(labels).transpose().map(Found::new)
    })
}

/// Searches a `corpus`, or else scores `pairs`, by any `model` or one that learns from `train`.
#[pyfunction]
pub fn paraphrase(py: Python<'_>, arguments: Arguments) -> Performed<Found> {
    arguments.find(py, |call, _| {
        call.exclude("pairs", &["corpus"])?;
        call.exclude("model", &["train", "save_model", "analyzer"])?;
        call.memory()?.check_files(
            [call.paths("corpus")?, call.paths("pairs")?].iter().flatten().map(PathBuf::as_path),
        )?;
        let (options, wordnet) = (call.paraphrase()?, wordnet(call)?);
        let corpus = call.read("corpus", |path, reading| read_corpus(path, reading))?;
        let pairs = call.read("pairs", read_sentence_pairs)?;
        let model = match call.path("model")? {
            Some(path) => Some(
                call.paraphrase_model
                    .clone()
                    .map_or_else(|| bicorp::ParaphraseModel::load(path).map(Arc::new), Ok)?,
            ),
            None => (call.has("train") || call.has("save_model"))
                .then(|| train(call, wordnet.as_ref()))
                .transpose()?,
        };
        let saved = model.clone().filter(|_| call.has("save_model"));
        let report = |found: Paraphrases| {
            call.warn_of(&found.warnings);
            Found::new(found)
        };
        let (model, wordnet) = (model.as_deref(), wordnet.as_ref());
        let found = match (corpus, pairs, &saved) {
            (Some(corpus), ..) => report(mine_paraphrases(corpus, model, wordnet, &options, call)?),
            (_, Some(pairs), _) => report(score_paraphrases(&pairs, model, wordnet, &options, call)?),
            (.., Some(saved)) => Found::new(saved.training()),
            _ => return Err(Error::option("corpus", "None", "given, or else pairs= or save_model=")),
        };
        Ok(found.saving(move |output| saved.iter().try_for_each(|model| model.save(output))))
    })
}

fn train(call: &Call, wordnet: Option<&WordNet>) -> Result<Arc<bicorp::ParaphraseModel>> {
    let examples = read_labelled_pairs(&call.required_path("train")?, &call.reading()?)?;
    call.warn_of(&examples.warnings());
    bicorp::ParaphraseModel::train(&examples, wordnet, &call.paraphrase()?, call).map(Arc::new)
}

fn wordnet(call: &Call) -> Result<Option<WordNet>> {
    call.read("wordnet", |path, _| read_wordnet(path))
}
