//! The word ids of a corpus, and the passages that are cut from them.

use std::ops::Range;

use bicorp_base::Both;
use bicorp_index::{CorpusIndex, Sentence};
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::reader::WordReader;

/// Sentences are read in blocks, a few blocks at a time, so that no second copy of the corpus is held.
const BLOCK: usize = 1024;
const BLOCKS_AT_ONCE: usize = 64;

/// One sentence, or several that follow each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage<'a> {
    /// Terms, numbers and marks.
    pub words: &'a [u32],
    pub characters: f32,
}

/// A text from outside the corpus, without the words that the corpus lacks.
pub(crate) struct OwnedPassage {
    words: Vec<u32>,
    characters: f32,
}

impl OwnedPassage {
    pub(super) fn new(words: Vec<u32>, text: &str) -> OwnedPassage {
        OwnedPassage { words, characters: length(text) as f32 }
    }

    pub fn borrow(&self) -> Passage<'_> {
        Passage { words: &self.words, characters: self.characters }
    }
}

/// The mean number of words of the two sides.
#[inline]
pub(crate) fn mean_words(pair: Both<Passage>) -> f32 {
    (pair.source.words.len() + pair.target.words.len()) as f32 / 2.0
}

pub(crate) fn borrowed(pairs: &[Both<OwnedPassage>]) -> Vec<Both<Passage<'_>>> {
    pairs.iter().map(|pair| pair.as_ref().map(OwnedPassage::borrow)).collect()
}

/// The words of all sentences, one after another.
pub(super) struct Text {
    pub words: Vec<u32>,
    /// The words and characters before each sentence, and after the last. The characters wrap around.
    starts: Vec<(u32, u32)>,
    characters: u64,
}

impl Text {
    pub fn new(index: &CorpusIndex, sentences: &[Sentence], reader: WordReader) -> Text {
        let read_block = |block: &[Sentence]| {
            let (mut words, mut sizes) = (Vec::new(), Vec::with_capacity(block.len()));
            for sentence in block {
                let (text, before) = (index.sentence_text(sentence), words.len());
                reader.read(text, terms_of(index, sentence), |word, _| words.push(word));
                sizes.push(((words.len() - before) as u32, length(text) as u32));
            }
            (words, sizes)
        };
        let tokens: usize = sentences.iter().map(|sentence| sentence.tokens.len()).sum();
        // Room for the marks too, since growing would copy.
        let (mut words, mut starts) =
            (Vec::with_capacity(tokens + tokens / 4), Vec::with_capacity(sentences.len() + 1));
        let (mut end, mut characters) = (0, 0);
        starts.push((0, 0));
        for blocks in sentences.chunks(BLOCK * BLOCKS_AT_ONCE) {
            for (block, sizes) in blocks.par_chunks(BLOCK).map(read_block).collect::<Vec<_>>() {
                words.extend(block);
                for size in sizes {
                    (end, characters) = (end + size.0, characters + u64::from(size.1));
                    starts.push((end, characters as u32));
                }
            }
        }
        words.shrink_to_fit();
        Text { words, starts, characters }
    }

    /// The mean length of a word, with the space after it.
    pub fn characters_per_word(&self) -> f32 {
        (self.characters + 1) as f32 / (self.words.len() + 1) as f32
    }

    #[inline]
    pub fn passage(&self, sentences: Range<usize>) -> Passage<'_> {
        let (start, end) = (self.starts[sentences.start], self.starts[sentences.end]);
        let characters = end.1.wrapping_sub(start.1) as f32;
        Passage { words: &self.words[start.0 as usize..end.0 as usize], characters }
    }
}

/// The length in characters, after NFC normalisation.
fn length(text: &str) -> usize {
    if is_nfc(text) { text.chars().count() } else { text.nfc().count() }
}

pub(super) fn terms_of(index: &CorpusIndex, sentence: &Sentence) -> impl Iterator<Item = Option<u32>> {
    index.sentence_terms(sentence).map(|term| Some(term.id() as u32))
}
