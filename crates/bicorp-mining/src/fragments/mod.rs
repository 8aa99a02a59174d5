//! Fragment extraction: the parts of two sentences that translate each other.
//!
//! - `observations`: each token's kind and link status, after word alignment.
//! - `chain`, `signal`: the two methods, which say how likely each token is to be translated.
//! - `runs`: runs of likely tokens, paired along the word links.
//! - `filter`: trimming of their ends, and the test for anchors.
//! - `near_misses`: the search in the pairs that mining did not accept.
//! - `parameters`: the tuned numbers.
//! - `save`: the result's file.

mod chain;
mod filter;
mod near_misses;
mod observations;
mod parameters;
mod runs;
mod save;
mod signal;

use std::ops::Range;

use bicorp_base::{Both, Progress, Result, Side, check_positive};
use bicorp_index::{Bitext, Dictionary, Inputs, PairOptions};
use bicorp_math::mean;
use rayon::prelude::*;
use serde::Serialize;

use self::parameters::LINKING;
use crate::links::LinkedText;
use crate::sentences::Excerpt;
pub use near_misses::mine_fragments;

/// How to tell translated tokens from the rest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = bicorp_base::Error, parse_err_fn = bicorp_base::Error::unknown_name)]
#[non_exhaustive]
pub enum FragmentMethod {
    /// A hidden Markov chain of translated and untranslated stretches, which trains itself.
    #[default]
    Chain,
    /// Munteanu and Marcu's (2006) signal filter.
    Munteanu,
}

/// How to find fragments.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FragmentOptions {
    /// How to analyse the texts.
    pub text: PairOptions,
    /// How to tell translated tokens from the rest.
    pub method: FragmentMethod,
    /// The fewest translated tokens in a row that are kept.
    pub shortest: usize,
    /// The fewest content words on each side of a fragment whose links the dictionary, spelling or another
    /// pair attests. Unless this is 0, they must also be most of its content words. When absent, 0 for given
    /// pairs and 3 for near misses.
    pub anchors: Option<usize>,
}

impl Default for FragmentOptions {
    fn default() -> Self {
        FragmentOptions {
            text: PairOptions::default(),
            method: FragmentMethod::default(),
            shortest: 3,
            anchors: None,
        }
    }
}

impl FragmentOptions {
    /// Checks the options before any long work.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn validate(&self) -> Result<()> {
        check_positive("the shortest fragment", self.shortest)
    }
}

/// A part of each text of a pair, where they translate each other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fragment {
    /// The pair's row in the bitext.
    pub row: usize,
    /// Where the parts are in the pair's texts or their documents, in Unicode characters from 0.
    pub spans: Both<Range<usize>>,
    /// The parts.
    pub texts: Both<String>,
    /// The mean over their tokens of the probability of being translated. With Munteanu and Marcu's
    /// method, of the filtered signal moved to between 0 and 1.
    pub score: f32,
    /// For a fragment of two documents, the near miss that holds it.
    pub excerpts: Option<Both<Excerpt>>,
}

/// The fragments of a bitext.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fragments {
    /// What was read.
    pub inputs: Inputs,
    /// Unreadable records, and pairs too long to link.
    pub warnings: Vec<String>,
    /// How many pairs were searched.
    pub pairs: usize,
    /// In the order of their rows, then of their places in the source.
    pub fragments: Vec<Fragment>,
}

/// Finds the translated parts of pairs that are partly parallel. It learns from the pairs themselves, so
/// a few pairs need a dictionary.
///
/// # Errors
/// If an option is out of range, and those of [`link_words`](crate::link_words).
pub fn find_fragments(
    bitext: &Bitext,
    dictionaries: Vec<Dictionary>,
    options: &FragmentOptions,
    progress: &dyn Progress,
) -> Result<Fragments> {
    search(bitext, bitext.pairs.len(), dictionaries, options, progress)
}

/// Searches the first `searched` pairs. The rest are wholly parallel, and serve as training data.
fn search(
    bitext: &Bitext,
    searched: usize,
    dictionaries: Vec<Dictionary>,
    options: &FragmentOptions,
    progress: &dyn Progress,
) -> Result<Fragments> {
    options.validate()?;
    let text = LinkedText::new(bitext, dictionaries, &options.text, false, LINKING.null_odds, progress)?;
    progress.begin("Finding fragments", 0);
    let observed = observations::observe(&text);
    let translated = match options.method {
        FragmentMethod::Chain => chain::translated(&observed[..searched], &observed[searched..]),
        FragmentMethod::Munteanu => signal::translated(&text),
    };
    let fragments_of = |(at, translated): (usize, Both<Vec<f32>>)| {
        let (pair, spans) = (&bitext.pairs[at], text.spans.as_ref().map(|spans| &spans[at]));
        let mut paired = runs::paired(&translated, &text.links[at], options.shortest);
        paired.retain_mut(|tokens| {
            Side::BOTH.into_iter().all(|side| {
                let written = |token: usize| &pair.texts[side][spans[side][token].clone()];
                filter::trim(&mut tokens[side], &observed[at][side], written);
                filter::is_anchored(&observed[at][side][tokens[side].clone()], options.anchors.unwrap_or(0))
            })
        });
        paired.into_iter().map(move |tokens| {
            let bytes = Both::from_fn(|side| {
                spans[side][tokens[side].start].start..spans[side][tokens[side].end - 1].end
            });
            let characters = |side: Side, byte: usize| pair.texts[side][..byte].chars().count();
            let probabilities =
                Side::BOTH.into_iter().flat_map(|side| &translated[side][tokens[side].clone()]);
            Fragment {
                row: pair.row,
                spans: Both::from_fn(|side| {
                    characters(side, bytes[side].start)..characters(side, bytes[side].end)
                }),
                texts: Both::from_fn(|side| pair.texts[side][bytes[side].clone()].to_owned()),
                score: mean(probabilities.map(|&probability| probability.into())) as f32,
                excerpts: None,
            }
        })
    };
    let fragments =
        translated.into_par_iter().take(searched).enumerate().flat_map_iter(fragments_of).collect();
    Ok(Fragments { inputs: text.corpora.inputs(), warnings: text.warnings, pairs: searched, fragments })
}
