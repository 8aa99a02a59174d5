//! Candidate retrieval: small clusters of documents on one story, and the similar sentences within each.

use bicorp_index::{CorpusIndex, Sentence};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{SparseRows, members};
use bicorp_text::Segmentation;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::parameters::{PAIRING, RETRIEVAL, STORIES};

/// Pairs of sentences that are worth scoring.
pub(super) struct Candidates {
    /// The clusters that were searched.
    pub clusters: usize,
    pub pairs: Vec<[Sentence; 2]>,
}

impl Candidates {
    /// Pairs come from two documents of one cluster, unless the corpus is a single document.
    pub fn new(index: &CorpusIndex) -> Candidates {
        let mut sentences = vec![Vec::new(); index.len()];
        for sentence in index.sentences(Segmentation::Sentences).iter() {
            if PAIRING.length.contains(&sentence.tokens.len()) {
                sentences[sentence.document].push(sentence.clone());
            }
        }
        let mut clusters = story_clusters(index);
        clusters.retain(|documents| documents.len() >= index.len().min(2));
        let search = |documents: &Vec<usize>| {
            similar_sentences(index, documents.iter().flat_map(|&document| &sentences[document]).collect())
        };
        let mut pairs: Vec<[Sentence; 2]> = clusters.par_iter().flat_map_iter(search).collect();
        let mut seen = HashSet::default();
        pairs.retain(|pair| {
            let [one, other] = pair.each_ref().map(|sentence| index.sentence_text(sentence));
            seen.insert((one.min(other), one.max(other)))
        });
        Candidates { clusters: clusters.len(), pairs }
    }
}

/// Single-link clusters of a bounded size: the most similar documents are joined first.
fn story_clusters(index: &CorpusIndex) -> Vec<Vec<usize>> {
    let mut links = nearest_pairs(&index.tf_idf(), STORIES.neighbours, STORIES.min_cosine, |a, b| a != b);
    links.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut cluster_of = Vec::from_iter(0..index.len());
    let mut clusters = members(&cluster_of, index.len());
    for (documents, _) in links {
        let [kept, joined] = documents.map(|document| cluster_of[document]);
        if kept != joined && clusters[kept].len() + clusters[joined].len() <= STORIES.max_size {
            let moved = std::mem::take(&mut clusters[joined]);
            moved.iter().for_each(|&document| cluster_of[document] = kept);
            clusters[kept].extend(moved);
        }
    }
    members(&cluster_of, index.len())
}

/// The pairs of a cluster's sentences that share many of their terms, but not nearly all.
fn similar_sentences(index: &CorpusIndex, mut sentences: Vec<&Sentence>) -> Vec<[Sentence; 2]> {
    let mut seen = HashSet::default();
    sentences.retain(|sentence| seen.insert(index.sentence_text(sentence)));
    // Terms are numbered anew, so that a cluster's cost does not grow with the corpus's vocabulary.
    let mut columns: HashMap<usize, u32> = HashMap::default();
    let mut cells = Vec::new();
    for (row, sentence) in (0..).zip(&sentences) {
        for term in index.sentence_terms(sentence).map(|token| token.id()) {
            let next = columns.len() as u32;
            let weight = smoothed_idf(index.len(), index.document_frequencies[term]);
            cells.push((row, *columns.entry(term).or_insert(next), weight));
        }
    }
    let terms = SparseRows::from_cells(sentences.len(), columns.len(), cells);
    let may_pair = |one: usize, other: usize| {
        let [first, second] = [one, other].map(|row| terms.row(row).columns);
        let shared = || first.iter().filter(|term| second.binary_search(term).is_ok()).count();
        (sentences[one].document != sentences[other].document || index.len() == 1)
            && first.len() + second.len() - 2 * shared() >= PAIRING.min_difference
    };
    // `map` drops the cells that weigh 0, which are the stop words.
    let content = terms.map(|_, weight| weight).normalized();
    let links = nearest_pairs(&content, PAIRING.neighbours, PAIRING.min_cosine, may_pair);
    links.into_iter().map(|(rows, _)| rows.map(|row| sentences[row].clone())).collect()
}

/// Each unit row's `count` nearest neighbours that reach `min_cosine`, as ascending pairs with their cosines.
fn nearest_pairs(
    rows: &SparseRows,
    count: usize,
    min_cosine: f32,
    may_pair: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<([usize; 2], f32)> {
    let postings = PrunedIndex::new(rows, RETRIEVAL.max_postings);
    let search = |sums: &mut _, row: usize| {
        let found =
            postings.candidates(rows.row(row), RETRIEVAL.query_terms, RETRIEVAL.candidates, sums).into_iter();
        let neighbours =
            found.filter(|other| other.score >= min_cosine && may_pair(row, other.index)).take(count);
        neighbours
            .map(|other| ([row.min(other.index), row.max(other.index)], other.score))
            .collect::<Vec<_>>()
    };
    let found = (0..rows.height()).into_par_iter().map_init(|| postings.accumulator(), search);
    let mut links: Vec<_> = found.flatten_iter().collect();
    links.sort_by_key(|link| link.0);
    links.dedup_by_key(|link| link.0);
    links
}

/// ln(1 + N / df); 0 for a stop word, whose document frequency is not counted.
fn smoothed_idf(documents: usize, document_frequency: u32) -> f32 {
    if document_frequency == 0 { 0.0 } else { (documents as f32 / document_frequency as f32).ln_1p() }
}
