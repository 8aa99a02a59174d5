//! From a method's ranking to a measured selection.

use bicorp_base::{Both, Error, Progress, Result, Side};
use bicorp_index::{CorpusPair, Document};
use serde::Serialize;

use super::extent::{Extent, extents};
use super::options::{SelectGoal, SelectMethod, SelectOptions};
use super::parameters::CURVE;
use super::ranking::Ranked;
use super::{demand, enhance, refine};
use crate::comparability::{IncrementalScore, Measure};

/// The documents picked from two corpora.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Selection {
    /// The method used.
    pub method: SelectMethod,
    /// The measure used.
    pub measure: Measure,
    /// The whole corpora, without any pool.
    pub before: Extent,
    /// The selection.
    pub after: Extent,
    /// How many of its documents come from the pool.
    pub from_pool: Both<usize>,
    /// Ever longer prefixes of the method's ranking; the selection is one of them.
    pub curve: Vec<Extent>,
    /// What the user should know, such as a keyword that occurs nowhere.
    pub warnings: Vec<String>,
    /// The documents, best first.
    #[serde(skip)]
    pub documents: Both<Vec<SelectedDocument>>,
}

/// A document, and why it was picked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SelectedDocument {
    /// The document as it was read.
    pub document: Document,
    /// What the method ranked it by.
    pub score: f32,
    /// The class or cluster that it was picked for.
    pub group: Option<String>,
    /// Whether it comes from the pool.
    pub from_pool: bool,
}

/// Picks the documents that make a better comparable corpus.
///
/// # Errors
/// If an option is out of range, without a dictionary, if no keyword or example shares a word with the
/// corpora, or if no size reaches the comparability asked for.
pub fn select(pair: &CorpusPair, options: &SelectOptions, progress: &dyn Progress) -> Result<Selection> {
    options.validate()?;
    pair.require_dictionary()?;
    let (method, measure) = (options.chosen_method(), options.similarity.measure);
    let originals = Both::from_fn(|side| originals(pair.sizes()[side], options.pool[side])).transpose()?;
    let mut ranking = match method {
        SelectMethod::Enhance => enhance::rank(pair, originals, &options.similarity, progress),
        SelectMethod::Refine => refine::rank(pair, options, progress)?,
        SelectMethod::Demand => demand::rank(pair, options, progress)?,
    };

    progress.begin("Measuring the selection", 0);
    let method_cut = ranking.kept;
    if let Some(SelectGoal::Size(size)) = options.goal {
        ranking.kept = ranking.order.as_ref().map(|order| order.len().min(size));
    }
    let (order, mut length) =
        (interleaved(&ranking.order, ranking.kept), ranking.kept.source + ranking.kept.target);
    if let Some(SelectGoal::Comparability(min_score)) = options.goal {
        length = nearest_length_reaching(pair, measure, &order, length, min_score)?;
    }
    let lengths = curve_lengths(order.len(), length);
    let curve = extents(pair, measure, originals, &order, &lengths);
    let after = curve[lengths.partition_point(|&shorter| shorter < length)];
    let whole: Vec<_> =
        Side::BOTH.iter().flat_map(|&side| (0..originals[side]).map(move |at| (side, at))).collect();
    let mut before = extents(pair, measure, originals, &whole, &[whole.len()])[0];
    // A random part as large as the corpus is the corpus, whatever a pool holds.
    before.random_comparability = before.comparability;

    let documents: Both<Vec<SelectedDocument>> = Both::from_fn(|side| {
        let selected = |ranked: &Ranked| SelectedDocument {
            document: pair.sides[side].documents()[ranked.document].clone(),
            score: ranked.score,
            group: ranked.group.clone(),
            from_pool: ranked.document >= originals[side],
        };
        ranking.order[side][..after.documents[side]].iter().map(selected).collect()
    });
    let from_pool = documents.as_ref().map(|side| side.iter().filter(|selected| selected.from_pool).count());
    let mut warnings = ranking.warnings;
    for side in Side::BOTH.into_iter().filter(|&side| documents[side].is_empty()) {
        warnings.push(format!("{method} keeps no {side} document; --size takes the best that there are"));
    }
    let past_cut: usize =
        Side::BOTH.iter().map(|&side| after.documents[side].saturating_sub(method_cut[side])).sum();
    if past_cut > 0 {
        warnings.push(format!(
            "the goal takes {past_cut} documents that {method} would have left out; they come last"
        ));
    }
    Ok(Selection { method, measure, before, after, from_pool, curve, warnings, documents })
}

/// How many documents of a corpus are not from the pool.
fn originals(documents: usize, pool: usize) -> Result<usize> {
    let wrong = || Error::option("the pool", pool, format!("fewer than its corpus's {documents} documents"));
    if pool < documents { Ok(documents - pool) } else { Err(wrong()) }
}

/// Merges both rankings, each advancing in proportion to what it keeps, so that the kept documents come
/// first.
fn interleaved(order: &Both<Vec<Ranked>>, kept: Both<usize>) -> Vec<(Side, usize)> {
    let mut steps = Vec::new();
    for side in Side::BOTH {
        let progress_at = |rank: usize| rank as f64 / (kept[side] as f64 + 0.5);
        steps
            .extend((1..).zip(&order[side]).map(|(rank, ranked)| (progress_at(rank), side, ranked.document)));
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    steps.into_iter().map(|(_, side, document)| (side, document)).collect()
}

/// The length nearest to `preferred` at which a prefix of `order` has a comparability of `min_score` or more.
fn nearest_length_reaching(
    pair: &CorpusPair,
    measure: Measure,
    order: &[(Side, usize)],
    preferred: usize,
    min_score: f32,
) -> Result<usize> {
    let mut running = IncrementalScore::new(pair, measure);
    let score = |&(side, document): &(Side, usize)| {
        running.add(side, document);
        running.comparability()
    };
    let scores: Vec<f64> = order.iter().map(score).collect();
    let reaching = (1..=order.len()).filter(|length| scores[length - 1] as f32 >= min_score);
    reaching.min_by_key(|length| length.abs_diff(preferred)).ok_or_else(|| {
        // Rounded down, so that the figure in the message can be asked for.
        Error::out_of_reach(min_score, (1000.0 * scores.iter().copied().fold(0.0, f64::max)).floor() / 1000.0)
    })
}

/// Ascending lengths up to `total`, among them `chosen`. They are spaced quadratically, as the curve is steep
/// at first.
fn curve_lengths(total: usize, chosen: usize) -> Vec<usize> {
    let spaced =
        (1..=CURVE.points).map(|point| (total * point * point).div_ceil(CURVE.points * CURVE.points));
    spaced.chain([chosen]).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
