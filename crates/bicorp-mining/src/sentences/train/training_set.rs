//! The pairs that the next round is trained on.
//!
//! A round's probabilities may be wrong, and a model that is trained on wrong pairs finds more of them. So the
//! set grows by a bounded factor, from the top of the ranking, and no one text or template can fill it.

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use bicorp_math::evenly_spaced;
use foldhash::{HashMap, HashSet};

use super::rounds::RoundResult;
use crate::matching::copy_groups;
use crate::sentences::parameters::{ROUNDS, TRAINING_SET};

#[derive(Clone, Default)]
pub(crate) struct TrainingSet {
    /// Likeliest first.
    pub pairs: Vec<Both<usize>>,
    /// How many of them, from the first, were accepted. The others are tentative.
    pub accepted: usize,
}

impl TrainingSet {
    /// If few pairs were accepted, the best of the other matches are added: even a near miss translates most
    /// of its words, and without them the loop may never start. The user's `known` pairs count too: where they suffice,
    /// the wrong matches would only come to look right.
    pub fn after(last: &RoundResult, groups: &Both<NearCopies>, known: usize) -> TrainingSet {
        let (matches, accepted) = (&last.matching.matches, last.accepted.len());
        let tentative = TRAINING_SET.tentative_pairs.min(matches.len() / TRAINING_SET.tentative_one_in);
        let wanted =
            if known + accepted < TRAINING_SET.few_pairs { tentative.max(accepted) } else { accepted };
        let before: HashSet<_> = last.trained_on.iter().map(|&pair| copy_groups(groups, pair)).collect();
        let allowed = TRAINING_SET.first_pairs.max(TRAINING_SET.growth * before.len());

        let (mut copies, mut uses) = (HashSet::default(), Both::<HashMap<u32, usize>>::default());
        let mut is_novel = |pair: Both<usize>| {
            let has_room = |side: Side| {
                let uses = uses[side].entry(groups[side].templates[pair[side]]).or_default();
                *uses += 1;
                *uses <= TRAINING_SET.per_template
            };
            copies.insert(copy_groups(groups, pair)) && Side::BOTH.map(has_room) == [true; 2]
        };
        let ranks: Vec<usize> =
            (0..wanted).filter(|&rank| is_novel(matches[rank].pair)).take(allowed).collect();
        let ranks = evenly_spaced(&ranks, ROUNDS.max_training_pairs);
        TrainingSet {
            accepted: ranks.partition_point(|&rank| rank < accepted),
            pairs: ranks.into_iter().map(|rank| matches[rank].pair).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::{Match, Matching};

    /// The sizes of the set after a round that was trained on `before` pairs, and is `sure` of some matches.
    fn sizes(before: usize, sure: usize, groups: &NearCopies) -> (usize, usize) {
        let diagonal = |at: usize| Both::new(at, at);
        let matched = |at| Match { pair: diagonal(at), margin: 0.0, probability: f32::from(at < sure) };
        let matching = Matching::of_matches((0..groups.copies.len()).map(matched).collect());
        let last = RoundResult::new(matching, (0..before).map(diagonal).collect(), 0);
        let set = TrainingSet::after(&last, &Both::new(groups.clone(), groups.clone()), 0);
        (set.accepted, set.pairs.len())
    }

    #[test]
    fn where_few_pairs_are_accepted_the_best_of_the_rest_are_added() {
        let of = |sure, matches| sizes(0, sure, &NearCopies::none(matches));
        assert_eq!(
            [of(3, 9000), of(3, 60), of(30, 60), of(300, 9000)],
            [(3, 400), (3, 10), (30, 30), (300, 300)]
        );
    }

    #[test]
    fn a_round_that_accepts_everything_is_not_believed_at_once() {
        let after = |before| sizes(before, 9000, &NearCopies::none(9000)).1;
        assert_eq!([after(0), after(500), after(5000)], [500, 2000, 9000]);
    }

    #[test]
    fn copies_count_once_and_a_template_a_few_times() {
        let mut groups = NearCopies::none(300);
        groups.templates[..100].fill(0);
        assert_eq!(sizes(0, 300, &groups).1, 200 + TRAINING_SET.per_template);
        groups.copies[..100].fill(0);
        assert_eq!(sizes(0, 300, &groups).1, 201);
    }
}
