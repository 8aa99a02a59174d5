//! Corpora that are only partly translated, as manuals and web sites often are.

use bicorp::{Analysis, Bitext, CorpusPair, MineOptions, ScoreOptions, Silent, TermOptions, Verdict};

use crate::support::pair;

const ENGLISH: [&str; 4] = [
    "The kernel loads the module at the start of the day.",
    "This kernel is one of the parts that you should update.",
    "You will find the kernel and all of its files in the section Linux.",
    "It is the kernel that has been running for all of these years.",
];
const FRENCH: [&str; 4] = [
    "Le noyau charge le module au début de la journée.",
    ENGLISH[1],
    "You will find the kernel and all of its files in the section « Système Linux ».",
    ENGLISH[3],
];

fn manual() -> CorpusPair {
    let entries = [("load", "charge"), ("start", "début"), ("day", "journée")];
    pair(&ENGLISH, &FRENCH, &entries, Analysis::Standard)
}

#[test]
fn the_share_of_the_other_language_is_told_and_its_stop_words_are_not_missed() {
    let pair = manual();
    let corpora = pair.inputs().corpora;
    assert_eq!((corpora.source.foreign, corpora.target.foreign), (0.0, 0.75));
    assert!(pair.warnings()[0].contains("about 75% of corpus is in English"), "{:?}", pair.warnings());
    assert!(corpora.target.coverage.missing.iter().all(|missing| missing.word != "the"));
}

#[test]
fn a_word_that_was_left_untranslated_does_not_translate_itself() {
    let mut options = TermOptions::default();
    options.words = Some(vec!["kernel".into()]);
    let glossary = bicorp::terms(&manual(), &options, &Silent).unwrap();
    let candidates = &glossary.entries[0].candidates;
    assert!(!candidates.is_empty() && candidates.iter().all(|one| !one.target.text.contains("kernel")));
}

#[test]
fn a_copy_with_a_translated_heading_is_no_translation() {
    let mining = bicorp::mine(&manual(), &MineOptions::default(), &Silent).unwrap();
    let found: Vec<_> = mining.pairs().iter().chain(mining.near_misses()).map(|pair| &pair.sides).collect();
    assert!(found.iter().any(|sides| sides.source.id == "1" && sides.target.id == "1"));
    assert!(!found.iter().any(|sides| sides.source.id == "3" && sides.target.id == "3"));

    let mut options = ScoreOptions::default();
    options.text.languages = Some(bicorp::Both::new("en", "fr").map(|tag| tag.parse().unwrap()));
    let bitext = Bitext::from_pairs("memory", ENGLISH.into_iter().zip(FRENCH));
    let scoring = bicorp::score_pairs(&bitext, Vec::new(), &options, &Silent).unwrap();
    let is_copy: Vec<bool> = scoring.pairs.iter().map(|one| one.verdict == Verdict::Untranslated).collect();
    assert_eq!(is_copy, [false, true, true, true]);
}

#[test]
fn a_word_that_is_a_stop_word_of_the_other_language_is_shown_where_nothing_is_foreign() {
    let pair = pair(
        &["The son is with his mother."],
        &["Le fils est avec sa mère."],
        &[("mother", "mère")],
        Analysis::Standard,
    );
    assert_eq!(pair.inputs().corpora.source.coverage.missing[0].word, "son");
}
