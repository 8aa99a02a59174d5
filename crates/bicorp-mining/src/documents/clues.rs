//! What lengths, dates and addresses say of a pair, as learnt from the pairs that the words alone have matched.
//!
//! A clue sorts pairs into a few classes. The evidence of a class is the logarithm of its share of the likely
//! matches over its share of the other candidates, so a clue that says nothing weighs nothing.

use bicorp_base::{Both, Side};
use bicorp_index::{CorpusPair, NearCopies};
use bicorp_math::ratio;
use foldhash::HashMap;

use super::addresses::address_space;
use super::calendar::readable_days;
use super::dates::Window;
use super::parameters::CLUES;
use super::space::Space;
use crate::matching::copy_groups;

/// Classes run from `-MAX_CLASS` to `MAX_CLASS`.
const MAX_CLASS: i32 = 12;
const CLASSES: usize = 2 * MAX_CLASS as usize + 1;

pub(super) enum Clue {
    /// The logarithm of each document's number of words. Classes are equal steps of the difference.
    Lengths(Both<Vec<f32>>),
    /// Each document's day. The classes are the same day, and 1, 2 to 3, 4 to 7… days earlier or later.
    Dates(Both<Vec<Option<i64>>>),
    /// Classes are equal steps of the cosine.
    Addresses(Space),
}

impl Clue {
    /// Those that the corpora have.
    pub fn all(pair: &CorpusPair) -> Vec<Clue> {
        let lengths = pair.sides.as_ref().map(|side| {
            (0..side.len()).map(|document| (side.tokens.forms(document).len() as f32).ln_1p()).collect()
        });
        let days = Both::from_fn(|side| readable_days(pair.corpus(side)));
        let has_dates = Side::BOTH.iter().all(|&side| days[side].iter().any(Option::is_some));
        let given = [has_dates.then_some(Clue::Dates(days)), address_space(pair).map(Clue::Addresses)];
        [Clue::Lengths(lengths)].into_iter().chain(given.into_iter().flatten()).collect()
    }

    /// A pair's class, counted from the lowest; none if a document lacks the clue.
    fn class(&self, documents: Both<usize>) -> Option<usize> {
        let Both { source, target } = documents;
        let class = match self {
            Clue::Lengths(lengths) => {
                ((lengths.target[target] - lengths.source[source]) / CLUES.length_step).round() as i32
            }
            Clue::Dates(days) => {
                let gap = days.target[target]? - days.source[source]?;
                gap.unsigned_abs().checked_ilog2().map_or(0, |log| (log as i32 + 1) * gap.signum() as i32)
            }
            Clue::Addresses(space) => {
                if Side::BOTH.iter().any(|&side| space.vectors[side].row(documents[side]).is_empty()) {
                    return None;
                }
                (space.cosine(documents) / CLUES.address_step).round() as i32
            }
        };
        Some((class.clamp(-MAX_CLASS, MAX_CLASS) + MAX_CLASS) as usize)
    }
}

/// A clue, with how often each of its classes is right and wrong.
pub(super) struct WeighedClue<'a> {
    clue: &'a Clue,
    groups: &'a Both<NearCopies>,
    /// The expected number of right matches between two groups of copies.
    matched: HashMap<Both<u32>, f32>,
    /// The expected number of right matches in each class, and in all.
    right: [f32; CLASSES],
    total: f32,
    /// Each class's share of the candidates that are no match.
    wrong: [f32; CLASSES],
}

impl<'a> WeighedClue<'a> {
    /// `matches` are some of the `candidates`, with their probabilities.
    pub fn new(
        clue: &'a Clue,
        candidates: &[(Both<usize>, f32)],
        matches: &[(Both<usize>, f32)],
        groups: &'a Both<NearCopies>,
    ) -> WeighedClue<'a> {
        let (mut right, mut wrong, mut matched) = ([0.0; CLASSES], [1_u64; CLASSES], HashMap::default());
        for &(documents, probability) in matches {
            let Some(class) = clue.class(documents) else { continue };
            right[class] += probability;
            *matched.entry(copy_groups(groups, documents)).or_insert(0.0) += probability;
        }
        let others = candidates.iter().filter(|other| !matched.contains_key(&copy_groups(groups, other.0)));
        others.filter_map(|other| clue.class(other.0)).for_each(|class| wrong[class] += 1);
        let all = wrong.iter().sum::<u64>() as f32;
        let wrong = wrong.map(|count| count as f32 / all);
        WeighedClue { clue, groups, matched, right, total: right.iter().sum(), wrong }
    }

    /// The log-likelihood ratio of a pair's class. A match and its copies are left out of their own evidence.
    pub fn evidence(&self, documents: Both<usize>) -> f32 {
        let own = || self.matched.get(&copy_groups(self.groups, documents)).copied().unwrap_or_default();
        self.clue.class(documents).map_or(0.0, |class| self.of_class(class, own()))
    }

    fn of_class(&self, class: usize, left_out: f32) -> f32 {
        let (right, total) = ((self.right[class] - left_out).max(0.0), self.total - left_out);
        let prior = CLUES.prior_matches + CLUES.prior_share * total;
        ((right / self.wrong[class] + prior) / (total + prior)).ln()
    }

    /// The pairs that a telling clue points to, which a search by words alone may have missed. `documents` are
    /// those that take part.
    pub fn candidates(&self, words: &Space, documents: &Both<Vec<usize>>) -> Vec<Both<usize>> {
        let telling = (0..CLASSES).filter(|&class| {
            self.of_class(class, 0.0) > CLUES.telling_evidence
                && ratio(self.right[class], self.total) > CLUES.telling_share
        });
        match (self.clue, telling.map(|class| class.abs_diff(MAX_CLASS as usize)).max()) {
            (Clue::Dates(days), Some(furthest)) => {
                Window::of_days(days.clone(), (1 << furthest) - 1).search(words)
            }
            (Clue::Addresses(space), Some(_)) => {
                Side::BOTH.map(|side| space.search(side, documents)).concat()
            }
            _ => Vec::new(),
        }
    }
}
