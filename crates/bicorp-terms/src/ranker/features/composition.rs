//! Compositional translation, in any order: `wind speed`, `vitesse du vent`, `Windgeschwindigkeit`.

use bicorp_base::{Both, Side};
use bicorp_math::{Accumulator, Scored, SparseRows, Top, ratio};
use rayon::prelude::*;

use crate::index::LemmaIndex;
use crate::index::grammar::Role;
use crate::problem::Problem;
use crate::ranker::lexicon::PartTranslations;
use crate::ranker::parameters::COMPOSITION;

/// A word's term, and the terms of its halves if it is a compound.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    whole: Option<u32>,
    halves: Option<[u32; 2]>,
}

impl Part {
    fn terms(self) -> impl Iterator<Item = u32> + Clone {
        self.whole.into_iter().chain(self.halves.into_iter().flatten())
    }

    /// How well it is translated, whole or by halves, given how well each term is.
    fn covered(self, term: impl Fn(u32) -> f32) -> f32 {
        let by_halves = self.halves.map_or(0.0, |halves| (term(halves[0]) + term(halves[1])) / 2.0);
        self.whole.map_or(0.0, term).max(by_halves)
    }
}

/// How well two expressions translate each other's parts, from 0 to 1.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    /// The mean over the parts of each.
    pub means: Both<f32>,
    /// That of the worst part of either.
    pub min: f32,
    /// The number of parts in the decomposition of the source that fits best.
    pub parts: usize,
    /// 1 if the first and last words keep their order, −1 if they reverse it.
    pub order: f32,
}

pub(super) struct Composition {
    /// By lemma.
    parts: Both<Vec<Part>>,
    /// Target term × the candidates that hold it.
    postings: SparseRows,
}

impl Composition {
    pub fn new(problem: &Problem) -> Composition {
        let parts = Both::in_parallel(|side| {
            let index = &problem.sides[side];
            let parts =
                |lemma: u32| Part { whole: index.lemmas[lemma].term, halves: split_compound(index, lemma) };
            (0..index.lemmas.all.len() as u32).into_par_iter().map(parts).collect::<Vec<_>>()
        });
        let contents =
            SparseRows::build(problem.candidates.len(), problem.sides.target.term_count(), |row, sums| {
                let lemmas = problem.candidates[row].lemmas.iter();
                lemmas
                    .flat_map(|&lemma| parts.target[lemma as usize].terms())
                    .for_each(|term| sums.add(term, 1.0));
            });
        Composition { postings: contents.transposed(), parts }
    }

    /// The ways to split a source expression into parts. The whole is never one, so its entry is not used.
    pub fn decompositions(&self, lemmas: &[u32], translations: &PartTranslations) -> Vec<Vec<Part>> {
        let single = |row: u32| Part { whole: Some(row), halves: None };
        let words: Vec<Part> = lemmas.iter().map(|&lemma| self.parts.source[lemma as usize]).collect();
        if let [word] = words[..] {
            return word.halves.iter().map(|halves| halves.map(single).into()).collect();
        }
        let with_bigram = |(at, bigram): (usize, &[u32])| {
            let row = *translations.bigram_rows.get(bigram).filter(|_| lemmas.len() > 2)?;
            Some([&words[..at], &[single(row)], &words[at + 2..]].concat())
        };
        lemmas.windows(2).enumerate().filter_map(with_bigram).chain([words.clone()]).collect()
    }

    /// The coverage under the decomposition that fits the candidate best.
    pub fn best_coverage(
        &self,
        decompositions: &[Vec<Part>],
        candidate: &[u32],
        translations: &PartTranslations,
    ) -> Coverage {
        let total = |coverage: &Coverage| coverage.means.source + coverage.means.target + coverage.min;
        let coverages =
            decompositions.iter().map(|parts| self.coverage(parts, candidate, &translations.strengths));
        coverages.max_by(|one, other| total(one).total_cmp(&total(other))).unwrap_or_default()
    }

    fn coverage(&self, query: &[Part], candidate: &[u32], table: &SparseRows) -> Coverage {
        let candidate: Vec<Part> = candidate.iter().map(|&lemma| self.parts.target[lemma as usize]).collect();
        let link = |from: u32, to: u32| table.row(from as usize).get(to);
        let words = Both::new(query, &candidate[..]);
        let covered = |side: Side, word: Part, others: &[Part]| {
            let strength =
                |own, other| if side == Side::Source { link(own, other) } else { link(other, own) };
            let terms = others.iter().flat_map(|other| other.terms());
            word.covered(|own| terms.clone().map(|other| strength(own, other)).fold(0.0, f32::max))
        };
        let mut min = 1.0_f32;
        let mut means = Both::from_fn(|side| {
            let each = words[side].iter().map(|&word| covered(side, word, words[side.other()]));
            each.inspect(|&covered| min = min.min(covered)).sum::<f32>() / words[side].len() as f32
        });
        // A word translates one part only, and a compound two.
        let capacity: usize = candidate.iter().map(|word| 1 + usize::from(word.halves.is_some())).sum();
        if capacity < query.len() {
            (means.source, min) =
                (means.source.min(means.target * capacity as f32 / query.len() as f32), 0.0);
        }
        let [first, last] = [query[0], query[query.len() - 1]];
        // How much better the candidate's first word translates a part than its last does.
        let preference = |word: Part| {
            covered(Side::Source, word, &candidate[..1])
                - covered(Side::Source, word, &candidate[candidate.len() - 1..])
        };
        let order = ratio(preference(first) - preference(last), means.source + means.target) * min.sqrt();
        Coverage { means, min, parts: query.len(), order: order.clamp(-1.0, 1.0) }
    }

    /// The candidates that hold translations of most of a query's parts, and little else.
    pub fn nearest(
        &self,
        problem: &Problem,
        query: &[Part],
        translations: &PartTranslations,
        count: usize,
        [of_word, of_all]: &mut [Accumulator; 2],
    ) -> Vec<Scored> {
        for word in query {
            for (term, strength) in
                word.terms().flat_map(|term| translations.strengths.row(term as usize).iter())
            {
                of_word.add_row(self.postings.row(term as usize), strength);
            }
            let cap = if word.halves.is_some() { 2.0 } else { 1.0 };
            of_word.drain().for_each(|(candidate, sum)| of_all.add(candidate, sum.min(cap)));
        }
        let score = |(candidate, sum): (u32, f32)| {
            let found = &problem.candidates[candidate as usize];
            let share = ratio(sum, (query.len() + found.lemmas.len()) as f32);
            (candidate as usize, share * (1.0 + COMPOSITION.frequency_weight * (found.count() as f32).ln()))
        };
        Top::of(count, of_all.drain().map(score))
    }
}

/// Frequency-based compound splitting: the two words of the corpus whose frequencies have the highest product,
/// if that is at least the compound's own frequency.
fn split_compound(index: &LemmaIndex, lemma: u32) -> Option<[u32; 2]> {
    let word = &index.lemmas[lemma];
    if word.is_stop || word.folded.len() > COMPOSITION.max_compound_bytes {
        return None;
    }
    let half = |text: &str| {
        let found = index.lemmas.find(text).filter(|&found| index.roles[found as usize] == Role::Content)?;
        let found = &index.lemmas[found];
        found
            .term
            .filter(|_| text.len() >= COMPOSITION.min_half_bytes && found.term != word.term)
            .map(|term| (term, found.count))
    };
    let splits = word.folded.char_indices().filter_map(|(cut, _)| {
        let (head, tail) = word.folded.split_at(cut);
        let (second, second_count) = half(tail)?;
        let ends = [cut]
            .into_iter()
            .chain(head.char_indices().rev().take(COMPOSITION.max_linking_letters).map(|(end, _)| end));
        let (first, first_count) = ends.into_iter().find_map(|end| half(&head[..end]))?;
        Some((u64::from(first_count) * u64::from(second_count), [first, second]))
    });
    splits.max().filter(|&(product, _)| product >= u64::from(word.count).max(1)).map(|(_, halves)| halves)
}
