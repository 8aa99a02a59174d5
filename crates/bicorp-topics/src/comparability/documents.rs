//! The comparability matrix of two sets of documents, by sparse products.
//!
//! W holds each document's word weights, and R marks the other language's words that a document has a
//! translation for. Then A₁|₂ = W₁R₂ᵀ and A₂|₁ = R₁W₂ᵀ for all pairs at once, and A₁, A₂ are row sums of W.

use std::ops::Range;

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Translations};
use bicorp_math::{ColumnSets, Matrix, SparseRows, blocks, kept};
use rayon::prelude::*;

use super::measure::Measure;

/// Rows whose weights are held at a time.
const BATCH_DOCUMENTS: usize = 8192;

/// Rows that one thread weighs at a time.
const WEIGHED_TOGETHER: usize = 64;

/// Rows that one thread scores at a time: few, so that a sample of documents keeps every thread at work.
const SCORED_TOGETHER: usize = 128;

/// The comparability of some documents of `side` (the rows) with some of the other side (the columns).
pub(crate) fn document_matrix(
    pair: &CorpusPair,
    measure: Measure,
    side: Side,
    rows: &[usize],
    columns: &[usize],
) -> Matrix {
    DocumentScorer::new(pair, measure).matrix(side, rows, columns)
}

/// A measure on the documents of a pair.
pub(crate) struct DocumentScorer<'a> {
    translations: &'a Both<Translations>,
    measure: Measure,
    /// Whether each unit counts.
    is_counted: Both<Vec<bool>>,
}

impl<'a> DocumentScorer<'a> {
    pub fn new(pair: &'a CorpusPair, measure: Measure) -> DocumentScorer<'a> {
        let is_counted = pair.translations.as_ref().map(|side| vec![true; side.fanout.len()]);
        DocumentScorer { translations: &pair.translations, measure, is_counted }
    }

    /// The same, taking the units that are in more documents than these for stop words.
    pub fn up_to_frequency(self, most: Both<u32>) -> DocumentScorer<'a> {
        let is_counted = Both::in_parallel(|side| {
            let frequencies = self.translations[side].counts.column_counts();
            frequencies.iter().map(|&frequency| frequency <= most[side]).collect()
        });
        DocumentScorer { is_counted, ..self }
    }

    /// As [`document_matrix`].
    pub fn matrix(&self, side: Side, rows: &[usize], columns: &[usize]) -> Matrix {
        let mut matrix = Matrix::zeros(0, columns.len());
        for batch in rows.chunks(BATCH_DOCUMENTS) {
            matrix.append(self.batch(side, Both::from_fn(|of| if of == side { batch } else { columns })));
        }
        matrix
    }

    fn batch(&self, side: Side, documents: Both<&[usize]>) -> Matrix {
        let (links, other) = (self.links(documents), side.other());
        let weighted =
            Both::in_parallel(|of| self.weigh(of, documents[of], &links.numbers[of], links.widths[of]));
        // R, for some documents of a side.
        let translated = |by: Side, rows: Range<usize>| {
            let (own, mut masks) = (weighted[by].weights.masks(rows), vec![0; links.widths[by.other()]]);
            links.pairs.iter().for_each(|link| masks[link[by.other()] as usize] |= own[link[by] as usize]);
            masks
        };
        let width = documents[other].len();
        let by_columns = ColumnSets::new(width, |rows| translated(other, rows));
        let mut matrix = Matrix::zeros(documents[side].len(), width);
        matrix.update_blocks_of(SCORED_TOGETHER, |rows, block| {
            let by_rows = ColumnSets::new(rows.len(), |some| {
                translated(side, rows.start + some.start..rows.start + some.end)
            });
            by_rows.add_sums_by_set(&weighted[other].weights, block);
            let mut own_matched = vec![0.0; block.len()];
            by_columns.sums_by_row(&weighted[side].weights, rows.clone(), &mut own_matched);
            for (row, (scores, own)) in rows.zip(block.chunks_mut(width).zip(own_matched.chunks(width))) {
                self.combine(side, (own, weighted[side].totals[row]), scores, &weighted[other].totals);
            }
        });
        matrix
    }

    /// Turns the other documents' matched weights into `scores`, given those of one document of `side` and its total.
    fn combine(&self, side: Side, (own, total): (&[f32], f32), scores: &mut [f32], totals: &[f32]) {
        let cells = scores.iter_mut().zip(totals).zip(own);
        let measure = if side == Side::Source { self.measure } else { self.measure.swapped() };
        let score = |measure: Measure, own: f32, other: f32, other_total: f32| {
            measure
                .combine(Both::new(own, other).map(f64::from), Both::new(total, other_total).map(f64::from))
                as f32
        };
        // With a constant measure, the loop of the usual ones vectorises.
        match measure {
            Measure::Lg | Measure::Va2 => {
                cells.for_each(|((other, &all), &own)| *other = score(Measure::Va2, own, *other, all));
            }
            _ => cells.for_each(|((other, &all), &own)| *other = score(measure, own, *other, all)),
        }
    }

    /// The links between the counted units that these documents have.
    fn links(&self, documents: Both<&[usize]>) -> Links {
        let occurs = Both::in_parallel(|side| {
            let mut occurs = vec![false; self.is_counted[side].len()];
            for &document in documents[side] {
                let units = self.translations[side].counts.row(document).columns;
                units.iter().for_each(|&unit| occurs[unit as usize] = self.is_counted[side][unit as usize]);
            }
            occurs
        });
        let mut pairs = Vec::new();
        for (unit, row) in
            (0..).zip(self.translations.source.links.rows()).filter(|row| occurs.source[row.0 as usize])
        {
            let others = row.columns.iter().filter(|&&other| occurs.target[other as usize]);
            pairs.extend(others.map(|&other| Both::new(unit, other)));
        }
        let mut widths = Both::new(0, 0);
        let numbers = Both::from_fn(|side| {
            let mut numbers = vec![None; occurs[side].len()];
            pairs.iter().for_each(|link| numbers[link[side] as usize] = Some(0));
            for number in numbers.iter_mut().flatten() {
                (*number, widths[side]) = (widths[side] as u32, widths[side] + 1);
            }
            pairs.iter_mut().for_each(|link| link[side] = numbers[link[side] as usize].unwrap_or_default());
            numbers
        });
        Links { numbers, widths, pairs }
    }

    fn weigh(
        &self,
        side: Side,
        documents: &[usize],
        numbers: &[Option<u32>],
        width: usize,
    ) -> WeightedDocuments {
        let Translations { counts, fanout, .. } = &self.translations[side];
        let weight = |(unit, count): (u32, f32)| {
            let weight = self.measure.weight(count.into(), fanout[unit as usize]) as f32;
            weight * f32::from(self.is_counted[side][unit as usize])
        };
        let part = |rows: Range<usize>| {
            let (mut part, mut totals) = (SparseRows::new(width), Vec::new());
            for row in documents[rows].iter().map(|&document| counts.row(document)) {
                let mut weights: Vec<f32> = row.iter().map(weight).collect();
                totals.push(round_for_exact_sums(&mut weights));
                let numbers = row.columns.iter().map(|&unit| numbers[unit as usize]);
                part.push(kept(
                    numbers.zip(weights).map(|(at, weight)| ((at.unwrap_or(0), weight), at.is_some())),
                ));
            }
            (part, totals)
        };
        let (parts, totals): (Vec<_>, Vec<_>) = blocks(documents.len(), WEIGHED_TOGETHER).map(part).unzip();
        WeightedDocuments { weights: SparseRows::stack(width, parts), totals: totals.concat() }
    }
}

/// The units that can be matched, numbered without gaps so that their masks stay in the cache.
struct Links {
    numbers: Both<Vec<Option<u32>>>,
    widths: Both<usize>,
    /// The links, by those numbers.
    pairs: Vec<Both<u32>>,
}

/// W in the units that can be matched, and its row sums over all units.
struct WeightedDocuments {
    weights: SparseRows,
    totals: Vec<f32>,
}

/// Rounds weights to the last bit that their total can hold, and gives it. Any sum of them is then exact, and so the
/// same in any order of the units.
fn round_for_exact_sums(weights: &mut [f32]) -> f32 {
    let total = |weights: &[f32]| weights.iter().copied().map(f64::from).sum::<f64>();
    let bound = (total(weights) as u64 + 1).next_power_of_two() as f32;
    weights.iter_mut().for_each(|weight| *weight = (*weight + bound) - bound);
    total(weights) as f32
}
