//! Specificity: how much an expression is a term of its corpus's field.

use bicorp_index::PartOfSpeech;
use foldhash::HashMap;

use super::parameters::{PHRASE_WEIGHTS, SCORE, WORD_WEIGHTS};
use super::uses::Uses;
use super::words::{Word, Words};
use crate::index::LemmaIndex;
use crate::index::expressions::Expression;
use crate::index::roles::Role;

/// The terms of the sum that scores an expression, or their weights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Features {
    pub constant: f32,
    /// ln of its uses beyond those that general language or one longer phrase accounts for.
    pub frequency: f32,
    /// The means over its words.
    pub generality: f32,
    pub burstiness: f32,
    /// ln of the share of its uses that begin and end where it does.
    pub bounded: f32,
    /// Of its first or last word, whichever is more so.
    pub verbal: f32,
    /// Of its last word.
    pub closing: f32,
    /// How far it is written as a name or an identifier, times `frequency`, since names recur by nature.
    pub name: f32,
    /// Its content words past the second, and the linking words and articles between them.
    pub length: f32,
}

impl Features {
    fn values(self) -> [f32; 9] {
        let Features { constant, frequency, generality, burstiness, bounded, verbal, closing, name, length } =
            self;
        [constant, frequency, generality, burstiness, bounded, verbal, closing, name, length]
    }
}

pub(super) struct Scorer<'a> {
    index: &'a LemmaIndex<'a>,
    words: Words,
    is_tagged: bool,
    /// For some lemmas, the count of the commonest phrase that has them and one word more.
    longer: HashMap<&'a [u32], usize>,
}

impl<'a> Scorer<'a> {
    pub fn new(index: &'a LemmaIndex, words: Words, candidates: &'a [Expression]) -> Scorer<'a> {
        let mut longer = HashMap::<&[u32], usize>::default();
        for phrase in candidates.iter().filter(|candidate| candidate.is_phrase()) {
            for part in phrase.lemmas.windows(phrase.lemmas.len() - 1) {
                let count = longer.entry(part).or_default();
                *count = phrase.count().max(*count);
            }
        }
        Scorer { index, words, is_tagged: index.corpus_index.corpus.is_tagged(), longer }
    }

    /// The log-odds that an expression is a term, unless it cannot be one. `further_uses` are those of its concept
    /// under other names.
    pub fn log_odds(&self, term: &Expression, uses: &Uses, further_uses: f32) -> Option<f32> {
        let weights = if term.is_phrase() { PHRASE_WEIGHTS } else { WORD_WEIGHTS };
        let values = self.features(term, uses, further_uses)?.values();
        Some(values.iter().zip(weights.values()).map(|(value, weight)| value * weight).sum())
    }

    fn features(&self, term: &Expression, uses: &Uses, further_uses: f32) -> Option<Features> {
        let nested = self.longer.get(&term.lemmas[..]).copied().unwrap_or_default();
        // One use inside a longer phrase is chance, unless there is no other.
        let is_piece = nested >= term.count().max(SCORE.min_piece_count);
        let nested = if is_piece { term.count() } else { nested.saturating_sub(1).min(term.count()) };
        let own_uses = uses.count * (1.0 - nested as f32 / term.count() as f32) + further_uses;
        let spellings = || term.lemmas.iter().map(|&lemma| &*self.index.lemmas[lemma].text);
        if own_uses <= 0.0 || spellings().any(is_address) || !self.may_be_noun(term) {
            return None;
        }
        // A particle, as in `follow-up`, has no signs of its own.
        let content =
            || term.lemmas.iter().filter(|&&lemma| self.index.roles[lemma as usize] == Role::Content);
        let words = || content().map(|&lemma| &self.words[lemma]);
        let mean = |value: fn(&Word) -> f32| words().map(value).sum::<f32>() / words().count() as f32;
        let greatest = |value: fn(&Word) -> f32| words().map(value).fold(0.0, f32::max);
        let (first, last) = (words().next()?, words().next_back()?);
        let surplus = (-(-greatest(|word| word.keyness)).exp_m1()).max(SCORE.least_surplus);
        let part_uses = if term.is_phrase() { 0.0 } else { SCORE.key_part_uses * first.key_part };
        let name = uses.capitalised - self.words.usual_capitals + f32::from(spellings().any(is_identifier));
        let frequency = (own_uses * surplus + part_uses).ln();
        Some(Features {
            constant: 1.0,
            frequency,
            generality: mean(|word| word.generality),
            burstiness: mean(|word| word.burstiness),
            bounded: uses.bounded.max(SCORE.least_bounded).ln(),
            verbal: first.verbal.max(last.verbal),
            closing: last.closing,
            name: name.clamp(0.0, 1.0) * frequency.max(0.0),
            length: term.lemmas.len().saturating_sub(2).min(SCORE.max_further_words) as f32
                + uses.linked
                + SCORE.article_length * uses.inner_article,
        })
    }

    fn may_be_noun(&self, term: &Expression) -> bool {
        let tag = self.is_tagged.then(|| self.index.part_of_speech(term)).flatten();
        tag.is_none_or(|tag| matches!(tag, PartOfSpeech::Noun | PartOfSpeech::ProperNoun))
    }
}

/// Such as `example.org`, `e.g` or `max_size`.
fn is_address(word: &str) -> bool {
    word.contains(['.', '_'])
}

/// Such as `sdb2` and `A1`, but not `CO2`.
fn is_identifier(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.matches(char::is_uppercase).count() < 2
}
