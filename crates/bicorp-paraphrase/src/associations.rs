//! Word associations: words that replace each other. The unshared words of the sentence pairs are treated as
//! parallel text, and pairs of them are tested by Dunning's log-likelihood ratio G².

use std::collections::{BTreeMap, BTreeSet};

use bicorp_math::association::log_likelihood_ratio;
use foldhash::HashMap;

use crate::parameters::TRAINING;
use crate::words::{TokenizedPairs, cross_product, unshared_words};

/// The critical value of χ² with one degree of freedom at p = 0.001.
const CRITICAL_VALUE: f64 = 10.83;

/// For each stem, those that are associated with it. A pair is listed under both of its stems.
pub(super) type Associations = BTreeMap<String, BTreeSet<String>>;

/// The associations in the first `count` pairs. Labels play no part.
pub(super) fn associations(pairs: &TokenizedPairs, count: usize) -> Associations {
    let terms = &pairs.vocabulary().terms;
    let mut marginal_counts = vec![0_u32; terms.len()];
    let mut joint_counts: HashMap<[u32; 2], u32> = HashMap::default();
    for index in 0..count {
        let mut unshared = unshared_words(&pairs.pair(index));
        unshared.iter_mut().for_each(|words| words.retain(|word| !word.is_number));
        unshared.iter().flatten().for_each(|word| marginal_counts[word.term as usize] += 1);
        for [one, other] in cross_product(&unshared) {
            *joint_counts.entry([one.term.min(other.term), one.term.max(other.term)]).or_default() += 1;
        }
    }
    // Neither sentence is the source, so each pair is read both ways round.
    let is_associated = |(words, joint): &([u32; 2], u32)| {
        let marginals = words.map(|term| marginal_counts[term as usize].into());
        *joint >= TRAINING.min_association_count
            && log_likelihood_ratio((*joint).into(), marginals, 2.0 * count as f64) >= CRITICAL_VALUE
    };
    let mut associations = Associations::new();
    for (words, _) in joint_counts.into_iter().filter(is_associated) {
        let [one, other] = words.map(|term| &*terms[term as usize].stem);
        associations.entry(one.into()).or_default().insert(other.into());
        associations.entry(other.into()).or_default().insert(one.into());
    }
    associations
}
