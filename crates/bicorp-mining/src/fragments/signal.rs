//! Munteanu and Marcu, *Extracting parallel sub-sentential fragments from non-parallel corpora* (2006).

use bicorp_base::{Both, Side};
use bicorp_math::association::log_likelihood_ratio;
use bicorp_math::{mean, ratio};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::links::LinkedText;
use crate::words::{LinkedWords, linked_words};

/// The averaging filter takes in this many tokens on either side, which makes five.
const FILTER_RADIUS: usize = 2;

/// Each token's filtered signal, moved from between −1 and 1 to between 0 and 1.
pub(super) fn translated(text: &LinkedText) -> Vec<Both<Vec<f32>>> {
    let lexicon = Lexicon::new(&linked_words(&text.ids, &text.links));
    let translated = |pair: &Both<Vec<u32>>| {
        Both::from_fn(|side| {
            filtered(&lexicon.signal(pair, side)).map(|value| f32::midpoint(value, 1.0)).collect()
        })
    };
    text.ids.par_iter().map(translated).collect()
}

/// For two words and a side: P⁺ of that side's word given the other, or minus its P⁻.
struct Lexicon(HashMap<Both<u32>, Both<f32>>);

impl Lexicon {
    /// The log-likelihood ratios of the link counts, with each word's positive ones and its negative ones
    /// scaled to sum to 1.
    fn new(linked: &[LinkedWords]) -> Lexicon {
        let mut links = Both::<HashMap<u32, f64>>::default();
        for linked in linked {
            Side::BOTH.iter().for_each(|&side| {
                *links[side].entry(linked.words[side]).or_default() += f64::from(linked.links)
            });
        }
        let total = linked.iter().map(|linked| f64::from(linked.links)).sum();
        let signed = |linked: &LinkedWords| {
            log_likelihood_ratio(
                linked.links.into(),
                Side::BOTH.map(|side| links[side][&linked.words[side]]),
                total,
            )
        };
        let ratios: Vec<(Both<u32>, f64)> =
            linked.iter().map(|linked| (linked.words, signed(linked))).collect();
        let mut sums = Both::<HashMap<(u32, bool), f64>>::default();
        for &(words, value) in &ratios {
            for side in Side::BOTH {
                *sums[side].entry((words[side], value > 0.0)).or_default() += value.abs();
            }
        }
        let mut lexicon = HashMap::default();
        for (words, value) in ratios {
            let given = |side: Side| ratio(value, sums[side][&(words[side], value > 0.0)]) as f32;
            lexicon.insert(words, Both::from_fn(|side| given(side.other())));
        }
        Lexicon(lexicon)
    }

    /// Each word's best P⁺ with a word of the other text; without one, minus its least P⁻, or else −1.
    fn signal(&self, pair: &Both<Vec<u32>>, side: Side) -> Vec<f32> {
        let value = |&word: &u32| {
            let words = pair[side.other()]
                .iter()
                .map(|&other| Both::from_fn(|of| if of == side { word } else { other }));
            words.filter_map(|words| Some(self.0.get(&words)?[side])).fold(-1.0, f32::max)
        };
        pair[side].iter().map(value).collect()
    }
}

fn filtered(signal: &[f32]) -> impl Iterator<Item = f32> {
    (0..signal.len()).map(|at| {
        let window = &signal[at.saturating_sub(FILTER_RADIUS)..signal.len().min(at + FILTER_RADIUS + 1)];
        mean(window.iter().map(|&value| value.into())) as f32
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signal_is_positive_negative_or_minus_one() {
        let linked =
            [(0, 0, 9), (0, 1, 1), (0, 2, 1), (1, 1, 9), (2, 2, 9)].map(|(source, target, links)| {
                LinkedWords { words: Both::new(source, target), links, weight: 1.0 }
            });
        // Source word 0 has one positive partner, and two equally negative ones.
        let signal = Lexicon::new(&linked).signal(&Both::new(vec![0], vec![0, 1, 7]), Side::Target);
        assert_eq!(signal, [1.0, -0.5, -1.0]);
    }

    #[test]
    fn the_filter_averages_five_tokens_or_as_many_as_there_are() {
        let found: Vec<f32> = filtered(&[1.0, 1.0, 1.0, -1.0, -1.0, -1.0]).collect();
        assert_eq!(found, [1.0, 0.5, 0.2, -0.2, -0.5, -1.0]);
    }
}
