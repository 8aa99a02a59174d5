//! The centroids of one language's topics, kept by stems so that later documents can be set beside them.
//!
//! The names of the fields are keys of a project's store.

use bicorp_index::CorpusIndex;
use bicorp_math::{SparseRows, Top, members, ratio};
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::parameters::CENTROID_TERMS;

/// For each stem, the topics whose centroid has it, with its weight there. A whole centroid has length 1.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Centroids {
    topics: usize,
    stems: Vec<(String, Vec<(u32, f32)>)>,
}

impl Centroids {
    /// The sums of the tf-idf vectors of each of `count` topics, given each document's topic.
    pub fn new(index: &CorpusIndex, topics: &[usize], count: usize) -> Centroids {
        let vectors = index.tf_idf();
        let heaviest = |(topic, group): (usize, &Vec<usize>)| {
            let sum = vectors.sum_of(group.iter().copied());
            let length = sum.iter().map(|value| value * value).sum::<f64>().sqrt();
            let weights = sum.iter().map(|&value| ratio(value, length) as f32).enumerate();
            let kept = Top::of(CENTROID_TERMS, weights.filter(|weight| weight.1 > 0.0));
            // Four decimals are short to write.
            kept.into_iter()
                .map(move |term| (term.index as u32, topic as u32, (term.score * 1e4).round() / 1e4))
        };
        let cells = members(topics, count).par_iter().enumerate().flat_map_iter(heaviest).collect();
        let (terms, weights) =
            (&index.vocabulary().terms, SparseRows::from_cells(vectors.width(), count, cells));
        let used = terms.iter().zip(weights.rows()).filter(|(_, row)| !row.is_empty());
        let stems = used.map(|(term, row)| (term.stem.to_string(), row.iter().collect())).collect();
        Centroids { topics: count, stems }
    }

    /// The cosine of each of some `documents` with each topic, where `idf` has a weight for each term of the index.
    pub fn cosines(&self, index: &CorpusIndex, documents: &[usize], idf: &[f32]) -> Vec<Vec<f32>> {
        let by_stem: HashMap<&str, &[(u32, f32)]> =
            self.stems.iter().map(|(stem, weights)| (&**stem, &weights[..])).collect();
        let vectors = index.counts.select(documents).map(|term, count| count * idf[term]).normalized();
        let of_document = |row: usize| {
            let mut cosines = vec![0.0; self.topics];
            for (term, own) in vectors.row(row).iter() {
                let weights = by_stem.get(&*index.vocabulary().terms[term as usize].stem).copied();
                for &(topic, weight) in weights.unwrap_or_default() {
                    cosines.get_mut(topic as usize).into_iter().for_each(|cosine| *cosine += own * weight);
                }
            }
            cosines
        };
        (0..documents.len()).into_par_iter().map(of_document).collect()
    }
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
        let found = centroids.cosines(&index(&["goals", "winds"]), &[0, 1], &[1.0, 1.0]);
        assert_eq!(found[0], [0.0, 1.0]);
        assert!((found[1][0] - 0.5_f32.sqrt()).abs() < 1e-3 && found[1][1] == 0.0);
    }
}
