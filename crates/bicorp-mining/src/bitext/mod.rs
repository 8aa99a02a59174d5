//! A text and its translation, aligned sentence by sentence and in order.
//!
//! - `text`, `lines`, `keys`, `ending`: each side's sentences, their words, numbers and marks, and how they end.
//! - `files`, `namesakes`: which documents translate each other.
//! - `passes`: aligns them, fits the models to the result, and aligns again.
//! - `anchors`, `corridor`, `lattice`: where to search, and each bead's probability there.
//! - `scorer`: a bead's score, from `lengths`, `shapes`, `words` and `vectors`.
//! - `seeds`, `lexicon`: the translations that `words` uses, as given and as learnt.
//! - `example`, `diagonal`: the links within one bead that is learnt from, and where links tend to lie.
//! - `rows`, `result`, `save`: the beads as users see them, and their files.
//!
//! The tuned numbers are in `parameters`.

mod anchors;
mod corridor;
mod diagonal;
mod ending;
mod example;
mod files;
mod keys;
mod lattice;
mod lengths;
mod lexicon;
mod lines;
mod namesakes;
mod parameters;
mod passes;
mod result;
mod rows;
mod save;
mod scorer;
mod seeds;
mod shapes;
mod text;
mod vectors;
mod words;

use std::sync::Arc;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_text::{Encoder, Segmentation};

use self::parameters::FILES;
use self::passes::Aligner;
use self::text::Text;
use self::vectors::Vectors;
use crate::sentences::{MiningModel, dictionary_links};
pub use result::{AlignedRow, BitextAlignment, BitextSummary};

/// How to align a text with its translation.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BitextOptions {
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
    /// A saved mining model, whose words are used as a dictionary's are.
    pub model: Option<MiningModel>,
    /// An encoder, which is given every sentence once.
    pub encoder: Option<Arc<dyn Encoder>>,
}

/// Aligns a text with its translation, in order and leaving nothing out. Corpora of several documents are paired
/// first, unless they are lists of sentences: then each corpus is one text.
///
/// # Errors
/// If the model is for other languages or another analysis, or the encoder fails.
pub fn align_bitext(
    pair: &CorpusPair,
    options: &BitextOptions,
    progress: &dyn Progress,
) -> Result<BitextAlignment> {
    let mut listed = dictionary_links(pair);
    if let Some(model) = &options.model {
        listed.extend(model.word_pairs(pair, options.segmentation)?);
    }
    let texts = Both::in_parallel(|side| {
        Text::new(&pair.sides[side], &pair.sides[side.other()], options.segmentation)
    });
    let vectors =
        options.encoder.as_deref().map(|encoder| Vectors::new(&texts, encoder, progress)).transpose()?;
    let aligner = Aligner { texts: &texts, seeds: seeds::seeds(&texts, listed), vectors };
    let rows = rows::Rows::new(&texts, options.segmentation);
    let is_whole = texts.as_ref().map(is_one_text);
    let align_whole = || {
        let (mut alignments, _) =
            aligner.train(&[texts.as_ref().map(|text| 0..text.sentences.len())], progress);
        alignments.remove(0)
    };
    if is_whole.source && is_whole.target {
        return Ok(rows.of_one_text(&align_whole()));
    }
    let pairs = files::align_documents(&aligner, progress);
    let by_documents = rows.of_documents(&pairs);
    // One text may translate many documents, as a book does its chapters.
    let BitextSummary { sentences, unpaired, .. } = &by_documents.summary;
    let may_span = Side::BOTH.iter().any(|&side| is_whole[side] && 2 * unpaired[side] > sentences[side]);
    let evidence = pairs.iter().map(|(_, alignment)| alignment.evidence).sum::<f64>().max(0.0);
    let whole = may_span.then(align_whole).filter(|whole| whole.evidence > evidence + FILES.min_evidence);
    Ok(whole.map_or(by_documents, |whole| rows.of_one_text(&whole)))
}

/// Whether it is one document or a list of sentences. A few notes among long documents do not make it a list.
fn is_one_text(text: &Text) -> bool {
    let documents = text.index.len();
    let longer_than = |size: usize| (0..documents).filter(|&at| text.document(at).len() > size).count();
    documents == 1 || (2 * longer_than(1) < documents && text.sentences.len() < 2 * longer_than(0))
}
