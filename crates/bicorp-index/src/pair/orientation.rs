//! Which way round a dictionary is.

use bicorp_base::{Both, Side};
use serde::Serialize;

use crate::corpus::CorpusIndex;
use crate::dictionary::Dictionary;

/// Entries, spread over the dictionary, that are tried both ways round.
const TRIAL_ENTRIES: usize = 3000;

/// The standard deviations by which one way must lead, or else the trial takes this many times more entries.
const CLEAR_LEAD: f64 = 4.0;
const WIDENING: usize = 8;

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
    /// The pairs read.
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

/// Turns a dictionary so that its first column is in the source language.
pub(super) fn orient(dictionary: &mut Dictionary, sides: &Both<CorpusIndex>) -> DictionaryUse {
    dictionary.choose_languages(sides.as_ref().map(|side| side.analyzer.language()));
    let (reversed, decided_by) = match reversed_by_header(dictionary, sides) {
        Some(reversed) => (reversed, Evidence::Header),
        None => (reversed_by_coverage(dictionary, sides), Evidence::Coverage),
    };
    if reversed {
        for entry in &mut dictionary.entries {
            std::mem::swap(&mut entry.words.source, &mut entry.words.target);
        }
    }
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
    // A small corpus meets few of the trial entries, so the trial widens until one way is clearly ahead.
    let mut step = dictionary.entries.len().div_ceil(TRIAL_ENTRIES).max(1);
    loop {
        let hits = |column: Side, corpus: Side| {
            let trial = dictionary.entries.iter().step_by(step);
            trial.filter(|entry| occurs(&entry.words[column], &sides[corpus])).count() as f64
        };
        let (straight, reversed) = rayon::join(
            || Side::BOTH.map(|side| hits(side, side)).iter().sum::<f64>(),
            || Side::BOTH.map(|side| hits(side, side.other())).iter().sum::<f64>(),
        );
        let is_clear = (straight - reversed).abs() > CLEAR_LEAD * (straight + reversed).sqrt();
        if is_clear || step == 1 {
            return reversed > straight;
        }
        step = step.div_ceil(WIDENING);
    }
}

fn occurs(entry: &str, collection: &CorpusIndex) -> bool {
    let words = collection.analyzer.words(entry);
    !words.is_empty()
        && words.iter().all(|word| collection.vocabulary().find(&word.term, word.is_stop).is_some())
}
