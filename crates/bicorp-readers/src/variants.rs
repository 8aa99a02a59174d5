//! Choosing two of the languages that a memory, a table or a termbase tags its texts with, and which of their
//! variants by script or region count as them.

use std::path::Path;

use bicorp_base::{Both, Side};
use bicorp_text::Language;

use crate::options::ReadOptions;

/// No real file has more tags, and each is compared with every other.
const MAX_TAGS: usize = 1000;

/// How well a file's tag stands for a chosen one, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Same,
    /// One says more than the other, as `pt-BR` does than `pt`.
    Compatible,
    OtherRegion,
    OtherScript,
    OtherLanguage,
}

/// A choice of languages for one file: `note` its tags, `choose`, and then ask which tag is `best` for a side.
pub(crate) struct Variants {
    wanted: Option<Both<Language>>,
    /// The language that the file calls its source.
    pub stated_source: Option<Language>,
    /// The tags met so far, in that order.
    present: Vec<Language>,
    chosen: Option<Both<Language>>,
    /// The tags that count as each chosen language, the best first.
    taken: Both<Vec<Language>>,
}

impl Variants {
    pub fn new(wanted: Option<&Both<Language>>) -> Variants {
        let wanted = wanted.cloned();
        Variants {
            chosen: wanted.clone(),
            wanted,
            stated_source: None,
            present: Vec::new(),
            taken: Both::default(),
        }
    }

    /// Takes note of a tag in the file.
    pub fn note(&mut self, tag: &Language) {
        let is_known =
            self.present.contains(tag) || self.present.iter().any(|known| fit(known, tag) == Fit::Same);
        if !is_known && self.present.len() < MAX_TAGS {
            self.present.push(tag.clone());
        }
    }

    /// The wanted languages, or else the only two among the tags so far. Later calls keep the choice.
    pub fn choose(&mut self) -> Result<Both<Language>, String> {
        let chosen = self.chosen.clone().or_else(|| self.only_two()).ok_or_else(|| self.refusal())?;
        self.taken = Both::from_fn(|side| self.tags_for(&chosen, side));
        Ok(self.chosen.insert(chosen).clone())
    }

    /// Fails if the file has nothing in one of the chosen languages.
    pub fn check_found(&self) -> Result<(), String> {
        if Side::BOTH.iter().any(|&side| self.taken[side].is_empty()) { Err(self.refusal()) } else { Ok(()) }
    }

    pub fn takes(&self, side: Side, tag: &Language) -> bool {
        self.rank(side, tag).is_some()
    }

    /// The position of the tag that stands best for a side.
    pub fn best<'a>(&self, side: Side, tags: impl Iterator<Item = &'a Language>) -> Option<usize> {
        tags.enumerate().filter_map(|(at, tag)| Some((self.rank(side, tag)?, at))).min().map(|(_, at)| at)
    }

    /// Tells of variants that were taken without being asked for, and of those that were left out.
    pub fn warn(&self, path: &Path, options: &ReadOptions) {
        let Some(chosen) = &self.chosen else { return };
        for side in Side::BOTH {
            let (language, taken) = (&chosen[side], &self.taken[side]);
            let is_foreign = |tag: &Language| {
                taken.iter().chain([language]).any(|other| fit(tag, other) > Fit::Compatible)
            };
            if taken.iter().any(is_foreign) {
                let remedy = if taken.len() > 1 { "to read only one, name it with" } else { "check" };
                options
                    .warn(path, format!("its texts in {} count as {language}; {remedy} --lang", list(taken)));
            }
            let is_left = |tag: &&Language| {
                tag.code() == language.code() && Side::BOTH.iter().all(|&side| !self.takes(side, tag))
            };
            let left: Vec<Language> = self.present.iter().filter(is_left).cloned().collect();
            if !left.is_empty() {
                options.warn(
                    path,
                    format!("its texts in {} are left out, since they are not {language}", list(&left)),
                );
            }
        }
    }

    fn rank(&self, side: Side, tag: &Language) -> Option<usize> {
        let taken = &self.taken[side];
        let spelt_alike = taken.iter().position(|taken| taken == tag);
        spelt_alike.or_else(|| taken.iter().position(|taken| fit(taken, tag) == Fit::Same))
    }

    fn tags_for(&self, chosen: &Both<Language>, side: Side) -> Vec<Language> {
        let fit_to = |tag: &Language, side: Side| fit(tag, &chosen[side]);
        let mut tags: Vec<Language> = self
            .present
            .iter()
            .filter(|tag| fit_to(tag, side) < fit_to(tag, side.other()))
            .cloned()
            .collect();
        tags.sort_by_key(|tag| fit_to(tag, side));
        // Memories mix `en-GB` and `en-US` freely. But a region that is asked for gives way to another only if
        // the file lacks it, and a script never does.
        let has_own = tags.first().is_some_and(|tag| fit_to(tag, side) <= Fit::Compatible);
        let worst = match self.wanted {
            None => Fit::OtherScript,
            Some(_) if has_own => Fit::Compatible,
            Some(_) => Fit::OtherRegion,
        };
        tags.retain(|tag| fit_to(tag, side) <= worst);
        tags
    }

    fn only_two(&self) -> Option<Both<Language>> {
        let stated = self.stated_source.as_ref().and_then(|stated| {
            self.present.iter().filter(|tag| tag.code() == stated.code()).min_by_key(|tag| fit(tag, stated))
        });
        let source = stated.or(self.present.first())?;
        // Variants count as two languages only where they are all that differs.
        let has_one_code = self.present.iter().all(|tag| tag.code() == source.code());
        let is_same = |one: &Language, other: &Language| {
            if has_one_code { one == other } else { one.code() == other.code() }
        };
        let mut others = self.present.iter().filter(|tag| !is_same(tag, source));
        let target = others.next()?;
        others.all(|other| is_same(other, target)).then(|| Both::new(source.clone(), target.clone()))
    }

    fn refusal(&self) -> String {
        let tags: Vec<String> = self.present.iter().map(Language::to_string).collect();
        format!("its languages are [{}]; name two of them with --lang", tags.join(", "))
    }
}

fn list(tags: &[Language]) -> String {
    tags.iter().map(Language::to_string).collect::<Vec<_>>().join(" and ")
}

fn fit(one: &Language, other: &Language) -> Fit {
    if one.code() != other.code() {
        return Fit::OtherLanguage;
    }
    let [one, other] = [one, other].map(|language| language.to_string().to_lowercase());
    let differ = |part: fn(&str) -> Option<&str>| part(&one).zip(part(&other)).is_some_and(|(a, b)| a != b);
    match () {
        () if one == other => Fit::Same,
        () if differ(script) => Fit::OtherScript,
        () if differ(region) => Fit::OtherRegion,
        () => Fit::Compatible,
    }
}

/// The subtags after the language's and before any extension.
fn subtags(tag: &str) -> impl Iterator<Item = &str> {
    tag.split('-').skip(1).take_while(|subtag| subtag.len() > 1)
}

fn region(tag: &str) -> Option<&str> {
    subtags(tag).find(|subtag| subtag.len() < 4)
}

/// The script that a tag in lower case names. Chinese tags as a rule name it by a region.
fn script(tag: &str) -> Option<&str> {
    let named = subtags(tag).find(|subtag| subtag.len() == 4 && subtag.starts_with(char::is_alphabetic));
    named.or(match region(tag).filter(|_| tag.starts_with("zh-")) {
        Some("cn" | "sg" | "my" | "chs") => Some("hans"),
        Some("tw" | "hk" | "mo" | "cht") => Some("hant"),
        _ => None,
    })
}
