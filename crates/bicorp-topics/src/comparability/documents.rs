//! The comparability matrix of two sets of documents, by sparse products.
//!
//! W holds each document's word weights, and R marks the other language's words that a document has a
//! translation for. Then A₁|₂ = W₁R₂ᵀ and A₂|₁ = R₁W₂ᵀ for all pairs at once, and A₁, A₂ are row sums of W.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Translations};
use bicorp_math::{Matrix, SparseRows, masked_sums};

use super::measure::Measure;

/// Rows scored at a time. A batch needs three intermediate matrices.
const BATCH_DOCUMENTS: usize = 8192;

/// W, and its row sums, for some documents of one side.
struct WeightedDocuments<'a> {
    translations: &'a Translations,
    weights: SparseRows,
    totals: Vec<f64>,
}

impl WeightedDocuments<'_> {
    fn new<'a>(
        translations: &'a Translations,
        measure: Measure,
        documents: &[usize],
    ) -> WeightedDocuments<'a> {
        let mut weights = translations.counts.select(documents);
        weights.update_rows(|_, units, counts| {
            for (&unit, count) in units.iter().zip(counts) {
                *count = measure.weight((*count).into(), translations.fanout[unit as usize]) as f32;
            }
        });
        WeightedDocuments {
            translations,
            totals: weights.rows().map(|row| row.sum().into()).collect(),
            weights,
        }
    }

    /// R × Wᵀ: the weight of each other document's words that each of these translates.
    fn matched_weights(&self, others: &WeightedDocuments) -> Matrix {
        let document_frequencies = others.weights.column_counts();
        let links = self.translations.links.rows().zip(0..);
        let links = links.flat_map(|(row, unit)| row.columns.iter().map(move |&other| (unit, other)));
        let links: Vec<(u32, u32)> =
            links.filter(|&(_, other)| document_frequencies[other as usize] > 0).collect();
        let translation_masks = |documents| {
            let (unit_masks, mut masks) =
                (self.weights.masks(documents), vec![0; document_frequencies.len()]);
            links.iter().for_each(|&(unit, other)| masks[other as usize] |= unit_masks[unit as usize]);
            masks
        };
        masked_sums(self.weights.height(), translation_masks, &others.weights)
    }
}

/// The comparability of some documents of `side` (the rows) with some of the other side (the columns).
pub(crate) fn document_matrix(
    pair: &CorpusPair,
    measure: Measure,
    side: Side,
    rows: &[usize],
    columns: &[usize],
) -> Matrix {
    let others = WeightedDocuments::new(&pair.translations[side.other()], measure, columns);
    let by_side = |own: f64, other: f64| {
        if side == Side::Source { Both::new(own, other) } else { Both::new(other, own) }
    };
    let mut matrix = Matrix::zeros(0, columns.len());
    for batch in rows.chunks(BATCH_DOCUMENTS) {
        let own = WeightedDocuments::new(&pair.translations[side], measure, batch);
        let (mut scores, others_matched) =
            rayon::join(|| others.matched_weights(&own).transposed(), || own.matched_weights(&others));
        scores.update_rows(|row, values| {
            for ((value, &other_matched), &other_total) in
                values.iter_mut().zip(others_matched.row(row)).zip(&others.totals)
            {
                let matched = by_side((*value).into(), other_matched.into());
                *value = measure.combine(matched, by_side(own.totals[row], other_total)) as f32;
            }
        });
        matrix.append(scores);
    }
    matrix
}
