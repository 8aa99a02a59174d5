//! Sentences that take no part: duplicates, untranslated copies, excluded and overlong ones.

use bicorp_base::{Both, Side, fingerprint};
use bicorp_index::{CorpusIndex, Sentence};
use bicorp_math::mean;
use bicorp_text::StopWordIdentifier;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::SentenceStore;
use crate::sentences::parameters::FILTER;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Status {
    Eligible,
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

/// The deduplication key: a text without its case, spacing and punctuation. A point or comma between digits stays,
/// since 1.5 is not 15.
pub(crate) fn deduplication_key(text: &str) -> String {
    let (mut key, mut last_two) = (String::with_capacity(text.len()), [' '; 2]);
    let mut add = |character: char| {
        if matches!(last_two, [digit, '.' | ',' | '٫'] if digit.is_numeric()) && character.is_numeric() {
            key.push('.');
        }
        if character.is_ascii_alphanumeric() {
            key.push(character.to_ascii_lowercase());
        } else if !character.is_ascii() && (character.is_alphanumeric() || is_combining_mark(character)) {
            key.extend(character.to_lowercase());
        }
        last_two = [last_two[1], character];
    };
    // Normalisation is slow, and neither changes ASCII nor moves anything across it.
    let mut rest = text;
    while !rest.is_empty() {
        let (ascii, later) = rest.split_at(rest.bytes().take_while(u8::is_ascii).count());
        let (other, later) = later.split_at(later.bytes().take_while(|byte| !byte.is_ascii()).count());
        ascii.chars().for_each(&mut add);
        other.nfkd().for_each(&mut add);
        rest = later;
    }
    key
}

/// Whether one text is an untranslated copy of the other, perhaps but for a heading or a label.
pub(crate) fn is_copy(sides: Both<&CorpusIndex>, texts: Both<&str>) -> bool {
    let words = texts.map(|text| text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let repeats = |side: Side| {
        let others: HashSet<&str> = words[side.other()].clone().collect();
        mean(words[side].clone().map(|word| f64::from(others.contains(word)))) >= FILTER.copy_overlap
    };
    let is_foreign = |side: Side| {
        let identifier = StopWordIdentifier::new(&sides[side].analyzer, &sides[side.other()].analyzer);
        identifier.is_some_and(|identifier| identifier.is_foreign(texts[side]))
    };
    deduplication_key(texts.source) == deduplication_key(texts.target)
        || Side::BOTH.into_iter().any(|side| repeats(side) && is_foreign(side))
}

/// The deduplication key of each line of the excluded texts, and of each of its sentences in either language.
pub(crate) fn excluded_keys(sides: &[&CorpusIndex], excluded: &[String]) -> HashSet<String> {
    let mut keys = HashSet::default();
    for line in excluded.iter().flat_map(|text| text.split(['\n', '\t'])) {
        keys.insert(deduplication_key(line));
        for side in sides {
            let spans = side.split(line);
            keys.extend(spans.into_iter().map(|span| deduplication_key(&line[span])));
        }
    }
    keys
}

/// Whether a text, or any sentence of it, has one of the `excluded` keys.
pub(crate) fn is_excluded(index: &CorpusIndex, text: &str, excluded: &HashSet<String>) -> bool {
    let sentences = || index.split(text).into_iter();
    let is_listed = |text: &str| excluded.contains(&deduplication_key(text));
    !excluded.is_empty() && (is_listed(text) || sentences().any(|span| is_listed(&text[span])))
}

/// The hash of a sentence's deduplication key, and its status before it is compared with other sentences.
pub(crate) type HashedSentence = (u64, Status);

pub(crate) fn hashed_sentences(
    index: &CorpusIndex,
    sentences: &[Sentence],
    excluded: &HashSet<String>,
) -> Vec<HashedSentence> {
    let hashed = |sentence: &Sentence| {
        let text = index.sentence_text(sentence);
        let status = match () {
            () if is_excluded(index, text, excluded) => Status::Excluded,
            () if sentence.tokens.len() > FILTER.max_words => Status::TooLong,
            () => Status::Eligible,
        };
        (fingerprint(&deduplication_key(text)) as u64, status)
    };
    sentences.par_iter().map(hashed).collect()
}

/// The status of every sentence, with duplicates and copies found by their hashes.
pub(crate) fn statuses(hashed_sentences: &Both<Vec<HashedSentence>>) -> Both<Vec<Status>> {
    let present = Both::in_parallel(|side| {
        hashed_sentences[side].iter().map(|hashed| hashed.0).collect::<HashSet<_>>()
    });
    Both::in_parallel(|side| {
        let mut seen = HashSet::default();
        let status = |&(hash, status): &HashedSentence| match status {
            Status::Eligible if present[side.other()].contains(&hash) => Status::Copy,
            Status::Eligible if !seen.insert(hash) => Status::Duplicate,
            _ => status,
        };
        hashed_sentences[side].iter().map(status).collect()
    })
}

pub(crate) fn filter_sentences(stores: &Both<SentenceStore>, excluded: &[String]) -> Both<Vec<Status>> {
    let excluded = excluded_keys(&[stores.source.index, stores.target.index], excluded);
    statuses(&stores.as_ref().map(|store| hashed_sentences(store.index, store.sentences, &excluded)))
}

/// The sentences that take part.
pub(crate) fn eligible(statuses: &[Status]) -> Vec<usize> {
    (0..statuses.len()).filter(|&at| statuses[at] == Status::Eligible).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_punctuation_do_not_change_the_key() {
        assert_eq!(deduplication_key("« L’E\u{301}té ! »"), deduplication_key("l'été"));
        assert_eq!(deduplication_key("It’s 5."), deduplication_key("IT'S 5"));
        assert_eq!(deduplication_key("1.5 mg"), deduplication_key("1,5 mg."));
        assert_ne!(deduplication_key("1.5 mg"), deduplication_key("15 mg"));
        assert_ne!(deduplication_key("a côté"), deduplication_key("à côte"));
    }
}
