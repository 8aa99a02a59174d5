//! The translation matrix, which projects a bag of words into the other language.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use bicorp_text::{Analysis, Form};
use foldhash::HashMap;

use super::CorpusPair;

impl CorpusPair {
    /// Term × the other side's terms, for the dictionary's pairs of content words and for words spelt
    /// alike. A link's weight is scaled by √(lower / higher) of its words' relative document frequencies,
    /// then divided by √(row sum × column sum), with each sum at least 1.
    #[doc(hidden)]
    pub fn translation_matrix(&self) -> Both<SparseRows> {
        let sizes = self.sides.as_ref().map(|side| side.vocabulary().terms.len());
        let relative_frequency = |side: Side, term: u32| {
            let frequency = self.sides[side].document_frequencies.get(term as usize).copied();
            frequency.map_or(0.0, |frequency| frequency as f32 / self.sides[side].len() as f32)
        };
        let links = self.translations.source.links.rows().take(sizes.source).zip(0..);
        let listed =
            links.flat_map(|(row, term)| row.iter().map(move |(other, weight)| (term, other, weight)));
        let mut cells: Vec<_> = listed
            .chain(self.identical_spellings())
            .map(|(source, target, weight)| {
                let (one, other) =
                    (relative_frequency(Side::Source, source), relative_frequency(Side::Target, target));
                (source, target, weight * (one.min(other) / one.max(other)).sqrt())
            })
            .collect();
        cells.retain(|cell| cell.2 > 0.0);
        let mut forward = SparseRows::from_cells(sizes.source, sizes.target, cells);
        let target_totals = forward.sum_of(0..sizes.source);
        forward.update_rows(|_, targets, weights| {
            // In double precision, as the other side's, so that neither the order of terms nor of sides matters.
            let total = weights.iter().copied().map(f64::from).sum::<f64>().max(1.0);
            for (&target, weight) in targets.iter().zip(weights) {
                *weight /= (total as f32 * target_totals[target as usize].max(1.0) as f32).sqrt();
            }
        });
        let backward = forward.transposed();
        Both::new(forward, backward)
    }

    /// The terms of each source spelling that the target corpus has too: names, numbers and loans.
    fn identical_spellings(&self) -> Vec<(u32, u32, f32)> {
        if self.sides.source.analyzer.analysis() == Analysis::Verbatim {
            return Vec::new();
        }
        let spellings = Both::in_parallel(|side| {
            let (own, other) = (&self.sides[side], &self.sides[side.other()]);
            let spelling =
                |form: &Form| (other.analyzer.level_letters(own.analyzer.fold(&form.text)), form.term);
            own.vocabulary().forms.iter().map(spelling).collect::<Vec<_>>()
        });
        let mut targets: HashMap<&str, Vec<u32>> = HashMap::default();
        spellings.target.iter().for_each(|(spelling, term)| targets.entry(spelling).or_default().push(*term));
        let mut links = Vec::new();
        for (spelling, source) in &spellings.source {
            links
                .extend(targets.get(&**spelling).into_iter().flatten().map(|&target| (*source, target, 1.0)));
        }
        links
    }
}
