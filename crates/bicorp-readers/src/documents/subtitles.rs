//! The words of subtitles in SubRip (SRT) or WebVTT, with the cues of one sentence joined.

use super::visible::is_unspaced;
use crate::decode::Decoded;

const SENTENCE_ENDS: [char; 10] = ['.', '!', '?', '。', '！', '？', '؟', '।', '♪', '۔'];
const CLOSERS: [char; 8] = ['"', '\'', '”', '’', '»', ')', ']', '」'];
const DASHES: [char; 3] = ['-', '–', '—'];

/// Where fewer than one cue in so many ends a sentence, the subtitles have no punctuation to go by.
const PUNCTUATED_ONE_IN: usize = 5;

/// Those that WebVTT has beside XML's.
const ENTITIES: [(&str, &str); 3] = [("&nbsp;", "\u{a0}"), ("&lrm;", ""), ("&rlm;", "")];

pub(super) fn detect(file: &Decoded) -> bool {
    let mut lines = file.lines().map(|(_, line)| line.trim());
    let first = lines.next().unwrap_or_default();
    first.starts_with("WEBVTT") || is_number(first) && lines.next().is_some_and(is_timing)
}

fn is_number(line: &str) -> bool {
    line.parse::<u32>().is_ok()
}

fn is_timing(line: &str) -> bool {
    let is_time =
        |time: &str| time.contains(':') && time.chars().all(|c| c.is_ascii_digit() || ":,. \t".contains(c));
    line.split_once("-->").is_some_and(|(start, _)| is_time(start))
}

pub(super) fn read(file: &Decoded) -> Result<String, String> {
    let cues = cues(&file.text);
    if cues.is_empty() && !detect(file) && !file.text.trim().is_empty() {
        return Err("it has no line of times such as `00:01:02,500 --> 00:01:04,000`; save it as SRT".into());
    }
    let cues: Vec<&[String]> = cues.iter().map(Vec::as_slice).filter(|cue| !cue.is_empty()).collect();
    let ends = |line: &str| line.trim_end_matches(CLOSERS).ends_with(SENTENCE_ENDS);
    let ending = cues.iter().filter(|cue| cue.last().is_some_and(|line| ends(line))).count();
    let is_punctuated = PUNCTUATED_ONE_IN * ending >= cues.len();
    let mut text = String::new();
    for (number, line) in cues.iter().flat_map(|cue| cue.iter().enumerate()) {
        // A dash opens the words of another speaker.
        let speech = line.strip_prefix(DASHES).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_finished = ends(&text) && !line.starts_with(char::is_lowercase);
        if speech.is_some() || number == 0 && (!is_punctuated || is_finished) {
            text.push_str("\n\n");
        } else if !(text.ends_with(is_unspaced) && line.starts_with(is_unspaced)) {
            text.push(' ');
        }
        text.push_str(speech.unwrap_or(line).trim_start());
    }
    Ok(text.trim().to_owned())
}

/// The lines of each cue, without their tags.
fn cues(source: &str) -> Vec<Vec<String>> {
    let is_webvtt = source.trim_start().starts_with("WEBVTT");
    // Captions that time each word roll upwards, and so show each line again.
    let is_rolling = is_webvtt && source.contains("><c>");
    let (mut cues, mut is_in_cue, mut previous) = (Vec::<Vec<String>>::new(), false, String::new());
    let mut lines = source.lines().peekable();
    while let Some(line) = lines.next() {
        if is_timing(line) {
            cues.push(Vec::new());
            is_in_cue = true;
        } else if is_webvtt && line.is_empty() {
            // What follows is a cue's name, a comment or a style.
            is_in_cue = false;
        } else if is_in_cue && !(is_number(line.trim()) && lines.peek().is_some_and(|next| is_timing(next))) {
            let words = without_tags(line);
            let is_repeated = is_rolling && words == previous;
            if let Some(cue) = cues.last_mut().filter(|_| !words.is_empty() && !is_repeated) {
                previous.clone_from(&words);
                cue.push(words);
            }
        }
    }
    cues
}

/// A line without `<i>`, `<00:01.000>`, `{\an8}` and the like, and without phonetic guides.
fn without_tags(line: &str) -> String {
    let (mut words, mut is_guide) = (String::new(), false);
    for piece in line.split_inclusive(['>', '}']) {
        let is_tag = |tag: &str| match tag.as_bytes() {
            [b'<', b'0'..=b'9', .., b'>'] => tag.contains(':') && !tag.contains(' '),
            [b'<', first, .., b'>'] => first.is_ascii_alphabetic() || *first == b'/',
            bytes => matches!(bytes, [b'{', b'\\', .., b'}'] | [b'{', _, b':', .., b'}']),
        };
        let start = piece.rfind(['<', '{']).filter(|&start| is_tag(&piece[start..])).unwrap_or(piece.len());
        words.push_str(if is_guide { "" } else { &piece[..start] });
        match &piece[start..] {
            "<rt>" => is_guide = true,
            "</rt>" | "</ruby>" => is_guide = false,
            "<br>" | "<br/>" | "<br />" => words.push(' '),
            _ => {}
        }
    }
    let words = ENTITIES.iter().fold(words, |words, (entity, character)| words.replace(entity, character));
    let words: String = words.split_inclusive(';').map(unescaped).collect();
    words.replace("\\N", " ").trim().to_owned()
}

/// A piece with the character for the reference that it ends in, if it does. A stray `&` is text.
fn unescaped(piece: &str) -> String {
    let (before, reference) = piece.split_at(piece.rfind('&').unwrap_or(0));
    format!("{before}{}", quick_xml::escape::unescape(reference).unwrap_or(reference.into()))
}
