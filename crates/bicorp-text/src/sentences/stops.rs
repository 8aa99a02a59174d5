//! The marks that may end a sentence, with the words around them.

use unicode_normalization::char::is_combining_mark;

use crate::parameters::SPLITTING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Also ends abbreviations and ordinals.
    FullStop,
    /// A question or exclamation mark, or an ellipsis: the sentence may go on after it.
    Tone,
    /// A script's own full stop, which has no other use.
    Final,
}

/// A run of marks, with the quotation marks, brackets and note marks that close with it.
pub(super) struct Stop<'a> {
    pub mark: Mark,
    /// The text up to the marks.
    pub before: &'a str,
    pub after: &'a str,
    pub end: usize,
    /// Whether a quotation or a bracket closes with it.
    pub is_closed: bool,
}

/// Each stop of a text, in order.
pub(super) fn stops(text: &str) -> impl Iterator<Item = Stop<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, first) = next_mark(text, end)?;
        let from_marks = &text[start..];
        let mut rest = from_marks.chars();
        rest.next();
        let after_marks = rest.as_str().trim_start_matches(|c| is_stop(c) || from_marks.starts_with(c));
        let marks = &from_marks[..from_marks.len() - after_marks.len()];
        let after = skip_closers(after_marks);
        end = text.len() - after.len();
        let mark = if first == Mark::FullStop && marks.len() > 1 { Mark::Tone } else { first };
        let is_closed = after_marks.len() > after.len() && !after_marks.starts_with('[');
        Some(Stop { mark, before: &text[..start], after, end, is_closed })
    })
}

/// Whether a mark may begin with these two bytes. Next to no letter does, so letters are not decoded.
#[inline]
fn may_begin_mark(bytes: &[u8]) -> bool {
    const FIRST: [bool; 256] = {
        let (mut table, firsts, mut at) =
            ([false; 256], b".!?|:;-\xcd\xd6\xd8\xdb\xdc\xe1\xe2\xe3\xea\xef\xe0", 0);
        while at < firsts.len() {
            table[firsts[at] as usize] = true;
            at += 1;
        }
        table
    };
    FIRST[usize::from(bytes[0])]
        && match *bytes {
            [0xd8, second, ..] => second == 0x9f,
            [0xe0, second, ..] => matches!(second, 0xa5 | 0xa7 | 0xbc),
            [0xe3, second, ..] => second == 0x80,
            _ => true,
        }
}

fn next_mark(text: &str, mut at: usize) -> Option<(usize, Mark)> {
    loop {
        at = (at..text.len()).find(|&at| may_begin_mark(&text.as_bytes()[at..]))?;
        let mut rest = text[at..].chars();
        let c = rest.next()?;
        if let Some(mark) = mark_of(c).or_else(|| substitute(&text[..at], c, rest.as_str())) {
            return Some((at, mark));
        }
        at += c.len_utf8();
    }
}

#[inline]
fn mark_of(c: char) -> Option<Mark> {
    match c {
        '.' => Some(Mark::FullStop),
        '!' | '?' | '…' | '‼' | '‽' | '⁇' | '⁈' | '⁉' | '\u{37e}' => Some(Mark::Tone),
        // Chinese and Japanese; Arabic and Syriac; Armenian; Indic; Ethiopic.
        '。' | '｡' | '！' | '？' | '﹒' | '﹖' | '﹗' | '؟' | '۔' | '܀' | '܁' | '։' | '।' | '॥' | '።' | '፧' | '፨'
        // Burmese; Khmer; Tibetan; Mongolian; Canadian syllabics; Ol Chiki; Lisu; Vai; Javanese; Meitei.
        | '။' | '។' | '៕' | '།' | '༎' | '᠃' | '᠉' | '᙮' | '᱾' | '᱿' | '꓿' | '꘎' | '꧉' | '꯫' => Some(Mark::Final),
        _ => None,
    }
}

const SUBSTITUTES: [char; 8] = ['|', '৷', ':', ';', '-', '፡', '．', '․'];

/// What people type for a stop that their keyboard lacks, known by the script before it.
#[inline]
fn substitute(before: &str, c: char, after: &str) -> Option<Mark> {
    if !SUBSTITUTES.contains(&c) {
        return None;
    }
    let last = before.strip_suffix(' ').unwrap_or(before).chars().next_back()?;
    let is_spaced = after.chars().next().is_none_or(char::is_whitespace);
    match (c, last) {
        ('|' | '৷', '\u{900}'..='\u{b7f}') => Some(Mark::Final),
        (':', 'Ա'..='և') | (';', 'Ά'..='ώ' | 'ἀ'..='ῼ') => Some(Mark::Tone),
        (':' | '፡', 'ሀ'..='ፚ') if after.starts_with(c) => Some(Mark::Final),
        // Urdu's sentences end in a verb, and most verbs in one of these.
        ('-', 'ے' | 'ں') if is_spaced => Some(Mark::Final),
        ('․', _) => Some(Mark::Tone),
        // The wide stop is also a decimal point, and stands in wide Latin abbreviations.
        ('．', '0'..='9' | '０'..='９' | 'Ａ'..='ｚ') => None,
        ('．', _) => Some(Mark::Final),
        _ => None,
    }
}

#[inline]
pub(super) fn is_stop(c: char) -> bool {
    mark_of(c).is_some() || c == '．'
}

pub(super) fn is_closer(c: char) -> bool {
    matches!(c, '"' | '\'' | ')' | ']' | '}' | '”' | '’' | '»' | '›' | '」' | '』' | '）' | '】' | '》' | '*' | '_')
        // German closes with what English and French open with.
        || matches!(c, '“' | '‘' | '«' | '‹')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202c}' | '\u{2069}' | '¹' | '²' | '³' | '⁰'..='⁹')
}

fn skip_closers(mut text: &str) -> &str {
    loop {
        let rest = text.trim_start_matches(is_closer);
        let touches_word = rest.starts_with(char::is_alphanumeric);
        // With no space after the stop, these open the next sentence.
        if touches_word && let Some(at) = text[..text.len() - rest.len()].find(['“', '‘', '«', '‹']) {
            return &text[at..];
        }
        let note = rest
            .strip_prefix('[')
            .and_then(|note| note.trim_start_matches(char::is_numeric).strip_prefix(']'));
        // French leaves a space inside its quotation marks.
        let spaced =
            rest.strip_prefix(char::is_whitespace).and_then(|rest| rest.strip_prefix(['»', '”', ')']));
        match note.or(spaced.filter(|rest| !rest.starts_with(char::is_alphanumeric))) {
            Some(rest) => text = rest,
            None => return rest,
        }
    }
}

#[inline]
pub(super) fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && (is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}')))
}

/// Georgian has lower case in Unicode, but begins no sentence with a capital.
#[inline]
pub(super) fn is_small_letter(c: char) -> bool {
    c.is_lowercase() && !matches!(c, 'ა'..='ჿ')
}

/// Chinese, Japanese and Korean, which shorten no words with a stop.
pub(super) fn is_east_asian(c: char) -> bool {
    matches!(c, 'ぁ'..='ヿ' | '㐀'..='鿿' | '가'..='힣')
}

/// The end of a text that lies within reach.
pub(super) fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(SPLITTING.reach))..]
}

/// The start of a text that lies within reach.
pub(super) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(SPLITTING.reach)]
}

impl<'a> Stop<'a> {
    pub fn is_spaced(&self) -> bool {
        self.after.starts_with(char::is_whitespace)
    }

    /// The word that it touches, with any stops inside it: `art` of `l'art`, and `z.B` whole.
    pub fn word(&self) -> &'a str {
        let near = tail(self.before);
        near[near.trim_end_matches(|c| is_word_part(c) || c == '.').len()..].trim_start_matches('.')
    }

    /// Whether it is inside a path, an address or a program's expression.
    pub fn is_in_address(&self) -> bool {
        let is_outside = |c: char| !c.is_ascii_graphic();
        let left = tail(self.before).rsplit(is_outside).next().unwrap_or_default();
        let right = head(self.after).split(is_outside).next().unwrap_or_default();
        let right = right.trim_end_matches(|c: char| c.is_ascii_punctuation() && c != '(');
        let is_code = |part: &str| part.contains(['/', '\\', '_', '@', '=']);
        is_code(left) || is_code(right) || right.contains(['.', '('])
    }

    /// The text from the next word on, unless punctuation that opens no sentence comes first.
    pub fn following(&self) -> Option<&'a str> {
        let rest =
            head(self.after).trim_start_matches(|c: char| !c.is_alphanumeric() && !",;:，、；،".contains(c));
        rest.starts_with(char::is_alphanumeric).then_some(rest)
    }
}

/// The word that a text begins with.
pub(super) fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_word_part).len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_misses_no_mark() {
        for c in ('\0'..='\u{ffff}').filter(|&c| is_stop(c)).chain(SUBSTITUTES) {
            assert!(may_begin_mark(c.to_string().as_bytes()), "{c}");
        }
    }
}
