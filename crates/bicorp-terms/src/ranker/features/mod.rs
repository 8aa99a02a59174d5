//! Retrieves each query's shortlist of candidates, and computes their features.
//!
//! `vector.rs` names the features and `values.rs` gives their formulas. The other files each hold one source
//! of evidence. To add a feature, name it, set it in `values.rs` and give it a line in `../priors.rs`.
//!
//! Few candidates are ever on a shortlist, so what is known of one is computed when it is first needed.

mod alignment;
pub(super) mod composition;
pub(super) mod context;
mod context_vector;
mod function_words;
mod multi_word;
mod parallel;
mod pool;
mod spelling;
mod termhood;
mod values;
pub(super) mod vector;
mod windows;

use std::hint::black_box;
use std::sync::OnceLock;

use bicorp_base::Both;
use bicorp_math::{Accumulator, SparseRows};
use foldhash::HashMap;

use self::composition::{Composition, Reading};
use self::context::ContextSpace;
use self::context_vector::{Counts, Dense, zeros};
use self::function_words::{FunctionWordProfiles, Profile};
use self::multi_word::MultiWordEntries;
use self::parallel::ParallelSentences;
use self::spelling::{Spellings, Written};
use self::termhood::{Termhood, TermhoodReader};
use self::vector::Shortlist;
use super::lexicon::Lexicon;
use super::parameters::Retrieval;
use super::pieces::Pieces;
use super::query::Query;
use crate::index::expressions::Expression;
use crate::problem::Problem;

/// All that the features need and that does not depend on the induced lexicon.
pub(crate) struct FeatureIndex {
    /// The most frequent source words, and the number of each by its lemma.
    pub frequent: Vec<Expression>,
    pub frequent_ids: HashMap<u32, u32>,
    /// The problem's seed words.
    pub seeds: SparseRows,
    pub(super) pieces: Both<Pieces>,
    /// The dictionary's pairs of units of which a corpus lacks one.
    pub absent_pairs: Vec<Both<u32>>,
    multi_word: MultiWordEntries,
    spellings: Spellings,
    profiles: FunctionWordProfiles,
    composition: Composition,
    parallel: ParallelSentences,
    termhood_readers: Both<TermhoodReader>,
    /// By candidate.
    descriptions: Vec<OnceLock<Box<Description>>>,
}

/// What is known of a candidate whatever the query.
struct Description {
    written: Written,
    profile: Profile,
    termhood: Termhood,
}

impl FeatureIndex {
    pub fn new(problem: &Problem, frequent: &[Expression], seeds: SparseRows) -> FeatureIndex {
        let parts = || {
            let (pieces, absent_pairs) = Pieces::both(problem);
            (
                Composition::new(problem, &pieces.target),
                pieces,
                absent_pairs,
                MultiWordEntries::new(problem, &seeds),
            )
        };
        let rest = || {
            let readers = Both::in_parallel(|side| TermhoodReader::new(problem, side));
            (
                Spellings::new(problem),
                FunctionWordProfiles::new(problem, frequent),
                ParallelSentences::new(problem),
                readers,
            )
        };
        let (
            (composition, pieces, absent_pairs, multi_word),
            (spellings, profiles, parallel, termhood_readers),
        ) = rayon::join(parts, rest);
        FeatureIndex {
            frequent: frequent.to_vec(),
            frequent_ids: (0..).zip(frequent).map(|(id, word)| (word.lemmas[0], id)).collect(),
            descriptions: problem.candidates.iter().map(|_| OnceLock::new()).collect(),
            seeds,
            pieces,
            absent_pairs,
            multi_word,
            spellings,
            profiles,
            composition,
            parallel,
            termhood_readers,
        }
    }

    fn describe(&self, problem: &Problem, id: usize) -> &Description {
        let (target, candidate) = (&problem.sides.target, &problem.candidates[id]);
        self.descriptions[id].get_or_init(|| {
            Box::new(Description {
                written: Written::new(candidate.lemmas.iter().map(|&lemma| &*target.lemmas[lemma].folded)),
                profile: self.profiles.of_candidate(target, candidate),
                termhood: self.termhood_readers.target.read(target, candidate),
            })
        })
    }

    /// The share of a query's occurrences that lie inside one longer term.
    pub fn nesting(&self, problem: &Problem, query: &Query) -> f32 {
        self.termhood_readers.source.read(&problem.sides.source, &query.expression).nested
    }
}

/// The features under one lexicon.
pub(super) struct FeatureExtractor<'a> {
    pub problem: &'a Problem<'a>,
    pub index: &'a FeatureIndex,
    pub space: &'a ContextSpace,
    pub lexicon: &'a Lexicon,
}

/// One thread's scratch space.
pub(super) struct Scratch {
    /// All zeros between uses.
    dense: Box<Dense>,
    counts: Counts,
    /// By candidate.
    sums: [Accumulator; 2],
}

impl FeatureExtractor<'_> {
    pub fn scratch(&self) -> Scratch {
        Scratch {
            dense: zeros(),
            counts: Counts::new(),
            sums: std::array::from_fn(|_| Accumulator::new(self.problem.candidates.len())),
        }
    }

    /// The candidates that each source of evidence retrieves and the `required` ones, with their features.
    pub fn shortlist(
        &self,
        query: &Query,
        readings: &[Reading],
        required: &[usize],
        retrieval: &Retrieval,
        scratch: &mut Scratch,
    ) -> Shortlist {
        let FeatureExtractor { problem, space, .. } = *self;
        let FeatureIndex { spellings, composition, parallel, .. } = self.index;
        let searched;
        let search = match self.frequent_id(query) {
            Some(id) => &space.frequent[id as usize],
            None => {
                searched = space.search(problem, &query.expression, &mut scratch.counts);
                &searched
            }
        };
        let written = Written::new(query.words.iter().map(|word| &*word.folded));
        let cooccurrences = parallel.cooccurrences(&query.expression, &mut scratch.sums[0]);

        let mut candidates =
            composition.nearest(problem, readings, retrieval.by_composition, &mut scratch.sums);
        candidates.extend(space.pool.best(search, retrieval.by_context));
        let by_spelling =
            spellings.index.nearest(&written.spelling, retrieval.by_spelling, &mut scratch.sums[0]);
        let by_sentences = parallel.nearest(&cooccurrences, retrieval.by_parallel_sentences);
        candidates.extend(by_spelling.iter().chain(&by_sentences).map(|found| found.index));
        candidates.extend(required);

        let mut list = Shortlist::new(candidates);
        self.fetch(&list.candidates);
        self.set_wide_context(query, search, scratch, &mut list);
        self.set_narrow_context(query, scratch, &mut list);
        self.set_spelling(query, &written, &mut list);
        self.set_composition(query, readings, &mut list);
        self.set_parallel(&cooccurrences, &mut list);
        self.set_frequency(query, &mut list);
        self.set_multi_word(query, &mut list);
        self.set_termhood(query, &mut list);
        list
    }

    /// Brings what is known of some candidates into the processor's cache. These reads miss it, and in a loop of their
    /// own they wait together.
    fn fetch(&self, candidates: &[usize]) {
        let FeatureExtractor { problem, index, space, lexicon } = *self;
        for &id in candidates {
            let (lemma, sources) = (problem.candidates[id].lemmas[0], lexicon.sources.row(id).columns);
            black_box((
                problem.sides.target.lemmas[lemma].count,
                sources.first().copied(),
                space.pool.fetch(id),
            ));
            black_box(index.descriptions[id].get().map(|described| {
                let Description { written, profile, termhood } = &**described;
                (written.letters.first().copied(), termhood.nested, profile.iter().step_by(16).sum::<f32>())
            }));
        }
    }

    fn frequent_id(&self, query: &Query) -> Option<u32> {
        self.index.frequent_ids.get(&query.lemma()?).copied()
    }
}
