//! Which spellings are inflections of which. The endings are learnt from the corpus and the dictionary,
//! since a stem alone merges too much: `éolien` with `éolienne`, `generate` with `generator`.

use std::cmp::Reverse;

use bicorp_math::ratio;
use foldhash::HashMap;

/// The spellings of a stem that are tried as the base of the others. Agglutinating languages have thousands.
const MOST_BASES: usize = 20;
/// A change of ending is an inflection if it is seen this often, and the dictionary lists no more than
/// this share of the changed words.
const FEWEST_CASES: u32 = 3;
const LISTED_SHARE: f32 = 0.4;
/// A word this many times as frequent as its supposed base is a word of its own: if the dictionary lacks
/// the base, and if it has it.
const LOPSIDED: [u32; 2] = [2, 10];
/// So is one that follows an article this often, and twice as often as words with its ending do:
/// `l'éolienne`, `the building`.
const NOUN_SHARE: f32 = 0.25;
const FEWEST_ARTICLES: u32 = 5;
/// The longest plural ending, in letters.
const PLURAL_LETTERS: usize = 2;

/// One folded spelling.
#[derive(Debug, Default)]
pub(super) struct Spelling {
    pub folded: String,
    pub count: u32,
    /// How often it follows an article.
    pub after_articles: u32,
    /// The units that the dictionary gives for exactly this spelling.
    pub translations: Vec<u32>,
    /// Whether the user asked for it, which makes it a term.
    pub is_asked: bool,
}

impl Spelling {
    fn is_listed(&self) -> bool {
        !self.translations.is_empty()
    }

    fn article_share(&self) -> f32 {
        ratio(self.after_articles as f32, self.count as f32)
    }
}

/// The words that differ from a listed one by a certain change of ending.
#[derive(Clone, Copy, Default)]
struct Cases {
    listed: u32,
    unlisted: u32,
    /// The sum of the unlisted words' shares.
    article_shares: f32,
}

impl Cases {
    fn add(&mut self, word: &Spelling) {
        if word.is_listed() {
            self.listed += 1;
        } else {
            self.unlisted += 1;
            self.article_shares += word.article_share();
        }
    }

    /// Whether the change is an inflection, and this word an ordinary case of it.
    fn explain(&self, word: &Spelling) -> bool {
        let usual_share = ratio(self.article_shares, self.unlisted as f32);
        let is_noun = word.after_articles >= FEWEST_ARTICLES
            && word.article_share() > NOUN_SHARE.max(2.0 * usual_share);
        let is_seldom_listed = self.listed as f32 <= LISTED_SHARE * (self.listed + self.unlisted) as f32;
        self.unlisted >= FEWEST_CASES && is_seldom_listed && !is_noun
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
    let mut cases: HashMap<(&str, &str), Cases> = HashMap::default();
    for pair in pairs.iter().filter(|&&(form, base)| spellings[base].is_listed() && counts[form] > 0) {
        cases.entry(change(pair)).or_default().add(&spellings[pair.0]);
    }

    let mut best = vec![None; spellings.len()];
    for pair @ &(form, base) in &pairs {
        let cases = cases.get(&change(pair)).copied().unwrap_or_default();
        let is_own_word = spellings[form].is_listed()
            || spellings[form].is_asked
            || counts[form] / LOPSIDED[usize::from(spellings[base].is_listed())] > counts[base] + 2;
        if cases.explain(&spellings[form]) && !is_own_word {
            let shortness = Reverse(spellings[base].folded.len());
            best[form] = best[form].max(Some((spellings[base].is_listed(), cases.unlisted, shortness, base)));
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
                ..Spelling::default()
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
