//! Compositional translation, in any order: `wind speed`, `vitesse du vent`, `Windgeschwindigkeit`.
//!
//! A *link* joins a part of the query to a part of the candidate that translates it. A part is a word, a piece of a
//! compound or a run of words. `alignment.rs` chooses among the links.

use std::ops::Range;

use bicorp_base::Both;
use bicorp_math::{Accumulator, SparseRows, Top};
use rayon::prelude::*;

use super::alignment::{Coverage, Link};
use crate::index::LemmaIndex;
use crate::problem::Problem;
use crate::ranker::parameters::COMPOSITION;
use crate::ranker::pieces::{CELLS_PER_WORD, Cells, Piece, Pieces};
use crate::ranker::query::Word;

/// Further words of a term count as untranslated.
pub(crate) const MAX_WORDS: usize = Cells::BITS as usize / CELLS_PER_WORD;

/// One way to read a query, with the translations of its parts.
pub(crate) struct Reading {
    words: usize,
    /// By target unit.
    wanted: Vec<Wanted>,
}

/// A target unit that translates some cells of the query.
#[derive(Clone, Copy)]
struct Wanted {
    unit: u32,
    cells: Cells,
    strength: f32,
}

impl Reading {
    pub fn new(words: usize) -> Reading {
        Reading { words, wanted: Vec::new() }
    }

    /// The cells of some whole words.
    pub fn cells(words: Range<usize>) -> Cells {
        words.map(|word| Cells::from(u8::MAX) << (CELLS_PER_WORD * word)).sum()
    }

    /// Adds the target units that translate a part, each with its strength.
    pub(in crate::ranker) fn add(&mut self, cells: Cells, translations: impl Iterator<Item = (u32, f32)>) {
        let strong = translations.filter(|&(_, strength)| strength >= COMPOSITION.min_strength);
        self.wanted.extend(strong.map(|(unit, strength)| Wanted { unit, cells, strength }));
        self.wanted.sort_by_key(|wanted| wanted.unit);
    }

    fn wanted_from(&self, unit: usize) -> &[Wanted] {
        &self.wanted[self.wanted.partition_point(|wanted| (wanted.unit as usize) < unit)..]
    }
}

/// An expression with its abbreviations spelt out, if it has any.
pub(crate) fn expanded(index: &LemmaIndex, lemmas: &[u32]) -> Option<Vec<u32>> {
    let short_at = |at: usize| {
        (at + 1..=lemmas.len()).rev().find_map(|end| Some((at..end, index.long_form(&lemmas[at..end])?)))
    };
    let (short, long) = (0..lemmas.len()).find_map(short_at)?;
    let rest = &lemmas[short.end..];
    Some([&lemmas[..short.start], long, expanded(index, rest).as_deref().unwrap_or(rest)].concat())
}

pub(super) struct Composition {
    /// By target lemma.
    pieces: Vec<Vec<Piece>>,
    /// The first unit that is a candidate.
    first_candidate: usize,
    /// Target unit × the candidates that hold it.
    postings: SparseRows,
    /// For each candidate, its number of words and the factor for its frequency.
    sizes: Vec<(f32, f32)>,
    /// Whether each candidate has an abbreviation that its corpus defines.
    pub is_abbreviated: Vec<bool>,
}

impl Composition {
    pub fn new(problem: &Problem, units: &Pieces) -> Composition {
        let target = &problem.sides.target;
        let of_lemma = |(lemma, count): (usize, u32)| {
            if count == 0 { Vec::new() } else { units.of_word(&Word::of_lemma(target, lemma as u32)) }
        };
        let counts = target.lemmas.all.par_iter().map(|lemma| lemma.count);
        let pieces: Vec<Vec<Piece>> = counts.enumerate().map(of_lemma).collect();
        let spelt_out: Vec<_> =
            problem.candidates.par_iter().map(|found| expanded(target, &found.lemmas)).collect();
        let contents = SparseRows::build(problem.candidates.len(), units.count(), |row, sums| {
            let lemmas = &problem.candidates[row].lemmas;
            for &lemma in lemmas.iter().chain(spelt_out[row].iter().flatten()) {
                pieces[lemma as usize].iter().for_each(|piece| sums.add(piece.unit, 1.0));
            }
        });
        let sizes = problem.candidates.iter().map(|found| {
            (found.lemmas.len() as f32, 1.0 + COMPOSITION.frequency_weight * (found.count() as f32).ln())
        });
        Composition {
            postings: contents.transposed(),
            first_candidate: units.count(),
            pieces,
            sizes: sizes.collect(),
            is_abbreviated: spelt_out.iter().map(Option::is_some).collect(),
        }
    }

    /// The coverage under the readings of the query and of the candidate that fit each other best.
    pub fn coverage(&self, problem: &Problem, readings: &[Reading], candidate: usize) -> Coverage {
        let lemmas = &problem.candidates[candidate].lemmas;
        let spelt_out =
            self.is_abbreviated[candidate].then(|| expanded(&problem.sides.target, lemmas)).flatten();
        let pairs = [lemmas].into_iter().chain(&spelt_out).flat_map(|lemmas| {
            readings.iter().map(move |reading| {
                Coverage::new(self.links(problem, reading, lemmas), Both::new(reading.words, lemmas.len()))
            })
        });
        pairs
            .reduce(|best, other| if other.total() > best.total() { other } else { best })
            .unwrap_or_else(|| Coverage::new(Vec::new(), Both::new(1, lemmas.len())))
    }

    fn links(&self, problem: &Problem, reading: &Reading, lemmas: &[u32]) -> Vec<Link> {
        let lemmas = &lemmas[..lemmas.len().min(MAX_WORDS)];
        let link = |wanted: &Wanted, cells| Link {
            cells: Both::new(wanted.cells, cells),
            strength: wanted.strength,
        };
        let mut links = Vec::new();
        for (at, &lemma) in lemmas.iter().enumerate() {
            for piece in &self.pieces[lemma as usize] {
                let same = reading
                    .wanted_from(piece.unit as usize)
                    .iter()
                    .take_while(|wanted| wanted.unit == piece.unit);
                links.extend(same.map(|wanted| link(wanted, piece.cells(at))));
            }
        }
        for wanted in reading.wanted_from(self.first_candidate).iter().filter(|_| lemmas.len() > 1) {
            let phrase = &problem.candidates[wanted.unit as usize - self.first_candidate].lemmas;
            let start = lemmas.windows(phrase.len()).position(|run| run == phrase);
            links.extend(start.map(|start| link(wanted, Reading::cells(start..start + phrase.len()))));
        }
        links
    }

    /// The candidates that cover a query best, of those that hold translations of most of its parts and little else.
    pub fn nearest(
        &self,
        problem: &Problem,
        readings: &[Reading],
        count: usize,
        sums: &mut [Accumulator; 2],
    ) -> Vec<usize> {
        let mut found = Vec::new();
        for reading in readings.iter().filter(|reading| !reading.wanted.is_empty()) {
            found.extend(self.holding(problem, reading, COMPOSITION.retrieval_factor * count, sums));
        }
        found.sort_unstable();
        found.dedup();
        let score = |&id: &usize| (id, self.coverage(problem, readings, id).total() * self.sizes[id].1);
        Top::of(count, found.iter().map(score)).iter().map(|best| best.index).collect()
    }

    fn holding(
        &self,
        problem: &Problem,
        reading: &Reading,
        count: usize,
        [of_half, of_all]: &mut [Accumulator; 2],
    ) -> Vec<usize> {
        // A lone word counts as two halves, and each of several as one.
        let groups: Vec<Cells> = match reading.words {
            1 => vec![1, 1 << (CELLS_PER_WORD - 1)],
            words => (0..words.min(MAX_WORDS)).map(|word| Reading::cells(word..word + 1)).collect(),
        };
        for group in &groups {
            for wanted in reading.wanted.iter().filter(|wanted| wanted.cells & group != 0) {
                let Some(candidate) = (wanted.unit as usize).checked_sub(self.first_candidate) else {
                    of_half.add_row(self.postings.row(wanted.unit as usize), wanted.strength);
                    continue;
                };
                let lemmas = &problem.candidates[candidate].lemmas;
                for whole in lemmas.iter().filter_map(|&lemma| self.pieces[lemma as usize].first()) {
                    of_half.add_row(
                        self.postings.row(whole.unit as usize),
                        wanted.strength / lemmas.len() as f32,
                    );
                }
            }
            // The root favours candidates that translate every part, however weakly.
            of_half.drain().for_each(|(candidate, sum)| of_all.add(candidate, sum.min(1.0).sqrt()));
        }
        let parts = groups.len() as f32;
        let score = |(candidate, sum): (u32, f32)| {
            let (words, frequency) = self.sizes[candidate as usize];
            (candidate as usize, sum / (parts + words.max(parts)) * frequency)
        };
        Top::of(count, of_all.drain().map(score)).iter().map(|best| best.index).collect()
    }
}
