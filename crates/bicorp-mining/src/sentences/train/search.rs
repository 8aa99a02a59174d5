//! The pairs that each round compares.
//!
//! In small corpora the sides take turns to search in full. In large ones that would cost too much, and few
//! sentences have any chance. So only some rounds *sweep* a side, which gives each sentence its best partner,
//! and every round searches from both ends of the *shortlist*: the best of those pairs by its own model.

use bicorp_base::{Both, Side};
use foldhash::HashSet;
use rayon::prelude::*;

use super::rounds::MIN_ROUNDS;
use super::scorer::Scorer;
use crate::matching::{Candidate, Matching};
use crate::sentences::parameters::{MATCHING, SHORTLIST};
use crate::sentences::retrieve::InvertedIndex;
use crate::sentences::store::SentenceStore;

pub(super) struct Search<'a> {
    eligible: &'a Both<Vec<usize>>,
    indexes: Both<InvertedIndex>,
    /// Each sentence's best partner in the last sweep of its side, best first.
    swept: Both<Vec<Both<usize>>>,
    /// The pairs that were accepted before the last sweep.
    accepted_then: usize,
}

impl<'a> Search<'a> {
    pub fn new(stores: &Both<SentenceStore>, eligible: &'a Both<Vec<usize>>) -> Search<'a> {
        let indexes = Both::in_parallel(|side| InvertedIndex::new(side, &stores[side], &eligible[side]));
        Search { eligible, indexes, swept: Both::default(), accepted_then: 0 }
    }

    /// The rounds until both sides have searched in full, and a model has been trained on what they found.
    pub fn min_rounds(&self) -> usize {
        if self.fits(SHORTLIST.min_pairs) { MIN_ROUNDS } else { SHORTLIST.sweep_every + 2 }
    }

    fn fits(&self, shortlist: usize) -> bool {
        Side::BOTH.iter().any(|&side| self.eligible[side].len() <= shortlist)
    }

    /// The smaller side has the even turns.
    fn side_in_turn(&self, turn: usize) -> Side {
        let Both { source, target } = self.eligible;
        if (source.len() <= target.len()) == turn.is_multiple_of(2) { Side::Source } else { Side::Target }
    }

    /// The pairs of a round that follows the matching `last`, which accepted so many pairs.
    pub fn pairs(
        &mut self,
        round: usize,
        scorer: &Scorer,
        last: &Matching,
        accepted: usize,
    ) -> Vec<Both<usize>> {
        let size = SHORTLIST.min_pairs.max(SHORTLIST.per_accepted * accepted);
        let top = |runners_up: usize| {
            last.candidates.iter().filter(move |one| one.is_in_top(runners_up)).map(|one| one.pair)
        };
        if self.fits(size) {
            let side = self.side_in_turn(round);
            // A far larger side asks again only for those of its sentences that have the best candidates.
            let queries: Vec<usize> = if self.eligible[side].len() > 2 * size {
                let firsts = last.candidates.iter().filter(|one| one.ranks[side] == 0);
                firsts.map(|one| one.pair[side]).take(2 * size).collect()
            } else {
                self.eligible[side].clone()
            };
            let found = self.indexes[side.other()].search(scorer.model, &queries);
            return found.into_iter().chain(top(MATCHING.runners_up)).collect();
        }
        let turn = round / SHORTLIST.sweep_every;
        let is_worthwhile =
            turn < Side::BOTH.len() || accepted > SHORTLIST.growth_to_sweep_again * self.accepted_then;
        if round.is_multiple_of(SHORTLIST.sweep_every) && is_worthwhile {
            let side = self.side_in_turn(turn);
            (self.swept[side], self.accepted_then) = (self.sweep(side, scorer), accepted);
        }
        let swept =
            Side::BOTH.into_iter().flat_map(|side| self.swept[side].iter().take(SHORTLIST.rescored * size));
        let mut best = best_first(scorer.score(swept.copied().chain(top(0)).collect()));
        let mut seen = Both::<HashSet<usize>>::default();
        best.retain(|pair| seen.source.insert(pair.source) & seen.target.insert(pair.target));
        best.truncate(size);
        let mut pairs = best.clone();
        for side in Side::BOTH {
            let queries: Vec<usize> = best.iter().map(|pair| pair[side]).collect();
            pairs.extend(self.indexes[side.other()].search(scorer.model, &queries));
        }
        pairs
    }

    /// The best partner of every sentence of one side, best first.
    fn sweep(&self, side: Side, scorer: &Scorer) -> Vec<Both<usize>> {
        let mut firsts = Vec::new();
        for queries in self.eligible[side].chunks(SHORTLIST.queries_at_once) {
            let found =
                self.indexes[side.other()].search_top(scorer.model, queries, SHORTLIST.sweep_candidates);
            let mut scored = scorer.score(found);
            scored.par_sort_unstable_by(|one, other| {
                one.pair[side].cmp(&other.pair[side]).then(one.best_first(other))
            });
            scored.dedup_by_key(|candidate| candidate.pair[side]);
            firsts.extend(scored);
        }
        best_first(firsts)
    }
}

fn best_first(mut candidates: Vec<Candidate>) -> Vec<Both<usize>> {
    candidates.par_sort_unstable_by(Candidate::best_first);
    candidates.iter().map(|candidate| candidate.pair).collect()
}
