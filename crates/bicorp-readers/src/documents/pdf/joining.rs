//! Joins the lines of each paragraph, and mends the words that their ends cut.

use foldhash::HashSet;

use super::characters::{HYPHENS, SOFT_HYPHEN, is_ideographic, is_unspaced};

/// A hyphen before one of these stands for a shared half, as in *Ein- und Ausgabe*.
const CONJUNCTIONS: [&str; 11] =
    ["und", "oder", "bzw", "sowie", "and", "or", "och", "og", "eller", "és", "vagy"];

/// Particles and endings, which never start a word.
const KOREAN_ENDINGS: &str =
    "은 는 을 를 의 에 로 와 과 가 고 며 다 에서 으로 에게 니다 습니다 합니다 입니다";

/// The text, with a blank line between paragraphs.
pub(super) fn join(paragraphs: &[Vec<&str>]) -> String {
    let spelling = Spelling::of(paragraphs);
    let mut text = String::new();
    for lines in paragraphs {
        text.push_str(if text.is_empty() { "" } else { "\n\n" });
        text.push_str(lines[0]);
        for &[upper, lower] in lines.array_windows() {
            if let Some((before, after)) = cut_word(upper, lower) {
                text.pop();
                text.push_str(spelling.joint(before, after, upper.ends_with(SOFT_HYPHEN)));
            } else if upper.ends_with(HYPHENS) && lower.starts_with(HYPHENS) && !lower.starts_with("--") {
                // Portuguese and Polish repeat a compound's hyphen.
                text.pop();
            } else if upper.ends_with("/-") && upper.contains("://") {
                // TeX may hyphenate an address after a slash.
                text.pop();
            } else if spelling.needs_space(upper, lower) {
                text.push(' ');
            }
            text.push_str(lower);
        }
    }
    text.replace(SOFT_HYPHEN, "-")
}

fn is_outside_word(c: char) -> bool {
    !c.is_alphanumeric() && !HYPHENS.contains(&c) && !unicode_normalization::char::is_combining_mark(c)
}

/// The two parts of a word that has a hyphen at the end of `upper`.
fn cut_word<'a>(upper: &'a str, lower: &'a str) -> Option<(&'a str, &'a str)> {
    let before = upper.strip_suffix(HYPHENS)?.rsplit(is_outside_word).next()?;
    let after = lower.split(is_outside_word).next()?;
    (!before.is_empty() && after.starts_with(char::is_alphanumeric)).then_some((before, after))
}

/// How a document writes its words where no line's end cuts them.
struct Spelling {
    /// In lower case. A compound is here whole, and as each pair of its parts.
    words: HashSet<String>,
    /// Whether it has more words that line ends are known to cut than compounds that they do.
    is_hyphenated: bool,
}

impl Spelling {
    fn of(paragraphs: &[Vec<&str>]) -> Self {
        let mut words = HashSet::default();
        for lines in paragraphs {
            for (at, line) in lines.iter().enumerate() {
                let is_cut = |end: char| HYPHENS.contains(&end) || is_hangul(end);
                let (starts_cut, line) = (at > 0 && lines[at - 1].ends_with(is_cut), line.to_lowercase());
                let line = match at + 1 < lines.len() && line.ends_with(is_cut) {
                    true => line.trim_end_matches(|c| !is_outside_word(c)),
                    false => &line,
                };
                for word in line.split(is_outside_word).skip(starts_cut.into()) {
                    let parts: Vec<&str> = word.split(HYPHENS).collect();
                    words.extend(parts.windows(2).map(|pair| pair.join("-")));
                    words.extend(parts.into_iter().map(str::to_owned));
                }
            }
        }
        let mut spelling = Self { words, is_hyphenated: true };
        let cuts =
            paragraphs.iter().flat_map(|lines| lines.array_windows()).filter_map(|[a, b]| cut_word(a, b));
        let vote = |(before, after)| {
            i32::from(spelling.has(before, "", after)) - i32::from(spelling.has(before, "-", after))
        };
        spelling.is_hyphenated = cuts.map(vote).sum::<i32>() >= 0;
        spelling
    }

    fn has(&self, before: &str, joint: &str, after: &str) -> bool {
        let [before, after] =
            [before.rsplit(HYPHENS).next(), after.split(HYPHENS).next()].map(Option::unwrap_or_default);
        self.words.contains(&format!("{before}{joint}{after}").to_lowercase())
    }

    /// What takes the place of the hyphen between the parts of a cut word.
    fn joint(&self, before: &str, after: &str, is_soft: bool) -> &'static str {
        let is_capitals = |part: &str| part.chars().all(char::is_uppercase);
        let is_one_word = before.ends_with(char::is_lowercase) && after.starts_with(char::is_lowercase)
            || is_capitals(before) && is_capitals(after);
        match (self.has(before, "", after), self.has(before, "-", after)) {
            (false, true) => "-",
            (true, _) if after.starts_with(char::is_alphabetic) && is_one_word => "",
            (true, false) if after.starts_with(char::is_alphabetic) => "",
            _ if CONJUNCTIONS.contains(&after) && (after != "or" || self.has(before, "", "")) => "- ",
            _ if is_soft || is_one_word && self.is_hyphenated && before.chars().count() > 1 => "",
            _ => "-",
        }
    }

    fn needs_space(&self, upper: &str, lower: &str) -> bool {
        let (last, first) =
            (upper.rsplit(' ').next().unwrap_or(upper), lower.split(' ').next().unwrap_or(lower));
        let is_address = last.contains("://") || last.contains("www.") || last.matches('/').count() > 1;
        let goes_on = first.trim_end_matches(['.', ',', ')']).contains(['/', '.', '_'])
            || !last.ends_with('/') && lower.starts_with(char::is_lowercase);
        let is_attached = |end: &[char]| last.strip_suffix(end).is_some_and(|rest| !rest.is_empty());
        // Korean may wrap at any syllable.
        let is_cut_korean = last.ends_with(is_hangul) && first.starts_with(is_hangul) && {
            let first = first.trim_end_matches(is_outside_word);
            self.has(last, "", first) || KOREAN_ENDINGS.split(' ').any(|ending| ending == first)
        };
        !(last.ends_with(is_ideographic)
            || first.starts_with(is_ideographic)
            || last.ends_with(is_unspaced) && first.starts_with(is_unspaced)
            || is_attached(&['-', '‐', '—', '־'])
            || is_attached(&['–']) && first.starts_with(char::is_numeric)
            || is_attached(&['/']) && !is_address
            || is_address && is_attached(&['/', '.', '_', ':', '=', '?', '#']) && goes_on
            || is_cut_korean)
    }
}

fn is_hangul(c: char) -> bool {
    ('가'..='힣').contains(&c)
}

#[cfg(test)]
mod tests {
    #[test]
    fn cut_words_are_mended() {
        for (lines, text) in [
            (
                "An off-shore tur-|bine stands off-|shore, a tur-|bine, a turbine",
                "An off-shore turbine stands off-shore, a turbine, a turbine",
            ),
            ("the Franco-|German border -|what?", "the Franco-German border - what?"),
            ("well-known, well-|known and long-|lived", "well-known, well-known and long-lived"),
            ("Ein-|und Aus-|gabe", "Ein- und Ausgabe"),
            ("disse-|-lhe", "disse-lhe"),
            ("see https://example.|org/a/|b.html or|not", "see https://example.org/a/b.html or not"),
            ("at https://example.org/-|docs/", "at https://example.org/docs/"),
            ("风力发|电站建于|2020|年", "风力发电站建于2020年"),
            ("พลังงาน|ลม", "พลังงานลม"),
            ("새 풍력 발|전소 그리고|풍력 발전소", "새 풍력 발전소 그리고 풍력 발전소"),
        ] {
            assert_eq!(super::join(&[lines.split('|').collect()]), text);
        }
    }
}
