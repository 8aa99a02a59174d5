//! Reads a language's table of paradigms. Endings are written as they are folded.
//!
//! | Line | Meaning |
//! |---|---|
//! | `cases nom gen …`, `genders m f n` | Their order in a paradigm. The nominative is first |
//! | `adjectives before after` | Where those of a term stand |
//! | `nouns agree`, `head last`, `capitals` | See the fields of [`Grammar`] |
//! | `links на по …` | Stop words that join the nouns of a term |
//! | `harmony a>ä …` | Each paradigm comes a second time, with these vowels |
//! | `set NAME: STEMS` | A name for some stems, which further lines add to |
//! | `noun m/n STEMS: singular \| plural` | An ending for each case |
//! | `adjective STEMS: m \| f \| n \| plural` | The same for each gender, then one plural or one for each gender. `- =` before them gives a dictionary form that is in no cell |
//! | `article: …` | Whole words, laid out as an adjective's endings |
//! | `verb STEMS: endings` | The infinitive first |
//!
//! `-` is no ending, and `а/у` is either. STEMS are the letters that a stem may end in; with none, any will do.
//! `ок>к` is a stem that changes before the endings that are marked `*`.

use foldhash::HashMap;

use super::{Cells, Ending, Grammar, Paradigm, WordClass};
use crate::index::parameters::PARADIGMS;

const TABLES: &[(&str, &str)] = &[
    ("cs", include_str!("tables/cs.txt")),
    ("de", include_str!("tables/de.txt")),
    ("es", include_str!("tables/es.txt")),
    ("fi", include_str!("tables/fi.txt")),
    ("fr", include_str!("tables/fr.txt")),
    ("it", include_str!("tables/it.txt")),
    ("nl", include_str!("tables/nl.txt")),
    ("pl", include_str!("tables/pl.txt")),
    ("pt", include_str!("tables/pt.txt")),
    ("ru", include_str!("tables/ru.txt")),
    ("uk", include_str!("tables/uk.txt")),
];

pub(super) fn of(code: &str) -> Option<&'static str> {
    TABLES.iter().find(|table| table.0 == code).map(|table| table.1)
}

/// One ending as the table has it, and how much its cell is used.
struct Entry {
    text: &'static str,
    cells: Cells,
    weight: f32,
}

/// # Panics
/// If the table is malformed, which a test of every table rules out.
pub(super) fn read(table: &'static str) -> Grammar {
    let (mut grammar, mut genders, mut harmony) = (Grammar::default(), Vec::new(), Vec::new());
    let mut sets = HashMap::<&str, Vec<&str>>::default();
    for (number, line) in table.lines().enumerate() {
        let (head, body) = line.split_once(':').unwrap_or((line, ""));
        let (class, own_genders, stems) = match head.split_whitespace().collect::<Vec<_>>()[..] {
            ["noun", own, ref stems @ ..] => (WordClass::Noun, own, stems.to_vec()),
            ["adjective", ref stems @ ..] => (WordClass::Adjective, "", stems.to_vec()),
            ["verb", ref stems @ ..] => (WordClass::Verb, "", stems.to_vec()),
            ref words => {
                match *words {
                    ["set", name] => sets.entry(name).or_default().extend(body.split_whitespace()),
                    ["article"] => grammar.add_articles(body),
                    ["harmony", ref vowels @ ..] => harmony = vowels.to_vec(),
                    ["genders", ref names @ ..] => (grammar.genders, genders) = (names.len(), names.to_vec()),
                    _ => grammar.set(words),
                }
                continue;
            }
        };
        let gender = |name| genders.iter().position(|&own| own == name).expect("a listed gender");
        let genders: Vec<usize> = own_genders.split_terminator('/').map(gender).collect();
        let mut entries = grammar.entries(class, body);
        if let ([gender], true) = (&genders[..], grammar.is_rich()) {
            entries.iter_mut().for_each(|entry| entry.cells = entry.cells & Cells::of_gender(*gender));
        }
        let mut stems: Vec<&str> =
            stems.iter().flat_map(|&stem| sets.get(stem).cloned().unwrap_or(vec![stem])).collect();
        stems.extend(stems.is_empty().then_some(""));
        for stem in stems {
            for vowels in [&[][..]].into_iter().chain((!harmony.is_empty()).then_some(&harmony[..])) {
                let endings = entries.iter().map(|entry| (spell(stem, entry.text, vowels), entry));
                grammar.add_paradigm(class, number, &genders, stem, &endings.collect::<Vec<_>>());
            }
        }
    }
    grammar
}

/// The last letters of a stem, with an ending.
fn spell(stem: &str, ending: &str, vowels: &[&str]) -> String {
    let (plain, changed) = stem.split_once('>').unwrap_or((stem, stem));
    let (stem, ending) = ending.strip_prefix('*').map_or((plain, ending), |ending| (changed, ending));
    let changes = vowels.iter().filter_map(|change| change.split_once('>'));
    changes.fold([stem, ending.trim_matches('-')].concat(), |text, (back, front)| text.replace(back, front))
}

impl Grammar {
    fn set(&mut self, words: &[&'static str]) {
        match *words {
            [] | ["#", ..] => {}
            ["cases", ref names @ ..] => {
                self.cases = names.len();
                self.genitive =
                    names.iter().position(|&name| name == "gen").map_or_else(Cells::default, Cells::of_case);
            }
            ["adjectives", ref places @ ..] => {
                self.has_adjectives_before = places.contains(&"before");
                self.has_adjectives_after = places.contains(&"after");
            }
            ["nouns", "agree"] => self.has_agreeing_nouns = true,
            ["head", "last"] => self.has_head_last = true,
            ["capitals"] => self.has_capitals = true,
            ["links", ref links @ ..] => self.links = Some(links.to_vec()),
            _ => panic!("{words:?} is no line of a table"),
        }
    }

    /// The endings of a line, the dictionary form's first.
    fn entries(&self, class: WordClass, body: &'static str) -> Vec<Entry> {
        let (bare, body) = match class {
            WordClass::Verb => (body, ""),
            _ => body.split_once('=').unwrap_or(("", body)),
        };
        let mut cells: Vec<_> = bare.split_whitespace().map(|texts| (texts, Cells::default(), 1.0)).collect();
        let groups: Vec<&str> = body.split_terminator('|').collect();
        let singulars = if class == WordClass::Noun { 1 } else { self.genders };
        for (at, group) in groups.iter().enumerate() {
            let is_plural = at >= singulars;
            let mut shared = Cells::of_number(is_plural);
            if class != WordClass::Noun && (!is_plural || groups.len() == 2 * singulars) {
                shared = shared & Cells::of_gender(at % singulars);
            }
            assert_eq!(group.split_whitespace().count(), self.cases, "an ending for each case in {body}");
            for (case, texts) in group.split_whitespace().enumerate() {
                let frequent = i32::from(!is_plural) + i32::from(case < PARADIGMS.frequent_cases);
                cells.push((texts, shared & Cells::of_case(case), PARADIGMS.frequent_ratio.powi(frequent)));
            }
        }
        let alternatives = |(texts, cells, weight): (&'static str, Cells, f32)| {
            let weight = weight / texts.split('/').count() as f32;
            texts.split('/').map(move |text| Entry { text, cells, weight })
        };
        cells.into_iter().flat_map(alternatives).collect()
    }

    fn add_articles(&mut self, body: &'static str) {
        for entry in self.entries(WordClass::Article, body) {
            let cells = self.articles.entry(entry.text).or_default();
            *cells = cells.with(entry.cells);
        }
    }

    fn add_paradigm(
        &mut self,
        class: WordClass,
        line: usize,
        genders: &[usize],
        stem: &str,
        all: &[(String, &Entry)],
    ) {
        let mut distinct: Vec<(&str, Cells, f32)> = Vec::new();
        for (text, entry) in all {
            match distinct.iter_mut().find(|other| other.0 == text) {
                Some((_, cells, weight)) => {
                    (*cells, *weight) = (cells.with(entry.cells), *weight + entry.weight)
                }
                None => distinct.push((text, entry.cells, entry.weight)),
            }
        }
        let total: f32 = distinct.iter().map(|ending| ending.2.sqrt()).sum();
        for (at, &(text, cells, weight)) in distinct.iter().enumerate() {
            let feminine = cells & Cells::of_gender(1);
            self.endings.entry(text.to_owned()).or_default().push(Ending {
                paradigm: self.paradigms.len(),
                cells,
                share: weight.sqrt() / total,
                shows_citation: at == 0 && (feminine.is_empty() || feminine.meets(Cells::of_case(0))),
            });
        }
        let nominative = |gender: usize, is_plural: bool| {
            let found =
                all.iter().find(|(_, entry)| entry.cells.has(super::Nominative { gender, is_plural }));
            found.unwrap_or(&all[0]).0.clone()
        };
        let nominatives = |gender: usize| [false, true].map(|is_plural| nominative(gender, is_plural));
        self.paradigms.push(Paradigm {
            class,
            line,
            genders: genders.to_vec(),
            stem_letters: stem.chars().take_while(|&c| c != '>').count(),
            citation: all[0].0.clone(),
            has_bare_citation: all[0].1.cells.is_empty(),
            nominatives: (0..self.genders).map(nominatives).collect(),
        });
    }
}

#[cfg(test)]
mod tests {
    use bicorp_text::{Analysis, Analyzer};

    use super::*;

    #[test]
    fn every_table_is_read_and_its_endings_are_folded() {
        for (code, table) in TABLES {
            let (grammar, analyzer) = (read(table), Analyzer::new(code.parse().unwrap(), Analysis::Standard));
            assert!(grammar.endings.keys().all(|ending| analyzer.fold(ending) == *ending), "{code}");
            assert!(
                grammar.endings.keys().all(|ending| ending.chars().count() <= PARADIGMS.max_ending_letters)
            );
        }
    }

    #[test]
    fn a_marked_ending_changes_its_stem() {
        assert_eq!(["-", "*а", "у"].map(|ending| spell("ок>к", ending, &[])), ["ок", "ка", "оку"]);
        assert_eq!(spell("tt>t", "*ossa", &["a>ä", "o>ö"]), "tössä");
    }
}
