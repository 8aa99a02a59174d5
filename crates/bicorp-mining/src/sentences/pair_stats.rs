//! Sums over the words and links of a pair, from which its features are computed. `Feature` defines the terms.

use bicorp_base::Both;
use bicorp_math::ratio;

use super::model::{LinkedWord, Linker, WordStats, diagonal_distance};
use super::parameters::FEATURES;
use super::store::{KINDS, Passage, mean_words};

/// Likelihood ratios are multiplied, which is cheaper than adding their logarithms. So many cannot overflow.
const FACTORS: usize = 64;

/// Sums over the words of one side.
#[derive(Default)]
pub(super) struct SideStats {
    /// The log-likelihood ratio, the part that function words and marks give, and the whole under the low cap.
    pub llr: f32,
    pub function_llr: f32,
    pub common_llr: f32,
    /// By kind: the loss, and the expected number of unaligned words.
    pub loss: [f32; KINDS],
    pub unaligned: [f32; KINDS],
    /// The loss if no word were aligned.
    pub null_cost: f32,
    /// Over lexical words. These tell a translation from a near miss.
    pub worst_loss: f32,
    pub squared_loss: f32,
    pub one_to_one_loss: f32,
    /// The loss of the worst run of unaligned words.
    pub worst_gap: f32,
    pub aligned: f32,
    idf: f32,
    aligned_idf: f32,
    rarity: f32,
    pub unaligned_rarity: f32,
}

impl SideStats {
    /// `vocabulary` has every word of the side. Conditions are factors of 0 or 1, since no branch could predict them.
    ///
    /// `unlinked_losses` gets the loss of each lexical word that has no mutual link, and 0 for the others, with a
    /// step's padding at each end.
    pub fn of(
        vocabulary: &[WordStats],
        passage: Passage,
        linked: &[LinkedWord],
        unlinked_losses: &mut Vec<f32>,
    ) -> SideStats {
        let mut stats = SideStats::default();
        unlinked_losses.clear();
        unlinked_losses.resize(linked.len() + 2 * FEATURES.max_run_step, 0.0);
        let (mut by_kind, mut gap) = ([[0.0; 2]; KINDS], 0.0);
        let words = passage.words.iter().zip(linked).zip(&mut unlinked_losses[FEATURES.max_run_step..]);
        for ((&word, linked), unlinked_loss) in words {
            let word = &vocabulary[word as usize];
            let (aligned, mutual) = (word.aligned(linked.support), f32::from(linked.is_mutual));
            let (loss, lexical) = ((1.0 - aligned) * word.null_cost, f32::from(word.kind.is_lexical()));
            by_kind[word.kind as usize][0] += loss;
            by_kind[word.kind as usize][1] += 1.0 - aligned;
            stats.null_cost += word.null_cost;
            stats.worst_loss = greater(stats.worst_loss, lexical * loss);
            stats.squared_loss += lexical * loss * loss;
            stats.one_to_one_loss += lexical * (1.0 - mutual * aligned) * word.null_cost;
            *unlinked_loss = lexical * loss * (1.0 - mutual);
            gap = (gap + loss) * f32::from(linked.support <= FEATURES.firm_support);
            stats.worst_gap = greater(stats.worst_gap, gap);
            stats.aligned += aligned;
            stats.idf += word.idf;
            stats.aligned_idf += aligned * word.idf;
            let rarity = greater(word.full_idf - FEATURES.common_idf, 0.0);
            stats.rarity += rarity;
            stats.unaligned_rarity += (1.0 - mutual * aligned) * rarity;
        }
        (stats.loss, stats.unaligned) = (by_kind.map(|sums| sums[0]), by_kind.map(|sums| sums[1]));
        for (words, linked) in passage.words.chunks(FACTORS).zip(linked.chunks(FACTORS)) {
            stats.add_llr(vocabulary, words, linked);
        }
        stats
    }

    #[inline]
    fn add_llr(&mut self, vocabulary: &[WordStats], words: &[u32], linked: &[LinkedWord]) {
        let (cap, low_cap) = (FEATURES.max_word_llr.exp(), FEATURES.max_common_llr.exp());
        let (mut all, mut function, mut common) = (1.0, 1.0, 1.0);
        for (&word, linked) in words.iter().zip(linked) {
            let word = &vocabulary[word as usize];
            let ratio = f64::from(lesser(linked.support + word.null_probability, cap));
            all *= ratio;
            function *= [ratio, 1.0][usize::from(word.kind.is_lexical())];
            common *= f64::from(lesser(linked.support + word.null_probability, low_cap));
        }
        self.llr += f64::ln(all) as f32;
        self.function_llr += f64::ln(function) as f32;
        self.common_llr += f64::ln(common) as f32;
    }

    pub fn unaligned_rare_share(&self) -> f32 {
        self.unaligned_rarity / (self.rarity + 1.0)
    }

    pub fn coverage(&self) -> f32 {
        ratio(self.aligned_idf, self.idf)
    }
}

/// Sums over the mutual links.
pub(super) struct LinkStats {
    /// The links, each counted as far as it beats chance.
    pub weight: f32,
    /// Their mean distance from the diagonal.
    pub distortion: f32,
    /// Those that continue the one before.
    pub contiguous: f32,
    /// The most that the words beside both ends of one lose, if they have no mutual link.
    pub replaced_word: f32,
}

impl LinkStats {
    /// The mean distance of two random positions. It smooths the distortion, as one more link.
    const CHANCE_DISTANCE: f32 = 1.0 / 3.0;

    pub fn of(linker: &Linker, pair: Both<Passage>, unlinked_losses: &Both<Vec<f32>>) -> LinkStats {
        let (mut total, mut distance, mut contiguous) = (0.0, LinkStats::CHANCE_DISTANCE, 0.0);
        let (mut previous, mut replaced_word) = (None, 0.0);
        for (at, lift) in linker.mutual() {
            let weight = lift / (lift + FEATURES.firm_support * mean_words(pair));
            total += weight;
            distance += weight * diagonal_distance(at, pair);
            contiguous += f32::from(previous.replace(at).is_some_and(|last| are_contiguous(last, at)));
            let beside = Both::from_fn(|side| worst_beside(&unlinked_losses[side], at[side]));
            replaced_word = greater(replaced_word, lesser(beside.source, beside.target));
        }
        LinkStats { weight: total, distortion: distance / (total + 1.0), contiguous, replaced_word }
    }
}

/// The largest of some padded losses within a step of a word.
#[inline]
fn worst_beside(losses: &[f32], word: usize) -> f32 {
    losses[word..][..2 * FEATURES.max_run_step + 1].iter().copied().fold(0.0, greater)
}

fn are_contiguous(one: Both<usize>, other: Both<usize>) -> bool {
    one.source.abs_diff(other.source).max(one.target.abs_diff(other.target)) <= FEATURES.max_run_step
}

/// `f32::max` and `f32::min` without their test for NaN, so one instruction each.
#[inline]
fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline]
fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
