//! A corpus as word aligners see it: tokens that are words or marks, each with an id.

use std::ops::Range;

use bicorp_index::CorpusIndex;
use foldhash::HashMap;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

/// Words that begin with this many of the same letters are taken for cognates (Simard, Foster and
/// Isabelle, 1992).
const COGNATE_LETTERS: usize = 4;

pub(super) struct TokenIds {
    /// Each text's tokens. A word has its term's id, and marks are numbered after the terms.
    pub ids: Vec<Vec<u32>>,
    /// Where they are, in bytes.
    pub spans: Vec<Vec<Range<usize>>>,
    /// For each id, its cognate key: what it has in common with its cognates.
    pub cognate_keys: Vec<String>,
}

impl TokenIds {
    /// The tokens of untitled documents. If they are `tokenized`, white space alone parts them.
    pub fn new(index: &CorpusIndex, tokenized: bool) -> TokenIds {
        let vocabulary = index.vocabulary();
        let tokens: Vec<_> =
            (0..index.len()).into_par_iter().map(|text| tokens(index, text, tokenized)).collect();
        let mut cognate_keys: Vec<String> =
            (0..vocabulary.terms.len()).map(|term| cognate_key(&vocabulary.display(term))).collect();
        let mut marks: HashMap<&str, u32> = HashMap::default();
        let (mut ids, mut spans) = (Vec::new(), Vec::new());
        for (document, tokens) in index.documents().iter().zip(tokens) {
            let id = |(span, term): &(Range<usize>, Option<u32>)| {
                term.unwrap_or_else(|| {
                    *marks.entry(&document.text[span.clone()]).or_insert_with_key(|mark| {
                        cognate_keys.push(cognate_key(mark));
                        cognate_keys.len() as u32 - 1
                    })
                })
            };
            ids.push(tokens.iter().map(id).collect());
            spans.push(tokens.into_iter().map(|token| token.0).collect());
        }
        TokenIds { ids, spans, cognate_keys }
    }
}

/// Each token's bytes, and the term of the longest word in it.
fn tokens(index: &CorpusIndex, document: usize, tokenized: bool) -> Vec<(Range<usize>, Option<u32>)> {
    let text = &index.documents()[document].text;
    let mut spans = Vec::new();
    index.analyzer.find_words(text, |span| spans.push(span));
    let mut words = spans.into_iter().zip(index.tokens.terms(document)).peekable();
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some((skipped, first)) = text[start..].char_indices().find(|(_, c)| !c.is_whitespace()) {
        start += skipped;
        let end = match words.peek() {
            _ if tokenized => {
                text[start..].find(char::is_whitespace).map_or(text.len(), |length| start + length)
            }
            Some((word, _)) if word.start == start => word.end,
            _ => start + first.len_utf8(),
        };
        let inside = std::iter::from_fn(|| words.next_if(|(word, _)| word.start < end));
        tokens
            .push((start..end, inside.max_by_key(|(word, _)| word.len()).map(|(_, term)| term.id() as u32)));
        start = end;
    }
    tokens
}

/// The first letters of a word without case or accents; the whole of anything else.
fn cognate_key(token: &str) -> String {
    let bare = token.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).flat_map(char::to_lowercase);
    let is_word = token.starts_with(char::is_alphabetic) && !token.contains(char::is_numeric);
    bare.take(if is_word { COGNATE_LETTERS } else { usize::MAX }).collect()
}
