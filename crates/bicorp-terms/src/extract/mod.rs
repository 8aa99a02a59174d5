//! Monolingual term extraction: which words and phrases of a corpus are the terms of its field.
//!
//! This file scores them, and `termhood.rs` reads the features that the score uses.

mod parameters;
pub(crate) mod termhood;

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::PartOfSpeech;
use bicorp_math::{mean, median};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::termhood::{Termhood, TermhoodReader};
use crate::extract::parameters::EXTRACTION;
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::grammar::Role;
use crate::index::parameters::SAMPLES;
use crate::index::usage::Usage;

/// A term of one corpus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldTerm {
    /// The term, its variants and an example.
    #[serde(flatten)]
    pub usage: Usage,
    /// How much it is a term of the field; it only orders the terms of one corpus.
    pub specificity: f32,
}

/// The wanted terms of one corpus with their specificity, most specific first.
pub(crate) fn field_terms(
    sides: &Both<LemmaIndex>,
    side: Side,
    is_wanted: impl Fn(&Expression) -> bool,
) -> Vec<(Expression, f32)> {
    let index = &sides[side];
    let (mut found, phrases) = index.words_and_phrases(EXTRACTION.min_frequency);
    found.retain(|word| {
        word.count() >= EXTRACTION.min_frequency && index.roles[word.lemmas[0] as usize] == Role::Content
    });
    let scorer = Scorer::new(index, TermhoodReader::new(sides, side), &found);

    found.extend(phrases);
    found.retain(is_wanted);
    let scores: Vec<f32> = found.par_iter().map(|term| scorer.specificity(term)).collect();
    let mut terms: Vec<_> = found.into_iter().zip(scores).filter(|&(_, score)| score > 0.0).collect();
    terms.sort_by(|one, other| other.1.total_cmp(&one.1));
    terms
}

#[derive(Clone, Copy, Default)]
struct WordStatistics {
    termhood: Termhood,
    burstiness: f32,
}

/// Needs no reference corpus: a term is used often and on its own, as a noun, in several documents, and is
/// made of bursty words.
struct Scorer<'a> {
    index: &'a LemmaIndex<'a>,
    reader: TermhoodReader<'a>,
    /// By lemma.
    words: Vec<WordStatistics>,
    /// How often the median noun is capitalised. In German it always is.
    usual_capitals: f32,
}

impl<'a> Scorer<'a> {
    fn new(index: &'a LemmaIndex, reader: TermhoodReader<'a>, content_words: &[Expression]) -> Scorer<'a> {
        let mut words = vec![WordStatistics::default(); index.lemmas.all.len()];
        for (word, termhood) in content_words.iter().zip(reader.read_all(content_words)) {
            words[word.lemmas[0] as usize] = WordStatistics { termhood, burstiness: burstiness(index, word) };
        }
        let nouns =
            words.iter().filter(|word| word.termhood.after_determiner > EXTRACTION.noun_determiner_share);
        let usual_capitals = median(nouns.map(|word| word.termhood.capitalised));
        Scorer { index, reader, words, usual_capitals }
    }

    /// ln(1 + free-standing uses outside boilerplate) × the geometric mean of its words' burstiness × penalties.
    fn specificity(&self, term: &Expression) -> f32 {
        let termhood = self.reader.read(term);
        let is_noun = |tag| matches!(tag, PartOfSpeech::Noun | PartOfSpeech::ProperNoun);
        if !termhood.part_of_speech.is_none_or(is_noun) {
            return 0.0;
        }
        let uses = term.count() as f32 * termhood.free_standing * distinct_context_share(self.index, term);
        let logs = term.lemmas.iter().map(|&lemma| f64::from(self.words[lemma as usize].burstiness.ln()));
        uses.ln_1p() * mean(logs).exp() as f32 * self.penalties(term, &termhood).iter().product::<f32>()
    }

    /// Factors from 0 to 1, one for each sign that an expression is not a term.
    fn penalties(&self, term: &Expression, termhood: &Termhood) -> [f32; 8] {
        let index = self.index;
        let spellings = || term.lemmas.iter().map(|&lemma| &*index.lemmas[lemma].folded);
        let documents = unit_frequency(term, |position| index.document_around(position).start);
        let determiners = termhood.after_determiner / EXTRACTION.noun_determiner_share;
        let ends = [term.lemmas[0], term.lemmas[term.lemmas.len() - 1]];
        let [first, last] = ends.map(|lemma| self.words[lemma as usize].termhood.verb_position);
        let name = termhood.capitalised - self.usual_capitals + f32::from(spellings().any(is_identifier));
        let shortest = spellings().map(|word| word.len() as f32).fold(EXTRACTION.full_word_bytes, f32::min);
        let word_factor = if term.is_phrase() { 1.0 } else { EXTRACTION.single_word_factor };
        [
            documents / (documents + 1.0),
            1.0 - termhood.nested.powi(2),
            interpolate(EXTRACTION.no_determiner_factor, 1.0, determiners),
            (1.0 - termhood.verb_position).powi(2) * (1.0 - first.max(last)),
            interpolate(1.0, EXTRACTION.name_factor, name),
            interpolate(1.0, EXTRACTION.inner_article_factor, termhood.inner_article),
            1.0 - termhood.foreign_context,
            (shortest / EXTRACTION.full_word_bytes).powi(2) * word_factor,
        ]
    }
}

fn is_identifier(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit() || matches!(c, '.' | '_'))
}

/// Linear interpolation, with `share` clamped to [0, 1].
fn interpolate(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share.clamp(0.0, 1.0)
}

/// Residual idf over N passages, within bounds: ln(N (1 − e^(−frequency / N)) / passages with the word).
fn burstiness(index: &LemmaIndex, word: &Expression) -> f32 {
    let passages = index.len().div_ceil(EXTRACTION.passage_tokens) as f32;
    let expected = -passages * (-(word.count() as f32) / passages).exp_m1();
    let residual = (expected / unit_frequency(word, |position| position / EXTRACTION.passage_tokens)).ln();
    (residual.max(0.0) + EXTRACTION.min_burstiness).min(EXTRACTION.max_burstiness)
}

/// The number of documents or passages that hold an expression, given the one of each position.
fn unit_frequency(expression: &Expression, unit_at: impl Fn(usize) -> usize) -> f32 {
    let mut units: Vec<usize> =
        expression.occurrences.iter().map(|occurrence| unit_at(occurrence.positions().start)).collect();
    units.dedup();
    units.len() as f32
}

/// Distinct contexts over occurrences. It is low for boilerplate, such as a page's header.
fn distinct_context_share(index: &LemmaIndex, expression: &Expression) -> f32 {
    let radius = EXTRACTION.boilerplate_radius;
    let context = |span: Range<usize>| {
        &index.terms[span.start.saturating_sub(radius)..index.len().min(span.end + radius)]
    };
    let contexts = || expression.sample(SAMPLES.termhood).map(|occurrence| context(occurrence.positions()));
    contexts().collect::<HashSet<_>>().len() as f32 / contexts().count() as f32
}
