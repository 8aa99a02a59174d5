//! Lemmatization without a tagger. The inflectional suffixes are learnt from the corpus and the dictionary,
//! since a stem alone merges too much: `éolien` with `éolienne`, `generate` with `generator`.

use std::cmp::Reverse;

use bicorp_math::ratio;
use foldhash::HashMap;

use crate::index::parameters::LEMMATIZATION;

/// One folded spelling.
#[derive(Debug, Default)]
pub(super) struct WordForm {
    pub folded: String,
    pub count: u32,
    /// How often it begins with a small letter.
    pub lower_case_count: u32,
    /// How often it follows an article.
    pub after_articles: u32,
    /// The units that the dictionary gives for exactly this spelling.
    pub translations: Vec<u32>,
    /// Whether the user asked for it, which makes it a term.
    pub is_asked: bool,
    /// Whether a tagger, a table or Hunspell gives it as a lemma.
    pub is_given: bool,
    pub is_stop: bool,
    /// Whether it is always in capitals. `SRAS` is no plural of `SRA`.
    pub is_acronym: bool,
}

impl WordForm {
    pub fn is_listed(&self) -> bool {
        !self.translations.is_empty()
    }

    pub fn shares_translation(&self, other: &WordForm) -> bool {
        self.translations.iter().any(|unit| other.translations.contains(unit))
    }

    /// Whether it follows an article as often as a noun does.
    pub fn follows_articles(&self) -> bool {
        self.article_share() > LEMMATIZATION.noun_article_share
    }

    fn article_share(&self) -> f32 {
        ratio(self.after_articles as f32, self.count as f32)
    }
}

/// The words that differ from a listed one by a certain suffix change.
#[derive(Clone, Copy, Default)]
struct SuffixChange {
    listed: u32,
    unlisted: u32,
    /// The sum of the unlisted words' article shares.
    article_shares: f32,
}

impl SuffixChange {
    fn add(&mut self, word: &WordForm) {
        if word.is_listed() {
            self.listed += 1;
        } else {
            self.unlisted += 1;
            self.article_shares += word.article_share();
        }
    }

    /// Whether the change is an inflection, and this word an ordinary case of it.
    fn is_inflection(&self, word: &WordForm) -> bool {
        let usual_share = ratio(self.article_shares, self.unlisted as f32);
        let is_noun = word.after_articles >= LEMMATIZATION.min_articles
            && word.article_share()
                > LEMMATIZATION.noun_article_share.max(LEMMATIZATION.noun_article_ratio * usual_share);
        let is_seldom_listed =
            self.listed as f32 <= LEMMATIZATION.max_listed_share * (self.listed + self.unlisted) as f32;
        self.unlisted >= LEMMATIZATION.min_cases && is_seldom_listed && !is_noun
    }
}

/// Each spelling's base form, which may be itself. `families` holds the spellings of each stem.
pub(super) fn bases(spellings: &[WordForm], families: &[Vec<usize>]) -> Vec<usize> {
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
        bases.truncate(LEMMATIZATION.max_bases);
        // A base is listed, or no longer than its inflection, so that no two words reduce to each other.
        let may_reduce_to = |form: &WordForm, base: &WordForm| {
            base.is_listed() || (!form.is_listed() && base.folded.len() <= form.folded.len())
        };
        for &form in family.iter().filter(|&&form| singular[form] == form) {
            let others = bases.iter().filter(|&&base| base != form);
            for &base in others.filter(|&&base| may_reduce_to(&spellings[form], &spellings[base])) {
                pairs.push((form, base));
            }
        }
    }
    let change = |&(form, base): &(usize, usize)| suffixes(&spellings[form].folded, &spellings[base].folded);
    let mut cases: HashMap<(&str, &str), SuffixChange> = HashMap::default();
    for pair in pairs.iter().filter(|&&(form, base)| spellings[base].is_listed() && counts[form] > 0) {
        cases.entry(change(pair)).or_default().add(&spellings[pair.0]);
    }

    let mut best = vec![None; spellings.len()];
    for pair @ &(form, base) in &pairs {
        let cases = cases.get(&change(pair)).copied().unwrap_or_default();
        let is_lemma = spellings[form].is_listed()
            || spellings[form].is_asked
            || spellings[form].is_acronym
            || counts[form] / LEMMATIZATION.max_frequency_ratio[usize::from(spellings[base].is_listed())]
                > counts[base] + 2;
        if cases.is_inflection(&spellings[form]) && !is_lemma {
            let shortness = Reverse(spellings[base].folded.len());
            best[form] = best[form].max(Some((spellings[base].is_listed(), cases.unlisted, shortness, base)));
        }
    }
    singular.iter().map(|&form| best[form].map_or(form, |(.., base)| base)).collect()
}

/// The spellings that are another with the language's most frequent suffix, which is taken to be the plural.
fn plurals(spellings: &[WordForm], families: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let mut by_suffix: HashMap<&str, Vec<(usize, usize)>> = HashMap::default();
    for family in families.iter().filter(|family| family.len() > 1) {
        let ids: HashMap<&str, usize> = family.iter().map(|&id| (&*spellings[id].folded, id)).collect();
        for &form in family.iter().filter(|&&form| !spellings[form].is_acronym) {
            let text = &spellings[form].folded;
            // After a sibilant the plural in `s` takes a vowel: `viruses`.
            let sibilant = text.strip_suffix("es").filter(|rest| rest.ends_with(['s', 'x', 'z', 'h']));
            if let Some(&base) =
                sibilant.filter(|_| !ids.contains_key(&text[..text.len() - 1])).and_then(|rest| ids.get(rest))
            {
                by_suffix.entry("s").or_default().push((form, base));
            }
            for (cut, _) in text.char_indices().rev().take(LEMMATIZATION.max_plural_letters) {
                by_suffix
                    .entry(&text[cut..])
                    .or_default()
                    .extend(ids.get(&text[..cut]).map(|&base| (form, base)));
            }
        }
    }
    let most_frequent = by_suffix.into_iter().max_by_key(|(suffix, pairs)| (pairs.len(), *suffix));
    let mut pairs = most_frequent.map_or_else(Vec::new, |(_, pairs)| pairs);
    // `cours` is no plural of `cour`, and the dictionary shows it.
    pairs.retain(|&(form, base)| {
        let (form, base) = (&spellings[form], &spellings[base]);
        !form.is_listed() || form.shares_translation(base)
    });
    pairs
}

/// The suffixes of two words after their common prefix.
fn suffixes<'a>(one: &'a str, other: &'a str) -> (&'a str, &'a str) {
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    (&one[shared..], &other[shared..])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Families are separated by commas, and a digit after a word is its translation in the dictionary.
    fn reduce(text: &str) -> String {
        let (mut spellings, mut families) = (Vec::new(), Vec::new());
        for family in text.split(", ") {
            let first = spellings.len();
            spellings.extend(family.split(' ').map(|word| WordForm {
                folded: word.replace(char::is_numeric, ""),
                count: 5,
                translations: word.chars().filter_map(|c| c.to_digit(10)).collect(),
                ..WordForm::default()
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
    fn plurals_join_their_singular_unless_the_dictionary_separates_them() {
        assert_eq!(reduce("pales pale, cour1 cours2, vent3 vents3"), "pale pale cour cours vent vent");
        assert_eq!(reduce("cats cat, viruses virus, bases base bas"), "cat cat virus virus base base bas");
    }

    #[test]
    fn suffixes_that_the_dictionary_leaves_out_are_inflections() {
        let reduced = reduce("walk1 walked, talk1 talked, work1 worked worker2, yaw yawed yawer");
        assert_eq!(reduced, "walk walk talk talk work work worker yaw yaw yawer");
        let reduced = reduce("try1 tried, cry1 cried, dry1 dried drier2, fry fried");
        assert_eq!(reduced, "try try cry cry dry dry drier fry fry");
    }
}
