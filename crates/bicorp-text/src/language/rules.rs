//! How the words of each language vary, read from its file in `rules/`. To add a language, add a file and name it
//! in [`file_of`].
//!
//! | Line | Says |
//! |---|---|
//! | `letters ё>е` | Letters that are written for others |
//! | `stop could would` | Stop words, besides NLTK's |
//! | `content won` | Words of NLTK's list that are no stop words |
//! | `prefixes ו`, `suffixes 은 는` | Attached words, of which a word has one at most. The outermost line is first |
//! | `endings ים ות>ה` | Inflections, for a language with no stemmer. `>` gives what takes an affix's place |
//! | `marks ה- -를` | Affixes which show that the rest is a whole word |
//! | `go: went gone` | A lemma and its irregular forms. Of two lemmas for a form, the first counts |
//! | `take: took \| over re` | The same, and again after each prefix. With `-take:`, only after them |
//! | `set C er est`, `old: old-C` | A set of endings, in which `~` is none, and its use |
//! | `find: found*` | A form that is inflected in turn: all that has its stem follows it |
//! | `except gaben` | Forms that the lines give, but that are as often other words |

use foldhash::HashMap;

/// A string, and what takes its place.
pub(crate) type Change = (&'static str, &'static str);

/// One language's file, in its own spelling.
#[derive(Default)]
pub(crate) struct Rules {
    /// The code that the file is named by, which close languages share.
    pub code: &'static str,
    pub letters: Vec<Change>,
    pub stop_words: Vec<&'static str>,
    pub content_words: Vec<&'static str>,
    pub prefixes: Vec<Vec<Change>>,
    pub suffixes: Vec<Vec<Change>>,
    pub endings: Vec<Change>,
    pub marks: Vec<&'static str>,
    pub irregular: Vec<Paradigm>,
    pub exceptions: Vec<&'static str>,
}

/// A lemma and its irregular forms.
pub(crate) struct Paradigm {
    pub lemma: String,
    pub forms: Vec<String>,
    /// Those of the forms that are inflected in turn.
    pub inflected: Vec<String>,
}

macro_rules! files {
    ($code:expr; $($name:ident)*) => {
        match $code {
            $(stringify!($name) => (stringify!($name), include_str!(concat!("rules/", stringify!($name), ".txt"))),)*
            _ => ("", ""),
        }
    };
}

/// The name and the text of a language's file, which are empty if it has none.
fn file_of(code: &str) -> (&'static str, &'static str) {
    let code = match code {
        "bs" | "cnr" | "hr" | "sh" => "sr",
        "nb" | "nn" => "no",
        "swh" => "sw",
        other => other,
    };
    files!(code; am ar bg bn cs da de el en es et fa fr he hi hu it ja ko lt lv mk nl no pl pt ro ru sk sr sv sw th tr
        uk ur uz vi zh)
}

impl Rules {
    pub fn of(code: &str) -> Rules {
        let (code, text) = file_of(code);
        let (mut rules, mut sets) = (Rules { code, ..Rules::default() }, HashMap::default());
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let Some((keyword, rest)) = line.split_once(' ') else { continue };
            let mut words = rest.split(' ');
            let changes = || rest.split(' ').map(|word| word.split_once('>').unwrap_or((word, "")));
            match keyword {
                "letters" => rules.letters.extend(changes()),
                "stop" => rules.stop_words.extend(words),
                "content" => rules.content_words.extend(words),
                "prefixes" => rules.prefixes.push(changes().collect()),
                "suffixes" => rules.suffixes.push(changes().collect()),
                "endings" => rules.endings.extend(changes()),
                "marks" => rules.marks.extend(words),
                "except" => rules.exceptions.extend(words),
                "set" => _ = sets.insert(words.next().unwrap_or_default(), words.collect()),
                _ => {
                    let lemma = keyword.strip_suffix(':').expect("a line opens with a keyword or a lemma");
                    rules.irregular.extend(paradigms(lemma, rest, &sets));
                }
            }
        }
        rules
    }
}

fn paradigms(lemma: &str, rest: &str, sets: &HashMap<&str, Vec<&str>>) -> Vec<Paradigm> {
    let (listed, prefixes) = rest.split_once(" | ").unwrap_or((rest, ""));
    let bare = (!lemma.starts_with('-')).then_some("");
    let paradigm = |prefix: &str| {
        let (mut forms, mut inflected) = (Vec::new(), Vec::new());
        for word in listed.split(' ') {
            if let Some((stem, set)) = word.split_once('-') {
                forms
                    .extend(sets[set].iter().map(|ending| [prefix, stem, ending.trim_matches('~')].concat()));
            } else {
                forms.push([prefix, word.trim_end_matches('*')].concat());
                inflected.extend(word.strip_suffix('*').map(|form| [prefix, form].concat()));
            }
        }
        Paradigm { lemma: [prefix, lemma.trim_start_matches('-')].concat(), forms, inflected }
    };
    bare.into_iter().chain(prefixes.split_whitespace()).map(paradigm).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_each_form_after_each_prefix() {
        let sets = [("P", vec!["~", "en"])].into_iter().collect();
        let describe = |lemma: &str| -> Vec<String> {
            let found = paradigms(lemma, "kam-P käme* | an", &sets).into_iter();
            found
                .map(|one| format!("{}: {} / {}", one.lemma, one.forms.join(" "), one.inflected.join(" ")))
                .collect()
        };
        assert_eq!(
            describe("kommen"),
            ["kommen: kam kamen käme / käme", "ankommen: ankam ankamen ankäme / ankäme"]
        );
        assert_eq!(describe("-kommen"), describe("kommen")[1..]);
    }

    #[test]
    fn every_file_is_named_and_can_be_read() {
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/language/rules")).unwrap() {
            let path = file.unwrap().path();
            let code = path.file_stem().unwrap().to_str().unwrap();
            assert_eq!(Rules::of(code).code, code);
        }
    }
}
