//! The value of each feature for the candidates on a shortlist.

use bicorp_base::{Both, Side};
use bicorp_math::{Top, dot, ratio};

use super::composition::Part;
use super::context::query_hubness;
use super::parallel::Cooccurrences;
use super::spelling::{Written, common_prefix};
use super::vector::{Feature, Shortlist};
use super::{FeatureExtractor, FeatureIndex};
use crate::index::expressions::Expression;
use crate::ranker::parameters::{CONTEXT, SPELLING};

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

impl FeatureExtractor<'_> {
    /// The source words that a candidate translates with P(candidate | word), except the query's stem.
    fn other_sources(&self, query: &Expression, candidate: usize) -> impl Iterator<Item = (u32, f32)> {
        let lemmas = &self.index.problem.sides.source.lemmas;
        let own = (!query.is_phrase()).then(|| lemmas[query.lemmas[0]].term);
        self.lexicon.sources.row(candidate).iter().filter(move |&(lemma, _)| Some(lemmas[lemma].term) != own)
    }

    /// The cosine of a query's wide vector with that of the likeliest other frequent source of a candidate.
    fn synonym_cosine(&self, query: &Expression, vector: &[f32], candidate: usize) -> f32 {
        let frequent =
            |(lemma, probability)| Some((*self.index.frequent_ids.get(&lemma)? as usize, probability));
        let likeliest = Top::of(1, self.other_sources(query, candidate).filter_map(frequent));
        likeliest.first().map_or(0.0, |word| self.wide.frequent.row(word.index).dot(vector))
    }

    pub(super) fn set_wide_context(&self, query: &Expression, vector: &[f32], list: &mut Shortlist) {
        let FeatureIndex { problem, frequent_ids, frequent_candidates, .. } = self.index;
        let own_id = frequent_ids.get(&query.lemmas[0]).copied().filter(|_| !query.is_phrase());
        let rows = list.candidates.iter().filter_map(|&id| frequent_candidates.rows[id]);
        let cosines: Vec<f32> = rows.map(|row| self.wide.candidates.row(row).dot(vector)).collect();
        let (own_hubness, mut cosines) = (query_hubness(&cosines), cosines.into_iter());
        list.set_where(|id| {
            let (hubness, runner_up) = self.neighbours[frequent_candidates.rows[id]?].mean_and_max(own_id);
            let cosine = cosines.next()?;
            let synonym = self.synonym_cosine(query, vector, id);
            let csls = CONTEXT.cosine_scale * csls(cosine, hubness, own_hubness);
            Some([
                (Feature::Csls, csls),
                (Feature::WeightedCsls, csls * reliability(query) * reliability(&problem.candidates[id])),
                (Feature::Hubness, CONTEXT.cosine_scale * (hubness - own_hubness)),
                (Feature::Margin, CONTEXT.cosine_scale * (cosine - runner_up)),
                (Feature::Synonym, ratio(synonym, synonym + own_hubness)),
            ])
        });
    }

    pub(super) fn set_narrow_context(&self, vector: &[f32], profile: &[f32], list: &mut Shortlist) {
        list.set(|id| {
            let row = self.index.frequent_candidates.rows[id];
            let cosine = row.map_or(0.0, |row| self.narrow.candidates.row(row).dot(vector));
            [
                (Feature::NoContextVector, f32::from(row.is_none())),
                (Feature::NarrowCosine, CONTEXT.cosine_scale * cosine),
                (Feature::FunctionWordProfile, dot(profile, self.index.profiles.candidates.row(id))),
            ]
        });
    }

    pub(super) fn set_parallel(&self, cooccurrences: &Cooccurrences, list: &mut Shortlist) {
        list.set(|id| {
            let (dice, absence) = self.index.parallel.dice_and_absence(cooccurrences, id);
            [(Feature::ParallelDice, dice), (Feature::ParallelAbsence, absence)]
        });
    }

    pub(super) fn set_composition(
        &self,
        query: &Expression,
        decompositions: &[Vec<Part>],
        list: &mut Shortlist,
    ) {
        let FeatureIndex { problem, composition, multi_word, .. } = self.index;
        list.set(|id| {
            let lemmas = &problem.candidates[id].lemmas;
            let coverage = composition.best_coverage(decompositions, lemmas, &self.lexicon.parts);
            // A compound counts as two words against a candidate that translates its halves, and else as one.
            let is_compositional = query.is_phrase() || (coverage.min > 0.0 && lemmas.len() > 1);
            let extra = lemmas.len() as f32 - if is_compositional { coverage.parts as f32 } else { 1.0 };
            let is_shorter = lemmas.len() < coverage.parts;
            [
                (Feature::SourceCoverage, coverage.means.source),
                (Feature::TargetCoverage, coverage.means.target),
                (Feature::MinCoverage, coverage.min),
                (Feature::PartialTranslation, f32::from(is_shorter) * (coverage.means.target - coverage.min)),
                (Feature::WordOrder, coverage.order * multi_word.order),
                (Feature::ExtraWords, extra.max(0.0)),
                (Feature::MissingWords, (-extra).max(0.0)),
            ]
        });
    }

    pub(super) fn set_spelling(&self, query: &Expression, written: &Written, list: &mut Shortlist) {
        let FeatureIndex { problem, spellings, .. } = self.index;
        let listed = problem.listed(&query.lemmas).unwrap_or_default();
        list.set(|id| {
            let similarity = written.spelling.similarity(&spellings.spellings[id]).max(0.0);
            let words = Both::new(&written.letters[..], &spellings.letters[id][..]);
            let is_listed = listed.contains(&id);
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

    pub(super) fn set_frequency(&self, query: &Expression, list: &mut Shortlist) {
        let problem = self.index.problem;
        let Both { source, target } = &problem.sides;
        let expected_count =
            |(lemma, probability): (u32, f32)| probability * source.lemmas[lemma].count as f32;
        list.set(|id| {
            let count = problem.candidates[id].count() as f32;
            let frequency = target.relative_frequency(count + 1.0);
            let log_ratio = (source.relative_frequency(query.count() as f32 + 1.0) / frequency).ln();
            let by_words: f32 = self.other_sources(query, id).map(expected_count).sum();
            let by_bigrams = if query.is_phrase() { 0.0 } else { self.lexicon.bigram_counts[id] };
            let explained = source.relative_frequency(by_words + by_bigrams);
            [
                (Feature::Bias, 1.0),
                (Feature::LessFrequent, log_ratio.max(0.0)),
                (Feature::MoreFrequent, (-log_ratio).max(0.0)),
                (Feature::MoreFrequentSquared, (log_ratio.min(0.0) / 2.0).powi(2)),
                (Feature::LogFrequency, count.ln()),
                (Feature::ExplainedFrequency, explained / (explained + frequency)),
            ]
        });
    }

    pub(super) fn set_multi_word(&self, query: &Expression, list: &mut Shortlist) {
        let FeatureIndex { problem, multi_word, .. } = self.index;
        let term = |side: Side, expression: &Expression| {
            problem.sides[side].lemmas[expression.lemmas[0]].term.filter(|_| !expression.is_phrase())
        };
        let Some(from) = term(Side::Source, query) else { return };
        list.set_where(|id| {
            let to = term(Side::Target, &problem.candidates[id])?;
            Some([(Feature::MultiWordEntries, multi_word.alignments.row(from as usize).get(to))])
        });
    }

    pub(super) fn set_termhood(&self, query: &Expression, list: &mut Shortlist) {
        let FeatureIndex { problem, termhood_readers: readers, termhood, .. } = self.index;
        let own = readers.source.read(query);
        let foreign_ratio = |&lemma: &u32| readers.target.foreign_ratios[lemma as usize];
        list.set(|id| {
            let other = &termhood[id];
            let most_foreign = problem.candidates[id].lemmas.iter().map(foreign_ratio).fold(1.0, f32::max);
            let tags_differ = own.part_of_speech.zip(other.part_of_speech).is_some_and(|(a, b)| a != b);
            [
                (Feature::Loanword, most_foreign.ln()),
                (Feature::ForeignContext, other.foreign_context),
                (Feature::Capitalised, (other.capitalised - own.capitalised).max(0.0)),
                (Feature::TagMismatch, f32::from(tags_differ)),
                (Feature::FreeStanding, other.free_standing),
                (Feature::Nested, other.nested),
                (Feature::InnerArticle, other.inner_article),
            ]
        });
    }
}
