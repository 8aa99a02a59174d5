//! The translation matrix, which projects a bag of words into the other language.

use bicorp_base::{Both, Side};
use bicorp_math::SparseRows;
use bicorp_text::Analysis;
use rayon::prelude::*;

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
            let total = weights.iter().sum::<f32>().max(1.0);
            for (&target, weight) in targets.iter().zip(weights) {
                *weight /= (total * target_totals[target as usize].max(1.0) as f32).sqrt();
            }
        });
        let backward = forward.transposed();
        Both::new(forward, backward)
    }

    /// The terms of each source spelling that the target corpus has too: names, numbers and loans.
    fn identical_spellings(&self) -> Vec<(u32, u32, f32)> {
        let Both { source, target } = &self.sides;
        if source.analyzer.analysis() == Analysis::Verbatim {
            return Vec::new();
        }
        let target_terms: foldhash::HashMap<String, u32> = target
            .vocabulary()
            .forms
            .iter()
            .map(|form| (source.analyzer.level_letters(target.analyzer.fold(&form.text)), form.term))
            .collect();
        let forms = source.vocabulary().forms.par_iter();
        let fold = |text: &str| target.analyzer.level_letters(source.analyzer.fold(text));
        forms.filter_map(|form| Some((form.term, *target_terms.get(&fold(&form.text))?, 1.0))).collect()
    }
}
