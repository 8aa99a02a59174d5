//! Small corpora and assertions for worked cases.

use bicorp_base::{Both, Silent};
use bicorp_index::{Annotation, Corpus, CorpusPair, Dictionary, Document, PairOptions, PartOfSpeech};
use bicorp_math::{SparseRows, assert_near};
use bicorp_text::Analysis;

use crate::glossary::glossary;
use crate::method::TermMethod;
use crate::options::TermOptions;

/// Two corpora of words separated by spaces, for worked cases.
pub fn test_pair(source: &[&str], target: &[&str], entries: &[(&str, &str)]) -> CorpusPair {
    let corpus = |texts: &[&str]| Corpus::from_texts("corpus", texts.iter().copied());
    analysed(Both::new(source, target).map(corpus), entries)
}

fn analysed(corpora: Both<Corpus>, entries: &[(&str, &str)]) -> CorpusPair {
    let dictionary = (!entries.is_empty()).then(|| Dictionary::from_pairs("seeds", entries.iter().copied()));
    let languages = Some(Both::new("qaa", "qab").map(|tag| tag.parse().unwrap()));
    let options = PairOptions::of(languages, Analysis::Verbatim);
    CorpusPair::new(corpora, dictionary.into_iter().collect(), &options, &Silent).unwrap()
}

/// Two corpora with a document for each sentence. A word is `form/relation/head`, with heads counted from
/// 1, or a bare form for the root. Roots are verbs, prepositions are neither, and the rest are nouns.
pub fn parsed_pair(source: &[&str], target: &[&str]) -> CorpusPair {
    let document = |sentence: &&str| {
        let mut document = Document::new(*sentence, "");
        for word in sentence.split(' ') {
            let mut fields = word.split('/');
            let (form, relation) = (fields.next().unwrap(), fields.next().unwrap_or("root"));
            document.text.extend((!document.text.is_empty()).then_some(' '));
            document.annotations.push(Annotation {
                span: document.text.len()..document.text.len() + form.len(),
                part_of_speech: Some(match relation {
                    "root" => PartOfSpeech::Verb,
                    "case" | "prep" => PartOfSpeech::Other,
                    _ => PartOfSpeech::Noun,
                }),
                head: fields.next().map(|head| head.parse::<usize>().unwrap() - 1),
                relation: Some(relation.into()),
                lemma: None,
            });
            document.text.push_str(form);
        }
        document
    };
    let corpora =
        Both::new(source, target).map(|side| Corpus::new("parsed", side.iter().map(document).collect()));
    analysed(corpora, &[])
}

pub fn asking(method: TermMethod, term: &str) -> TermOptions {
    TermOptions { method, words: Some(vec![term.into()]), ..TermOptions::default() }
}

/// The score of one candidate, wherever it ranks.
pub fn score(pair: &CorpusPair, method: TermMethod, term: &str, candidate: &str) -> f32 {
    let options = TermOptions { candidates: 20, ..asking(method, term) };
    let found = glossary(pair, &options, &Silent).unwrap().entries.remove(0).candidates;
    found.iter().find(|found| found.target.text == candidate).unwrap().score
}

/// Checks the first candidates of a term, and their scores.
pub fn assert_ranks(pair: &CorpusPair, options: &TermOptions, expected: &[(&str, f64)]) {
    let found = glossary(pair, options, &Silent).unwrap().entries.remove(0).candidates;
    let texts: Vec<&str> = found.iter().take(expected.len()).map(|found| &*found.target.text).collect();
    assert_eq!(texts, expected.iter().map(|pair| pair.0).collect::<Vec<_>>());
    found.iter().zip(expected).for_each(|(found, expected)| assert_near(found.score, expected.1));
}

pub fn rows<const N: usize>(values: &[[f32; N]]) -> SparseRows {
    let mut rows = SparseRows::new(N);
    values.iter().for_each(|&row| rows.push((0..).zip(row).filter(|entry| entry.1 != 0.0)));
    rows
}
