//! Translations of single words and bigrams: of the frequent words in the first round, and of a query's parts.

use bicorp_math::choice::probabilities;
use bicorp_math::{Scored, Top};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::features::Scratch;
use super::features::composition::{MAX_WORDS, Reading, expanded};
use super::lexicon::TranslationProbability;
use super::parameters::{FIRST_RETRIEVAL, INDUCTION};
use super::query::{Query, Word};
use super::{Ranker, confidences};
use crate::problem::Problem;

/// A likely translation of a frequent source word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InducedTranslation {
    pub source: String,
    pub target: String,
    pub confidence: f32,
    /// Whether the dictionary has the pair.
    pub listed: bool,
}

impl Ranker {
    /// The best translations of each frequent word, by word.
    pub(super) fn induce(&self, problem: &Problem) -> Vec<TranslationProbability> {
        let of_word = |word: &_, scratch: &mut Scratch| {
            self.best_translations(problem, &Query::new(problem, word), scratch)
        };
        self.map(problem, &self.index.frequent, of_word).concat()
    }

    /// What the first round found, by source word and with the best first.
    pub(crate) fn induced(&self, problem: &Problem) -> Vec<InducedTranslation> {
        let sides = &problem.sides;
        let of_word = |translations: &[TranslationProbability]| {
            let probabilities = translations.iter().map(|found| (found.candidate, found.probability));
            let likely = probabilities.filter(|found| found.1 >= INDUCTION.min_shown_probability);
            let source = translations[0].source;
            let shown = move |Scored { index, score }| {
                let target = &problem.candidates[index];
                InducedTranslation {
                    source: sides.source.lemmas[source].text.clone(),
                    target: match target.lemmas[..] {
                        [word] => sides.target.lemmas[word].text.clone(),
                        _ => sides.target.usage(target).text,
                    },
                    confidence: score,
                    listed: problem.listed(&[source]).is_some_and(|listed| listed.contains(&index)),
                }
            };
            Top::of(translations.len(), likely).into_iter().map(shown)
        };
        self.induced.par_chunk_by(|one, other| one.source == other.source).flat_map_iter(of_word).collect()
    }

    /// The best candidates by the sum of their probabilities with and without the dictionary.
    fn best_translations(
        &self,
        problem: &Problem,
        query: &Query,
        scratch: &mut Scratch,
    ) -> Vec<TranslationProbability> {
        let parts = self.translate_parts(problem, query, scratch);
        let list = self.extractor(problem).shortlist(query, &parts, query.listed, &FIRST_RETRIEVAL, scratch);
        let scores = self.scores(query, &list);
        let (with_dictionary, by_corpora) = (confidences(query, &list, &scores), probabilities(&scores));
        let sums = by_corpora.iter().zip(&with_dictionary).map(|(a, b)| a + b);
        let translation = |Scored { index, .. }| TranslationProbability {
            source: query.lemma().unwrap_or_default(),
            candidate: list.candidates[index],
            probability: with_dictionary[index],
            corpus_probability: by_corpora[index],
        };
        Top::of(INDUCTION.translations_per_word, sums.enumerate()).into_iter().map(translation).collect()
    }

    /// The query as it is written and with its abbreviations spelt out, each with the translations of its parts.
    /// The whole is never a part, so its own entry is not used.
    pub(super) fn translate_parts(
        &self,
        problem: &Problem,
        query: &Query,
        scratch: &mut Scratch,
    ) -> Vec<Reading> {
        let source = &problem.sides.source;
        let written = match &query.words[..] {
            [word] => self.read_compound(word),
            words => self.read_phrase(problem, words, true, scratch),
        };
        // A long form's parts are not read in turn, since it may hold its own abbreviation.
        let spelt_out = expanded(source, &query.expression.lemmas).map(|lemmas| {
            let words: Vec<Word> = lemmas.iter().map(|&lemma| Word::of_lemma(source, lemma)).collect();
            self.read_phrase(problem, &words, false, scratch)
        });
        [written].into_iter().chain(spelt_out).collect()
    }

    /// A word by its pieces, if they make up all of it.
    fn read_compound(&self, word: &Word) -> Reading {
        let mut reading = Reading::new(1);
        for piece in self.index.pieces.source.of_compound(word) {
            reading.add(piece.cells(0), self.lexicon.parts.row(piece.unit as usize).iter());
        }
        reading
    }

    /// Several words, each whole and by its pieces. If `is_thorough`, the rare words and the bigrams are ranked.
    fn read_phrase(
        &self,
        problem: &Problem,
        words: &[Word],
        is_thorough: bool,
        scratch: &mut Scratch,
    ) -> Reading {
        let mut reading = Reading::new(words.len());
        let read = &words[..words.len().min(MAX_WORDS)];
        let units = &self.index.pieces.target;
        for (at, word) in read.iter().enumerate() {
            for piece in self.index.pieces.source.of_word(word) {
                reading.add(piece.cells(at), self.lexicon.parts.row(piece.unit as usize).iter());
            }
            if is_thorough && word.lemma.is_none_or(|lemma| !self.index.frequent_ids.contains_key(&lemma)) {
                let found =
                    self.best_translations(problem, &Query::of_words(problem, &read[at..=at]), scratch);
                let strengths = found
                    .iter()
                    .map(|found| (units.of_candidate(problem, found.candidate), found.strength(problem)));
                reading.add(Reading::cells(at..at + 1), strengths);
            }
        }
        for (at, bigram) in read.windows(2).enumerate().filter(|_| is_thorough && words.len() > 2) {
            let bigram = Query::of_words(problem, bigram);
            let listed = bigram.listed.iter().map(|&candidate| (candidate, INDUCTION.listed_strength));
            let found = self.best_translations(problem, &bigram, scratch);
            let strengths = found.iter().map(|found| (found.candidate, found.probability)).chain(listed);
            let strengths =
                strengths.map(|(candidate, strength)| (units.of_candidate(problem, candidate), strength));
            reading.add(Reading::cells(at..at + 2), strengths);
        }
        reading
    }
}
