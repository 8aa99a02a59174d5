//! Warnings of unreadable records, repeated ids and text in a wrong language.

use bicorp_base::{Both, Side};
use bicorp_text::Language;

use crate::corpus::CorpusIndex;
use crate::dictionary::Dictionary;
use crate::parameters::FOREIGN;
use crate::records::{Corpus, MAX_LISTED_RECORDS, skip_warnings};

pub(super) fn warnings(sides: &Both<CorpusIndex>, dictionaries: &[Dictionary]) -> Vec<String> {
    let mut warnings = language_warnings(sides);
    for Corpus { name, skipped, renamed, .. } in Side::BOTH.map(|side| &sides[side].corpus) {
        warnings.extend(skip_warnings(name, skipped));
        if let Some(first) = renamed.first() {
            let count = renamed.len();
            warnings.push(format!(
                "{name}: documents that repeat an id were given a suffix, as in `{first}` ({count} in all)"
            ));
        }
    }
    warnings.extend(
        dictionaries.iter().flat_map(|dictionary| skip_warnings(&dictionary.name, &dictionary.skipped)),
    );
    warnings
}

fn language_warnings(sides: &Both<CorpusIndex>) -> Vec<String> {
    let stated = sides.as_ref().map(|side| side.analyzer.language());
    let detected = Both::in_parallel(|side| {
        Language::detect_reliably(&sides[side].corpus.texts()).filter(|_| stated[side].is_detectable())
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
