//! Brackets and quotations that stand inside a sentence, and whose own stops do not end it.
//!
//! Only a short stretch that closes, and that the sentence goes on after, counts. So an inch mark, an apostrophe or
//! a quotation mark that was never closed swallows nothing, and a long quotation is split like other text.

use super::stops::{Stop, head, is_small_letter, is_stop, tail};

/// Each opening mark, with those that close it.
fn closers(opener: char) -> Option<&'static [char]> {
    Some(match opener {
        '(' => &[')'],
        '[' => &[']'],
        '（' => &['）'],
        '「' => &['」'],
        '『' => &['』'],
        '《' => &['》'],
        '"' => &['"'],
        '“' => &['”'],
        '„' => &['“', '”'],
        '«' => &['»'],
        _ => return None,
    })
}

/// Whether a stop is inside an aside. `sentence` runs from the last end to the stop.
pub(super) fn is_in_aside(sentence: &str, stop: &Stop) -> bool {
    let near = tail(sentence);
    let is_mark =
        |c: char| closers(c).is_some() || matches!(c, ')' | ']' | '）' | '」' | '』' | '》' | '”' | '»');
    let Some((at, opener)) = near.char_indices().rev().find(|&(_, c)| is_mark(c)).filter(|_| !stop.is_closed)
    else {
        return false;
    };
    let Some(closers) = closers(opener) else { return false };
    let (before, inside) = (&near[..at], &near[at + opener.len_utf8()..]);
    let is_quotation = matches!(opener, '"' | '“' | '„' | '«');
    // These also close, in German if not elsewhere, and then they follow a word.
    let follows_word = before.ends_with(|c: char| (c.is_ascii_graphic() && c != '(') || is_small_letter(c));
    if is_quotation && follows_word || opener == '"' && inside.starts_with(char::is_whitespace) {
        return false;
    }
    // Speech that opens the sentence, or follows a colon, is made of sentences.
    let is_speech =
        is_quotation && (before.trim().is_empty() || before.trim_end().ends_with([':', '：', ',', '，']));
    let Some((quoted, rest)) = head(stop.after).split_once(closers).filter(|_| !is_speech) else {
        return false;
    };
    let is_whole_sentences = quoted.trim_end().ends_with(is_stop);
    let is_inch_mark = opener == '"' && quoted.ends_with(|c: char| c.is_numeric() || c.is_whitespace());
    let goes_on = rest.starts_with(|c| is_stop(c) || matches!(c, ',' | ';' | '，' | '、' | 'ぁ'..='ゖ'))
        || rest.trim_start().starts_with(is_small_letter);
    !is_inch_mark && !quoted.contains(opener) && (goes_on || !(is_quotation || is_whole_sentences))
}
