//! Scores for given pairs, and for those that a corpus holds.

use bicorp_base::{Error, Progress, Result, check_fraction};
use bicorp_index::{Corpus, CorpusIndex, Sentence, SentencePair, SentencePairs, WordNet, skip_warnings};
use bicorp_math::mean;
use bicorp_text::{Analysis, Analyzer, Language};
use rayon::prelude::*;
use serde::Serialize;

use crate::candidates::Candidates;
use crate::features::Features;
use crate::model::{ParaphraseModel, Training};
use crate::overlap::unsupervised_score;
use crate::wording::WordedPairs;
use crate::wordnet::Senses;

/// How to learn and find paraphrases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParaphraseOptions {
    /// The language; when absent, the model's, or else detected.
    pub language: Option<Language>,
    /// How text becomes terms. A model keeps the analysis that it was trained with.
    pub analysis: Analysis,
    /// The score from which a pair counts as a paraphrase.
    pub threshold: f32,
    /// The seed of training.
    pub seed: u64,
}

impl Default for ParaphraseOptions {
    fn default() -> Self {
        ParaphraseOptions { language: None, analysis: Analysis::default(), threshold: 0.5, seed: 0 }
    }
}

/// Scored pairs of sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Paraphrases {
    /// The language in which they were analysed.
    pub language: Language,
    /// What the model learnt from; none if the score is the unsupervised one.
    pub training: Option<Training>,
    /// How a corpus was searched; none for given pairs.
    #[doc(hidden)]
    pub search: Option<ParaphraseSearch>,
    /// The pairs that were scored.
    pub scored: usize,
    /// Those that count as paraphrases.
    pub accepted: usize,
    /// The share of the pairs that came with a label for which the decision agrees with it.
    pub accuracy: Option<f64>,
    /// All given pairs in their order, or a corpus's paraphrases from the best down.
    #[serde(skip)]
    pub pairs: Vec<ScoredSentences>,
    /// What the user should know.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// The stages of a search for paraphrases.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ParaphraseSearch {
    /// The documents read.
    pub documents: usize,
    /// The clusters of them whose sentences were compared.
    pub clusters: usize,
}

/// A pair and the verdict on it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoredSentences {
    /// The sentences.
    #[serde(flatten)]
    pub pair: SentencePair,
    /// From 0 to 1: a model's probability of a paraphrase, or else the share of wording in common.
    pub score: f32,
    /// Whether the score reaches the threshold.
    pub paraphrase: bool,
    /// The ids of the documents that a mined pair comes from.
    pub documents: Option<[String; 2]>,
}

impl ParaphraseOptions {
    /// Checks the options, and that `model` can be used with them.
    fn analyzer(
        &self,
        model: Option<&ParaphraseModel>,
        wordnet: Option<&WordNet>,
        detect: impl FnOnce() -> Language,
    ) -> Result<Analyzer> {
        check_fraction("the threshold", self.threshold)?;
        let Some(model) = model else {
            return Ok(Analyzer::new(self.language.clone().unwrap_or_else(detect), self.analysis));
        };
        if let Some(other) = self.language.as_ref().filter(|given| given.code() != model.language.code()) {
            return Err(Error::option("the language", other, format!("the model's, {}", model.language)));
        }
        if model.needs_wordnet && wordnet.is_none() {
            return Err(Error::option("--wordnet", "missing", "given, as the model was trained with it"));
        }
        Ok(Analyzer::new(model.language.clone(), model.analysis))
    }
}

/// Scores each pair with `model`, or without one by the wording that its sentences share. Labels are only
/// used to tell the accuracy.
///
/// # Errors
/// If a text has over 300 words, the threshold is outside 0 to 1, or the model is of another language or
/// needs WordNet.
pub fn score_paraphrases(
    given: &SentencePairs,
    model: Option<&ParaphraseModel>,
    wordnet: Option<&WordNet>,
    options: &ParaphraseOptions,
    progress: &dyn Progress,
) -> Result<Paraphrases> {
    let analyzer = options.analyzer(model, wordnet, || given.detect_language())?;
    progress.begin("Scoring pairs", given.pairs().len());
    let worded = WordedPairs::new(given, &analyzer)?;
    let used = wordnet.filter(|_| model.is_some_and(|model| model.needs_wordnet));
    let senses = used.map(|wordnet| Senses::new(wordnet, &analyzer, worded.vocabulary()));
    let judge = |(index, pair): (usize, &SentencePair)| {
        let words = worded.pair(index);
        let score = match model {
            _ if words.iter().any(Vec::is_empty) => 0.0,
            Some(model) => model.probability(&Features::new(&words, &model.associations, senses.as_ref())),
            None => unsupervised_score(&words),
        };
        progress.advance(1);
        ScoredSentences { pair: pair.clone(), score, paraphrase: score >= options.threshold, documents: None }
    };
    let pairs: Vec<ScoredSentences> = given.pairs().par_iter().enumerate().map(judge).collect();

    let agreements =
        || pairs.iter().filter_map(|scored| Some(f64::from(scored.pair.label? == scored.paraphrase)));
    let mut warnings = given.warnings();
    if wordnet.is_some() && used.is_none() {
        warnings.push("WordNet is not used, as only a model that was trained with it can".into());
    }
    Ok(Paraphrases {
        language: analyzer.language().clone(),
        training: model.map(ParaphraseModel::training),
        search: None,
        scored: pairs.len(),
        accepted: pairs.iter().filter(|pair| pair.paraphrase).count(),
        accuracy: agreements().next().map(|_| mean(agreements())),
        pairs,
        warnings,
    })
}

/// Clusters a corpus's documents by story, and scores the like sentences of each cluster.
///
/// # Errors
/// If the corpus has no words, and those of [`score_paraphrases`] for options and models.
pub fn mine_paraphrases(
    corpus: Corpus,
    model: Option<&ParaphraseModel>,
    wordnet: Option<&WordNet>,
    options: &ParaphraseOptions,
    progress: &dyn Progress,
) -> Result<Paraphrases> {
    let analyzer = options.analyzer(model, wordnet, || corpus.detect_language())?;
    let options = ParaphraseOptions { language: Some(analyzer.language().clone()), ..options.clone() };
    progress.begin("Clustering documents", 0);
    let collection = CorpusIndex::new(corpus, analyzer)?;
    let candidates = Candidates::new(&collection);
    let texts = |(row, sentences): (usize, &[Sentence; 2])| {
        SentencePair::new(row, sentences.each_ref().map(|sentence| collection.sentence_text(sentence)), None)
    };
    let pairs =
        SentencePairs::new(collection.corpus.name(), (1..).zip(&candidates.pairs).map(texts).collect());

    let mut found = score_paraphrases(&pairs, model, wordnet, &options, progress)?;
    found.pairs.retain(|scored| scored.paraphrase);
    found.pairs.sort_by(|a, b| b.score.total_cmp(&a.score));
    for (rank, scored) in (1..).zip(&mut found.pairs) {
        let sentences = &candidates.pairs[std::mem::replace(&mut scored.pair.row, rank) - 1];
        scored.documents =
            Some(sentences.each_ref().map(|at| collection.documents()[at.document].id.clone()));
    }
    found.search = Some(ParaphraseSearch { documents: collection.len(), clusters: candidates.clusters });
    found.warnings.extend(skip_warnings(collection.corpus.name(), collection.corpus.skipped()));
    Ok(found)
}
