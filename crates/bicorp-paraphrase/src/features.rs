//! The features of a sentence pair: Brockett and Dolan's five classes, and a few more.
//!
//! Saved models hold weights by these names, so a feature that changes its meaning needs a new name.

use std::collections::BTreeSet;

use bicorp_math::ratio;

use crate::associations::Associations;
use crate::overlap::{character_coverage, edit_distance, intersection_size, term_coverage};
use crate::parameters::FEATURES;
use crate::wordnet::{Relation, Senses};
use crate::words::{TokenizedPair, Word, cross_product, has_term, pair_name, unshared_words};

/// The features of one pair. None depends on which sentence is first.
#[derive(Debug, Default)]
pub(super) struct Features {
    /// The dense features, which every pair has, always in the same order.
    pub numeric: Vec<(&'static str, f32)>,
    /// The sparse binary features: words and word pairs, ascending and each once.
    pub lexical: Vec<String>,
}

impl Features {
    pub fn new(pair: &TokenizedPair, associations: &Associations, senses: Option<&Senses>) -> Features {
        let (mut features, unshared) = (Features::default(), unshared_words(pair));
        features.string_similarity(pair);
        features.morphological_variants(pair);
        if let Some(senses) = senses {
            features.wordnet_mappings(&unshared, senses);
        }
        features.word_associations(&unshared, associations);
        features.coverage(pair);
        features.differences(pair, &unshared);
        features.lexical.sort_unstable();
        features.lexical.dedup();
        features
    }

    fn string_similarity(&mut self, pair: &TokenizedPair) {
        let lengths = pair.each_ref().map(Vec::len);
        self.min_and_max(["shorter length", "longer length"], lengths.map(|length| length as f32));
        self.count("length difference", lengths[0].abs_diff(lengths[1]));
        self.rate("length ratio", lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));

        let mut words =
            pair.each_ref().map(|words| words.iter().map(|word| word.spelling).collect::<Vec<_>>());
        let edits = edit_distance(&words);
        self.count("edit distance", edits);
        self.rate("relative edit distance", edits, lengths[0] + lengths[1]);

        // Between alphabetised lists of distinct words, each unshared word is one edit.
        for words in &mut words {
            words.sort_unstable();
            words.dedup();
        }
        let (shared, distinct) = (intersection_size(&words), words[0].len() + words[1].len());
        self.count("shared words", shared);
        self.count("lexical distance", distinct - 2 * shared);
        self.rate("relative lexical distance", distinct - 2 * shared, distinct);
    }

    fn morphological_variants(&mut self, pair: &TokenizedPair) {
        let lacks =
            |own: usize, word: &Word| pair[own].iter().all(|present| present.spelling != word.spelling);
        let variants = cross_product(pair)
            .filter(|[one, other]| one.term == other.term && lacks(1, one) && lacks(0, other));
        let names = variants.map(|words| pair_name(words.map(|word| word.spelling)));
        self.word_pairs(["variants", "variant rate"], names, pair);
    }

    fn wordnet_mappings(&mut self, unshared: &TokenizedPair, senses: &Senses) {
        let content = cross_product(unshared).filter(|words| words.iter().all(|word| !word.is_stop));
        let related: Vec<_> = content
            .filter_map(|words| Some((words, senses.relation(words.map(|word| word.term))?)))
            .collect();
        let classes = [
            (Relation::Synonym, ["synonyms", "synonym rate"]),
            (Relation::Hypernym, ["hypernyms", "hypernym rate"]),
        ];
        for (relation, class) in classes {
            let members = related.iter().filter(|(_, found)| *found == relation);
            self.word_pairs(
                class,
                members.map(|(words, _)| pair_name(words.map(|word| word.stem))),
                unshared,
            );
        }
        let unexplained = [0, 1].map(|own| {
            let is_related = |word: &Word| related.iter().any(|(words, _)| words[own].term == word.term);
            unshared[own].iter().filter(|word| !word.is_stop && !is_related(word)).count() as f32
        });
        self.min_and_max(["fewer unexplained words", "more unexplained words"], unexplained);
    }

    fn word_associations(&mut self, unshared: &TokenizedPair, associations: &Associations) {
        let listed = unshared[0].iter().filter_map(|word| Some((word.stem, associations.get(word.stem)?)));
        let associated = listed.flat_map(|(stem, associates)| {
            let found = unshared[1].iter().filter(|other| associates.contains(other.stem));
            found.map(move |other| pair_name([stem, other.stem]))
        });
        self.word_pairs(["associations", "association rate"], associated, unshared);
    }

    /// Adds each pair of a lexical class, and its composite features: how many there are, and how many for
    /// each of the words that they were found `among`.
    fn word_pairs(
        &mut self,
        [class, rate]: [&'static str; 2],
        names: impl Iterator<Item = String>,
        among: &TokenizedPair,
    ) {
        let names: BTreeSet<String> = names.collect();
        self.count(class, names.len());
        self.rate(rate, names.len(), among[0].len() + among[1].len());
        self.lexical.extend(names.iter().map(|name| format!("{class}: {name}")));
    }

    /// Beyond the paper: the share of the word and character n-grams of each sentence that the other has.
    fn coverage(&mut self, pair: &TokenizedPair) {
        self.min_and_max(["lower term coverage", "higher term coverage"], term_coverage(pair, 1));
        self.min_and_max(["lower bigram coverage", "higher bigram coverage"], term_coverage(pair, 2));
        self.min_and_max(["lower trigram coverage", "higher trigram coverage"], term_coverage(pair, 3));
        self.min_and_max(["lower letter coverage", "higher letter coverage"], character_coverage(pair));
        let content: TokenizedPair =
            pair.each_ref().map(|words| words.iter().filter(|word| !word.is_stop).copied().collect());
        self.min_and_max(["lower content coverage", "higher content coverage"], term_coverage(&content, 1));

        // Unshared words at the same end of both are a rewording; at the end of only one, an added clause.
        let prefixes = [0, 1].map(|own| leading_unshared(content[own].iter(), &pair[1 - own]));
        let suffixes = [0, 1].map(|own| leading_unshared(content[own].iter().rev(), &pair[1 - own]));
        self.min_and_max(["shorter new beginning", "longer new beginning"], prefixes);
        self.min_and_max(["shorter new ending", "longer new ending"], suffixes);
    }

    /// Beyond the paper: which words differ, and of what kinds.
    fn differences(&mut self, pair: &TokenizedPair, unshared: &TokenizedPair) {
        let counts = |is_of_kind: fn(&&Word) -> bool| {
            unshared.each_ref().map(|words| words.iter().filter(is_of_kind).count() as f32)
        };
        self.min_and_max(["fewer new words", "more new words"], counts(|word| !word.is_stop));
        self.min_and_max(
            ["fewer new numbers", "more new numbers"],
            counts(|word| word.is_number).map(f32::ln_1p),
        );
        self.min_and_max(["fewer new names", "more new names"], counts(|word| word.is_name).map(f32::ln_1p));
        self.count(
            "words spelt alike",
            cross_product(unshared).filter(|words| have_similar_stems(*words)).count(),
        );
        self.lexical.extend(unshared.iter().flatten().map(|word| format!("new: {}", word.stem)));
        let kept = pair[0].iter().filter(|word| has_term(&pair[1], word));
        self.lexical.extend(kept.map(|word| format!("shared: {}", word.stem)));
    }

    fn count(&mut self, name: &'static str, count: usize) {
        self.numeric.push((name, count as f32));
    }

    fn rate(&mut self, name: &'static str, count: usize, total: usize) {
        self.numeric.push((name, ratio(count as f32, total as f32)));
    }

    /// Adds a value of each sentence as their minimum and maximum, which do not depend on their order.
    fn min_and_max(&mut self, [lower, higher]: [&'static str; 2], [one, other]: [f32; 2]) {
        self.numeric.extend([(lower, one.min(other)), (higher, one.max(other))]);
    }
}

/// How many of `words` come before the first that the `other` sentence has too.
fn leading_unshared<'a>(words: impl Iterator<Item = &'a Word<'a>>, other: &[Word]) -> f32 {
    words.take_while(|word| !has_term(other, word)).count() as f32
}

/// Whether the stems of two content words share a prefix, or one contains the other.
fn have_similar_stems(words: [&Word; 2]) -> bool {
    let is_word =
        |word: &&Word| !word.is_stop && !word.is_number && word.stem.len() >= FEATURES.prefix_length;
    let [one, other] = words.map(|word| word.stem);
    let share_prefix =
        || one.chars().take(FEATURES.prefix_length).eq(other.chars().take(FEATURES.prefix_length));
    words.iter().all(is_word) && (share_prefix() || one.contains(other) || other.contains(one))
}

#[cfg(test)]
mod tests {
    use bicorp_index::{SentencePair, SentencePairs, Synset, WordNet};
    use bicorp_text::{Analysis, Analyzer};

    use super::*;
    use crate::words::TokenizedPairs;

    #[test]
    fn all_five_classes_of_a_worked_pair() {
        let texts = ["The firm bought 12 dogs today", "Today the company purchases an animal and a dog"];
        let analyzer = Analyzer::new("en".parse().unwrap(), Analysis::Standard);
        let pairs = SentencePairs::new("pairs", vec![SentencePair::new(1, texts, None)]);
        let pairs = TokenizedPairs::new(&pairs, &analyzer).unwrap();
        let synset =
            |words: &str, hypernyms| Synset { words: words.split(' ').map(Into::into).collect(), hypernyms };
        let wordnet = WordNet {
            synsets: vec![synset("buy purchase", vec![]), synset("firm", vec![2]), synset("company", vec![])],
            irregular: vec![("bought".into(), "buy".into())],
        };
        let senses = Senses::new(&wordnet, &analyzer, pairs.vocabulary());
        let associations = [("firm".into(), ["compani".into()].into())].into();
        let features = Features::new(&pairs.pair(0), &associations, Some(&senses));
        for feature in [
            ("length difference", 3.0),
            ("shared words", 2.0),
            ("edit distance", 13.0),
            ("lexical distance", 11.0),
            ("variant rate", 1.0 / 15.0),
            ("synonym rate", 1.0 / 9.0),
            ("lower term coverage", 3.0 / 9.0),
            ("more new numbers", 1.0_f32.ln_1p()),
            ("longer new beginning", 3.0),
            ("more unexplained words", 1.0),
        ] {
            assert!(features.numeric.contains(&feature), "{feature:?} in {features:?}");
        }
        let word_pairs: Vec<_> =
            features.lexical.iter().filter(|name| name.matches(' ').count() == 2).collect();
        assert_eq!(
            word_pairs,
            [
                "associations: compani firm",
                "hypernyms: compani firm",
                "synonyms: buy purchas",
                "variants: dog dogs"
            ]
        );
    }
}
