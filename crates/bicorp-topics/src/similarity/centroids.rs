//! The centroids of one language's topics, kept by stems so that later documents can be set beside them.
//!
//! The names of the fields are keys of a project's store.

use std::collections::BTreeMap;

use bicorp_index::CorpusIndex;
use bicorp_math::{SparseRows, Top, members, ratio};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::parameters::CENTROIDS;

/// One language's common stems, and the centroids of its topics. A whole centroid has length 1.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Centroids {
    topics: usize,
    documents: usize,
    stems: BTreeMap<String, Stem>,
}

/// The documents that hold a stem, and the topics whose centroid has it, with its weight there.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stem(u32, Vec<(u32, f32)>);

impl Centroids {
    /// The sums of the tf-idf vectors of each of `count` topics, given each document's topic.
    pub fn new(index: &CorpusIndex, topics: &[usize], count: usize) -> Centroids {
        let vectors = index.tf_idf();
        let heaviest = |(topic, group): (usize, &Vec<usize>)| {
            let sum = vectors.sum_of(group.iter().copied());
            let length = sum.iter().map(|value| value * value).sum::<f64>().sqrt();
            let weights = sum.iter().map(|&value| ratio(value, length) as f32).enumerate();
            let kept = Top::of(CENTROIDS.terms, weights.filter(|weight| weight.1 > 0.0));
            // Four decimals are short to write.
            kept.into_iter()
                .map(move |term| (term.index as u32, topic as u32, (term.score * 1e4).round() / 1e4))
        };
        let cells = members(topics, count).par_iter().enumerate().flat_map_iter(heaviest).collect();
        let weights = SparseRows::from_cells(vectors.width(), count, cells);

        let is_common = |frequency: u32| frequency > rare_frequency(index.len());
        let terms = index.vocabulary().terms.iter().zip(&index.document_frequencies).zip(weights.rows());
        let stems = terms
            .filter(|&((_, &frequency), row)| is_common(frequency) || !row.is_empty())
            .map(|((term, &frequency), row)| (term.stem.to_string(), Stem(frequency, row.iter().collect())));
        Centroids { topics: count, documents: index.len(), stems: stems.collect() }
    }

    /// How many of the corpus's documents held a stem. One that was not kept counts as rare.
    pub fn document_frequency(&self, stem: &str) -> u32 {
        self.stems.get(stem).map_or(rare_frequency(self.documents), |stem| stem.0)
    }

    /// ln((N + 1) / df), in that corpus.
    pub fn idf(&self, stem: &str) -> f32 {
        ((self.documents + 1) as f32 / self.document_frequency(stem).max(1) as f32).ln()
    }

    /// The cosine of each document of another index with each topic.
    pub fn cosines(&self, index: &CorpusIndex) -> Vec<Vec<f32>> {
        let stems = index.vocabulary().terms.iter().map(|term| &*term.stem);
        let (idf, known): (Vec<f32>, Vec<_>) =
            stems.map(|stem| (self.idf(stem), self.stems.get(stem))).unzip();
        let vectors = index.counts.map(|term, count| count * idf[term]).normalized();
        let of_document = |document: usize| {
            let mut cosines = vec![0.0; self.topics];
            for (term, own) in vectors.row(document).iter() {
                for &(topic, weight) in known[term as usize].iter().flat_map(|stem| &stem.1) {
                    cosines.get_mut(topic as usize).into_iter().for_each(|cosine| *cosine += own * weight);
                }
            }
            cosines
        };
        (0..index.len()).into_par_iter().map(of_document).collect()
    }
}

fn rare_frequency(documents: usize) -> u32 {
    documents.div_ceil(CENTROIDS.rare_one_in).max(1) as u32
}

#[cfg(test)]
mod tests {
    use bicorp_index::Corpus;
    use bicorp_text::{Analysis, Analyzer};

    use super::*;

    #[test]
    fn a_later_document_is_measured_by_its_stems() {
        let index = |texts: &[&str]| {
            let analyzer = Analyzer::new("en".parse().unwrap(), Analysis::Standard);
            CorpusIndex::new(Corpus::from_texts("", texts.iter().copied()), analyzer).unwrap()
        };
        let centroids = Centroids::new(&index(&["wind", "rain", "goal"]), &[0, 0, 1], 2);
        let found = centroids.cosines(&index(&["goals", "winds"]));
        assert!(found[0][0] == 0.0 && (found[0][1] - 1.0).abs() < 1e-3);
        assert!((found[1][0] - 0.5_f32.sqrt()).abs() < 1e-3 && found[1][1] == 0.0);
    }
}
