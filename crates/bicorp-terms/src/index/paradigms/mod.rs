//! The inflection of the languages that have a table in `tables/`.
//!
//! | File | Job |
//! |---|---|
//! | `table.rs` | Reads a table, and gives its syntax |
//! | `readings.rs` | Chooses each spelling's paradigm, by which of its forms the corpus and the dictionary have |
//! | `joining.rs` | Joins the forms of a paradigm to one lemma |

mod joining;
mod readings;
mod table;

use std::ops::BitAnd;

use bicorp_text::{Analysis, Analyzer};
use foldhash::HashMap;

pub(super) use self::joining::{Joined, join_paradigms};

/// What a paradigm inflects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordClass {
    Noun,
    Adjective,
    Verb,
    Article,
}

pub(super) const MAX_GENDERS: usize = 3;

/// A gender and a number, in the nominative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Nominative {
    pub gender: usize,
    pub is_plural: bool,
}

/// The cells of a paradigm that a form may fill. Each gender has a bit for each case, in the low half for the
/// singular and in the high half for the plural. A noun has them in every gender, unless its paradigm shows one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells([u32; MAX_GENDERS]);

impl Cells {
    const CASES: usize = 16;
    pub const SINGULAR: Cells = Cells([0xffff; MAX_GENDERS]);
    pub const PLURAL: Cells = Cells([0xffff << Cells::CASES; MAX_GENDERS]);

    pub fn of_gender(gender: usize) -> Cells {
        Cells(std::array::from_fn(|own| if own == gender { u32::MAX } else { 0 }))
    }

    pub fn of_case(case: usize) -> Cells {
        Cells([(1 | 1 << Cells::CASES) << case; MAX_GENDERS])
    }

    pub fn of_number(is_plural: bool) -> Cells {
        if is_plural { Cells::PLURAL } else { Cells::SINGULAR }
    }

    pub fn without(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|gender| self.0[gender] & !other.0[gender]))
    }

    fn with(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|gender| self.0[gender] | other.0[gender]))
    }

    pub fn is_empty(self) -> bool {
        self == Cells::default()
    }

    pub fn meets(self, other: Cells) -> bool {
        !(self & other).is_empty()
    }

    pub fn has_nominative_plural(self) -> bool {
        self.meets(Cells::PLURAL & Cells::of_case(0))
    }

    pub fn has(self, cell: Nominative) -> bool {
        self.meets(Cells::of_gender(cell.gender) & Cells::of_number(cell.is_plural) & Cells::of_case(0))
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|gender| self.0[gender] & other.0[gender]))
    }
}

/// The endings of one kind of word, with the letters that its stem must end in.
#[derive(Debug)]
pub(super) struct Paradigm {
    class: WordClass,
    /// The line of the table that it comes from, as do those with other stems.
    line: usize,
    /// The genders that its nouns have, the usual one first.
    pub genders: Vec<usize>,
    /// How many of the letters in its endings belong to the stem.
    stem_letters: usize,
    /// The ending of the dictionary form.
    citation: String,
    /// Whether that form stands in no cell, as German `rot` does not. The first ending of a cell is then the one
    /// that a term takes, and the others follow an article.
    pub has_bare_citation: bool,
    /// The ending of the nominative in each gender, singular and plural.
    nominatives: Vec<[String; 2]>,
}

/// An ending in one paradigm.
#[derive(Clone, Copy, Debug)]
struct Ending {
    paradigm: usize,
    cells: Cells,
    /// Its share of the paradigm, with more for the cells that are used most.
    share: f32,
    /// Whether it shows that the dictionary form occurs. Russian `-ой` does not, being mostly a feminine.
    shows_citation: bool,
}

/// One language's table.
#[derive(Debug, Default)]
pub(super) struct Grammar {
    pub genders: usize,
    cases: usize,
    /// The cells in which a noun depends on another.
    pub genitive: Cells,
    pub has_adjectives_before: bool,
    pub has_adjectives_after: bool,
    /// Whether a noun beside the head agrees with it, as an adjective does.
    pub has_agreeing_nouns: bool,
    pub has_head_last: bool,
    /// Whether nouns are capitalised.
    pub has_capitals: bool,
    /// Further words that join the nouns of a term. If there is such a list, no other stop word does.
    pub links: Option<Vec<&'static str>>,
    pub paradigms: Vec<Paradigm>,
    endings: HashMap<String, Vec<Ending>>,
    articles: HashMap<&'static str, Cells>,
}

impl Grammar {
    pub fn of(analyzer: &Analyzer) -> Option<Grammar> {
        let text = table::of(analyzer.language().code())?;
        (analyzer.analysis() == Analysis::Standard).then(|| table::read(text))
    }

    /// Whether its words have so many forms that a corpus often lacks the dictionary's.
    pub fn is_rich(&self) -> bool {
        self.cases > 4
    }

    /// A folded spelling in another cell of its paradigm.
    pub fn inflect(&self, folded: &str, reading: &Reading, cell: Nominative) -> String {
        let nominatives = &self.paradigms[reading.paradigm].nominatives;
        let ending = &nominatives[cell.gender.min(nominatives.len() - 1)][usize::from(cell.is_plural)];
        [&folded[..reading.stem], ending].concat()
    }
}

/// A spelling as a stem and an ending.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub class: WordClass,
    pub cells: Cells,
    pub paradigm: usize,
    /// The bytes of its stem.
    stem: usize,
    /// Whether the dictionary or another form bears it out.
    pub is_confirmed: bool,
    /// Whether it is known to have a singular.
    pub has_singular: bool,
    /// Whether it is an adjective that serves as a noun: `переменная`.
    pub is_substantive: bool,
}

/// A word's own letters as far as they agree with another folded form of it, and then the rest of that. So
/// capitals and letters that folding levels are kept.
pub(super) fn respell(analyzer: &Analyzer, written: &str, folded: &str) -> String {
    let ends = written.char_indices().map(|(at, c)| at + c.len_utf8()).rev();
    let shared = |end: usize| Some((&written[..end], folded.strip_prefix(&analyzer.fold(&written[..end]))?));
    let (kept, rest) = ends.into_iter().find_map(shared).unwrap_or(("", folded));
    if written.contains(char::is_lowercase) {
        [kept, rest].concat()
    } else {
        [kept, &rest.to_uppercase()].concat()
    }
}
