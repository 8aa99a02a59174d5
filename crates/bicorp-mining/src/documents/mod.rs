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
//! - `result`, `save`: what is found, and its files.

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
mod result;
mod save;
mod scores;
mod shared;
mod space;

use std::borrow::Cow;

use bicorp_base::{Both, Progress, Result, Side};
use bicorp_index::{CorpusPair, NearCopies};
use bicorp_text::{Segmentation, SharedEncoder};
use rayon::prelude::*;

use self::candidates::{Matched, Scorer};
use self::concepts::Concepts;
use self::dates::Window;
use self::scores::ranked;
use self::shared::SharedSentences;
use crate::cut::check_precision;
use crate::groups::GroupSizes;
use crate::sentences::{MineOptions, Mining, mine};
pub use result::{DocumentAlignment, DocumentPair};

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
    let pairs = find_pairs(pair, &groups, mining, learns_words, options, progress)?;
    let matches: Vec<_> = pairs.iter().map(|(documents, pair)| (*documents, pair.score)).collect();
    let dictionary = learns_words.then(|| bootstrap::dictionary(pair, &matches, &groups));
    let candidates = pairs.into_iter().map(|(_, pair)| pair).collect();
    Ok(DocumentAlignment { dictionary, ..DocumentAlignment::cut(candidates, &groups, options) })
}

fn document_groups(pair: &CorpusPair) -> Both<NearCopies> {
    Both::in_parallel(|side| pair.sides[side].document_copies())
}

/// The matches, likeliest first.
fn find_pairs(
    pair: &CorpusPair,
    groups: &Both<NearCopies>,
    mining: &Mining,
    learns_words: bool,
    options: &AlignOptions,
    progress: &dyn Progress,
) -> Result<Vec<(Both<usize>, DocumentPair)>> {
    let (concepts, shared) = rayon::join(
        || Concepts::new(pair, mining),
        || SharedSentences::new(pair, groups, mining, options.segmentation),
    );
    let scorer = Scorer::new(pair, groups, shared, options.window)?;
    let Matched { space, candidates, mut matches } = if learns_words {
        bootstrap::learn_and_match(pair, mining, &concepts.space, &scorer, progress)
    } else {
        progress.begin("Pairing documents", 0);
        Matched::new(Cow::Borrowed(&concepts.space), &scorer)
    };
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
    Ok(matches.into_par_iter().map(describe).collect())
}
