//! Which words and phrases of a corpus are the terms of its field.

pub(crate) mod termhood;

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::PartOfSpeech;
use bicorp_math::{mean, median};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::extract::termhood::{Habits, Observer};
use crate::index::Index;
use crate::index::expressions::Expression;
use crate::index::grammar::Role;
use crate::index::usage::Usage;

/// A term recurs.
const FEWEST_OCCURRENCES: usize = 2;
/// The words of a passage, which is about one thing.
const PASSAGE: usize = 300;
/// Burstiness counts between these bounds: `however` lies at the lower, and any word of a field at the upper.
const BURSTINESS: [f32; 2] = [0.05, 0.6];
/// Boilerplate is told by this many words on each side being the same, in this many occurrences.
const SETTING_WORDS: usize = 2;
const READ_PLACES: usize = 400;
/// A noun follows an article or a linker at least this often. One that never does keeps some credit.
const NOUN_OPENED: f32 = 0.25;
const UNOPENED_CREDIT: f32 = 0.3;
/// The credit kept by a name or an identifier such as `sdb2`, by a phrase with an article inside, and by a single word.
const NAME_CREDIT: f32 = 0.2;
const LOOSE_CREDIT: f32 = 0.5;
const WORD_CREDIT: f32 = 0.8;
/// Words of fewer bytes are mostly symbols, units and abbreviations.
const FULL_WORD: f32 = 4.0;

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
///
/// With no reference corpus at hand, a term is what is used often and on its own, as a noun, in several
/// documents, and is made of words that come in bursts.
pub(crate) fn field_terms(
    sides: &Both<Index>,
    side: Side,
    is_wanted: impl Fn(&Expression) -> bool,
) -> Vec<(Expression, f32)> {
    let (index, observer) = (&sides[side], Observer::new(sides, side));
    let (mut found, phrases) = index.words_and_phrases(FEWEST_OCCURRENCES);
    found.retain(|word| {
        word.count() >= FEWEST_OCCURRENCES && index.roles[word.lemmas[0] as usize] == Role::Content
    });
    let mut of_words = vec![(Habits::default(), 0.0); index.lemmas.all.len()];
    for (word, habits) in found.iter().zip(observer.all(&found)) {
        of_words[word.lemmas[0] as usize] = (habits, burstiness(index, word));
    }
    // German gives every noun a capital.
    let nouns = of_words.iter().filter(|(habits, _)| habits.opened > NOUN_OPENED);
    let usual_capitals = median(nouns.map(|(habits, _)| habits.capitalised));

    found.extend(phrases);
    found.retain(is_wanted);
    let specificity = |term: &Expression| {
        let habits = observer.habits(term);
        let is_noun = |class| matches!(class, PartOfSpeech::Noun | PartOfSpeech::ProperNoun);
        if !habits.class.is_none_or(is_noun) {
            return 0.0;
        }
        let words = || term.lemmas.iter().map(|&lemma| of_words[lemma as usize]);
        let uses = (term.count() as f32 * habits.free * varied_share(index, term)).ln_1p();
        let documents = distinct_runs(term, |position| index.document_around(position).start);
        let bursts = mean(words().map(|(_, burstiness)| f64::from(burstiness.ln()))).exp() as f32;
        let verbal_ends =
            words().take(1).chain(words().next_back()).map(|(word, _)| word.verbal).fold(0.0, f32::max);
        let shortest = term
            .lemmas
            .iter()
            .map(|&lemma| index.lemmas[lemma].folded.len() as f32)
            .fold(FULL_WORD, f32::min);
        let is_identifier =
            |word: &str| word.contains(|c: char| c.is_ascii_digit() || matches!(c, '.' | '_'));
        let has_identifier = term.lemmas.iter().any(|&lemma| is_identifier(&index.lemmas[lemma].folded));
        let credits = [
            documents / (documents + 1.0),
            1.0 - habits.nested.powi(2),
            between(UNOPENED_CREDIT, 1.0, habits.opened / NOUN_OPENED),
            (1.0 - habits.verbal).powi(2) * (1.0 - verbal_ends),
            between(1.0, NAME_CREDIT, habits.capitalised - usual_capitals + f32::from(has_identifier)),
            between(1.0, LOOSE_CREDIT, habits.loose),
            1.0 - habits.foreign,
            (shortest / FULL_WORD).powi(2) * if term.is_phrase() { 1.0 } else { WORD_CREDIT },
        ];
        uses * bursts * credits.iter().product::<f32>()
    };
    let scores: Vec<f32> = found.par_iter().map(specificity).collect();
    let mut terms: Vec<_> = found.into_iter().zip(scores).filter(|&(_, score)| score > 0.0).collect();
    terms.sort_by(|one, other| other.1.total_cmp(&one.1));
    terms
}

/// The value a share of the way from one to another.
fn between(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share.clamp(0.0, 1.0)
}

/// Residual idf: the log of how many more passages a word would be in if it fell at random.
fn burstiness(index: &Index, word: &Expression) -> f32 {
    let passages = index.len().div_ceil(PASSAGE) as f32;
    let expected = -passages * (-(word.count() as f32) / passages).exp_m1();
    let residual = (expected / distinct_runs(word, |position| position / PASSAGE)).ln();
    (residual.max(0.0) + BURSTINESS[0]).min(BURSTINESS[1])
}

/// The number of stretches of text that hold an expression, given the stretch of each position.
fn distinct_runs(expression: &Expression, stretch: impl Fn(usize) -> usize) -> f32 {
    let mut stretches: Vec<usize> =
        expression.places.iter().map(|place| stretch(place.positions().start)).collect();
    stretches.dedup();
    stretches.len() as f32
}

/// The share of occurrences that do not repeat another's surroundings, as a page's header does.
fn varied_share(index: &Index, expression: &Expression) -> f32 {
    let setting = |place: Range<usize>| {
        &index.terms[place.start.saturating_sub(SETTING_WORDS)..index.len().min(place.end + SETTING_WORDS)]
    };
    let settings = || expression.spread(READ_PLACES).map(|place| setting(place.positions()));
    settings().collect::<HashSet<_>>().len() as f32 / settings().count() as f32
}
