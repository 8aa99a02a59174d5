//! A tagged corpus as TreeTagger writes it: `word TAB tag TAB lemma`, with markup on lines of its own.

use bicorp_index::{Annotation, Document};

use super::{Tagged, TaggedSentence, fields, part_of_speech};
use crate::decode::Decoded;

pub(super) const EXTENSIONS: [&str; 4] = ["vrt", "vert", "tt", "ttg"];
/// Lines that are looked at to recognise the format.
const SAMPLE_LINES: usize = 50;
/// A few lines may be damaged, or hold a word with a space in it.
const WORDS_PER_OTHER_LINE: usize = 4;
/// The tags of a full stop.
const FINAL_TAGS: [&str; 4] = ["SENT", "$.", "FS", "."];
/// Tokens that follow the one before with no space.
const NO_SPACE_BEFORE: [&str; 13] = [".", ",", ";", ":", "!", "?", ")", "]", "%", "'s", "’s", "n't", "n’t"];

/// Whether nearly all of a file's first lines are a word, a tag and a lemma.
pub(super) fn detect(file: &Decoded) -> bool {
    let is_word = |line: &&str| {
        fields(line).is_some_and(|[_, tag, _]| !tag.starts_with(char::is_lowercase))
            && !line.trim().contains(' ')
    };
    let lines = file.lines().map(|(_, line)| line).filter(|line| markup(line).is_none());
    let (words, others): (Vec<_>, Vec<_>) = lines.take(SAMPLE_LINES).partition(is_word);
    let is_header = |line: &&str| line.trim().split('\t').any(|field| field.eq_ignore_ascii_case("text"));
    words.len() > WORDS_PER_OTHER_LINE * others.len()
        && !file.lines().next().is_some_and(|(_, line)| is_header(&line))
}

pub(super) fn read(file: &Decoded) -> Tagged {
    let (mut tagged, mut words) = (Tagged::new(), Vec::new());
    for (number, line) in (1..).zip(file.text.lines().chain([""])) {
        let element = markup(line);
        let is_word = element.is_none() && !line.trim().is_empty();
        words.extend(is_word.then_some((number, line)));
        let ends_sentence = match element {
            Some(name) => matches!(name.trim_start_matches('/'), "s" | "p" | "doc" | "text"),
            None => !is_word || fields(line).is_some_and(|[_, tag, _]| FINAL_TAGS.contains(&tag)),
        };
        if ends_sentence && !words.is_empty() {
            tagged.push(sentence(file, &std::mem::take(&mut words)));
        }
        if matches!(element, Some("doc" | "text")) {
            let label = attribute(line, "label").map(Into::into);
            tagged
                .documents
                .push(Document::new(attribute(line, "id").unwrap_or_default(), "").with_label(label));
        }
    }
    tagged
}

/// The name in a line such as `<doc id="a">` or `</s>`.
fn markup(line: &str) -> Option<&str> {
    let inside = line.trim().strip_prefix('<')?.strip_suffix('>').filter(|inside| !inside.contains('\t'))?;
    inside.split(' ').next()
}

fn attribute<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let value = line.split_once(&format!(" {name}="))?.1;
    value.split(value.chars().next().filter(|quote| matches!(quote, '"' | '\''))?).nth(1)
}

fn sentence(file: &Decoded, lines: &[(usize, &str)]) -> Result<TaggedSentence, (usize, String)> {
    let mut sentence = TaggedSentence::default();
    for &(number, line) in lines {
        file.check(line).map_err(|cause| (number, cause))?;
        let expected = "expected a word, its tag and its lemma; run TreeTagger with -token -lemma";
        let [word, tag, lemma] = fields(line).ok_or((number, expected.to_owned()))?;
        let text = &mut sentence.text;
        if !(text.is_empty() || text.ends_with(['\'', '’', '(', '[']) || NO_SPACE_BEFORE.contains(&word)) {
            text.push(' ');
        }
        text.push_str(word);
        // TreeTagger gives `<unknown>`, `@card@` for a number, and `suivre|être` where it cannot choose.
        let lemma =
            lemma.split('|').next().filter(|lemma| !lemma.is_empty() && !lemma.starts_with(['<', '@']));
        sentence.words.push(Annotation {
            span: text.len() - word.len()..text.len(),
            lemma: lemma.map(Into::into),
            part_of_speech: Some(part_of_speech(tag)),
            ..Annotation::default()
        });
    }
    Ok(sentence)
}
