//! A look at some of an input, outside the plan: for its language, and for the sample that `cluster` needs on Dask.

use std::path::Path;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_index::{Document, skip_warnings};
use bicorp_math::evenly_spaced;
use bicorp_mining::shards::SIZES;
use bicorp_readers::{ReadOptions, read_corpus, read_corpus_in_pieces};
use bicorp_text::Language;

use super::ShardJob;
use super::analysis::left_out;
use crate::pipeline::read::for_side;

impl ShardJob {
    /// So many documents of an input, and the warnings of reading it. There are none if it has no words.
    pub fn sample(&self, side: Side, input: usize, count: usize) -> Result<(Vec<Document>, Vec<String>)> {
        let path = &self.task.inputs[side][input];
        let read = read_corpus(path, &for_side(&self.reading, side));
        match read.and_then(|corpus| self.analysis.analyse(corpus, side)) {
            Err(Error::EmptyCorpus { .. }) => Ok((Vec::new(), vec![left_out(path)])),
            Err(error) => Err(error),
            Ok(index) => {
                let documents = evenly_spaced(&index.documents().iter().collect::<Vec<_>>(), count);
                let warnings = skip_warnings(index.corpus.name(), index.corpus.skipped());
                Ok((documents.into_iter().cloned().collect(), warnings))
            }
        }
    }
}

/// The languages of two corpora, by their first pieces.
pub fn detect_languages(corpora: Both<&Path>, reading: &ReadOptions) -> Result<Both<Language>> {
    let detect = |side: Side| {
        let mut reading = for_side(reading, side);
        // The job reads this piece again, and warns then.
        reading.warnings = Default::default();
        let first = read_corpus_in_pieces(corpora[side], &reading, SIZES.shard_bytes)?.next().transpose()?;
        Ok(first.map_or_else(Language::unknown, |piece| piece.corpus.detect_language()))
    };
    Both::in_parallel(detect).transpose()
}
