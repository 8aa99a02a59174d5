//! The key words of a group of documents, as translation pairs.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_math::{Scored, SparseRows, Top, ratio};
use foldhash::HashSet;
use unicode_normalization::UnicodeNormalization;

use super::parameters::KEYWORDS;
use crate::order::Order;

/// A key word of a topic in both languages. One is missing where the other has no translation in its corpus.
pub type Keyword = Both<Option<String>>;

/// Finds key words, and pairs them with translations that people will recognise.
pub(super) struct KeywordFinder<'a> {
    pair: &'a CorpusPair,
    /// Breaks ties.
    order: &'a Order,
    /// Unit × the positions of its entries in the pair.
    entries: Both<SparseRows>,
}

impl<'a> KeywordFinder<'a> {
    pub fn new(pair: &'a CorpusPair, order: &'a Order) -> KeywordFinder<'a> {
        let entries = Both::in_parallel(|side| {
            let mut units =
                SparseRows::with_capacity(pair.translations[side].fanout.len(), pair.entries.len());
            pair.entries.iter().for_each(|(own, _)| units.push([(own[side], 1.0)]));
            units.transposed()
        });
        KeywordFinder { pair, order, entries }
    }

    /// The other side's term of each of a term's entries, and from 0 to 1 how closely the displayed words match the
    /// entry, as the product of a power of their common-prefix ratios. Stems link `ambulance` to `marché` through
    /// `ambulate` and `marcher`, which no label should show.
    fn entry_matches(&self, side: Side, term: usize) -> impl Iterator<Item = (u32, f32)> {
        self.entries[side].row(term).columns.iter().filter_map(move |&entry| {
            let (units, entry) = &self.pair.entries[entry as usize];
            let similarity = |side: Side| {
                let (term, vocabulary) = (units[side] as usize, self.pair.sides[side].vocabulary());
                let is_word = term < vocabulary.terms.len() && vocabulary.is_content_word(term);
                let prefix_ratio = || common_prefix_ratio(&entry.words[side], &vocabulary.display(term));
                is_word.then(|| prefix_ratio().powi(KEYWORDS.prefix_power))
            };
            let own = similarity(side).filter(|&own| own >= KEYWORDS.min_entry_match)?;
            Some((units[side.other()], own * similarity(side.other())?))
        })
    }

    /// The `count` best key words of a topic, given its documents on each side.
    pub fn find(&self, documents: Both<&[usize]>, count: usize) -> Vec<Keyword> {
        let keyness = Both::from_fn(|side| keyness(self.pair, side, documents[side]));
        let mut candidates: Vec<(f32, Both<Option<usize>>)> = Vec::new();
        for side in self.order.sides {
            let by_rank = &self.order.terms[side].terms;
            let distinctive = by_rank.iter().map(|&term| keyness[side][term]).enumerate();
            for word in Top::of(KEYWORDS.candidates, distinctive.filter(|(_, keyness)| *keyness > 0.0)) {
                let translation = self.translate(side, by_rank[word.index], &keyness[side.other()]);
                let pair_keyness = translation.map_or(0.0, |other| (word.score * other.score).sqrt());
                let mut terms = Both::from_fn(|_| translation.map(|other| other.index));
                terms[side] = Some(by_rank[word.index]);
                candidates.push((pair_keyness.max(KEYWORDS.one_sided_weight * word.score), terms));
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
        let same = same.map(|same| (same, if has_entry { KEYWORDS.min_entry_match } else { 1.0 }));
        let entry_matches = self
            .entry_matches(side, term)
            .chain(same)
            .filter(|&(_, entry_match)| entry_match >= KEYWORDS.min_entry_match);
        let scored = entry_matches.map(|(word, entry_match)| {
            let index = word as usize;
            // Ties, as when none is key, go to a frequent word with few other senses.
            let senses = self.pair.translations[side.other()].fanout[index].max(1) as f32;
            let tie_break = entry_match * (other.document_frequencies[index] as f32).ln_1p() / senses.sqrt();
            (Scored { index, score: entry_match * other_keyness[index] }, tie_break)
        });
        let rank = |word: Scored| self.order.terms[side.other()].ranks[word.index];
        let best = scored.max_by(|a, b| {
            a.0.score.total_cmp(&b.0.score).then(a.1.total_cmp(&b.1)).then(rank(b.0).cmp(&rank(a.0)))
        });
        best.map(|(best, _)| best)
    }
}

/// The length of the common prefix over that of the longer word, ignoring case.
fn common_prefix_ratio(one: &str, other: &str) -> f32 {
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

/// Each term's keyness in these documents against the rest: the geometric mean of its pointwise KL
/// divergences by document frequency and by token frequency. The first alone misses what every long page
/// mentions, and the second favours common words.
fn keyness(pair: &CorpusPair, side: Side, documents: &[usize]) -> Vec<f32> {
    let (index, terms) = (&pair.sides[side], &pair.sides[side].vocabulary().terms);
    let mut frequencies = vec![(0.0, 0.0); terms.len()];
    for (term, count) in documents.iter().flat_map(|&document| index.counts.row(document).iter()) {
        let (document_frequency, occurrences) = &mut frequencies[term as usize];
        (*document_frequency, *occurrences) = (*document_frequency + 1.0, *occurrences + count);
    }
    let words: usize = documents.iter().map(|&document| index.tokens.forms(document).len()).sum();
    let keyness = |(term, (document_frequency, occurrences)): (usize, (f32, f32))| {
        let by_documents = pointwise_kl(
            [document_frequency, index.document_frequencies[term] as f32],
            [documents.len(), index.len()],
        );
        let by_tokens = pointwise_kl([occurrences, terms[term].count as f32], [words, index.tokens.total()]);
        let keyness = (by_documents * by_tokens).sqrt();
        if keyness > 0.0 && index.is_own_content_word(term) { keyness } else { 0.0 }
    };
    frequencies.into_iter().enumerate().map(keyness).collect()
}

/// The pointwise Kullback-Leibler divergence p ln(p / q), or 0 if that is negative. p is a term's relative
/// frequency in a part, and q that in the rest. Both arrays have the part's figure, then the whole's.
fn pointwise_kl([count, all]: [f32; 2], [part, whole]: [usize; 2]) -> f32 {
    if count == 0.0 {
        return 0.0;
    }
    // Smoothed, so that a word never seen elsewhere is not infinitely key.
    let rest = if part == whole { part } else { whole - part + 1 };
    let (share, share_in_rest) = (count / part as f32, ((all - count).max(0.0) + 0.5) / rest as f32);
    (share * (share / share_in_rest).ln()).max(0.0)
}
