//! Translation part by part, in any order: `wind speed`, `vitesse du vent`, `Windgeschwindigkeit`.

use bicorp_base::{Both, Side};
use bicorp_math::{Accumulator, Scored, SparseRows, Top, ratio};
use rayon::prelude::*;

use crate::index::Index;
use crate::index::grammar::Role;
use crate::problem::Problem;
use crate::ranker::lexicon::Strengths;

/// The shortest half of a compound, in bytes: three Latin letters, or one Chinese character.
const SHORTEST_HALF: usize = 3;
/// The most letters that join the halves of a compound, like the `s` of `Leistungskurve`.
const LONGEST_JOINT: usize = 2;
/// Longer words are debris.
const LONGEST_COMPOUND: usize = 80;
/// Favours the frequent among candidates with the same parts.
const FREQUENCY_WEIGHT: f32 = 0.03;

/// A word's term, and the terms of its halves if it is a compound.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parts {
    whole: Option<u32>,
    halves: Option<[u32; 2]>,
}

impl Parts {
    fn terms(self) -> impl Iterator<Item = u32> + Clone {
        self.whole.into_iter().chain(self.halves.into_iter().flatten())
    }

    /// How well it is translated, whole or by halves, given how well each term is.
    fn covered(self, term: impl Fn(u32) -> f32) -> f32 {
        let by_halves = self.halves.map_or(0.0, |halves| (term(halves[0]) + term(halves[1])) / 2.0);
        self.whole.map_or(0.0, term).max(by_halves)
    }
}

/// How far two expressions translate each other's words.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    pub means: Both<f32>,
    pub least: f32,
    /// The number of parts in the reading of the source that fits best.
    pub parts: usize,
    /// 1 if the first and last words keep their order, −1 if they reverse it.
    pub order: f32,
}

pub(crate) struct Composition {
    /// Of each lemma.
    parts: Both<Vec<Parts>>,
    /// Target term × the candidates that hold it.
    holders: SparseRows,
}

impl Composition {
    pub fn new(problem: &Problem) -> Composition {
        let parts = Both::in_parallel(|side| {
            let index = &problem.sides[side];
            let parts = |lemma: u32| Parts { whole: index.lemmas[lemma].term, halves: halves(index, lemma) };
            (0..index.lemmas.all.len() as u32).into_par_iter().map(parts).collect::<Vec<_>>()
        });
        let held =
            SparseRows::build(problem.candidates.len(), problem.sides.target.term_count(), |row, sums| {
                let lemmas = problem.candidates[row].lemmas.iter();
                lemmas
                    .flat_map(|&lemma| parts.target[lemma as usize].terms())
                    .for_each(|term| sums.add(term, 1.0));
            });
        Composition { holders: held.transposed(), parts }
    }

    /// The ways to take a source expression apart. Its whole is never a part, since that is what is asked.
    pub fn readings(&self, lemmas: &[u32], strengths: &Strengths) -> Vec<Vec<Parts>> {
        let single = |row: u32| Parts { whole: Some(row), halves: None };
        let words: Vec<Parts> = lemmas.iter().map(|&lemma| self.parts.source[lemma as usize]).collect();
        if let [word] = words[..] {
            return word.halves.iter().map(|halves| halves.map(single).into()).collect();
        }
        let joined = lemmas.windows(2).enumerate().filter(|_| lemmas.len() > 2).filter_map(|(at, two)| {
            Some([&words[..at], &[single(*strengths.joined.get(two)?)], &words[at + 2..]].concat())
        });
        joined.chain([words.clone()]).collect()
    }

    pub fn best_cover(&self, readings: &[Vec<Parts>], candidate: &[u32], strengths: &Strengths) -> Cover {
        let worth = |cover: &Cover| cover.means.source + cover.means.target + cover.least;
        let covers = readings.iter().map(|parts| self.cover(parts, candidate, &strengths.table));
        covers.max_by(|one, other| worth(one).total_cmp(&worth(other))).unwrap_or_default()
    }

    fn cover(&self, query: &[Parts], candidate: &[u32], table: &SparseRows) -> Cover {
        let candidate: Vec<Parts> =
            candidate.iter().map(|&lemma| self.parts.target[lemma as usize]).collect();
        let link = |from: u32, to: u32| table.row(from as usize).get(to);
        let words = Both::new(query, &candidate[..]);
        let covered = |side: Side, word: Parts, others: &[Parts]| {
            word.covered(|own| {
                let others = others.iter().flat_map(|other| other.terms());
                others
                    .map(|other| if side == Side::Source { link(own, other) } else { link(other, own) })
                    .fold(0.0, f32::max)
            })
        };
        let mut least = 1.0_f32;
        let mut means = Both::from_fn(|side| {
            let each = words[side].iter().map(|&word| covered(side, word, words[side.other()]));
            each.inspect(|&covered| least = least.min(covered)).sum::<f32>() / words[side].len() as f32
        });
        // A word translates one part only, and a compound two.
        let room: usize = candidate.iter().map(|word| 1 + usize::from(word.halves.is_some())).sum();
        if room < query.len() {
            (means.source, least) = (means.source.min(means.target * room as f32 / query.len() as f32), 0.0);
        }
        let [first, last] = [query[0], query[query.len() - 1]];
        let lean = |word: Parts| {
            covered(Side::Source, word, &candidate[..1])
                - covered(Side::Source, word, &candidate[candidate.len() - 1..])
        };
        let order = ratio(lean(first) - lean(last), means.source + means.target) * least.sqrt();
        Cover { means, least, parts: query.len(), order: order.clamp(-1.0, 1.0) }
    }

    /// The candidates that hold translations of most of a query's parts, and little else.
    pub fn nearest(
        &self,
        problem: &Problem,
        query: &[Parts],
        strengths: &Strengths,
        count: usize,
        [of_word, of_all]: &mut [Accumulator; 2],
    ) -> Vec<Scored> {
        for word in query {
            for (term, strength) in word.terms().flat_map(|term| strengths.table.row(term as usize).iter()) {
                of_word.add_row(self.holders.row(term as usize), strength);
            }
            let most = if word.halves.is_some() { 2.0 } else { 1.0 };
            of_word.drain().for_each(|(candidate, sum)| of_all.add(candidate, sum.min(most)));
        }
        let score = |(candidate, sum): (u32, f32)| {
            let found = &problem.candidates[candidate as usize];
            let share = ratio(sum, (query.len() + found.lemmas.len()) as f32);
            (candidate as usize, share * (1.0 + FREQUENCY_WEIGHT * (found.count() as f32).ln()))
        };
        Top::of(count, of_all.drain().map(score))
    }
}

/// The two words of the corpus that a word is best made of, if they are no rarer than it is.
fn halves(index: &Index, lemma: u32) -> Option<[u32; 2]> {
    let word = &index.lemmas[lemma];
    if word.is_stop || word.folded.len() > LONGEST_COMPOUND {
        return None;
    }
    let half = |text: &str| {
        let found = index.lemmas.find(text).filter(|&found| index.roles[found as usize] == Role::Content)?;
        let found = &index.lemmas[found];
        found
            .term
            .filter(|_| text.len() >= SHORTEST_HALF && found.term != word.term)
            .map(|term| (term, found.count))
    };
    let splits = word.folded.char_indices().filter_map(|(cut, _)| {
        let (head, tail) = word.folded.split_at(cut);
        let (second, second_count) = half(tail)?;
        let ends = [cut].into_iter().chain(head.char_indices().rev().take(LONGEST_JOINT).map(|(end, _)| end));
        let (first, first_count) = ends.into_iter().find_map(|end| half(&head[..end]))?;
        Some((u64::from(first_count) * u64::from(second_count), [first, second]))
    });
    splits.max().filter(|&(product, _)| product >= u64::from(word.count).max(1)).map(|(_, halves)| halves)
}
