//! The fragments of the sentence pairs that mining did not accept.

use bicorp_base::{Both, Error, Progress, Result};
use bicorp_index::{Bitext, CorpusPair, Dictionary, PairOptions, TextPair};
use bicorp_math::evenly_spaced;

use super::parameters::NEAR_MISSES;
use super::{Fragment, FragmentOptions, Fragments, search};
use crate::sentences::Mining;

/// Finds the translated parts of the near misses of `mining`, which must be of these corpora. A fragment's
/// row is its near miss's rank, and its spans count from the start of its documents' texts or titles. The
/// texts are analysed as the corpora were, whatever the options say.
///
/// # Errors
/// If an option is out of range.
pub fn mine_fragments(
    pair: &CorpusPair,
    mining: &Mining,
    options: &FragmentOptions,
    progress: &dyn Progress,
) -> Result<Fragments> {
    let (misses, parallel) = (mining.near_misses(), Vec::from_iter(mining.pairs()));
    let all = (1..).zip(misses.iter().chain(evenly_spaced(&parallel, NEAR_MISSES.max_parallel_pairs)));
    let pairs = all.map(|(row, mined)| TextPair::new(row, mined.sides.as_ref().map(|excerpt| &excerpt.text)));
    let bitext = Bitext::new("the near misses", pairs.collect());

    let languages = Some(Both::from_fn(|side| pair.language(side).clone()));
    let learnt = mining.dictionary.iter().flat_map(Dictionary::entries);
    let entries: Vec<_> = pair.entries.iter().map(|(_, entry)| entry).chain(learnt).cloned().collect();
    let dictionary =
        Dictionary { languages: languages.clone(), ..Dictionary::new("the known words", entries) };
    let text = PairOptions::of(languages, pair.sides.source.analyzer.analysis());
    let options =
        FragmentOptions { text, anchors: options.anchors.or(Some(NEAR_MISSES.anchors)), ..options.clone() };
    let found = match search(&bitext, misses.len(), vec![dictionary], &options, progress) {
        Err(Error::UselessDictionary { .. }) => search(&bitext, misses.len(), Vec::new(), &options, progress),
        found => found,
    };
    let found = match found {
        Err(Error::EmptyCorpus { .. }) => Vec::new(),
        found => found?.fragments,
    };
    let in_documents = |fragment: Fragment| {
        let excerpts = &misses[fragment.row - 1].sides;
        let spans = Both::from_fn(|side| {
            let (start, span) = (excerpts[side].span.start, &fragment.spans[side]);
            start + span.start..start + span.end
        });
        Fragment { spans, excerpts: Some(excerpts.clone()), ..fragment }
    };
    let fragments = found.into_iter().map(in_documents).collect();
    Ok(Fragments { inputs: pair.inputs(), warnings: Vec::new(), pairs: misses.len(), fragments })
}
