//! What the classifier sees of a pair: Brockett and Dolan's five classes of features, and a few more.
//!
//! Saved models hold weights by these names, so a feature that changes its meaning needs a new name.

use std::collections::BTreeSet;

use bicorp_math::ratio;

use crate::associations::Associations;
use crate::overlap::{edit_distance, letter_coverage, shared, term_coverage};
use crate::wording::{WordedPair, Wording, crossed, holds, pair_name, residues};
use crate::wordnet::{Relation, Senses};

/// Words that begin with this many of the same letters are as a rule related, whatever the stemmer says.
const TELLING_BEGINNING: usize = 4;

/// The features of one pair. None depends on which sentence is first.
#[derive(Debug, Default)]
pub(super) struct Features {
    /// Numbers that every pair has, always in the same order.
    pub measures: Vec<(&'static str, f32)>,
    /// The words, and pairs of words, that this pair shows; ascending, each once.
    pub lexical: Vec<String>,
}

impl Features {
    pub fn new(pair: &WordedPair, associations: &Associations, senses: Option<&Senses>) -> Features {
        let (mut features, residues) = (Features::default(), residues(pair));
        features.string_similarity(pair);
        features.morphological_variants(pair);
        if let Some(senses) = senses {
            features.wordnet_mappings(&residues, senses);
        }
        features.word_associations(&residues, associations);
        features.coverage(pair);
        features.differences(pair, &residues);
        features.lexical.sort_unstable();
        features.lexical.dedup();
        features
    }

    fn string_similarity(&mut self, pair: &WordedPair) {
        let lengths = pair.each_ref().map(Vec::len);
        self.of_each(["shorter length", "longer length"], lengths.map(|length| length as f32));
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
        let (shared, distinct) = (shared(&words), words[0].len() + words[1].len());
        self.count("shared words", shared);
        self.count("lexical distance", distinct - 2 * shared);
        self.rate("relative lexical distance", distinct - 2 * shared, distinct);
    }

    fn morphological_variants(&mut self, pair: &WordedPair) {
        let lacks = |own: usize, word: &Wording| pair[own].iter().all(|held| held.spelling != word.spelling);
        let variants =
            crossed(pair).filter(|[one, other]| one.term == other.term && lacks(1, one) && lacks(0, other));
        let names = variants.map(|words| pair_name(words.map(|word| word.spelling)));
        self.word_pairs(["variants", "variant rate"], names, pair);
    }

    fn wordnet_mappings(&mut self, residues: &WordedPair, senses: &Senses) {
        let content = crossed(residues).filter(|words| words.iter().all(|word| !word.is_stop));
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
                residues,
            );
        }
        let unexplained = [0, 1].map(|own| {
            let is_related = |word: &Wording| related.iter().any(|(words, _)| words[own].term == word.term);
            residues[own].iter().filter(|word| !word.is_stop && !is_related(word)).count() as f32
        });
        self.of_each(["fewer unexplained words", "more unexplained words"], unexplained);
    }

    fn word_associations(&mut self, residues: &WordedPair, associations: &Associations) {
        let listed = residues[0].iter().filter_map(|word| Some((word.stem, associations.get(word.stem)?)));
        let associated = listed.flat_map(|(stem, partners)| {
            let found = residues[1].iter().filter(|other| partners.contains(other.stem));
            found.map(move |other| pair_name([stem, other.stem]))
        });
        self.word_pairs(["associations", "association rate"], associated, residues);
    }

    /// Adds each pair of a lexical class, and its composite features: how many there are, and how many for
    /// each of the words that they were found `among`.
    fn word_pairs(
        &mut self,
        [class, rate]: [&'static str; 2],
        names: impl Iterator<Item = String>,
        among: &WordedPair,
    ) {
        let names: BTreeSet<String> = names.collect();
        self.count(class, names.len());
        self.rate(rate, names.len(), among[0].len() + among[1].len());
        self.lexical.extend(names.iter().map(|name| format!("{class}: {name}")));
    }

    /// Beyond the paper: how much of each sentence the other holds.
    fn coverage(&mut self, pair: &WordedPair) {
        self.of_each(["lower term coverage", "higher term coverage"], term_coverage(pair, 1));
        self.of_each(["lower bigram coverage", "higher bigram coverage"], term_coverage(pair, 2));
        self.of_each(["lower trigram coverage", "higher trigram coverage"], term_coverage(pair, 3));
        self.of_each(["lower letter coverage", "higher letter coverage"], letter_coverage(pair));
        let content =
            pair.each_ref().map(|words| words.iter().filter(|word| !word.is_stop).copied().collect());
        self.of_each(["lower content coverage", "higher content coverage"], term_coverage(&content, 1));

        // Unshared words at the same end of both are a rewording; at the end of only one, an added clause.
        let is_new = |own: usize, word: &Wording| !holds(&pair[1 - own], word);
        let heads = [0, 1].map(|own| content[own].iter().take_while(|word| is_new(own, word)).count() as f32);
        let tails =
            [0, 1].map(|own| content[own].iter().rev().take_while(|word| is_new(own, word)).count() as f32);
        self.of_each(["shorter new beginning", "longer new beginning"], heads);
        self.of_each(["shorter new ending", "longer new ending"], tails);
    }

    /// Beyond the paper: which words differ, and of what kinds.
    fn differences(&mut self, pair: &WordedPair, residues: &WordedPair) {
        let counts = |is_of_kind: fn(&&Wording) -> bool| {
            residues.each_ref().map(|words| words.iter().filter(is_of_kind).count() as f32)
        };
        self.of_each(["fewer new words", "more new words"], counts(|word| !word.is_stop));
        self.of_each(
            ["fewer new numbers", "more new numbers"],
            counts(|word| word.is_number).map(f32::ln_1p),
        );
        self.of_each(["fewer new names", "more new names"], counts(|word| word.is_name).map(f32::ln_1p));
        self.count("words spelt alike", crossed(residues).filter(|words| are_spelt_alike(*words)).count());
        self.lexical.extend(residues.iter().flatten().map(|word| format!("new: {}", word.stem)));
        let kept = pair[0].iter().filter(|word| holds(&pair[1], word));
        self.lexical.extend(kept.map(|word| format!("shared: {}", word.stem)));
    }

    fn count(&mut self, name: &'static str, count: usize) {
        self.measures.push((name, count as f32));
    }

    fn rate(&mut self, name: &'static str, count: usize, total: usize) {
        self.measures.push((name, ratio(count as f32, total as f32)));
    }

    /// Adds a value of each sentence, the lower one first.
    fn of_each(&mut self, [lower, higher]: [&'static str; 2], [one, other]: [f32; 2]) {
        self.measures.extend([(lower, one.min(other)), (higher, one.max(other))]);
    }
}

/// Whether two content words begin alike, or one is part of the other.
fn are_spelt_alike(words: [&Wording; 2]) -> bool {
    let is_word = |word: &&Wording| !word.is_stop && !word.is_number && word.stem.len() >= TELLING_BEGINNING;
    let [one, other] = words.map(|word| word.stem);
    let begin_alike = || one.chars().take(TELLING_BEGINNING).eq(other.chars().take(TELLING_BEGINNING));
    words.iter().all(is_word) && (begin_alike() || one.contains(other) || other.contains(one))
}

#[cfg(test)]
mod tests {
    use bicorp_index::{SentencePair, SentencePairs, Synset, WordNet};
    use bicorp_text::{Analysis, Analyzer};

    use super::*;
    use crate::wording::WordedPairs;

    #[test]
    fn all_five_classes_of_a_worked_pair() {
        let texts = ["The firm bought 12 dogs today", "Today the company purchases an animal and a dog"];
        let analyzer = Analyzer::new("en".parse().unwrap(), Analysis::Standard);
        let pairs = SentencePairs::new("pairs", vec![SentencePair::new(1, texts, None)]);
        let pairs = WordedPairs::new(&pairs, &analyzer).unwrap();
        let synset =
            |words: &str, hypernyms| Synset { words: words.split(' ').map(Into::into).collect(), hypernyms };
        let wordnet = WordNet {
            synsets: vec![synset("buy purchase", vec![]), synset("firm", vec![2]), synset("company", vec![])],
            irregular: vec![("bought".into(), "buy".into())],
        };
        let senses = Senses::new(&wordnet, &analyzer, pairs.vocabulary());
        let associations = [("firm".into(), ["compani".into()].into())].into();
        let features = Features::new(&pairs.pair(0), &associations, Some(&senses));
        for measure in [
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
            assert!(features.measures.contains(&measure), "{measure:?} in {features:?}");
        }
        let word_pairs: Vec<_> =
            features.lexical.iter().filter(|name| name.matches(' ').count() == 2).collect();
        assert_eq!(
            word_pairs,
            [
                "associations: compani firm",
                "hypernyms: compani firm",
                "synonyms: bought purchas",
                "variants: dog dogs"
            ]
        );
    }
}
