//! The language of a text, or `und` if it is none that the detector knows.
//!
//! `whatlang` names the nearest of its 70 languages by trigrams, however far that is. So its answer must pass an
//! open-set test: the `sample` has the letters and the common words of that language's row in `profiles`.

mod profiles;
mod sample;

use bicorp_base::Both;
use foldhash::{HashMap, HashSet};
use whatlang::Lang;

use self::profiles::{PROFILES, Profile, words_of_relatives};
use self::sample::{Word, keep_main_script};
use super::Language;
use crate::parameters::DETECTION;

impl Language {
    /// The language of some texts, or `und` if none is detected.
    #[doc(hidden)]
    pub fn detect(texts: &[&str]) -> Language {
        guess(texts).map_or_else(Language::unknown, |guess| named(guess.language))
    }

    /// The language of some texts, if there is enough text to be sure of it.
    #[doc(hidden)]
    pub fn detect_reliably(texts: &[&str]) -> Option<Language> {
        guess(texts).filter(|guess| guess.is_reliable).map(|guess| named(guess.language))
    }

    /// The known language that some texts are most like, whether or not they are in it.
    #[doc(hidden)]
    pub fn nearest_detectable(texts: &[&str]) -> Language {
        let words = sample::words(texts);
        by_trigrams(&words.iter().collect::<Vec<_>>())
            .map_or_else(Language::unknown, |info| named(info.lang()))
    }

    /// Whether it is anything but `und`.
    #[doc(hidden)]
    pub fn is_known(&self) -> bool {
        self.code() != "und"
    }

    /// Tags that tell the two sides of a memory or a termbase apart, even if neither language is known.
    #[doc(hidden)]
    pub fn distinct_tags(languages: &Both<Language>) -> Both<Language> {
        let are_alike = languages.source == languages.target && !languages.source.is_known();
        Both::from_fn(|side| {
            if are_alike { Language { tag: format!("und-x-{side}") } } else { languages[side].clone() }
        })
    }

    /// Whether detection could ever name it.
    #[doc(hidden)]
    pub fn is_detectable(&self) -> bool {
        Lang::all().iter().any(|&known| named(known).code() == self.code())
    }
}

fn named(language: Lang) -> Language {
    language.code().parse().unwrap_or_else(|_| Language::unknown())
}

struct Guess {
    language: Lang,
    is_reliable: bool,
}

fn guess(texts: &[&str]) -> Option<Guess> {
    let words = sample::words(texts);
    let (english, others): (Vec<_>, Vec<_>) =
        words.chunks(DETECTION.passage_words).partition(|at| is_english(at));
    let bytes =
        |passages: &[&[Word]]| passages.iter().copied().flatten().map(|word| word.text.len()).sum::<usize>();
    let is_translation = (bytes(&english) as f64) < DETECTION.min_english_share * bytes(&[&words]) as f64;
    let of_others = || judge(others.iter().copied().flatten().collect());
    let of_all = || judge(words.iter().collect());
    match is_translation && !english.is_empty() {
        // What is left may be mere listings, or a language that shares words with English.
        true => of_others()
            .or_else(|| of_all().filter(|all| all.language != Lang::Eng || english.len() > others.len())),
        false => of_all(),
    }
}

fn is_english(passage: &[Word]) -> bool {
    let common = profile(Lang::Eng).into_iter().flat_map(|english| english.common.split(' '));
    let found = common.filter(|common| passage.iter().any(|word| word.text == *common));
    found.count() >= DETECTION.min_english_words
}

fn profile(language: Lang) -> Option<&'static Profile> {
    PROFILES.iter().find(|profile| profile.language == language)
}

fn by_trigrams(words: &[&Word]) -> Option<whatlang::Info> {
    whatlang::detect(&words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" "))
}

fn judge(mut words: Vec<&Word>) -> Option<Guess> {
    let script = keep_main_script(&mut words)?;
    let nearest = by_trigrams(&words)?;
    let Some(own) = profile(nearest.lang()) else {
        return Some(Guess { language: nearest.lang(), is_reliable: nearest.is_reliable() });
    };
    let counts = Counts::of(&words);
    // Trigrams confuse close relatives, and are at a loss in short or technical text.
    let rivals = PROFILES.iter().filter(|profile| script.langs().contains(&profile.language));
    let fitting = rivals.filter_map(|profile| Some((profile.language, counts.fit(profile)?)));
    let best = fitting.max_by(|one, other| one.1.total_cmp(&other.1))?;
    let (language, found) = match counts.fit(own) {
        Some(found) if best.1 < DETECTION.convincing_words || best.1 <= found + DETECTION.slack => {
            (own.language, found)
        }
        _ => Some(best).filter(|best| best.1 >= DETECTION.convincing_words)?,
    };
    let is_reliable =
        found >= DETECTION.convincing_words || (nearest.is_reliable() && found > DETECTION.slack);
    Some(Guess { language, is_reliable })
}

/// After how many different words each word stands. So a formula or a menu that is repeated counts once.
struct Counts<'a> {
    words: HashMap<&'a str, u32>,
    total: f64,
    /// The words that are no names and have letters beyond `a` to `z`.
    accented: Vec<&'a str>,
}

impl<'a> Counts<'a> {
    fn of(words: &[&'a Word]) -> Counts<'a> {
        let mut counts = Counts { words: HashMap::default(), total: 0.0, accented: Vec::new() };
        let (mut seen, mut previous) = (HashSet::default(), "");
        for word in words {
            if seen.insert((std::mem::replace(&mut previous, &word.text), &*word.text)) {
                *counts.words.entry(&word.text).or_default() += 1;
                counts.total += 1.0;
                counts
                    .accented
                    .extend((!word.is_capitalised && !word.text.is_ascii()).then_some(&*word.text));
            }
        }
        counts
    }

    fn of_each(&self, words: &str) -> Vec<f64> {
        words.split(' ').map(|word| self.words.get(word).copied().unwrap_or(0).into()).collect()
    }

    /// How many of a language's common words the text has, if it could be in that language.
    ///
    /// A relative shares some of those words and lacks the others, which shows however often the shared ones occur.
    fn fit(&self, profile: &Profile) -> Option<f64> {
        let counts = self.of_each(profile.common);
        let most = (DETECTION.max_word_share * counts.iter().sum::<f64>()).max(1.0);
        let hits: f64 = counts.iter().map(|count| count.min(most)).sum();
        let due = hits.max(DETECTION.least_coverage * self.total * f64::from(profile.coverage) / 100.0);
        // Zipf's law shares the hits out by rank, and a word with a Poisson count of mean m is seen with chance 1 - e⁻ᵐ.
        let weight = |rank: usize| 1.0 / (rank + 2) as f64;
        let unit = due / (0..counts.len()).map(weight).sum::<f64>();
        let (mut found, mut expected) = (0.0, 0.0);
        for (rank, count) in counts.into_iter().enumerate() {
            let mean = unit * weight(rank);
            found += (count / (DETECTION.least_frequency * mean)).min(1.0);
            expected += 1.0 - (-mean).exp();
        }
        let relatives: f64 = self.of_each(words_of_relatives(profile.language)).iter().sum();
        let fits = found + DETECTION.slack >= DETECTION.min_found_share * expected
            && relatives <= DETECTION.slack + DETECTION.max_relatives * hits
            && self.has_alphabet(profile);
        fits.then_some(found)
    }

    fn has_alphabet(&self, profile: &Profile) -> bool {
        let is_foreign =
            |word: &&&str| word.contains(|c: char| !c.is_ascii() && !profile.letters.contains(c));
        profile.letters.is_empty()
            || self.accented.iter().filter(is_foreign).count() as f64
                <= DETECTION.max_foreign_words * self.total
    }
}

#[cfg(test)]
mod tests;
