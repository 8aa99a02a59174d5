//! One corpus of two languages, parted into a corpus for each.

use std::collections::BTreeMap;
use std::path::Path;

use bicorp_base::{Both, Side};
use bicorp_index::{Corpus, Document};
use bicorp_text::Language;
use rayon::prelude::*;

use crate::options::ReadOptions;

/// A second language with fewer than one document in so many is strays, and no corpus.
const SECOND_LANGUAGE_ONE_IN: usize = 20;

/// The characters of a document in which stop words are counted.
const SAMPLE_CHARACTERS: usize = 2000;

/// Documents that the warning names.
const MAX_NAMED: usize = 10;

/// The documents of each of `options.languages`, or else of the commonest language and the next. If one of the
/// two has none, both sides are the whole corpus, with a warning.
pub fn part_by_language(corpus: Corpus, options: &ReadOptions) -> Both<Corpus> {
    let path = Path::new(&corpus.name);
    let detected: Vec<Option<Language>> =
        corpus.documents.par_iter().map(|document| Language::detect_reliably(&[&document.text])).collect();
    let parted = options.languages.clone().or_else(|| two_commonest(&detected)).map(|languages| {
        let side_of =
            |(document, detected): (_, &Option<_>)| side_of(document, detected.as_ref(), &languages);
        (corpus.documents.par_iter().zip(&detected).map(side_of).collect::<Vec<_>>(), languages)
    });
    let has_both = |(sides, _): &(Vec<_>, _)| Side::BOTH.iter().all(|&side| sides.contains(&Some(side)));
    let Some((sides, languages)) = parted.filter(has_both) else {
        options.warn(
            path,
            "given as both corpora, but two languages were not found in it, so each side has all of it",
        );
        return Both::new(corpus.clone(), corpus);
    };
    let (mut kept, mut others) = (Both::new(Vec::new(), Vec::new()), Vec::new());
    for (document, side) in corpus.documents.into_iter().zip(sides) {
        match side {
            Some(side) => kept[side].push(without_language_label(document, &languages[side])),
            None => others.push(document.id),
        }
    }
    if !others.is_empty() {
        let (names, listed) =
            (languages.as_ref().map(Language::name), others[..others.len().min(MAX_NAMED)].join(", "));
        let (count, Both { source, target }) = (others.len(), names);
        options.warn(
            path,
            format!("documents in neither {source} nor {target} are left out ({count}): {listed}"),
        );
    }
    let mut parts = Both::new((kept.source, languages.source), (kept.target, languages.target))
        .map(|(documents, language)| Corpus::new(format!("{} ({language})", corpus.name), documents));
    (parts.source.skipped, parts.source.renamed) = (corpus.skipped, corpus.renamed);
    parts
}

fn two_commonest(detected: &[Option<Language>]) -> Option<Both<Language>> {
    let mut counts: BTreeMap<&str, (usize, &Language)> = BTreeMap::new();
    detected
        .iter()
        .flatten()
        .for_each(|language| counts.entry(language.code()).or_insert((0, language)).0 += 1);
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let &[(most, first), (next, second), ..] = &counts[..] else { return None };
    (SECOND_LANGUAGE_ONE_IN * next >= most + next).then(|| Both::new(first.clone(), second.clone()))
}

/// The detector decides where it is sure. Otherwise the document's path may, and then its stop words.
fn side_of(document: &Document, detected: Option<&Language>, languages: &Both<Language>) -> Option<Side> {
    let only = |fits: &dyn Fn(&Language) -> bool| match (fits(&languages.source), fits(&languages.target)) {
        (true, false) => Some(Side::Source),
        (false, true) => Some(Side::Target),
        _ => None,
    };
    let side = |found: &Language| only(&|language| language.code() == found.code());
    let by_path =
        || only(&|language| document.id.split(['/', '.', '_', '-']).any(|part| names(part, language)));
    // The detector takes a language that it does not know for some other one.
    let unknown = || only(&|language| !language.is_detectable());
    if let Some(detected) = detected {
        return side(detected).or_else(by_path).or_else(unknown);
    }
    let by_stop_words = || {
        let sample = document.text.chars().take(SAMPLE_CHARACTERS).collect::<String>().to_lowercase();
        let count = |language: &Language| {
            let stop_words = language.stop_words();
            sample.split(|c: char| !c.is_alphabetic()).filter(|word| stop_words.contains(word)).count()
        };
        let most = count(&languages.source).max(count(&languages.target));
        only(&|language| count(language) == most)
    };
    let by_guess = || side(&Language::detect(&[&document.text]));
    let has_lists =
        [&languages.source, &languages.target].iter().all(|language| !language.stop_words().is_empty());
    by_path().or_else(|| has_lists.then(by_stop_words)?).or_else(by_guess).or_else(unknown)
}

/// Whether a part of a path, such as `fr` or `French`, names a language.
fn names(part: &str, language: &Language) -> bool {
    [language.code(), language.three_letter_code(), language.name()]
        .iter()
        .any(|name| part.eq_ignore_ascii_case(name))
}

/// A subfolder that only names the language is no label, but the next one is.
fn without_language_label(mut document: Document, language: &Language) -> Document {
    if document.label.as_ref().is_some_and(|label| names(label, language)) {
        let folders = document.id.rsplit_once('/').map_or("", |(folders, _)| folders);
        document.label = folders.split('/').nth(1).map(String::from);
    }
    document
}
