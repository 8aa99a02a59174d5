//! The pairs of documents that are worth a score, and their scores.

use std::borrow::Cow;

use bicorp_base::{Both, Result};
use bicorp_index::{CorpusPair, NearCopies};
use bicorp_math::{Matrix, dot};
use rayon::prelude::*;

use super::clues::{Clue, WeighedClue};
use super::dates::Window;
use super::parameters::{CLUES, RETRIEVAL, SIMILARITY};
use super::scores::{match_documents, pair_score};
use super::shared::SharedSentences;
use super::space::Space;

/// What a search in one space finds.
pub(super) struct Matched<'a> {
    pub space: Cow<'a, Space>,
    /// With their scores.
    pub candidates: Vec<(Both<usize>, f32)>,
    /// With their probabilities, likeliest first.
    pub matches: Vec<(Both<usize>, f32)>,
}

impl<'a> Matched<'a> {
    pub fn new(space: Cow<'a, Space>, scorer: &Scorer) -> Matched<'a> {
        let candidates = scorer.candidates(&space);
        Matched { matches: match_documents(&candidates, scorer.groups), candidates, space }
    }
}

/// All that bears on a pair besides its words.
pub(super) struct Scorer<'a> {
    pub groups: &'a Both<NearCopies>,
    pub shared: SharedSentences<'a>,
    window: Option<Window>,
    clues: Vec<Clue>,
    /// The user's vectors.
    given: Both<Option<Matrix>>,
    /// The documents that search and are searched. A group's further copies would crowd out other candidates.
    firsts: Both<Vec<usize>>,
}

impl<'a> Scorer<'a> {
    pub fn new(
        pair: &CorpusPair,
        groups: &'a Both<NearCopies>,
        shared: SharedSentences<'a>,
        window: Option<u32>,
    ) -> Result<Scorer<'a>> {
        Ok(Scorer {
            groups,
            shared,
            window: window.map(|days| Window::new(pair, days)).transpose()?,
            clues: Clue::all(pair),
            given: pair
                .sides
                .as_ref()
                .map(|side| side.vectors.clone().map(|given| given.centred().normalized())),
            firsts: groups.as_ref().map(|groups| first_copies(groups, RETRIEVAL.copies)),
        })
    }

    /// Every candidate with its score, by the words of `space` and then by the clues too.
    pub fn candidates(&self, space: &Space) -> Vec<(Both<usize>, f32)> {
        let mut pairs: Vec<Both<usize>> = self.shared.documents().collect();
        let Both { source, target } = Both::in_parallel(|side| space.search(side, &self.firsts));
        pairs.extend(source.into_iter().chain(target));
        pairs.extend(self.window.iter().flat_map(|window| window.search(space)));
        let mut scored = self.by_words(space, pairs);

        let matches = match_documents(&scored, self.groups);
        let clues: Vec<_> =
            self.clues.iter().map(|clue| WeighedClue::new(clue, &scored, &matches, self.groups)).collect();
        let mut further: Vec<_> =
            clues.iter().flat_map(|clue| clue.candidates(space, &self.firsts)).collect();
        further.retain(|documents| scored.binary_search_by_key(documents, |known| known.0).is_err());
        scored.extend(self.by_words(space, further));
        scored.par_iter_mut().for_each(|(documents, score)| {
            *score += CLUES.weight * clues.iter().map(|clue| clue.evidence(*documents)).sum::<f32>();
        });
        scored
    }

    /// The distinct pairs that the window allows, in order, each with its score.
    fn by_words(&self, space: &Space, mut pairs: Vec<Both<usize>>) -> Vec<(Both<usize>, f32)> {
        pairs.retain(|&documents| self.window.as_ref().is_none_or(|window| window.allows(documents)));
        pairs.par_sort_unstable();
        pairs.dedup();
        let score = |(&documents, mut cosine): (&Both<usize>, f32)| {
            if let Both { source: Some(sources), target: Some(targets) } = &self.given {
                let by_vectors = dot(sources.row(documents.source), targets.row(documents.target));
                cosine += SIMILARITY.vector_weight * (by_vectors.max(0.0) - cosine);
            }
            (documents, pair_score(cosine, self.shared.count(documents)))
        };
        pairs.par_iter().zip(space.cosines(&pairs)).map(score).collect()
    }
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
