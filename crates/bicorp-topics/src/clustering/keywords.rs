//! The words that set a group of documents apart, as translation pairs.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Entry};
use bicorp_math::{Scored, SparseRows, Top, ratio};
use foldhash::HashSet;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

/// Each side's most distinctive words, among which pairs are looked for.
const CANDIDATES: usize = 150;

/// A word that is key on one side only comes after the pairs, unless it is far stronger.
const ONE_SIDED_WEIGHT: f32 = 0.15;

/// Below this, the shown words are too far from the entry that links them.
const LEAST_GLOSS: f32 = 0.2;

/// A key word of a topic in both languages. One is missing where the other has no translation in its corpus.
pub type Keyword = Both<Option<String>>;

/// Finds key words, and pairs them with translations that people will recognise.
pub(super) struct KeywordFinder<'a> {
    pair: &'a CorpusPair,
    /// Term × the other side's terms: from 0 to 1, how well the pair of shown words matches an entry.
    /// Stems link `ambulance` to `marché` through `ambulate` and `marcher`, which no label should show.
    glosses: Both<SparseRows>,
}

impl<'a> KeywordFinder<'a> {
    pub fn new(pair: &'a CorpusPair) -> KeywordFinder<'a> {
        let vocabularies = pair.sides.as_ref().map(|side| side.vocabulary());
        let gloss = |(units, entry): &(Both<u32>, Entry)| {
            let likeness = |side: Side| {
                let (term, vocabulary) = (units[side] as usize, vocabularies[side]);
                let is_word = term < vocabulary.terms.len() && vocabulary.is_telling(term);
                is_word.then(|| shared_beginning(&entry.words[side], &vocabulary.display(term)).powi(3))
            };
            Some((units.source, units.target, likeness(Side::Source)? * likeness(Side::Target)?))
        };
        let (cells, sizes) =
            (pair.entries.par_iter().filter_map(gloss).collect(), vocabularies.map(|v| v.terms.len()));
        let glosses = SparseRows::from_cells(sizes.source, sizes.target, cells);
        KeywordFinder { pair, glosses: Both::new(glosses.clone(), glosses.transposed()) }
    }

    /// The `count` best key words of a topic, given its documents on each side.
    pub fn find(&self, documents: Both<&[usize]>, count: usize) -> Vec<Keyword> {
        let keyness = Both::from_fn(|side| keyness(self.pair, side, documents[side]));
        let mut candidates: Vec<(f32, Both<Option<usize>>)> = Vec::new();
        for side in Side::BOTH {
            let distinctive = keyness[side].iter().copied().enumerate().filter(|(_, keyness)| *keyness > 0.0);
            for word in Top::of(CANDIDATES, distinctive) {
                let translation = self.translate(side, word.index, &keyness[side.other()]);
                let shared = translation.map_or(0.0, |other| (word.score * other.score).sqrt());
                let mut terms = Both::from_fn(|_| translation.map(|other| other.index));
                terms[side] = Some(word.index);
                candidates.push((shared.max(ONE_SIDED_WEIGHT * word.score), terms));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut used = HashSet::default();
        let is_new = |terms: &Both<Option<usize>>| {
            let words = || Side::BOTH.into_iter().filter_map(|side| Some((side, terms[side]?)));
            let is_new = !words().any(|word| used.contains(&word));
            used.extend(words().filter(|_| is_new));
            is_new
        };
        let chosen = candidates.into_iter().map(|(_, terms)| terms).filter(is_new).take(count);
        chosen
            .map(|terms| Both::from_fn(|side| terms[side].map(|term| self.pair.display(side, term))))
            .collect()
    }

    /// The translation, or same-spelt word, that is most key on the other side, and its keyness there.
    fn translate(&self, side: Side, term: usize, other_keyness: &[f32]) -> Option<Scored> {
        let other = &self.pair.sides[side.other()];
        let (stem, is_stop) = other.analyzer.term(&self.pair.display(side, term));
        let same = other.vocabulary().find(&stem, is_stop).filter(|_| !is_stop);
        let has_entry = self.pair.translations[side].has_entry(term);
        let same = same.map(|same| (same, if has_entry { LEAST_GLOSS } else { 1.0 }));
        let glosses =
            self.glosses[side].row(term).iter().chain(same).filter(|&(_, gloss)| gloss >= LEAST_GLOSS);
        let scored = glosses.map(|(word, gloss)| {
            let index = word as usize;
            // Where none is key, a well-attested word with few other senses is the safest.
            let senses = self.pair.translations[side.other()].fanout[index].max(1) as f32;
            let safety = gloss * (other.document_frequencies[index] as f32).ln_1p() / senses.sqrt();
            (Scored { index, score: gloss * other_keyness[index] }, safety)
        });
        scored.max_by(|a, b| a.0.score.total_cmp(&b.0.score).then(a.1.total_cmp(&b.1))).map(|(best, _)| best)
    }
}

/// The share of the longer word that the two begin with, case aside.
fn shared_beginning(one: &str, other: &str) -> f32 {
    if one == other {
        return 1.0;
    }
    let lower = |word: &str| {
        if word.is_ascii() { word.to_lowercase() } else { word.nfc().collect::<String>().to_lowercase() }
    };
    let [one, other] = [one, other].map(lower);
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    ratio(shared as f32, one.chars().count().max(other.chars().count()) as f32)
}

/// How much more these documents have of each term than the rest: the geometric mean of its gain in holders
/// and in occurrences. Holders alone miss what every long page mentions, and occurrences favour common words.
fn keyness(pair: &CorpusPair, side: Side, documents: &[usize]) -> Vec<f32> {
    let (collection, terms) = (&pair.sides[side], &pair.sides[side].vocabulary().terms);
    let mut seen = vec![(0.0, 0.0); terms.len()];
    for (term, count) in documents.iter().flat_map(|&document| collection.counts.row(document).iter()) {
        let (holders, occurrences) = &mut seen[term as usize];
        (*holders, *occurrences) = (*holders + 1.0, *occurrences + count);
    }
    let words: usize = documents.iter().map(|&document| collection.tokens.forms(document).len()).sum();
    let keyness = |(term, (holders, occurrences)): (usize, (f32, f32))| {
        let in_holders = gain(
            [holders, collection.document_frequencies[term] as f32],
            [documents.len(), collection.len()],
        );
        let keyness = (in_holders
            * gain([occurrences, terms[term].count as f32], [words, collection.tokens.total()]))
        .sqrt();
        if keyness > 0.0 && collection.is_own_word(term) { keyness } else { 0.0 }
    };
    seen.into_iter().enumerate().map(keyness).collect()
}

/// p ln(p / q), or 0 if that is less, where p is the share that a count has of a part and q its share of the
/// rest. Both arrays hold the part's and then the whole's.
fn gain([count, all]: [f32; 2], [part, whole]: [usize; 2]) -> f32 {
    if count == 0.0 {
        return 0.0;
    }
    // Smoothed, so that a word never seen elsewhere is not infinitely key.
    let rest = if part == whole { part } else { whole - part + 1 };
    let (share, elsewhere) = (count / part as f32, ((all - count).max(0.0) + 0.5) / rest as f32);
    (share * (share / elsewhere).ln()).max(0.0)
}
