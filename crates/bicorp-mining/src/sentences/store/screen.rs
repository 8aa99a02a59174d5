//! Sentences that take no part: duplicates, untranslated copies, excluded and overlong ones.

use bicorp_base::{Both, Side, fingerprint};
use bicorp_index::{CorpusIndex, Sentence};
use bicorp_math::mean;
use bicorp_text::{Segmentation, StopWordIdentifier};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Pool;

/// A longer text is no sentence, and linking its words costs the square of their number.
pub(crate) const MOST_WORDS: usize = 250;

/// A sentence in the wrong language is a copy of its partner if that has this share of its words.
const COPIED_SHARE: f64 = 2.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Status {
    Open,
    Duplicate,
    Copy,
    Excluded,
    TooLong,
}

/// The sentences of one corpus, and those that were dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SentenceCounts {
    /// All of them.
    pub total: usize,
    /// Repeats of an earlier sentence.
    pub duplicates: usize,
    /// Those that stand untranslated in the other corpus.
    pub copies: usize,
    /// Those on the exclusion list.
    pub excluded: usize,
    /// Those of more than 250 words.
    pub too_long: usize,
}

impl SentenceCounts {
    pub(crate) fn of(statuses: &[Status]) -> SentenceCounts {
        let count = |wanted: Status| statuses.iter().filter(|&&status| status == wanted).count();
        SentenceCounts {
            total: statuses.len(),
            duplicates: count(Status::Duplicate),
            copies: count(Status::Copy),
            excluded: count(Status::Excluded),
            too_long: count(Status::TooLong),
        }
    }
}

/// A text without its case, spacing and punctuation, which is what makes two sentences the same.
pub(crate) fn essence(text: &str) -> String {
    if text.is_ascii() {
        return text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    let is_kept = |&c: &char| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c);
    text.nfkd().filter(is_kept).flat_map(char::to_lowercase).collect()
}

/// Whether one text is the other left untranslated, but perhaps for a heading or a label that it quotes.
pub(crate) fn is_copy(sides: Both<&CorpusIndex>, texts: Both<&str>) -> bool {
    let words = texts.map(|text| text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let repeats = |side: Side| {
        let others: HashSet<&str> = words[side.other()].clone().collect();
        mean(words[side].clone().map(|word| f64::from(others.contains(word)))) >= COPIED_SHARE
    };
    let is_foreign = |side: Side| {
        let tongues = StopWordIdentifier::new(&sides[side].analyzer, &sides[side.other()].analyzer);
        tongues.is_some_and(|tongues| tongues.is_foreign(texts[side]))
    };
    essence(texts.source) == essence(texts.target)
        || Side::BOTH.into_iter().any(|side| repeats(side) && is_foreign(side))
}

/// The essence of each line of the excluded texts, and of each of its sentences in either language.
pub(crate) fn excluded_essences(sides: &[&CorpusIndex], excluded: &[String]) -> HashSet<String> {
    let mut essences = HashSet::default();
    for line in excluded.iter().flat_map(|text| text.split(['\n', '\t'])) {
        essences.insert(essence(line));
        for side in sides {
            let spans = side.analyzer.sentences(line, Segmentation::Sentences);
            essences.extend(spans.into_iter().map(|span| essence(&line[span])));
        }
    }
    essences
}

/// Whether a text, or any sentence of it, has one of the `excluded` essences.
pub(crate) fn is_excluded(collection: &CorpusIndex, text: &str, excluded: &HashSet<String>) -> bool {
    let sentences = || collection.analyzer.sentences(text, Segmentation::Sentences).into_iter();
    let is_listed = |text: &str| excluded.contains(&essence(text));
    !excluded.is_empty() && (is_listed(text) || sentences().any(|span| is_listed(&text[span])))
}

/// The hash of a sentence's essence, and its status as far as it shows by itself.
pub(crate) type Glance = (u64, Status);

pub(crate) fn glances(
    collection: &CorpusIndex,
    sentences: &[Sentence],
    excluded: &HashSet<String>,
) -> Vec<Glance> {
    let glance = |sentence: &Sentence| {
        let text = collection.sentence_text(sentence);
        let status = match () {
            () if is_excluded(collection, text, excluded) => Status::Excluded,
            () if sentence.tokens.len() > MOST_WORDS => Status::TooLong,
            () => Status::Open,
        };
        (fingerprint(&essence(text)) as u64, status)
    };
    sentences.par_iter().map(glance).collect()
}

/// The status of every sentence, now that all are known.
pub(crate) fn statuses(glances: &Both<Vec<Glance>>) -> Both<Vec<Status>> {
    let present =
        Both::in_parallel(|side| glances[side].iter().map(|glance| glance.0).collect::<HashSet<_>>());
    Both::in_parallel(|side| {
        let mut seen = HashSet::default();
        let status = |&(essence, status): &Glance| match status {
            Status::Open if present[side.other()].contains(&essence) => Status::Copy,
            Status::Open if !seen.insert(essence) => Status::Duplicate,
            _ => status,
        };
        glances[side].iter().map(status).collect()
    })
}

pub(crate) fn screen(pools: &Both<Pool>, excluded: &[String]) -> Both<Vec<Status>> {
    let excluded = excluded_essences(&[pools.source.collection, pools.target.collection], excluded);
    statuses(&pools.as_ref().map(|pool| glances(pool.collection, pool.sentences, &excluded)))
}

/// The sentences that take part.
pub(crate) fn open(statuses: &[Status]) -> Vec<usize> {
    (0..statuses.len()).filter(|&at| statuses[at] == Status::Open).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_does_not_make_another_sentence() {
        assert_eq!(essence("« L’E\u{301}té ! »"), essence("l'été"));
        assert_eq!(essence("It’s 5."), essence("IT'S 5"));
        assert_ne!(essence("a côté"), essence("à côte"));
    }
}
