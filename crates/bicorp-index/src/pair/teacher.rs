//! An encoder as a teacher: it links each side's commonest words.

use bicorp_base::{Both, Progress, Result, Side};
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

    /// The words that the encoder is to read, each in its commonest spelling. Mining has use for function words too.
    pub(super) fn commonest_words(&self, side: Side) -> Vec<String> {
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
