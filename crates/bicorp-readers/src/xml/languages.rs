//! Choosing two of the languages that a translation memory or a termbase tags its texts with.

use bicorp_base::Both;
use bicorp_text::Language;

/// The `wanted` languages among those that a file `mentions`, or else its only two.
pub(crate) fn two_languages(
    mentions: impl Iterator<Item = Language>,
    stated_source: Option<Language>,
    wanted: Option<&Both<Language>>,
) -> Result<Both<Language>, String> {
    let mut seen = foldhash::HashSet::default();
    let present: Vec<Language> = mentions.filter(|language| seen.insert(language.to_string())).collect();
    choose_languages(&present, stated_source, wanted).ok_or_else(|| {
        let tags = present.iter().map(Language::to_string).collect::<Vec<_>>().join(", ");
        format!("its languages are [{tags}]; name two of them with --lang")
    })
}

/// Whether a tag stands for the `wanted` one of a `pair`. Regions count only where they are all that differs.
pub(crate) fn counts_as(tag: &Language, wanted: &Language, pair: &Both<Language>) -> bool {
    is_same_tag(tag, wanted) || (pair.source.code() != pair.target.code() && tag.code() == wanted.code())
}

pub(crate) fn is_same_tag(one: &Language, other: &Language) -> bool {
    one.to_string().eq_ignore_ascii_case(&other.to_string())
}

fn choose_languages(
    present: &[Language],
    stated_source: Option<Language>,
    wanted: Option<&Both<Language>>,
) -> Option<Both<Language>> {
    let with_code = |language: &Language| present.iter().find(|other| other.code() == language.code());
    if let Some(wanted) = wanted {
        return with_code(&wanted.source).and(with_code(&wanted.target)).map(|_| wanted.clone());
    }
    let stated = stated_source.and_then(|stated| {
        present.iter().find(|language| is_same_tag(language, &stated)).or_else(|| with_code(&stated))
    });
    let source = stated.or(present.first())?;
    // Memories mix `en-GB` and `en-US` freely, so regions count only where they are all that differs.
    let has_one_code = present.iter().all(|language| language.code() == source.code());
    let is_same = |one: &Language, other: &Language| {
        if has_one_code { is_same_tag(one, other) } else { one.code() == other.code() }
    };
    let mut others = present.iter().filter(|language| !is_same(language, source));
    let target = others.next()?;
    others.all(|other| is_same(other, target)).then(|| Both::new(source.clone(), target.clone()))
}
