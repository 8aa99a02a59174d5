//! Warnings of unreadable records, repeated ids and text in a wrong language.

use bicorp_base::{Both, Side};
use bicorp_text::Language;

use crate::corpus::CorpusIndex;
use crate::dictionary::Dictionary;
use crate::parameters::FOREIGN;
use crate::records::{Corpus, MAX_LISTED_RECORDS, skip_warnings};

pub(super) fn warnings(
    sides: &Both<CorpusIndex>,
    are_detected: bool,
    dictionaries: &[Dictionary],
) -> Vec<String> {
    let mut warnings = if are_detected { detection_warnings(sides) } else { Vec::new() };
    warnings.extend(language_warnings(sides, are_detected));
    for Corpus { name, skipped, renamed, .. } in Side::BOTH.map(|side| &sides[side].corpus) {
        warnings.extend(skip_warnings(name, skipped));
        if let Some(first) = renamed.first() {
            let count = renamed.len();
            warnings.push(format!(
                "{name}: documents that repeat an id were given a suffix, as in `{first}` ({count} in all)"
            ));
        }
    }
    warnings.extend(dictionaries.iter().flat_map(Dictionary::warnings));
    warnings
}

/// What the user must know of languages that were not given.
fn detection_warnings(sides: &Both<CorpusIndex>) -> Vec<String> {
    let (names, languages) =
        (sides.as_ref().map(|side| &side.corpus.name), sides.as_ref().map(|side| side.analyzer.language()));
    if languages.source == languages.target && languages.source.is_known() {
        return vec![format!(
            "both sides seem to be in {}, and are tagged `{}`; if they are not, give their languages with --lang",
            languages.source.name(),
            languages.source
        )];
    }
    let of_side = |side: Side| {
        format!(
            "the {side} language, in {}, is not recognised, so it is tagged `und` and has no stems or stop list; \
             give the languages with --lang",
            names[side]
        )
    };
    Side::BOTH.into_iter().filter(|&side| !languages[side].is_known()).map(of_side).collect()
}

fn language_warnings(sides: &Both<CorpusIndex>, are_detected: bool) -> Vec<String> {
    let stated = sides.as_ref().map(|side| side.analyzer.language());
    let detected = Both::in_parallel(|side| {
        let can_differ = !are_detected && stated[side].is_detectable();
        can_differ.then(|| Language::detect_reliably(&sides[side].corpus.texts())).flatten()
    });
    let seems = |side: Side, like: Side| {
        detected[side].as_ref().is_some_and(|found| found.code() == stated[like].code())
    };
    if Side::BOTH.iter().all(|&side| seems(side, side.other()) && !seems(side, side)) {
        let (names, languages) = (sides.as_ref().map(|side| &side.corpus.name), stated.map(Language::name));
        return vec![format!(
            "the corpora seem swapped: {} is in {} and {} in {}; give them in the order of --lang",
            names.source, languages.target, names.target, languages.source
        )];
    }
    let of_side = |side: Side| {
        let (name, language) = (&sides[side].corpus.name, stated[side].name());
        let foreign = sides[side].foreign.share;
        if foreign > 0.0 && foreign < FOREIGN.max_share {
            return Some(format!(
                "about {:.0}% of {name} is in {}, not {language}; terms leave that text out, but comparability \
                 and topics count it",
                100.0 * foreign,
                stated[side.other()].name()
            ));
        }
        if let Some(found) = detected[side].as_ref().filter(|_| !seems(side, side)) {
            return Some(format!("{name} seems to be in {}, not {language}; check --lang", found.name()));
        }
        let documents =
            if stated[side].is_detectable() { sides[side].wrong_language_documents() } else { Vec::new() };
        let named = |(document, found): &(usize, Language)| {
            format!("{} ({})", sides[side].documents()[*document].id, found.name())
        };
        let listed = documents.iter().take(MAX_LISTED_RECORDS).map(named).collect::<Vec<_>>().join(", ");
        (!documents.is_empty()).then(|| {
            format!(
                "{name}: documents that are not in {language} are kept (at least {}): {listed}",
                documents.len()
            )
        })
    };
    Side::BOTH.into_iter().filter_map(of_side).collect()
}
