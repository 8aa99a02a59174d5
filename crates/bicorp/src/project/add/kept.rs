//! What a run leaves in the store for further documents: its models, and its options.
//!
//! The names of the fields are keys of the store. A run's own values are used, so that this costs it next to nothing.

use std::sync::Arc;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{CorpusPair, Dictionary, Evidence};
use bicorp_mining::further::LastRound;
use bicorp_mining::{DocumentAlignment, Mining};
use bicorp_terms::TermMethod;
use bicorp_topics::{Centroids, ClusterMethod, Clustering, Measure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::pipeline::RunOptions;
use crate::project::Project;
use crate::project::change::Change;

const SETTINGS: &str = "settings";
const CENTROIDS: &str = "centroids";
const LAST_ROUND: &str = "last round";

#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub(super) settings: Settings,
    pub(super) centroids: Both<Centroids>,
    /// Absent if the run mined nothing, or mined by a published method.
    pub(super) last_round: Option<Arc<LastRound>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Settings {
    /// The documents of both sides that the run had.
    pub documents: usize,
    pub sentence_precision: Option<f32>,
    pub document_precision: Option<f32>,
    pub window: Option<u32>,
    pub excluded: Vec<String>,
    /// Whether the dictionary left so much to learn that documents were paired by the words that they taught.
    pub learns_words: bool,
    /// Whether the stored dictionary holds the user's, and not only what was learnt.
    pub is_dictionary_given: bool,
    pub encoder_words: Option<Dictionary>,
    /// Whether the analyzers took words from Hunspell or a saved model, so that a refit cannot learn them anew.
    pub is_analysis_fixed: bool,
    /// What the run was given and the store does not hold, as messages name it.
    pub not_kept: Vec<String>,
    topics_only: bool,
    fields: Vec<String>,
    topics: TopicSettings,
    terms: TermSettings,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TopicSettings {
    method: ClusterMethod,
    k: Option<usize>,
    measure: Measure,
    alpha: Option<f32>,
    seed: u64,
    exact_limit: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct TermSettings {
    method: TermMethod,
    words: Option<Vec<String>>,
    count: usize,
    candidates: usize,
    include_known: bool,
}

impl Kept {
    /// `pair` is as the run left it.
    pub fn new(
        pair: &CorpusPair,
        clustering: &Clustering,
        mining: Option<&Mining>,
        alignment: Option<&DocumentAlignment>,
        options: &RunOptions,
    ) -> Kept {
        let centroids = Both::in_parallel(|side| {
            let topics: Vec<usize> = clustering.documents[side].iter().map(|member| member.topic).collect();
            Centroids::new(&pair.sides[side], &topics, clustering.topics.len())
        });
        let learns_words = alignment.is_some_and(|alignment| alignment.dictionary.is_some());
        let last_round = mining.and_then(|mining| mining.last_round.clone());
        Kept { settings: Settings::new(pair, options, learns_words), centroids, last_round }
    }

    pub fn write(&self, change: &Change) -> Result<()> {
        fn json(value: &impl Serialize) -> Vec<u8> {
            serde_json::to_vec(value).expect("all keys are strings")
        }
        change.set_model(SETTINGS, &json(&self.settings))?;
        change.set_model(CENTROIDS, &json(&self.centroids))?;
        change.set_model(LAST_ROUND, &json(&self.last_round.as_deref()))
    }

    pub(super) fn read(project: &Project) -> Result<Kept> {
        let settings = Settings::read(project)?;
        let (centroids, last_round) = (project.model(CENTROIDS)?, project.model(LAST_ROUND)?);
        let (centroids, last_round) =
            rayon::join(|| parse(centroids), || parse::<Option<LastRound>>(last_round));
        let last_round = last_round.filter(|round| round.as_ref().is_none_or(LastRound::is_valid));
        let (centroids, last_round) = centroids.zip(last_round).ok_or_else(|| damaged(project))?;
        Ok(Kept { settings, centroids, last_round: last_round.map(Arc::new) })
    }
}

fn parse<T: DeserializeOwned>(model: Option<Vec<u8>>) -> Option<T> {
    serde_json::from_slice(&model?).ok()
}

fn damaged(project: &Project) -> Error {
    Error::malformed(
        project.folder(),
        "the models of this project are damaged; do `bicorp run` into it again",
    )
}

impl Settings {
    pub fn read(project: &Project) -> Result<Settings> {
        project.require_documents()?;
        parse(project.model(SETTINGS)?).ok_or_else(|| damaged(project))
    }

    fn new(pair: &CorpusPair, options: &RunOptions, learns_words: bool) -> Settings {
        let RunOptions { compare, cluster, mine, align, terms, topics_only, .. } = options;
        let has_encoder = mine.encoder.is_some() || align.encoder.is_some() || cluster.encoder.is_some();
        let not_kept = [
            (has_encoder, "an encoder"),
            (!has_encoder && pair.sides.source.vectors.is_some(), "vectors"),
            (mine.model.is_some(), "a saved model"),
            (mine.training.is_some(), "parallel text"),
            (terms.thesaurus.is_some(), "a thesaurus"),
            (!terms.references.is_empty(), "reference corpora"),
            (pair.sides.source.corpus.is_tagged() || pair.sides.target.corpus.is_tagged(), "parts of speech"),
        ];
        let similarity = &cluster.similarity;
        Settings {
            documents: pair.sizes().source + pair.sizes().target,
            sentence_precision: mine.precision,
            document_precision: align.precision,
            window: align.window,
            excluded: mine.excluded.clone(),
            learns_words,
            is_dictionary_given: pair
                .inputs()
                .dictionaries
                .iter()
                .any(|used| used.decided_by != Evidence::Learning),
            encoder_words: pair.seeds.clone(),
            is_analysis_fixed: pair.options.adaptations.is_some()
                || Side::BOTH.iter().any(|&side| pair.options.hunspell[side].is_some()),
            not_kept: not_kept.iter().filter(|given| given.0).map(|given| given.1.to_owned()).collect(),
            topics_only: *topics_only,
            fields: compare.by.clone(),
            topics: TopicSettings {
                method: cluster.method,
                k: cluster.k,
                measure: similarity.measure,
                alpha: similarity.alpha,
                seed: similarity.seed,
                exact_limit: similarity.exact_limit,
            },
            terms: TermSettings {
                method: if terms.thesaurus.is_some() { TermMethod::default() } else { terms.method },
                words: terms.words.clone(),
                count: terms.count,
                candidates: terms.candidates,
                include_known: terms.include_known,
            },
        }
    }

    /// The run's options, as far as they are kept.
    pub fn run_options(&self) -> RunOptions {
        let mut options = RunOptions { topics_only: self.topics_only, ..RunOptions::default() };
        let RunOptions { compare, cluster, mine, align, terms, .. } = &mut options;
        let TopicSettings { method, k, measure, alpha, seed, exact_limit } = self.topics;
        (compare.measure, compare.by, compare.seed) = (measure, self.fields.clone(), seed);
        (cluster.method, cluster.k) = (method, k);
        let similarity = &mut cluster.similarity;
        (similarity.measure, similarity.alpha, similarity.seed, similarity.exact_limit) =
            (measure, alpha, seed, exact_limit);
        (mine.precision, mine.excluded) = (self.sentence_precision, self.excluded.clone());
        (align.precision, align.window) = (self.document_precision, self.window);
        let TermSettings { method, words, count, candidates, include_known } = self.terms.clone();
        (terms.method, terms.words, terms.count, terms.candidates) = (method, words, count, candidates);
        terms.include_known = include_known;
        options
    }
}
