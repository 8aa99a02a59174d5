//! The value of each feature for the candidates on a shortlist.

use bicorp_base::{Both, Side};
use bicorp_math::{Top, dot, ratio};

use super::alignment::Coverage;
use super::composition::Reading;
use super::context::{NARROW, WIDE};
use super::context_vector::Dense;
use super::parallel::Cooccurrences;
use super::pool::Search;
use super::spelling::{Written, common_prefix};
use super::vector::{Feature, Features, Shortlist};
use super::{FeatureExtractor, Scratch};
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::ranker::parameters::{CONTEXT, FREQUENCY, SPELLING};
use crate::ranker::query::Query;

/// Cross-domain similarity local scaling.
fn csls(cosine: f32, candidate_hubness: f32, query_hubness: f32) -> f32 {
    2.0 * cosine - candidate_hubness - query_hubness
}

/// How far an expression's context vector can be trusted, from 0 to 1.
fn reliability(expression: &Expression) -> f32 {
    expression.count() as f32 / (expression.count() as f32 + CONTEXT.half_reliable_frequency)
}

/// 0 up to the similarity that unrelated words reach, and 1 at a similarity of 1.
fn above_chance(similarity: f32) -> f32 {
    (similarity - SPELLING.chance_similarity).max(0.0) / (1.0 - SPELLING.chance_similarity)
}

/// The mean of a query's highest cosines.
fn query_hubness(cosines: &[f32]) -> f32 {
    let nearest = Top::of(CONTEXT.query_neighbours, cosines.iter().copied().enumerate());
    nearest.iter().map(|near| near.score).sum::<f32>() / CONTEXT.query_neighbours as f32
}

/// An expression's words after the first. One that follows a hyphen counts half.
fn further_words(index: &LemmaIndex, expression: &Expression) -> f32 {
    let positions = expression.sample(1).flat_map(|occurrence| occurrence.positions().skip(1));
    let hyphens = positions.filter(|&at| index.follows_hyphen[at]).count();
    (expression.lemmas.len() as f32 - 1.0 - hyphens as f32 / 2.0).max(0.0)
}

impl FeatureExtractor<'_> {
    /// The source words that a candidate translates with P(candidate | word), except the query's stem.
    fn other_sources(&self, query: &Query, candidate: usize) -> impl Iterator<Item = (u32, f32)> {
        let lemmas = &self.problem.sides.source.lemmas;
        let own = query.lemma().map(|lemma| lemmas[lemma].term);
        self.lexicon.sources.row(candidate).iter().filter(move |&(lemma, _)| Some(lemmas[lemma].term) != own)
    }

    /// The cosine of a query's wide vector with that of the likeliest other frequent source of a candidate.
    fn synonym_cosine(&self, query: &Query, vector: &Dense, candidate: usize) -> f32 {
        let frequent =
            |(lemma, probability)| Some((*self.index.frequent_ids.get(&lemma)? as usize, probability));
        let likeliest = Top::of(1, self.other_sources(query, candidate).filter_map(frequent));
        likeliest.first().map_or(0.0, |word| self.space.frequent[word.index].vector.dot(vector))
    }

    fn has_vector(&self, candidate: usize) -> bool {
        self.problem.candidates[candidate].count() >= CONTEXT.min_frequency
    }

    pub(super) fn set_wide_context(
        &self,
        query: &Query,
        search: &Search,
        scratch: &mut Scratch,
        list: &mut Shortlist,
    ) {
        let (problem, own_id) = (self.problem, self.frequent_id(query));
        let own_reliability = reliability(&query.expression);
        search.vector.with_dense(&mut scratch.dense, |vector| {
            let ids = list.candidates.iter().filter(|&&id| self.has_vector(id));
            let cosines: Vec<f32> = ids
                .map(|&id| self.space.candidate(problem, id, WIDE, &mut scratch.counts).dot(vector))
                .collect();
            let (own_hubness, mut cosines) = (query_hubness(&cosines), cosines.into_iter());
            list.set_where(|id| {
                self.has_vector(id).then(|| {
                    let cosine = cosines.next().unwrap_or_default();
                    let (hubness, runner_up) = self.space.pool.hubness_and_max(id, own_id);
                    let synonym = self.synonym_cosine(query, vector, id);
                    let csls = CONTEXT.cosine_scale * csls(cosine, hubness, own_hubness);
                    [
                        (Feature::Csls, csls),
                        (
                            Feature::WeightedCsls,
                            csls * own_reliability * reliability(&problem.candidates[id]),
                        ),
                        (Feature::Hubness, CONTEXT.cosine_scale * (hubness - own_hubness)),
                        (Feature::Margin, CONTEXT.cosine_scale * (cosine - runner_up)),
                        (Feature::Synonym, ratio(synonym, synonym + own_hubness)),
                    ]
                })
            });
        });
    }

    pub(super) fn set_narrow_context(&self, query: &Query, scratch: &mut Scratch, list: &mut Shortlist) {
        let FeatureExtractor { problem, index, space, .. } = *self;
        let profile = index.profiles.predict(&problem.sides.source, &query.expression);
        let own = space.source(problem, &query.expression, NARROW, &mut scratch.counts);
        own.with_dense(&mut scratch.dense, |own| {
            list.set(|id| {
                let vector =
                    self.has_vector(id).then(|| space.candidate(problem, id, NARROW, &mut scratch.counts));
                let cosine = vector.map_or(0.0, |vector| vector.dot(own));
                [
                    (Feature::NoContextVector, f32::from(vector.is_none())),
                    (Feature::NarrowCosine, CONTEXT.cosine_scale * cosine),
                    (Feature::FunctionWordProfile, dot(&profile, &index.describe(problem, id).profile)),
                ]
            });
        });
    }

    pub(super) fn set_parallel(&self, cooccurrences: &Cooccurrences, list: &mut Shortlist) {
        list.set(|id| {
            let (dice, absence) = self.index.parallel.dice_and_absence(cooccurrences, id);
            [(Feature::ParallelDice, dice), (Feature::ParallelAbsence, absence)]
        });
    }

    /// It reads the features from spelling.
    pub(super) fn set_composition(&self, query: &Query, readings: &[Reading], list: &mut Shortlist) {
        let FeatureExtractor { problem, index, .. } = *self;
        // Cognates such as `volt|age` have the same pieces, and their likeness must not count twice.
        let coverage = |(&id, features): (&usize, &Features)| {
            let are_words = !query.is_phrase() && readings.len() == 1 && !problem.candidates[id].is_phrase();
            let is_cognate = are_words && features[Feature::Cognate as usize] > SPELLING.sure_cognate;
            index.composition.coverage(problem, if is_cognate { &[] } else { readings }, id)
        };
        let coverages: Vec<Coverage> = list.candidates.iter().zip(&list.features).map(coverage).collect();
        let wholeness =
            |coverage: &Coverage| coverage.completeness(Side::Source) * coverage.completeness(Side::Target);
        let count = |id: usize| problem.candidates[id].count() as f32;
        let wholes =
            list.candidates.iter().zip(&coverages).map(|(&id, coverage)| wholeness(coverage) * count(id));
        let commonest_whole = wholes.fold(1.0, f32::max);

        let mut coverages = coverages.iter();
        list.set_where(|id| {
            let coverage = coverages.next()?;
            let Both { source: untranslated, target: unexplained } = coverage.left_over;
            let is_abbreviated = index.composition.is_abbreviated[id];
            // A single word may be an abbreviation that its corpus does not define.
            let is_mismatch = match (readings.len() > 1, is_abbreviated) {
                (true, false) => problem.candidates[id].is_phrase(),
                (false, true) => query.is_phrase(),
                _ => false,
            };
            // A word that merely looks like a compound is translated by one word, not by a part of one.
            let is_compositional = query.is_phrase() || coverage.min() > 0.0;
            let extra = match is_compositional {
                true => unexplained - untranslated,
                false => further_words(&problem.sides.target, &problem.candidates[id]),
            };
            let first = problem.candidates[id]
                .lemmas
                .get(coverage.first_translation)
                .filter(|_| coverage.order != 0.0);
            let usual_order = first
                .map_or(0.0, |&lemma| index.multi_word.order(&problem.sides.target.lemmas[lemma].folded));
            Some([
                (Feature::SourceCoverage, coverage.means.source),
                (Feature::TargetCoverage, coverage.means.target),
                (Feature::MinCoverage, coverage.min()),
                (Feature::Whole, wholeness(coverage)),
                (Feature::PartialTranslation, coverage.completeness(Side::Target) * untranslated.min(1.0)),
                (Feature::Overfull, coverage.completeness(Side::Source) * unexplained.min(1.0)),
                (Feature::RarerWhole, wholeness(coverage) * (commonest_whole / count(id)).ln().max(0.0)),
                (Feature::WordOrder, coverage.order * usual_order),
                (Feature::CompoundOrder, coverage.compound_order),
                (Feature::ExtraWords, extra.max(0.0)),
                (Feature::MissingWords, (-extra).max(0.0)),
                (Feature::AbbreviationMismatch, f32::from(is_mismatch)),
            ])
        });
    }

    pub(super) fn set_spelling(&self, query: &Query, written: &Written, list: &mut Shortlist) {
        let (problem, spellings) = (self.problem, &self.index.spellings);
        list.set(|id| {
            let other = &self.index.describe(problem, id).written;
            let similarity = written.spelling.similarity(&other.spelling).max(0.0);
            let words = Both::new(&written.letters[..], &other.letters[..]);
            let is_listed = query.listed.contains(&id);
            let are_words = f32::from(!query.is_phrase() && !problem.candidates[id].is_phrase());
            let prefix = common_prefix(words) as f32;
            [
                (Feature::SpellingSimilarity, similarity),
                (Feature::Cognate, above_chance(similarity)),
                (Feature::CommonPrefix, (prefix - SPELLING.chance_prefix).max(0.0).sqrt()),
                (Feature::RegularSuffixChange, are_words * spellings.suffixes.regularity(words, is_listed)),
                (Feature::SuffixPmi, are_words * spellings.suffixes.pmi(words, is_listed)),
            ]
        });
    }

    pub(super) fn set_frequency(&self, query: &Query, list: &mut Shortlist) {
        let problem = self.problem;
        let Both { source, target } = &problem.sides;
        let expected_count =
            |(lemma, probability): (u32, f32)| probability * source.lemmas[lemma].count as f32;
        list.set(|id| {
            let count = problem.candidates[id].count() as f32;
            let frequency = target.relative_frequency(count + 1.0);
            let log_ratio =
                (source.relative_frequency(query.expression.count() as f32 + 1.0) / frequency).ln();
            let by_words: f32 = self.other_sources(query, id).map(expected_count).sum();
            let by_bigrams = if query.is_phrase() { 0.0 } else { self.lexicon.bigram_counts[id] };
            let explained = source.relative_frequency(by_words + by_bigrams);
            [
                (Feature::Bias, 1.0),
                (Feature::LessFrequent, log_ratio.max(0.0)),
                (Feature::MoreFrequent, (-log_ratio).max(0.0)),
                (Feature::MoreFrequentSquared, (log_ratio.min(0.0) / 2.0).powi(2)),
                (Feature::Scarce, (log_ratio - FREQUENCY.usual_log_ratio).max(0.0)),
                (Feature::LogFrequency, count.ln()),
                (Feature::ExplainedFrequency, explained / (explained + frequency)),
            ]
        });
    }

    pub(super) fn set_multi_word(&self, query: &Query, list: &mut Shortlist) {
        let (problem, multi_word) = (self.problem, &self.index.multi_word);
        let Some(from) = query.lemma().and_then(|lemma| problem.sides.source.lemmas[lemma].term) else {
            return;
        };
        list.set_where(|id| {
            let to = problem.sides.target.lemmas[problem.words().get(id)?.lemmas[0]].term?;
            Some([(Feature::MultiWordEntries, multi_word.alignments.row(from as usize).get(to))])
        });
    }

    pub(super) fn set_termhood(&self, query: &Query, list: &mut Shortlist) {
        let (problem, readers) = (self.problem, &self.index.termhood_readers);
        let own = readers.source.read(&problem.sides.source, &query.expression);
        let is_stop = |side: Side, lemmas: &[u32]| match *lemmas {
            [word] => problem.sides[side].roles[word as usize].is_stop(),
            _ => false,
        };
        let own_is_stop = is_stop(Side::Source, &query.expression.lemmas);
        let foreign_ratio = |&lemma: &u32| readers.target.foreign_ratios[lemma as usize];
        list.set(|id| {
            let other = &self.index.describe(problem, id).termhood;
            let most_foreign = problem.candidates[id].lemmas.iter().map(foreign_ratio).fold(1.0, f32::max);
            let words = problem.candidates[id]
                .lemmas
                .iter()
                .map(|&lemma| &*problem.sides.target.lemmas[lemma].folded);
            let excess = (most_foreign.ln() - 1.0).max(0.0);
            let is_quoted = excess > 0.0 && words.eq(query.words.iter().map(|word| &*word.folded));
            let tags_differ = own.part_of_speech.zip(other.part_of_speech).is_some_and(|(a, b)| a != b);
            [
                (Feature::Loanword, most_foreign.ln()),
                (Feature::Untranslated, f32::from(is_quoted) * excess),
                (Feature::ForeignContext, other.foreign_context),
                (Feature::Capitalised, (other.capitalised - own.capitalised).max(0.0)),
                (Feature::TagMismatch, f32::from(tags_differ)),
                (
                    Feature::StopWordMismatch,
                    f32::from(own_is_stop != is_stop(Side::Target, &problem.candidates[id].lemmas)),
                ),
                (Feature::FreeStanding, other.free_standing),
                (Feature::Nested, other.nested),
                (Feature::InnerArticle, other.inner_article),
                (Feature::UnusualLink, other.unusual_link),
            ]
        });
    }
}
