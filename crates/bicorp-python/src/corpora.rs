//! Two corpora, read and analysed once, and what is kept with them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bicorp::internal::{
    ANALYSIS_OPTIONS, HeldInputs, InMemory, Listener, Stages, Tasks, Work, read_dictionaries,
    read_pair_with_pools, read_vectors,
};
use bicorp::{Both, CorpusPair, Dictionary, MiningModel, Output, Result, read_corpus};

use crate::call::Call;
use crate::keywords::Keyword;

pub struct Corpora {
    pub pair: CorpusPair,
    pub model: Option<MiningModel>,
    /// How many of each side's last documents are from a pool for `select`.
    pub pools: Both<usize>,
    /// Keeps the latest result of each long stage.
    pub cache: Output,
    /// Those that it was made with, which hold for every task unless that is given others.
    pub keywords: BTreeMap<String, Keyword>,
    /// The paths of its dictionaries, and those of them that are in memory.
    dictionaries: (Vec<PathBuf>, HeldInputs),
}

impl Corpora {
    pub fn read(call: &Call) -> Result<Corpora> {
        call.exclude("model", &ANALYSIS_OPTIONS)?;
        let (paths, model) = (
            Both::new("source", "target").map(|side| call.required_path(side)).transpose()?,
            call.mining_model()?,
        );
        let (paths, mut reading, dictionaries) =
            (paths.as_ref().map(PathBuf::as_path), call.reading()?, call.paths("dictionary")?);
        let analysis = model.as_ref().map_or_else(|| call.analysis(), |model| Ok(model.pair_options()))?;
        reading.languages = analysis.languages.clone();
        call.memory()?.check_files([paths.source, paths.target])?;
        let pool = |name| call.read(name, |path, reading| read_corpus(path, reading));
        let outside = Both::new("source_pool", "target_pool").map(pool).transpose()?;
        let pools = outside.as_ref().map(|pool| pool.as_ref().map_or(0, |pool| pool.documents().len()));
        let pair = read_pair_with_pools(paths, outside, &dictionaries, &reading, &analysis, call)?;
        call.warn_of(pair.warnings());

        let mut held = reading.held;
        held.files.retain(|name, _| dictionaries.contains(name));
        let is_held = |path: &Path| held.files.contains_key(path) || held.dictionaries.contains_key(path);
        // The working folder may change.
        let anchored = |path: PathBuf| match is_held(&path) || !path.exists() {
            true => path,
            false => std::path::absolute(&path).unwrap_or(path),
        };
        let dictionaries = (dictionaries.into_iter().map(anchored).collect(), held);
        let cache = Output::in_memory(InMemory::default());
        Ok(Corpora { pair, model, pools, cache, keywords: call.keywords.clone(), dictionaries })
    }

    /// Its dictionaries, read again. A model needs them as they were given.
    pub fn dictionaries(&self, call: &Call) -> Result<Vec<Dictionary>> {
        let (mut reading, (paths, held)) = (call.reading()?, &self.dictionaries);
        reading.held = held.clone();
        reading.languages = Some(Both::from_fn(|side| self.pair.language(side).clone()));
        let mut dictionaries = read_dictionaries(paths, &reading, call)?;
        // The pair knows them by their paths as they were given.
        for (dictionary, known) in dictionaries.iter_mut().zip(self.pair.inputs().dictionaries) {
            dictionary.name = known.name;
        }
        Ok(dictionaries)
    }

    /// Gives `task` a clone of the pair, so that what it learns leaves no trace on later ones. Its stages are kept
    /// in any `output`.
    pub fn perform<T>(
        &self,
        call: &Call,
        output: Option<&Output>,
        work: Work,
        task: impl FnOnce(&mut Tasks) -> Result<T>,
    ) -> Result<T> {
        let (mut pair, memory) = (self.pair.clone(), call.memory()?);
        memory.check_work(&pair, work)?;
        call.exclude("vectors", &["encoder"])?;
        if let [source, target] = &call.paths("vectors")?[..] {
            pair.set_vectors(
                Both::new(source, target).map(|path| read_vectors(path, &call.reading()?)).transpose()?,
            )?;
        }
        let stages = &Stages::cached_in(output.unwrap_or(&self.cache)).fresh(call.switch("fresh")?);
        task(&mut Tasks { pair: &mut pair, stages, memory, encoder: call.encoder()?, listener: call })
    }
}
