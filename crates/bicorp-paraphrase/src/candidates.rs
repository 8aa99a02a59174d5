//! Where to look for paraphrases: small clusters of documents on one story, and their like sentences.

use bicorp_index::{CorpusIndex, Sentence};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{SparseRows, members};
use bicorp_text::Segmentation;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

/// A search follows a row's heaviest terms to the rows where each is heaviest, so its cost is fixed.
const QUERY_TERMS: usize = 30;
const LONGEST_POSTING: usize = 100;

/// The most alike documents that a document may be joined to, and the tf-idf cosine that they need.
const DOCUMENT_NEIGHBOURS: usize = 5;
const LEAST_DOCUMENT_COSINE: f32 = 0.2;

/// A story is told by a few dozen documents at most; without a limit, stories chain into topics.
const LARGEST_CLUSTER: usize = 30;

/// The same for sentences. The cosine is low, as it only has to spare the classifier hopeless pairs.
const SENTENCE_NEIGHBOURS: usize = 3;
const LEAST_SENTENCE_COSINE: f32 = 0.3;

/// Shorter runs of words are headings, and longer ones lists.
const SENTENCE_WORDS: std::ops::RangeInclusive<usize> = 5..=80;

/// Sentences that differ in fewer distinct terms are copies, or one template with another word in its slot.
const LEAST_DIFFERENCE: usize = 3;

/// Pairs of sentences that are worth scoring.
pub(super) struct Candidates {
    /// The clusters that were searched.
    pub clusters: usize,
    pub pairs: Vec<[Sentence; 2]>,
}

impl Candidates {
    /// Pairs come from two documents of one cluster, unless the corpus is a single document.
    pub fn new(collection: &CorpusIndex) -> Candidates {
        let mut sentences = vec![Vec::new(); collection.len()];
        for sentence in collection.sentences(Segmentation::Sentences).iter() {
            if SENTENCE_WORDS.contains(&sentence.tokens.len()) {
                sentences[sentence.document].push(sentence.clone());
            }
        }
        let mut clusters = clusters(collection);
        clusters.retain(|documents| documents.len() >= collection.len().min(2));
        let search = |documents: &Vec<usize>| {
            like_sentences(collection, documents.iter().flat_map(|&document| &sentences[document]).collect())
        };
        let mut pairs: Vec<[Sentence; 2]> = clusters.par_iter().flat_map_iter(search).collect();
        let mut seen = HashSet::default();
        pairs.retain(|pair| {
            let [one, other] = pair.each_ref().map(|sentence| collection.sentence_text(sentence));
            seen.insert((one.min(other), one.max(other)))
        });
        Candidates { clusters: clusters.len(), pairs }
    }
}

/// Single-link clusters of a bounded size: the most alike documents are joined first.
fn clusters(collection: &CorpusIndex) -> Vec<Vec<usize>> {
    let mut links =
        like_rows(&collection.tf_idf(), DOCUMENT_NEIGHBOURS, LEAST_DOCUMENT_COSINE, |a, b| a != b);
    links.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut cluster_of = Vec::from_iter(0..collection.len());
    let mut clusters = members(&cluster_of, collection.len());
    for (documents, _) in links {
        let [kept, joined] = documents.map(|document| cluster_of[document]);
        if kept != joined && clusters[kept].len() + clusters[joined].len() <= LARGEST_CLUSTER {
            let moved = std::mem::take(&mut clusters[joined]);
            moved.iter().for_each(|&document| cluster_of[document] = kept);
            clusters[kept].extend(moved);
        }
    }
    members(&cluster_of, collection.len())
}

/// The pairs of a cluster's sentences that share much but not nearly all of their wording.
fn like_sentences(collection: &CorpusIndex, mut sentences: Vec<&Sentence>) -> Vec<[Sentence; 2]> {
    let mut seen = HashSet::default();
    sentences.retain(|sentence| seen.insert(collection.sentence_text(sentence)));
    // Terms are numbered anew, so that a cluster's cost does not grow with the corpus's vocabulary.
    let mut columns: HashMap<usize, u32> = HashMap::default();
    let mut cells = Vec::new();
    for (row, sentence) in (0..).zip(&sentences) {
        for term in collection.sentence_terms(sentence).map(|token| token.id()) {
            let next = columns.len() as u32;
            let weight = match collection.document_frequencies[term] {
                0 => 0.0,
                holders => (collection.len() as f32 / holders as f32).ln_1p(),
            };
            cells.push((row, *columns.entry(term).or_insert(next), weight));
        }
    }
    let terms = SparseRows::from_cells(sentences.len(), columns.len(), cells);
    let may_pair = |one: usize, other: usize| {
        let [first, second] = [one, other].map(|row| terms.row(row).columns);
        let shared = || first.iter().filter(|term| second.binary_search(term).is_ok()).count();
        (sentences[one].document != sentences[other].document || collection.len() == 1)
            && first.len() + second.len() - 2 * shared() >= LEAST_DIFFERENCE
    };
    let content = terms.map(|_, weight| weight).normalized();
    let links = like_rows(&content, SENTENCE_NEIGHBOURS, LEAST_SENTENCE_COSINE, may_pair);
    links.into_iter().map(|(rows, _)| rows.map(|row| sentences[row].clone())).collect()
}

/// Each unit row's best `count` partners that reach the `least` cosine, as ascending pairs with cosines.
fn like_rows(
    rows: &SparseRows,
    count: usize,
    least: f32,
    may_pair: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<([usize; 2], f32)> {
    let index = PrunedIndex::new(rows, LONGEST_POSTING);
    let search = |sums: &mut _, row: usize| {
        let found = index.candidates(rows.row(row), QUERY_TERMS, LARGEST_CLUSTER, sums).into_iter();
        let partners = found.filter(|other| other.score >= least && may_pair(row, other.index)).take(count);
        partners.map(|other| ([row.min(other.index), row.max(other.index)], other.score)).collect::<Vec<_>>()
    };
    let found = (0..rows.height()).into_par_iter().map_init(|| index.accumulator(), search);
    let mut links: Vec<_> = found.flatten_iter().collect();
    links.sort_by_key(|link| link.0);
    links.dedup_by_key(|link| link.0);
    links
}
