//! Document alignment: which documents tell the same story.
//!
//! - `concepts`: documents of both languages as tf-idf vectors in one space.
//! - `shared`: the mined sentences that two documents share.
//! - `calendar`, `dates`: dates, and the window that they must lie in.
//! - `scores`: a candidate's score, and the matching.
//! - `parameters`: the tuned numbers.
//! - `save`: the result's files.

mod calendar;
mod concepts;
mod dates;
mod parameters;
mod save;
mod scores;
mod shared;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{CorpusPair, NearCopies};
use bicorp_math::neighbours::PrunedIndex;
use bicorp_math::{dot, load_balanced};
use bicorp_text::Segmentation;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::concepts::Concepts;
use self::dates::Window;
use self::parameters::{RETRIEVAL, SIMILARITY};
use self::scores::pair_score;
use self::shared::SharedSentences;
use crate::cut::{Cut, check_precision};
use crate::groups::{Group, GroupCounts, GroupSizes, has_no_groups};
use crate::sentences::{MineOptions, Mining, mine};
pub use scores::match_documents;

/// How to pair documents.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AlignOptions {
    /// Keep as much as possible at this expected precision. When absent, the cut has the best expected F1.
    pub precision: Option<f32>,
    /// The most days between the `date` fields of a pair. A document without one may pair with any.
    pub window: Option<u32>,
    /// How documents are cut into sentences.
    pub segmentation: Segmentation,
}

impl AlignOptions {
    /// Checks the options.
    ///
    /// # Errors
    /// If the precision is not between 0 and 1.
    pub fn validate(&self) -> Result<()> {
        check_precision(self.precision)
    }

    /// The same, and that the documents have the dates that a window needs.
    #[doc(hidden)]
    pub fn check_against(&self, pair: &CorpusPair) -> Result<()> {
        self.validate()?;
        self.window.map_or(Ok(()), |days| Window::new(pair, days).map(drop))
    }
}

/// Two documents that may tell the same story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DocumentPair {
    /// Their ids.
    pub ids: Both<String>,
    /// The probability that they do.
    pub score: f32,
    /// The cosine of their words, through the dictionary and what mining has learnt.
    pub similarity: f32,
    /// The rarest names and numbers that both hold, as the source writes them.
    pub names: Vec<String>,
    /// Their sentences that translate each other, likeliest first.
    pub sentences: Vec<Both<String>>,
    /// The near-copies and the template of each.
    #[serde(default, skip_serializing_if = "has_no_groups")]
    pub groups: Both<Group>,
}

/// The document pairs of two corpora. No document is in two.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DocumentAlignment {
    /// How many pairs are accepted, and how many of them are expected to be right.
    pub cut: Cut,
    /// How many documents of each side are in no accepted pair.
    pub unpaired: Both<usize>,
    /// How many documents of each side repeat each other.
    #[serde(default)]
    pub groups: Both<GroupCounts>,
    /// Likeliest first, on both sides of the cut.
    pub(super) candidates: Vec<DocumentPair>,
}

impl DocumentAlignment {
    #[doc(hidden)]
    pub fn cut(candidates: Vec<DocumentPair>, groups: &Both<NearCopies>, options: &AlignOptions) -> Self {
        let cut = Cut::new(&candidates.iter().map(|pair| pair.score).collect::<Vec<_>>(), options.precision);
        let unpaired = groups.as_ref().map(|groups| groups.copies.len() - cut.pairs);
        DocumentAlignment {
            cut,
            unpaired,
            groups: groups.as_ref().map(|groups| GroupSizes::new(groups).counts()),
            candidates,
        }
    }

    /// Signs that pairs were missed, each with its likely cause and what to try.
    pub fn warnings(&self) -> Vec<String> {
        let is_suspect = |pair: &&DocumentPair| pair.similarity >= SIMILARITY.convincing_cosine;
        // Pairs that a strict precision leaves out are not missed.
        let scores: Vec<f32> = self.candidates.iter().map(|pair| pair.score).collect();
        let accepted = Cut::new(&scores, None).pairs.max(self.pairs().len());
        let suspects = self.candidates[accepted..].iter().filter(is_suspect).count();
        let warning = format!(
            "{accepted} document pairs are accepted, but {suspects} others share most of their words; they are \
             probably too few, or too like other documents, to stand out: try --window if they have dates, or \
             --encoder. `align --precision 0` shows them all"
        );
        Vec::from_iter((suspects > 2 * accepted).then_some(warning))
    }

    /// The pairs accepted, likeliest first.
    pub fn pairs(&self) -> &[DocumentPair] {
        &self.candidates[..self.cut.pairs.min(self.candidates.len())]
    }

    /// The pairs that are each other's best and were not accepted, likeliest first.
    pub fn near_misses(&self) -> &[DocumentPair] {
        &self.candidates[self.pairs().len()..]
    }
}

/// Pairs the documents that tell the same story, with the pair's dictionaries or with none. `mining` is
/// what [`mine`] found in these corpora; when it is absent, they are mined first.
///
/// # Errors
/// If an option is out of range, or there is a window and the dates are missing or unreadable.
pub fn align(
    pair: &CorpusPair,
    mining: Option<&Mining>,
    options: &AlignOptions,
    progress: &dyn Progress,
) -> Result<DocumentAlignment> {
    options.check_against(pair)?;
    let mining = match mining {
        Some(mining) => mining,
        None => &mine(pair, &MineOptions::segmented(options.segmentation), progress)?,
    };
    progress.begin("Pairing documents", 0);
    let groups = document_groups(pair);
    let (_, pairs) = document_candidates(pair, &groups, mining, options)?;
    Ok(DocumentAlignment::cut(pairs.into_iter().map(|(_, pair)| pair).collect(), &groups, options))
}

pub fn document_groups(pair: &CorpusPair) -> Both<NearCopies> {
    Both::in_parallel(|side| pair.sides[side].document_copies())
}

/// Every candidate with its score, and the matches among them, likeliest first.
pub(crate) type CandidatesAndMatches = (Vec<(Both<usize>, f32)>, Vec<(Both<usize>, DocumentPair)>);

pub fn document_candidates(
    pair: &CorpusPair,
    groups: &Both<NearCopies>,
    mining: &Mining,
    options: &AlignOptions,
) -> Result<CandidatesAndMatches> {
    let window = options.window.map(|days| Window::new(pair, days)).transpose()?;
    let (concepts, shared) = rayon::join(
        || Concepts::new(pair, mining),
        || SharedSentences::new(pair, groups, mining, options.segmentation),
    );
    let given =
        pair.sides.as_ref().map(|side| side.vectors.clone().map(|given| given.centred().normalized()));

    // A group's further copies would crowd out other candidates. With dates they search, as each has its own.
    let firsts = groups.as_ref().map(|groups| first_copies(groups, RETRIEVAL.copies));
    let mut pairs: Vec<Both<usize>> = shared.documents().collect();
    for side in Side::BOTH {
        pairs.extend(search(&concepts, side, &firsts));
        // Over a long time, stories that recur would crowd out the one of the right day.
        let periods = window.as_ref().map_or_else(Vec::new, |window| window.periods(side));
        pairs.par_extend(periods.par_iter().flat_map_iter(|period| search(&concepts, side, period)));
    }
    pairs.retain(|&documents| window.as_ref().is_none_or(|window| window.allows(documents)));
    pairs.par_sort_unstable();
    pairs.dedup();

    let score = |&documents: &Both<usize>| {
        let mut cosine = concepts.cosine(documents);
        if let Both { source: Some(sources), target: Some(targets) } = &given {
            let by_vectors = dot(sources.row(documents.source), targets.row(documents.target));
            cosine += SIMILARITY.vector_weight * (by_vectors.max(0.0) - cosine);
        }
        (documents, pair_score(cosine, shared.count(documents)))
    };
    let sizes = groups.as_ref().map(GroupSizes::new);
    let id = |side: Side, document: usize| pair.corpus(side).documents()[document].id.clone();
    let describe = |(documents, score): (Both<usize>, f32)| {
        let described = DocumentPair {
            ids: Both::from_fn(|side| id(side, documents[side])),
            score,
            similarity: concepts.cosine(documents),
            names: concepts.shared_names(documents),
            sentences: shared.texts(documents),
            groups: Both::from_fn(|side| sizes[side].group(documents[side], |first| id(side, first))),
        };
        (documents, described)
    };
    let candidates: Vec<_> = pairs.par_iter().map(score).collect();
    let pairs = match_documents(&candidates, groups).into_par_iter().map(describe).collect();
    Ok((candidates, pairs))
}

/// The items that are among the first `most` of their group of copies.
fn first_copies(groups: &NearCopies, most: usize) -> Vec<usize> {
    let mut seen = vec![0; groups.copies.len()];
    let is_early = |&item: &usize| {
        let seen = &mut seen[groups.copies[item] as usize];
        *seen += 1;
        *seen <= most
    };
    (0..groups.copies.len()).filter(is_early).collect()
}

/// For each of some `documents` of one side, the most similar of those of the other.
fn search(concepts: &Concepts, side: Side, documents: &Both<Vec<usize>>) -> Vec<Both<usize>> {
    let others = &documents[side.other()];
    let index = PrunedIndex::new(&concepts.vectors[side.other()].select(others), RETRIEVAL.max_postings);
    let search = |sums: &mut _, &document: &usize| {
        let found = index.candidates(
            concepts.vectors[side].row(document),
            RETRIEVAL.query_concepts,
            RETRIEVAL.candidates,
            sums,
        );
        found
            .into_iter()
            .map(move |other| Both::from_fn(|of| if of == side { document } else { others[other.index] }))
    };
    load_balanced(documents[side].par_iter())
        .map_init(|| index.accumulator(), search)
        .flatten_iter()
        .collect()
}
