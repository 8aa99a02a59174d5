//! One side as the aligner sees it: every sentence, with or without words, as a length, an ending and keys.

use std::ops::Range;

use bicorp_index::CorpusIndex;
use bicorp_text::{Segmentation, is_han};

use super::ending::Ending;
use super::keys::{KeyReader, Keys};
use super::lines::{covering, line_breaks};
use super::parameters::{LENGTHS, WORDS};

pub(super) struct Segment {
    pub document: usize,
    pub in_title: bool,
    /// Its bytes in that title or text.
    pub span: Range<usize>,
    /// The blank lines between it and the sentence before.
    pub blank_lines: usize,
    /// In letters of an alphabet.
    pub length: f32,
    pub ending: Ending,
    /// The positions of its words.
    pub words: Range<usize>,
}

pub(super) struct Text<'a> {
    pub index: &'a CorpusIndex,
    pub sentences: Vec<Segment>,
    pub keys: Keys,
    /// The key at each position.
    pub words: Vec<u32>,
    /// Each key's share of the running words.
    pub frequencies: Vec<f32>,
    /// At each position, 1 / the chance of finding its key thereabouts. Names come in bursts, so that is
    /// partly its frequency nearby.
    pub rarities: Vec<f32>,
}

impl<'a> Text<'a> {
    pub fn new(index: &'a CorpusIndex, other: &CorpusIndex, segmentation: Segmentation) -> Text<'a> {
        let mut reader = KeyReader::new(index, other);
        let (mut sentences, mut words) = (Vec::new(), Vec::new());
        let mut indexed = index.sentences(segmentation).iter().peekable();
        for (document, in_title) in
            (0..index.len()).flat_map(|document| [(document, true), (document, false)])
        {
            let part = index.part(document, in_title);
            let own =
                std::iter::from_fn(|| indexed.next_if(|s| (s.document, s.in_title) == (document, in_title)));
            let spans = covering(part, own.map(|sentence| sentence.span.clone()));
            let mut end = 0;
            for (at, span) in spans.iter().enumerate() {
                let (text, first_word) = (&part[span.clone()], words.len());
                reader.read(text, &mut words);
                let breaks_before = line_breaks(&part[std::mem::replace(&mut end, span.end)..span.start]);
                let next = spans.get(at + 1);
                // Where each line is a sentence, it takes a blank line to end a paragraph.
                let ends_paragraph = next.is_none_or(|next| {
                    line_breaks(&part[span.end..next.start])
                        > usize::from(segmentation == Segmentation::Lines)
                });
                let length = text.chars().map(letters).sum();
                sentences.push(Segment {
                    document,
                    in_title,
                    span: span.clone(),
                    blank_lines: breaks_before.saturating_sub(usize::from(at > 0)),
                    length,
                    ending: Ending::new(
                        text,
                        length,
                        next.map_or("", |next| &part[next.clone()]),
                        ends_paragraph,
                    ),
                    words: first_word..words.len(),
                });
            }
        }
        let keys = reader.finish();
        let mut counts = vec![0_u32; keys.len()];
        words.iter().for_each(|&key| counts[key as usize] += 1);
        let frequencies: Vec<f32> =
            counts.iter().map(|&count| count as f32 / words.len().max(1) as f32).collect();
        Text { index, sentences, keys, rarities: rarities(&words, &frequencies), words, frequencies }
    }

    /// The sentences of a document.
    pub fn document(&self, document: usize) -> Range<usize> {
        let before =
            |document: usize| self.sentences.partition_point(|sentence| sentence.document < document);
        before(document)..before(document + 1)
    }

    /// The positions of the words of one or more consecutive sentences.
    pub fn positions(&self, sentences: &Range<usize>) -> Range<usize> {
        self.sentences[sentences.start].words.start..self.sentences[sentences.end - 1].words.end
    }

    pub fn length(&self, sentences: &Range<usize>) -> f32 {
        self.sentences[sentences.clone()].iter().map(|sentence| sentence.length).sum()
    }

    pub fn spelling(&self, sentence: &Segment) -> &'a str {
        &self.index.part(sentence.document, sentence.in_title)[sentence.span.clone()]
    }
}

/// How many letters a character is worth. Without this, a Latin name would make a Chinese sentence seem long.
fn letters(character: char) -> f32 {
    match character {
        _ if is_han(character) => LENGTHS.han_letters,
        '가'..='힣' => LENGTHS.hangul_letters,
        _ => 1.0,
    }
}

fn rarities(words: &[u32], frequencies: &[f32]) -> Vec<f32> {
    let (reach, mut nearby) = (WORDS.burst_words, vec![0_u32; frequencies.len()]);
    words.iter().take(reach).for_each(|&key| nearby[key as usize] += 1);
    let rarity = |(at, &key): (usize, &u32)| {
        if let Some(&entering) = words.get(at + reach) {
            nearby[entering as usize] += 1;
        }
        if let Some(leaving) = at.checked_sub(reach + 1) {
            nearby[words[leaving] as usize] -= 1;
        }
        let window = words.len().min(at + reach + 1) - at.saturating_sub(reach);
        let local = (nearby[key as usize] - 1) as f32 / window as f32;
        1.0 / ((1.0 - WORDS.burst_share) * frequencies[key as usize] + WORDS.burst_share * local)
    };
    words.iter().enumerate().map(rarity).collect()
}
