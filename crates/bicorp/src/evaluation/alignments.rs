//! Alignments of documents, sentences, fragments and words, scored against gold.

use std::collections::BTreeSet;

use bicorp_base::{Both, Error, Result, Side};
use bicorp_math::ratio;
use bicorp_readers::{MarkedLinks, Place, Rung};
use serde::Serialize;

/// How what was found compares with what should have been.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Retrieval {
    /// How many were found.
    pub found: usize,
    /// How many the gold has.
    pub gold: usize,
    /// The share of those found that are right.
    pub precision: f64,
    /// The share of the gold that was found.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
}

impl Retrieval {
    /// `right` of `found` are in the gold, and `recalled` of `gold` were found.
    fn new(right: usize, found: usize, recalled: usize, gold: usize) -> Retrieval {
        let (precision, recall) = (ratio(right as f64, found as f64), ratio(recalled as f64, gold as f64));
        Retrieval { found, gold, precision, recall, f1: ratio(2.0 * precision * recall, precision + recall) }
    }
}

/// Scores pairs of ids. A repeated pair counts once.
pub fn evaluate_pairs<Id: Ord>(found: &[Both<Id>], gold: &[Both<Id>]) -> Retrieval {
    let [found, gold] = [found, gold].map(BTreeSet::from_iter);
    let right = found.intersection(&gold).count();
    Retrieval::new(right, found.len(), right, gold.len())
}

/// Scores fragments by the characters that they cover on both sides. One that is covered twice counts once.
pub fn evaluate_fragments(found: &[Both<Place>], gold: &[Both<Place>]) -> Retrieval {
    let covered = |lists: &[&[Both<Place>]]| -> usize {
        Side::BOTH.into_iter().map(|side| covered_characters(lists, side)).sum()
    };
    let (either, found, gold) = (covered(&[found, gold]), covered(&[found]), covered(&[gold]));
    let right = found + gold - either;
    Retrieval::new(right, found, right, gold)
}

/// The size of the union of all spans on one side.
fn covered_characters(lists: &[&[Both<Place>]], side: Side) -> usize {
    let mut places: Vec<&Place> = lists.iter().copied().flatten().map(|places| &places[side]).collect();
    places.sort_by_key(|&(text, span)| (text, span.start));
    let mut characters = 0;
    for same_text in places.chunk_by(|one, next| one.0 == next.0) {
        let mut reached = 0;
        for (_, span) in same_text {
            characters += span.end.saturating_sub(span.start.max(reached));
            reached = span.end.max(reached);
        }
    }
    characters
}

/// The scores of a sentence alignment, as Sennrich and Volk (2010) define them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LadderEvaluation {
    /// A rung is right if the other ladder has exactly its sentences.
    pub strict: Retrieval,
    /// A rung is right if one of the other ladder's shares a sentence with it on each side.
    pub lax: Retrieval,
}

/// Scores a sentence alignment. Rungs with an empty side are left out of both ladders.
pub fn evaluate_ladder(found: &[Rung], gold: &[Rung]) -> LadderEvaluation {
    let [found, gold] = [found, gold].map(|ladder| {
        let rungs = ladder.iter().filter(|rung| !rung.source.is_empty() && !rung.target.is_empty());
        rungs.map(|rung| rung.clone().map(BTreeSet::from_iter)).collect::<Vec<_>>()
    });
    let cells = |rung: &Both<BTreeSet<usize>>| -> Vec<_> {
        rung.source
            .iter()
            .flat_map(|&source| rung.target.iter().map(move |&target| (source, target)))
            .collect()
    };
    let overlapping = |ladder: &[Both<BTreeSet<usize>>], other: &[Both<BTreeSet<usize>>]| {
        let covered: BTreeSet<_> = other.iter().flat_map(cells).collect();
        ladder.iter().filter(|rung| cells(rung).iter().any(|cell| covered.contains(cell))).count()
    };
    let lax = Retrieval::new(overlapping(&found, &gold), found.len(), overlapping(&gold, &found), gold.len());
    LadderEvaluation { strict: evaluate_pairs(&found, &gold), lax }
}

/// The scores of word links, as Och and Ney (2003) define them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LinkEvaluation {
    /// Precision against the sure and possible links, and recall of the sure ones.
    #[serde(flatten)]
    pub links: Retrieval,
    /// AER = 1 − (|A ∩ S| + |A ∩ P|) / (|A| + |S|), for found links A, sure links S and possible ones P ⊇ S.
    pub error_rate: f64,
}

/// Scores the links of the first pairs, as many as the gold has. Later ones are unlabelled training data.
///
/// # Errors
/// If the gold has more pairs than were linked.
pub fn evaluate_links(found: &[MarkedLinks], gold: &[MarkedLinks]) -> Result<LinkEvaluation> {
    if found.len() < gold.len() {
        let expected = format!("at least that of the gold, {}", gold.len());
        return Err(Error::option("the number of linked pairs", found.len(), expected));
    }
    let (mut links, mut sure, mut allowed) = (0, 0, 0);
    for (found, gold) in found.iter().zip(gold) {
        for link in found.sure.union(&found.possible) {
            links += 1;
            sure += usize::from(gold.sure.contains(link));
            allowed += usize::from(gold.sure.contains(link) || gold.possible.contains(link));
        }
    }
    let gold_sure = gold.iter().map(|gold| gold.sure.len()).sum();
    let error_rate = ratio((links + gold_sure - sure - allowed) as f64, (links + gold_sure) as f64);
    Ok(LinkEvaluation { links: Retrieval::new(allowed, links, sure, gold_sure), error_rate })
}
