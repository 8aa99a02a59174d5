//! A lexicon from pairs of documents, by competitive linking (Melamed 2000).
//!
//! Words that occur in the same anchors are *associated*, but most of them only share a subject. So within each
//! anchor the strongest associations are linked first, each word once, and an association is worth the share of
//! its anchors in which it wins.

use bicorp_base::Both;
use bicorp_math::association::log_likelihood_ratio;
use bicorp_math::{Accumulator, Row, Scored, SparseRows, Top, load_balanced};
use foldhash::HashSet;
use rayon::prelude::*;

use super::parameters::LINKS;

/// Two columns that occur together more often than chance has it.
struct Association {
    columns: Both<u32>,
    /// G², by which associations compete.
    strength: f32,
    /// The correlation φ of their occurrences, over the number of anchors that hold both.
    weight_per_link: f32,
}

/// Source column × target column of the documents' `vectors`, with weights from 0 to 1.
pub(super) fn learn(vectors: &Both<SparseRows>, anchors: &[Both<usize>]) -> SparseRows {
    let held = Both::in_parallel(|side| {
        let documents: Vec<usize> = anchors.iter().map(|anchor| anchor[side]).collect();
        vectors[side].select(&documents).top_k_per_row(LINKS.max_columns).map(|_, _| 1.0)
    });
    let by_source = associations(&held);
    let link = |anchor: usize| link(&by_source, held.as_ref().map(|held| held.row(anchor)));
    let mut links: Vec<&Association> = (0..anchors.len()).into_par_iter().flat_map_iter(link).collect();
    links.par_sort_unstable_by_key(|link| link.columns);
    // Any two rare words that meet are linked once, so the first link counts for nothing.
    let cell = |same: &[&Association]| {
        let Association { columns, weight_per_link, .. } = same[0];
        (same.len() > 1).then(|| (columns.source, columns.target, (same.len() - 1) as f32 * weight_per_link))
    };
    let cells = links.chunk_by(|one, next| one.columns == next.columns).filter_map(cell).collect();
    SparseRows::from_cells(held.source.width(), held.target.width(), cells)
}

/// The strongest associations of each source column, given the columns that each anchor holds.
fn associations(held: &Both<SparseRows>) -> Vec<Vec<Association>> {
    let (anchors_of, frequencies) = (held.source.transposed(), held.target.column_counts());
    let total = held.source.height() as f64;
    let of_column = |sums: &mut Accumulator, source: usize| {
        let anchors = anchors_of.row(source).columns;
        if anchors.len() < 2 {
            return Vec::new();
        }
        anchors.iter().for_each(|&anchor| sums.add_row(held.target.row(anchor as usize), 1.0));
        let margins = |target: u32| [anchors.len() as f64, f64::from(frequencies[target as usize])];
        let joint: Vec<(u32, f32)> = sums.drain().filter(|&(_, joint)| joint >= 2.0).collect();
        let strengths = joint
            .iter()
            .map(|&(target, joint)| log_likelihood_ratio(joint.into(), margins(target), total) as f32);
        let strongest = Top::of(
            LINKS.associations,
            strengths.enumerate().filter(|&(_, strength)| strength >= LINKS.min_strength),
        );
        let association = |found: Scored| {
            let (target, joint) = (joint[found.index].0, f64::from(joint[found.index].1));
            let [one, other] = margins(target);
            let phi = (joint * total - one * other) / (one * other * (total - one) * (total - other)).sqrt();
            let columns = Both::new(source as u32, target);
            Association { columns, strength: found.score, weight_per_link: (phi / joint) as f32 }
        };
        strongest.into_iter().map(association).collect()
    };
    load_balanced((0..held.source.width()).into_par_iter())
        .map_init(|| Accumulator::new(held.target.width()), of_column)
        .collect()
}

/// The associations that win in one anchor.
fn link<'a>(by_source: &'a [Vec<Association>], held: Both<Row>) -> Vec<&'a Association> {
    let all = held.source.columns.iter().flat_map(|&source| &by_source[source as usize]);
    let mut present: Vec<_> = all.filter(|found| held.target.get(found.columns.target) > 0.0).collect();
    present.sort_by(|one, other| other.strength.total_cmp(&one.strength));
    let mut taken = Both::from_fn(|_| HashSet::default());
    present.retain(|Association { columns, .. }| {
        !taken.source.contains(&columns.source)
            && taken.target.insert(columns.target)
            && taken.source.insert(columns.source)
    });
    present
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_linked_to_its_translation_and_not_to_that_of_its_companion() {
        // Word 0 is in 10 of 40 documents, and word 1 in 8 of those.
        let mut side = SparseRows::new(2);
        (0..40).for_each(|at| {
            side.push([(0, 1.0), (1, 1.0)].into_iter().take(usize::from(at < 10) + usize::from(at < 8)))
        });
        let anchors: Vec<_> = (0..40).map(|at| Both::new(at, at)).collect();
        let lexicon = learn(&Both::new(side.clone(), side), &anchors);
        let links: Vec<Vec<_>> = lexicon
            .rows()
            .map(|row| row.iter().map(|(to, weight)| (to, (1000.0 * weight).round())).collect())
            .collect();
        assert_eq!(links, [[(0, 900.0)], [(1, 875.0)]]);
    }
}
