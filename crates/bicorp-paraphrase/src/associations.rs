//! Words that stand in for each other. What is left of sentence pairs without their shared words is read
//! as if it were parallel text, and searched for pairs of words with a high log-likelihood ratio.

use std::collections::{BTreeMap, BTreeSet};

use bicorp_math::association::log_likelihood_ratio;
use foldhash::HashMap;

use crate::wording::{WordedPairs, crossed, residues};

/// A pair that was seen less often would only help on the examples that it came from.
const LEAST_COUNT: u32 = 3;

/// The log-likelihood ratio that chance passes once in 1,000 times.
const LEAST_RATIO: f64 = 10.83;

/// For each stem, those that are associated with it. A pair is listed under both of its stems.
pub(super) type Associations = BTreeMap<String, BTreeSet<String>>;

/// The associations in the first `count` pairs. Labels play no part.
pub(super) fn associations(pairs: &WordedPairs, count: usize) -> Associations {
    let terms = &pairs.vocabulary().terms;
    let mut alone = vec![0_u32; terms.len()];
    let mut together: HashMap<[u32; 2], u32> = HashMap::default();
    for index in 0..count {
        let mut residues = residues(&pairs.pair(index));
        residues.iter_mut().for_each(|words| words.retain(|word| !word.is_number));
        residues.iter().flatten().for_each(|word| alone[word.term as usize] += 1);
        for [one, other] in crossed(&residues) {
            *together.entry([one.term.min(other.term), one.term.max(other.term)]).or_default() += 1;
        }
    }
    // Neither sentence is the source, so each pair is read both ways round.
    let is_associated = |(words, joint): &([u32; 2], u32)| {
        let margins = words.map(|term| alone[term as usize].into());
        *joint >= LEAST_COUNT
            && log_likelihood_ratio((*joint).into(), margins, 2.0 * count as f64) >= LEAST_RATIO
    };
    let mut associations = Associations::new();
    for (words, _) in together.into_iter().filter(is_associated) {
        let [one, other] = words.map(|term| &*terms[term as usize].stem);
        associations.entry(one.into()).or_default().insert(other.into());
        associations.entry(other.into()).or_default().insert(one.into());
    }
    associations
}
