//! Spellings that the analyzer matches to one entry, though no learnt suffix links them. `bases` has the base form
//! of each spelling.

use foldhash::HashMap;

use super::inflection::WordForm;

/// Joins each spelling to the word that the analyzer has `reduced` it to: `women` to `woman`. One with an entry of
/// its own stays apart, as `saw` does.
pub(super) fn join_reduced(
    bases: &mut [usize],
    spellings: &[WordForm],
    ids: &HashMap<String, usize>,
    reduced: &[Option<String>],
) {
    let mut joining: Vec<(usize, &str)> =
        reduced.iter().enumerate().filter_map(|(id, word)| Some((id, word.as_deref()?))).collect();
    joining.retain(|&(id, _)| !spellings[id].is_listed());
    // A word that is nowhere spelt out is shown by its commonest form.
    joining.sort_by_key(|&(id, _)| std::cmp::Reverse(spellings[id].count));
    let (mut commonest, mut moved) = (HashMap::default(), HashMap::default());
    for (id, word) in joining {
        moved.insert(
            id,
            ids.get(word).map_or_else(|| *commonest.entry(word).or_insert(id), |&word| bases[word]),
        );
    }
    // The inflections of a spelling go with it.
    for (id, base) in bases.iter_mut().enumerate() {
        *base = moved.get(&id).or(moved.get(base)).copied().unwrap_or(*base);
    }
}

/// Lets a word that was asked for, and that the corpus lacks in any known inflection, meet the `family` of spellings
/// with its stem. A word of the dictionary takes in those with no entry; any other joins the commonest.
pub(super) fn join_absent(bases: &mut [usize], spellings: &[WordForm], asked: usize, family: &[usize]) {
    let base = bases[asked];
    let mut present: Vec<usize> = family.iter().copied().filter(|&id| spellings[id].count > 0).collect();
    if present.iter().any(|&id| bases[id] == base) {
        return;
    }
    if spellings[base].is_listed() {
        present.retain(|&id| !spellings[bases[id]].is_listed());
        present.iter().for_each(|&id| bases[id] = base);
    } else if let Some(&commonest) = present.iter().rev().max_by_key(|&&id| spellings[id].count) {
        bases[asked] = bases[commonest];
    }
}
