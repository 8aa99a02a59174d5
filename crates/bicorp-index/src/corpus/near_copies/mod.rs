//! Groups of texts that repeat each other, found in about linear time.
//!
//! A text is the set of its terms. MinHash signatures (Broder 1997) are sorted by each of several bands, which
//! brings similar texts side by side, and neighbours are then compared by their Jaccard coefficient,
//! J = |A ∩ B| / |A ∪ B|. Groups are the connected components of the pairs that have a `relation`.

mod relation;

use std::ops::Range;

use bicorp_math::blocks;
use bicorp_text::{Language, Token, Vocabulary};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use self::relation::{Relation, Relations};
use crate::parameters::NEAR_COPIES;

/// A band is four hashes of 16 bits, so that it sorts as one number.
const BAND: usize = 4;
const BANDS: usize = 8;
/// The texts that one thread compares with their neighbours at a time.
const BLOCK_TEXTS: usize = 512;
type Signature = [u16; BAND * BANDS];

/// For each text, the first text of its group, which is itself if it has no like.
#[derive(Clone, Debug, Default)]
pub struct NearCopies {
    /// *Copies* say the same: one is the other with a few words more, or both are long and all but equal.
    pub copies: Vec<u32>,
    /// A *template* also joins siblings, which share most words but put another name, number or word in a slot.
    pub templates: Vec<u32>,
}

impl NearCopies {
    /// Groups `count` texts, each given by its forms.
    pub(super) fn new<'a>(
        count: usize,
        forms: impl Fn(usize) -> &'a [Token] + Sync,
        language: &Language,
        vocabulary: &Vocabulary,
    ) -> NearCopies {
        let term_of: Vec<u32> = vocabulary.forms.iter().map(|form| form.term).collect();
        let terms = |text: usize| forms(text).iter().map(|token| term_of[token.id()]);
        let relations = Relations::new(language, vocabulary);
        let level = Level::new();
        let signatures: Vec<Signature> = (0..count)
            .into_par_iter()
            .map(|text| dispatch!(level, _simd => signature(terms(text))))
            .collect();
        let (mut copies, mut templates) = (Components::new(count), Components::new(count));
        for band in 0..BANDS {
            let mut pairs = neighbours(&signatures, band);
            pairs.retain(|&[one, other]| copies.root(one) != copies.root(other));
            let relate = |pair: [u32; 2]| {
                Some((pair, relations.between(&pair.map(|text| terms(text as usize).collect()))?))
            };
            for (pair, relation) in pairs.into_par_iter().filter_map(relate).collect::<Vec<_>>() {
                templates.join(pair);
                if relation == Relation::Copy {
                    copies.join(pair);
                }
            }
        }
        NearCopies { copies: copies.roots(), templates: templates.roots() }
    }

    /// As if no two of `count` texts were alike.
    pub fn none(count: usize) -> NearCopies {
        NearCopies { copies: (0..count as u32).collect(), templates: (0..count as u32).collect() }
    }
}

/// The least hash of the terms under each of the hash functions, which are multiply-shift. It is inlined so that it is
/// compiled for each instruction set that `dispatch!` chooses from.
#[inline(always)]
fn signature(terms: impl Iterator<Item = u32>) -> Signature {
    const MULTIPLIERS: [u32; BAND * BANDS] = {
        let (mut multipliers, mut at) = ([0; BAND * BANDS], 0);
        while at < multipliers.len() {
            multipliers[at] = mix(at as u32 + 1) | 1;
            at += 1;
        }
        multipliers
    };
    let mut least = [u32::MAX; BAND * BANDS];
    for hash in terms.map(|term| mix(term + 1)) {
        for (least, multiplier) in least.iter_mut().zip(MULTIPLIERS) {
            *least = hash.wrapping_mul(multiplier).min(*least);
        }
    }
    // The high bits of a minimum are mostly zeros, so all bits are mixed into those that are kept.
    let mut signature = [0; BAND * BANDS];
    for (kept, least) in signature.iter_mut().zip(least) {
        *kept = mix(least) as u16;
    }
    signature
}

/// MurmurHash3's finaliser.
#[inline]
const fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
    bits ^ bits >> 16
}

/// The pairs that lie close when sorted by one band, and whose signatures mostly agree.
fn neighbours(signatures: &[Signature], band: usize) -> Vec<[u32; 2]> {
    let key = |signature: &Signature| {
        signature[band * BAND..][..BAND].iter().fold(0, |key, &hash| key << u16::BITS | u64::from(hash))
    };
    let mut order: Vec<(u64, u32)> = signatures.iter().map(key).zip(0..).collect();
    order.par_sort_unstable();
    let agree = |one: &Signature, other: &Signature| {
        let equal: u16 = one.iter().zip(other).map(|(one, other)| u16::from(one == other)).sum();
        f32::from(equal) >= NEAR_COPIES.min_estimated_jaccard * one.len() as f32
    };
    let of_block = |block: Range<usize>| {
        let texts = &order[block.start.saturating_sub(NEAR_COPIES.window)..block.end];
        // These reads miss the cache, and in a loop of their own they wait together.
        let sorted: Vec<Signature> = texts.iter().map(|&(_, text)| signatures[text as usize]).collect();
        let mut pairs = Vec::new();
        for at in texts.len() - block.len()..texts.len() {
            let before = at.saturating_sub(NEAR_COPIES.window)..at;
            let alike = before.filter(|&earlier| agree(&sorted[earlier], &sorted[at]));
            pairs.extend(alike.map(|earlier| [texts[earlier].1, texts[at].1]));
        }
        pairs
    };
    blocks(order.len(), BLOCK_TEXTS).flat_map_iter(of_block).collect()
}

/// Union-find, where a component's root is its least member.
struct Components(Vec<u32>);

impl Components {
    fn new(count: usize) -> Components {
        Components((0..count as u32).collect())
    }

    fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    fn join(&mut self, pair: [u32; 2]) {
        let [one, other] = pair.map(|item| self.root(item));
        self.0[one.max(other) as usize] = one.min(other);
    }

    fn roots(mut self) -> Vec<u32> {
        (0..self.0.len() as u32).map(|item| self.root(item)).collect()
    }
}

#[cfg(test)]
mod tests {
    use bicorp_text::{Analysis, Analyzer};

    use super::NearCopies;
    use crate::{Corpus, CorpusIndex};

    fn groups(texts: &[&str]) -> NearCopies {
        let analyzer = Analyzer::new("en".parse().unwrap(), Analysis::Standard);
        CorpusIndex::new(Corpus::from_texts("texts", texts.iter().copied()), analyzer)
            .unwrap()
            .document_copies()
    }

    #[test]
    fn insertions_make_copies_and_substitutions_make_siblings() {
        let texts = [
            "Select the row that you want to delete",
            "The wind turned north before the harvest",
            "Select the column that you want to delete",
            "Now select the row that you want to delete",
            "Select the row 12 that you want to delete",
            "THE WIND TURNED NORTH BEFORE THE HARVEST!",
            "A wet harvest",
        ];
        let groups = groups(&texts);
        assert_eq!(groups.copies, [0, 1, 2, 0, 4, 1, 6]);
        assert_eq!(groups.templates, [0, 1, 0, 0, 0, 1, 6]);
    }

    #[test]
    fn a_negation_or_another_order_makes_a_sibling() {
        let groups = groups(&[
            "The new solar panels on the roof of our school will produce enough power in winter",
            "The new solar panels on the roof of our school will not produce enough power in winter",
            "The village won the match against the city",
            "The city won the match against the village",
        ]);
        assert_eq!((groups.copies, groups.templates), (vec![0, 1, 2, 3], vec![0, 0, 2, 2]));
    }

    #[test]
    fn long_texts_are_siblings_by_a_name_or_a_figure_and_not_by_a_dateline() {
        let report = |date: &str, town: &str, speed: u32| {
            format!(
                "{date}. After a cold night with fog along the river and frost on higher ground, the station at \
                 {town} measured gusts of {speed} knots, which should ease before evening as heavy clouds move \
                 east, leaving clear skies, dry roads and a mild breeze for most of tomorrow morning"
            )
        };
        let texts =
            [("3 May", "Leeds", 40), ("4 May", "Leeds", 40), ("3 May", "York", 40), ("3 May", "Leeds", 55)];
        let groups = groups(
            &texts.map(|(date, town, speed)| report(date, town, speed)).each_ref().map(|text| &**text),
        );
        assert_eq!((groups.copies, groups.templates), (vec![0, 0, 2, 3], vec![0; 4]));
    }
}
