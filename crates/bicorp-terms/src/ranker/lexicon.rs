//! What is known of words' translations: the dictionary, and what the first round induced.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use bicorp_text::Analysis;

use super::features::FeatureIndex;
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::INDUCTION;

/// P(candidate | source word).
#[derive(Clone, Copy)]
pub(crate) struct TranslationProbability {
    pub source: u32,
    pub candidate: usize,
    pub probability: f32,
    /// The same by the corpora alone, which show senses that the dictionary lacks.
    pub corpus_probability: f32,
}

impl TranslationProbability {
    /// How well it translates a part of a term. It is a cube root, since a word's second translation serves there
    /// nearly as well as its first. An unlikely phrase does not: it is mostly the translation and one more word.
    pub fn strength(&self, problem: &Problem) -> f32 {
        let probability = self.probability.max(self.corpus_probability);
        if problem.candidates[self.candidate].is_phrase() { probability } else { probability.cbrt() }
    }
}

/// The tables that the features read.
pub(crate) struct Lexicon {
    /// Source term × target term: the seed lexicon, which translates context vectors.
    pub seeds: SparseRows,
    /// Source unit × target unit: how well one translates the other as a part of a term, from 0 to 1.
    pub parts: SparseRows,
    /// Candidate × source lemma: P(candidate | lemma).
    pub sources: SparseRows,
    /// For each candidate, the expected number of occurrences of two-word entries that it translates.
    pub bigram_counts: Vec<f32>,
}

impl Lexicon {
    /// Words that are not among the `induced` have the dictionary's translations. `bigrams` are the two-word entries.
    pub fn new(
        problem: &Problem,
        index: &FeatureIndex,
        induced: &[TranslationProbability],
        bigrams: &[Expression],
    ) -> Lexicon {
        let (source, units) = (&problem.sides.source, &index.pieces);
        let mut seeds = identical_words(problem);
        for (from, row) in (0..).zip(index.seeds.rows()) {
            seeds.extend(row.iter().map(|(to, weight)| (from, to, weight)));
        }
        let pairs =
            seeds.iter().map(|&(from, to, _)| Both::new(from, to)).chain(index.absent_pairs.iter().copied());
        let mut parts: Vec<_> =
            pairs.map(|pair| (pair.source, pair.target, INDUCTION.listed_strength)).collect();

        let mut sources = Vec::new();
        for (lemma, word) in (0..).zip(&source.lemmas.all) {
            let is_induced = !induced.is_empty() && index.frequent_ids.contains_key(&lemma);
            for (candidate, probability) in by_frequency(problem, &[lemma]) {
                sources.extend((!is_induced).then_some((candidate as u32, lemma, probability)));
                let strength =
                    if is_induced { 0.0 } else { probability.cbrt() }.max(INDUCTION.listed_strength);
                let to = units.target.of_candidate(problem, candidate);
                parts.extend(word.term.map(|from| (from, to, strength)));
            }
        }
        for found in induced {
            sources.push((found.candidate as u32, found.source, found.probability));
            let Some(from) = source.lemmas[found.source].term else { continue };
            let to = units.target.of_candidate(problem, found.candidate);
            parts.push((from, to, found.strength(problem)));
            if found.probability > INDUCTION.min_seed_probability && (to as usize) < index.seeds.width() {
                seeds.push((from, to, found.probability));
            }
        }

        let mut bigram_counts = vec![0.0; problem.candidates.len()];
        for bigram in bigrams {
            for (candidate, probability) in by_frequency(problem, &bigram.lemmas) {
                bigram_counts[candidate] += probability * bigram.count() as f32;
            }
        }
        let width = units.target.count() + problem.candidates.len();
        let (seeds, (parts, sources)) = rayon::join(
            || problem.term_table(seeds),
            || {
                rayon::join(
                    || SparseRows::from_cells(units.source.count(), width, parts),
                    || SparseRows::from_cells(problem.candidates.len(), source.lemmas.all.len(), sources),
                )
            },
        );
        Lexicon { seeds, parts, sources, bigram_counts }
    }
}

/// An entry's translations, each as probable as it is frequent.
fn by_frequency<'a>(problem: &'a Problem, key: &[u32]) -> impl Iterator<Item = (usize, f32)> + use<'a> {
    let listed = problem.listed(key).unwrap_or_default();
    let count = |&candidate: &usize| problem.candidates[candidate].count() as f32;
    let total: f32 = listed.iter().map(count).sum();
    listed.iter().map(move |candidate| (*candidate, count(candidate) / total))
}

/// Names, numbers and loanwords, which translate themselves.
fn identical_words(problem: &Problem) -> Vec<(u32, u32, f32)> {
    let Both { source, target } = &problem.sides;
    if source.corpus_index.analyzer.analysis() == Analysis::Verbatim {
        return Vec::new();
    }
    let cells = source.lemmas.all.iter().filter_map(|word| {
        let other = &target.lemmas[target.lemmas.find(&word.folded)?];
        (!word.is_stop && !other.is_stop).then_some((word.term?, other.term?, 1.0))
    });
    cells.collect()
}
