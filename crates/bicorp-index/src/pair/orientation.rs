//! Which way round a dictionary is.

use bicorp_base::{Both, Side};
use serde::Serialize;

use crate::corpus::CorpusIndex;
use crate::dictionary::{Dictionary, Entry};
use crate::parameters::ORIENTATION;
use crate::records::Decision;

/// What decided a dictionary's direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// It names its languages.
    Header,
    /// More of its words occur in the corpora this way round.
    Coverage,
    /// It was learnt from the corpora.
    Learning,
}

/// How a dictionary was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DictionaryUse {
    /// Its name or path.
    pub name: String,
    /// The pairs read, less those whose translation is deprecated or superseded.
    pub entries: usize,
    /// The records that could not be read.
    pub skipped: usize,
    /// Whether its first column is in the target language.
    pub reversed: bool,
    /// What decided that.
    pub decided_by: Evidence,
}

impl DictionaryUse {
    pub(super) fn learnt(dictionary: &Dictionary) -> DictionaryUse {
        let (name, entries) = (dictionary.name.clone(), dictionary.entries.len());
        DictionaryUse { name, entries, skipped: 0, reversed: false, decided_by: Evidence::Learning }
    }
}

/// Turns a dictionary so that its first column is in the source language, and moves its `deprecated` translations.
pub(super) fn orient(
    dictionary: &mut Dictionary,
    sides: &Both<CorpusIndex>,
    deprecated: &mut Vec<Decision>,
) -> DictionaryUse {
    dictionary.choose_languages(sides.as_ref().map(|side| side.analyzer.language()));
    let (reversed, decided_by) = match reversed_by_header(dictionary, sides) {
        Some(reversed) => (reversed, Evidence::Header),
        None => (reversed_by_coverage(dictionary, sides), Evidence::Coverage),
    };
    if reversed {
        dictionary.entries.iter_mut().for_each(Entry::turn);
    }
    deprecated.extend(dictionary.take_deprecated(&sides.target.analyzer));
    let (entries, skipped) = (dictionary.entries.len(), dictionary.skipped.len());
    DictionaryUse { name: dictionary.name.clone(), entries, skipped, reversed, decided_by }
}

fn reversed_by_header(dictionary: &Dictionary, sides: &Both<CorpusIndex>) -> Option<bool> {
    let stated = dictionary.languages.as_ref()?.as_ref().map(|language| language.code());
    let actual = sides.as_ref().map(|side| side.analyzer.language().code());
    let (straight, reversed) = (stated == actual, stated.swapped() == actual);
    (straight != reversed).then_some(reversed)
}

fn reversed_by_coverage(dictionary: &Dictionary, sides: &Both<CorpusIndex>) -> bool {
    // A small corpus holds few of the sampled entries, so the sample grows until one direction leads
    // significantly.
    let mut step = dictionary.entries.len().div_ceil(ORIENTATION.sampled_entries).max(1);
    loop {
        let hits = |column: Side, corpus: Side| {
            let sample = dictionary.entries.iter().step_by(step);
            sample.filter(|entry| occurs(&entry.words[column], &sides[corpus])).count() as f64
        };
        let (straight, reversed) = rayon::join(
            || Side::BOTH.map(|side| hits(side, side)).iter().sum::<f64>(),
            || Side::BOTH.map(|side| hits(side, side.other())).iter().sum::<f64>(),
        );
        let is_significant =
            (straight - reversed).abs() > ORIENTATION.min_z_score * (straight + reversed).sqrt();
        if is_significant || step == 1 {
            return reversed > straight;
        }
        step = step.div_ceil(ORIENTATION.sample_growth);
    }
}

fn occurs(entry: &str, index: &CorpusIndex) -> bool {
    let words = index.analyzer.words(entry);
    !words.is_empty() && words.iter().all(|word| index.vocabulary().find(&word.term, word.is_stop).is_some())
}
