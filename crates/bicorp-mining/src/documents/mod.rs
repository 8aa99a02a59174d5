//! Document alignment: which documents tell the same story.
//!
//! - `space`: documents of both languages as vectors with the same columns, and the search among them.
//! - `concepts`: the space that the dictionary, spelling and mining give.
//! - `bootstrap`: a better one, learnt from the documents where the dictionary is small or absent.
//! - `candidates`: the pairs that are worth a score, by a space, their `shared` sentences and the `clues`.
//! - `clues`: what lengths, dates and `addresses` say.
//! - `calendar`, `dates`: dates, and the window that they must lie in.
//! - `scores`: a candidate's score, and the matching.
//! - `reranker`: an encoder's opinion of the unsure matches.
//! - `further`: the same for documents that come later.
//! - `keys`: strings as the columns of a matrix.
//! - `parameters`: the tuned numbers.
//! - `save`: the result's files.

mod addresses;
mod bootstrap;
mod calendar;
mod candidates;
mod clues;
mod concepts;
mod dates;
mod further;
mod keys;
mod parameters;
mod reranker;
mod save;
mod scores;
mod shared;
mod space;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{CorpusPair, Dictionary, NearCopies};
use bicorp_text::{Segmentation, SharedEncoder};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::candidates::Scorer;
use self::concepts::Concepts;
use self::dates::Window;
use self::parameters::SIMILARITY;
use self::scores::{expected_matches, ranked};
use self::shared::SharedSentences;
use crate::cut::{Cut, check_precision};
use crate::groups::{Group, GroupCounts, GroupSizes, has_no_groups};
use crate::is_from_the_start;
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
    /// Decides the pairs that words leave in doubt.
    pub encoder: Option<SharedEncoder>,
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
    /// The cosine of their words, through the dictionary and what has been learnt.
    pub similarity: f32,
    /// The rarest names and numbers that both hold, as the source writes them.
    pub names: Vec<String>,
    /// Their sentences that translate each other, likeliest first.
    pub sentences: Vec<Both<String>>,
    /// The near-copies and the template of each.
    #[serde(default, skip_serializing_if = "has_no_groups")]
    pub groups: Both<Group>,
    /// The addition to a project that brought it, from 1; 0 if it was there from the start.
    #[serde(default, skip_serializing_if = "is_from_the_start")]
    pub added: u32,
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
    /// The word pairs that the documents taught, if the dictionary left much to learn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dictionary: Option<Dictionary>,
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
            dictionary: None,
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
    let groups = document_groups(pair);
    let learns_words = bootstrap::is_needed(pair, &groups);
    let (_, pairs) = find_pairs(pair, &groups, mining, learns_words, options, progress)?;
    let matches: Vec<_> = pairs.iter().map(|(documents, pair)| (*documents, pair.score)).collect();
    let dictionary = learns_words.then(|| bootstrap::dictionary(pair, &matches, &groups));
    let candidates = pairs.into_iter().map(|(_, pair)| pair).collect();
    Ok(DocumentAlignment { dictionary, ..DocumentAlignment::cut(candidates, &groups, options) })
}

pub fn document_groups(pair: &CorpusPair) -> Both<NearCopies> {
    Both::in_parallel(|side| pair.sides[side].document_copies())
}

/// Every candidate with its score, and the matches among them, likeliest first.
pub(crate) type CandidatesAndMatches = (Vec<(Both<usize>, f32)>, Vec<(Both<usize>, DocumentPair)>);

fn find_pairs(
    pair: &CorpusPair,
    groups: &Both<NearCopies>,
    mining: &Mining,
    learns_words: bool,
    options: &AlignOptions,
    progress: &dyn Progress,
) -> Result<CandidatesAndMatches> {
    let (concepts, shared) = rayon::join(
        || Concepts::new(pair, mining),
        || SharedSentences::new(pair, groups, mining, options.segmentation),
    );
    let scorer = Scorer::new(pair, groups, shared, options.window)?;
    let learnt = learns_words.then(|| bootstrap::learn_space(pair, &concepts.space, &scorer, progress));

    progress.begin("Pairing documents", 0);
    // Where few documents have a partner, most anchors are wrong, and what they teach hides the true pairs. So
    // the concepts compete with it, unless they are only numbers and names, which often agree by chance.
    let concepts_compete = !learns_words || pair.has_dictionary() || !mining.pairs().is_empty();
    let (space, candidates, mut matches) = (concepts_compete.then_some(&concepts.space).into_iter())
        .chain(&learnt)
        .map(|space| {
            let candidates = scorer.candidates(space);
            let matches = match_documents(&candidates, groups);
            (space, candidates, matches)
        })
        .max_by(|one, other| expected_matches(&one.2).total_cmp(&expected_matches(&other.2)))
        .expect("there is always a space");
    let sizes = groups.as_ref().map(GroupSizes::new);
    let id = |side: Side, document: usize| pair.corpus(side).documents()[document].id.clone();
    let describe = |(documents, score): (Both<usize>, f32)| {
        let described = DocumentPair {
            ids: Both::from_fn(|side| id(side, documents[side])),
            score,
            similarity: space.cosine(documents).min(1.0),
            names: concepts.shared_names(documents),
            sentences: scorer.shared.texts(documents),
            groups: Both::from_fn(|side| sizes[side].group(documents[side], |first| id(side, first))),
            added: 0,
        };
        (documents, described)
    };
    if let Some(encoder) = &options.encoder {
        matches = reranker::rerank(pair, &matches, &ranked(&candidates, groups), &*encoder.0, progress)?;
    }
    Ok((candidates, matches.into_par_iter().map(describe).collect()))
}
