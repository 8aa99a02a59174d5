//! A parsed corpus as CoNLL-U, the format of Universal Dependencies.

use bicorp_index::{Annotation, Document};

use super::{Tagged, TaggedSentence, fields, part_of_speech};
use crate::decode::Decoded;

pub(super) const EXTENSIONS: [&str; 2] = ["conllu", "conll"];
const COLUMNS: usize = 10;
const BAD_HEAD: &str = "a head must be 0 or the number of a word of the same sentence";

/// Whether a file begins as CoNLL-U does: a first word, whose head is a number or absent.
pub(super) fn detect(file: &Decoded) -> bool {
    let first = file.lines().map(|(_, line)| line).find(|line| !line.starts_with('#'));
    first.and_then(fields::<COLUMNS>).is_some_and(|[id, _, _, _, _, _, head, ..]| {
        (id == "1" || id.starts_with("1-")) && (head == "_" || head.parse::<usize>().is_ok())
    })
}

pub(super) fn read(file: &Decoded) -> Tagged {
    let (mut tagged, mut words) = (Tagged::new(), Vec::new());
    for (number, line) in (1..).zip(file.text.lines().chain([""])) {
        let line = line.trim();
        if line.is_empty() && !words.is_empty() {
            tagged.push(sentence(file, &std::mem::take(&mut words)));
        } else if let Some(comment) = line.strip_prefix('#') {
            if comment.trim_start().starts_with("newdoc") {
                tagged
                    .documents
                    .push(Document::new(comment.split_once('=').unwrap_or_default().1.trim(), ""));
            }
        } else if !line.is_empty() {
            words.push((number, line));
        }
    }
    tagged
}

fn given(field: &str) -> Option<&str> {
    Some(field).filter(|field| !matches!(*field, "_" | ""))
}

/// The text is rebuilt from the forms, since the comment that holds it is often missing.
fn sentence(file: &Decoded, lines: &[(usize, &str)]) -> Result<TaggedSentence, (usize, String)> {
    let mut sentence = TaggedSentence::default();
    // The span of the latest token, and the id of the last word in it.
    let (mut span, mut last_id) = (0..0, 0);
    for &(number, line) in lines {
        let fault = |cause: &str| (number, cause.to_owned());
        file.check(line).map_err(|cause| fault(&cause))?;
        let [id, form, lemma, universal_tag, own_tag, _, head, relation, _, notes] = fields(line)
            .ok_or_else(|| {
                fault("expected the ten columns of CoNLL-U, parted by tabs, with _ in empty ones")
            })?;
        // An empty node stands for a word that the text leaves out.
        if id.contains('.') {
            continue;
        }
        let next = sentence.words.len() + 1;
        let (first, last) = id.split_once('-').unwrap_or((id, id));
        let last = last.parse::<usize>().ok().filter(|&last| first.parse() == Ok(next) && last >= next);
        let last =
            last.ok_or_else(|| fault("number each sentence's words from 1, and end it with a blank line"))?;
        if next > last_id {
            (span, last_id) = (sentence.text.len()..sentence.text.len() + form.len(), last);
            sentence.text.push_str(form);
            sentence.text.extend((!notes.split('|').any(|note| note == "SpaceAfter=No")).then_some(' '));
        }
        if !id.contains('-') {
            let head = given(head).map(str::parse::<usize>).transpose();
            sentence.words.push(Annotation {
                span: span.clone(),
                lemma: given(lemma).map(Into::into),
                part_of_speech: given(universal_tag).or(given(own_tag)).map(part_of_speech),
                head: head.map_err(|_| fault(BAD_HEAD))?.and_then(|head| head.checked_sub(1)),
                relation: given(relation).map(|relation| relation.to_lowercase().into()),
            });
        }
    }
    let count = sentence.words.len();
    if count == 0 || sentence.words.iter().any(|word| word.head.is_some_and(|head| head >= count)) {
        return Err((lines[0].0, BAD_HEAD.into()));
    }
    Ok(sentence)
}
