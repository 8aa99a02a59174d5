//! The features of a sentence pair. To add one, name it in [`Feature`] and give its value in
//! [`PairStats::value`].

use std::ops::Index;

use bicorp_base::Both;
use rayon::prelude::*;
use strum::{EnumCount, VariantArray};

use super::model::{Linker, Model};
use super::pair_stats::{LinkStats, SideStats};
use super::parameters::FEATURES;
use super::store::{Passage, WordKind, mean_words};

/// In the formulas, n is the mean number of words of the two sides, and sums run over both unless a side is named.
/// For a word, a is the probability that it is aligned, its *loss* is (1 − a) × null cost, and its LLR is
/// ln(support + null probability), capped. *Lexical* words are content words, names and numbers.
#[derive(Clone, Copy, Debug, EnumCount, VariantArray)]
pub(super) enum Feature {
    /// LLR / √n, the translation model's own score. Chance evidence grows as √n, so all lengths share a
    /// scale.
    Score,
    /// The log-likelihood ratio: the mean of both sides' Σ word LLR, less the length cost and any conflict
    /// penalty.
    Llr,
    /// LLR / n.
    LlrPerWord,
    /// Σ word LLR / √n, over function words and marks.
    FunctionLlr,
    /// Σ loss / √n, over content words.
    ContentLoss,
    /// Σ loss / √n, over names.
    NameLoss,
    /// Σ loss / √n, over numbers.
    NumberLoss,
    /// Σ loss / √n, over function words.
    FunctionLoss,
    /// Σ loss / √n, over punctuation and negation.
    MarkLoss,
    /// √Σ (1 − a), over content words.
    UnalignedContent,
    /// √Σ (1 − a), over names.
    UnalignedNames,
    /// √Σ (1 − a), over numbers.
    UnalignedNumbers,
    /// The lower of the two sides' IDF-weighted coverage, Σ a × idf / Σ idf.
    MinCoverage,
    /// The higher of the two.
    MaxCoverage,
    /// Σ a / n.
    AlignedWords,
    /// Σ null cost / n: how well the lexicon knows these words.
    NullCost,
    /// The largest Σ loss of a run of unaligned words on either side, / √n.
    WorstGap,
    /// The sum of the two sides' largest loss of a lexical word.
    WorstLossSum,
    /// The smaller of those two, which is high when one word was substituted for another.
    WorstLossMin,
    /// √Σ loss², over lexical words.
    LossNorm,
    /// √Σ loss over lexical words, where a word with no mutual link loses its whole null cost.
    OneToOneLoss,
    /// √Σ w over the mutual links, where w = lift / (lift + firm support × n).
    Links,
    /// The mutual links' mean distance d from the diagonal, smoothed: (Σ w × d + 1/3) / (Σ w + 1).
    Distortion,
    /// The mutual links that continue the one before, / n.
    Contiguity,
    /// Minus the log-likelihood of the length ratio.
    LengthCost,
    /// ln n.
    LogLength,
    /// 1 if a word faces the translation of a word that contrasts with it, and else 0.
    Conflict,
    /// Σ word LLR / √n under a low cap. A few rare words may be shared by chance, and many common ones not.
    CommonLlr,
    /// The lower of the two sides' √Σ (1 − a) × rarity, where rarity is the IDF beyond that of common words. Two
    /// sentences of one template each have a rare word left over.
    UnalignedRareMin,
    /// The higher of the two.
    UnalignedRareMax,
    /// The sum of the two sides' shares of their rarity that is unaligned.
    UnalignedRareShare,
    /// The lower of the two sides' Σ (1 − a) over numbers, up to 1: high when one number stands for another.
    ReplacedNumber,
    /// The same as `WorstLossMin`, among words with no mutual link that stand beside the two ends of one: high when a
    /// word stands in another's very place.
    ReplacedWord,
}

impl Feature {
    pub fn names() -> Vec<String> {
        Feature::VARIANTS.iter().map(|feature| format!("{feature:?}")).collect()
    }
}

/// The value of every [`Feature`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Features([f32; Feature::COUNT]);

impl Features {
    pub fn as_slice(&self) -> &[f32] {
        &self.0
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

/// What the features of a pair are computed from.
struct PairStats {
    sides: Both<SideStats>,
    links: LinkStats,
    /// The mean number of words of the two sides.
    words: f32,
    length_cost: f32,
    conflict: f32,
}

impl PairStats {
    #[inline]
    fn value(&self, feature: Feature) -> f32 {
        let Both { source, target } = &self.sides;
        let (words, root) = (self.words, self.words.sqrt());
        let loss = |kind: WordKind| (source.loss[kind as usize] + target.loss[kind as usize]) / root;
        let unaligned =
            |kind: WordKind| (source.unaligned[kind as usize] + target.unaligned[kind as usize]).sqrt();
        match feature {
            Feature::Score => self.llr() / root,
            Feature::Llr => self.llr(),
            Feature::LlrPerWord => self.llr() / words,
            Feature::FunctionLlr => (source.function_llr + target.function_llr) / root,
            Feature::ContentLoss => loss(WordKind::Content),
            Feature::NameLoss => loss(WordKind::Name),
            Feature::NumberLoss => loss(WordKind::Number),
            Feature::FunctionLoss => loss(WordKind::Function),
            Feature::MarkLoss => loss(WordKind::Mark),
            Feature::UnalignedContent => unaligned(WordKind::Content),
            Feature::UnalignedNames => unaligned(WordKind::Name),
            Feature::UnalignedNumbers => unaligned(WordKind::Number),
            Feature::MinCoverage => source.coverage().min(target.coverage()),
            Feature::MaxCoverage => source.coverage().max(target.coverage()),
            Feature::AlignedWords => (source.aligned + target.aligned) / words,
            Feature::NullCost => (source.null_cost + target.null_cost) / words,
            Feature::WorstGap => source.worst_gap.max(target.worst_gap) / root,
            Feature::WorstLossSum => source.worst_loss + target.worst_loss,
            Feature::WorstLossMin => source.worst_loss.min(target.worst_loss),
            Feature::LossNorm => (source.squared_loss + target.squared_loss).sqrt(),
            Feature::OneToOneLoss => (source.one_to_one_loss + target.one_to_one_loss).sqrt(),
            Feature::Links => self.links.weight.sqrt(),
            Feature::Distortion => self.links.distortion,
            Feature::Contiguity => self.links.contiguous / words,
            Feature::LengthCost => self.length_cost,
            Feature::LogLength => words.ln(),
            Feature::Conflict => self.conflict,
            Feature::CommonLlr => (source.common_llr + target.common_llr) / root,
            Feature::UnalignedRareMin => source.unaligned_rarity.min(target.unaligned_rarity).sqrt(),
            Feature::UnalignedRareMax => source.unaligned_rarity.max(target.unaligned_rarity).sqrt(),
            Feature::UnalignedRareShare => source.unaligned_rare_share() + target.unaligned_rare_share(),
            Feature::ReplacedWord => self.links.replaced_word,
            Feature::ReplacedNumber => {
                let number = WordKind::Number as usize;
                source.unaligned[number].min(target.unaligned[number]).min(1.0)
            }
        }
    }

    fn llr(&self) -> f32 {
        (self.sides.source.llr + self.sides.target.llr) / 2.0
            - self.length_cost
            - FEATURES.conflict_penalty * self.conflict
    }
}

impl Model<'_> {
    /// The features of each pair. `is_held_out` tells by a pair's position whether the model was trained on it.
    pub(super) fn features_of_pairs(
        &self,
        pairs: &[Both<Passage>],
        is_held_out: impl Fn(usize) -> bool + Sync,
    ) -> Vec<Features> {
        let of_pair = |linker: &mut Linker, (at, &pair): (usize, &Both<Passage>)| {
            linker.set(pair.source.words);
            self.features(linker, pair, is_held_out(at))
        };
        pairs.par_iter().enumerate().map_init(|| self.linker(), of_pair).collect()
    }

    /// The features of a pair that has one of its passages set in `linker`. A training pair must be `held_out`.
    pub(super) fn features(&self, linker: &mut Linker, pair: Both<Passage>, held_out: bool) -> Features {
        linker.link(pair[linker.side().other()].words, held_out);
        let mut losses = std::mem::take(&mut linker.losses);
        let sides = Both::from_fn(|side| {
            SideStats::of(&self.words[side], pair[side], linker.words(side), &mut losses[side])
        });
        let stats = PairStats {
            links: LinkStats::of(linker, pair, &losses),
            sides,
            words: mean_words(pair),
            length_cost: self.lengths.cost(pair),
            conflict: f32::from(self.conflicts.are_in(linker, pair)),
        };
        linker.losses = losses;
        Features(std::array::from_fn(|at| stats.value(Feature::VARIANTS[at])))
    }
}
