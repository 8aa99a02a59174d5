//! Manuals are full of sentences that differ in one word, and each is almost as similar to the other's translation
//! as to its own. The sign of such a near miss is a *conflict*: a word on one side, and on the other the translation
//! of a word that contrasts with it.

use bicorp_base::{Both, Side};
use foldhash::HashSet;

use super::linker::Linker;
use super::links::Links;
use crate::sentences::parameters::CONTRASTS;
use crate::sentences::store::{Passage, SentenceStore};

pub(crate) struct Conflicts {
    pairs: HashSet<Both<u32>>,
    /// A filter that spares most lookups. A target word that is in any pair has one of 64 bits, and a source word has
    /// the bits of all that it conflicts with.
    bits: Both<Vec<u64>>,
}

impl Conflicts {
    pub fn new(stores: &Both<SentenceStore>, links: &Both<Links>) -> Conflicts {
        let found = Both::in_parallel(|side| conflicts_of(stores, &links[side], side));
        let pairs: HashSet<_> = found.source.into_iter().chain(found.target).collect();
        let mut bits = stores.as_ref().map(|store| vec![0; store.kinds.len()]);
        for words in &pairs {
            Side::BOTH
                .iter()
                .for_each(|&side| bits[side][words[side] as usize] |= 1 << (words.target % u64::BITS));
        }
        Conflicts { pairs, bits }
    }

    /// Whether two words of a linked pair conflict that have no partner but each other.
    pub fn are_in(&self, linker: &Linker, pair: Both<Passage>) -> bool {
        let bits = |side: Side, word: u32| self.bits[side][word as usize];
        // Each word, with its bits if it has no mutual link.
        let unlinked = |side: Side| {
            let words = pair[side].words.iter().zip(linker.words(side));
            words.map(move |(&word, linked)| (word, bits(side, word) * u64::from(!linked.is_mutual)))
        };
        let conflict = |(source, all): (u32, u64), (target, bit): (u32, u64)| {
            all & bit != 0 && self.pairs.contains(&Both::new(source, target))
        };
        let word = |side: Side, at: usize| (pair[side].words[at], bits(side, pair[side].words[at]));
        let present = unlinked(Side::Target).fold(0, |all, (_, bit)| all | bit);
        linker.mutual().any(|(at, _)| conflict(word(Side::Source, at.source), word(Side::Target, at.target)))
            || unlinked(Side::Source)
                .filter(|(_, all)| all & present != 0)
                .any(|source| unlinked(Side::Target).any(|target| conflict(source, target)))
    }
}

/// Each word of one side with the translations of the words that contrast with it.
fn conflicts_of(stores: &Both<SentenceStore>, links: &Links, side: Side) -> Vec<Both<u32>> {
    let other = &stores[side.other()];
    let translations = |word: u32| {
        let words = links.of(word).iter().filter(|link| (link.key as usize) < other.first_mark());
        words.map(|link| (link.key, link.lift * other.keys.frequencies[link.key as usize]))
    };
    let mut pairs = Vec::new();
    for (word, contrasts) in (0..).zip(stores[side].contrasts.rows()) {
        let own_probability = |to: u32| translations(word).find(|own| own.0 == to).map_or(0.0, |own| own.1);
        for (to, probability) in contrasts.columns.iter().flat_map(|&contrast| translations(contrast)) {
            if probability >= CONTRASTS.min_probability
                && own_probability(to) < CONTRASTS.conflict_ratio * probability
            {
                pairs.push(Both::from_fn(|of| if of == side { word } else { to }));
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use bicorp_base::Silent;
    use bicorp_index::{Corpus, CorpusPair, Dictionary, PairOptions};
    use bicorp_text::Segmentation;

    use super::*;
    use crate::sentences::features::Feature;
    use crate::sentences::model::{Model, seeds};
    use crate::sentences::store::passages;

    #[test]
    fn the_translation_of_a_contrasting_word_conflicts_unless_it_has_its_own_partner() {
        let english =
            ["Select the first row", "Select the first column", "Delete this row", "Delete a row or column"];
        let french = ["Supprimez cette ligne", "Supprimez cette colonne", "Supprimez une colonne"];
        let corpora =
            Both::new(&english[..], &french).map(|texts| Corpus::from_texts("", texts.iter().copied()));
        let dictionary = Dictionary::from_pairs("", [("row", "ligne"), ("column", "colonne")]);
        let languages = Some(Both::new("en", "fr").map(|tag| tag.parse().unwrap()));
        let options = PairOptions::of(languages, Default::default());
        let pair = CorpusPair::new(corpora, vec![dictionary], &options, &Silent).unwrap();
        let stores = SentenceStore::both(&pair, Segmentation::Lines);
        let pairs =
            [(2, 0), (2, 1), (3, 2)].map(|(source, target)| passages(&stores, Both::new(source, target)));
        let features = Model::new(&stores, &seeds(&pair, &stores), &[]).features_of_pairs(&pairs, |_| false);
        assert_eq!(features.iter().map(|all| all[Feature::Conflict]).collect::<Vec<_>>(), [0.0, 1.0, 0.0]);
    }
}
