//! The pairs that each round compares.
//!
//! In small corpora the sides take turns to search in full. In large ones that would cost too much, and few
//! sentences have any chance. So only some rounds *sweep* a side, which gives each sentence its best partner,
//! and every round compares the candidates of both ends of the *shortlist*: the best of those pairs.

use bicorp_base::{Both, Side};
use bicorp_math::median;
use foldhash::HashSet;
use rayon::prelude::*;

use super::focus::promising;
use super::schedule::{Schedule, min_rounds, shortlist_size};
use super::scorer::Scorer;
use crate::matching::{Candidate, Matching};
use crate::sentences::parameters::{FOCUS, MATCHING, RETRIEVAL, ROUNDS, SHORTLIST};
use crate::sentences::retrieve::{InvertedIndex, Searcher};
use crate::sentences::store::SentenceStore;

pub(super) struct Search<'a> {
    eligible: &'a Both<Vec<usize>>,
    indexes: Both<InvertedIndex>,
    schedule: Schedule,
    /// Each sentence's best partner in the last sweep of its side, best first.
    swept: Both<Vec<Both<usize>>>,
    /// The ends of the last shortlist, whose candidates are in the last matching.
    searched: Both<HashSet<usize>>,
}

impl<'a> Search<'a> {
    pub fn new(stores: &Both<SentenceStore>, eligible: &'a Both<Vec<usize>>) -> Search<'a> {
        let indexes = Both::in_parallel(|side| InvertedIndex::new(side, &stores[side], &eligible[side]));
        Search {
            eligible,
            indexes,
            schedule: Schedule::default(),
            swept: Both::default(),
            searched: Both::default(),
        }
    }

    /// The least number of rounds, by the pairs that the last of them accepts.
    pub fn min_rounds(&self) -> fn(usize) -> usize {
        if self.fits(SHORTLIST.min_pairs) { |_| ROUNDS.min_in_full } else { min_rounds }
    }

    fn fits(&self, shortlist: usize) -> bool {
        Side::BOTH.iter().any(|&side| self.eligible[side].len() <= shortlist)
    }

    /// The smaller side has the even turns.
    fn side_in_turn(&self, turn: usize) -> Side {
        let Both { source, target } = self.eligible;
        if (source.len() <= target.len()) == turn.is_multiple_of(2) { Side::Source } else { Side::Target }
    }

    /// The pairs of a round that follows the matching `last`, which `accepted` some.
    pub fn pairs(
        &mut self,
        round: usize,
        scorer: &Scorer,
        last: &Matching,
        accepted: &[Both<usize>],
    ) -> Vec<Both<usize>> {
        let size = shortlist_size(accepted.len());
        if self.fits(size) {
            self.searched = Both::default();
            return self.in_full(self.side_in_turn(round), scorer, last, size);
        }
        let plan = self.schedule.plan(round, accepted.len());
        let mut pool: Vec<_> = top(last, 0).collect();
        if plan.renews {
            self.searched = Both::default();
            for side in Side::BOTH {
                pool.extend(self.swept[side].iter().take((SHORTLIST.rescored * plan.size as f32) as usize));
            }
        }
        let mut pool = scorer.score(pool);
        // By the side that asks.
        let searchers =
            Both::in_parallel(|side| self.indexes[side.other()].searcher(scorer.model, plan.postings_share));
        if let Some(side) = plan.sweep.map(|turn| self.side_in_turn(turn)) {
            let firsts = sweep(side, &self.eligible[side], &searchers[side], scorer);
            self.swept[side] = firsts.iter().map(|first| first.pair).collect();
            pool.extend(firsts);
        }
        if plan.focuses {
            pool.extend(Side::BOTH.into_iter().flat_map(|side| self.in_depth(side, scorer, accepted)));
        }
        let shortlist = one_to_one(pool, plan.size);
        let found = Both::in_parallel(|side| {
            candidates_of_ends(side, &shortlist, &self.searched[side], &searchers[side], last)
        });
        self.searched = Both::from_fn(|side| shortlist.iter().map(|pair| pair[side]).collect());
        [shortlist, found.source, found.target].concat()
    }

    /// The best partners of a side's most promising sentences, if the other is too large for a sweep to read its share.
    fn in_depth(&self, side: Side, scorer: &Scorer, accepted: &[Both<usize>]) -> Vec<Candidate> {
        if self.eligible[side.other()].len() < FOCUS.min_sentences {
            return Vec::new();
        }
        let (store, eligible) = (&scorer.model.stores[side], &self.eligible[side]);
        let (words, paired) =
            (|at: usize| store.sentence(at).words, accepted.iter().map(|pair| pair[side]).collect());
        let queries = promising(
            words,
            scorer.model.words[side].len(),
            eligible,
            &paired,
            eligible.len() / FOCUS.one_in,
        );
        let searcher = self.indexes[side.other()].searcher(scorer.model, FOCUS.postings_share);
        sweep(side, &queries, &searcher, scorer)
    }

    /// A search from all of one side, with the best of what the other side found before.
    fn in_full(&self, side: Side, scorer: &Scorer, last: &Matching, size: usize) -> Vec<Both<usize>> {
        // A far larger side asks again only for those of its sentences that have the best candidates.
        let queries: Vec<usize> = if self.eligible[side].len() > 2 * size {
            let firsts = last.candidates.iter().filter(|one| one.ranks[side] == 0);
            firsts.map(|one| one.pair[side]).take(2 * size).collect()
        } else {
            self.eligible[side].clone()
        };
        let found = self.indexes[side.other()].search(scorer.model, &queries);
        found.into_iter().chain(top(last, MATCHING.runners_up)).collect()
    }
}

/// The best partner of each of the `queries`, which are sentences of `side`, best first. Retrieval's first choice is
/// classified, and a further one only if it scores as a typical first choice does.
fn sweep(side: Side, queries: &[usize], searcher: &Searcher, scorer: &Scorer) -> Vec<Candidate> {
    let mut firsts = Vec::new();
    for queries in queries.chunks(SHORTLIST.queries_at_once) {
        let found = searcher.search(queries, SHORTLIST.sweep_candidates);
        let of_queries = || found.chunk_by(|one, next| one.pair[side] == next.pair[side]);
        let typical = median(of_queries().map(|own| own[0].score));
        let promising =
            of_queries().flat_map(|own| &own[..own.partition_point(|one| one.score >= typical).max(1)]);
        let mut scored = scorer.score(promising.map(|one| one.pair).collect());
        scored.par_sort_unstable_by(|one, other| {
            one.pair[side].cmp(&other.pair[side]).then(one.best_first(other))
        });
        scored.dedup_by_key(|candidate| candidate.pair[side]);
        firsts.extend(scored);
    }
    firsts.par_sort_unstable_by(Candidate::best_first);
    firsts
}

/// The candidates of a shortlist's sentences on one side. Those that have `searched` keep their best in the `last`
/// matching, and the others search.
fn candidates_of_ends(
    side: Side,
    shortlist: &[Both<usize>],
    searched: &HashSet<usize>,
    searcher: &Searcher,
    last: &Matching,
) -> Vec<Both<usize>> {
    let (old, new): (Vec<usize>, Vec<usize>) =
        shortlist.iter().map(|pair| pair[side]).partition(|end| searched.contains(end));
    let old: HashSet<usize> = old.into_iter().collect();
    let is_kept =
        |one: &&Candidate| one.ranks[side] < SHORTLIST.kept_candidates && old.contains(&one.pair[side]);
    let found = searcher.search(&new, RETRIEVAL.candidates);
    last.candidates.iter().filter(is_kept).chain(&found).map(|one| one.pair).collect()
}

/// The candidates that are the best of one of their sentences, or among its first `runners_up`.
fn top(matching: &Matching, runners_up: usize) -> impl Iterator<Item = Both<usize>> {
    matching.candidates.iter().filter(move |one| one.is_in_top(runners_up)).map(|one| one.pair)
}

/// The `count` best pairs whose sentences are in no better one.
fn one_to_one(mut candidates: Vec<Candidate>, count: usize) -> Vec<Both<usize>> {
    candidates.par_sort_unstable_by(Candidate::best_first);
    let mut seen = Both::<HashSet<usize>>::default();
    let is_first = |pair: &Both<usize>| seen.source.insert(pair.source) & seen.target.insert(pair.target);
    candidates.iter().map(|candidate| candidate.pair).filter(is_first).take(count).collect()
}
