//! How one corpus differs from the other: untranslated words, the documents that lower the score, key words.

use bicorp_base::Side;
use bicorp_index::CorpusPair;
use bicorp_math::Top;
use foldhash::HashSet;
use serde::Serialize;

use super::keyness::{OverusedWord, key_words};
use super::measure::Measure;
use super::parameters::REPORTING;
use super::scores::Scores;
use super::sums::WeightSums;
use super::text_pair::TextPair;

/// How one corpus differs from the other. Each list is in descending order.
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

/// A word that the dictionary has, and none of whose translations is in the other corpus. A name that both
/// corpora have is not one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UntranslatedWord {
    /// Its most frequent spelling.
    pub word: String,
    /// Its occurrences.
    pub count: usize,
    /// How much the score would rise if it found a translation.
    pub cost: f64,
    /// The translations that were looked for. There are none where the dictionary was learnt.
    pub translations: Vec<String>,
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
    /// Its untranslated words of the highest weight.
    pub words: Vec<String>,
}

impl Contrast {
    /// `leave_one_out` has the scores without each document of the side.
    pub(super) fn new(whole: TextPair, side: Side, measure: Measure, leave_one_out: &[Scores]) -> Contrast {
        let weight_sums = whole.weight_sums();
        let score = WeightSums::scores(weight_sums).get(measure);
        let names = shared_names(whole, side);

        let untranslated = top_untranslated(whole, side, &names, whole.units(side), REPORTING.list_length);
        let untranslated: Vec<usize> = untranslated.collect();
        let word = |(&unit, translations): (&usize, Vec<String>)| {
            let count = whole.counts[side][unit];
            let (mut word, mut if_translated) = (WeightSums::default(), weight_sums);
            word.add(1.0, count, whole.fanout(side, unit), 0.0);
            if_translated[side] = if_translated[side].without(word);
            if_translated[side].add(1.0, count, whole.fanout(side, unit), 1.0);
            let cost = WeightSums::scores(if_translated).get(measure) - score;
            UntranslatedWord {
                word: whole.pair.display(side, unit),
                count: count as usize,
                cost,
                translations,
            }
        };
        let translations = listed_translations(whole.pair, side, &untranslated);
        let untranslated_words = untranslated.iter().zip(translations).map(word).collect();

        let cost = |document: usize| leave_one_out[document].get(measure) - score;
        let document = |index: usize| {
            let (document, counts) =
                (&whole.pair.sides[side].documents()[index], whole.pair.translations[side].counts.row(index));
            let units = counts.iter().map(|(unit, count)| (unit as usize, count.into()));
            let words = top_untranslated(whole, side, &names, units, REPORTING.words_per_document);
            UnmatchedDocument {
                id: document.id.clone(),
                headline: document.headline(),
                cost: cost(index),
                words: words.map(|unit| whole.pair.display(side, unit)).collect(),
            }
        };
        let costs = (0..leave_one_out.len()).map(|index| (index, cost(index) as f32));
        let highest_costs = Top::of(REPORTING.list_length, costs.filter(|(_, cost)| *cost > 0.0));
        let unmatched_documents = highest_costs.iter().map(|top| document(top.index)).collect();

        Contrast { untranslated_words, unmatched_documents, key_words: key_words(whole, side) }
    }
}

/// The translations of some units, once each, whether or not the other corpus has their words.
fn listed_translations(pair: &CorpusPair, side: Side, units: &[usize]) -> Vec<Vec<String>> {
    let unlinked = pair.translations[side].unlinked_units.iter().zip(&pair.unlinked);
    let unlinked = unlinked.filter_map(|(unit, entry)| Some(((*unit)?, entry)));
    let mut lists = vec![Vec::new(); units.len()];
    for (unit, entry) in unlinked.chain(pair.entries.iter().map(|(units, entry)| (units[side], entry))) {
        let text = &entry.words[side.other()];
        if let Some(at) = units.iter().position(|&listed| listed == unit as usize)
            && !lists[at].contains(text)
        {
            lists[at].push(text.clone());
        }
    }
    lists
}

/// The untranslated units that are names in both corpora: the dictionary has `musk`, but they both speak of `Musk`.
fn shared_names(whole: TextPair, side: Side) -> HashSet<usize> {
    let (own, other) = (&whole.pair.sides[side], whole.pair.sides[side.other()].vocabulary());
    let is_capitalised = |word: &&str| word.contains(char::is_uppercase);
    let others: HashSet<&str> = other.forms.iter().map(|form| &*form.text).filter(is_capitalised).collect();
    let (terms, forms) = (&own.vocabulary().terms, &own.vocabulary().forms);
    let is_name = |term: usize| others.contains(&*forms[terms[term].form as usize].text);
    let is_shared = |&unit: &usize| {
        if unit < terms.len() {
            return is_name(unit);
        }
        let words = own.analyzer.words(&whole.pair.display(side, unit));
        let mut content = words.iter().filter(|word| !word.is_stop);
        content
            .all(|word| own.vocabulary().find(&word.term, false).is_some_and(|term| is_name(term as usize)))
    };
    whole
        .units(side)
        .map(|(unit, _)| unit)
        .filter(|&unit| !whole.is_matched(side, unit))
        .filter(is_shared)
        .collect()
}

/// The `count` untranslated `units` of the highest tf / τ. That weight also ranks the words that LG leaves
/// tied.
fn top_untranslated(
    whole: TextPair,
    side: Side,
    names: &HashSet<usize>,
    units: impl Iterator<Item = (usize, f64)>,
    count: usize,
) -> impl Iterator<Item = usize> {
    let own = &whole.pair.sides[side];
    let is_displayable = |unit: usize| unit >= own.vocabulary().terms.len() || own.is_own_content_word(unit);
    let untranslated = units
        .filter(|&(unit, _)| !whole.is_matched(side, unit) && is_displayable(unit) && !names.contains(&unit));
    let weights =
        untranslated.map(|(unit, count)| (unit, Measure::Va2.weight(count, whole.fanout(side, unit)) as f32));
    Top::of(count, weights).into_iter().map(|top| top.index)
}
