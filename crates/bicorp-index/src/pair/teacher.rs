//! An encoder as a teacher: it links each side's commonest words, and reads little else.

use bicorp_base::{Both, Progress, Result, Side, fingerprint};
use bicorp_math::neighbours::csls;
use bicorp_math::{Matrix, Top, median};
use bicorp_text::{Encoder, encode_texts};

use super::CorpusPair;
use crate::dictionary::{Dictionary, Entry};
use crate::parameters::TEACHER;

/// The name of the dictionary that an encoder gives.
pub const ENCODER_WORDS: &str = "the words that the encoder linked";

impl CorpusPair {
    /// Links each of the commonest words to its few nearest of the other side, by CSLS. A link's weight is its score
    /// over the median score of the mutually nearest words, so any encoder's scale will do.
    #[doc(hidden)]
    pub fn encoder_words(&self, encoder: &dyn Encoder, progress: &dyn Progress) -> Result<Dictionary> {
        let words = Both::from_fn(|side| self.commonest_words(side));
        let mut entries = Vec::new();
        if Side::BOTH.iter().all(|&side| words[side].len() >= TEACHER.min_words) {
            let encode =
                |words: &Vec<String>| Ok(encode_texts(encoder, words, progress)?.centred().normalized());
            let links = nearest_words(&words.as_ref().map(encode).transpose()?);
            let entry = |(at, weight): (Both<usize>, f32)| {
                Entry::weighted(Both::from_fn(|side| words[side][at[side]].clone()), weight)
            };
            entries.extend(links.into_iter().map(entry));
        }
        entries.sort_by(|a, b| a.words.source.cmp(&b.words.source).then(b.weight.total_cmp(&a.weight)));
        let languages = Some(Both::from_fn(|side| self.language(side).clone()));
        Ok(Dictionary { languages, ..Dictionary::new(ENCODER_WORDS, entries) })
    }

    /// The characters of both corpora's titles and texts.
    #[doc(hidden)]
    pub fn characters(&self) -> usize {
        Side::BOTH.into_iter().map(|side| self.characters_of(side)).sum()
    }

    /// The characters that one stage may have encoded, to decide what it leaves in doubt.
    #[doc(hidden)]
    pub fn encoding_allowance(&self) -> usize {
        let words = Side::BOTH
            .into_iter()
            .filter(|_| self.seeds.is_some())
            .flat_map(|side| self.commonest_words(side));
        let spent: usize = words.map(|word| word.chars().count()).sum();
        let left = ((TEACHER.share * self.characters() as f64) as usize).saturating_sub(spent);
        (left / self.encoding_stages).max(TEACHER.free_characters)
    }

    /// Shares that allowance among this many stages.
    #[doc(hidden)]
    pub fn share_encoding(&mut self, stages: usize) {
        if stages != self.encoding_stages {
            (self.encoding_stages, self.fingerprint) = (stages, fingerprint(&(self.fingerprint, stages)));
        }
    }

    /// The start of a document, up to a word's end where its script parts words.
    #[doc(hidden)]
    pub fn opening(&self, side: Side, document: usize) -> String {
        let document = &self.corpus(side).documents()[document];
        let mut opening = String::new();
        let mut words = document.title.split_whitespace().chain(document.text.split_whitespace());
        while let Some(word) = words.next().filter(|_| opening.chars().count() < TEACHER.opening_characters) {
            opening.extend(word.chars().take(TEACHER.opening_characters).chain([' ']));
        }
        opening.trim_end().into()
    }

    fn characters_of(&self, side: Side) -> usize {
        let documents = self.corpus(side).documents().iter();
        documents.map(|document| document.title.chars().count() + document.text.chars().count()).sum()
    }

    /// The words that the encoder is to read, each in its commonest spelling. Mining has use for function words too.
    fn commonest_words(&self, side: Side) -> Vec<String> {
        let (index, terms) = (&self.sides[side], &self.sides[side].vocabulary().terms);
        let counts = terms.iter().map(|term| term.count).enumerate();
        let counts = counts.filter(|&(term, _)| terms[term].is_stop || index.is_own_content_word(term));
        let commonest = Top::of(TEACHER.words, counts.map(|(term, count)| (term, count as f32)));
        let mut left =
            ((TEACHER.word_share * self.characters_of(side) as f64) as usize).max(TEACHER.free_characters);
        let fits = |word: String| {
            left = left.checked_sub(word.chars().count())?;
            Some(word)
        };
        commonest.iter().map(|term| self.display(side, term.index)).map_while(fits).collect()
    }
}

fn nearest_words(vectors: &Both<Matrix>) -> Vec<(Both<usize>, f32)> {
    let mut links = csls(vectors, TEACHER.links, TEACHER.hub_neighbours);
    links.sort_by_key(|link| link.0);
    links.dedup_by_key(|link| link.0);
    let mut best = vectors.as_ref().map(|vectors| vec![f32::MIN; vectors.height()]);
    for (words, score) in &links {
        Side::BOTH.iter().for_each(|&side| best[side][words[side]] = score.max(best[side][words[side]]));
    }
    let is_mutual = |(words, score): &&(Both<usize>, f32)| {
        Side::BOTH.iter().all(|&side| best[side][words[side]] == *score)
    };
    let usual = median(links.iter().filter(is_mutual).map(|link| link.1));
    let weighted = links.iter().map(|&(words, score)| (words, (score / usual).min(1.0)));
    weighted.filter(|link| usual > 0.0 && link.1 >= TEACHER.min_weight).collect()
}
