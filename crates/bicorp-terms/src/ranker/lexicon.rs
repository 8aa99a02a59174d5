//! The lexicon that a round starts from: the dictionary, and what the round before induced.

use bicorp_base::Both;
use bicorp_math::SparseRows;
use bicorp_text::Analysis;
use foldhash::HashMap;

use crate::problem::Problem;
use crate::ranker::parameters::INDUCTION;

/// P(candidate | source), for a source word or bigram.
pub(crate) struct TranslationProbability {
    /// One or two lemmas.
    pub source: Vec<u32>,
    pub candidate: usize,
    pub probability: f32,
    /// The same by the corpora alone, which show senses that the dictionary lacks.
    pub corpus_probability: f32,
}

impl TranslationProbability {
    /// An entry's translations are as probable as they are frequent.
    pub fn from_dictionary(problem: &Problem) -> Vec<TranslationProbability> {
        let count = |&candidate: &usize| problem.candidates[candidate].count() as f32;
        let mut translations = Vec::new();
        for key in problem.listed_keys().into_iter().filter(|key| key.len() <= 2) {
            let listed = problem.listed(key).unwrap_or_default();
            let total: f32 = listed.iter().map(count).sum();
            translations.extend(listed.iter().map(|id| TranslationProbability {
                source: key.to_vec(),
                candidate: *id,
                probability: count(id) / total,
                corpus_probability: 0.0,
            }));
        }
        translations
    }
}

/// How well target terms translate the parts of a source term, from 0 to 1.
pub(crate) struct PartTranslations {
    /// A row for each source term, and then one for each of the bigrams.
    pub strengths: SparseRows,
    /// The row of each two lemmas that one word translates, as `éolienne` does `wind turbine`.
    pub bigram_rows: HashMap<[u32; 2], u32>,
}

/// Translation probabilities, as the tables that the features read.
pub(crate) struct Lexicon {
    /// Source term × target term: the seed lexicon, which translates context vectors.
    pub seeds: SparseRows,
    pub parts: PartTranslations,
    /// Candidate × source lemma: P(candidate | lemma).
    pub sources: SparseRows,
    /// For each candidate, the expected number of occurrences of two-word entries that it translates.
    pub bigram_counts: Vec<f32>,
}

impl Lexicon {
    pub fn new(problem: &Problem, translations: &[TranslationProbability]) -> Lexicon {
        let Both { source, target } = &problem.sides;
        let mut seeds = identical_words(problem);
        for (from, row) in (0..).zip(problem.seeds().rows()) {
            seeds.extend(row.iter().map(|(to, weight)| (from, to, weight)));
        }
        let mut strengths: Vec<_> =
            seeds.iter().map(|&(from, to, _)| (from, to, INDUCTION.listed_strength)).collect();
        let (mut bigram_rows, mut sources) = (HashMap::default(), Vec::new());
        let mut bigram_counts = vec![0.0; problem.candidates.len()];
        for translation in translations {
            let TranslationProbability { source: ref lemmas, candidate, probability, corpus_probability } =
                *translation;
            let target_term = match problem.candidates[candidate].lemmas[..] {
                [word] => target.lemmas[word].term,
                _ => None,
            };
            if let [first, second] = lemmas[..] {
                let Some(to) = target_term else { continue };
                let listed = problem.listed(lemmas).unwrap_or_default();
                if !listed.is_empty() {
                    bigram_counts[candidate] += probability * source.find(lemmas).count() as f32;
                }
                let next_row = (source.term_count() + bigram_rows.len()) as u32;
                let row = *bigram_rows.entry([first, second]).or_insert(next_row);
                let floor = f32::from(listed.contains(&candidate)) * INDUCTION.listed_strength;
                strengths.push((row, to, probability.max(floor)));
                continue;
            }
            sources.push((candidate as u32, lemmas[0], probability));
            if let Some((from, to)) = source.lemmas[lemmas[0]].term.zip(target_term) {
                // The cube root, since a word's second translation serves a part nearly as well as its first.
                strengths.push((from, to, probability.max(corpus_probability).cbrt()));
                if probability > INDUCTION.min_seed_probability {
                    seeds.push((from, to, probability));
                }
            }
        }
        let strengths =
            SparseRows::from_cells(source.term_count() + bigram_rows.len(), target.term_count(), strengths);
        Lexicon {
            seeds: problem.term_table(seeds),
            parts: PartTranslations { strengths, bigram_rows },
            bigram_counts,
            sources: SparseRows::from_cells(problem.candidates.len(), source.lemmas.all.len(), sources),
        }
    }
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
