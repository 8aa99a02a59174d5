//! Calibrates matches by their decoys, and kinds of text apart.
//!
//! Wrong pairs of templates and of confusable texts score far higher than others, and where they are many they cast
//! doubt on every translation. Then the other texts are calibrated again by their own decoys. Those two kinds never
//! are: among them alone, near misses pass for translations.

use bicorp_base::{Both, Side};
use bicorp_index::NearCopies;
use bicorp_math::median;
use foldhash::HashSet;
use rayon::prelude::*;

use super::confusability::Confusability;
use super::{Match, Words};
use crate::calibration::{Decoy, DecoyModel, probabilities};
use crate::groups::GroupSizes;
use crate::parameters::CALIBRATION;

/// Sets the probabilities of `matches`, with the `second_best` as decoys, and gives the distinctive ones.
pub(super) fn calibrate(
    matches: &mut [Match],
    second_best: &[Match],
    groups: &Both<NearCopies>,
    words: Option<Words>,
    model: DecoyModel,
) -> Vec<Both<usize>> {
    fit(matches, second_best, groups, model, |_| true);

    let max_near_misses = model.max_near_misses.min(CALIBRATION.max_plain_near_misses);
    let model = DecoyModel { max_near_misses, ..model };
    let sizes = groups.as_ref().map(GroupSizes::new);
    let is_plain =
        |matched: &Match| !Side::BOTH.iter().any(|&side| sizes[side].has_siblings(matched.pair[side]));
    let plain = second_best.iter().filter(|decoy| is_plain(decoy)).count();
    if plain.min(second_best.len() - plain) >= CALIBRATION.min_stratum {
        fit(matches, second_best, groups, model, is_plain);
    }
    let Some((confusability, bound)) = words.and_then(|words| distinctive_half(second_best, words)) else {
        return Vec::new();
    };
    let is_distinctive = |matched: &&Match| is_plain(matched) && confusability.of(matched.pair) < bound;
    let distinctive: HashSet<Both<usize>> =
        matches.par_iter().chain(second_best).filter(is_distinctive).map(|matched| matched.pair).collect();
    fit(matches, second_best, groups, model, |matched| distinctive.contains(&matched.pair));
    matches.iter().map(|matched| matched.pair).filter(|pair| distinctive.contains(pair)).collect()
}

/// Calibrates the matches of one stratum by its own decoys.
fn fit(
    matches: &mut [Match],
    second_best: &[Match],
    groups: &Both<NearCopies>,
    model: DecoyModel,
    is_in_stratum: impl Fn(&Match) -> bool,
) {
    let second_best: Vec<Match> = second_best.iter().copied().filter(&is_in_stratum).collect();
    let mut stratum: Vec<&mut Match> = matches.iter_mut().filter(|matched| is_in_stratum(matched)).collect();
    let margins: Vec<f32> = stratum.iter().map(|matched| matched.margin).collect();
    let decoys = decoys(stratum.iter().map(|matched| matched.pair), &second_best, groups);
    let fitted = stratum.iter_mut().zip(probabilities(&margins, &decoys, model));
    fitted.for_each(|(matched, probability)| matched.probability = probability);
}

/// The median confusability of the decoys, if those below it have very few of the best margins.
fn distinctive_half<'a>(second_best: &[Match], words: Words<'a>) -> Option<(Confusability<'a>, f32)> {
    if second_best.len() < 2 * CALIBRATION.min_stratum {
        return None;
    }
    let mut decoys: Vec<_> = second_best.iter().map(|decoy| (decoy.pair, decoy.margin)).collect();
    decoys.sort_by(|one, other| other.1.total_cmp(&one.1));
    let confusability = Confusability::new(&decoys, words);
    let values: Vec<f32> = decoys.par_iter().map(|decoy| confusability.of(decoy.0)).collect();
    let (bound, best) = (median(values.iter().copied()), &values[..CALIBRATION.min_stratum / 2]);
    let share = best.iter().filter(|&&value| value < bound).count() as f32 / best.len() as f32;
    (share < CALIBRATION.max_share_of_best_decoys).then_some((confusability, bound))
}

/// The `second_best` matches as decoys, each with the `matches` that took its items.
fn decoys(
    matches: impl Iterator<Item = Both<usize>>,
    second_best: &[Match],
    groups: &Both<NearCopies>,
) -> Vec<Decoy> {
    let mut match_of = groups.as_ref().map(|groups| vec![None; groups.copies.len()]);
    for (at, pair) in matches.enumerate() {
        Side::BOTH.iter().for_each(|&side| match_of[side][pair[side]] = Some(at));
    }
    let decoy = |second: &Match| Decoy {
        score: second.margin,
        beaten_by: Side::BOTH.map(|side| match_of[side][second.pair[side]]),
    };
    second_best.iter().map(decoy).collect()
}
