//! Synonyms and hypernyms.

use bicorp_index::{Synset, WordNet};
use bicorp_text::{Analyzer, Vocabulary};
use rayon::prelude::*;

/// How WordNet relates two words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Synonym,
    /// One is a direct hypernym of the other.
    Hypernym,
}

/// The senses of the terms of one vocabulary.
pub(super) struct Senses<'a> {
    wordnet: &'a WordNet,
    of_term: Vec<Vec<usize>>,
}

impl<'a> Senses<'a> {
    /// WordNet's words are stemmed as the text was, so that inflected words find them.
    pub fn new(wordnet: &'a WordNet, analyzer: &Analyzer, vocabulary: &Vocabulary) -> Senses<'a> {
        let stems =
            |synset: &Synset| synset.words.iter().map(|word| analyzer.term(word).0).collect::<Vec<_>>();
        let stems: Vec<_> = wordnet.synsets.par_iter().map(stems).collect();
        let mut of_stem: foldhash::HashMap<&str, Vec<usize>> = Default::default();
        for (sense, stems) in stems.iter().enumerate() {
            stems.iter().for_each(|stem| of_stem.entry(stem).or_default().push(sense));
        }
        let senses = |stem: &str| of_stem.get(stem).cloned().unwrap_or_default();
        let mut of_term: Vec<_> = vocabulary.terms.iter().map(|term| senses(&term.stem)).collect();
        for (form, base) in &wordnet.irregular {
            if let Some(term) = vocabulary.find(&analyzer.term(form).0, false) {
                of_term[term as usize].extend(senses(&analyzer.term(base).0));
            }
        }
        of_term.iter_mut().for_each(|senses| senses.sort_unstable());
        Senses { wordnet, of_term }
    }

    pub fn relation(&self, terms: [u32; 2]) -> Option<Relation> {
        let [one, other] = terms.map(|term| &self.of_term[term as usize]);
        let is_hyponym = |lower: &[usize], upper: &[usize]| {
            let mut hypernyms = lower.iter().flat_map(|&sense| &self.wordnet.synsets[sense].hypernyms);
            hypernyms.any(|sense| upper.binary_search(sense).is_ok())
        };
        if one.iter().any(|sense| other.binary_search(sense).is_ok()) {
            return Some(Relation::Synonym);
        }
        (is_hyponym(one, other) || is_hyponym(other, one)).then_some(Relation::Hypernym)
    }
}
