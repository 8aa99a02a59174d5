//! The word links of parallel text, and the dictionary that they make.
//!
//! - `token_ids`: the tokens of one side.
//! - `linked_text`: both sides, aligned by `words`.
//! - `parameters`: the tuned numbers.
//! - `save`: the result's files.

mod linked_text;
mod parameters;
mod save;
mod token_ids;

use std::ops::Range;

use bicorp_base::{Both, Progress, Result, Side, check_fraction, check_positive};
use bicorp_index::{Bitext, CorpusPair, Dictionary, Entry, Inputs, PairOptions};
use serde::Serialize;

use self::parameters::LINKING;
use crate::words::linked_words;
pub(crate) use linked_text::LinkedText;

/// How to link words.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LinkOptions {
    /// How to analyse the texts.
    pub text: PairOptions,
    /// Whether the texts are tokens parted by white space already. Otherwise each word and mark is one.
    pub tokenized: bool,
}

/// Which linked words make a dictionary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LearnOptions {
    /// The fewest links between two words. One link alone is as often wrong as right.
    pub min_links: usize,
    /// The least weight, which is the geometric mean of the shares of each word's occurrences that are
    /// linked to the other.
    pub min_weight: f32,
}

impl Default for LearnOptions {
    fn default() -> Self {
        LearnOptions { min_links: 2, min_weight: 0.1 }
    }
}

impl LearnOptions {
    /// Checks the options before any long work.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn validate(&self) -> Result<()> {
        check_positive("the fewest links", self.min_links)?;
        check_fraction("the least weight", self.min_weight)
    }
}

/// One pair's tokens and links.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LinkedPair {
    /// The pair's row in the bitext.
    pub row: usize,
    /// Each text's tokens, parted by single spaces.
    pub tokens: Both<String>,
    /// The positions of linked tokens, from 0 and ascending.
    pub links: Vec<Both<usize>>,
}

/// The word links of a bitext.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WordLinks {
    /// What was read.
    pub inputs: Inputs,
    /// Unreadable records, and pairs too long to link.
    pub warnings: Vec<String>,
    /// Every pair, in input order.
    pub pairs: Vec<LinkedPair>,
    /// Every two words that were linked, and how often.
    #[serde(skip)]
    translations: Vec<(Entry, usize)>,
}

/// Links the words of each pair, by a model learnt from the pairs themselves. The dictionaries, if any,
/// and similar spellings give it a start.
///
/// # Errors
/// Those of [`Bitext::analyse`], or if the text is past about two million sentences.
pub fn link_words(
    bitext: &Bitext,
    dictionaries: Vec<Dictionary>,
    options: &LinkOptions,
    progress: &dyn Progress,
) -> Result<WordLinks> {
    let text =
        LinkedText::new(bitext, dictionaries, &options.text, options.tokenized, LINKING.null_odds, progress)?;
    let translations =
        linked_words(&text.ids, &text.links).into_iter().filter(|linked| text.are_terms(linked.words));
    let translations = translations
        .map(|linked| {
            let words = Both::from_fn(|side| text.corpora.display(side, linked.words[side] as usize));
            (Entry::weighted(words, linked.weight), linked.links as usize)
        })
        .collect();
    let linked = |(at, links): (usize, Vec<Both<usize>>)| {
        let given = &bitext.pairs[at];
        let tokens = Both::from_fn(|side| spaced(&given.texts[side], &text.spans[side][at]));
        LinkedPair { row: given.row, tokens, links }
    };
    let pairs = text.links.into_iter().enumerate().map(linked).collect();
    Ok(WordLinks { inputs: text.corpora.inputs(), warnings: text.warnings, pairs, translations })
}

/// The analysed bitext, and for each pair the byte offsets of its linked words.
///
/// # Errors
/// Those of [`link_words`].
pub fn link_offsets(
    bitext: &Bitext,
    dictionaries: Vec<Dictionary>,
    options: &PairOptions,
    progress: &dyn Progress,
) -> Result<LinkOffsets> {
    let text = LinkedText::new(bitext, dictionaries, options, false, LINKING.null_odds, progress)?;
    let offsets = |(at, links): (usize, &Vec<Both<usize>>)| {
        links.iter().map(|link| Both::from_fn(|side| text.spans[side][at][link[side]].start)).collect()
    };
    let links = text.links.iter().enumerate().map(offsets).collect();
    Ok(LinkOffsets { pair: text.corpora, links, warnings: text.warnings })
}

/// What [`link_offsets`] gives.
pub struct LinkOffsets {
    /// The two sides, with a document for each pair.
    pub pair: CorpusPair,
    /// For each pair, where the two tokens of each link begin, in bytes.
    pub links: Vec<Vec<Both<usize>>>,
    /// Unreadable records, and pairs too long to link.
    pub warnings: Vec<String>,
}

fn spaced(text: &str, spans: &[Range<usize>]) -> String {
    spans.iter().map(|span| &text[span.clone()]).collect::<Vec<_>>().join(" ")
}

impl WordLinks {
    /// The words that were linked often enough, in their most frequent spellings. Numbers and marks are
    /// left out. Entries are sorted by source word, best translation first.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn dictionary(&self, options: &LearnOptions) -> Result<Dictionary> {
        options.validate()?;
        let is_kept = |(entry, links): &&(Entry, usize)| {
            let are_words = Side::BOTH.iter().all(|&side| entry.words[side].contains(char::is_alphabetic));
            are_words && *links >= options.min_links && entry.weight >= options.min_weight
        };
        let mut entries: Vec<Entry> =
            self.translations.iter().filter(is_kept).map(|kept| kept.0.clone()).collect();
        entries.sort_by(|a, b| a.words.source.cmp(&b.words.source).then(b.weight.total_cmp(&a.weight)));
        let corpora = &self.inputs.corpora;
        let languages = Some(corpora.as_ref().map(|corpus| corpus.language.clone()));
        Ok(Dictionary {
            languages,
            ..Dictionary::new(format!("the words of {}", corpora.source.name), entries)
        })
    }
}
