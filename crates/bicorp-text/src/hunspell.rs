//! Lemmas from a Hunspell dictionary, by undoing its affix rules: one prefix and two suffixes at most, as in
//! Hunspell. Compounds are not taken apart. Everything is in lower case. `bicorp-readers` parses the files.

use std::fmt;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

/// The name of a class of affixes.
pub type Flag = u32;

/// A Hunspell dictionary: the roots of one language, and the affixes that each may take.
#[derive(Default)]
pub struct Hunspell {
    /// The fingerprint of its two files.
    #[doc(hidden)]
    pub fingerprint: u128,
    #[doc(hidden)]
    pub roots: HashMap<String, Vec<Root>>,
    /// The rules, by the text that they add.
    #[doc(hidden)]
    pub prefixes: HashMap<String, Vec<AffixRule>>,
    #[doc(hidden)]
    pub suffixes: HashMap<String, Vec<AffixRule>>,
    /// What a letter is in the dictionary's own spelling, by `ICONV` and `IGNORE`.
    #[doc(hidden)]
    pub conversions: HashMap<char, String>,
}

/// One line of the `.dic` file.
pub struct Root {
    pub flags: Vec<Flag>,
    /// Whether it is a word with no affix.
    pub stands_alone: bool,
    /// Its `st:` field.
    pub lemma: Option<String>,
}

/// A `PFX` or `SFX` line of the `.aff` file.
pub struct AffixRule {
    pub flag: Flag,
    /// What it takes off the root.
    pub stripped: String,
    /// The letters that the root must begin or end with.
    pub condition: Vec<LetterClass>,
    /// The further affixes that it allows.
    pub continuation: Vec<Flag>,
    /// Whether it combines with an affix at the other end.
    pub is_crossing: bool,
}

/// `[abc]`, `[^abc]`, one letter, or `.`, which excludes none.
pub struct LetterClass {
    pub letters: String,
    pub is_excluding: bool,
}

impl AffixRule {
    fn admits(&self, mut letters: impl Iterator<Item = char>, from_end: bool) -> bool {
        let fits = |class: &LetterClass| {
            letters.next().is_some_and(|letter| class.letters.contains(letter) != class.is_excluding)
        };
        if from_end { self.condition.iter().rev().all(fits) } else { self.condition.iter().all(fits) }
    }
}

/// Stages are cached by this text.
impl fmt::Debug for Hunspell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Hunspell({:032x})", self.fingerprint)
    }
}

impl Hunspell {
    /// The lemmas that a word may have, from the fewest and shortest affixes. A lemma keeps the word's prefix, since
    /// `unhappy` is not `happy`, unless the language `sheds_prefixes`.
    pub(crate) fn lemmas(&self, word: &str, sheds_prefixes: bool) -> Vec<String> {
        let mut converted = String::new();
        for letter in word.to_lowercase().nfc() {
            match self.conversions.get(&letter) {
                Some(letters) => converted.push_str(letters),
                None => converted.push(letter),
            }
        }
        let mut lemmas = self.with_suffixes(&converted, None);
        for (cut, _) in converted.char_indices().skip(1) {
            let (prefix, rest) = converted.split_at(cut);
            for rule in self.prefixes.get(prefix).into_iter().flatten() {
                let word = [&rule.stripped, rest].concat();
                let found = rule.admits(word.chars(), false).then(|| self.with_suffixes(&word, Some(rule)));
                let restored = |lemma: String| match lemma.strip_prefix(&rule.stripped) {
                    Some(rest) if !sheds_prefixes => [prefix, rest].concat(),
                    _ => lemma,
                };
                lemmas.extend(found.into_iter().flatten().map(restored));
            }
        }
        lemmas
    }

    /// The lemmas of a word that has lost its `prefix`, if it had one.
    fn with_suffixes(&self, word: &str, prefix: Option<&AffixRule>) -> Vec<String> {
        let mut lemmas = Vec::new();
        // The suffixes are given from the root outwards.
        let mut add = |text: &str, suffixes: &[&AffixRule]| {
            let fits = |root: &&Root| {
                let takes = |rule: &AffixRule| root.flags.contains(&rule.flag);
                match (prefix, suffixes.first()) {
                    (None, None) => root.stands_alone,
                    (None, Some(suffix)) => takes(suffix),
                    (Some(prefix), None) => takes(prefix),
                    (Some(prefix), Some(suffix)) => {
                        let allows_prefix =
                            suffixes.iter().any(|rule| rule.continuation.contains(&prefix.flag));
                        (prefix.is_crossing && suffix.is_crossing)
                            && (takes(suffix)
                                || (takes(prefix) && prefix.continuation.contains(&suffix.flag)))
                            && (takes(prefix) || allows_prefix)
                    }
                }
            };
            let roots = self.roots.get(text).into_iter().flatten().filter(fits);
            lemmas.extend(roots.map(|root| root.lemma.as_deref().unwrap_or(text).to_owned()));
        };
        add(word, &[]);
        let shorter = self.without_suffix(word, |_| true);
        shorter.iter().for_each(|(rest, suffix)| add(rest, &[suffix]));
        for (rest, outer) in &shorter {
            for (root, inner) in self.without_suffix(rest, |inner| inner.continuation.contains(&outer.flag)) {
                add(&root, &[inner, outer]);
            }
        }
        lemmas
    }

    /// What each rule that `is_wanted` could have made the word from, the shortest suffix first.
    fn without_suffix(
        &self,
        word: &str,
        is_wanted: impl Fn(&AffixRule) -> bool,
    ) -> Vec<(String, &AffixRule)> {
        let mut found = Vec::new();
        for cut in word.char_indices().map(|(cut, _)| cut).chain([word.len()]).rev() {
            let (rest, suffix) = word.split_at(cut);
            for rule in self.suffixes.get(suffix).into_iter().flatten().filter(|rule| is_wanted(rule)) {
                if rule.admits(rest.chars().chain(rule.stripped.chars()).rev(), true) {
                    found.push(([rest, &rule.stripped].concat(), rule));
                }
            }
        }
        found
    }
}
