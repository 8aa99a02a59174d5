//! A bitext after analysis and word alignment.

use std::ops::Range;

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{Bitext, CorpusPair, Dictionary, PairOptions};

use super::token_ids::TokenIds;
use crate::words::{align_words, is_too_long};

/// The most pairs of a source and a target token in one run: about two million sentences. Each takes memory.
const MAX_TOKEN_PAIRS: usize = 1 << 30;

/// Every list has an item for each pair.
pub(crate) struct LinkedText {
    pub corpora: CorpusPair,
    /// The tokens, as terms and marks.
    pub ids: Vec<Both<Vec<u32>>>,
    /// Where they are, in bytes.
    pub spans: Both<Vec<Vec<Range<usize>>>>,
    /// The positions of linked tokens, ascending.
    pub links: Vec<Vec<Both<usize>>>,
    pub warnings: Vec<String>,
    cognate_keys: Both<Vec<String>>,
}

impl LinkedText {
    pub fn new(
        bitext: &Bitext,
        dictionaries: Vec<Dictionary>,
        options: &PairOptions,
        tokenized: bool,
        null_odds: f32,
        progress: &dyn Progress,
    ) -> Result<LinkedText> {
        let corpora = bitext.analyse(dictionaries, options, progress)?;
        let Both { source, target } =
            Both::in_parallel(|side| TokenIds::new(&corpora.sides[side], tokenized));
        let ids: Vec<_> =
            source.ids.into_iter().zip(target.ids).map(|(one, other)| Both::new(one, other)).collect();
        let token_pairs: usize =
            ids.iter().filter(|ids| !is_too_long(ids)).map(|ids| ids.source.len() * ids.target.len()).sum();
        if token_pairs > MAX_TOKEN_PAIRS {
            let what = format!("{token_pairs} pairs of a source and a target token");
            return Err(Error::too_large(what, MAX_TOKEN_PAIRS, "give the text in parts"));
        }
        let mut warnings = corpora.warnings().to_vec();
        let mut too_long = bitext.pairs.iter().zip(&ids).filter(|(_, ids)| is_too_long(ids));
        if let Some((first, _)) = too_long.next() {
            let (name, count, row) = (&bitext.name, 1 + too_long.count(), first.row);
            warnings.push(format!(
                "{name}: {count} pairs, from row {row}, are too long to link; split them into sentences"
            ));
        }
        let (spans, cognate_keys) =
            (Both::new(source.spans, target.spans), Both::new(source.cognate_keys, target.cognate_keys));
        let text = LinkedText { corpora, ids, spans, links: Vec::new(), warnings, cognate_keys };
        Ok(LinkedText {
            links: align_words(&text.ids, |ids| text.is_seed_link(ids), null_odds, progress),
            ..text
        })
    }

    /// Whether neither token is a mark.
    pub fn are_terms(&self, ids: Both<u32>) -> bool {
        Side::BOTH
            .iter()
            .all(|&side| (ids[side] as usize) < self.corpora.sides[side].vocabulary().terms.len())
    }

    /// Whether the dictionary or their spelling says that two tokens translate each other.
    pub fn is_seed_link(&self, ids: Both<u32>) -> bool {
        let entries = || self.corpora.translations.source.links.row(ids.source as usize).columns;
        self.cognate_keys.source[ids.source as usize] == self.cognate_keys.target[ids.target as usize]
            || (self.are_terms(ids) && entries().binary_search(&ids.target).is_ok())
    }
}
