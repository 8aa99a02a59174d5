//! Retrieves each query's shortlist of candidates, and computes their features.
//!
//! `vector.rs` names the features and `values.rs` gives their formulas. The other files each hold one source
//! of evidence. To add a feature, name it, set it in `values.rs` and give it a line in `../priors.rs`.

mod composition;
mod context;
mod function_words;
mod multi_word;
mod parallel;
mod spelling;
mod values;
pub(super) mod vector;

use bicorp_base::{Both, Side};
use bicorp_math::{Accumulator, Row, load_balanced};
use foldhash::HashMap;
use rayon::prelude::*;

use self::composition::Composition;
use self::context::{ContextVectors, FrequentCandidates, NARROW, Neighbours, SharedSpace, WIDE};
use self::function_words::FunctionWordProfiles;
use self::multi_word::MultiWordEntries;
use self::parallel::ParallelSentences;
use self::spelling::{Spellings, Written};
use self::vector::Shortlist;
use super::lexicon::{Lexicon, TranslationProbability};
use crate::contexts::transfer::{Projection, Transfer};
use crate::extract::termhood::{Termhood, TermhoodReader};
use crate::index::expressions::Expression;
use crate::problem::Problem;
use crate::ranker::parameters::RETRIEVAL;

/// All that the features need and that does not depend on the induced lexicon, so both rounds share it.
pub(super) struct FeatureIndex<'a> {
    pub problem: &'a Problem<'a>,
    /// The number of each frequent source word, by its lemma.
    frequent_ids: HashMap<u32, u32>,
    frequent_candidates: FrequentCandidates,
    /// The wide vectors and the narrow ones.
    contexts: [ContextVectors; 2],
    multi_word: MultiWordEntries,
    spellings: Spellings,
    profiles: FunctionWordProfiles,
    composition: Composition,
    parallel: ParallelSentences,
    pub termhood_readers: Both<TermhoodReader<'a>>,
    /// By candidate.
    termhood: Vec<Termhood>,
}

impl<'a> FeatureIndex<'a> {
    /// `frequent` are the most frequent source words.
    pub fn new(problem: &'a Problem, frequent: &[Expression]) -> FeatureIndex<'a> {
        let frequent_candidates = FrequentCandidates::new(problem);
        let termhood_readers = Both::from_fn(|side| TermhoodReader::new(&problem.sides, side));
        FeatureIndex {
            frequent_ids: (0..).zip(frequent).map(|(id, word)| (word.lemmas[0], id)).collect(),
            multi_word: MultiWordEntries::new(problem),
            spellings: Spellings::new(problem),
            profiles: FunctionWordProfiles::new(problem, frequent),
            composition: Composition::new(problem),
            parallel: ParallelSentences::new(problem),
            contexts: [WIDE, NARROW]
                .map(|model| ContextVectors::new(model, problem, frequent, &frequent_candidates)),
            frequent_candidates,
            termhood: termhood_readers[Side::Target].read_all(&problem.candidates),
            termhood_readers,
            problem,
        }
    }
}

/// The features under one round's lexicon.
pub(super) struct FeatureExtractor<'a> {
    pub index: &'a FeatureIndex<'a>,
    lexicon: Lexicon,
    projection: Projection,
    wide: SharedSpace,
    narrow: SharedSpace,
    /// By frequent candidate.
    neighbours: Vec<Neighbours>,
}

/// One thread's scratch space.
struct Scratch {
    dense: Vec<f32>,
    spelling: Accumulator,
    parts: [Accumulator; 2],
}

impl Scratch {
    /// Lends a sparse vector as a dense one.
    fn with_dense(&mut self, vector: Row, read: impl FnOnce(&[f32])) {
        vector.iter().for_each(|(column, value)| self.dense[column as usize] = value);
        read(&self.dense);
        vector.columns.iter().for_each(|&column| self.dense[column as usize] = 0.0);
    }
}

impl<'a> FeatureExtractor<'a> {
    pub fn new(index: &'a FeatureIndex, translations: &[TranslationProbability]) -> FeatureExtractor<'a> {
        let lexicon = Lexicon::new(index.problem, translations);
        let projection = Projection::new(&lexicon.seeds, Transfer::Balanced, &index.problem.sides);
        let [wide, narrow] = index.contexts.each_ref().map(|vectors| vectors.project(&projection));
        FeatureExtractor { neighbours: wide.neighbours(), index, lexicon, projection, wide, narrow }
    }

    /// `required` gives the candidates that must be on a query's list.
    pub fn shortlists<'b>(
        &self,
        queries: &[Expression],
        required: impl Fn(&Expression) -> &'b [usize] + Sync,
    ) -> Vec<Shortlist> {
        let FeatureIndex { problem, spellings, composition, profiles, parallel, frequent_candidates, .. } =
            self.index;
        let translations = &self.lexicon.parts;
        let vectors = |space: &SharedSpace| space.query_vectors(problem, &self.projection, queries);
        let (wide, narrow) = rayon::join(|| vectors(&self.wide), || vectors(&self.narrow));
        let by_context = self.wide.nearest(&wide, &self.neighbours, RETRIEVAL.by_context);
        let profiles = profiles.predict(problem, queries);
        let scratch = || Scratch {
            dense: vec![0.0; wide.width()],
            spelling: spellings.index.accumulator(),
            parts: std::array::from_fn(|_| Accumulator::new(problem.candidates.len())),
        };
        let shortlist = |scratch: &mut Scratch, (at, query): (usize, &Expression)| {
            let written = Written::new(&problem.sides.source, &query.lemmas);
            let decompositions = composition.decompositions(&query.lemmas, translations);
            let cooccurrences = parallel.cooccurrences(problem, query, &mut scratch.parts[0]);

            let mut found =
                spellings.index.nearest(&written.spelling, RETRIEVAL.by_spelling, &mut scratch.spelling);
            for parts in &decompositions {
                let count = RETRIEVAL.by_composition;
                found.extend(composition.nearest(problem, parts, translations, count, &mut scratch.parts));
            }
            found.extend(parallel.nearest(&cooccurrences, RETRIEVAL.by_parallel_sentences));
            let mut candidates: Vec<usize> = found.iter().map(|found| found.index).collect();
            candidates.extend(by_context[at].iter().map(|found| frequent_candidates.ids[found.index]));
            candidates.extend(required(query));

            let mut list = Shortlist::new(candidates);
            scratch.with_dense(wide.row(at), |vector| self.set_wide_context(query, vector, &mut list));
            scratch.with_dense(narrow.row(at), |vector| {
                self.set_narrow_context(vector, profiles.row(at), &mut list)
            });
            self.set_composition(query, &decompositions, &mut list);
            self.set_spelling(query, &written, &mut list);
            self.set_parallel(&cooccurrences, &mut list);
            self.set_frequency(query, &mut list);
            self.set_multi_word(query, &mut list);
            self.set_termhood(query, &mut list);
            list
        };
        load_balanced(queries.par_iter().enumerate()).map_init(scratch, shortlist).collect()
    }
}
