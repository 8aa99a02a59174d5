//! Marteau and Ke's refinement (section 6): the documents of each class with the highest degree in its
//! thresholded similarity graph.

use std::ops::Range;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::CorpusPair;
use bicorp_math::random::{sample, seeded};
use bicorp_math::{Products, SparseRows, blocks};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::options::SelectOptions;
use super::ranking::{Ranked, Ranking};
use crate::clustering::{ClusterOptions, cluster};
use crate::labels::Labels;

/// Documents whose similarities are held at a time by one thread.
const BLOCK_ROWS: usize = 64;

pub(super) fn rank(pair: &CorpusPair, options: &SelectOptions, progress: &dyn Progress) -> Result<Ranking> {
    let Labels { names, classes } = classes(pair, options, progress)?;
    progress.begin("Counting each document's neighbours", 2 * names.len());
    let noise_documents = (options.noise * options.per_class as f32).round() as usize;
    let sides = Both::from_fn(|side| {
        let (vectors, mut random) = (pair.sides[side].tf_idf(), seeded(options.similarity.seed, side as u64));
        let mut members = vec![Vec::new(); names.len()];
        for (document, class) in classes[side].iter().enumerate() {
            if let Some(class) = *class {
                members[class].push(document);
            }
        }
        let mut ranks = Vec::new();
        for (name, members) in names.iter().zip(&members) {
            let mut best = rank_by_degree(&vectors.select(members), options);
            if noise_documents > 0 {
                best[options.per_class.min(members.len())..].shuffle(&mut random);
            }
            let ranked = |(at, score): (usize, f32)| Ranked {
                document: members[at],
                score,
                group: Some(name.clone()),
            };
            ranks.extend(best.into_iter().map(ranked).enumerate());
            progress.advance(1);
        }
        // Round robin over the classes, so that any cut keeps them balanced.
        ranks.sort_by_key(|(rank, _)| *rank);
        let kept =
            ranks.partition_point(|(rank, _)| *rank < options.per_class.saturating_add(noise_documents));
        (ranks.into_iter().map(|(_, ranked)| ranked).collect::<Vec<_>>(), kept)
    });
    let unlabelled = classes.source.iter().chain(&classes.target).filter(|class| class.is_none()).count();
    let warning = (unlabelled > 0).then(|| format!("documents left out for having no label: {unlabelled}"));
    let kept = sides.as_ref().map(|side| side.1);
    Ok(Ranking { order: sides.map(|side| side.0), kept, warnings: warning.into_iter().collect() })
}

/// The labels, if most documents of each language have one, and else the topics.
fn classes(pair: &CorpusPair, options: &SelectOptions, progress: &dyn Progress) -> Result<Labels> {
    let labels = Labels::of(pair);
    if Side::BOTH.into_iter().all(|side| 2 * labels.unlabelled(side).len() < pair.sizes()[side]) {
        return Ok(labels);
    }
    let clustering = ClusterOptions { similarity: options.similarity.clone(), ..ClusterOptions::default() };
    let clustering = cluster(pair, &clustering, progress)?;
    Ok(Labels {
        names: clustering.topics.iter().map(|topic| format!("{}: {}", topic.topic, topic.label)).collect(),
        classes: clustering.documents.map(|side| side.iter().map(|member| Some(member.topic)).collect()),
    })
}

/// The rows of a class with their degrees, highest first. In a large class the neighbours are counted in a
/// sample. Many documents have none, so the sum of similarities breaks ties.
fn rank_by_degree(class: &SparseRows, options: &SelectOptions) -> Vec<(usize, f32)> {
    let chosen =
        sample(class.height(), options.similarity.exact_limit, &mut seeded(options.similarity.seed, 0));
    let cosines = Products::new(class, &class.select(&chosen));
    let degrees = |rows: Range<usize>| {
        let mut block = vec![0.0; rows.len() * chosen.len()];
        cosines.add(rows.clone(), 1.0, &mut block);
        let count = |(row, similarities): (usize, &[f32])| {
            let to_others =
                similarities.iter().zip(&chosen).filter(|(_, other)| **other != row).map(|(s, _)| *s);
            (row, to_others.clone().filter(|&s| s > options.threshold).count(), to_others.sum::<f32>())
        };
        rows.zip(block.chunks(chosen.len())).map(count).collect::<Vec<_>>()
    };
    let mut rows: Vec<(usize, usize, f32)> =
        blocks(class.height(), BLOCK_ROWS).flat_map_iter(degrees).collect();
    rows.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
    rows.into_iter().map(|(row, neighbours, _)| (row, neighbours as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_rank_first_and_summed_similarity_second() {
        // Row 1 has a cosine of 0.6 with row 0 and of 0.8 with row 2. Row 3 is alone.
        let cells = vec![(0, 0, 1.0), (1, 0, 0.6), (1, 1, 0.8), (2, 1, 1.0), (3, 2, 1.0)];
        let found = rank_by_degree(&SparseRows::from_cells(4, 3, cells), &SelectOptions::default());
        assert_eq!(found, [(1, 2.0), (2, 1.0), (0, 1.0), (3, 0.0)]);
    }
}
