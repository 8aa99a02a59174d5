//! The sentence and document pairs that the page shows, and the cuts of its precision slider.

use bicorp_base::Both;
use bicorp_index::{CorpusPair, Document};
use bicorp_math::evenly_spaced;
use bicorp_mining::{Cut, DocumentAlignment, DocumentPair, MinedPair, Mining};
use foldhash::HashMap;
use serde::Serialize;

use super::highlight::Highlighted;
use super::parameters::LISTS;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Pairs<T> {
    /// The run's own cut.
    cut: Cut,
    /// The cut at each precision, among all pairs.
    steps: Vec<(u8, Cut)>,
    /// The pairs that any of those keeps.
    total: usize,
    /// All of them, or an even sample.
    shown: Vec<Ranked<T>>,
}

#[derive(Clone, Debug, Serialize)]
struct Ranked<T> {
    /// How many pairs are likelier.
    rank: usize,
    score: f32,
    #[serde(flatten)]
    row: T,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SentenceRow {
    ids: Both<String>,
    texts: Both<Highlighted>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct DocumentRow {
    ids: Both<String>,
    titles: Both<Highlighted>,
    texts: Both<Highlighted>,
    /// How many sentences match, marked or not.
    matches: usize,
    names: Vec<String>,
}

impl<T> Pairs<T> {
    fn new<P>(
        candidates: Vec<&P>,
        cut: Cut,
        max_shown: usize,
        score: impl Fn(&P) -> f32,
        row: impl Fn(&P) -> T,
    ) -> Pairs<T> {
        let scores: Vec<f32> = candidates.iter().map(|pair| score(pair)).collect();
        let step = |percent: u8| (percent, Cut::new(&scores, Some(f32::from(percent) / 100.0)));
        let steps: Vec<_> = LISTS.slider_percents.map(step).collect();
        let total = steps.iter().map(|(_, cut)| cut.pairs).fold(cut.pairs, usize::max);
        let ranks = evenly_spaced(&(0..total).collect::<Vec<_>>(), max_shown);
        let ranked = |rank: usize| Ranked { rank, score: scores[rank], row: row(candidates[rank]) };
        Pairs { cut, steps, total, shown: ranks.into_iter().map(ranked).collect() }
    }
}

impl Pairs<SentenceRow> {
    pub fn of_sentences(pair: &CorpusPair, mining: &Mining) -> Self {
        let row = |MinedPair { sides, links, .. }: &MinedPair| SentenceRow {
            ids: sides.as_ref().map(|excerpt| excerpt.id.clone()),
            texts: Both::from_fn(|side| {
                let words = links.iter().map(|link| link[side].as_str());
                Highlighted::words(&sides[side].text, words, &pair.sides[side].analyzer)
            }),
        };
        let candidates = mining.pairs().iter().chain(mining.near_misses()).collect();
        Pairs::new(candidates, mining.summary.cut, LISTS.max_sentence_pairs, |pair| pair.score, row)
    }
}

impl Pairs<DocumentRow> {
    pub fn of_documents(pair: &CorpusPair, alignment: &DocumentAlignment) -> Self {
        let by_id: Both<HashMap<&str, &Document>> = Both::from_fn(|side| {
            pair.corpus(side).documents().iter().map(|document| (&*document.id, document)).collect()
        });
        let row = |DocumentPair { ids, names, sentences, .. }: &DocumentPair| {
            let marked = |part: fn(&Document) -> &str| {
                Both::from_fn(|side| {
                    let matches = sentences.iter().take(LISTS.max_matches).map(|texts| texts[side].as_str());
                    Highlighted::sentences(part(by_id[side][&*ids[side]]), matches, LISTS.document_prefix)
                })
            };
            DocumentRow {
                ids: ids.clone(),
                titles: marked(|document| &document.title),
                texts: marked(|document| &document.text),
                matches: sentences.len(),
                names: names.clone(),
            }
        };
        let candidates = alignment.pairs().iter().chain(alignment.near_misses()).collect();
        Pairs::new(candidates, alignment.cut, LISTS.max_document_pairs, |pair| pair.score, row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_spans_all_ranks_and_the_cuts_count_every_pair() {
        let scores: Vec<f32> = [[1.0; 60], [0.4; 60], [0.01; 60]].concat();
        let cut = Cut::new(&scores, Some(0.999));
        let pairs = Pairs::new(scores.iter().collect(), cut, 4, |&score| score, |_| ());
        assert_eq!((pairs.cut.pairs, pairs.steps[0].1.pairs, pairs.total), (60, 120, 120));
        assert_eq!(pairs.shown.iter().map(|pair| pair.rank).collect::<Vec<_>>(), [0, 30, 60, 90]);
    }
}
