//! Which spellings are inflections of which. The endings are learnt from the corpus and the dictionary,
//! since a stem alone merges too much: `éolien` with `éolienne`, `generate` with `generator`.

use std::cmp::Reverse;

use foldhash::HashMap;

/// The spellings of a stem that are tried as the base of the others. Agglutinating languages have thousands.
const MOST_BASES: usize = 20;
/// A change of ending is an inflection if it is seen this often, and the dictionary lists no more than
/// this share of the changed words.
const FEWEST_CASES: u32 = 3;
const LISTED_SHARE: f32 = 0.4;
/// A word this many times as frequent as its supposed base is a word of its own.
const LOPSIDED: u32 = 10;
/// The longest plural ending, in letters.
const PLURAL_LETTERS: usize = 2;

/// One folded spelling.
#[derive(Debug, Default)]
pub(super) struct Spelling {
    pub folded: String,
    pub count: u32,
    /// The units that the dictionary gives for exactly this spelling.
    pub translations: Vec<u32>,
    /// Whether the user asked for it, which makes it a term.
    pub is_asked: bool,
}

impl Spelling {
    fn is_listed(&self) -> bool {
        !self.translations.is_empty()
    }
}

/// Each spelling's base form, which may be itself. `families` holds the spellings of each stem.
pub(super) fn bases(spellings: &[Spelling], families: &[Vec<usize>]) -> Vec<usize> {
    let mut singular: Vec<usize> = (0..spellings.len()).collect();
    let mut counts: Vec<u32> = spellings.iter().map(|spelling| spelling.count).collect();
    for (plural, base) in plurals(spellings, families) {
        singular[plural] = base;
        counts[base] += spellings[plural].count;
    }

    let mut pairs = Vec::new();
    for family in families {
        let mut bases: Vec<usize> = family.iter().copied().filter(|&base| singular[base] == base).collect();
        bases.sort_by_key(|&base| Reverse((spellings[base].is_listed(), counts[base])));
        bases.truncate(MOST_BASES);
        // A base comes before its inflections here, or is shorter, so that no two words lead to each other.
        let may_lead_to = |form: &Spelling, base: &Spelling| {
            base.is_listed() || (!form.is_listed() && base.folded.len() <= form.folded.len())
        };
        for &form in family.iter().filter(|&&form| singular[form] == form) {
            let others = bases.iter().filter(|&&base| base != form);
            pairs.extend(
                others.filter(|&&b| may_lead_to(&spellings[form], &spellings[b])).map(|&b| (form, b)),
            );
        }
    }
    let change = |&(form, base): &(usize, usize)| endings(&spellings[form].folded, &spellings[base].folded);
    let mut cases: HashMap<(&str, &str), [u32; 2]> = HashMap::default();
    for pair in pairs.iter().filter(|&&(form, base)| spellings[base].is_listed() && counts[form] > 0) {
        cases.entry(change(pair)).or_default()[usize::from(spellings[pair.0].is_listed())] += 1;
    }

    let mut best = vec![None; spellings.len()];
    for pair @ &(form, base) in &pairs {
        let [unlisted, listed] = cases.get(&change(pair)).copied().unwrap_or_default();
        let is_regular =
            unlisted >= FEWEST_CASES && listed as f32 <= LISTED_SHARE * (listed + unlisted) as f32;
        let is_own_word = spellings[form].is_listed()
            || spellings[form].is_asked
            || counts[form] > LOPSIDED * (counts[base] + 2);
        if is_regular && !is_own_word {
            let shortness = Reverse(spellings[base].folded.len());
            best[form] = best[form].max(Some((spellings[base].is_listed(), unlisted, shortness, base)));
        }
    }
    singular.iter().map(|&form| best[form].map_or(form, |(.., base)| base)).collect()
}

/// The spellings that are another with the language's commonest ending, which is taken to be the plural.
fn plurals(spellings: &[Spelling], families: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let mut by_ending: HashMap<&str, Vec<(usize, usize)>> = HashMap::default();
    for family in families.iter().filter(|family| family.len() > 1) {
        let ids: HashMap<&str, usize> = family.iter().map(|&id| (&*spellings[id].folded, id)).collect();
        for &form in family {
            let text = &spellings[form].folded;
            for (cut, _) in text.char_indices().rev().take(PLURAL_LETTERS) {
                by_ending
                    .entry(&text[cut..])
                    .or_default()
                    .extend(ids.get(&text[..cut]).map(|&base| (form, base)));
            }
        }
    }
    let commonest = by_ending.into_iter().max_by_key(|(ending, pairs)| (pairs.len(), *ending));
    let mut pairs = commonest.map_or_else(Vec::new, |(_, pairs)| pairs);
    // `cours` is no plural of `cour`, and the dictionary shows it.
    pairs.retain(|&(form, base)| {
        let (form, base) = (&spellings[form], &spellings[base]);
        !form.is_listed() || form.translations.iter().any(|unit| base.translations.contains(unit))
    });
    pairs
}

/// What is left of two words after their common beginning.
fn endings<'a>(one: &'a str, other: &'a str) -> (&'a str, &'a str) {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    (&one[shared..], &other[shared..])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Families are parted by commas, and a digit after a word is its translation in the dictionary.
    fn reduce(text: &str) -> String {
        let (mut spellings, mut families) = (Vec::new(), Vec::new());
        for family in text.split(", ") {
            let first = spellings.len();
            spellings.extend(family.split(' ').map(|word| Spelling {
                folded: word.replace(char::is_numeric, ""),
                count: 5,
                translations: word.chars().filter_map(|c| c.to_digit(10)).collect(),
                is_asked: false,
            }));
            families.push((first..spellings.len()).collect());
        }
        bases(&spellings, &families)
            .iter()
            .map(|&base| &*spellings[base].folded)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn plurals_join_their_singular_unless_the_dictionary_parts_them() {
        assert_eq!(reduce("pales pale, cour1 cours2, vent3 vents3"), "pale pale cour cours vent vent");
    }

    #[test]
    fn endings_that_the_dictionary_leaves_out_are_inflections() {
        let reduced = reduce("walk1 walked, talk1 talked, work1 worked worker2, yaw yawed yawer");
        assert_eq!(reduced, "walk walk talk talk work work worker yaw yaw yawer");
        let reduced = reduce("try1 tried, cry1 cried, dry1 dried drier2, fry fried");
        assert_eq!(reduced, "try try cry cry dry dry drier fry fry");
    }
}
