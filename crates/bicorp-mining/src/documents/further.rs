//! Pairing further documents among some that were paired before.

use bicorp_base::{Both, Result, Side, Silent};

use super::{AlignOptions, DocumentPair, bootstrap, document_groups, find_pairs};
use crate::sentences::{FurtherText, Mining};

impl FurtherText<'_> {
    /// The matches that have a new document, likeliest first. The earlier documents compete with the new ones, and
    /// their own matches show what a right one scores. `mining` has the earlier sentence pairs and the new ones.
    ///
    /// # Errors
    /// If there is a window, and the dates are missing or unreadable.
    pub fn align(
        &self,
        mining: &Mining,
        learns_words: bool,
        window: Option<u32>,
    ) -> Result<Vec<DocumentPair>> {
        let groups = document_groups(self.pair);
        let options = AlignOptions { window, segmentation: self.segmentation, ..AlignOptions::default() };
        let learns_words = learns_words && bootstrap::has_enough_documents(&groups);
        let matches = find_pairs(self.pair, &groups, mining, learns_words, &options, &Silent)?;
        let is_new =
            |documents: &Both<usize>| Side::BOTH.iter().any(|&side| documents[side] >= self.first_new[side]);
        Ok(matches.into_iter().filter(|(documents, _)| is_new(documents)).map(|(_, pair)| pair).collect())
    }
}
