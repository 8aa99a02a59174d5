//! What sets one corpus apart from the other: untranslated words, the documents that hold them, key words.

use bicorp_base::Side;
use bicorp_math::{Top, ratio};
use serde::Serialize;

use super::corpora::Scores;
use super::measure::Measure;
use super::tally::{Tally, Texts};

/// The length of each list.
const LISTED: usize = 30;

/// The untranslated words named for each document.
const WORDS_OF_A_DOCUMENT: usize = 5;

/// The log-likelihood ratio that chance passes once in 1,000 words.
const LEAST_KEYNESS: f64 = 10.83;

/// How one corpus differs from the other. Each list is in falling order.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The words that lower the score most.
    pub untranslated_words: Vec<UntranslatedWord>,
    /// The documents that lower it most.
    pub unmatched_documents: Vec<UnmatchedDocument>,
    /// The words that it uses far more than the other corpus uses their translations.
    pub key_words: Vec<OverusedWord>,
}

/// A word that the dictionary has, and none of whose translations is in the other corpus.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UntranslatedWord {
    /// Its most frequent spelling.
    pub word: String,
    /// Its occurrences.
    pub count: usize,
    /// How much the score would rise if it found a translation.
    pub cost: f64,
}

/// A document without which the corpora would be more comparable.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnmatchedDocument {
    /// Its id.
    pub id: String,
    /// Its title or first words.
    pub headline: String,
    /// How much the score would rise without it.
    pub cost: f64,
    /// Its heaviest untranslated words.
    pub words: Vec<String>,
}

/// A word that is more frequent in its corpus than all its translations together are in the other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OverusedWord {
    /// Its most frequent spelling.
    pub word: String,
    /// Its occurrences.
    pub count: usize,
    /// The occurrences in the other corpus of its translations, and of the same spelling.
    pub other_count: usize,
    /// The log-likelihood ratio G² of the two frequencies.
    pub keyness: f64,
}

impl Contrast {
    /// `without` holds the scores without each document of the side.
    pub(super) fn new(whole: Texts, side: Side, measure: Measure, without: &[Scores]) -> Contrast {
        let tallies = whole.tallies();
        let score = Tally::scores(tallies).get(measure);

        let word = |(unit, count): (usize, f64)| {
            let (mut word, mut mended) = (Tally::default(), tallies);
            word.add(1.0, count, whole.fanout(side, unit), 0.0);
            mended[side] = mended[side].without(word);
            mended[side].add(1.0, count, whole.fanout(side, unit), 1.0);
            let cost = Tally::scores(mended).get(measure) - score;
            UntranslatedWord { word: whole.pair.display(side, unit), count: count as usize, cost }
        };
        let untranslated_words = heaviest_untranslated(whole, side, whole.units(side), LISTED)
            .map(|unit| word((unit, whole.counts[side][unit])))
            .collect();

        let cost = |document: usize| without[document].get(measure) - score;
        let document = |index: usize| {
            let (document, counts) =
                (&whole.pair.sides[side].documents()[index], whole.pair.translations[side].counts.row(index));
            let units = counts.iter().map(|(unit, count)| (unit as usize, count.into()));
            let words = heaviest_untranslated(whole, side, units, WORDS_OF_A_DOCUMENT);
            UnmatchedDocument {
                id: document.id.clone(),
                headline: document.headline(),
                cost: cost(index),
                words: words.map(|unit| whole.pair.display(side, unit)).collect(),
            }
        };
        let costs = (0..without.len()).map(|index| (index, cost(index) as f32));
        let costliest = Top::of(LISTED, costs.filter(|(_, cost)| *cost > 0.0));
        let unmatched_documents = costliest.iter().map(|top| document(top.index)).collect();

        Contrast { untranslated_words, unmatched_documents, key_words: key_words(whole, side) }
    }
}

/// The untranslated ones among some units and their counts, by tf / τ: that also ranks what LG leaves tied.
fn heaviest_untranslated(
    whole: Texts,
    side: Side,
    units: impl Iterator<Item = (usize, f64)>,
    count: usize,
) -> impl Iterator<Item = usize> {
    let own = &whole.pair.sides[side];
    let is_worth_showing = |unit: usize| unit >= own.vocabulary().terms.len() || own.is_own_word(unit);
    let untranslated = units.filter(|&(unit, _)| !whole.is_matched(side, unit) && is_worth_showing(unit));
    let weights =
        untranslated.map(|(unit, count)| (unit, Measure::Va2.weight(count, whole.fanout(side, unit)) as f32));
    Top::of(count, weights).into_iter().map(|top| top.index)
}

fn key_words(whole: Texts, side: Side) -> Vec<OverusedWord> {
    let (pair, other) = (whole.pair, side.other());
    let (vocabulary, other_vocabulary) = (pair.sides[side].vocabulary(), pair.sides[other].vocabulary());
    let sizes = [side, other].map(|side| pair.sides[side].tokens.total() as f64);
    let overused = |unit: usize, same_spelling: Option<u32>| {
        let translations = pair.translations[side].links.row(unit).columns;
        let counterparts =
            translations.iter().copied().chain(same_spelling.filter(|same| !translations.contains(same)));
        // The measures leave stop words out, but a word that translates into one is not overused.
        let occurrences = |unit: u32| match other_vocabulary.terms.get(unit as usize) {
            Some(term) => term.count.into(),
            None => whole.counts[other][unit as usize],
        };
        let counts = [whole.counts[side][unit], counterparts.map(occurrences).sum()];
        (counts, keyness(counts, sizes))
    };
    // Frequent phrases are mostly a word and its grammar ("want to"), so only words are taken.
    let units = (0..vocabulary.terms.len())
        .filter(|&term| whole.counts[side][term] > 0.0 && pair.sides[side].is_own_word(term));
    // Looking a spelling up takes a stemmer, and can only lower keyness, so it is left until last.
    let mut words: Vec<OverusedWord> = units
        .filter(|&unit| overused(unit, None).1 >= LEAST_KEYNESS)
        .map(|unit| {
            let word = pair.display(side, unit);
            let (stem, is_stop) = pair.sides[other].analyzer.term(&word);
            let (counts, keyness) = overused(unit, other_vocabulary.find(&stem, is_stop));
            OverusedWord { word, count: counts[0] as usize, other_count: counts[1] as usize, keyness }
        })
        .filter(|word| word.keyness >= LEAST_KEYNESS)
        .collect();
    words.sort_by(|a, b| b.keyness.total_cmp(&a.keyness));
    words.truncate(LISTED);
    words
}

/// G² of a word's counts in two texts of these sizes; 0 unless it is more frequent in the first.
fn keyness(counts: [f64; 2], sizes: [f64; 2]) -> f64 {
    let rate = ratio(counts[0] + counts[1], sizes[0] + sizes[1]);
    let term =
        |at: usize| if counts[at] > 0.0 { counts[at] * (counts[at] / (rate * sizes[at])).ln() } else { 0.0 };
    if counts[0] > rate * sizes[0] { 2.0 * (term(0) + term(1)) } else { 0.0 }
}
