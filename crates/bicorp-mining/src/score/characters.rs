//! A character trigram model of one language's words, with Dirichlet smoothing:
//! P(c | h) = (n(hc) + α P(c | h′)) / (n(h) + α), where h′ is the history h without its first character.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::parameters::LANGUAGES;

const ORDER: usize = 3;
/// The bits of a code point. An n-gram's characters are packed into one number, the last lowest.
const CHARACTER_BITS: usize = 21;
/// The probability of a character before any is counted.
const UNSEEN: f32 = 1e-3;

/// The counts of n-grams. That of a history is filed as the n-gram whose last character is 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct CharacterModel(#[serde(serialize_with = "super::sorted::serialize")] HashMap<u64, u32>);

impl CharacterModel {
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> CharacterModel {
        let mut counts = HashMap::default();
        for gram in words.into_iter().flat_map(grams).flatten() {
            *counts.entry(gram).or_default() += 1;
            *counts.entry(history(gram)).or_default() += 1;
        }
        CharacterModel(counts)
    }

    /// −ln P of a word and its end, as if the `held_out` counts had never been added.
    pub fn cost(&self, word: &str, held_out: &CharacterModel) -> f32 {
        let count = |gram: u64| self.count(gram).saturating_sub(held_out.count(gram)) as f32;
        let smoothed = |shorter: f32, gram: u64| {
            (count(gram) + LANGUAGES.smoothing * shorter) / (count(history(gram)) + LANGUAGES.smoothing)
        };
        let cost = |grams: [u64; ORDER]| -grams.into_iter().fold(UNSEEN, smoothed).ln();
        grams(word).map(|grams| cost(grams).min(LANGUAGES.max_character_cost)).sum()
    }

    fn count(&self, gram: u64) -> u32 {
        self.0.get(&gram).copied().unwrap_or(0)
    }
}

fn history(gram: u64) -> u64 {
    gram >> CHARACTER_BITS << CHARACTER_BITS
}

/// For each character of a word in lower case, and for its end, the n-grams that end there, shortest first.
fn grams(word: &str) -> impl Iterator<Item = [u64; ORDER]> {
    let start = u64::from(b' ') << CHARACTER_BITS | u64::from(b' ');
    let characters = word.chars().flat_map(char::to_lowercase).map(|c| if c == '’' { '\'' } else { c });
    characters.chain([' ']).scan(start, |window, character| {
        *window = *window << CHARACTER_BITS | u64::from(character);
        Some(std::array::from_fn(|shorter| *window & ((1 << (CHARACTER_BITS * (shorter + 1))) - 1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holding_words_out_is_the_same_as_never_counting_them() {
        let (all, none) = (CharacterModel::of(["wind", "window", "Sand"]), CharacterModel::default());
        let without = CharacterModel::of(["wind", "window"]);
        assert_eq!(all.cost("sand", &CharacterModel::of(["sand"])), without.cost("sand", &none));
        assert!(all.cost("wind", &none) < all.cost("vent", &none));
    }
}
