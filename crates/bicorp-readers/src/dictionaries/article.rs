//! The word pairs in one of FreeDict's articles, which are laid out for people.
//!
//! The first line has the headwords. Each sense has a number if there are several, and its translations are on its
//! first line that holds more than grammar and labels. What follows them is a definition in the headword's language.
//! Notes, examples and cross-references are indented by three spaces or more. A sense may have a headword of its
//! own, as `ask after` has under `ask`.

use bicorp_base::Both;

/// What stands for an object, as in `to buy sth.`, and never occurs in a text.
const PLACEHOLDERS: [&str; 11] =
    ["sth.", "sb.", "sb.'s", "etw.", "jd.", "jdm.", "jdn.", "jds.", "qch.", "qqch.", "qqn"];

/// JMdict's usage notes. The dictionaries made from it print a sense's translations on the line of its last note,
/// with nothing between the two.
const JMDICT_NOTES: [&str; 25] = [
    "abbreviation",
    "archaism",
    "children's language",
    "colloquialism",
    "derogatory",
    "familiar language",
    "female term or language",
    "honorific or respectful (sonkeigo) language",
    "humble (kenjougo) language",
    "idiomatic expression",
    "jocular, humorous term",
    "male term or language",
    "manga slang",
    "obscure term",
    "obsolete term",
    "onomatopoeic or mimetic word",
    "poetical term",
    "polite (teineigo) language",
    "proverb",
    "rare",
    "sensitive",
    "slang",
    "vulgar expression or word",
    "word usually written using kana alone",
    "yojijukugo",
];

/// Each sense's headwords and translations. `index_rows` is how many rows of the index lead to the article.
pub(super) fn senses(article: &str, index_rows: usize) -> Vec<Both<Vec<String>>> {
    let mut lines = article.lines().filter(|line| !line.trim().is_empty()).peekable();
    let headwords = headwords(lines.next().unwrap_or_default(), index_rows);
    let (mut senses, mut of_section) = (Vec::new(), headwords.clone());
    let (mut awaits_translations, mut last_number) = (true, 0);
    while let Some(line) = lines.next() {
        let line = without_pronunciations(line);
        let Some(mut text) = without_remark(&line) else { continue };
        let mut own = None;
        let section = text.split_once(". ").filter(|(numeral, _)| is_roman(numeral));
        if let Some((_, rest)) = section.filter(|(_, rest)| rest.starts_with(' ')) {
            let (subentry, rest) = subentry(after_grammar(rest));
            of_section = subentry.map_or_else(|| headwords.clone(), phrases);
            (text, awaits_translations, last_number) = (rest, true, 0);
        }
        // A number alone and pushed in counts the definitions of one sense.
        let is_indented = text.starts_with(' ');
        let numbered = numbered(text).filter(|(number, rest)| {
            (!is_indented || !rest.is_empty())
                && (*number > last_number && (awaits_translations || last_number > 0))
        });
        if let Some((number, rest)) = numbered {
            (own, text) = if is_indented { subentry(rest) } else { (None, rest) };
            (awaits_translations, last_number) = (true, number);
        }
        if let Some(translation) = lines.next_if(|next| next.starts_with(" - ")) {
            (own, text, awaits_translations) = (own.or(Some(text)), &translation[3..], true);
        }
        if awaits_translations || text.starts_with("; ") {
            // An inflected form has its lemma's translations, as in `Plural of {kiwiko}: wrist`.
            let translations = phrases(text.split_once("}: ").map_or(text, |(_, rest)| rest));
            awaits_translations &= translations.is_empty();
            senses.push(Both::new(own.map_or_else(|| of_section.clone(), phrases), translations));
        }
    }
    senses
}

/// Whether an article is on a part of words. It lacks its hyphen, so `-able` would pass for `able`.
pub(super) fn is_on_affix(article: &str) -> bool {
    let headline = article.trim_start().lines().next().unwrap_or_default();
    ["<prefix>", "<suffix>", "<infix>", "<interfix>"].iter().any(|label| headline.contains(label))
}

/// Commas part the spellings of a word, but not the clauses of a saying, which the index has once.
fn headwords(line: &str, index_rows: usize) -> Vec<String> {
    let parts = phrases(line);
    let is_saying = index_rows == 1 && parts.iter().any(|part| part.contains(' '));
    if is_saying { vec![parts.join(", ")] } else { parts }
}

/// A line that is no note, example or cross-reference, or else any translations that run on from its note.
fn without_remark(line: &str) -> Option<&str> {
    if let Some(note) = line.trim_start().strip_prefix("Note: ") {
        return JMDICT_NOTES.iter().find_map(|label| note.strip_prefix(label));
    }
    (!["   ", "\t", " see: "].iter().any(|start| line.starts_with(start))).then_some(line)
}

fn is_roman(numeral: &str) -> bool {
    !numeral.is_empty() && numeral.chars().all(|letter| "IVXL".contains(letter))
}

fn after_grammar(text: &str) -> &str {
    text.trim_start().strip_prefix('<').and_then(|rest| rest.split_once('>')).map_or(text, |(_, rest)| rest)
}

/// A sense's own headword, which stands close to its number and two spaces from the rest.
fn subentry(text: &str) -> (Option<&str>, &str) {
    match text.find("  ") {
        _ if text.is_empty() || text.starts_with([' ', '[']) => (None, text),
        Some(end) => (Some(&text[..end]), &text[end + 1..]),
        None => (Some(text), ""),
    }
}

/// The number that a line begins with, and the rest.
fn numbered(line: &str) -> Option<(u8, &str)> {
    let (word, rest) = line.trim_start().split_once(' ').unwrap_or((line.trim_start(), ""));
    Some((word.strip_suffix('.')?.parse().ok()?, rest))
}

/// The words or phrases of a line, without grammar, labels, glosses and pronunciation.
pub(super) fn phrases(line: &str) -> Vec<String> {
    let plain = without_brackets(&without_pronunciations(line));
    let plain = plain.trim_start().strip_prefix("a. ").unwrap_or(&plain);
    let is_filler =
        |word: &str| numbered(word).is_some() || word.split('/').all(|part| PLACEHOLDERS.contains(&part));
    let tidy = |phrase: &str| {
        // Within a phrase a tilde joins words. Alone it stands for another phrase, which it does not name.
        let words = phrase.split_whitespace().filter(|word| !is_filler(word));
        let is_whole = words.clone().all(|word| word != "~");
        let words = words.flat_map(|word| word.split('~')).filter(|word| is_whole && !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    // The commas of a whole sentence do not separate translations.
    let whole = tidy(plain);
    let is_sentence = whole.starts_with(char::is_uppercase) && whole.ends_with(['.', '?', '!']);
    let phrases = if is_sentence { vec![whole] } else { list_items(plain).map(tidy).collect() };
    phrases.into_iter().filter(|phrase| phrase.contains(char::is_alphanumeric)).collect()
}

/// The parts between commas, semicolons and the numbers of senses. The comma of `10,000` parts nothing.
fn list_items(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_digit = |c: char| c.is_ascii_digit();
        let is_end = |&(at, mark): &(usize, &str)| {
            let (before, after) = (&rest[..at], &rest[at + mark.len()..]);
            match mark {
                " " => after.get(1..3) == Some(". ") && after.starts_with(is_digit),
                _ => !(before.ends_with(is_digit) && after.starts_with(is_digit)),
            }
        };
        let end = rest.match_indices([',', ';', '،', ' ']).find(is_end);
        let (item, after) = end.map_or((rest, ""), |(at, mark)| (&rest[..at], &rest[at + mark.len()..]));
        (!std::mem::replace(&mut rest, after).is_empty()).then_some(item)
    })
}

/// A pronunciation stands between slashes, single or double, and may hold brackets that do not match.
fn without_pronunciations(line: &str) -> String {
    let (mut plain, mut rest) = (String::new(), line);
    let opens = |text: &str, at: usize| !text[at + 2..].starts_with(' ');
    while let Some((start, _)) = rest.match_indices(" /").find(|&(at, _)| opens(rest, at)) {
        let inside = &rest[start + 2..];
        let ends = |&(at, _): &(usize, &str)| {
            inside[at + 1..].chars().next().is_none_or(|next| " ,;)<".contains(next))
        };
        let Some((end, _)) = inside.match_indices('/').find(ends) else { break };
        plain += &rest[..start];
        rest = &inside[end + 1..];
    }
    plain + rest
}

fn without_brackets(line: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |character: &char| {
        let before = depth;
        match character {
            '<' | '[' | '{' | '(' | '（' => depth += 1,
            '>' | ']' | '}' | ')' | '）' => depth = depth.saturating_sub(1),
            _ => return before == 0,
        }
        false
    };
    line.chars().filter(is_outside).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(article: &str, index_rows: usize) -> String {
        let senses = senses(article, index_rows).into_iter().filter(|sense| !sense.target.is_empty());
        let sense =
            |sense: Both<Vec<String>>| format!("{}={}", sense.source.join("|"), sense.target.join("|"));
        senses.map(sense).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn pronunciations_and_definitions_are_no_words() {
        let article =
            "kettle //ˈkɛt(ə)l// //ˈkɛɾl̩// <n>\n1. kjele, gryte 2.\nvessel\n 3.\n1. pot\n2. pauke\ndrum\n";
        assert_eq!(pairs(article, 1), "kettle=kjele|gryte kettle=pauke");
        assert_eq!(pairs("oak /əʊk/\neik 2.\ntree\n 3.\n2. wood\n", 1), "oak=eik");
        assert_eq!(pairs("and/or /ænd ɔː/\nog / eller, 10,000", 1), "and/or=og / eller|10,000");
    }

    #[test]
    fn translations_are_found_below_grammar_and_behind_notes() {
        let article = " [ichi1]  薬缶 /(en)a(ja)b/, やかん /jakan/\n1. (noun (common))\n (a verb)\n{鍋}kettle, pot\n\
                       2.\n         Note: slang\n         Note: archaismbald head\n";
        assert_eq!(pairs(article, 2), "薬缶|やかん=kettle|pot 薬缶|やかん=bald head");
        assert_eq!(pairs("Topf\npot\n         Note: rarely of glass\n", 1), "Topf=pot");
        assert_eq!(
            pairs("vyungu <n>\n\n Plural of {chungu}: 1. pot 2. heap\n; pan\n", 1),
            "vyungu=pot|heap vyungu=pan"
        );
    }

    #[test]
    fn a_phrase_under_a_headword_keeps_its_own_translations() {
        let article = "boil /bɔɪl/\nI.  <V> 1.  [woda]  wrzeć (with - z)\n 2.  on the boil (:on :the :boil)\n - na ogniu\n\
                       II.  <V Phras>boil over /x  y/  1.  kipieć\n 2.  wybuchać\nIII.  <N> 1.  a. czyrak\n b.\n      \
                       \"a boil\"  - wrzód\n 2. boils  czyraczność\n";
        let expected = "boil=wrzeć on the boil=na ogniu boil over=kipieć boil over=wybuchać boil=czyrak boils=czyraczność";
        assert_eq!(pairs(article, 1), expected);
        assert_eq!(pairs("pan /pæn/ <N>\n  patelnia\n", 1), "pan=patelnia");
    }

    #[test]
    fn a_saying_is_one_headword() {
        assert_eq!(pairs("easy come, easy go\nłatwo przyszło\n", 1), "easy come, easy go=łatwo przyszło");
    }
}
