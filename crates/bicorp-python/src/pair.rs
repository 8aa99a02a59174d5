//! The tasks on a pair, as methods.

use std::sync::Arc;

use bicorp::internal::{CONTEXT_WIDTH, Tasks, Work, new_labels, topic_agreement};
use bicorp::{BitextOptions, Error, Output, Project, Result, SimilarityOptions, ThreeModeModel};
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{Arguments, Call, Performed, plainly};
use crate::corpora::Corpora;
use crate::found::Found;
use crate::models::{LabelModel, MiningModel};
use crate::outcomes::{Cited, Compared};
use crate::ranker::TermRanker;
use crate::run::Ran;

#[pyclass(frozen, module = "bicorp._native")]
pub struct Pair(Arc<Corpora>);

impl Pair {
    /// Does a task that makes a model.
    fn fit<T: Send + 'static>(
        &self,
        py: Python<'_>,
        arguments: Arguments,
        work: Work,
        task: impl FnOnce(&mut Tasks, &Call, &Corpora) -> Result<T> + Send + 'static,
    ) -> Performed<T> {
        let own = Arc::clone(&self.0);
        arguments
            .with_defaults(&own.keywords)
            .perform(py, move |call| own.perform(call, None, work, |tasks| task(tasks, call, &own)))
    }

    /// Does a task that has a result. It is given the `output`, or else one in memory.
    fn find(
        &self,
        py: Python<'_>,
        arguments: Arguments,
        work: Work,
        task: impl FnOnce(&mut Tasks, &Call, &Corpora, &Output) -> Result<Found> + Send + 'static,
    ) -> Performed<Found> {
        let own = Arc::clone(&self.0);
        arguments.with_defaults(&own.keywords).find(py, move |call, output| {
            own.perform(call, output, work, |tasks| {
                let found = task(tasks, call, &own, output.unwrap_or(&own.cache))?.of(tasks.pair);
                Ok(match tasks.stages.reused().join(", ") {
                    none if none.is_empty() => found,
                    stages => {
                        found.noting(format!("Taken from an earlier run with the same inputs: {stages}"))
                    }
                })
            })
        })
    }
}

#[pymethods]
impl Pair {
    #[staticmethod]
    fn read(py: Python<'_>, arguments: Arguments) -> Performed<Pair> {
        arguments.perform(py, |call| Ok(Pair(Arc::new(Corpora::read(call)?))))
    }

    /// What was read, as JSON.
    fn inputs(&self, py: Python<'_>) -> PyResult<String> {
        let own = Arc::clone(&self.0);
        plainly(py, move || Ok(json!(own.pair.inputs()).to_string()))
    }

    fn compare(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Scores, |tasks, call, _, _| {
            let (similarity, has_matrices) = (call.similarity()?, call.switch("matrices")?);
            if call.has("vectors") && !has_matrices {
                return Err(Error::option(
                    "matrices",
                    "False",
                    "True with vectors=, which change only those",
                ));
            }
            let comparison = tasks.compare(&call.compare()?, has_matrices)?;
            let matrices = has_matrices.then(|| ThreeModeModel::of(tasks.pair, &similarity)).transpose()?;
            let alpha = similarity.alpha.unwrap_or(SimilarityOptions::DEFAULT_ALPHA);
            Ok(Found::new(Compared { comparison, matrices, alpha }))
        })
    }

    fn cluster(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Topics, |tasks, call, _, _| {
            let clustering = tasks.cluster(call.cluster()?)?;
            let agreement = topic_agreement(tasks.pair, &clustering);
            Ok(Found::new(clustering).under("clustering", tasks.pair).with("agreement", agreement))
        })
    }

    fn classify(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Topics, |tasks, call, _, _| {
            let (labels, seed) = (tasks.classify(call.classify()?)?, call.similarity()?.seed);
            let model = call
                .switch("save_model")?
                .then(|| bicorp::LabelModel::train(tasks.pair, &labels, seed))
                .transpose()?;
            let labelled = json!(labels.documents.as_ref().map(|side| new_labels(side)));
            let found = Found::new(labels).under("classification", tasks.pair).with("labelled", labelled);
            Ok(found.saving(move |output| model.iter().try_for_each(|model| model.save(output))))
        })
    }

    fn select(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Topics, |tasks, call, own, _| {
            let mut options = call.select()?;
            options.pool = own.pools;
            Ok(Found::new(tasks.select(options)?).under("selection", tasks.pair))
        })
    }

    fn align(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Mining, |tasks, call, own, _| {
            Ok(Found::new(tasks.align(call.align()?, own.model.clone())?).under("alignment", tasks.pair))
        })
    }

    fn mine(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Mining, |tasks, call, own, _| {
            let mut options = call.mine(own.model.clone())?;
            let mining = tasks.mine(&mut options)?;
            let fit = || tasks.mining_model(&mining, own.dictionaries(call)?, &options);
            let model = call.switch("save_model")?.then(fit).transpose()?;
            let found = Found::new(mining).under("mining", tasks.pair);
            Ok(found.saving(move |output| model.iter().try_for_each(|model| model.save(output))))
        })
    }

    fn bitext(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Mining, |tasks, call, own, _| {
            let mut options = BitextOptions::default();
            (options.segmentation, options.model) = (call.segmentation()?, own.model.clone());
            Ok(Found::new(tasks.bitext(options)?).under("alignment", tasks.pair))
        })
    }

    fn fragments(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Mining, |tasks, call, _, _| {
            tasks.fragments(&call.fragments()?, call.segmentation()?).map(Found::new)
        })
    }

    fn terms(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        self.find(py, arguments, Work::Terms, |tasks, call, _, _| tasks.terms(call.terms()?).map(Found::new))
    }

    fn concordance(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        let own = Arc::clone(&self.0);
        arguments.with_defaults(&own.keywords).find(py, move |call, _| {
            let lines = bicorp::concordance(
                &own.pair,
                &call.text("term")?.unwrap_or_default(),
                &call.concordance()?,
                call,
            )?;
            Ok(Found::new(Cited(lines, call.whole("width")?.unwrap_or(CONTEXT_WIDTH))))
        })
    }

    fn run(&self, py: Python<'_>, arguments: Arguments) -> Performed<Found> {
        let work = if arguments.has("topics_only") { Work::Topics } else { Work::All };
        self.find(py, arguments, work, |tasks, call, own, output| {
            let run = tasks.run(call.run(own.model.clone())?, &Project::for_output(output)?)?;
            Ok(Found::new(Ran { run, pair: own.pair.clone(), is_fresh: call.switch("fresh")? }))
        })
    }

    fn fit_mining_model(&self, py: Python<'_>, arguments: Arguments) -> Performed<MiningModel> {
        self.fit(py, arguments, Work::Mining, |tasks, call, own| {
            if own.model.is_some() {
                return Err(Error::option("the pair's model", "given", "left out to fit another"));
            }
            let (mut options, dictionaries) = (call.mine(None)?, own.dictionaries(call)?);
            let mining = tasks.mine(&mut options)?;
            tasks.mining_model(&mining, dictionaries, &options).map(MiningModel)
        })
    }

    fn fit_label_model(&self, py: Python<'_>, arguments: Arguments) -> Performed<LabelModel> {
        self.fit(py, arguments, Work::Topics, |tasks, call, _| {
            let (labels, seed) = (tasks.classify(call.classify()?)?, call.similarity()?.seed);
            Ok(LabelModel(Arc::new(bicorp::LabelModel::train(tasks.pair, &labels, seed)?)))
        })
    }

    fn fit_term_ranker(&self, py: Python<'_>, arguments: Arguments) -> Performed<TermRanker> {
        self.fit(py, arguments, Work::Terms, |tasks, call, _| {
            Ok(TermRanker(Arc::new(tasks.term_ranker(call.terms()?)?)))
        })
    }
}
