//! The word links of parallel text, and the dictionary that they make.

use std::ops::Range;

use serde::Serialize;

use super::Bitext;
use super::token_ids::TokenIds;
use super::words::{align_words, is_too_long, linked_words};
use crate::dictionary::{Dictionary, Entry, Inputs, PairOptions};
use crate::error::{check_fraction, check_positive};
use crate::{Both, Error, Progress, Result, Side};

/// The most pairs of a source and a target token in one run: about two million sentences. Each takes memory.
const MOST_MEETINGS: usize = 1 << 30;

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
    let pair = bitext.analyse(dictionaries, &options.text, progress)?;
    let mut tokens = Both::in_parallel(|side| TokenIds::new(&pair.sides[side], options.tokenized));
    let ids = Both::from_fn(|side| std::mem::take(&mut tokens[side].ids));
    let ids: Vec<_> =
        ids.source.into_iter().zip(ids.target).map(|(source, target)| Both::new(source, target)).collect();
    let meetings: usize =
        ids.iter().filter(|ids| !is_too_long(ids)).map(|ids| ids.source.len() * ids.target.len()).sum();
    if meetings > MOST_MEETINGS {
        let what = format!("{meetings} pairs of a source and a target token");
        return Err(Error::TooLarge { what, limit: MOST_MEETINGS, remedy: "link the text in parts" });
    }
    let vocabularies = pair.sides.as_ref().map(|side| side.vocabulary());
    let are_terms =
        |ids: Both<u32>| Side::BOTH.iter().all(|&side| (ids[side] as usize) < vocabularies[side].terms.len());
    let is_likely = |ids: Both<u32>| {
        let is_entry = || {
            pair.translations.source.links.row(ids.source as usize).columns.binary_search(&ids.target).is_ok()
        };
        tokens.source.spellings[ids.source as usize] == tokens.target.spellings[ids.target as usize]
            || (are_terms(ids) && is_entry())
    };
    let links = align_words(&ids, is_likely, progress);

    let translations = linked_words(&ids, &links).into_iter().filter(|linked| are_terms(linked.words));
    let translations = translations
        .map(|linked| {
            let words = Both::from_fn(|side| vocabularies[side].display(linked.words[side] as usize));
            (Entry { words, weight: linked.weight }, linked.links as usize)
        })
        .collect();
    let mut warnings = pair.warnings().to_vec();
    let mut too_long = bitext.pairs.iter().zip(&ids).filter(|(_, ids)| is_too_long(ids));
    if let Some((first, _)) = too_long.next() {
        let (name, count, row) = (&bitext.name, 1 + too_long.count(), first.row);
        warnings.push(format!(
            "{name}: {count} pairs, from row {row}, are too long to link; split them into sentences"
        ));
    }
    let linked = |(at, links): (usize, Vec<Both<usize>>)| {
        let given = &bitext.pairs[at];
        let tokens = Both::from_fn(|side| spaced(&given.texts[side], &tokens[side].spans[at]));
        LinkedPair { row: given.row, tokens, links }
    };
    let pairs: Vec<LinkedPair> = links.into_iter().enumerate().map(linked).collect();
    Ok(WordLinks { inputs: pair.inputs(), warnings, pairs, translations })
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
