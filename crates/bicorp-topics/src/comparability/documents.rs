//! Comparability of document pairs, as sparse products.
//!
//! W holds each document's word weights, and R marks the other language's words that a document has a
//! translation for. Then A₁|₂ = W₁R₂ᵀ and A₂|₁ = R₁W₂ᵀ for all pairs at once, and A₁, A₂ are row sums of W.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, Translations};
use bicorp_math::random::{Random, sample_of};
use bicorp_math::{Matrix, SparseRows, masked_sums, ratio};

use super::measure::Measure;

/// Rows that are scored at a time, since each score takes three matrices on its way.
const BATCH_DOCUMENTS: usize = 8192;

/// Documents a side from which the mean comparability of groups is estimated.
const GROUP_SAMPLE: usize = 700;

/// W, and its row sums, for some documents of one side.
struct Profiles<'a> {
    translations: &'a Translations,
    weights: SparseRows,
    totals: Vec<f64>,
}

impl Profiles<'_> {
    fn new<'a>(translations: &'a Translations, measure: Measure, documents: &[usize]) -> Profiles<'a> {
        let mut weights = translations.counts.select(documents);
        weights.update_rows(|_, units, counts| {
            for (&unit, count) in units.iter().zip(counts) {
                *count = measure.weight((*count).into(), translations.fanout[unit as usize]) as f32;
            }
        });
        Profiles { translations, totals: weights.rows().map(|row| row.sum().into()).collect(), weights }
    }

    /// R × Wᵀ: the weight of each other document's words that each of these translates.
    fn translated_in(&self, others: &Profiles) -> Matrix {
        let used = others.weights.column_counts();
        let links = self.translations.links.rows().zip(0..);
        let links = links.flat_map(|(row, unit)| row.columns.iter().map(move |&other| (unit, other)));
        let links: Vec<(u32, u32)> = links.filter(|&(_, other)| used[other as usize] > 0).collect();
        let reach = |documents| {
            let (holders, mut reached) = (self.weights.masks(documents), vec![0; used.len()]);
            links.iter().for_each(|&(unit, other)| reached[other as usize] |= holders[unit as usize]);
            reached
        };
        masked_sums(self.weights.height(), reach, &others.weights)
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
    let others = Profiles::new(&pair.translations[side.other()], measure, columns);
    let by_side = |own: f64, other: f64| {
        if side == Side::Source { Both::new(own, other) } else { Both::new(other, own) }
    };
    let mut matrix = Matrix::zeros(0, columns.len());
    for batch in rows.chunks(BATCH_DOCUMENTS) {
        let own = Profiles::new(&pair.translations[side], measure, batch);
        let (mut scores, others_matched) =
            rayon::join(|| others.translated_in(&own).transposed(), || own.translated_in(&others));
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

/// The mean of a source × target matrix over each pair of groups, given each group's members.
pub(crate) fn group_means(comparability: &Matrix, groups: Both<&[Vec<usize>]>) -> Matrix {
    let mut means = Matrix::zeros(groups.source.len(), groups.target.len());
    means.update_rows(|group, means| {
        let mut sums = vec![0.0; comparability.width()];
        for &row in &groups.source[group] {
            sums.iter_mut().zip(comparability.row(row)).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        for (mean, columns) in means.iter_mut().zip(groups.target) {
            let cells = groups.source[group].len() * columns.len();
            *mean = ratio(columns.iter().map(|&column| sums[column]).sum(), cells as f64) as f32;
        }
    });
    means
}

/// The mean comparability of the documents of each pair of groups, from a sample of each large group.
pub(crate) fn sampled_group_means(
    pair: &CorpusPair,
    measure: Measure,
    groups: Both<&[Vec<usize>]>,
    random: &mut Random,
) -> Matrix {
    let mut documents: Both<Vec<usize>> = Both::default();
    let positions = Both::from_fn(|side| {
        let share = GROUP_SAMPLE.div_ceil(groups[side].len());
        let take = |group: &Vec<usize>| {
            let first = documents[side].len();
            documents[side].extend(sample_of(group, share, random));
            (first..documents[side].len()).collect()
        };
        groups[side].iter().map(take).collect::<Vec<Vec<usize>>>()
    });
    let matrix = document_matrix(pair, measure, Side::Source, &documents.source, &documents.target);
    group_means(&matrix, positions.as_ref().map(Vec::as_slice))
}
