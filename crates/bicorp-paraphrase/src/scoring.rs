//! Scores for given sentence pairs.

use bicorp_base::{Error, Progress, Result, check_fraction};
use bicorp_index::{SentencePair, SentencePairs, WordNet};
use bicorp_math::mean;
use bicorp_text::{Analyzer, Language};
use rayon::prelude::*;

use crate::features::Features;
use crate::model::ParaphraseModel;
use crate::options::ParaphraseOptions;
use crate::overlap::unsupervised_score;
use crate::paraphrases::{Paraphrases, ScoredSentences};
use crate::wordnet::Senses;
use crate::words::TokenizedPairs;

impl ParaphraseOptions {
    /// The analyzer to use, after checking the options and that `model` can be used with them.
    pub(crate) fn analyzer(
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
        // Training takes nothing from its text, so nor may a corpus that the model is applied to.
        let analyzer = Analyzer::of_edition(model.language.clone(), model.analysis, model.edition);
        Ok(analyzer.with_adaptation(Default::default()))
    }
}

/// Scores each pair with `model`, or without one by the overlap of its sentences. Labels are only used to
/// report the accuracy.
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
    let tokenized = TokenizedPairs::new(given, &analyzer)?;
    let used = wordnet.filter(|_| model.is_some_and(|model| model.needs_wordnet));
    let senses = used.map(|wordnet| Senses::new(wordnet, &analyzer, tokenized.vocabulary()));
    let score_pair = |(index, pair): (usize, &SentencePair)| {
        let words = tokenized.pair(index);
        let score = match model {
            _ if words.iter().any(Vec::is_empty) => 0.0,
            Some(model) => model.probability(&Features::new(&words, &model.associations, senses.as_ref())),
            None => unsupervised_score(&words),
        };
        progress.advance(1);
        ScoredSentences { pair: pair.clone(), score, paraphrase: score >= options.threshold, documents: None }
    };
    let pairs: Vec<ScoredSentences> = given.pairs().par_iter().enumerate().map(score_pair).collect();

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
