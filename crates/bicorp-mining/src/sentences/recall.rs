//! The recall of retrieval by itself: a pair that no search finds is lost to every classifier.

use bicorp_base::{Both, Side};
use bicorp_index::CorpusPair;
use bicorp_text::Segmentation;
use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::model::{Model, seeds};
use super::parameters::RETRIEVAL;
use super::retrieve::InvertedIndex;
use super::store::{SentenceStore, documents_of, eligible, filter_sentences};

/// How many true pairs are among the candidates, before any training.
#[derive(Clone, Debug, Serialize)]
pub struct RetrievalRecall {
    /// The true pairs whose ids are both in the corpora.
    pub pairs: usize,
    /// The candidates of each search.
    pub candidates: usize,
    /// Those that a search from each side finds.
    pub found_from: Both<usize>,
    /// Those that either finds.
    pub found: usize,
}

/// Searches for the `gold` pairs of document ids. A pair is found if any two of its sentences are.
pub fn retrieval_recall(
    pair: &CorpusPair,
    gold: &[Both<String>],
    segmentation: Segmentation,
) -> RetrievalRecall {
    let numbers = pair.sides.as_ref().map(|side| -> HashMap<&str, usize> {
        side.documents().iter().map(|document| &*document.id).zip(0..).collect()
    });
    let number = |ids: &Both<String>, side: Side| numbers[side].get(&*ids[side]).copied();
    let gold: HashSet<Both<usize>> = gold
        .iter()
        .filter_map(|ids| Some(Both::new(number(ids, Side::Source)?, number(ids, Side::Target)?)))
        .collect();

    let stores = SentenceStore::both(pair, segmentation);
    let eligible = filter_sentences(&stores, &[]).map(|statuses| eligible(&statuses));
    let model = Model::new(&stores, &seeds(pair, &stores), &[]);
    let found = Both::from_fn(|side| -> HashSet<Both<usize>> {
        let wanted: HashSet<usize> = gold.iter().map(|documents| documents[side]).collect();
        let is_wanted = |&sentence: &usize| wanted.contains(&stores[side].sentences[sentence].document);
        let queries: Vec<usize> = eligible[side].iter().copied().filter(is_wanted).collect();
        let index = InvertedIndex::new(side.other(), &stores[side.other()], &eligible[side.other()]);
        let candidates = index.search(&model, &queries).into_iter().map(|pair| documents_of(&stores, pair));
        candidates.filter(|documents| gold.contains(documents)).collect()
    });
    RetrievalRecall {
        pairs: gold.len(),
        candidates: RETRIEVAL.candidates,
        found: found.source.union(&found.target).count(),
        found_from: found.map(|found| found.len()),
    }
}
